"""`teeter replay` checks records against the rules and prints one line about each."""

import json

from teeter import records
from teeter.cli.common import FINE, REFUSED, AsJson, File, answer_each
from teeter.core import BadRecord, Game, Json


def replay(file: File, as_json: AsJson = False) -> None:
    """Check records against the rules. Exits with 1 if a move is refused, 2 if unreadable."""
    answer_each(file, verdict_as_json if as_json else verdict_in_words)


def verdict_as_json(record: Json) -> tuple[int, str]:
    verdict = records.verdict(record)
    return FINE if verdict["ok"] else REFUSED, json.dumps(verdict)


def verdict_in_words(record: Json) -> tuple[int, str]:
    try:
        game = records.load(record)
    except BadRecord as error:
        if error.reason is None:
            raise
        return REFUSED, str(error)
    if game.to_move is None:
        return FINE, sentence(game, f"over, {outcome(game)}")
    legal = _count_of_moves(len(game.legal_moves()))
    return FINE, sentence(game, f"{game.players[game.to_move]} to move, with {legal} to choose from")


def sentence(game: Game, state: str) -> str:
    return f"{game.name.title()}, {_count_of_moves(len(game.moves))}: {state}."


def outcome(game: Game) -> str:
    if len(game.players) > 1:
        return f"won by {', '.join(game.players[seat] for seat in game.winners) or 'nobody'}"
    kind = records.GAMES[game.name]
    result, perfect = kind._solo_result(game.view(None).board()), kind._perfect_score(game.options)
    return f"{result} out of {perfect}" if perfect else result


def _count_of_moves(count: int) -> str:
    return "1 move" if count == 1 else f"{count} moves"
