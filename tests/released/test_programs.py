"""Programs and records that were written for a release get the same answers today."""

import pytest

from tests.released import pins
from tests.released.data import assert_kept, read


@pytest.mark.parametrize("name", pins.LIBRARY)
def test_the_library_and_the_commands_are_as_released(release, name):
    assert_kept(dict(read(release, name)), pins.LIBRARY[name]())


def test_records_get_the_same_verdicts(release):
    assert_kept(read(release, "verdicts"), pins.verdicts(release / "records.jsonl"))


def test_records_are_saved_again_in_the_same_form(release):
    assert_kept(read(release, "saved"), [pins.saved_again(record) for record in read(release, "records")])


@pytest.mark.slow
@pytest.mark.parametrize("name", pins.SEARCHED)
def test_names_and_seeds_give_the_released_positions(release, name):
    assert_kept(dict(read(release, name)), pins.SEARCHED[name]())
