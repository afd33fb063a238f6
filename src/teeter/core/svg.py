"""Builds the SVG elements with which both games draw themselves in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape

LETTER = 12  # No letter of a name is expected to be wider.
ROW = 16


def drawing(title: str, width: int, height: int, shapes: Iterable[str], notes: Sequence[str]) -> str:
    """The shapes take up `height`, and each note gets a row under them."""
    rows = [label(width // 2, height + ROW * row + ROW // 2, note) for row, note in enumerate(notes)]
    height += ROW * len(notes) + ROW // 2
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="11" '
        f'text-anchor="middle"><title>{escape(title)}</title>'
        f'<rect width="{width}" height="{height}" fill="#faf6ee"/>{"".join([*shapes, *rows])}</svg>'
    )


def label(x: int, y: int, words: str) -> str:
    """Returns a text element that is centred on the point."""
    return f'<text x="{x}" y="{y + 4}">{escape(words)}</text>'


def tile(x: int, y: int, width: int, height: int, fill: str, words: str = "") -> str:
    box = f'<rect x="{x}" y="{y}" width="{width - 1}" height="{height - 1}" rx="2" fill="{fill}"/>'
    return box + (label(x + width // 2, y + height // 2, words) if words else "")
