"""Makes a release's data, with that release on PYTHONPATH. See ../README.md."""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import teeter
from tests.released import pins
from tests.released.data import client, serving
from tests.released.make import browsing, records, refusals
from tests.released.make.exchanges import Scenario, answered, stateless
from tests.servers import ServerProcess


def main(release, scratch):
    def write(name, entries):
        lines = (json.dumps(entry, ensure_ascii=False, separators=(",", ":")) + "\n" for entry in entries)
        (release / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")

    def dump(server, name):
        with closing(sqlite3.connect(server.database)) as database:
            (release / f"{name}.sql").write_text("\n".join(database.iterdump()) + "\n", encoding="utf-8")

    print(f"Asking {Path(teeter.__file__).parent}")
    release.mkdir(exist_ok=True)
    for name, pin in (pins.LIBRARY | pins.SEARCHED).items():
        write(name, pin().items())
    write("scores", [(name, pins.match(name, release / f"match-{name}.jsonl")) for name in pins.MATCHES])
    write("records", records.of_every_kind())
    write("verdicts", pins.verdicts(release / "records.jsonl"))
    write("saved", map(pins.saved_again, records.of_every_kind()))

    with ServerProcess(scratch / "making") as server, client(server) as http:
        scenario = Scenario(http)
        to_refuse = refusals.requests(scenario)
        dump(server, "database")
    with serving(release / "database.sql", scratch / "asking") as http:
        write("routes", pins.routes(http).items())
        write("clock", answered(http, [scenario.clock]))
        write("reads", answered(http, scenario.reads))
        write("stateless", answered(http, stateless()))
        write("refusals", answered(http, to_refuse, refused=True))
        write("retries", answered(http, scenario.retries))
        write("writes", answered(http, scenario.writes))

    with ServerProcess(scratch / "browsing") as server, client(server) as http:
        storage, exports = browsing.use_page(http)
        write("storage", sorted(storage.items()))
        write("exports", exports.items())
        dump(server, "browser")


with tempfile.TemporaryDirectory() as folder:
    main(Path(__file__).parents[1] / sys.argv[1], Path(folder))
