"""Angles for a batch: hands and turns in arrays, above the kernel's legal placements.

A solver's stack takes megabytes, so one cannot be kept for each game. To save time, a batch first asks the kernel only
about the cards that the next seat may play. It asks about the others if none of those has a place.
"""

from teeter.angles import AnglesGame
from teeter.angles.geometry import CARDS
from teeter.angles.kernel.moves import legal_placements
from teeter.angles.kernel.tables import CARD, CUBES, MOST_BLOCKS
from teeter.angles.passing import GOES_OUT, TURNS_PILE, pass_kind
from teeter.envs import _encoding as layout
from teeter.envs._encoding import Bytes
from teeter.envs.batch._games import DEAL, GROUP, Games, allow, begin_step, finish, shuffle
from teeter.jit.compiling import Ints, compilable, compiled

_CARDS = len(CARDS)

# A state: how many blocks stand, the seat that placed the last one, and then the placements in their order.
_HEIGHT, _BUILDER, _TOWER = range(3)
_HANDS = _TOWER + MOST_BLOCKS  # A _HAND for each seat, with these offsets:
_SIZE, _SEEN, _OUT, _HELD, _TOP = range(5)  # As in the rules' Hand. _HELD has a bit for each card.
_HAND = _TOP + _CARDS  # The cards in their order, from the _TOP.


class AnglesRules:
    pieces = _CARDS
    most_moves = MOST_BLOCKS
    min_games_per_job = 32

    def __init__(self, game: AnglesGame) -> None:
        position = game._position
        self._pile, self._out, self._floors = position.pile, position.stuck_is_out, position.floors
        self.state_size = _HANDS + _HAND * len(game.players)

    def advance(self, games: Games, actions: Ints, start: int, stop: int) -> None:
        _advance(games, self._pile, self._out, self._floors, actions, start, stop)

    def dealt(self, deal: list[int]) -> list[str]:
        return [CARDS[card] for card in deal]


@compiled
def _advance(games: Games, pile: bool, stuck_is_out: bool, floors: int, actions: Ints, start: int, stop: int) -> None:
    players = games.rewards.shape[1]
    for row in range(start, stop):
        state, action = games.states[row], actions[row]
        hands = state[_HANDS:].reshape(players, _HAND)
        begin_step(games, row, action, len(CARD) // GROUP)
        dealing = action == DEAL
        if not dealing:
            _place(state, hands, games.seats[row], action)
            games.rewards[row, 0] = players == 1
        while True:  # Twice if the game has ended.
            if dealing:
                _deal(state, hands, games.deals[row, shuffle(games, row)])
            tower, seat = state[_TOWER : _TOWER + state[_HEIGHT]], _next_in(hands, state[_BUILDER])
            asked = _playable(hands[seat], pile)
            found = legal_placements(tower, asked, floors)
            if not len(found):
                found = legal_placements(tower, _in_play(hands) & ~asked, floors)
            if len(found):
                break
            finish(games, row, state[_BUILDER], 1.0)
            dealing = True
        seat = games.seats[row] = _pass_on(hands, pile, stuck_is_out, seat, found)
        cards = _playable(hands[seat], pile)
        for placement in found:
            if cards >> CARD[placement] & 1:
                games.choices[row] += allow(
                    games.masks[row], games.legal[row], placement // GROUP, 1 << placement % GROUP
                )
        _observe(state, hands, pile, stuck_is_out, seat, games.observations[row])


@compilable
def _playable(hand: Ints, pile: bool) -> int:
    return int(hand[_HELD] & 1 << hand[_TOP] if pile else hand[_HELD])


@compilable
def _in_play(hands: Ints) -> int:
    cards = 0
    for seat in range(len(hands)):
        cards |= 0 if hands[seat, _OUT] else hands[seat, _HELD]
    return cards


@compilable
def _next_in(hands: Ints, seat: int) -> int:
    """The next seat that is not out."""
    while True:
        seat = (seat + 1) % len(hands)
        if not hands[seat, _OUT]:
            return seat


@compilable
def _deal(state: Ints, hands: Ints, deal: Bytes) -> None:
    players = len(hands)
    for entry in range(len(state)):
        state[entry] = 0
    state[_BUILDER] = players - 1  # So that seat 0 is next.
    for index in range(_CARDS):
        hand = hands[index % players]
        hand[_TOP + hand[_SIZE]] = deal[index]
        hand[_HELD] |= 1 << deal[index]
        hand[_SIZE] += 1


@compilable
def _place(state: Ints, hands: Ints, seat: int, placement: int) -> None:
    state[_TOWER + state[_HEIGHT]], state[_BUILDER] = placement, seat
    state[_HEIGHT] += 1
    hand = hands[seat]
    _to_bottom(hand, CARD[placement])
    hand[_HELD] ^= 1 << CARD[placement]
    hand[_SIZE] -= 1
    hand[_SEEN] = min(hand[_SEEN], hand[_SIZE])


@compilable
def _to_bottom(hand: Ints, card: int) -> None:
    for at in range(_TOP, _TOP + hand[_SIZE] - 1):
        if hand[at] == card:
            hand[at], hand[at + 1] = hand[at + 1], card


@compilable
def _pass_on(hands: Ints, pile: bool, stuck_is_out: bool, seat: int, found: Ints) -> int:
    """Passes the turn on from `seat`, as the rules do, to one that may play a placement that was found."""
    placeable = 0
    for placement in found:
        placeable |= 1 << CARD[placement]
    while True:
        hand = hands[seat]
        if _playable(hand, pile) & placeable:
            return seat
        kind = pass_kind(pile, stuck_is_out, hand[_HELD] & placeable != 0)
        if kind == GOES_OUT:
            hand[_OUT] = 1
        elif kind == TURNS_PILE:
            _to_bottom(hand, hand[_TOP])
            hand[_SEEN] = min(hand[_SEEN] + 1, hand[_SIZE])
        seat = _next_in(hands, seat)


@compilable
def _observe(state: Ints, hands: Ints, pile: bool, stuck_is_out: bool, seat: int, observation: Bytes) -> None:
    """For the seat to move."""
    players = len(hands)
    for entry in range(len(observation)):
        observation[entry] = 0
    for block in range(state[_HEIGHT]):
        placement = state[_TOWER + block]
        for cube in range(4):
            cell = CUBES[placement, cube]
            observation[layout.FILLED + cell], observation[layout.CARD_AT + cell] = 1, 1 + CARD[placement]
    observation[layout.PILE], observation[layout.STUCK_IS_OUT], observation[layout.MOVER] = pile, stuck_is_out, 1
    observation[layout.BUILDER] = 1 + (state[_BUILDER] - seat) % players if state[_HEIGHT] else 0
    for turn in range(players):
        hand, start = hands[(seat + turn) % players], layout.HANDS + layout.HAND * turn
        observation[start + layout.HELD], observation[start + layout.OUT] = hand[_SIZE], hand[_OUT]
        for depth in range(hand[_SIZE]):
            card = hand[_TOP + depth]
            if depth == 0 or not pile:
                observation[start + layout.SHOWN + card] = 1
            elif depth >= hand[_SIZE] - hand[_SEEN]:
                observation[start + layout.DEPTH + card] = depth
            else:
                observation[layout.UNSEEN + card] = 1
