"""A device's link to the server, as a relay on loopback that a test can cut."""

import socket
import threading
from contextlib import suppress


class Wire:
    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self._state = "up"
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Nothing passes, and both ends are told so."""
        self._state = "cut"
        self._hang_up()

    def deafen(self):
        """Requests still reach the server, but nothing comes back, and nobody is told."""
        self._state = "deaf"

    def mend(self):
        self._hang_up()
        self._state = "up"

    def close(self):
        self._sockets.append(self._listener)
        self.cut()

    def _hang_up(self):
        while self._sockets:
            end = self._sockets.pop()
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                device = self._listener.accept()[0]
                server = socket.socket()
                if self._state == "cut" or server.connect_ex(("127.0.0.1", self._server_port)):
                    device.close()
                    server.close()
                    continue
                self._sockets += [device, server]
                for ends in ((device, server, ("up", "deaf")), (server, device, ("up",))):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, states):
        with suppress(OSError):
            while data := source.recv(65536):
                if self._state in states:
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_WR)
