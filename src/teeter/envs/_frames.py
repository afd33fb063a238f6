"""A game's notebook picture as pixels. Pillow comes with ReportLab."""

from typing import Any, cast
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from teeter.core import Game
from teeter.core.history import BaseGame
from teeter.envs._encoding import encoding_for

_SCALE = 2


def frame(game: Game) -> NDArray[np.uint8]:
    """Every frame of a game has one size, as a video needs: Stacko's leaves room for the tallest tower."""
    drawing = ElementTree.fromstring(cast(BaseGame[Any], game)._repr_svg_())
    backdrop, *shapes = [shape for shape in drawing if not shape.tag.endswith("title")]
    width, height = _lengths(drawing, "width", "height")
    rows = encoding_for(game)._rows_to_come(game)
    headroom = rows and rows * (_lengths(shapes[1], "height")[0] + _SCALE)  # A tile leaves a gap of one unit.
    image = Image.new("RGB", (width, height + headroom), backdrop.attrib["fill"])
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(*_lengths(drawing, "font-size"))
    for shape in shapes:
        x, y = _lengths(shape, "x", "y")
        y += headroom
        if shape.text:
            pen.text((x, y), shape.text, "black", font, anchor="ms")
        else:
            across, down, radius = _lengths(shape, "width", "height", "rx")
            pen.rounded_rectangle((x, y, x + across - 1, y + down - 1), radius, shape.attrib["fill"])
    return np.array(image)


def _lengths(shape: ElementTree.Element, *names: str) -> list[int]:
    return [_SCALE * int(shape.attrib[name]) for name in names]
