import httpx
import pytest

from teeter.learn.course import LESSONS, Switches, make_task
from tests.server.client import PATIENCE, ok, refusal


@pytest.fixture(scope="module")
def post(server):
    with httpx.Client(base_url=f"{server.url}/api/lessons", timeout=PATIENCE, trust_env=False) as client:
        yield lambda route, **body: client.post(route, json=body)


def test_every_lesson_gives_the_librarys_task_and_takes_its_solution(post):
    for lesson in LESSONS:
        draw = {"lesson": lesson, "level": 3, "seed": 12, "switches": {"flat": True}}
        task = ok(post("/task", **draw))
        assert task["solution"] == make_task(lesson, 3, 12, Switches(flat=True)).solution
        assert ok(post("/answer", **draw, answer=task["solution"])) == {"mistake": None, "tipping": []}


def test_a_repeat_is_skipped_even_at_the_last_seed(post):
    draw = {"level": 1, "seed": 2**53 - 1}
    assert ok(post("/task", **draw, after=draw))["solution"] != ok(post("/task", **draw))["solution"]


def test_a_wrong_answer_is_named_with_the_blocks_that_fall(post):
    task = ok(post("/task", lesson="stand"))
    wrong = next(move for move in task["choices"] if move != task["solution"])
    assert ok(post("/answer", lesson="stand", answer=wrong)) == {"mistake": "overhang", "tipping": [task["card"]]}


@pytest.mark.parametrize(
    ("route", "body", "reason", "cause"),
    [
        ("/task", {"lesson": "algebra"}, "bad-request", "lesson"),
        ("/task", {"level": 4}, "bad-request", "level"),
        ("/task", {"seed": 2**53}, "bad-request", "seed"),
        ("/task", {"after": {"seed": "1"}}, "bad-request", "after.seed"),
        ("/task", {"switches": {"tasks": 0}}, "bad-request", "switches.tasks"),
        ("/task", {"switches": {"timer": True}}, "bad-request", "switches.timer"),
        ("/answer", {"answer": "N" * 64}, "bad-request", "answer"),
        ("/answer", {"lesson": "words", "answer": "NS"}, "bad-setup", "answer"),
        ("/answer", {"lesson": "views", "answer": "EN@a1.1 EN@a1.1"}, "bad-setup", "not a tower"),
    ],
)
def test_bad_input_is_refused_with_its_cause(post, route, body, reason, cause):
    response = post(route, **body)
    assert refusal(response) == (422, reason)
    assert cause in response.json()["message"]
