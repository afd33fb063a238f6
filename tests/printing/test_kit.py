"""The kit and the block, measured from the files."""

import math
import struct
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

from teeter.printing.kit import kit
from teeter.printing.stl import block_stl
from tests.printing.reading import CARDS, RED, card_drawn, check_margins, cubes_of, middle, read, within

SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}
WORDS = {
    "en": "three two north east south west sky earth",
    "pl": "trzy dwa północ wschód południe zachód niebo ziemia",
    "pt": "três dois norte leste sul oeste céu terra",
}


def cut_marks(page):
    """Where the marks outside the cards point: across, and down."""
    marks = [shape.box for shape in page.shapes if len(shape.points) == 2 and math.dist(*shape.points) < 7]
    across = sorted({round(left, 1) for left, _, right, _ in marks if left == right})
    return across, sorted({round(top, 1) for _, top, _, bottom in marks if top == bottom})


@pytest.mark.parametrize(("lang", "paper"), list(product(WORDS, SIZES)))
def test_every_cards_back_shows_what_its_front_says(lang, paper):
    pages, found = read(kit(lang, paper)), []
    assert (pages[0].width, pages[0].height) == pytest.approx(SIZES[paper], abs=0.01)
    three, two, *names = WORDS[lang].split()
    directions = dict(zip(names, "NESWUD", strict=True))
    for front, back in (pages[2:4], pages[4:6]):
        across, down = cut_marks(front)
        assert cut_marks(back)[0] == pytest.approx([front.width - x for x in across[::-1]], abs=0.11)
        assert cut_marks(back)[1] == down
        for (left, right), (top, bottom) in product(pairwise(across), zip(down[::2], down[1::2], strict=True)):
            first, long, second, short = (words.text for words in within(front.words, left, top, right, bottom))
            assert (first, second) == (three, two)
            found.append(directions[long] + directions[short])
            behind = front.width - right, top, front.width - left, bottom
            picture = [shape for shape in within(back.shapes, *behind) if shape.fill not in (None, RED)]
            assert card_drawn(picture) == found[-1]
            for page, (start, end) in ((front, (left, right)), (back, behind[::2])):
                stripes = [shape.box for shape in page.shapes if shape.fill == RED]
                assert any(a < start and b < top and c > end and top + 4 < d < top + 8 for a, b, c, d in stripes)
    assert sorted(found) == sorted(CARDS)


@pytest.mark.parametrize(
    ("lang", "paper", "cube"), [*product(WORDS, ["letter"], [35]), *product(["pl"], ["a4"], [10, 25.4, 35])]
)
def test_the_field_and_the_ruler_are_to_scale_and_all_fits_the_page(lang, paper, cube):
    pages = read(kit(lang, paper, cube))
    check_margins(pages)
    field = pages[6]
    boxes = [shape.box for shape in field.shapes if shape.fill]
    squares = [box for box in boxes if (box[2] - box[0], box[3] - box[1]) == pytest.approx((cube, cube), abs=0.02)]
    assert len(squares) == 16
    left, top, right, bottom = *min(squares)[:2], *max(squares)[2:]
    assert (right - left, bottom - top) == pytest.approx((4 * cube, 4 * cube), abs=0.02)
    at = {words.text: middle(words) for words in field.words}
    north, east, south, west = (at[name] for name in WORDS[lang].split()[2:6])
    assert north[1] < top and south[1] > bottom and west[0] < left and east[0] > right
    [stripe] = [shape for shape in field.shapes if shape.fill == RED]
    assert stripe.box[1] > bottom
    assert at["10"][0] - at["0"][0] == pytest.approx(100, abs=0.2)
    assert any(len(shape.points) == 2 and abs(math.dist(*shape.points) - 100) < 0.02 for shape in field.shapes)
    assert pages[7].shapes == [] and any(shape.dashed for shape in pages[8].shapes)


def test_polish_letters_are_real_text_and_rulings_are_marked():
    rules = read(kit("pl"))[0].text
    assert set("ąćęłóśźżŹń") <= set(rules)
    assert rules.index("Ostatni blok wygrywa") < rules.index("Rozstrzygnięcia") < rules.index("Cała wieża musi być")


def test_the_net_folds_into_the_block_and_each_tab_meets_its_number():
    cube = 30
    page = read(kit(cube=cube))[8]
    faces = [shape for shape in page.shapes if shape.fill and shape.fill[0] > 250]
    tabs = [shape for shape in page.shapes if shape.fill and shape not in faces]
    origin = np.min([face.box[:2] for face in faces], axis=0)

    def flat(point):
        return (np.array(point) - origin) / cube

    def grid(point):
        assert flat(point) == pytest.approx(flat(point).round(), abs=0.001)
        return tuple(flat(point).round().astype(int).tolist())

    def units(start, end):
        steps = round(math.dist(start, end))
        points = [tuple(a + (b - a) * n // steps for a, b in zip(start, end, strict=True)) for n in range(steps + 1)]
        return [frozenset(pair) for pair in pairwise(points)]

    def covers(face, x, y):
        sides = pairwise([*map(grid, face.points), grid(face.points[0])])
        return sum(a[0] > x and min(a[1], b[1]) <= y < max(a[1], b[1]) for a, b in sides) % 2

    owners = Counter((x, y) for face in faces for x, y in product(range(7), repeat=2) if covers(face, x, y))
    assert list(owners.values()) == [1] * 18
    lines = [shape for shape in page.shapes if len(shape.points) == 2 and shape.box[3] < page.height - 25]
    folds = {unit for line in lines if line.dashed for unit in units(*map(grid, line.points))}
    rims = [pairwise([*map(grid, face.points), grid(face.points[0])]) for face in faces]
    cuts = {unit for rim in rims for side in rim for unit in units(*side)} - folds

    # Each square in space: its corner, and where the paper's right and down have come to point.
    first = next(iter(owners))
    folded, queue = {first: (np.zeros(3, int), np.array([1, 0, 0]), np.array([0, 1, 0]))}, [first]
    for x, y in queue:
        corner, *axes = folded[x, y]
        inward = np.cross(*axes)
        for axis, sign in product((0, 1), (1, -1)):
            beside = (x + sign, y) if axis == 0 else (x, y + sign)
            start = max((x, y), beside)
            edge = frozenset([start, (start[0] + axis, start[1] + 1 - axis)])
            if beside in owners and beside not in folded and edge not in cuts:
                turned = list(axes)
                turned[axis] = sign * inward if edge in folds else axes[axis]
                folded[beside] = (corner + axes[axis] if sign > 0 else corner - turned[axis], *turned)
                queue.append(beside)

    inside = Counter(tuple((2 * at + u + v + np.cross(u, v)) // 2) for at, u, v in folded.values())
    skin = {tuple(2 * at + u + v) for at, u, v in folded.values()}
    assert len(skin) == 18 and sorted(inside.values()) == [4, 4, 5, 5]

    def shifted(cubes):
        return {tuple(each) for each in np.array(list(cubes)) - np.min(list(cubes), axis=0)}

    assert shifted(inside) in [shifted(cubes_of(card)) for card in CARDS]

    def seam_near(point):
        """The middle, in space, of the edge that is nearest to a point on a face."""
        square, part = np.divmod(flat(point), 1)
        at, u, v = folded[tuple(square.astype(int))]
        a, b = min([(0, 1), (2, 1), (1, 0), (1, 2)], key=lambda side: math.dist(side, 2 * part))
        return tuple(2 * at + a * u + b * v)

    glued = set()
    for tab in tabs:
        [number] = within(page.words, *tab.box)
        [mate] = [w for w in within(page.words, 0, 0, 300, page.height - 25) if w.text == number.text and w != number]
        start, end = np.array(tab.points[0]), np.array(tab.points[-1])
        back = (start + end) / 2 - middle(tab)
        halves = [
            (2 * step + 1) / 2 * cube / math.dist(start, end) for step in range(round(math.dist(start, end) / cube))
        ]
        hinge = {seam_near(start + (end - start) * half + back) for half in halves}
        assert seam_near(middle(mate)) in hinge
        assert set(units(grid(start), grid(end))) <= folds
        glued |= hinge
    # The block's edges are 26 cubes long in all, and each is either a fold between two faces or glued.
    hinges = [
        edge for edge in folds if sum(math.dist(np.mean(list(edge), axis=0) - 0.5, at) < 0.6 for at in owners) == 2
    ]
    assert len(glued) + len(hinges) == 26


@pytest.mark.parametrize("cube", [5, 20, 25.4])
def test_the_stl_is_watertight_and_has_the_blocks_volume(cube):
    stl = block_stl(cube)
    facets = [np.array(facet[:12]).reshape(4, 3) for facet in struct.iter_unpack("<12fH", stl[84:])]
    assert struct.unpack("<I", stl[80:84]) == (len(facets),) and not stl.startswith(b"solid")
    edges = Counter(edge for _, a, b, c in facets for edge in pairwise(map(tuple, (a, b, c, a))))
    assert all(count == 1 and edges[end, start] == 1 for (start, end), count in edges.items())
    assert sum(np.linalg.det(facet[1:]) for facet in facets) / 6 == pytest.approx(4 * cube**3)
    assert all(np.cross(b - a, c - a) / cube**2 == pytest.approx(normal) for normal, a, b, c in facets)
    assert np.max([facet[1:] for facet in facets], axis=(0, 1)) == pytest.approx([3 * cube, 2 * cube, cube])


@pytest.mark.parametrize(("lang", "tab"), [("en", "Tab 9"), ("pl", "Skrzydełko 9"), ("pt", "aba 9")])
def test_the_tab_of_the_inner_corner_is_explained(lang, tab):
    assert tab in " ".join(read(kit(lang, "a4", 20))[1].text.split())
