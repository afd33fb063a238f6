"""Takes an open seat at a live table and plays one game, with the standard library alone.

python table_bot.py LINK            the table's invitation link
python table_bot.py SERVER CODE     such as http://127.0.0.1:8000 BCD-FGH
"""

import json
import random
import sys
import time
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen


def call(path, body=None, token=""):
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    request = Request(f"{server.rstrip('/')}/api/{path}", body and json.dumps(body).encode(), headers)
    try:
        with urlopen(request, timeout=30) as answer:
            return json.load(answer)
    except OSError as error:
        problem = json.load(error) if isinstance(error, HTTPError) and "json" in error.headers["Content-Type"] else {}
        if problem.get("reason") not in ("stale-version", "out-of-time"):  # For these, the loop reads the table again.
            sys.exit(problem.get("message", f"{server}: {error}"))


server, _, table = (sys.argv[1:] or [""])[0].partition("#/table/")
if not server.startswith("http") or not (table or sys.argv[2:]):
    sys.exit(__doc__)
table = "tables/" + (table or call(f"codes/{quote(''.join(sys.argv[2:]))}")["id"])
token = call(f"{table}/join", {"name": "Table bot"})["token"]
while not (view := call(table, token=token))["over"]:
    if view["to_move"] in view["you"]:
        safe = [move for move in view["legal"] if not move.endswith("!")] or view["legal"]
        call(f"{table}/moves", {"version": view["version"], "move": random.choice(safe)}, token)
    time.sleep(0.2)
print("I won." if view["you"][0] in view["winners"] else "I lost.")
