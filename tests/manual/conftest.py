"""The real binary, and a reader of the manual who calls it."""

import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator

import pytest

from pages import ROOT, blocks
from reader import Reader


@pytest.fixture(scope="session")
def address(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    binary = os.environ.get("WINNING_MOVES_BINARY", ROOT / "target/debug/winning-moves")
    log = tmp_path_factory.mktemp("service") / "log"
    with log.open("w") as output, subprocess.Popen([binary, "--port", "0"], env={}, stdout=output) as service:
        try:
            while not (listening := re.search(r"listening on http://(\S+)\n", log.read_text())):
                assert service.poll() is None, "the service did not start"
                time.sleep(0.05)
            yield listening[1]
        finally:
            service.terminate()


@pytest.fixture(scope="session")
def reader(tmp_path_factory: pytest.TempPathFactory, address: str) -> Iterator[Reader]:
    reader = Reader(tmp_path_factory.mktemp("reader"), address)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("no_proxy", "127.0.0.1")
        patch.syspath_prepend(reader.folder)
        reader.prepare()
        yield reader


@pytest.fixture(scope="session")
def post(reader: Reader) -> Callable[[str, dict], dict]:
    """The function of the first Python recipe."""
    [recipe] = blocks("python", heading="Python")
    names = {}
    reader.python(recipe, names)
    return names["post"]
