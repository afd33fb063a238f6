"""Reads a PDF back with PDFium: its shapes and words, in millimetres from the top left corner."""

import ctypes
from itertools import product
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

MM = 25.4 / 72
STEPS = {"N": (0, 1, 0), "E": (1, 0, 0), "S": (0, -1, 0), "W": (-1, 0, 0), "U": (0, 0, 1), "D": (0, 0, -1)}
CARDS = [a + b for a, b in product(STEPS, STEPS) if not any(map(int.__mul__, STEPS[a], STEPS[b]))]
RED, WHITE = (0xD2, 0x28, 0x1E), (255, 255, 255)


class Shape(NamedTuple):
    points: list
    fill: tuple | None
    dashed: bool

    @property
    def box(self):
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)


class Words(NamedTuple):
    text: str
    box: tuple


def middle(thing):
    left, top, right, bottom = thing.box
    return (left + right) / 2, (top + bottom) / 2


def within(things, left, top, right, bottom):
    return [each for each in things if left < middle(each)[0] < right and top < middle(each)[1] < bottom]


class Page:
    def __init__(self, page):
        self.width, self.height = (length * MM for length in page.get_size())
        letters = page.get_textpage()
        self.text = " ".join(letters.get_text_range().split())
        self.shapes, self.words = [], []
        for thing in page.get_objects(textpage=letters):
            if thing.type == raw.FPDF_PAGEOBJ_TEXT:
                left, bottom, right, top = thing.get_bounds()
                self.words.append(Words(thing.extract().strip(), (*self._at(left, top), *self._at(right, bottom))))
            else:
                self.shapes.append(self._shape(thing))

    def _at(self, x, y):
        return x * MM, self.height - y * MM

    def _shape(self, path):
        points, x, y, matrix = [], ctypes.c_float(), ctypes.c_float(), path.get_matrix()
        for index in range(raw.FPDFPath_CountSegments(path)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path, index), x, y)
            points.append(self._at(*matrix.on_point(x.value, y.value)))
        filled, colour = ctypes.c_int(), [ctypes.c_uint() for _ in range(4)]
        raw.FPDFPath_GetDrawMode(path, filled, ctypes.c_int())
        raw.FPDFPageObj_GetFillColor(path, *colour)
        fill = tuple(part.value for part in colour[:3]) if filled.value else None
        return Shape(points[:-1] if points[0] == points[-1] else points, fill, raw.FPDFPageObj_GetDashCount(path) > 0)


def read(pdf):
    return [Page(page) for page in pypdfium2.PdfDocument(pdf)]


def check_margins(pages):
    """Every office printer reaches to 10 mm from the edge, and no words may lie on others."""
    for page in pages:
        for thing in page.shapes + page.words:
            left, top, right, bottom = thing.box
            assert min(left, top, page.width - right, page.height - bottom) >= 10, thing
        for index, (text, (left, top, right, bottom)) in enumerate(page.words):
            for other, box in page.words[:index]:
                assert min(right, box[2]) < max(left, box[0]) or min(bottom, box[3]) < max(top, box[1]), (text, other)


def cubes_of(card):
    long, short = STEPS[card[0]], STEPS[card[1]]
    return {*(tuple(times * part for part in long) for times in range(3)), short}


def _scaled(faces):
    left, top = (min(point[axis] for face in faces for point in face) for axis in (0, 1))
    width = max(x for face in faces for x, _ in face) - left
    return [[((x - left) / width, (y - top) / width) for x, y in face] for face in faces]


def _picture(card):
    """The block's top, south and east faces, with east to the right and north up at a slant."""
    cubes, faces = cubes_of(card), []
    for cube, (axis, side) in product(cubes, ((2, 1), (1, 0), (0, 1))):
        if tuple(part + (2 * side - 1) * (index == axis) for index, part in enumerate(cube)) not in cubes:
            corners = [map(int.__add__, cube, at) for at in product((0, 1), repeat=3) if at[axis] == side]
            faces.append([(east + 0.5 * north, -up - 0.42 * north) for east, north, up in corners])
    return _scaled(faces)


def card_drawn(shapes):
    """The one orientation of which these shapes are the picture."""
    drawn = _scaled([shape.points for shape in shapes])

    def same(face, other):
        return all(any(abs(x - a) + abs(y - b) < 0.01 for a, b in other) for x, y in face)

    pictures = {card: _picture(card) for card in CARDS}
    [card] = [
        card
        for card, faces in pictures.items()
        if len(faces) == len(drawn) and all(any(same(face, other) for other in drawn) for face in faces)
    ]
    return card
