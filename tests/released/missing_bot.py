"""An Angles bot whose first move is a miss. The releases' match files name this file, so it must not change."""


def miss_first(view):
    move = view.legal_moves()[0]
    if view.seat in view.movers:
        return move
    other = next(card for card in view.board()["hands"][view.seat]["cards"] if card != move[:2])
    return f"{other}{move[2:]}={move[:2]}"
