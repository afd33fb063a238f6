"""Records of every kind."""

import teeter
from tests.library import towers
from tests.released.pins import STEADY, played


def a_miss(game):
    """A move that puts one card's block down as another card's."""
    legal = game.legal_moves()
    return f"{legal[-1][:2]}{legal[0][2:]}={legal[0][:2]}"


def with_a_lift():
    """A game whose last move names the block that was lifted."""
    game = played(teeter.new("angles", 1, 1), "easy", 1)
    for ply in range(1, len(game.moves)):
        try:
            return game.at(ply).play(f"{game.moves[ply]}^{game.moves[ply - 1][:2]}")
        except teeter.IllegalMove:
            continue
    raise AssertionError("No move of this game allows a lift.")


def of_every_kind():
    whole = [played(teeter.new(name, players, 4, **options), "easy", 4) for name, players, options in STEADY]
    stacko, angles = (
        whole[0].at(3).renamed(0, "Łucja 🦊"),
        teeter.new("angles", ["João", "李"], 1, side="picture", reading="path"),
    )
    hands = towers.played(towers.dealt(), "1b-a").play("2b-b")
    fallen = hands.play("1a!", towers.motion(hands, "1a!", keys=3) | {"fall": 1})
    games = [*whole, stacko, stacko.resign(1), angles, angles.resign(0, "forfeit"), angles.play(a_miss(angles))]
    games += [with_a_lift(), hands, fallen, towers.played(towers.dealt(1), "1a-b")]
    tower = ["R1 G2 B3", "Y1 W GS", "R4 B2 YD"]
    bare = {"format": 1, "game": "stacko", "players": ["Ada", "Bo"], "setup": {"tower": tower}, "moves": ["1a-b"]}
    return [
        *(game.record() for game in games),
        bare,
        bare | {"moves": ["1a-b", "2b-a=G"]},
        bare | {"options": {"mode": "hands"}},
        bare | {"options": {"MATCH": "Off"}, "players": ["Ada  L", "Bo"], "moves": [" 1A – B "]},
        bare | {"bots": [None, "easy"], "options": {"house": 1}, "setup": {"tower": tower, "box": "żółte"}},
        bare | {"end": {"seat": 0, "reason": "resign", "note": "late"}},
        bare | {"moves": ["1a-b", "1c-a"]},
        angles.record() | {"moves": [angles.legal_moves()[0]] * 2},
    ]
