"""The shapes of a class's requests and answers."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from teeter.learn.course import LESSONS, LEVELS, LONGEST_ANSWER, SEEDS
from teeter.server.models import LessonSwitches, Strict
from teeter.texts import LANGUAGES

# Each is judged before the answer goes out, so their number bounds the wait.
ATTEMPTS_IN_A_REQUEST = 20


def _one_of(choices: Sequence[str]) -> AfterValidator:
    def check(value: str) -> str:
        if value not in choices:
            raise ValueError(f"it must be one of {', '.join(choices)}")
        return value

    return AfterValidator(check)


def _in_course_order(lessons: list[str]) -> list[str]:
    return [lesson for lesson in LESSONS if lesson in lessons]


Lesson = Annotated[str, _one_of(LESSONS), Field(json_schema_extra={"enum": [*LESSONS]})]
Lessons = Annotated[list[Lesson], AfterValidator(_in_course_order)]
Language = Annotated[str, _one_of(LANGUAGES), Field(json_schema_extra={"enum": [*LANGUAGES]})]
Count = Annotated[int, Field(ge=0, le=1_000_000)]


class ClassPlan(Strict):
    lessons: Lessons = Field(default=[*LESSONS], min_length=1, max_length=len(LESSONS))
    switches: LessonSwitches = LessonSwitches()
    language: Language = "en"


class PupilRequest(Strict):
    key: str | None = Field(
        default=None, min_length=16, max_length=64, description="A random secret. With it, a retry joins only once."
    )


class GivenAttempt(Strict):
    lesson: Lesson
    run: Count
    number: Count
    retry: Count = Field(alias="try")
    level: int = Field(ge=LEVELS[0], le=LEVELS[-1])
    seed: int = Field(ge=SEEDS[0], le=SEEDS[-1])
    answer: str = Field(max_length=LONGEST_ANSWER)


class AttemptsRequest(Strict):
    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "attempts": [
                        {"lesson": "compass", "run": 0, "number": 0, "try": 0, "level": 1, "seed": 1, "answer": "N"}
                    ]
                }
            ]
        }
    )

    attempts: list[GivenAttempt] = Field(default=[], max_length=ATTEMPTS_IN_A_REQUEST)


class NewClass(BaseModel):
    id: str
    code: str
    token: str = Field(description="The teacher's. The server keeps only its hash.")


class ClassView(ClassPlan):
    id: str
    code: str


class Nickname(BaseModel):
    number: int
    animal: str
    emoji: str


class NewPupil(Nickname):
    token: str


class StoredAttempts(BaseModel):
    stored: int = Field(description="How many attempts the pupil has in all.")


class ClassScore(BaseModel):
    tasks: int
    right: int = Field(description="At the first try.")


class ClassTally(BaseModel):
    score: ClassScore
    lessons: dict[str, ClassScore]
    orientations: dict[str, ClassScore]
    mistakes: dict[str, int] = Field(description="Wrong first tries, by kind.")


class PupilView(Nickname):
    active_at: float = Field(description="When the pupil joined or last answered, in seconds since the epoch.")
    lesson: str | None
    done: int = Field(description="The tasks ended in the latest go at `lesson`.")
    finished: list[str]
    stuck: bool
    tally: ClassTally


class ClassResults(BaseModel):
    pupils: list[PupilView]
    total: ClassTally


class ClassReport(BaseModel):
    revision: int
    now: float
    results: ClassResults | None = Field(description="Null if the class is still at the revision `since`.")


class ExportedPupil(PupilView):
    attempts: list[dict[str, Any]]


class ClassExport(ClassView):
    pupils: list[ExportedPupil]
    total: ClassTally


class Erased(BaseModel):
    erased: Literal[True] = True
