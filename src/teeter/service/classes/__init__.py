"""Classes. `Teaching` has the teacher's verbs and `Learning` the pupil's. `Classes` has those of an open class."""

from teeter.service.classes.learning import Learning
from teeter.service.classes.teaching import Teaching
from teeter.service.classes.verbs import Classes

__all__ = ["Classes", "Learning", "Teaching"]
