"""A task never repeats the one before it. This is among the service's tests because they also run in 32 bits."""

import pytest

from teeter.learn.course import SEEDS
from teeter.service import lessons


@pytest.mark.parametrize("seed", [0, SEEDS[-1]])
def test_a_seed_that_would_repeat_the_last_task_is_skipped(seed):
    asked = {"lesson": "naming", "seed": seed}
    assert lessons.task(asked | {"after": {"seed": seed}}).orientation != lessons.task(asked).orientation
