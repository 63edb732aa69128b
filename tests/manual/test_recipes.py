"""Every recipe runs, and prints what its page shows."""

import re

import pytest

from pages import BLOCKS, OUTPUT_LANGUAGES, RECIPE_LANGUAGES, SHELL_LANGUAGES, blocks

# On these pages, each recipe goes on from the one before.
CONTINUED = {"docs/game-sites.md"}

OUTCOME = r"(win|draw|loss|unknown)"
CHANCE = r"[01](\.\d{1,3})?"
CELL = r"row [1-6], column [1-6]"
MOVE = rf"{CELL}(, (top|bottom)-(left|right) block (counter-)?clockwise)?"
WRITTEN_MOVE = r"[1-4]/[1-9]( [1-4][LR])?"
FAULT = r"(allowed a win in [1-3]|gave the opponent five|was a mistake); better was"
REMARK = rf"(missed a win in [1-3]:|{FAULT}|was probably a mistake; try) {MOVE}"
STREAM = rf"({OUTCOME} {CHANCE}\n)+"

# The form of what depends on chance or on the engine's estimates, by its heading.
UNSHOWN = {
    "A stream": STREAM,
    "openapi-fetch": STREAM,
    "A game": rf"(won [12]|drawn None) {WRITTEN_MOVE}(, {WRITTEN_MOVE}){{8,35}}\n",
    "An evaluation bar, top moves and a hint": (
        r"The bar: \d+% win, \d+% draw, \d+% loss\n"
        rf"({MOVE} {OUTCOME} \{{'win': {CHANCE}, 'draw': {CHANCE}, 'loss': {CHANCE}\}}\n){{3}}"
        rf"A gentle hint: look at {CELL}\n"
    ),
    "A review in words": rf"(Move \d+, by player [12], {REMARK}\.\n)*",
}


def check_output(recipe, printed: str) -> None:
    if recipe.shown is not None:
        assert printed == recipe.shown, str(recipe)
    elif re.search(r"print\(|console\.log\(", recipe.code):
        assert re.fullmatch(UNSHOWN[recipe.heading], printed), f"{recipe} printed:\n{printed}"
    else:
        assert printed == "", str(recipe)


@pytest.mark.parametrize("page", sorted({recipe.page for recipe in blocks("python")}))
def test_the_python_of_a_page(page, reader, post):
    shared = {"post": post}
    for recipe in blocks("python"):
        if recipe.page == page:
            check_output(recipe, reader.python(recipe, shared if page in CONTINUED else {}))


@pytest.mark.parametrize("recipe", blocks("js", "ts"), ids=str)
def test_a_script(recipe, reader):
    check_output(recipe, reader.output(*reader.node(reader.save(recipe))))


def test_a_refusal_is_raised_with_its_code_and_detail(post):
    with pytest.raises(RuntimeError, match=r"^illegal_move: move 2: "):
        post("/pentago/play", {"record": "1/5 2R, 1/5 2R"})


def test_no_block_is_missed_for_the_name_of_its_language():
    known = OUTPUT_LANGUAGES | RECIPE_LANGUAGES | SHELL_LANGUAGES | {"nginx", "rust", "toml", "yaml"}
    assert [str(block) for block in BLOCKS if block.language not in known] == []
