import doctest
import re
from pathlib import Path

import pytest

import teeter

DOCS = Path(__file__).parents[2] / "docs" / "programmers"
ENVIRONMENTS = [f"environments/{page}.md" for page in ("encoding", "pettingzoo", "gymnasium", "openspiel")]


@pytest.mark.parametrize("page", ["library.md", "records.md", "../../README.md", *ENVIRONMENTS])
def test_examples(page):
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted
    assert not result.failed


def test_the_manual_covers_every_public_name():
    manual = (DOCS / "library.md").read_text(encoding="utf-8")
    assert [name for name in teeter.__all__ if f"teeter.{name}" not in manual] == []
