"""Reads a move's motion, which says how the blocks moved in hands mode. It checks the motion and rounds its numbers."""

import json
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

from teeter.core.errors import BadMotion, BadPoses, quote
from teeter.core.protocol import Json

Pose = tuple[float, ...]  # x, y, z, qx, qy, qz, qw
Poses = tuple[Pose, ...]  # The index is the block's id.

LONGEST_MS = 9_999_999
_FIELDS = ("poses", "tracks", "fall")


class Bounds(NamedTuple):
    keys: int  # The most keyframes that all tracks together may have.
    millimetres: int  # Every coordinate is nearer to 0 than this.


# With these bounds, the longest game fits in a record: see "Motion" in docs/programmers/records.md.
STANDING = Bounds(800, 10_000)
FALLING = Bounds(8000, 1_000_000)


class Motion(NamedTuple):
    poses: Poses
    text: str  # The whole motion as JSON. Text is immutable, and takes a fifth of the memory of Python numbers.


def read_motion(written: object, move: str, blocks: int, falls: bool) -> Motion:
    """Raises BadPoses if the poses are not well-formed, and BadMotion if anything else is not."""
    fields = _fields(written, "motion", _FIELDS)
    bounds = FALLING if falls else STANDING
    tracks = _read_tracks(fields.get("tracks", []), blocks, bounds)
    poses = read_poses(fields.get("poses"), move, blocks, bounds)
    clean: Json = {"poses": poses, "tracks": tracks}
    if "fall" in fields:
        if not falls:
            raise BadMotion("motion-fall")
        clean["fall"] = _time(fields["fall"], "motion.fall")
    return Motion(poses, json.dumps(clean, separators=(",", ":")))


def read_poses(written: object, move: str, blocks: int, bounds: Bounds) -> Poses:
    given = written if isinstance(written, list | tuple) else ()
    if len(given) != blocks:
        raise BadPoses(move, "missing" if len(given) < blocks else "extra", min(len(given), blocks))
    poses = []
    for block, numbers in enumerate(given):
        pose = _pose(numbers, bounds.millimetres) if isinstance(numbers, list | tuple) else None
        if pose is None:
            raise BadPoses(move, "missing" if numbers is None else "malformed", block)
        poses.append(pose)
    return tuple(poses)


def _pose(numbers: Sequence[Any], bound: int) -> Pose | None:
    if len(numbers) != 7 or not (set(map(type, numbers)) <= {float, int} or all(map(is_number, numbers))):
        return None
    try:
        x, y, z, qx, qy, qz, qw = map(float, numbers)
        # This is faster than round(x, 3), and it leaves no negative zero. NaN and infinity raise.
        x, y, z = round(x * 1e3) / 1e3, round(y * 1e3) / 1e3, round(z * 1e3) / 1e3
        qx, qy, qz, qw = round(qx * 1e6) / 1e6, round(qy * 1e6) / 1e6, round(qz * 1e6) / 1e6, round(qw * 1e6) / 1e6
    except (ValueError, OverflowError):
        return None
    if max(abs(x), abs(y), abs(z)) < bound and 0.9 < qx * qx + qy * qy + qz * qz + qw * qw < 1.1:
        return x, y, z, qx, qy, qz, qw
    return None


def is_number(value: object) -> bool:
    return type(value) in (float, int) or (isinstance(value, Real) and not isinstance(value, bool))


def _read_tracks(written: object, blocks: int, bounds: Bounds) -> list[Json]:
    tracks: dict[int, Json] = {}
    total = 0
    for index, track in enumerate(_list(written, "motion.tracks")):
        where = f"motion.tracks[{index}]"
        fields = _fields(track, where, ("id", "keys"))
        block = fields.get("id")
        if type(block) is not int or not 0 <= block < blocks or block in tracks:
            raise BadMotion("motion-id", where=where, high=blocks - 1, value=quote(block))
        keys = _list(fields.get("keys"), f"{where}.keys")
        if (total := total + len(keys)) > bounds.keys:
            raise BadMotion("motion-too-long", standing=STANDING.keys, falling=FALLING.keys)
        tracks[block] = {"id": block, "keys": _read_keys(keys, f"{where}.keys", bounds)}
    return list(tracks.values())


def _read_keys(written: Sequence[object], where: str, bounds: Bounds) -> list[tuple[float, ...]]:
    keys: list[tuple[float, ...]] = []
    for index, key in enumerate(written):
        if not isinstance(key, list | tuple) or (pose := _pose(key[1:], bounds.millimetres)) is None:
            raise BadMotion("motion-key", where=f"{where}[{index}]", limit=bounds.millimetres, value=quote(key))
        time = _time(key[0], f"{where}[{index}]")
        if keys and time <= keys[-1][0]:
            raise BadMotion("motion-order", where=f"{where}[{index}]")
        keys.append((time, *pose))
    return keys


def _time(written: Any, where: str) -> int:
    if is_number(written) and 0 <= written <= LONGEST_MS:
        return round(float(written))
    raise BadMotion("motion-time", where=where, limit=LONGEST_MS, value=quote(written))


def _fields(written: object, where: str, known: Sequence[str]) -> Json:
    """Reads an object's fields in any letter case, and drops nulls. Unknown fields are refused to bound the size."""
    if isinstance(written, Mapping):
        fields = {key.strip().lower(): value for key, value in written.items() if isinstance(key, str)}
        if len(fields) == len(written) and fields.keys() <= set(known):
            return {key: value for key, value in fields.items() if value is not None}
    shown = list(written) if isinstance(written, Mapping) else written
    raise BadMotion("motion-object", where=where, choices=", ".join(known), value=quote(shown))


def _list(written: object, where: str) -> Sequence[object]:
    if not isinstance(written, list | tuple):
        raise BadMotion("motion-list", where=where, value=quote(written))
    return written
