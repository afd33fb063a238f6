"""What happens to a seat that cannot place a block. The rules, the batch and the bots' playouts all ask here."""

GOES_OUT, TURNS_PILE, WAITS = range(3)


def pass_kind(pile: bool, stuck_is_out: bool, holds_placeable: bool) -> int:
    """`holds_placeable` says that a card lower in the seat's pile has a place. It matters only if `stuck_is_out`."""
    if stuck_is_out and not holds_placeable:
        return GOES_OUT
    return TURNS_PILE if pile else WAITS
