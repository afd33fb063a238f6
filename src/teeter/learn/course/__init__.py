"""A course in spatial thinking: eight lessons, whose tasks are made from a seed and judged here."""

from teeter.learn.course.judging import LONGEST_ANSWER, MISTAKES, judge
from teeter.learn.course.making import SEEDS, make_task, next_task
from teeter.learn.course.task import LESSONS, LEVELS, Switches, Task, Views

__all__ = [
    "LESSONS",
    "LEVELS",
    "LONGEST_ANSWER",
    "MISTAKES",
    "SEEDS",
    "Switches",
    "Task",
    "Views",
    "judge",
    "make_task",
    "next_task",
]
