from tests.library.samples import refusal, stacko

TOWER = """
    B4 B4 Y4
    R2 G2 Y1
    W  R1 GR
    RD GS RR
"""


def board(game):
    return game.view(None).board()


def test_the_board_after_a_move():
    after = board(stacko(TOWER, "2b-c"))
    assert after["levels"][1] == [{"id": 3, "face": "W"}, None, {"id": 5, "face": "GR"}]
    assert after["levels"][4:] == [[None, None, {"id": 4, "face": "R1"}]]
    assert (after["reach"], after["direction"]) == (3, 1)
    assert after["demand"] == {"colour": "R", "number": 1, "symbol": None, "owed": 0, "lapsed": False}
    block = {"id": 4, "face": "R1"}
    assert after["last"] == {"block": block, "from": "2b", "to": "5c", "effect": None, "call": None, "skipped": None}


def test_a_draw_two_is_two_moves_by_one_player():
    game = stacko(TOWER, "1a-a 3a-b 2b-c", players=3)
    assert (game.movers, game.to_move) == ([0, 1, 1], 2)
    assert [board(game.at(ply))["demand"]["owed"] for ply in (1, 2, 3)] == [2, 1, 0]
    assert board(game)["demand"]["number"] is None
    assert refusal(game.at(1), "2a-b=R").reason == "no-match"


def test_skip_and_reverse():
    assert stacko(TOWER, "1b-a").to_move == 0
    assert board(stacko(TOWER, "1c-a"))["direction"] == 1
    game = stacko(TOWER, "2c-a 1b-b", players=4)
    assert (game.movers, game.to_move) == ([0, 3], 1)
    assert (board(game)["direction"], board(game)["last"]["skipped"]) == (-1, 2)


def test_symbols_match_only_when_asked():
    assert refusal(stacko(TOWER, "1c-a"), "2c-b").reason == "no-match"
    game = stacko(TOWER, "1c-a", match="symbols")
    assert "2c-b" in game.legal_moves()
    assert board(game)["demand"]["symbol"] == "R"


def test_a_demand_lapses():
    game = stacko(TOWER, "2a-a=B")
    assert (board(game)["last"]["effect"], board(game)["last"]["call"]) == ("wild", "B")
    assert board(game)["demand"]["lapsed"]
    assert "3c-b" in game.legal_moves()


def test_a_fall_leaves_the_tower_less_the_block():
    game = stacko(TOWER, "1b-a 1a!", players=3, match="off")
    assert game.winners == [0, 2]
    assert board(game)["levels"][0] == [None, None, {"id": 2, "face": "RR"}]
    assert board(game)["last"]["to"] is None
