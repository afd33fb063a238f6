"""Poses and motions for games in the mode `hands`, made without any physics."""

import math

import teeter
from teeter.records import load_stored


def dealt(players=2, seed=1, **options):
    return teeter.new("stacko", players, seed, mode="hands", **{"match": "off", "levels": 4, **options})


def turned(axis, degrees):
    half = math.radians(degrees) / 2
    return [*(math.sin(half) * (axis == name) for name in "xyz"), math.cos(half)]


def stacked(board, twist=0.0, lean=0.0):
    """The poses of a board's levels, each turned by `twist` degrees and shifted east by `lean` mm from the last."""
    poses = [[0, -2000, 0, 0, 0, 0, 1] for _ in board["hands"]["thickness"]]
    for index, level in enumerate(board["levels"]):
        angle = math.radians(twist * index)
        for slot, block in enumerate(level):
            if block:
                x, z = (25 * (slot - 1), 0) if index % 2 else (0, 25 * (1 - slot))
                x, z = x * math.cos(angle) + z * math.sin(angle), z * math.cos(angle) - x * math.sin(angle)
                yaw = 90 * (index % 2) + twist * index
                poses[block["id"]] = [x + lean * index, 7.5 + 15 * index, z, *turned("y", yaw)]
    return poses


def motion(game, move, keys=0, **shape):
    poses = stacked(game.play(move).view(None).board(), **shape)
    return {"poses": poses, "tracks": [{"id": 0, "keys": [[ms, *poses[0]] for ms in range(keys)]}] if keys else []}


def played(game, *moves, keys=2):
    for move in moves:
        game = game.play(move, motion(game, move, keys))
    return game


def floating():
    """A game whose first level is empty, as an earlier release could store one."""
    return load_stored(dealt().record() | {"moves": ["1a-a", "1b-b", "1c-c"], "motion": [None] * 3})
