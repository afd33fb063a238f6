"""./run [FLAGS]       set up, then serve the games (the flags are those of `teeter serve`)
./run test          every check and test
./run test --quick  every check, and the tests that are not marked slow
./run test ARGS     pytest alone, on those arguments
./run bench NAME    one benchmark
./run dev [FLAGS]   the server, and the page with live reloading
./run teeter ARGS   the command line
./run lock [FLAGS]  rewrite constraints.txt (--upgrade takes the newest versions)"""

import os
import re
import signal
import subprocess
import sys
from typing import NoReturn

import checks
import prepare
from prepare import LOCK, PYTHON, ROOT, TOOLS, WEB, SetupError


def become(*arguments: str) -> NoReturn:
    """Hands the process over to a Python module, so that signals and the exit status are its own."""
    os.execv(PYTHON, [str(PYTHON), "-m", *arguments])


def teeter(arguments: list[str]) -> None:
    prepare.python()
    if arguments[:1] in ([], ["serve"]):
        prepare.page()
    become("teeter", *arguments)


def node_on_path() -> None:
    """For the tests and benchmarks that run the page's packages in Node."""
    prepare.web_packages()
    os.environ.update(prepare.find_node().environment())


def test(arguments: list[str]) -> None:
    quick = "--quick" in arguments
    chosen = [argument for argument in arguments if argument != "--quick"]
    prepare.python("dev")
    if not quick:
        os.environ["TEETER_CHROMIUM"] = prepare.chromium()
        prepare.test_programs(needed=not chosen)
        node_on_path()
    prepare.page()
    if not chosen:
        prepare.web_packages()
        if failed := checks.failures(checks.commands(), prepare.find_node().environment()):
            sys.exit(f"Failed: {', '.join(failed)}")
        os.chdir(ROOT)
        chosen = ["--numprocesses", str(checks.cores())]
    become("pytest", *(["-m", "not slow"] if quick else []), *chosen)


def bench(arguments: list[str]) -> None:
    prepare.python("dev")
    if "hands" in arguments or "device" in arguments:
        node_on_path()
    if "device" in arguments:
        os.environ["TEETER_CHROMIUM"] = prepare.chromium()
        prepare.page()
    os.chdir(ROOT)
    become("benchmarks", *arguments)


def dev(arguments: list[str]) -> None:
    prepare.python()
    prepare.web_packages()
    node = prepare.find_node()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    command = [str(PYTHON), "-m", "teeter", "serve", "--no-browser", "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = re.search(r"http://[^\s/]+", server.stdout.readline())
            if address is None:
                sys.exit(server.wait())  # The server has said why.
            run_vite([*node.npm, "run", "dev"], {**node.environment(), "TEETER_SERVER": address[0]})
        finally:
            server.terminate()


def run_vite(command: list[str], environment: dict[str, str]) -> None:
    # npm passes no signal on to what its shell started, so Vite gets a process group that can be ended as one.
    with subprocess.Popen(command, cwd=WEB, env=environment, start_new_session=True) as vite:
        try:
            sys.exit(vite.wait())
        finally:
            if vite.poll() is None:
                os.killpg(vite.pid, signal.SIGTERM)


def lock(arguments: list[str]) -> None:
    uv = TOOLS / "uv" / "bin" / "uv"  # Not the pinned one, since a lock that is out of date may not install.
    if not uv.exists():
        prepare.environment()
        prepare.pip_install("--target", TOOLS / "uv", "uv")
    command = "pip compile pyproject.toml --all-extras --group build --group dev --universal --python-version 3.11"
    output = ["--quiet", "--no-annotate", "--custom-compile-command", "./run lock", "--output-file", LOCK.name]
    subprocess.run([uv, *command.split(), *output, *arguments], cwd=ROOT, check=True)


TASKS = {"test": test, "bench": bench, "dev": dev, "teeter": teeter, "lock": lock}


def main(arguments: list[str]) -> None:
    first = arguments[0] if arguments else None
    if first in ("help", "--help", "-h"):
        print(__doc__)
    elif first is None or first.startswith("-"):
        teeter(["serve", *arguments])
    elif first in TASKS:
        TASKS[first](arguments[1:])
    else:
        raise SetupError(f"There is no task {first!r}. These exist:\n{__doc__}")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except SetupError as error:
        sys.exit(str(error))
    except subprocess.CalledProcessError as error:
        sys.exit(f"Failed: {' '.join(map(str, error.cmd))}")
    except KeyboardInterrupt:
        sys.exit(130)
