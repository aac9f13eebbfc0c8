import io
import json
import re
import subprocess
import sys
import threading
from http.server import ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from mock_llm import KEY, Handler

from prosolve.cli.main import main

ROOT = Path(__file__).parent.parent


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def workshop():
    return (ROOT / "examples" / "workshop.txt").read_text()


@pytest.fixture
def data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public data sets are not beside the project")
    return folder


@pytest.fixture
def run(capsys, monkeypatch):
    """Runs the command line in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        lines = [json.loads(line) for line in out.splitlines()] if "--json" in arguments else None
        return SimpleNamespace(status=status, out=out, err=err, lines=lines)

    return run


@pytest.fixture
def server(monkeypatch):
    """An LLM on this machine that gives `server.replies`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.requests, server.closing = [], [], threading.Event()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=server.serve_forever, args=[0.002], daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture(scope="session")
def serving():
    """Starts `prosolve serve` with some options, and gives its address."""
    started = []

    def serving(*options):
        command = [sys.executable, "-m", "prosolve", "serve", "--port", "0", *options]
        started.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return re.search(r"http://127\.0\.0\.1:\d+", started[-1].stdout.readline())[0]

    yield serving
    for process in started:
        process.terminate()
        process.communicate()


@pytest.fixture(scope="session")
def site(serving):
    return serving()


@pytest.fixture
def record():
    """A problem written for these tests, in NL4Opt's format."""
    marked = (
        "A nursery pots [VAR ferns] and [VAR palms]. A [VAR fern] needs [PARAM 2] bags of soil and "
        "a [VAR palm] needs [PARAM 5] bags. There are [LIMIT 200] bags of soil "
        "[CONST_DIR available]. [CONST_DIR At least] [LIMIT 20%] of the plants must be "
        "[VAR palms], and there must be [CONST_DIR more] [VAR ferns] than [VAR palms]. "
        "The [OBJ_NAME profit] is $[PARAM 5] per "
        "[VAR fern] and $[PARAM 9] per [VAR palm]. How can it [OBJ_DIR maximize] [OBJ_NAME profit]?"
    )
    text, spans = "", []
    for position, piece in enumerate(marked.replace("]", "[").split("[")):
        if position % 2:
            label, piece = piece.split(" ", 1)
            spans.append({"start": len(text), "end": len(text) + len(piece), "label": label})
        text += piece
    at_least, at_most = {"operator": "GREATER_OR_EQUAL"}, {"operator": "LESS_OR_EQUAL"}
    soil = {"fern": "2", "palm": "5"}
    fields = {
        "document": text,
        "spans": spans,
        "order_mapping": {"ferns": 1, "fern": 1, "palms": 0, "palm": 0},
        "obj_declaration": {"direction": "maximize", "terms": {"fern": "5", "palm": "9"}},
        "const_declarations": [
            {"type": "linear", "direction": "available", "limit": "200", "terms": soil, **at_most},
            {"type": "ratio", "direction": "At least", "limit": "20%", "var": "palms", **at_least},
            {"type": "xy", "direction": "more", "x_var": "ferns", "y_var": "palms", **at_least},
        ],
    }
    return {"nursery": fields}
