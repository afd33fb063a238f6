"""A second Python process that runs functions for this one, and can be ended at any moment.

`multiprocessing` will not do: it runs the main module again, its pools cannot end one call, and its daemons may have
no children.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, BinaryIO, TypeVar

_T = TypeVar("_T")
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from teeter.core.worker import serve; serve()"


class WorkerLost(Exception):
    """The process ended before it answered."""


class WorkerTimeout(WorkerLost):
    """The process was ended for taking too long."""


class Worker:
    """Starts its process on demand, and again after a loss. One thread calls; any may stop it."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, function: Callable[..., _T], *arguments: object, seconds: float | None = None) -> _T:
        """Returns or raises what the function does. It, its arguments and its outcome must pickle."""
        request, process, late = pickle.dumps((function, arguments)), self._running(), threading.Event()
        assert process.stdin and process.stdout

        def give_up() -> None:
            late.set()
            self._kill(process)

        timer = threading.Timer(seconds or 0, give_up)
        if seconds is not None:
            timer.start()
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            value, error = pickle.load(process.stdout)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
            self.stop()
            raise (WorkerTimeout if late.is_set() else WorkerLost) from None
        finally:
            timer.cancel()
        if error:
            raise error
        answer: _T = value
        return answer

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            self._kill(process)
            with suppress(OSError), process:  # Closes the pipes, and waits.
                pass

    def _kill(self, process: "subprocess.Popen[bytes]") -> None:
        process.kill()

    def _running(self) -> "subprocess.Popen[bytes]":
        if self._process is None or self._process.poll() is not None:
            self.stop()
            # In a session of its own, so that Ctrl-C reaches only the process that knows what to do about it.
            self._process = subprocess.Popen(
                [sys.executable, "-c", _PROGRAM, *sys.path],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, "PYTHONHASHSEED": "0"},  # Sets keep one order, in every run and on any machine.
                start_new_session=True,
            )
        return self._process


class GuardedWorker(Worker):
    """For other people's code, which may start processes, or be too busy to notice that its caller has gone.

    Except on Windows, a guard outside the process ends it and all that it started, however the caller ends.
    """

    def __init__(self) -> None:
        super().__init__()
        self._guard: subprocess.Popen[bytes] | None = None

    def stop(self) -> None:
        guard, self._guard = self._guard, None
        if guard:
            guard.communicate()
        super().stop()

    def _kill(self, process: "subprocess.Popen[bytes]") -> None:
        if sys.platform != "win32" and process.returncode is None:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()

    def _running(self) -> "subprocess.Popen[bytes]":
        process = super()._running()
        if sys.platform != "win32" and self._guard is None:
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", f"read line; kill -s KILL -- -{process.pid}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        return process


class Crew:
    """Several workers behind one queue. Closing it ends the calls that are under way."""

    def __init__(self, size: int) -> None:
        self._workers = [Worker() for _ in range(size)]
        self._idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(size)

    def submit(self, function: Callable[..., _T], *arguments: object) -> Future[_T]:
        def call() -> _T:
            worker = self._idle.get()
            try:
                return worker.call(function, *arguments)
            finally:
                self._idle.put(worker)

        return self._threads.submit(call)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.stop()


def serve() -> None:
    """The other end. What the functions print goes to standard error, and they find nothing to read."""
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[questions, requests], daemon=True).start()
    while True:
        answer = _outcome(requests.get())
        sys.stdout.flush()
        with suppress(OSError):
            answers.write(answer)
            answers.flush()


def _listen(questions: BinaryIO, requests: "queue.SimpleQueue[bytes]") -> None:
    """Ends the process, even in the middle of a call, once the one that started it has gone."""
    try:
        while True:
            requests.put(pickle.load(questions))
    finally:
        os._exit(0)


def _outcome(request: bytes) -> bytes:
    outcome: tuple[Any, Exception | None]
    try:
        function, arguments = pickle.loads(request)
        outcome = function(*arguments), None
    except Exception as error:
        outcome = None, error
    return pickle.dumps(outcome)
