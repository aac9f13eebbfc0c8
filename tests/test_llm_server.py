"""The protocol, against the real server that .ci/llama-server starts.

Its model is far too small to read a problem, so nothing here measures accuracy.
"""

import os
import time
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest

from prosolve import puzzle
from prosolve.errors import ProsolveError
from prosolve.runtime.chat import ask

pytestmark = pytest.mark.external

MODEL = "SmolLM2-135M-Instruct"
START_SECONDS = 300  # The first start installs the server and converts the model.


@pytest.fixture(scope="module")
def url():
    url = os.environ.get("PROSOLVE_TEST_LLM_URL")
    if not url:
        pytest.skip("PROSOLVE_TEST_LLM_URL is not set")
    deadline = time.monotonic() + START_SECONDS
    while True:
        try:
            with urlopen(urljoin(url, "/health"), timeout=5):
                return url
        except OSError as error:
            if time.monotonic() > deadline:
                pytest.fail(f"{url} was not ready in {START_SECONDS} seconds: {error}")
            time.sleep(0.5)


@pytest.fixture(autouse=True)
def environment(url, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)


def test_a_reply_arrives():
    assert "Paris" in ask(MODEL, [{"role": "user", "content": "What is the capital of France?"}])


def test_a_prompt_past_the_context_is_an_error():
    with pytest.raises(ProsolveError, match="400: it refused the request"):
        ask(MODEL, [{"role": "user", "content": "mugs and bowls " * 2000}])


def test_a_solve_ends_in_a_result_or_the_cut_off_error(run):
    problem = b"A mug earns $5 and takes 2 kg of clay. There are 40 kg of clay. Maximize earnings."
    done = run("lp", "solve", "-", "--llm", MODEL, "--json", stdin=problem)
    (result,) = done.lines
    if result["status"] == "error":
        assert (done.status, done.err.count("\n")) == (1, 1)
        assert "cut off" in done.err
    elif result["status"] == "unsure":
        assert (done.status, done.err, result["objective"]) == (3, "", None)
        assert result["doubts"]
    else:
        assert (done.status, done.err, result["doubts"]) == (0, "", [])
        assert result["program"]


def test_a_puzzle_ends_in_an_option_or_a_clear_error():
    choices = ["A piano", "A door"]
    try:
        assert puzzle.answer("What has keys and no locks?", choices, llm=MODEL).answer in choices
    except ProsolveError as error:
        assert "cut off" in str(error) or "does not name one option" in str(error)
