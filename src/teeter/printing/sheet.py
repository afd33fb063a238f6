"""Draws text and shapes into a PDF, in millimetres from the top left corner. No other module imports ReportLab."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Literal, NamedTuple

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from teeter.core.arguments import choice
from teeter.core.sharing import give_way
from teeter.printing.choices import PAPERS, language
from teeter.texts import text

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]
Paint = str | None  # A colour such as "#ffffff", or None to paint nothing.

MARGIN = 12.0
INK, SOFT, RULE, PALE, WHITE, STRIPE = "#221a14", "#5c5148", "#a39a90", "#ece8e2", "#ffffff", "#d2281e"
DASH = (1.4, 1.0)

_LEADING = 1.28
_LANGUAGE_TAGS = {"pt": "pt-BR"}
# All documents share ReportLab's fonts, and two threads cannot read a font's file at once.
_FONT_LOCK = threading.Lock()


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


@cache
def _fonts() -> dict[bool, TTFont]:
    """Registers the two fonts. The key is True for the bold one."""
    fonts = {}
    for bold, name in ((False, "SourceSansPro-Regular"), (True, "SourceSansPro-Bold")):
        fonts[bold] = TTFont(name, BytesIO((files("font_source_sans_pro") / "files" / f"{name}.ttf").read_bytes()))
        pdfmetrics.registerFont(fonts[bold])
    return fonts


class Sheet:
    """A PDF that is being drawn. Text sizes are in points."""

    def __init__(self, lang: str, paper: str, title: str) -> None:
        """`title` is the key of a translated text."""
        self.lang = language(lang)
        self.width, self.height = PAPERS[choice("paper", paper, list(PAPERS))]
        self.left, self.right = MARGIN, self.width - MARGIN
        self.inner_width = self.right - self.left
        self.bottom = self.height - MARGIN - 5  # The footer lies below.
        self._alpha: float | None = None
        with _FONT_LOCK:
            self._fonts = _fonts()
        self._file = BytesIO()
        self._canvas = Canvas(
            self._file,
            pagesize=(self.width * mm, self.height * mm),
            invariant=True,
            lang=_LANGUAGE_TAGS.get(self.lang, self.lang),
            # Otherwise the file would name Helvetica without embedding it. The type stubs are wrong here.
            initialFontName=self._fonts[False].fontName,  # type: ignore[arg-type]
        )
        self._canvas.setTitle(self.say(title))
        self._canvas.setAuthor("Teeter")
        self._canvas.setSubject("Angles")
        self._canvas.setCreator("Teeter")
        self._canvas.setViewerPreference("PrintScaling", "None")

    def say(self, key: str, /, **params: object) -> str:
        return text(self.lang, key, **params)

    def number(self, value: float) -> str:
        return f"{value:g}".replace(".", self.say("paper.decimal"))

    def two_sided(self) -> None:
        self._canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")

    def heading(self, title: str, note: str = "") -> float:
        """Draws a page's title and note, and returns the `y` below them."""
        self.text(self.left, MARGIN + 6, title, 20, bold=True)
        return self.paragraph(self.left, MARGIN + 9, self.inner_width, note, 10, colour=SOFT) + 2

    def end_page(self, footer: str) -> None:
        y = self.height - MARGIN
        self.text(self.left, y, f"Teeter · {footer}", 8, colour=SOFT, within=self.inner_width - 10)
        self.text(self.right, y, str(self._canvas.getPageNumber()), 8, colour=SOFT, align="right")
        self._canvas.showPage()
        give_way()

    def pdf(self) -> bytes:
        with _FONT_LOCK:
            self._canvas.save()
        return self._file.getvalue()

    def measure(self, words: str, size: float, bold: bool = False) -> float:
        return self._fonts[bold].stringWidth(self._printable(words), size) / mm

    def text(
        self,
        x: float,
        y: float,
        words: str,
        size: float = 10,
        *,
        bold: bool = False,
        colour: str = INK,
        align: Align = "left",
        within: float | None = None,
    ) -> None:
        """Draws one line on the baseline `y`. The text shrinks if it is wider than `within`."""
        if within and (width := self.measure(words, size, bold)) > within:
            size *= within / width
        x -= self.measure(words, size, bold) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._canvas.setFont(self._fonts[bold].fontName, size)
        self._canvas.setFillColor(HexColor(colour))
        self._canvas.drawString(*self._at((x, y)), self._printable(words))

    def label(self, x: float, y: float, words: str, size: float, *, bold: bool = False, colour: str = INK) -> None:
        """Draws a short text centred on the point."""
        self.text(x, y + 0.32 * size / mm, words, size, bold=bold, colour=colour, align="centre")

    def paragraph(
        self, x: float, y: float, width: float, words: str, size: float = 10, *, bold: bool = False, colour: str = INK
    ) -> float:
        """Draws wrapped text whose top is at `y`, and returns the `y` of its bottom."""
        words = self._printable(" ".join(words.split()))
        for line in simpleSplit(words, self._fonts[bold].fontName, size, width * mm):
            self.text(x, y + size / mm, line, size, bold=bold, colour=colour, within=width)
            y += _LEADING * size / mm
        return y

    def shape(
        self,
        points: Sequence[Point],
        fill: Paint = None,
        stroke: Paint = INK,
        weight: float = 0.25,
        dash: Sequence[float] = (),
        closed: bool = True,
    ) -> None:
        path = self._canvas.beginPath()
        path.moveTo(*self._at(points[0]))
        for point in points[1:]:
            path.lineTo(*self._at(point))
        if closed:
            path.close()
        self._pen(fill, stroke, weight, dash)
        self._canvas.drawPath(path, stroke=bool(stroke), fill=bool(fill))

    def line(self, *points: Point, colour: str = INK, weight: float = 0.25, dash: Sequence[float] = ()) -> None:
        self.shape(points, None, colour, weight, dash, closed=False)

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: Paint = None,
        stroke: Paint = INK,
        weight: float = 0.25,
    ) -> None:
        self.shape([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], fill, stroke, weight)

    def circle(
        self, x: float, y: float, radius: float, fill: Paint = None, stroke: Paint = INK, weight: float = 0.25
    ) -> None:
        self._pen(fill, stroke, weight, ())
        self._canvas.circle(*self._at((x, y)), radius * mm, stroke=bool(stroke), fill=bool(fill))

    def badge(self, x: float, y: float, number: int) -> None:
        self.circle(x, y, 3.4, INK, None)
        self.label(x, y, str(number), 11, bold=True, colour=WHITE)

    @contextmanager
    def turned(self, x: float, y: float, degrees: float) -> Iterator[None]:
        """Rotates whatever the block draws anticlockwise about the point."""
        across, up = self._at((x, y))
        self._canvas.saveState()
        self._canvas.translate(across, up)
        self._canvas.rotate(degrees)
        self._canvas.translate(-across, -up)
        yield
        self._canvas.restoreState()

    @contextmanager
    def translucent(self, opacity: float) -> Iterator[None]:
        self._canvas.saveState()
        self._alpha = opacity
        yield
        self._alpha = None
        self._canvas.restoreState()

    def _at(self, point: Point) -> Point:
        return round(point[0] * mm, 2), round((self.height - point[1]) * mm, 2)

    def _pen(self, fill: Paint, stroke: Paint, weight: float, dash: Sequence[float]) -> None:
        if fill:
            self._canvas.setFillColor(HexColor(fill), self._alpha)
        if stroke:
            self._canvas.setStrokeColor(HexColor(stroke), self._alpha)
            self._canvas.setLineWidth(weight * mm)
            self._canvas.setLineJoin(1)
            self._canvas.setLineCap(0 if dash else 1)
            self._canvas.setDash([length * mm for length in dash])

    def can_print(self, words: str) -> bool:
        return self._printable(words) == words

    def _printable(self, words: str) -> str:
        known = self._fonts[False].face.charToGlyph
        return "".join(letter if ord(letter) in known else "?" for letter in words)
