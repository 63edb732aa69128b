"""The stream's recipe, behind a gateway that splits, cuts or holds open what it passes on."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from pages import blocks

FIRST = json.dumps({"outcome": "unknown", "chances": {"win": 0.5}, "final": False}) + "\n"
LAST = json.dumps({"outcome": "win", "chances": {"win": 1}, "final": True}) + "\n"


@contextmanager
def gateway(pieces: list[str], *, waits_for_hang_up: bool = False) -> Iterator[str]:
    """Its address. It answers with `pieces`, and then ends the body as if that were all."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            self.rfile.read(int(self.headers["content-length"]))
            self.send_response(200)
            self.end_headers()
            for piece in pieces:
                self.wfile.write(piece.encode())
                time.sleep(0.05)
            if waits_for_hang_up:
                self.rfile.read()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"


def recipe():
    return blocks("js", heading="A stream")[-1]


def test_a_line_may_come_in_pieces(reader):
    with gateway([FIRST[:9], FIRST[9:] + FIRST + LAST[:9], LAST[9:]]) as address:
        printed = reader.output(*reader.node(reader.save(recipe(), address)))
    assert printed == "unknown 0.5\nunknown 0.5\nwin 1\n"


@pytest.mark.parametrize("pieces", [[], [FIRST], [FIRST, LAST[:-9]]], ids=["at once", "after a line", "in a line"])
def test_a_stream_that_is_cut_is_an_error(reader, pieces):
    with gateway(pieces) as address:
        finished = reader.run(*reader.node(reader.save(recipe(), address)))
    assert finished.returncode == 1
    assert "Error: the stream was cut short" in finished.stderr


def test_leaving_the_loop_hangs_up(reader):
    with gateway([FIRST], waits_for_hang_up=True) as address:
        script = reader.save(recipe(), address)
        script.write_text(script.read_text().replace("console.log(outcome, chances.win);", "break;"))
        # Node.js does not exit while the connection is open.
        assert reader.output(*reader.node(script)) == ""
