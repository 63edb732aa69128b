"""A site's recipes judge rightly, in games whose every fact here is exact."""

import re

import pytest

from pages import blocks

# After seven moves, player 2 wins in three plies, by one cell only.
GAME = ["3/3 2L", "3/2 1L", "2/9 2R", "3/5 2R", "1/8 2L", "4/4 3R", "1/9 3R", "4/5 3L", "2/8 4R", "3/4 4L"]
WIN, REPLY = GAME[7:9]


def record(moves: int) -> str:
    return ", ".join(GAME[:moves])


@pytest.fixture
def follow(reader, post):
    """Runs a recipe as if the earlier ones had left `names`. Gives its names and its output."""

    def run(heading: str, **names) -> tuple[dict, str]:
        [recipe] = blocks("python", heading=heading)
        names["post"] = post
        return names, reader.python(recipe, names)

    return run


@pytest.fixture
def solves(follow):
    return follow("Puzzles", earlier=[])[0]["solves"]


def test_a_puzzle_is_a_win_that_takes_more_than_one_move(follow):
    names, _ = follow("Puzzles", earlier=[record(moves) for moves in range(6, 10)])
    assert names["puzzles"] == [record(7)]


def test_a_move_solves_a_puzzle_just_if_it_wins_as_fast(solves, post):
    search = {"record": record(7), "max_plies": 3, "all_moves": True, "time_limit_ms": 30000}
    moves = post("/pentago/solve", search)["moves"]
    right = [move for move in moves if move["outcome"] == "win"]
    wrong = [move for move in moves if move["outcome"] != "win"]
    other_twists = [move for move in wrong if move["pos"] == right[0]["pos"]]
    assert other_twists
    for move in right + other_twists + wrong[::20]:
        written = post("/pentago/play", {"record": record(7), "move": move})["record"].split(", ")[-1]
        assert solves(record(7), written) == (move in right), written


@pytest.mark.parametrize(
    "attempt", [None, "", " ", "?", "1-0", "{}", "8.", "pass", "3/5 1R", f"1/1 1L, {REPLY}", f"{WIN}, {REPLY}"]
)
def test_only_one_legal_move_is_an_answer(solves, attempt):
    assert solves(record(7), attempt) is False


def test_the_bot_resigns_only_near_the_end(follow, post):
    should_resign = follow("Resigning")[0]["should_resign"]
    opening = post("/pentago/bot", {"record": "", "level": 5, "time_limit_ms": 1})["record"]
    assert post("/pentago/solve", {"record": opening, "distances": False})["outcome"] == "loss"
    assert not should_resign(opening)
    assert [should_resign(record(moves)) for moves in range(6, 10)] == [False, False, True, False]


def test_a_move_and_a_review_are_put_in_words(follow):
    names, _ = follow("An evaluation bar, top moves and a hint", earlier=[record(4)] * 5)
    name = names["name"]
    assert name({"pos": [3, 5], "rot": []}) == "row 3, column 5"
    assert name({"pos": [3, 5], "rot": [[0, 1], [0, 0]]}) == "row 3, column 5, top-right block clockwise"
    assert name({"pos": [1, 2], "rot": [[0, 0], [-1, 0]]}) == "row 1, column 2, bottom-left block counter-clockwise"

    _, printed = follow("A review in words", name=name, game={"record": f"{record(7)}, 1/1 1L"})
    assert re.search(r"^Move 7, by player 1, allowed a win in 2; better was row", printed, re.MULTILINE)
    assert re.search(r"^Move 8, by player 2, missed a win in 2: row", printed, re.MULTILINE)
