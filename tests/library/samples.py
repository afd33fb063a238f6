"""Records and games for the library's tests."""

import json
from pathlib import Path

import pytest

import teeter
from teeter.angles.geometry import CARDS
from teeter.bots.uniform import safe

DATA = Path(__file__).parent.parent / "data"


def vectors(game):
    return [json.loads(line) for line in (DATA / f"{game}.jsonl").read_text().splitlines()]


def record(game, players, options, setup, moves):
    names = [f"P{seat + 1}" for seat in range(players)]
    return {"format": 1, "game": game, "players": names, "options": options, "setup": setup, "moves": moves.split()}


def stacko(drawing, moves="", players=2, **options):
    """A game on a tower drawn as it stands, top level first."""
    tower = [row.strip() for row in reversed(drawing.strip().splitlines())]
    return teeter.load(record("stacko", players, options, {"tower": tower}, moves))


def angles(moves="", players=1, first="", **options):
    """A game whose deal, hand after hand, begins with the cards `first`."""
    cards = first.split() + [card for card in CARDS if card not in first.split()]
    size = len(cards) // players
    hands = [cards[start : start + size] for start in range(0, len(cards), size)]
    return teeter.load(record("angles", players, options, {"hands": hands}, moves))


def accepts(game, move):
    try:
        game.play(move)
    except teeter.IllegalMove:
        return False
    return True


def refusal(game, move):
    with pytest.raises(teeter.IllegalMove) as caught:
        game.play(move)
    return caught.value


def play_out(game, *bots):
    while not game.over:
        game = game.play(bots[game.to_move % len(bots)].choose(game))
    return game


def forces_win(game, seat):
    """Whether the seat wins whatever the others do, by plain minimax."""
    if game.over:
        return seat in game.winners
    moves = safe(game.legal_moves()) or game.legal_moves()
    return (any if game.to_move == seat else all)(forces_win(game.play(move), seat) for move in moves)
