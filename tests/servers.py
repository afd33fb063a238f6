"""Real servers for tests, each on a free loopback port: Teeter, Caddy and PostgreSQL."""

import itertools
import os
import pwd
import queue
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import textwrap
import threading
import time
from pathlib import Path

import psycopg

from scripts import programs

RECIPE = Path(__file__).parent.parent / "docs" / "hosts" / "internet.md"
DOMAIN = "games.example.org"

START_SECONDS = 180


class ServerProcess:
    """`url` has no trailing slash. Starting again after `stop` or `kill` keeps the port and the database."""

    def __init__(self, folder, command=(sys.executable, "-m", "teeter"), *, flags=(), database=None):
        Path(folder).mkdir(parents=True, exist_ok=True)
        self.database = database or Path(folder, "teeter.db")
        self.flags = flags
        self.port = 0
        self.url = None
        self._command = command
        self._log = Path(folder, "server.log")
        self._process = None

    def arguments(self):
        return ["serve", "--no-browser", "--port", str(self.port), "--db", str(self.database), *self.flags]

    def start(self):
        command = [*self._command, *self.arguments()]
        with self._log.open("a") as log:
            self._process = subprocess.Popen(
                command, cwd=self._log.parent, stdout=subprocess.PIPE, stderr=log, text=True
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
    def pid(self):
        return self._process.pid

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


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(ready, what, seconds=30):
    """Gives the first true answer of `ready`."""
    deadline = time.monotonic() + seconds
    while not (answer := ready()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.02)
    return answer


def found(package):
    path = programs.FINDERS[package]()
    assert path, programs.advice([package])
    return path


def recipe(language):
    """The code blocks in that language, from the manual's recipe for a server on the internet."""
    blocks = re.findall(rf"```{language}\n(.*?) *```", RECIPE.read_text(encoding="utf-8"), re.DOTALL)
    return [textwrap.dedent(block).strip() for block in blocks]


class Caddy:
    """Puts a running `server` under a sub-path, as the recipe does, but on plain HTTP. `url` has no trailing slash."""

    # It listens on the loopback address alone, and has no dealings with any certificate authority or trust store.
    _LOCAL = "admin off\n auto_https off\n ocsp_stapling off\n default_bind 127.0.0.1"

    def __init__(self, folder, server, *, password=None):
        """With a `password`, it asks for HTTP basic authentication, under the name `family`."""
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/games/teeter"
        self._folder = Path(folder, "caddy")
        self._folder.mkdir(parents=True, exist_ok=True)
        self._site = f"http://:{self.port} {{"
        self._routes = recipe("caddyfile")[1].replace(":8000", f":{server.port}")
        if password:
            command = [found("caddy"), "hash-password", "--plaintext", password]
            hashed = subprocess.check_output(command, env={"HOME": self._folder}, text=True)
            self._routes += f"\nbasicauth {{\nfamily {hashed}}}"

    def __enter__(self):
        config = recipe("caddyfile")[0].replace("{", f"{{\n{self._LOCAL}", 1)
        config, found_site = re.subn(rf"(?m)^{DOMAIN} {{", self._site, config)
        assert found_site
        (self._folder / "Caddyfile").write_text(config.replace("reverse_proxy 127.0.0.1:8000", self._routes))
        with (self._folder / "log").open("w") as log:
            command = [found("caddy"), "run", "--config", "Caddyfile"]
            self._process = subprocess.Popen(command, cwd=self._folder, env={"HOME": self._folder}, stderr=log)
        try:
            wait_until(lambda: "serving initial configuration" in self.log or self._process.poll() is not None, "Caddy")
            assert self._process.poll() is None, self.log
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait(30)

    @property
    def log(self):
        return (self._folder / "log").read_text()


class SecureCaddy(Caddy):
    """Serves the recipe's whole domain over HTTPS, with a `certificate` that it signs itself."""

    def __init__(self, folder, server, other=None):
        super().__init__(folder, server)
        self.url = f"https://127.0.0.1:{self.port}"
        self.certificate = self._folder / "certificate.pem"
        key = "-newkey rsa:2048 -nodes -keyout key.pem"
        flags = f"req -x509 {key} -out {self.certificate.name} -subj /CN={DOMAIN} -addext subjectAltName=DNS:{DOMAIN}"
        subprocess.run([found("openssl"), *flags.split()], cwd=self._folder, capture_output=True, check=True)
        self._site = f"https://{DOMAIN}:{self.port} {{\n tls {self.certificate.name} key.pem"
        self._routes = f"reverse_proxy 127.0.0.1:{server.port}"
        if other:
            ports = {":8001": server.port, ":8002": other.port}
            self._routes = re.sub(":800[12]", lambda port: f":{ports[port[0]]}", recipe("caddyfile")[2])


class Postgres:
    """A cluster of its own, which asks for a password. Starting again after `stop` keeps the port and the data."""

    PASSWORD = "open-sesame"

    def __init__(self):
        self.port = free_port()
        self.programs = found("postgresql")
        self._numbers = itertools.count(1)
        self._process = None
        # PostgreSQL will not run as root, and no other user may enter pytest's folders.
        self._folder = Path(tempfile.mkdtemp(prefix="teeter-postgres-"))
        self._how = {"cwd": self._folder}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
            self._how |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def url(self, name):
        return f"postgresql://teeter:{self.PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        """The URL of an empty database."""
        name = f"games{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def execute(self, statement, url=None):
        with psycopg.connect(url or self.url("postgres"), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def start(self):
        command = [self.programs / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        with (self._folder / "log").open("a") as log:
            self._process = subprocess.Popen(command, stderr=log, **self._how)
        wait_until(self._answers, "PostgreSQL")
        return self

    def stop(self):
        """Stops at once, as in a crash: the next start recovers from the write-ahead log."""
        if self._process:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait(30)

    def __enter__(self):
        (self._folder / "password").write_text(self.PASSWORD)
        (self._folder / "password").chmod(0o644)
        flags = "-D data -U teeter --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
        try:
            made = subprocess.run([self.programs / "initdb", *flags.split()], capture_output=True, **self._how)
            assert made.returncode == 0, made.stderr.decode()
            return self.start()
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def _answers(self):
        assert self._process.poll() is None, (self._folder / "log").read_text()
        try:
            return self.execute("SELECT 1")
        except psycopg.OperationalError:
            return False
