"""What a teacher can do. A verb that changes the class answers with the class as it then is."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict

from teeter.core import Json
from teeter.learn.classes.nicknames import nickname
from teeter.learn.classes.report import class_figures, pupil_figures
from teeter.learn.classes.work import CHECK, UNIT, Work
from teeter.service import keys
from teeter.service.classes import answers, backups, cards, links, requests
from teeter.service.classes.shapes import ClassPlan, NewClass
from teeter.service.classes.stored import PUPILS_EVER, StoredClass, add_class, opened, opened_by_teacher
from teeter.service.classes.views import HandedIn, Overview, Restored, Roster, RosterPupil
from teeter.service.errors import Refused
from teeter.service.messages import checked
from teeter.service.store import Store

UNDO_SECONDS = 7 * 24 * 3600


class Teaching:
    def __init__(self, store: Store) -> None:
        self._store = store

    def create(self, body: object) -> NewClass:
        """Stores a new class whose pupils have cards, and gives the only copy of its teacher's token."""
        asked = checked(requests.RosterRequest, body)
        class_id, token = keys.new_id(), keys.new_token()
        code = add_class(self._store, class_id, token, asdict(ClassPlan(language=asked.language)), is_open=False)
        with self._changing(class_id, token) as found:
            _add_pupils(found, token, asked.pupils)
        return {"id": class_id, "code": code, "token": token}

    def overview(self, class_id: str, token: str | None, since: int | None = None) -> Overview:
        """Also gives a card to each pupil who joined without one, and erases those whose week to undo is over."""
        with self._reading(class_id, token) as found:
            pupils = found.rows.pupils()
            if not any(_lacks_card(pupil) or _is_past_undoing(pupil) for pupil in pupils):
                revision = found.rows.row["revision"]
                roster = None if revision == since else _roster(found, token or "", pupils)
                return {"revision": revision, "now": time.time(), "roster": roster}
        with self._changing(class_id, token) as found:
            _erase_removed(found)
            for pupil in filter(_lacks_card, found.rows.pupils()):
                found.rows.change_pupil(pupil["number"], _new_card(found, token, pupil["number"]))
        return self.overview(class_id, token)

    def add_pupils(self, class_id: str, token: str | None, body: object) -> Overview:
        up_to = checked(requests.MorePupils, body).up_to
        with self._changing(class_id, token) as found:
            _add_pupils(found, token, up_to)
        return self.overview(class_id, token)

    def replace_card(self, class_id: str, token: str | None, number: int) -> Overview:
        with self._changing(class_id, token) as found:
            if _pupil(found, number)["card_salt"]:
                found.rows.change_pupil(number, _new_card(found, token, number))
        return self.overview(class_id, token)

    def set_switches(self, class_id: str, token: str | None, number: int, body: object) -> Overview:
        switches, most = checked(requests.OwnSwitches, body).switches, links.PUPILS_WITH_OWN_SWITCHES
        with self._changing(class_id, token) as found:
            found.rows.change_pupil(_pupil(found, number)["number"], {"switches": switches and asdict(switches)})
            if sum(pupil["switches"] is not None for pupil in found.rows.pupils()) > most:
                raise Refused("too-many-switches", f"At most {most} pupils may have switches of their own.")
        return self.overview(class_id, token)

    def remove(self, class_id: str, token: str | None, number: int, body: object) -> Overview:
        """Takes a pupil out of the class, or brings them back."""
        removed = checked(requests.Removal, body).removed
        with self._changing(class_id, token) as found:
            if removed != (_pupil(found, number)["removed_at"] is not None):
                found.check_room(0 if removed else 1)
                found.rows.change_pupil(number, {"removed_at": int(time.time()) if removed else None})
        return self.overview(class_id, token)

    def erase_removed(self, class_id: str) -> None:
        """For a host's own tidying, so that a class which nobody opens keeps no removed pupil either."""
        with opened(self._store, class_id, writing=True) as found:
            _erase_removed(found)
            found.edit()

    def assign(self, class_id: str, token: str | None, body: object) -> Overview:
        asked = checked(requests.AssignmentRequest, body)
        with self._changing(class_id, token) as found:
            works = list(found.assigned["works"])
            if asked.number > len(works) + (asked.work is not None):
                raise Refused("bad-request", f"number: the class has {len(works)} assignments.")
            if asked.work:
                works[asked.number - 1 : asked.number] = [asdict(asked.work)]
            current = asked.number if asked.give else found.assigned["current"]
            found.rows.change({"assigned": {"works": works, "current": current}})
        return self.overview(class_id, token)

    def start_unit(self, class_id: str, token: str | None) -> Overview:
        """Adds the six weeks and gives the first. If the class has them already, nothing changes."""
        with self._changing(class_id, token) as found:
            works, most = found.assigned["works"], requests.ASSIGNMENTS_IN_A_CLASS
            if not any(work.get("week") for work in works):
                if len(works) + len(UNIT) > most:
                    raise Refused("too-many-assignments", f"A class may have at most {most} assignments.")
                found.rows.change({"assigned": {"works": [*works, *map(asdict, UNIT)], "current": len(works) + 1}})
        return self.overview(class_id, token)

    def take_hand_in(self, class_id: str, token: str | None, body: object) -> HandedIn:
        hand_in = links.read_hand_in(checked(requests.LinkRequest, body).link)
        if hand_in.class_id != class_id:
            raise Refused("other-class", "The work is from another class.")

        def sender(found: StoredClass) -> Json:
            found.check_teacher(token)
            pupil = next((each for each in found.pupils() if each["number"] == hand_in.number), None)
            if pupil is None:
                raise Refused("no-such-pupil", "The work is from a pupil who is not in the class.")
            if not hand_in.is_signed_by(pupil["card_digest"] or keys.new_token()):
                raise Refused("old-card", "The work was handed in with a card that is not valid.")
            return pupil

        given = hand_in.answers()
        received = answers.receive(self._store, class_id, sender, given)
        return {
            **received,
            **nickname(hand_in.number),
            "answers": len(given),
            "batch": hand_in.batch,
            "part": hand_in.part,
            "parts": hand_in.parts,
        }

    def backup(self, class_id: str, token: str | None) -> requests.ClassBackup:
        with self._reading(class_id, token) as found:
            return backups.backup_of(found)

    def restore(self, class_id: str, token: str | None, body: object) -> Restored:
        return backups.restore(self._store, class_id, token or "", checked(requests.ClassBackup, body))

    def _reading(self, class_id: str, token: str | None) -> AbstractContextManager[StoredClass]:
        return opened_by_teacher(self._store, class_id, token, writing=False)

    @contextmanager
    def _changing(self, class_id: str, token: str | None) -> Iterator[StoredClass]:
        with opened_by_teacher(self._store, class_id, token, writing=True) as found:
            yield found
            found.edit()


def _pupil(found: StoredClass, number: int) -> Json:
    for pupil in found.rows.pupils():
        if pupil["number"] == number and not _is_past_undoing(pupil):
            return pupil
    raise Refused("no-such-pupil", "The class has no pupil with this number.")


def _new_card(found: StoredClass, token: str | None, number: int) -> Json:
    return cards.columns(found.id, token or "", number, keys.new_id())


def _add_pupils(found: StoredClass, token: str | None, up_to: int) -> None:
    numbers = range(found.rows.row["joined"] + 1, up_to + 1)
    found.check_room(len(numbers))
    for number in numbers:
        found.add_pupil(number, **_new_card(found, token, number))


def _lacks_card(pupil: Json) -> bool:
    return pupil["card_salt"] is None and pupil["number"] <= PUPILS_EVER


def _is_past_undoing(pupil: Json) -> bool:
    return pupil["removed_at"] is not None and pupil["removed_at"] + UNDO_SECONDS <= time.time()


def _erase_removed(found: StoredClass) -> None:
    for pupil in filter(_is_past_undoing, found.rows.pupils()):
        found.rows.remove_pupil(pupil["number"])


def _roster(found: StoredClass, token: str, everyone: list[Json]) -> Roster:
    row, present = found.rows.row, [pupil for pupil in everyone if pupil["removed_at"] is None]
    pupils: list[RosterPupil] = [
        {
            **nickname(pupil["number"]),
            "card": pupil["card_salt"] and cards.code_of(found.id, token, pupil["number"], pupil["card_salt"]),
            "switches": pupil["switches"],
            "active_at": pupil["active_at"],
            "figures": found.summed(pupil, pupil_figures),
        }
        for pupil in present
    ]
    link = None
    if version := found.current_version():
        special = (pupil for pupil in present if pupil["switches"] and pupil["card_digest"])
        own = {pupil["card_digest"]: found.current_version(pupil["switches"]) or version for pupil in special}
        link = links.pack_assignment(found.id, row["plan"]["language"], version, own)
    return {
        "code": row["code"],
        "open": row["open"],
        "language": row["plan"]["language"],
        "joined": row["joined"],
        "edited_at": row["edited_at"],
        "assignments": [checked(Work, work) for work in found.assigned["works"]],
        "current": found.assigned["current"],
        "link": link,
        "check": [{"lesson": lesson, "level": level, "seed": seed} for lesson, level, seed in CHECK],
        "pupils": pupils,
        "removed": [
            {**nickname(pupil["number"]), "until": pupil["removed_at"] + UNDO_SECONDS}
            for pupil in everyone
            if pupil["removed_at"] is not None
        ],
        "figures": class_figures([pupil["figures"] for pupil in pupils]),
    }
