"""The 3D scenes with their pixels drawn, which the other tests leave out for speed."""

import io

import pytest
from PIL import Image, ImageChops

from tests.browser import angles_player, hands_player
from tests.browser.stacko_player import play_by_pointer, record

TOWER = ["R1 W G1", "RR RS RD", "R2 B2 R3", "G2 Y3 B3", "Y1 Y2 B1"]
SHOW_ALONE = """(canvas, alone) => {
  canvas.closest("main").style.visibility = alone ? "hidden" : "";
  canvas.style.visibility = alone ? "visible" : "";
}"""


def picture(screen):
    """The canvas alone, without what floats over it."""
    screen.still()
    canvas = screen.page.locator("canvas")
    canvas.evaluate(SHOW_ALONE, True)
    png = canvas.screenshot(caret="initial")
    canvas.evaluate(SHOW_ALONE, False)
    return png


def colourful_share(png):
    saturation = Image.open(io.BytesIO(png)).convert("HSV").getchannel("S")
    return sum(saturation.histogram()[190:]) / (saturation.width * saturation.height)


@pytest.mark.parametrize(
    "game", [hands_player.tower(), angles_player.record(angles_player.WALLED_IN[0])], ids=["hands", "angles"]
)
def test_a_tower_is_drawn(open_screen, game):
    screen = open_screen("phone", pixels=True).sit(record=game)
    drawn = Image.open(io.BytesIO(picture(screen)))
    screen.page.locator("canvas").evaluate("canvas => { canvas.style.opacity = 0; }")
    change = ImageChops.difference(drawn, Image.open(io.BytesIO(picture(screen)))).convert("L")
    assert sum(change.histogram()[20:]) > 0.2 * change.width * change.height


def test_a_lost_webgl_context_comes_back(open_screen):
    screen = open_screen("phone", pixels=True).sit(record=record(TOWER))
    before = colourful_share(picture(screen))
    screen.page.evaluate(
        """() => new Promise(resolve => {
          const canvas = document.querySelector("canvas");
          window.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
          canvas.addEventListener("webglcontextlost", resolve);
          loser.loseContext();
        })"""
    )
    assert colourful_share(picture(screen)) < before / 10
    screen.page.evaluate(
        """() => new Promise(resolve => {
          document.querySelector("canvas").addEventListener("webglcontextrestored", resolve);
          loser.restoreContext();
        })"""
    )
    assert colourful_share(picture(screen)) == pytest.approx(before, rel=0.1)
    play_by_pointer(screen, screen.view(), "3b-a")
