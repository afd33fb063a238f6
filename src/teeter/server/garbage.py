"""Decides when Python looks through all of its objects for garbage.

That stops every thread, for about a quarter of a second with 1,000 tables. So it waits for a moment when the server has
nothing to do. Young objects are collected as usual, and most garbage is freed at once by reference counting.
"""

import asyncio
import gc
import sys
import time
from typing import NoReturn

LOOK_SECONDS = 10.0
# A server that used less than this share of a core since the last look has nothing to do.
IDLE_SHARE = 0.02
# How many blocks of memory must have been added for a collection to be worth its time. A table takes about a thousand.
IDLE_GROWTH = 50_000
# A server that is never idle must still collect, or its memory would grow for ever.
BUSY_GROWTH = 5_000_000
_NEVER = 2**31 - 1


def is_due(growth: int, busy_share: float) -> bool:
    return growth > (IDLE_GROWTH if busy_share < IDLE_SHARE else BUSY_GROWTH)


async def collect_garbage() -> NoReturn:
    usual = gc.get_threshold()
    gc.set_threshold(*usual[:2], _NEVER)
    # What has been imported stays for good, so no collection need look at it.
    gc.freeze()
    try:
        fewest = sys.getallocatedblocks()
        while True:
            used = time.process_time()
            await asyncio.sleep(LOOK_SECONDS)
            blocks = sys.getallocatedblocks()
            fewest = min(fewest, blocks)
            if is_due(blocks - fewest, (time.process_time() - used) / LOOK_SECONDS):
                gc.collect()
                fewest = sys.getallocatedblocks()
    finally:
        gc.set_threshold(*usual)
