"""Pages to draw on, in millimetres from the top left corner. The only module that knows ReportLab."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Literal

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from teeter.core.arguments import choice
from teeter.printing.choices import PAPERS, language
from teeter.texts import text

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

MARGIN = 12.0
INK, SOFT, RULE, PALE, WHITE, STRIPE = "#221a14", "#5c5148", "#a39a90", "#ece8e2", "#ffffff", "#d2281e"
DASH = (1.4, 1.0)

_LEADING = 1.28
_TAGS = {"pt": "pt-BR"}
# ReportLab's fonts are shared by all documents, and are read with one file position.
_FONT_LOCK = threading.Lock()


@cache
def _fonts() -> dict[bool, TTFont]:
    """By boldness."""
    fonts = {}
    for bold, name in ((False, "SourceSansPro-Regular"), (True, "SourceSansPro-Bold")):
        fonts[bold] = TTFont(name, BytesIO((files("font_source_sans_pro") / "files" / f"{name}.ttf").read_bytes()))
        pdfmetrics.registerFont(fonts[bold])
    return fonts


class Sheet:
    """A document under way. Sizes of text are in points."""

    def __init__(self, lang: str, paper: str, title: str) -> None:
        """`title` is a key of the catalogue."""
        self.lang = language(lang)
        self.width, self.height = PAPERS[choice("paper", paper, list(PAPERS))]
        self.left, self.right = MARGIN, self.width - MARGIN
        self.bottom = self.height - MARGIN - 5  # The footer lies below.
        self._alpha: float | None = None
        with _FONT_LOCK:
            self._fonts = _fonts()
        self._file = BytesIO()
        self._canvas = Canvas(
            self._file,
            pagesize=(self.width * mm, self.height * mm),
            invariant=True,
            lang=_TAGS.get(self.lang, self.lang),
            # Else the file would name Helvetica, without carrying it. The stubs have the wrong type.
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
        """Gives the height at which the page goes on."""
        self.text(self.left, MARGIN + 6, title, 20, bold=True)
        return self.paragraph(self.left, MARGIN + 9, self.right - self.left, note, 10, colour=SOFT) + 2

    def end_page(self, footer: str) -> None:
        y = self.height - MARGIN
        self.text(self.left, y, f"Teeter · {footer}", 8, colour=SOFT, within=self.right - self.left - 10)
        self.text(self.right, y, str(self._canvas.getPageNumber()), 8, colour=SOFT, align="right")
        self._canvas.showPage()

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
        """One line on the baseline `y`, made smaller if it is wider than `within`."""
        if within and (width := self.measure(words, size, bold)) > within:
            size *= within / width
        x -= self.measure(words, size, bold) * {"left": 0, "centre": 0.5, "right": 1}[align]
        self._canvas.setFont(self._fonts[bold].fontName, size)
        self._canvas.setFillColor(HexColor(colour))
        self._canvas.drawString(*self._at((x, y)), self._printable(words))

    def label(self, x: float, y: float, words: str, size: float, *, bold: bool = False, colour: str = INK) -> None:
        """A few letters with their middle on a point."""
        self.text(x, y + 0.32 * size / mm, words, size, bold=bold, colour=colour, align="centre")

    def paragraph(
        self, x: float, y: float, width: float, words: str, size: float = 10, *, bold: bool = False, colour: str = INK
    ) -> float:
        """Wraps words under the top `y`, and gives their bottom."""
        lines: list[str] = []
        for word in words.split():
            if lines and self.measure(f"{lines[-1]} {word}", size, bold) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        for line in lines:
            self.text(x, y + size / mm, line, size, bold=bold, colour=colour, within=width)
            y += _LEADING * size / mm
        return y

    def shape(
        self,
        points: Sequence[Point],
        fill: str | None = None,
        stroke: str | None = INK,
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
        fill: str | None = None,
        stroke: str | None = INK,
        weight: float = 0.25,
    ) -> None:
        self.shape([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], fill, stroke, weight)

    def circle(
        self, x: float, y: float, radius: float, fill: str | None = None, stroke: str | None = INK, weight: float = 0.25
    ) -> None:
        self._pen(fill, stroke, weight, ())
        self._canvas.circle(*self._at((x, y)), radius * mm, stroke=bool(stroke), fill=bool(fill))

    def badge(self, x: float, y: float, number: int) -> None:
        self.circle(x, y, 3.4, INK, None)
        self.label(x, y, str(number), 11, bold=True, colour=WHITE)

    @contextmanager
    def turned(self, x: float, y: float, degrees: float) -> Iterator[None]:
        """Turns what is drawn meanwhile anticlockwise about a point."""
        across, up = self._at((x, y))
        self._canvas.saveState()
        self._canvas.translate(across, up)
        self._canvas.rotate(degrees)
        self._canvas.translate(-across, -up)
        yield
        self._canvas.restoreState()

    @contextmanager
    def translucent(self, share: float) -> Iterator[None]:
        self._canvas.saveState()
        self._alpha = share
        yield
        self._alpha = None
        self._canvas.restoreState()

    def _at(self, point: Point) -> Point:
        return round(point[0] * mm, 2), round((self.height - point[1]) * mm, 2)

    def _pen(self, fill: str | None, stroke: str | None, weight: float, dash: Sequence[float]) -> None:
        if fill:
            self._canvas.setFillColor(HexColor(fill), self._alpha)
        if stroke:
            self._canvas.setStrokeColor(HexColor(stroke), self._alpha)
            self._canvas.setLineWidth(weight * mm)
            self._canvas.setLineJoin(1)
            self._canvas.setLineCap(0 if dash else 1)
            self._canvas.setDash([length * mm for length in dash])

    def _printable(self, words: str) -> str:
        known = self._fonts[False].face.charToGlyph
        return "".join(letter if ord(letter) in known else "?" for letter in words)
