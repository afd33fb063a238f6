import doctest
import re
from collections import Counter
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

import teeter

ROOT = Path(__file__).resolve().parents[2]
README = ROOT / "README.md"
MANUAL = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [README, ROOT / "CONTRIBUTING.md", *MANUAL]


def name(page):
    return page.relative_to(ROOT).as_posix()


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def examples(page):
    return "\n".join(token.content for token in tokens(page) if token.type == "fence" and token.info == "pycon")


def relative_links(page):
    """The file and the anchor of each link or image. The anchor is empty if the link has none."""
    parts = (part for token in tokens(page) for part in token.children or [])
    urls = (urlsplit(url) for part in parts if (url := part.attrs.get("href") or part.attrs.get("src")))
    return [
        ((page.parent / unquote(url.path)).resolve() if url.path else page, unquote(url.fragment))
        for url in urls
        if not url.scheme
    ]


def anchors(page):
    """The anchors that GitHub gives the page's headings. A repeated heading gets -1, -2 and so on."""
    headings = (tokens(page)[index + 1] for index, token in enumerate(tokens(page)) if token.type == "heading_open")
    titles = ("".join(part.content for part in heading.children) for heading in headings)
    counts = Counter(re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles)
    return {f"{anchor}-{repeat}" if repeat else anchor for anchor, count in counts.items() for repeat in range(count)}


def broken_links(page):
    return [
        (file, anchor)
        for file, anchor in relative_links(page)
        if not file.exists() or (anchor and file.suffix == ".md" and anchor not in anchors(file))
    ]


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=name)
def test_examples(page):
    test = doctest.DocTestParser().get_doctest(examples(page), {}, name(page), name(page), 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted
    assert not result.failed


def test_the_readme_has_an_example():
    assert examples(README)


def test_the_manual_covers_every_public_name():
    manual = (ROOT / "docs" / "programmers" / "library.md").read_text(encoding="utf-8")
    assert [public for public in teeter.__all__ if f"teeter.{public}" not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_a_file_and_a_heading(page):
    assert broken_links(page) == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path.resolve() / "page.md"
    page.write_text(
        "# The `./run` script\n\n```sh\n# comment\n```\n\n"
        "[good](#the-run-script) [outside](https://example.org/#a) `[code](code.md)`\n"
        "[no heading](page.md#comment) ![no file](gone.png)\n",
        encoding="utf-8",
    )
    assert broken_links(page) == [(page, "comment"), (page.with_name("gone.png"), "")]


def test_the_readme_links_to_every_page():
    linked = {file for file, _ in relative_links(README)}
    assert [name(page) for page in MANUAL if page not in linked] == []
