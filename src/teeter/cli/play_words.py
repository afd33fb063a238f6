"""What `teeter play` tells the player. All but the ending is made from a view, so it can show nothing hidden."""

import re
import textwrap
from itertools import groupby
from typing import NamedTuple

from teeter.bots.uniform import safe
from teeter.cli.replay import outcome
from teeter.core import Game, View


class _Words(NamedTuple):
    aim: str
    notation: str


_WORDS = {
    "stacko": _Words(
        "Take a block from below the highest full level, and put it on top.\nWhoever topples the tower loses.",
        """\
A move names a block by its level and slot, and then a free slot on top.
  7b-a     takes block b of level 7, and puts it in slot a.
  7b-a=G   does so with the Wild, and calls for green.
  7b!      topples the tower, when that block holds it up.
A level stands if it keeps its middle block, or both side blocks.
A block shows its colour (Red, Yellow, Green, Blue), and then a number,
or D for Draw Two, R for Reverse or S for Skip. W is the Wild.
The line under the tower says what you must take.""",
    ),
    "angles": _Words(
        "Place L-shaped blocks as your cards say, so that the tower balances.\n"
        "Whoever places the last block wins. Alone, place as many as you can.",
        """\
A move names one of your cards, and the cell for the block's corner cube.
  ES@b3.1  plays the card ES with the corner on square b3 of floor 1.
A card says where the long edge (3 cubes) and then the short edge (2 cubes)
point from the corner: North, East, South, West, Up or Down.
Each floor is shown from above, with north at the top.
The block must fit, balance and have a way in.""",
    ),
}
_COMMANDS = """\
You can also type:
  moves    lists your moves.
  show     shows the position again.
  resign   gives the game up.
  quit     saves the game and leaves."""
_PASSES = {
    "no-place": "{name} cannot place a block, so the turn passes.",
    "to-bottom": "{name} cannot place {card}, so it goes under the pile.",
    "out": "{name} cannot place a block: out of the game.",
}


def welcome(view: View, seed: int) -> str:
    heading = f"{view.name.title()}, seed {seed}. Players: {', '.join(view.players)}."
    if view.moves:
        return f"{heading}\nThe game goes on after move {len(view.moves)}."
    return "\n".join([heading, guide(view), *_passes(view)])


def guide(view: View) -> str:
    return "\n\n".join([*_WORDS[view.name], _COMMANDS])


def what_to_type(view: View) -> str:
    legal = view.legal_moves()
    if not safe(legal):
        return f"Every block that you may take holds the tower up. Type {legal[0]} to topple it."
    return f"Type a move, such as {min(safe(legal), key=_in_order)}, or moves, help or quit."


def moves(view: View) -> str:
    """The legal moves, with a line for each block or card."""
    legal = sorted(view.legal_moves(), key=_in_order)
    rows = [" ".join(row) for _, row in groupby(safe(legal), lambda move: re.split("[-@]", move)[0])]
    if toppling := [move for move in legal if not safe([move])]:
        rows.append(f"These topple the tower: {' '.join(toppling)}")
    return "\n".join(textwrap.fill(row, 79, subsequent_indent="  ", break_on_hyphens=False) for row in rows)


def news(view: View, why_forfeited: str) -> str:
    """What has just happened."""
    if end := view.end:
        name = view.players[end["seat"]]
        return f"{name} resigned." if end["reason"] == "resign" else f"{name} forfeited: {why_forfeited}."
    last = view.board()["last"]
    block = f" ({last['block']['face']})" if "block" in last else ""
    return "\n".join([f"{view.players[view.movers[-1]]} played {view.moves[-1]}{block}.", *_passes(view)])


def ending(game: Game) -> str:
    picture = str(game).rpartition("\n")[0]
    if len(game.players) == 1 or not game.winners:
        return f"{picture}\nThe game is over, {outcome(game)}."
    names = ", ".join(game.players[seat] for seat in game.winners)
    return f"{picture}\nThe game is over. {'Winner' if len(game.winners) == 1 else 'Winners'}: {names}."


def _passes(view: View) -> list[str]:
    board = view.board()
    if board["last"] and (seat := board["last"].get("skipped")) is not None:
        return [f"{view.players[seat]} lost a turn."]
    return [
        _PASSES[passed["why"]].format(name=view.players[passed["seat"]], card=passed["card"])
        for passed in board.get("passes", [])
    ]


def _in_order(move: str) -> str:
    """Sorts level 9 before level 10."""
    return re.sub(r"^\d+", lambda level: level[0].zfill(3), move)
