"""What teachers and pupils are told."""

from typing import Annotated

from typing_extensions import TypedDict

from teeter.core.shapes import Field
from teeter.learn.classes.nicknames import Nickname
from teeter.learn.classes.report import Figures, PupilFigures
from teeter.learn.classes.work import Activity, Work
from teeter.learn.course import Switches
from teeter.learn.course.task import Lesson
from teeter.texts import Language


class RosterPupil(Nickname):
    card: Annotated[str | None, Field("The code of the pupil's card. Null once a class has had 575 pupils.")]
    switches: Annotated[Switches | None, Field("The pupil's own, which replace those of every assignment.")]
    active_at: float
    figures: PupilFigures


class RemovedPupil(Nickname):
    until: Annotated[int, Field("When the pupil will be erased for good, in seconds since the epoch.")]


class CheckTask(TypedDict):
    lesson: Lesson
    level: int
    seed: int


class Roster(TypedDict):
    code: str
    open: bool
    language: Language
    joined: Annotated[int, Field("The highest number that a pupil has had.")]
    edited_at: Annotated[int, Field("When the pupils or the assignments last changed, in milliseconds.")]
    assignments: Annotated[list[Work], Field("Assignment 1 comes first.")]
    current: Annotated[int | None, Field("The number of the assignment that pupils see.")]
    link: Annotated[str | None, Field("The current assignment, packed for a pupil's device that has no server.")]
    check: Annotated[list[CheckTask], Field("The fixed tasks, for the teacher to try.")]
    pupils: list[RosterPupil]
    removed: list[RemovedPupil]
    figures: Figures


class Overview(TypedDict):
    revision: int
    now: float
    roster: Annotated[Roster | None, Field("Null if the class is still at the revision `since`.")]


class Assignment(TypedDict):
    number: int
    version: Annotated[str, Field("Each answer names this, and is judged by it.")]
    work: Annotated[Work, Field("With the pupil's own switches, if they have any.")]
    check: Annotated[list[CheckTask], Field("The fixed tasks, if they are given. They use the default switches.")]


class PupilWork(Nickname):
    class_id: str
    pupil: Annotated[str, Field("Tells this pupil from every other in the class, and outlasts a card.")]
    language: Language | None
    assignment: Assignment | None
    finished: Annotated[list[Activity], Field("What the pupil has finished in this assignment, on any device.")]
    levels: Annotated[dict[str, int], Field("The level of the pupil's latest task in each lesson.")]
    goes: Annotated[dict[str, int], Field("How many answers the host has of each go, by `LESSON/GO`.")]


class SignedIn(PupilWork):
    token: str


class RefusedAnswer(TypedDict):
    index: int
    message: str


class Received(TypedDict):
    added: Annotated[int, Field("How many answers were new.")]
    refused: list[RefusedAnswer]


class HandedIn(Received, Nickname):
    answers: int
    # `batch` is the same for all the parts of one hand-in. Parts count from 1.
    batch: int
    part: int
    parts: int


class Restored(TypedDict):
    added: Annotated[int, Field("How many answers were new.")]
    skipped: Annotated[list[int], Field("The backup's pupils who were erased since, or whose number another has.")]
