"""A release's database opens whole, and the routes answer as that release's did."""

import pytest

from tests.released import pins
from tests.released.data import assert_kept, differences, read, send, serving
from tests.servers import wait_until


@pytest.fixture(scope="module")
def http(release, tmp_path_factory, searches):
    """For the tests that change nothing."""
    with serving(release / "database.sql", tmp_path_factory.mktemp("released")) as http:
        yield http


def replay(http, exchanges, compared=lambda answered: answered):
    """Sends each request in turn, and reports every answer that differs."""
    faults = [
        f"{request!r:.300}\n    {found}"
        for request, answered in exchanges
        for found in differences(answered, compared(send(http, request)))
    ]
    assert not faults, "\n".join(faults)


def test_every_table_and_class_reads_the_same(release, http):
    replay(http, read(release, "reads"))


def test_lessons_puzzles_and_files_are_the_same(release, http):
    replay(http, read(release, "stateless"))


def test_the_same_requests_are_refused_for_the_same_cause(release, http):
    """Messages may be reworded. That of a malformed request must still start with the key that is at fault."""

    def cause(exchange):
        answer = exchange["answer"]
        if answer["reason"] == "bad-request":
            answer["message"] = answer["message"].partition(":")[0]
        return exchange

    replay(http, [(request, cause(answered)) for request, answered in read(release, "refusals")], cause)


def test_every_route_is_still_described(release, http):
    assert_kept(dict(read(release, "routes")), pins.routes(http))


def test_a_running_clock_keeps_its_deadline(release, http):
    [[request, _]] = read(release, "clock")

    def deadline_holds():
        view = send(http, request)["answer"]
        # If this machine's date is before the data's, the deadline is still far ahead.
        return view["moves"] or (view["clock"]["left_ms"] or 0) > 1000 * view["clock"]["seconds"]

    wait_until(deadline_holds, "a bot to move for the player who ran out of time")


def test_retries_are_recognised_and_then_play_and_classes_go_on(release, tmp_path):
    with serving(release / "database.sql", tmp_path) as http:
        replay(http, read(release, "retries"))
        replay(http, read(release, "writes"))
