"""Large uploads: how many at once, how slowly, and in which process."""

import json
import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import teeter
from teeter.server.http import bodies, uploads
from teeter.service import files
from teeter.service.tables import creating
from tests.hosting.crowding import PADDING, stalled
from tests.server.client import PATIENCE, Sitting, ok, refusal, stacko
from tests.servers import wait_until

JSON = {"Content-Type": "application/json"}


def test_a_full_house_refuses_large_uploads_alone_until_a_place_is_free(start):
    server, large = start(), json.dumps({"record": stacko()}) + PADDING
    with ExitStack() as links:
        first, *_ = [links.enter_context(stalled(server)) for _ in range(uploads.AT_ONCE)]
        table = Sitting(server.http, record=stacko())
        for path in ("/api/tables", "/api/records", "/api/print/plan"):
            for content in (large, iter([large.encode()])):
                answer = server.http.post(path, content=content, headers=JSON)
                assert (refusal(answer), answer.headers["Retry-After"]) == ((429, "too-many-uploads"), "3")
        move = json.dumps({"version": 0, "move": "1b-a"}) + PADDING
        ok(server.http.post(f"{table.path}/moves", content=move, headers=JSON | table.headers))
        first.close()
        wait_until(lambda: server.http.post("/api/tables", content=large, headers=JSON).status_code == 201, "a place")


def impatient():
    bodies.STALL_SECONDS, uploads.AT_ONCE = 0.3, 1


def test_an_upload_that_stops_or_trickles_loses_its_place(start):
    server = start(prepare=impatient)
    for trickle in (b"", b" "):
        with stalled(server) as link:
            link.sendall(b" " * 20_000)
            link.settimeout(0.05)

            def answered(link=link, trickle=trickle):
                link.sendall(trickle)
                try:
                    return link.recv(1, socket.MSG_PEEK)
                except TimeoutError:
                    return None

            wait_until(answered, "the refusal")
            link.settimeout(PATIENCE)
            with HTTPResponse(link) as answer:
                answer.begin()
                assert (answer.status, json.load(answer)["reason"]) == (408, "too-slow")


def unable_to_read():
    creating.teeter = files.teeter = None


def test_another_process_reads_a_large_upload_and_gives_the_same_answers(start):
    http = start(prepare=unable_to_read).http

    def upload(path, value):
        return http.post(path, content=json.dumps(value) + PADDING, headers=JSON)

    angles = teeter.new("angles", players=["Ada"], seed=1)
    angles = angles.play(next(move for move in angles.legal_moves() if "@" in move))
    for record in (stacko("1b-a"), angles.record()):
        table = Sitting(http, upload("/api/tables", {"record": record}))
        assert [ok(table.get("/record"))] == ok(upload("/api/records", record))["records"]
        assert table.play(table.view()["legal"][0])["moves"][0] == record["moves"][0]
    assert upload("/api/print/plan", {"record": angles.record()}).content.startswith(b"%PDF")
    assert refusal(upload("/api/tables", {"record": stacko("4a-a")})) == (422, "bad-record")
    assert refusal(upload("/api/tables", {"record": stacko(), "clock": 1})) == (422, "bad-request")
    assert refusal(upload("/api/records", stacko("4a-a"))) == (422, "bad-record")
