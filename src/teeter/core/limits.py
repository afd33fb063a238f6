"""Input past these limits is refused by name."""

RECORD_MEGABYTES = 8
RECORD_BYTES = RECORD_MEGABYTES * 2**20
NESTING = 32
MOVES = 1000
NAME_LENGTH = 40
