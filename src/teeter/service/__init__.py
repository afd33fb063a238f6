"""What a person can do, whichever host runs it: tables, the coach, lessons, classes and puzzles.

Each action is one method, called a verb. A verb checks its input, stores the change, announces it, and returns the
answer. It raises Refused or one of the library's errors. Verbs that search are coroutines; the others block.
"""

import warnings

from teeter.records import UnknownOption

# A player's file may hold any option, and that is no matter for the host's log.
warnings.filterwarnings("ignore", category=UnknownOption, module=r"teeter\.(service|server|device)\.")
