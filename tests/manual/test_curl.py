"""Every curl command gives the answer that its page shows or describes."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

import pytest

from pages import SHELL_LANGUAGES, Block, blocks

# In a search's answer, these vary from run to run, or are the engine's choice among equals.
UNPINNED = {"nodes", "elapsed_ms", "best_move", "line", "variation"}


def curl_commands() -> Iterator[Block]:
    for block in blocks(*SHELL_LANGUAGES):
        if block.language == "console":
            steps = [step.partition("\n") for step in re.split(r"^\$ ", block.code, flags=re.MULTILINE)]
            commands = [replace(block, code=code, shown=shown) for code, _, shown in steps]
        else:
            commands = [block]
        yield from (command for command in commands if re.search(r"\bcurl\b", command.code))


def request_of(command: Block) -> dict:
    return json.loads(re.search(r"-d '([^']*)'", command.code)[1])


def check_solution(command: Block, answer: dict, post) -> None:
    """Its variation is its line, which starts with its best move and wins in its plies."""
    review = post("/pentago/review", request_of(command) | {"record": answer["variation"], "time_limit_ms": 1})
    assert [entry["move"] for entry in review["moves"]] == answer["line"]
    assert (review["winner"], len(answer["line"]), answer["line"][0]) == (1, answer["plies"], answer["best_move"])


def check_stream(*answers: dict) -> None:
    assert [answer["final"] for answer in answers] == [False] * (len(answers) - 1) + [True]
    assert all(len(answer["moves"]) == 3 for answer in answers)


def check_bot(answer: dict) -> None:
    assert answer["move"] == {"pos": [3, 5], "rot": [[0, 1], [0, 0]]}
    assert (answer["winner"], answer["outcome"], answer["chances"]) == (1, None, None)


def check_review(answer: dict) -> None:
    [entry] = answer["moves"]
    assert (entry["before"], entry["after"], entry["verdict"]) == ("win", "loss", "mistake")


# For the commands whose answer is described only in words.
DESCRIBED = {
    "POST /pentago/solve/stream": check_stream,
    "POST /pentago/bot": check_bot,
    "POST /pentago/review": check_review,
}


@pytest.mark.parametrize("command", list(curl_commands()), ids=str)
def test_a_command_gives_its_answer(command, reader, post):
    printed = reader.shell(command)
    if command.shown is None:
        DESCRIBED[command.heading](*map(json.loads, printed.splitlines()))
        return
    answer, shown = json.loads(printed), json.loads(command.shown)
    assert list(answer) == list(shown)
    unpinned = set()
    if "nodes" in shown:
        check_solution(command, answer, post)
        check_solution(command, shown, post)
        unpinned = UNPINNED
    for key in shown.keys() - unpinned:
        assert answer[key] == shown[key], key


def test_the_commands_are_found():
    headings = {command.heading for command in curl_commands()}
    assert headings > DESCRIBED.keys() | {"winning-moves"}
