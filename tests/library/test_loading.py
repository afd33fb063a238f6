"""What is loaded and compiled, and when. Each check needs a fresh interpreter."""

import subprocess
import sys
from pathlib import Path

import teeter
from teeter.jit.compiling import dependencies
from tests.library.samples import DATA

HIDE_NUMBA_AND_NUMPY = "import sys; sys.modules.update(numba=None, numpy=None)\n"


def run(code):
    done = subprocess.run([sys.executable, "-W", "error", "-c", code], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_stacko_and_the_command_line_load_neither_numba_nor_numpy():
    code = """
import sys, teeter, teeter.cli.solve
game = teeter.new("stacko")
game.play(teeter.bot("easy").choose(game)).view(0).board()
print({"numba", "numpy"} & sys.modules.keys())
"""
    assert run(code) == "set()"


def test_angles_vectors_pass_without_numba_and_numpy():
    code = f"""
import json, pathlib, teeter.records
teeter.records.warm_up()
vectors = map(json.loads, pathlib.Path({str(DATA / "angles.jsonl")!r}).read_text().splitlines())
print({{teeter.records.verdict(vector["record"]) == vector["expect"] for vector in vectors}})
"""
    assert run(HIDE_NUMBA_AND_NUMPY + code) == "{True}"


def test_the_kernel_gives_the_same_answers_uncompiled():
    code = f"""
import random, teeter
from teeter.angles import kernel
from teeter.angles.geometry import placements
from teeter.angles.kernel import balance, exact
from teeter.angles.tower import filled
from teeter.jit.arrays import array, int64
rng = random.Random(0)
for tower in (), (), teeter.load({str(DATA / "slow-tie.json")!r})._position.tower:
    while legal := kernel.legal(tower, 2**24 - 1):
        free = [number for number, placement in enumerate(placements()) if not placement.body & filled(tower)]
        print(legal, kernel.examples(tower, 2**24 - 1), kernel.lifts(tower, rng.choice(legal)))
        print([kernel.tipping((*tower, number)) for number in rng.sample(free, min(10, len(free)))])
        tower = (*tower, rng.choice(legal))
    base = balance.new_base(array(tower[1:8], int64))
    print(exact.solve_exactly(7, base.contacts[: base.own_contacts]))
"""
    assert run(HIDE_NUMBA_AND_NUMPY + code) == run(code)


def test_nothing_compiles_after_warming_up():
    code = """
import contextlib, numba.core.event, numpy, teeter
from teeter.angles.geometry import move_names
from teeter.angles.kernel import balance, exact
teeter.records.warm_up()
with numba.core.event.install_recorder("numba:compiler_lock") as recorder:
    game, bot = teeter.new("angles", seed=1), teeter.bot("easy", seed=1)
    while not game.over:
        for move in move_names()[::7]:
            with contextlib.suppress(teeter.IllegalMove):
                game.play(move + "^NE")
        game = game.play(bot.choose(game))
    base = balance.new_base(numpy.array([0, 500]))
    exact.solve_unbounded(2, base.contacts[: base.own_contacts])
print(len(recorder.buffer))
"""
    assert run(code) == "0"


def test_compiling_needs_no_place_for_a_cache():
    code = """
import numba.core.caching
numba.core.caching.CacheImpl._locator_classes = []
import numpy as np
from teeter.angles.kernel.balance import new_base
print(new_base(np.array([0])).own_contacts, new_base.stats.cache_path)
"""
    assert run(code) == "1 None"


def test_each_game_loads_only_what_it_needs():
    code = """
import sys, teeter, teeter.bots.hands, teeter.bots.stacko.search
print([name for name in sys.modules if name.startswith("teeter.angles.kernel")])
for level in "random", "easy":
    teeter.bot(level).choose(teeter.new("angles"))
print([name for name in sys.modules if name.startswith("teeter.bots.angles.")])
"""
    assert run(code).splitlines() == ["[]", "['teeter.bots.angles.easy']"]


def test_a_cache_follows_the_files_that_its_code_comes_from():
    package = Path(teeter.__file__).parent

    def followed(file):
        return {source.relative_to(package).with_suffix("").as_posix() for source in dependencies(package / file)}

    search = followed("bots/angles/search/tree.py")
    assert {"bots/angles/solver/planes", "angles/kernel/exact", "angles/geometry", "angles/passing"} <= search
    assert {"stacko/kernel", "envs/_encoding", "jit/bits", "jit/generators"} <= followed("envs/batch/_stacko.py")
    assert not any(name.startswith(("bots", "core")) for name in followed("angles/kernel/moves.py"))
