"""A real server process for tests, on a free loopback port."""

import queue
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

# The first start in a fresh environment compiles the kernels.
START_SECONDS = 180


class ServerProcess:
    """`url` has no trailing slash. Starting again after `stop` or `kill` keeps the port and the database."""

    def __init__(self, folder, command=(sys.executable, "-m", "teeter")):
        self.database = Path(folder, "teeter.db")
        self.port = 0
        self.url = None
        self._command = command
        self._log = Path(folder, "server.log")
        self._process = None

    def start(self):
        flags = ["serve", "--no-browser", "--port", str(self.port), "--db", self.database]
        with self._log.open("a") as log:
            self._process = subprocess.Popen(
                [*self._command, *flags], cwd=self._log.parent, stdout=subprocess.PIPE, stderr=log, text=True
            )
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self._first_line())
        if address is None:
            self.kill()
            raise AssertionError(f"The server did not start:\n{self.errors}")
        self.url, self.port = address[0], int(address[1])
        return self

    def stop(self, how=signal.SIGINT):
        """Stops the server as Ctrl-C does, and gives its exit status."""
        self._process.send_signal(how)
        try:
            return self._process.wait(30)
        finally:
            self._process.kill()
            self._process.stdout.close()

    def kill(self):
        self.stop(signal.SIGKILL)

    def restart(self):
        self.stop()
        return self.start()

    @property
    def errors(self):
        """All that the server has written to standard error."""
        return self._log.read_text()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def _first_line(self):
        lines = queue.Queue()
        threading.Thread(target=lambda: lines.put(self._process.stdout.readline()), daemon=True).start()
        try:
            return lines.get(timeout=START_SECONDS)
        except queue.Empty:
            return ""
