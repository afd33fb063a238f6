"""The event loop for Windows, run here under the limit that `select` has there."""

import asyncio
import select

import uvicorn

from teeter.server.start import event_loop


def test_the_loop_serves_more_sockets_than_one_select_takes(monkeypatch):
    real_select = select.select

    def limited(*arguments):
        assert max(map(len, arguments[:3])) <= 5, "too many file descriptors in select()"
        return real_select(*arguments)

    monkeypatch.setattr(event_loop, "SOCKETS_PER_SELECT", 5)
    monkeypatch.setattr(select, "select", limited)
    monkeypatch.setattr(event_loop.BatchSelector, "_select", staticmethod(limited))

    async def echo(reader, writer):
        writer.write(await reader.readline())
        writer.close()

    async def talk():
        async with await asyncio.start_server(echo, "127.0.0.1", 0) as server, asyncio.timeout(60):
            clients = [await asyncio.open_connection(*server.sockets[0].getsockname()) for _ in range(20)]
            heard = []
            for number, (reader, writer) in enumerate(clients):
                writer.write(b"%d\n" % number)
                heard.append(int(await reader.read()))
                writer.close()
            return heard

    factory = uvicorn.Config(None, loop=f"{event_loop.__name__}:selector_loop", log_config=None).get_loop_factory()
    with asyncio.Runner(loop_factory=factory) as runner:
        assert runner.run(talk()) == list(range(20))
