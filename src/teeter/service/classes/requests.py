"""What teachers and pupils send, and the backup of a class."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from typing_extensions import TypedDict

from teeter.core.shapes import Closed, Field, one_of
from teeter.learn.classes import versions
from teeter.learn.classes.attempts import SKIPPED
from teeter.learn.classes.work import Activity, Work
from teeter.learn.course import LONGEST_ANSWER, MISTAKES, Switches
from teeter.service.classes.shapes import ATTEMPTS_IN_A_REQUEST, ClassPlan, Count
from teeter.service.classes.stored import ATTEMPTS_OF_A_PUPIL, PUPILS_EVER, PUPILS_IN_A_CLASS
from teeter.service.lessons import Level, Seed
from teeter.texts import Language

ASSIGNMENTS_IN_A_CLASS = 100
LONGEST_LINK = 100_000

AssignmentNumber = Annotated[int, Field(minimum=1, maximum=ASSIGNMENTS_IN_A_CLASS)]
ClassId = Annotated[str, Field(pattern="^[0-9a-f]{20}$")]
Digest = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Time = Annotated[int, Field(minimum=0, maximum=2**53 - 1)]
PupilNumber = Annotated[int, Field(minimum=1, maximum=2**16 - 1)]
Link = Annotated[str, Field(maxLength=LONGEST_LINK)]


@dataclass(frozen=True)
class RosterRequest(Closed):
    language: Language = "en"
    pupils: Annotated[int, Field(minimum=0, maximum=PUPILS_IN_A_CLASS)] = 0


@dataclass(frozen=True)
class MorePupils(Closed):
    up_to: Annotated[int, Field("Pupils are added until one has this number.", minimum=1, maximum=PUPILS_EVER)]


@dataclass(frozen=True)
class OwnSwitches(Closed):
    switches: Switches | None = None


@dataclass(frozen=True)
class Removal(Closed):
    removed: bool = True


@dataclass(frozen=True)
class AssignmentRequest(Closed):
    number: Annotated[AssignmentNumber, Field("One more than the last makes a new assignment.")]
    work: Work | None = None
    give: Annotated[bool, Field("Makes it the assignment that pupils see.")] = False


@dataclass(frozen=True)
class CardRequest(Closed):
    code: Annotated[str, Field(maxLength=100)]


GivenAnswer = TypedDict(
    "GivenAnswer",
    {
        "version": Annotated[str, Field(pattern=versions.PATTERN)] | None,
        "lesson": Activity,
        "go": Annotated[int, Field("A random id, which the pupil's device chooses.", minimum=0, maximum=2**31 - 1)],
        "number": Count,
        "try": Count,
        "level": Level,
        "seed": Seed,
        "answer": Annotated[str, Field(maxLength=LONGEST_ANSWER, pattern=r"^[\s!-~]*$")],
        "at": Annotated[Time, Field("In seconds since the epoch.")] | None,
    },
)


@dataclass(frozen=True)
class AnswersRequest(Closed):
    answers: Annotated[list[GivenAnswer], Field(maxItems=ATTEMPTS_IN_A_REQUEST)] = field(default_factory=list)


@dataclass(frozen=True)
class UncheckedAnswers(Closed):
    """`AnswersRequest` as it is read at first. Each answer is then checked alone, so a bad one holds up no other."""

    answers: Annotated[list[Any], Field(maxItems=ATTEMPTS_IN_A_REQUEST)] = field(default_factory=list)


@dataclass(frozen=True)
class OfflineCard(CardRequest):
    class_id: ClassId
    link: Link | None = None


@dataclass(frozen=True)
class LinkRequest(Closed):
    link: Link


@dataclass(frozen=True)
class HandInRequest(Closed):
    class_id: ClassId
    number: PupilNumber
    token: Digest
    answers: Annotated[list[GivenAnswer], Field(minItems=1, maxItems=ATTEMPTS_OF_A_PUPIL)]


class SavedAnswer(GivenAnswer):
    assignment: Annotated[AssignmentNumber, Field("That of `version`. Restoring ignores it.")]
    mistake: Annotated[str, one_of((*MISTAKES, SKIPPED))] | None
    orientation: Annotated[str, Field(pattern="^[NESWUD]{1,2}$")] | None


class SavedPupil(TypedDict):
    number: PupilNumber
    digest: Digest
    card_salt: Annotated[str, Field(pattern="^[0-9a-f]{20}$")] | None
    switches: Switches | None
    removed_at: Time | None
    active_at: Time
    answers: Annotated[list[SavedAnswer], Field(maxItems=ATTEMPTS_OF_A_PUPIL)]


@dataclass(frozen=True)
class SavedPlan(ClassPlan):
    """The language of the class. For an open class, also the work that it was made with."""


class ClassBackup(TypedDict):
    format: Annotated[int, Field(minimum=1, maximum=1)]
    code: Annotated[str, Field(pattern="^[A-Z0-9]{7}$")]
    open: bool
    plan: SavedPlan
    joined: Annotated[int, Field(minimum=0, maximum=2**16 - 1)]
    edited_at: Annotated[int, Field(minimum=0, maximum=2**52)]
    assignments: Annotated[list[Work], Field(maxItems=ASSIGNMENTS_IN_A_CLASS)]
    current: AssignmentNumber | None
    pupils: Annotated[list[SavedPupil], Field(maxItems=PUPILS_EVER)]
