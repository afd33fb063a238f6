"""What is loaded and compiled, and when. Each check needs a fresh interpreter."""

import subprocess
import sys


def run(code):
    done = subprocess.run([sys.executable, "-W", "error", "-c", code], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_stacko_loads_neither_numba_nor_numpy():
    code = """
import sys, teeter
game = teeter.new("stacko")
game.play(teeter.bot("easy").choose(game)).view(0).board()
print({"numba", "numpy"} & sys.modules.keys())
"""
    assert run(code) == "set()"


def test_nothing_compiles_after_warming_up():
    code = """
import contextlib, numba.core.event, numpy, teeter
from teeter.angles.geometry import move_names
from teeter.angles.kernel import contacts, exact
teeter.records.warm_up()
with numba.core.event.install_recorder("numba:compiler_lock") as recorder:
    game, bot = teeter.new("angles", seed=1), teeter.bot("easy", seed=1)
    while not game.over:
        for move in move_names()[::7]:
            with contextlib.suppress(teeter.IllegalMove):
                game.play(move + "^NE")
        game = game.play(bot.choose(game))
    exact.settle_unbounded(2, contacts.all_contacts(numpy.array([0, 500])))
print(len(recorder.buffer))
"""
    assert run(code) == "0"


def test_compiling_needs_no_place_for_a_cache():
    code = """
import numba.core.caching
numba.core.caching.CacheImpl._locator_classes = []
from teeter.angles.kernel.contacts import all_contacts, np
print(len(all_contacts(np.array([0]))), all_contacts.stats.cache_path)
"""
    assert run(code) == "1 None"
