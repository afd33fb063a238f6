"""What a pupil can do: with a host that has the class, or on a device that has only links."""

from teeter.core import Json
from teeter.learn.classes import versions
from teeter.learn.classes.nicknames import nickname
from teeter.learn.classes.report import pupil_figures
from teeter.learn.classes.work import CHECK
from teeter.service.classes import answers, cards, links, requests
from teeter.service.classes.stored import StoredClass, opened
from teeter.service.classes.views import Assignment, PupilWork, Received, SignedIn
from teeter.service.errors import Refused
from teeter.service.keys import digest
from teeter.service.messages import checked
from teeter.service.store import Store


class Learning:
    def __init__(self, store: Store) -> None:
        self._store = store

    def sign_in(self, body: object) -> SignedIn:
        code = checked(requests.CardRequest, body).code
        if class_id := self._store.class_with_card(key := cards.key_of(code)):
            with opened(self._store, class_id) as found:
                for pupil in found.pupils():
                    if pupil["card_digest"] == key:
                        return {**_work(found, pupil), "token": cards.token_of(code, pupil["card_salt"])}
        raise cards.no_such_card()

    def work(self, class_id: str, token: str | None) -> PupilWork:
        with opened(self._store, class_id) as found:
            return _work(found, found.pupil_with(token))

    def add_answers(self, class_id: str, token: str | None, body: object) -> Received:
        given = checked(requests.UncheckedAnswers, body).answers
        return answers.receive(self._store, class_id, lambda found: found.pupil_with(token), given)


def read_link(body: object) -> Json:
    """Which class and assignment a link is for."""
    link = links.read_assignment(checked(requests.LinkRequest, body).link)
    return {"class_id": link.class_id, "language": link.language, "assignment": _assignment(link.version)}


def sign_in_offline(body: object) -> SignedIn:
    """The token is the key that signs hand-ins."""
    asked = checked(requests.OfflineCard, body)
    link = None if asked.link is None else links.read_assignment(asked.link)
    if link and link.class_id != asked.class_id:
        raise Refused("other-class", "The link is for another class.")
    number, key = cards.number_on(asked.class_id, asked.code), cards.key_of(asked.code)
    return {
        **nickname(number),
        "class_id": asked.class_id,
        "pupil": str(number),
        "language": link.language if link else None,
        "assignment": _assignment(link.version_for(key)) if link else None,
        "finished": [],
        "levels": {},
        "goes": {},
        "token": key,
    }


def pack_hand_in(body: object) -> Json:
    """The same answers as one link, and as the texts of QR codes."""
    asked = checked(requests.HandInRequest, body)
    given = asked.class_id, asked.number, asked.token, asked.answers
    return {"link": links.pack_hand_in(*given, for_codes=False)[0], "codes": links.pack_hand_in(*given, for_codes=True)}


def _assignment(version: bytes) -> Assignment:
    name = versions.name_of(version)
    try:
        number, work = versions.named(name)
    except (ValueError, IndexError):
        raise links.damaged() from None
    fixed = CHECK if work.check else ()
    return {
        "number": number,
        "version": name,
        "work": work,
        "check": [{"lesson": lesson, "level": level, "seed": seed} for lesson, level, seed in fixed],
    }


def _work(found: StoredClass, pupil: Json) -> PupilWork:
    version, figures = found.current_version(pupil["switches"]), found.summed(pupil, pupil_figures)
    finished = {each["number"]: each["finished"] for each in figures["assignments"]}
    return {
        **nickname(pupil["number"]),
        "class_id": found.id,
        "pupil": digest(pupil["digest"])[:12],
        "language": found.rows.row["plan"]["language"],
        "assignment": _assignment(version) if version else None,
        "finished": finished.get(found.assigned["current"], []),
        "levels": {name: int((each["now"] or each["then"])["level"]) for name, each in figures["lessons"].items()},
        "goes": figures["goes"],
    }
