"""Makes the block as an STL file, for a 3D printer."""

import struct

from teeter.angles.geometry import STEPS, Cube
from teeter.printing.choices import BLOCK_CUBES, CUBE, cube_within
from teeter.printing.cubes import add, block


def block_stl(cube: float = CUBE) -> bytes:
    """Returns a binary STL in millimetres. Faces are split at every cube, so each edge joins exactly two triangles."""
    cube = cube_within(cube, BLOCK_CUBES, "block")
    cubes, triangles = block("EN"), []
    for at in cubes:
        for normal in STEPS.values():
            if add(at, normal) not in cubes:
                a, b, c, d = _face(at, normal)
                for corners in ((a, b, c), (a, c, d)):
                    lengths = [cube * value for corner in corners for value in corner]
                    triangles.append(struct.pack("<12fH", *normal, *lengths, 0))
    header = f"Teeter: the Angles block, cubes of {cube:g} mm".encode().ljust(80)
    return header + struct.pack("<I", len(triangles)) + b"".join(triangles)


def _face(cube: Cube, normal: Cube) -> list[Cube]:
    """Returns the corners of a cube's face, anticlockwise as seen from outside."""
    x, y, z = map(abs, normal)
    first, second, outward = (z, x, y), (y, z, x), sum(normal) > 0
    start = add(cube, normal) if outward else cube
    corners = [start, add(start, first), add(add(start, first), second), add(start, second)]
    return corners if outward else corners[::-1]
