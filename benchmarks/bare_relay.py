"""The server's peer: it knows no rules or tokens, commits one row for each message, and passes the message on.

Run it as `python -m benchmarks.bare_relay DATABASE`.
"""

import asyncio
import socket
import sqlite3
import sys
import threading
from collections import defaultdict

import uvicorn
from fastapi import FastAPI, Request, Response, WebSocket


def create_app(path: str) -> FastAPI:
    database = sqlite3.connect(path, check_same_thread=False)
    # As durable as Teeter's own store.
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")
    database.execute("CREATE TABLE messages (room TEXT, message TEXT)")
    turn_to_write = threading.Lock()
    rooms: defaultdict[str, set[WebSocket]] = defaultdict(set)
    app = FastAPI()

    def store(room: str, message: str) -> None:
        with turn_to_write, database:
            database.execute("INSERT INTO messages VALUES (?, ?)", (room, message))

    @app.post("/api/tables/{room}/moves")
    async def relay(room: str, request: Request) -> Response:
        message = (await request.body()).decode()
        await asyncio.to_thread(store, room, message)
        for listener in tuple(rooms[room]):
            await listener.send_text(message)
        return Response(message, media_type="application/json")

    @app.websocket("/api/tables/{room}/live")
    async def live(room: str, listener: WebSocket) -> None:
        await listener.accept()
        await listener.receive_text()
        rooms[room].add(listener)
        await listener.send_text('{"version":0}')
        async for _ in listener.iter_text():
            pass
        rooms[room].remove(listener)

    return app


if __name__ == "__main__":
    # Naming the protocol is what makes asyncio turn Nagle's algorithm off.
    door = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    door.bind(("127.0.0.1", 0))
    door.listen()
    print(f"http://127.0.0.1:{door.getsockname()[1]}/", flush=True)
    config = uvicorn.Config(create_app(sys.argv[1]), log_level="warning", ws_per_message_deflate=False)
    uvicorn.Server(config).run([door])
