"""The geometry of Stacko's blocks as oriented boxes. Lengths are millimetres, with x east, y up and z south."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from teeter.stacko.motion import Pose

LENGTH, WIDTH = 75.0, 24.0

Vector = tuple[float, float, float]


class Box(NamedTuple):
    centre: Vector
    along: Vector
    up: Vector  # The normal of whichever broad face points up. A block that is upside down has the same shape.
    across: Vector
    thickness: float

    @classmethod
    def posed(cls, pose: Pose, thickness: float) -> "Box":
        px, py, pz, x, y, z, w = pose
        s = 2 / (x * x + y * y + z * z + w * w)
        along = 1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)
        up = s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)
        across = s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)
        return cls((px, py, pz), along, up if up[1] >= 0 else (-up[0], -up[1], -up[2]), across, thickness)

    @property
    def yaw(self) -> float:
        """The heading of the long axis in degrees, from east towards north."""
        return math.degrees(math.atan2(-self.along[2], self.along[0]))

    def extent(self, axis: Vector) -> float:
        """How far the box reaches from its centre along a unit vector."""
        spans = LENGTH * abs(dot(self.along, axis)) + WIDTH * abs(dot(self.across, axis))
        return (spans + self.thickness * abs(dot(self.up, axis))) / 2

    def offset_from(self, other: "Box") -> Vector:
        (x, y, z), (ox, oy, oz) = self.centre, other.centre
        return x - ox, y - oy, z - oz


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def overlap(a: Box, b: Box, depth: float) -> bool:
    """Whether the boxes overlap by more than `depth`. This uses the separating axis theorem."""
    offset = a.offset_from(b)
    return all(a.extent(axis) + b.extent(axis) - abs(dot(offset, axis)) > depth for axis in _axes(a, b))


def _axes(a: Box, b: Box) -> Iterator[Vector]:
    # In a tower, one of the first two nearly always separates the boxes, so they are tried first.
    yield from (a.up, a.across, b.up, b.across, a.along, b.along)
    for ax, ay, az in (a.along, a.up, a.across):
        for bx, by, bz in (b.along, b.up, b.across):
            x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
            if (length := math.hypot(x, y, z)) > 1e-6:
                yield x / length, y / length, z / length
