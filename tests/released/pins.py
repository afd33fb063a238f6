"""What programs rely on. Each pin is worked out through public names alone, by a release and again by today's code."""

import hashlib
import io
import json
import re
import runpy
import sys
from contextlib import redirect_stdout, suppress
from dataclasses import astuple
from importlib import import_module
from inspect import signature
from itertools import product
from unittest.mock import patch

import teeter

LESSONS = ("compass", "picture", "words", "naming", "updown", "camera", "stand", "views")
TASK_FIELDS = "lesson level seed kind orientation solution facing compass side card start blocks choices"
COMMANDS = "serve,replay,solve,match,print,print kit,print worksheet,print plan,print block"
NAMES = {
    "teeter": "BadArgument BadMove BadRecord Game IllegalMove TeeterError View bot load new",
    "teeter.envs": "Batch encoding_for pettingzoo_env",
    "teeter.learn.course": "Switches judge make_task",
}
MATCHES = {
    "fixed": "angles --bots easy,random,random --option hand=pile --games 3 --seed 1",
    "searching": "stacko --bots medium,easy --option levels=5 --games 2 --seed 1",
    "own": "angles --bots tests/released/missing_bot.py:miss_first,random --games 2 --seed 1",
}
STEADY = [
    *(("stacko", players, {"match": match}) for players, match in ((2, "standard"), (3, "symbols"), (10, "off"))),
    ("stacko", 2, {"levels": 4}),
    *(
        ("angles", players, {"hand": hand, "stuck": stuck})
        for players, (hand, stuck) in zip(
            (1, 2, 3, 4, 2, 1, 2, 3), [*product(("spread", "pile"), ("pass", "out"))] * 2, strict=True
        )
    ),
]


def label(*parts):
    return " ".join(str(value) for part in parts for value in (part.values() if isinstance(part, dict) else [part]))


def digest(values):
    return hashlib.sha256(json.dumps(values, default=lambda array: array.tolist()).encode()).hexdigest()[:16]


def command(*arguments):
    """What `python -m teeter` prints. It runs in this process, which saves a start for each call."""
    with patch.object(sys, "argv", ["teeter", *arguments]), redirect_stdout(io.StringIO()) as out, suppress(SystemExit):
        runpy.run_module("teeter", run_name="__main__")
    return re.sub(r"\x1b\[[\d;]*m", "", out.getvalue())


def deals():
    stacko = product(("steady", "hands"), ("standard", "symbols", "off"), (2, 7, 15))
    angles = product(("spread", "pile"), ("pass", "out"), ("words", "picture"), ("corner", "path"))
    setups = [
        *(("stacko", 2, {"mode": mode, "match": match, "levels": levels}) for mode, match, levels in stacko),
        *(("angles", 2, dict(zip(("hand", "stuck", "side", "reading"), each, strict=True))) for each in angles),
        *(("angles", players, {}) for players in (1, 2, 3, 4)),
        *(("stacko", players, {}) for players in (2, 10)),
        ("stacko", 1, {"mode": "hands", "match": "off", "levels": 18}),
    ]
    return {
        label(name, players, options, "seed", seed): teeter.new(name, players, seed, **options).record()
        for (name, players, options), seed in zip(setups, [0, 7, 2**70] * len(setups), strict=False)
    }


def played(game, level, seed):
    bot = teeter.bot(level, seed=seed)
    while not game.over:
        game = game.play(bot.choose(game))
    return game


def bots():
    found = {}
    for (name, players, options), level, seed in product(STEADY, ("random", "easy"), (1, 2)):
        game = played(teeter.new(name, players, seed, **options), level, seed)
        found[label(name, players, options, level, seed)] = {
            "moves": " ".join(game.moves),
            "movers": game.movers,
            "winners": game.winners,
            "legal": digest([game.at(ply).legal_moves() for ply in range(len(game.moves))]),
        }
    return found


def encodings():
    from teeter.envs import encoding_for

    found = {}
    for name, players, options in STEADY:
        game = played(teeter.new(name, players, 3, **options), "easy", 3)
        encoding = encoding_for(game)
        views = [game.at(ply).view(seat) for ply in range(len(game.moves) + 1) for seat in {0, players - 1}]
        found[label(name, players, options)] = {
            "shape": [encoding.actions, *encoding.shape],
            "high": digest(encoding.high),
            "moves": digest([encoding.move(action) for action in range(encoding.actions)]),
            "actions": [encoding.action(move) for move in game.moves],
            "masks": digest([encoding.mask(view) for view in views]),
            "observations": digest([encoding.observe(view, view.seat) for view in views]),
        }
    return found


def batches():
    from teeter.envs import Batch

    found = {}
    for name, players, options in STEADY:
        batch = Batch(name, 4, seed=5, players=players, threads=1, **options)
        steps = [digest(batch.current), *(digest(batch.step(batch.random_actions())) for _ in range(60))]
        found[label(name, players, options)] = {"steps": digest(steps), "last": batch.last_game(0).record()}
    return found


def environments():
    import gymnasium
    import pyspiel

    from teeter.envs import pettingzoo_env

    import_module("teeter.envs.openspiel")
    solo = gymnasium.make("teeter/AnglesSolo-v0", hand="pile")
    observation, info = solo.reset(seed=7)
    found = {"gymnasium": digest([observation, *solo.step(info["action_mask"].argmax())[:4]])}
    for name in ("stacko", "angles"):
        env, seen = pettingzoo_env(name, players=3), []
        env.reset(seed=7)
        for agent in env.agent_iter():
            observation, reward, ended, _, _ = env.last()
            seen.append([agent, observation["observation"], observation["action_mask"], reward])
            env.step(None if ended else observation["action_mask"].argmax())
        found[f"pettingzoo {name}"] = digest(seen)
        state = pyspiel.load_game(f"teeter_{name}").new_initial_state()
        while not state.is_terminal():
            state.apply_action(state.legal_actions()[0])
        found[f"openspiel {name}"] = digest([state.history(), state.returns(), state.observation_tensor(0)])
    return found


def lessons():
    from teeter.learn.course import Switches, judge, make_task

    def facts(task):
        answers = {"point": "NESW", "turn": ("NE", "EN", "SW", "UE"), "name": ("NE", "EN", "SW")}
        verdicts = [judge(task, answer) for answer in answers.get(task.kind, (*task.choices, task.solution))]
        return [[getattr(task, field) for field in TASK_FIELDS.split()], task.views and astuple(task.views), verdicts]

    switches = {"plain": Switches(), "switched": Switches(flat=True, side="picture", compass=False, fixed_camera=True)}
    return {
        label(lesson, level, kind): digest(
            [facts(make_task(lesson, level, seed, switches[kind])) for seed in (*range(7), 2**53 - 1)]
        )
        for lesson, level, kind in product(LESSONS, (1, 2, 3), switches)
    }


def puzzles():
    """Wins in n, which depend on the rules alone, and towers, which depend on the order of the solo search too."""
    from teeter.learn.puzzles import LEVELS, make, read_name

    seeds = {"tower": (*range(7), 999_999_999), "stacko": (0, 7, 999_999_999), "angles": (0, 7, 999_999_999)}
    seeded = [f"{kind}-{level}-{seed}" for kind in LEVELS for level in LEVELS[kind] for seed in seeds[kind]]
    made = {name: make(read_name(name)) for name in [*seeded, *(f"daily-2027-01-0{day}" for day in range(1, 8))]}
    return {
        name: {
            "setup": digest(puzzle.game.record()["setup"]),
            "moves": " ".join(puzzle.game.moves),
            "solution": " ".join(puzzle.solution),
        }
        for name, puzzle in made.items()
    }


def plans():
    """The towers of `teeter print plan --seed`."""
    from teeter.printing.perfect import perfect_tower

    return {label("seed", seed): " ".join(perfect_tower(seed).moves) for seed in (*range(11), 10**18 - 1)}


def names():
    """Each documented name, with the position of each argument that it takes."""

    def arguments(value):
        if isinstance(value, type) and (issubclass(value, Exception) or value in (teeter.Game, teeter.View)):
            return {}
        parameters = enumerate(signature(value).parameters.values())
        return {each.name: at if each.kind == each.POSITIONAL_OR_KEYWORD else each.kind.name for at, each in parameters}

    def members(value):
        return {name: True for name in dir(value) if not name.startswith("_")}

    found = {
        f"{module}.{name}": arguments(getattr(import_module(module), name))
        for module, listed in NAMES.items()
        for name in listed.split()
    }
    return found | {"members of Game": members(teeter.Game), "members of View": members(teeter.View)}


def flags():
    helps = {name: command(*name.split(), "--help") for name in ("", *COMMANDS.split(","))}
    return {
        f"teeter {name}".strip(): dict.fromkeys(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text), True)
        for name, text in helps.items()
    }


def routes(http):
    """Each route of the OpenAPI document, with its parameters, the keys that it takes and its answers' keys."""
    document = http.get("/openapi.json").json()

    def keys(schema):
        if "$ref" in schema:
            return keys(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
        found = {key: keys(value) for key, value in schema.get("properties", {}).items()}
        inner = [part for kind in ("anyOf", "oneOf", "allOf") for part in schema.get(kind, [])]
        for part in [*inner, *filter(None, [schema.get("items")])]:
            found |= keys(part)
        return found

    def content(message):
        return {kind: keys(body.get("schema", {})) for kind, body in message.get("content", {}).items()}

    return {
        f"{method.upper()} {path}": {
            "parameters": {each["name"]: each["in"] for each in route.get("parameters", [])},
            "takes": content(route.get("requestBody", {})),
            "answers": {status: content(answer) for status, answer in route["responses"].items()},
        }
        for path, methods in document["paths"].items()
        for method, route in methods.items()
    }


def verdicts(file):
    return [json.loads(line) for line in command("replay", str(file), "--json").splitlines()]


def match(name, out, *flags):
    """Plays or resumes one of MATCHES, and returns its scores."""
    return json.loads(command("match", *MATCHES[name].split(), "--jobs", "1", "--json", "--out", str(out), *flags))


def saved_again(record):
    try:
        return teeter.load(record).record()
    except teeter.BadRecord as error:
        return {"ply": error.ply, "reason": str(error.reason)}


LIBRARY = {pin.__name__: pin for pin in (deals, bots, encodings, batches, environments, lessons, names, flags)}
SEARCHED = {pin.__name__: pin for pin in (puzzles, plans)}
