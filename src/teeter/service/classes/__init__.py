"""Classes. Whoever knows a class's id may join it. Results need the teacher's token, and attempts need a pupil's."""

from teeter.service.classes.verbs import Classes

__all__ = ["Classes"]
