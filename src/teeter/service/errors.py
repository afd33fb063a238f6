"""Every refusal has one shape: a `reason` that programs can rely on, and a `message` for people."""

from typing import Annotated, NotRequired, cast

from typing_extensions import TypedDict

from teeter.core import BadArgument, BadMove, BadRecord, IllegalMove, TeeterError
from teeter.core.errors import BadMotion
from teeter.core.shapes import Field

_REASONS = {BadMove: "bad-move", BadMotion: "bad-motion", BadArgument: "bad-setup", BadRecord: "bad-record"}


class Refused(Exception):
    """A request that will not be carried out. With `retry_after`, it may succeed in that many seconds."""

    def __init__(self, reason: str, message: str, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.reason, self.retry_after = reason, retry_after

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.reason, str(self), self.retry_after)


class Problem(TypedDict):
    reason: Annotated[str, Field("A stable code, such as `stale-version` or `too-high`.")]
    message: str
    tipping: NotRequired[Annotated[list[str], Field("Angles, `falls`: the blocks that would tip.")]]
    barred: NotRequired[Annotated[dict[str, list[str]], Field("Angles, `no-way-in`: the blocks that bar each way.")]]
    block: NotRequired[Annotated[int, Field("Stacko, `bad-poses`: the id of the block at fault.")]]
    place: NotRequired[Annotated[str | None, Field("Stacko, `bad-poses`: where that block belongs.")]]
    cause: NotRequired[Annotated[str, Field("Stacko, `bad-poses`: what is wrong with its pose.")]]


def problem_of(error: Refused | TeeterError) -> Problem:
    if isinstance(error, Refused | IllegalMove):
        return cast(Problem, {"reason": error.reason, "message": str(error), **getattr(error, "detail", {})})
    return {"reason": next(word for kind, word in _REASONS.items() if isinstance(error, kind)), "message": str(error)}


def too_many(what: str, wait: int) -> Refused:
    return Refused("too-many-requests", f"Too many {what}: try again in {wait} s.", wait)
