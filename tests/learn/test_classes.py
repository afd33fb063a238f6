import pytest

from teeter.learn.classes.attempts import Attempt
from teeter.learn.classes.nicknames import ANIMALS, nickname
from teeter.learn.classes.progress import progress, total
from teeter.texts import LANGUAGES, text


def go(*tasks, lesson="words", run=0):
    """Each task is its orientation, and then the verdict on each answer to it."""
    return [
        Attempt(lesson, run, number, retry, 1, 0, "", mistake, orientation)
        for number, (orientation, *verdicts) in enumerate(tasks)
        for retry, mistake in enumerate(verdicts)
    ]


def test_only_first_tries_count():
    given = go(("ES", None), ("ES", "swapped", "axis", None), ("NE", "swapped", None)) + go(
        (None, None), lesson="views"
    )
    tally = progress(given, 3)["tally"]
    assert tally == {
        "score": {"tasks": 4, "right": 2},
        "lessons": {"words": {"tasks": 3, "right": 1}, "views": {"tasks": 1, "right": 1}},
        "orientations": {"ES": {"tasks": 2, "right": 1}, "NE": {"tasks": 1, "right": 0}},
        "mistakes": {"swapped": 2},
    }
    twice = total([tally, tally])
    assert (twice["orientations"]["ES"], twice["mistakes"]) == ({"tasks": 4, "right": 2}, {"swapped": 4})
    assert tally["score"] == {"tasks": 4, "right": 2}


def test_a_lesson_is_finished_within_one_go_and_stays_so():
    one = ("ES", None)
    assert progress(go(one) + go(one, run=1), 2)["finished"] == []
    again = progress(go(one, one) + go(one, ("NE", "axis"), run=1), 2)
    assert (again["finished"], again["lesson"], again["done"]) == (["words"], "words", 1)


SLIP = ("ES", "axis", None)


@pytest.mark.parametrize(
    ("tasks", "stuck"),
    [
        ([], False),
        ([("ES", "axis")], False),
        ([("ES", "axis", "axis")], True),
        ([("ES", "axis", "axis", None)], False),
        ([SLIP] * 2, False),
        ([SLIP] * 3, True),
        ([SLIP] * 3 + [("ES", None)], False),
        ([SLIP] * 5, False),
    ],
)
def test_who_seems_stuck(tasks, stuck):
    assert progress(go(*tasks), 5)["stuck"] is stuck


@pytest.mark.parametrize("lang", LANGUAGES)
def test_animals_differ_in_every_language_and_in_their_pictures(lang):
    first = [nickname(number + 1) for number in range(len(ANIMALS))]
    assert len({text(lang, f"class.animal.{each['animal']}") for each in first}) == len(ANIMALS)
    assert len({each["emoji"] for each in first}) == len(ANIMALS)
    assert nickname(len(ANIMALS) + 1) == first[0] | {"number": len(ANIMALS) + 1}


MONTHS = {
    "en": "january february march april may june july august september october november december",
    "pl": "styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik listopad grudzień",
    "pt": "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_no_animal_is_short_for_a_month(lang):
    """A Polish spreadsheet may read `Lis 1` as a day in November."""
    names = tuple(text(lang, f"class.animal.{animal}").lower() for animal in ANIMALS)
    assert [month for month in MONTHS[lang].split() if month.startswith(names)] == []
