"""A whole class as JSON, and how such a backup joins what a host already has.

Restoring only adds answers, so it is safe to repeat, and a large backup can be sent a few pupils at a time. The pupils'
cards and switches and the assignments are those of whichever side the teacher changed last.
"""

import re
from dataclasses import asdict
from typing import cast

from teeter.core import Json
from teeter.learn.classes.attempts import Attempt
from teeter.learn.classes.work import CHECK, Work
from teeter.service.classes import cards
from teeter.service.classes.answers import attempt_of
from teeter.service.classes.requests import ClassBackup, SavedAnswer, SavedPupil
from teeter.service.classes.stored import NO_CARD, PUPILS_EVER, StoredClass, add_class, opened_by_teacher
from teeter.service.classes.views import Restored
from teeter.service.errors import Refused
from teeter.service.messages import checked
from teeter.service.store import Store


def backup_of(found: StoredClass) -> ClassBackup:
    row = found.rows.row
    return {
        "format": 1,
        "code": row["code"],
        "open": row["open"],
        "plan": row["plan"],
        "joined": row["joined"],
        "edited_at": row["edited_at"],
        "assignments": [checked(Work, work) for work in found.assigned["works"]],
        "current": found.assigned["current"],
        "pupils": [
            {
                "number": pupil["number"],
                "digest": pupil["digest"],
                "card_salt": pupil["card_salt"],
                "switches": pupil["switches"],
                "removed_at": pupil["removed_at"],
                "active_at": int(pupil["active_at"]),
                "answers": list(map(_saved, found.attempts(pupil))),
            }
            for pupil in found.rows.pupils()
        ],
    }


def restore(store: Store, class_id: str, token: str, backup: ClassBackup) -> Restored:
    if (backup["current"] or 0) > len(backup["assignments"]):
        raise Refused("bad-request", "current: there is no such assignment.")
    if not (re.fullmatch("[0-9a-f]{20}", class_id) and len(token) >= 32):
        raise Refused("bad-token", "This needs the id of a class and the token of its teacher.")
    with store.open_class(class_id, writing=False) as rows:
        missing = rows is None
    if missing:
        add_class(store, class_id, token, asdict(backup["plan"]), is_open=backup["open"], code=backup["code"])
    restored: Restored = {"added": 0, "skipped": []}
    with opened_by_teacher(store, class_id, token, writing=True) as found:
        newer, joined = backup["edited_at"] >= found.rows.row["edited_at"], found.rows.row["joined"]
        own = {pupil["number"]: pupil for pupil in found.rows.pupils()}
        for saved in {each["number"]: each for each in backup["pupils"]}.values():
            number, columns = saved["number"], _columns(found, token, saved)
            pupil = own.get(number)
            if pupil is None and (newer or number > joined):
                pupil = found.add_pupil(number, digest=saved["digest"], active_at=saved["active_at"], **columns)
            elif pupil is None or pupil["digest"] != saved["digest"]:
                restored["skipped"].append(number)
                continue
            elif newer:
                found.rows.change_pupil(number, columns)
            attempts = [_attempt(found, answer) for answer in saved["answers"]]
            restored["added"] += found.add_attempts(pupil, attempts, max(pupil["active_at"], saved["active_at"]))
        found.check_room(0)
        if len(found.rows.pupils()) > PUPILS_EVER:
            raise Refused("class-full", f"A class may hold at most {PUPILS_EVER} pupils, with those who were removed.")
        if newer:
            assigned = {"works": list(map(asdict, backup["assignments"])), "current": backup["current"]}
            joined = max(found.rows.row["joined"], backup["joined"])
            found.rows.change({"assigned": assigned, "joined": joined, "edited_at": backup["edited_at"]})
    return restored


def _saved(attempt: Attempt) -> SavedAnswer:
    named = attempt._asdict() | {"go": attempt.run, "try": attempt.retry, "assignment": attempt.assignment}
    return cast(SavedAnswer, {key: named[key] for key in SavedAnswer.__annotations__})


def _columns(found: StoredClass, token: str, saved: SavedPupil) -> Json:
    salt, switches = saved["card_salt"], saved["switches"]
    card = cards.columns(found.id, token, saved["number"], salt) if salt else NO_CARD
    return {**card, "switches": switches and asdict(switches), "removed_at": saved["removed_at"]}


def _attempt(found: StoredClass, saved: SavedAnswer) -> Attempt:
    """The verdicts are the teacher's own data, so they are kept. Judging them again could take minutes on a phone."""
    try:
        found.work_of(saved["version"])
        if saved["lesson"] == "check" and saved["number"] >= len(CHECK):
            raise ValueError("There is no such fixed task.")
    except (ValueError, IndexError) as error:
        raise Refused("bad-request", f"answers: {error}") from None
    return attempt_of(saved)._replace(mistake=saved["mistake"], orientation=saved["orientation"])
