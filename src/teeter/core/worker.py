"""Worker processes, which run functions for this process and can be killed at any moment.

`multiprocessing` does not fit. It imports the main module again, its pools cannot stop a single call, and its daemon
processes cannot have children.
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
from typing import Any, BinaryIO, TypeVar, cast

_T = TypeVar("_T")
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from {0} import {1}; {1}()"


class WorkerLost(Exception):
    """The process ended before it answered."""


class WorkerTimeout(WorkerLost):
    """The process was ended for taking too long."""


def start_process(main: Callable[[], None], niceness: int = 0, **environment: str) -> "subprocess.Popen[bytes]":
    """Starts a process whose `main` calls `connect`. With some niceness, it has a lower priority than this process.

    Ctrl-C reaches only this process, which should then stop the other.
    """
    apart: dict[str, Any]
    if sys.platform == "win32":
        priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if niceness else 0
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | priority}
    else:
        # Linux may share the processor equally among sessions, so a lower priority counts only within our own.
        apart = {"process_group": 0} if niceness else {"start_new_session": True}
    program = _PROGRAM.format(main.__module__, main.__name__)
    if niceness and sys.platform != "win32":
        program = f"import os; os.nice({niceness}); {program}"
    return subprocess.Popen(
        [sys.executable, "-c", program, *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, **environment, "PYTHONHASHSEED": "0"},  # This gives sets the same order in every run.
        **apart,
    )


class Worker:
    """One process, started when needed and restarted if it dies. Only one thread may call it, but any may stop it."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, function: Callable[..., _T], *arguments: object, seconds: float | None = None) -> _T:
        """Runs the function in the process. The function, its arguments and its result or error must be picklable."""
        request, process, timed_out = pickle.dumps((function, arguments)), self._ensure_process(), threading.Event()
        assert process.stdin and process.stdout

        def on_timeout() -> None:
            timed_out.set()
            self._kill(process)

        timer = threading.Timer(seconds or 0, on_timeout)
        if seconds is not None:
            timer.start()
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            value, error = pickle.load(process.stdout)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError):
            self.stop()
            raise (WorkerTimeout if timed_out.is_set() else WorkerLost) from None
        finally:
            timer.cancel()
        if error:
            raise error
        return cast(_T, value)

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            self._kill(process)
            with suppress(OSError), process:  # Leaving the block closes the pipes and waits for the process.
                pass

    def _kill(self, process: "subprocess.Popen[bytes]") -> None:
        process.kill()

    def _ensure_process(self) -> "subprocess.Popen[bytes]":
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = start_process(serve, self._niceness)
        return self._process


class GuardedWorker(Worker):
    """A worker for users' code, which may start processes or be too busy to notice that the parent has died.

    Except on Windows, a watchdog process kills the worker and its children when the parent ends for any reason.
    """

    def __init__(self) -> None:
        super().__init__()
        self._watchdog: subprocess.Popen[bytes] | None = None

    def stop(self) -> None:
        watchdog, self._watchdog = self._watchdog, None
        if watchdog:
            watchdog.communicate()
        super().stop()

    def _kill(self, process: "subprocess.Popen[bytes]") -> None:
        if sys.platform != "win32" and process.returncode is None:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()

    def _ensure_process(self) -> "subprocess.Popen[bytes]":
        process = super()._ensure_process()
        if sys.platform != "win32" and self._watchdog is None:
            self._watchdog = subprocess.Popen(
                ["/bin/sh", "-c", f"read line; kill -s KILL -- -{process.pid}"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        return process


class WorkerPool:
    """A pool of workers that share one queue of calls. Closing it also stops the calls that are running."""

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
    """A worker's main loop."""
    requests, reply = connect()
    while True:
        outcome = outcome_of(requests.get())
        sys.stdout.flush()
        reply(outcome)


def connect() -> tuple["queue.SimpleQueue[Any]", Callable[[bytes], None]]:
    """In a started process: the parent's messages, and a function that sends it a pickle from any thread.

    From now on, this process prints to standard error and has an empty standard input.
    """
    from_parent, to_parent = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[from_parent, requests], daemon=True).start()
    writing = threading.Lock()

    def reply(message: bytes) -> None:
        with writing, suppress(OSError):
            to_parent.write(message)
            to_parent.flush()

    return requests, reply


def _listen(from_parent: BinaryIO, requests: "queue.SimpleQueue[Any]") -> None:
    """Queues the parent's requests. When the parent has gone, it ends this process, even in the middle of a call."""
    try:
        while True:
            requests.put(pickle.load(from_parent))
    finally:
        os._exit(0)


def outcome_of(request: bytes) -> bytes:
    """Calls a pickled function with its arguments, and pickles its result and its error."""
    outcome: tuple[object, Exception | None]
    try:
        function, arguments = pickle.loads(request)
        outcome = function(*arguments), None
    except Exception as error:
        outcome = None, error
    return pickle.dumps(outcome)
