"""Takes in a pupil's answers, whether they come in a request or in a hand-in."""

import time
from collections.abc import Callable, Sequence

from teeter.core import Json
from teeter.learn.classes.attempts import Attempt
from teeter.service.classes.requests import GivenAnswer
from teeter.service.classes.stored import StoredClass, opened
from teeter.service.classes.views import Received, RefusedAnswer
from teeter.service.errors import Refused
from teeter.service.messages import checked
from teeter.service.store import Store


def attempt_of(given: GivenAnswer) -> Attempt:
    place = given["lesson"], given["go"], given["number"], given["try"]
    # A device's clock may be ahead, but no answer comes from the future.
    at = min(given["at"], int(time.time())) if given["at"] else None
    return Attempt(*place, given["level"], given["seed"], given["answer"], version=given["version"], at=at)


def receive(store: Store, class_id: str, sender: Callable[[StoredClass], Json], given: Sequence[object]) -> Received:
    """Stores every answer that is new and sound. `sender` finds the pupil, or refuses."""
    refused: list[RefusedAnswer] = []
    indices: dict[Attempt, int] = {}
    for index, answer in enumerate(given):
        try:
            indices.setdefault(attempt_of(checked(GivenAnswer, answer)), index)
        except Refused as error:
            refused.append({"index": index, "message": str(error)})
    with opened(store, class_id) as found:
        new = found.unknown(sender(found), list(indices))
    # Judging can take a while, so the class is not locked meanwhile.
    judged = []
    for attempt in new:
        try:
            judged.append(attempt.judged(found.work_of(attempt.version)))
        except (ValueError, IndexError) as error:
            refused.append({"index": indices[attempt], "message": str(error)})
    added = 0
    if judged:
        with opened(store, class_id, writing=True) as found:
            added = found.add_attempts(sender(found), judged)
    return {"added": added, "refused": sorted(refused, key=lambda each: each["index"])}
