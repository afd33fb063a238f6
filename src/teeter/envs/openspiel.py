"""Importing this registers `teeter_angles` and `teeter_stacko` with OpenSpiel. It also converts their states."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, cast

import numpy as np

from teeter.angles.geometry import CARDS, FLOORS
from teeter.core import BadArgument, BadRecord, Game
from teeter.core.arguments import whole
from teeter.core.errors import quote
from teeter.core.history import BaseGame, Setup
from teeter.envs import _chance
from teeter.envs._encoding import encoding_for, returns
from teeter.envs._extra import research_extra
from teeter.records import new
from teeter.records.games import GAMES
from teeter.stacko.blocks import CODES, FULL_SET, stock

with research_extra():
    import pyspiel  # type: ignore[import-not-found]

__all__ = ["to_game", "to_state"]

_Params = Mapping[str, Any]


def to_state(game: Game) -> Any:
    """The OpenSpiel state after this game's moves. Its game has a fixed deal, unless there are piles."""
    if not isinstance(game, BaseGame):
        raise BadArgument("needs-game", value=quote(game))
    if game.end:
        raise BadArgument("no-resigning")
    kind = _KINDS[game.name]
    params = {option: int(value) if option in kind._NUMBERS else value for option, value in game.options.items()}
    deal = {} if game.hidden else {"deal": " ".join(kind._pieces(game._setup))}
    state = kind({"players": len(game.players), **params, **deal}).new_initial_state()
    for move in [None, *game.moves]:
        if move:
            state.apply_action(state._encoding.action(move))
        while state._node.waiting:
            state.apply_action(kind._OUTCOMES.index(_chance.outcome_in(state._node, game._setup)))
    return state


def to_game(state: Any, seed: int | None = None) -> Game:
    """The game of an OpenSpiel state. With piles, `seed` deals the cards that have not shown."""
    if not isinstance(state, _State):
        raise BadArgument("needs-state", value=quote(state))
    if state._node.game is None or state._node.waiting:
        raise BadArgument("chance-to-act")
    return state._node.game.view(None).sample(seed)


def _defaults(name: str) -> dict[str, Any]:
    options = {option: choices[0] for option, choices in GAMES[name]._OPTIONS.items()}
    return {"players": 2, **options, **_KINDS[name]._NUMBERS, "deal": ""}


def _game_type(name: str, hidden: bool, alone: bool, fixed: bool = False) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name=f"teeter_{name}",
        long_name=f"Teeter {name.title()}",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.DETERMINISTIC if fixed else kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION if hidden else kind.Information.PERFECT_INFORMATION,
        utility=kind.Utility.GENERAL_SUM if alone else kind.Utility.ZERO_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=GAMES[name]._PLAYERS[-1],
        min_num_players=GAMES[name]._PLAYERS[0],
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_defaults(name),
    )


class _Game(pyspiel.Game):  # type: ignore[misc]  # OpenSpiel has no types.
    NAME: ClassVar[str]
    _OUTCOMES: ClassVar[tuple[str, ...]]  # All that chance can give.
    _NUMBERS: ClassVar[_Params]  # With their defaults. OpenSpiel reads a number in a game string as an integer.
    _tree: Callable[[BaseGame[Any]], tuple[_chance.Node, int, int]]  # The root, and the most moves and outcomes.
    _notes: Callable[[BaseGame[Any]], list[str]]  # Lines for what the game's picture leaves out.
    _pieces: Callable[[Setup], list[str]]  # In the order in which they were dealt.

    def __init__(self, params: _Params | None = None) -> None:
        self._params = {**_defaults(self.NAME), **(params or {})}
        deal = self._params.pop("deal")
        if deal:
            self._params.pop("levels", None)
        model = cast(BaseGame[Any], new(self.NAME, seed=0, **self._params))
        if deal:
            model = self._dealt(model, str(deal))
            self._params["deal"] = " ".join(self._pieces(model._setup))
        if "floors" not in model.options:
            self._params.pop("floors", None)  # The game's string names it only where `options` does.
        self._encoding = encoding_for(model)
        self._root, moves, chances = self._tree(model)
        if deal:
            self._root, chances = _chance.fixed_deal(model), 0
        players = len(model.players)
        self._events = moves + chances
        info = pyspiel.GameInfo(
            num_distinct_actions=self._encoding.actions,
            max_chance_outcomes=0 if deal else len(self._OUTCOMES),
            num_players=players,
            min_utility=0.0 if players == 1 else -1.0,
            max_utility=float(model._perfect_score(model.options) or len(CARDS)) if players == 1 else 1.0,
            utility_sum=None if players == 1 else 0.0,
            max_game_length=max(moves, chances),  # OpenSpiel takes this for the bound on both.
        )
        super().__init__(_game_type(self.NAME, model.hidden, players == 1, bool(deal)), info, self._params)

    def _dealt(self, model: BaseGame[Any], deal: str) -> BaseGame[Any]:
        if model.hidden:
            raise BadArgument("deal-with-piles")
        players = len(model.players)
        try:
            setup = model._read_setup(model._write_setup(model._lay_out(deal.split(), players)), players)
        except BadRecord as error:
            raise BadArgument("bad-deal", why=str(error)) from None
        return model._redealt(self._pieces(setup))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._params,)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: _Params | None = None) -> "_Observer":
        if params:
            raise BadArgument("not-a-choice", what="params", value=params, choices="None")
        return _Observer(self, iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False))


class _Angles(_Game):
    NAME = "angles"
    _OUTCOMES = (*CARDS, _chance.STAYS_IN, _chance.GOES_OUT)
    _NUMBERS: ClassVar = {"floors": FLOORS}

    @staticmethod
    def _tree(model: BaseGame[Any]) -> tuple[_chance.Node, int, int]:
        cards = len(CARDS)
        if not model.hidden:
            return _chance.open_deal(model, CARDS, cards), cards, cards
        # A seat that stays in shows a card, and each seat goes out once.
        passes = cards + len(model.players) if model.options["stuck"] == "out" else 0
        return _chance.pile_deal(model), cards, cards + passes

    @staticmethod
    def _notes(game: BaseGame[Any]) -> list[str]:
        piles = zip(game.players, game.view(None)._position.hands, strict=True)
        return [f"Under {name}'s pile: {' '.join(hand.bottom)}" for name, hand in piles if hand.bottom]

    @staticmethod
    def _pieces(setup: Setup) -> list[str]:
        return [card for cards in zip(*setup, strict=True) for card in cards]


class _Stacko(_Game):
    NAME = "stacko"
    _OUTCOMES = tuple(CODES)
    _NUMBERS: ClassVar = {"levels": len(FULL_SET) // 3}

    @staticmethod
    def _tree(model: BaseGame[Any]) -> tuple[_chance.Node, int, int]:
        blocks = 3 * len(model._setup)
        # The longest game builds the tallest tower, and then topples it.
        return _chance.open_deal(model, stock(blocks), blocks), 2 * blocks - 9, blocks

    @staticmethod
    def _notes(game: BaseGame[Any]) -> list[str]:
        return ["Play goes anticlockwise"] if game._position.direction < 0 else []

    @staticmethod
    def _pieces(setup: Setup) -> list[str]:
        return [face for level in setup for face in level]


_KINDS: dict[str, type[_Game]] = {"angles": _Angles, "stacko": _Stacko}


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._name, self._encoding, self._node = game.NAME, game._encoding, game._root
        self._log = ""  # Every outcome and move so far. All of them are public.

    def __reduce__(self) -> tuple[Any, ...]:
        return _replay, (self.get_game(), self.history())

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def current_player(self) -> int:
        game = self._node.game
        if game is None or self._node.waiting:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if game.to_move is None else game.to_move

    def is_terminal(self) -> bool:
        return self._node.game is not None and self._node.game.over

    def returns(self) -> list[float]:
        game = self._node.game
        return returns(game) if game and game.over else [0.0] * int(self.num_players())

    def chance_outcomes(self) -> list[tuple[int, float]]:
        weights = self._node.weights() if self._node.waiting else {}
        total, outcomes = sum(weights.values()), _KINDS[self._name]._OUTCOMES
        return [(action, weights[outcome] / total) for action, outcome in enumerate(outcomes) if outcome in weights]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Any:
        """A state holds nothing that a player does not know, so it is the only one in its information set."""
        return self.clone()

    def _legal_actions(self, player: int) -> list[int]:
        game = self._node.game
        return np.flatnonzero(self._encoding.mask(game)).tolist() if game else []

    def _apply_action(self, action: int) -> None:
        if self._node.waiting and action not in (outcomes := dict(self.chance_outcomes())):
            raise BadArgument("no-such-outcome", value=action, choices=", ".join(map(str, outcomes)))
        event = self._action_to_string(self.current_player(), action)
        self._node = self._node.after(event)
        self._log += f", {event}" if self._log else event

    def _action_to_string(self, player: int, action: int) -> str:
        if player != pyspiel.PlayerId.CHANCE:
            return self._encoding.move(action)
        outcomes = _KINDS[self._name]._OUTCOMES
        return outcomes[whole("action", action, range(len(outcomes)))]

    def __str__(self) -> str:
        game = self._node.game
        if game is None:
            return f"Dealing: {self._log}"
        lines = [str(game), *_KINDS[self._name]._notes(game)]
        if self._node.waiting:
            lines.append(f"Drawing, after {self._log[self._log.rindex('@') - 2 :]}")
        return "\n".join(lines)


def _replay(game: _Game, history: Sequence[int]) -> _State:
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


class _Observer:
    """Everything that a seat knows is public, so an observer of private information alone sees nothing."""

    def __init__(self, game: _Game, kind: Any) -> None:
        self._public, self._recall = kind.public_info, kind.perfect_recall
        size = game._encoding.shape[0]
        self.tensor = np.zeros((size + game._events * self._recall) * self._public, np.float32)
        self.dict = {"observation": self.tensor[:size]} if self._public else {}
        if self._public and self._recall:
            self.dict["history"] = self.tensor[size:]

    def set_from(self, state: _State, player: int) -> None:
        player = whole("player", player, range(state.num_players()))
        self.tensor.fill(0)
        if self._public and state._node.game:
            self.dict["observation"][:] = state._encoding.observe(state._node.game, player)
        if "history" in self.dict:
            history = state.history()
            self.dict["history"][: len(history)] = np.add(history, 1)

    def string_from(self, state: _State, player: int) -> str:
        player = whole("player", player, range(state.num_players()))
        if not self._public:
            return ""
        return f"P{player + 1} knows: {state._log}" if self._recall else f"P{player + 1} sees:\n{state}"


for _kind in _KINDS.values():
    pyspiel.register_game(_game_type(_kind.NAME, hidden=False, alone=False), _kind)
