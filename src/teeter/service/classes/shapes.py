"""The requests and answers of open classes."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from typing_extensions import TypedDict

from teeter.core.shapes import Closed, Field
from teeter.learn.classes.nicknames import Nickname
from teeter.learn.classes.progress import Progress, Tally
from teeter.learn.course import LESSONS, Switches
from teeter.learn.course.task import Lesson
from teeter.service.lessons import Answer, Level, Seed
from teeter.texts import Language

# Each is judged before the answer goes out, so their number bounds the wait.
ATTEMPTS_IN_A_REQUEST = 20

Count = Annotated[int, Field(minimum=0, maximum=1_000_000)]


@dataclass(frozen=True)
class ClassPlan(Closed):
    lessons: Annotated[list[Lesson], Field(minItems=1, maxItems=len(LESSONS))] = field(
        default_factory=lambda: [*LESSONS]
    )
    switches: Switches = Switches()
    language: Language = "en"


@dataclass(frozen=True)
class PupilRequest(Closed):
    key: (
        Annotated[str, Field("A random secret. With it, a retry joins only once.", minLength=16, maxLength=64)] | None
    ) = None


GivenAttempt = TypedDict(
    "GivenAttempt",
    {"lesson": Lesson, "run": Count, "number": Count, "try": Count, "level": Level, "seed": Seed, "answer": Answer},
)


@dataclass(frozen=True)
class AttemptsRequest(Closed):
    attempts: Annotated[list[GivenAttempt], Field(maxItems=ATTEMPTS_IN_A_REQUEST)] = field(default_factory=list)


class NewClass(TypedDict):
    id: str
    code: str
    token: Annotated[str, Field("The teacher's. Only its hash is stored.")]


class ClassView(TypedDict):
    id: str
    code: str
    lessons: list[Lesson]
    switches: Switches
    language: Language
    open: Annotated[bool, Field("Whether pupils may join by themselves. Otherwise they need a card.")]


class NewPupil(Nickname):
    token: str


class StoredAttempts(TypedDict):
    stored: Annotated[int, Field("How many attempts the pupil has in all.")]


class PupilView(Nickname, Progress):
    active_at: Annotated[float, Field("When the pupil joined or last answered, in seconds since the epoch.")]


class ClassResults(TypedDict):
    pupils: list[PupilView]
    total: Tally


class ClassReport(TypedDict):
    revision: int
    now: float
    results: Annotated[ClassResults | None, Field("Null if the class is still at the revision `since`.")]


_Place = TypedDict("_Place", {"lesson": Lesson, "run": int, "number": int, "try": int})


class JudgedAttempt(_Place):
    level: Level
    seed: Seed
    answer: Answer
    mistake: str | None
    orientation: str | None


class ExportedPupil(PupilView):
    attempts: list[JudgedAttempt]


class ClassExport(ClassView):
    pupils: list[ExportedPupil]
    total: Tally


class Erased(TypedDict):
    erased: Literal[True]
