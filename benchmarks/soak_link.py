"""A bad network: it cuts requests and sockets, and delivers requests twice."""

import asyncio
import random
from collections import deque

from benchmarks.client import HOST, Answer, exchange
from benchmarks.link import TEMPORARY, Link

WRITES = ("move", "answer", "rematch")
# The share of writes that meets each fault.
CHANCE = 0.08
LONGEST_CUT_SECONDS = 0.01


class BadLink(Link):
    retry_seconds = 0.05

    def __init__(self, port: int, seed: int) -> None:
        super().__init__(port)
        self.faulty = False
        self.writes_in_flight = 0
        self._rng = random.Random(seed)
        self._answered: deque[bytes] = deque(maxlen=50)

    async def _send(self, kind: str, message: bytes) -> Answer:
        if not (self.faulty and kind in WRITES):
            return await super()._send(kind, message)
        if self._strikes() and self.sockets:
            self._rng.choice(self.sockets).transport.abort()
            self.counts["sockets_cut"] += 1
        if self._strikes() and self._answered:
            _accept_copy(await self._write(self._rng.choice(self._answered)))
            self.counts["sent_again_later"] += 1
        if self._strikes():
            await self._cut(message[: self._rng.randrange(len(message))], "requests_cut")
        if self._strikes():
            await self._cut(message, "answers_cut")
        if self._strikes():
            answer, copy = await asyncio.gather(self._write(message), self._write(message))
            _accept_copy(copy)
            self.counts["sent_twice_at_once"] += 1
        else:
            answer = await self._write(message)
        if answer.status == 200:
            self._answered.append(message)
        return answer

    def _strikes(self) -> bool:
        return self._rng.random() < CHANCE

    async def _write(self, message: bytes) -> Answer:
        self.writes_in_flight += 1
        try:
            return await exchange(self.port, message)
        except (ConnectionResetError, BrokenPipeError):
            self.counts["writes_killed"] += 1
            raise
        finally:
            self.writes_in_flight -= 1

    async def _cut(self, part: bytes, name: str) -> None:
        _, writer = await asyncio.open_connection(HOST, self.port)
        try:
            writer.write(part)
            await asyncio.sleep(self._rng.uniform(0, LONGEST_CUT_SECONDS))
        finally:
            writer.transport.abort()
        self.counts[name] += 1
        raise ConnectionResetError("The link was cut.")


def _accept_copy(answer: Answer) -> None:
    """The server must answer a copy as it answers a retry. This raises Failed if it does not."""
    if answer.status not in TEMPORARY:
        answer.value()
