"""The paths of classes on the device. Those under `links/` exist only here, since a server needs no links."""

import re
from collections.abc import Callable

from teeter.service.classes import Classes, Teaching, learning
from teeter.service.store import Store

_LINKS = {"read": learning.read_link, "sign-in": learning.sign_in_offline, "hand-in": learning.pack_hand_in}


def verb_at(
    store: Store, method: str, kind: str, name: str, rest: str, token: str | None, sent: object
) -> Callable[[], object] | None:
    """`sent` is the body of a POST, or the number `since` of a GET."""
    teaching, classes = Teaching(store), Classes(store)
    if kind == "rosters":
        return lambda: teaching.create(sent)
    if kind == "links":
        return (lambda: _LINKS[name](sent)) if name in _LINKS else None
    pupil = re.fullmatch(r"/pupils/(\d+)(/\w+)", rest)
    number = int(pupil[1]) if pupil else 0
    verbs: dict[str, Callable[[], object]] = {
        "GET /overview": lambda: teaching.overview(name, token, sent if isinstance(sent, int) else None),
        "GET /backup": lambda: teaching.backup(name, token),
        "POST /restore": lambda: teaching.restore(name, token, sent),
        "POST /roster": lambda: teaching.add_pupils(name, token, sent),
        "POST /assignments": lambda: teaching.assign(name, token, sent),
        "POST /unit": lambda: teaching.start_unit(name, token),
        "POST /hand-ins": lambda: teaching.take_hand_in(name, token, sent),
        "POST /erase": lambda: classes.erase(name, token),
        "POST /pupils/card": lambda: teaching.replace_card(name, token, number),
        "POST /pupils/switches": lambda: teaching.set_switches(name, token, number, sent),
        "POST /pupils/remove": lambda: teaching.remove(name, token, number, sent),
        "POST /pupils/erase": lambda: classes.erase_pupil(name, token, number),
    }
    return verbs.get(f"{method} /pupils{pupil[2]}" if pupil else f"{method} {rest}")
