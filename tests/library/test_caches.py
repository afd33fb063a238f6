"""Numba's cache on disk, and the kernel's plain copy."""

import threading
from pathlib import Path

import numba
import pytest
from numba.core.caching import UserWideCacheLocator

import teeter
from teeter.angles import kernel
from teeter.angles.geometry import numbers
from teeter.jit import caches
from teeter.jit.plain import plain_copy


def test_pruning_keeps_what_the_present_sources_compile_to():
    kernel.warm_up()
    caches.prune()
    assert caches.is_cached(kernel.moves.find_placements)


@pytest.mark.parametrize("place", ["beside", "user", "chosen"])
def test_pruning_deletes_only_what_other_sources_compiled_to(place, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user"))
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "chosen"))
    source = tmp_path / "package" / "game" / "moves.py"
    source.parent.mkdir(parents=True)
    source.write_text("123456789")  # Its CRC-32 is the standard's check value, cbf43926.
    name = UserWideCacheLocator.get_suitable_cache_subpath(source)
    folder = {
        "beside": source.parent / "__pycache__",
        "user": tmp_path / "user" / "numba" / name,
        "chosen": tmp_path / "chosen" / name,
    }[place]
    kept = [
        folder / "moves.find_cbf43926-21.py311.nbi",
        folder / "moves.find_cbf43926-21.py313t.1.nbc",
        folder / "moves.cpython-311.pyc",
        folder / "moves.find-21.py311.nbi",
        tmp_path / "user" / "numba" / "game_of_another_program" / "moves.find_00000000-21.py311.nbi",
    ]
    old = [
        folder / "moves.find_00000000-21.py311.nbi",
        folder / "moves.find_00000000-21.py311.12.nbc",
        folder / "moves.find_00000000-21.py311.1.nbc.tmp.0123456789abcdef",
        folder / "moves.find_cbf43926_11111111-21.py311.nbi",  # The first release put two checksums in some names.
        folder / "removed.find_cbf43926-21.py311.nbi",
    ]
    for file in kept + old:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.touch()
    caches.prune(tmp_path / "package")
    assert list(filter(Path.exists, kept + old)) == kept


def test_a_second_writer_waits_for_the_first(tmp_path):
    entered = threading.Event()

    def write():
        with caches.sole_writer(tmp_path / "lock"):
            entered.set()

    with caches.sole_writer(tmp_path / "lock"):
        threading.Thread(target=write).start()
        assert not entered.wait(0.2)
    assert entered.wait(60)


def test_the_plain_copy_answers_as_the_compiled_kernel_beside_it_does():
    plain = plain_copy("teeter.angles.kernel")
    assert (plain.COMPILED, kernel.COMPILED) == (False, True)
    game, bot = teeter.new("angles", seed=3), teeter.bot("random", seed=3)
    while not game.over:
        tower = game._position.tower
        assert plain.legal(tower, 0b10011) == kernel.legal(tower, 0b10011)
        game = game.play(bot.choose(game))
    tie = [numbers()[move] for move in ("NE@b2.1", "EU@b2.2", "DW@c4.3", "SW@b4.4")]
    assert plain.tipping(tie) == kernel.tipping(tie) == 0
