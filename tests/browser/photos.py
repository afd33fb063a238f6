"""Spoils a QR code on the page as a tablet's camera would, and gives the photo to a scanner."""

import io

import numpy as np
from PIL import Image, ImageFilter

SIZE = 640, 480
# Where the code's corners land: it is turned by about 10 degrees, and its right side is further away.
_CORNERS = (92, 70), (482, 12), (536, 386), (150, 474)


def spoiled(picture: bytes, blur: float = 1.2) -> bytes:
    """A tilted, blurred, dim and grainy JPEG of 640 by 480 pixels. `blur` is the Gaussian's deviation, in pixels."""
    code = Image.open(io.BytesIO(picture)).convert("L")
    width, height = code.size
    rows, sides = [], []
    for (x, y), (u, v) in zip(_CORNERS, [(0, 0), (width, 0), (width, height), (0, height)], strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
        sides += [u, v]
    tilt = tuple(np.linalg.solve(rows, sides))
    tilted = code.transform(SIZE, Image.Transform.PERSPECTIVE, tilt, Image.Resampling.BICUBIC, fillcolor=110)
    light = np.asarray(tilted.filter(ImageFilter.GaussianBlur(blur))) * np.linspace(0.75, 0.6, SIZE[0])
    grainy = 35 + light + np.random.default_rng(0).normal(0, 4, light.shape)
    photo = io.BytesIO()
    Image.fromarray(grainy.clip(0, 255).astype(np.uint8)).save(photo, "JPEG", quality=80)
    return photo.getvalue()


def photograph(code) -> bytes:
    """A spoiled photo of the QR code that this locator finds."""
    return spoiled(code.screenshot())


def scan(page, photo: bytes) -> None:
    """Gives a photo to the page's scanner."""
    file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo}
    page.locator(".scanner input[type=file]").set_input_files(file)
