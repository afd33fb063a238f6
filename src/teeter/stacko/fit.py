"""Checks that the poses sent with a move in hands mode match the tower that the rules expect.

Each level is judged against the one below, so a tower may lean and twist. The margins are wide on purpose: refusing
an honest move is worse than accepting a doubtful one.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import fmean

from teeter.core.errors import BadPoses
from teeter.stacko.boxes import LENGTH, WIDTH, Box, dot, overlap
from teeter.stacko.motion import Poses
from teeter.stacko.notation import place_name
from teeter.stacko.rules import Position

TILT_DEGREES = 15
TWIST_DEGREES = 40
GAP_MM = 6
OVERLAP_MM = 1.5
OFF_CENTRE_MM = 150  # How far a block of the lowest level may be from the table's centre.

# Two crosswise blocks touch at a corner when their centres are this far apart both ways.
_MAX_OFFSET_MM = (LENGTH + WIDTH) / 2 + GAP_MM
_TABLE = Box((0, 0, 0), (0, 0, 1), (0, 1, 0), (1, 0, 0), 0)

_Level = dict[int, Box]  # The keys are places in the tower.


def check_fit(position: Position, poses: Poses, thickness: Sequence[float], move: str) -> None:
    """Raises BadPoses, naming the lowest block that is not where `position` has it."""
    levels: list[_Level] = [{} for _ in range(len(position.faces) // 3)]
    for place, block in enumerate(position.blocks):
        if position.faces[place]:
            levels[place // 3][place] = Box.posed(poses[block], thickness[block])
    for place, cause in _faults(levels):
        raise BadPoses(move, cause, position.blocks[place], place_name(place))


def _faults(levels: list[_Level]) -> Iterator[tuple[int, str]]:
    heading = 90.0  # The level's direction. A block's yaw may be off by a half turn, but this tells slot a from c.
    for index, level in enumerate(levels):
        if not level:
            continue
        below = list(levels[index - 1].values()) if index else [_TABLE]
        for place, box in level.items():
            if cause := _fault(box, below):
                yield place, cause
        heading += 90 if index % 2 else -90
        heading += fmean(_reduced(box.yaw - heading) for box in level.values())
        yield from ((place, "out-of-order") for place in _out_of_order(level, heading, along_z=index % 2 == 1))
        near = [box for lower in levels[max(index - 2, 0) : index] for box in lower.values()]
        for place, box in level.items():
            if any(overlap(box, other, OVERLAP_MM) for other in near):
                yield place, "inside"
            near.append(box)


def _fault(box: Box, below: list[Box]) -> str | None:
    if box.up[1] < math.cos(math.radians(TILT_DEGREES)):
        return "tilted"
    if not any(_is_over(box, support) for support in below):
        return "unsupported"
    if all(abs(_reduced(box.yaw - support.yaw - 90)) > TWIST_DEGREES for support in below):
        return "twisted"
    if not any(_rests_on(box, support) for support in below):
        return "wrong-height"
    return None


def _is_over(box: Box, support: Box) -> bool:
    offset = box.offset_from(support)
    distance = max(abs(dot(offset, support.along)), abs(dot(offset, support.across)))
    return distance <= (OFF_CENTRE_MM if support is _TABLE else _MAX_OFFSET_MM)


def _rests_on(box: Box, support: Box) -> bool:
    """Whether the box neither floats above the support's top face nor sinks into it by more than the margin."""
    height = dot(box.offset_from(support), support.up) - support.thickness / 2
    return height - box.extent(support.up) <= GAP_MM and height - box.thickness / 2 >= -GAP_MM


def _out_of_order(level: _Level, heading: float, along_z: bool) -> Iterator[int]:
    # Slots run to the left of a level that heads east, and to the right of one that heads north.
    angle = math.radians(heading + (-90 if along_z else 90))
    a_to_c = math.cos(angle), 0.0, -math.sin(angle)
    for (_, first), (place, second) in pairwise(level.items()):
        if dot(second.offset_from(first), a_to_c) <= 0:
            yield place


def _reduced(degrees: float) -> float:
    """Reduces an angle to between -90 and 90 degrees, since a half turn leaves a block the same."""
    return (degrees + 90) % 180 - 90
