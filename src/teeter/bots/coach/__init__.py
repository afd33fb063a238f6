"""The coach: what a search makes of a position, with a reason that a child can follow. It sees only views."""

from teeter.bots.coach.advice import Advice, advise, estimate
from teeter.bots.coach.review import Turning, is_mistake, settle, turning_point

__all__ = ["Advice", "Turning", "advise", "estimate", "is_mistake", "settle", "turning_point"]
