"""No token, code or name reaches a log, whatever goes wrong."""

import asyncio
import gc
import socket
import threading

from teeter.server.db.engine import open_database
from teeter.service.tables import Table
from tests.server.client import Sitting, receive, refusal, stacko

NAME = "Zofia Przykladowa"
SEATS = [{"name": NAME}, {"name": "Bo"}]


def assert_discreet(server, table):
    secrets = [NAME, table.token, table.id, table.view()["code"]]
    server.stop()
    assert [secret for secret in secrets if secret in server.errors + server.output] == []


def test_play_and_bad_requests_log_nothing_of_them(start):
    server = start()
    table = Sitting(server.http, record=stacko(), seats=SEATS)
    with table.live() as live:
        receive(live)
        table.play("1b-a")
        live.send(NAME)
    assert table.post("moves", version=1, move=NAME).status_code == 422
    assert server.http.get(f"/api/codes/{table.view()['code']}").status_code == 200
    with socket.create_connection(("127.0.0.1", server.port)) as link:
        link.sendall(f"GET {table.path} HTTP/1.1\r\nAuthorization Bearer {table.token}\r\n\r\n".encode())
        assert link.recv(100).startswith(b"HTTP/1.1 400")
    assert_discreet(server, table)


def fail_with_names():
    def fail(table, *_, **__):
        try:
            raise KeyError(table.seats[0].name)
        except KeyError as error:
            error.add_note(repr(table.seats))
            raise ExceptionGroup(table.seats[0].name, [ValueError(table.seats)]) from error

    async def fail_in_a_task(table):
        fail(table)

    def fail_in_a_loop(table):
        loop = asyncio.new_event_loop()
        loop.create_task(fail_in_a_task(table))  # noqa: RUF006
        loop.run_until_complete(asyncio.sleep(0))
        gc.collect()

    def fail_everywhere(table, *_, **__):
        for target in (fail, fail_in_a_loop):
            thread = threading.Thread(target=target, args=[table])
            thread.start()
            thread.join()
        fail(table)

    Table.play = fail_everywhere


def test_a_traceback_gives_the_place_and_no_value(start):
    server = start(prepare=fail_with_names, faulty=True)
    table = Sitting(server.http, record=stacko(), seats=SEATS)
    answer = table.post("moves", version=0, move="1b-a")
    assert refusal(answer) == (500, "server-error")
    assert "Content-Security-Policy" in answer.headers
    assert_discreet(server, table)
    assert server.errors.count("\nKeyError\n") == 3
    assert "in fail_everywhere" in server.errors


def test_a_database_error_that_quotes_the_row(start, location):
    server = start(database=location)
    table = Sitting(server.http, record=stacko(), seats=SEATS)
    with open_database(location) as engine, engine.begin() as connection:
        connection.exec_driver_sql(
            "CREATE TRIGGER no BEFORE UPDATE ON tables BEGIN SELECT RAISE(ABORT, 'no'); END"
            if engine.dialect.name == "sqlite"
            else "ALTER TABLE tables ADD CHECK (seats::text::int > 0) NOT VALID"
        )
    assert refusal(table.post("moves", version=0, move="1b-a")) == (503, "store-unavailable")
    assert_discreet(server, table)
    assert "The database failed" in server.errors
