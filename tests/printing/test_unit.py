"""The lesson plans ask for the work that the unit assigns, and what they say of blocks is true."""

import json
import re
from pathlib import Path

import pytest

from teeter.learn.classes.work import ACTIVITIES, UNIT, Pairs
from teeter.learn.course import Switches
from teeter.learn.course.towers import tipping, tower_of
from teeter.texts import LANGUAGES

ROOT = Path(__file__).parents[2]
MATERIALS = ROOT / "web/src/screens/classes/materials"
WEEKS = json.loads((MATERIALS / "weeks.json").read_text(encoding="utf-8"))


def steps_of(week, lang):
    texts = json.loads((ROOT / f"src/teeter/texts/{lang}/unit.json").read_text(encoding="utf-8"))
    return {key: text for key, text in texts.items() if re.match(rf"unit\.{week}\.\d", key)}


@pytest.mark.parametrize(("work", "plan"), list(zip(UNIT, WEEKS, strict=True)))
def test_a_plan_fills_45_minutes_with_the_work_of_its_week(work, plan):
    assigned = ["check"] * work.check + work.lessons + ["pairs"] * bool(work.pairs)
    assert plan["screen"] == assigned
    assert work.switches == (Switches(tasks=plan["tasks"]) if work.lessons else Switches())
    assert work.pairs in (None, Pairs(by_the_book=True, floors=3, hand="spread"))  # Week 4 teaches these rules.
    assert sum(step["minutes"] for step in plan["steps"]) == 45
    for lang in LANGUAGES:
        mentioned = re.findall(r"\{(\w+)\}", " ".join(steps_of(work.week, lang).values()))
        assert [name for name in mentioned if name in ACTIVITIES] == assigned


@pytest.mark.parametrize("week", [work.week for work in UNIT if work.check])
def test_the_fixed_tasks_come_straight_after_signing_in(week):
    assert [step["where"] for step in WEEKS[week - 1]["steps"][:2]] == ["class", "halves"]
    assert "{check}" in steps_of(week, "en")[f"unit.{week}.2.tablets"]


def test_the_pictured_towers_stand_and_week_4s_block_would_not_alone():
    assert not any(tipping(tower_of(plan["tower"].split())) for plan in WEEKS)
    assert tipping(tower_of(WEEKS[3]["tower"].split()[1:]))
