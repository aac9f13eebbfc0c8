"""The LLM reader, against a mock of an OpenAI-compatible server."""

import json

import pytest
from mock_llm import KEY, SILENCE, completion

from prosolve.runtime import chat

POTTERY = (
    "A pottery makes mugs and bowls. A mug earns $5 and a bowl earns $7. A mug takes 2 kg of clay "
    "and a bowl takes 4 kg. There are 80 kg of clay. It can sell at most 30 mugs. "
    "How can it earn the most?"
)
RIGHT = """\
maximize 5 mugs + 7 bowls
subject to
  clay: 2 mugs + 4 bowls <= 80
  sales: mugs <= 30
integer mugs, bowls
"""
INVENTED = RIGHT.replace("80", "85")
DROPPED = RIGHT.replace("  sales: mugs <= 30\n", "")


@pytest.fixture(autouse=True)
def right_by_default(server):
    server.replies = [RIGHT]


@pytest.fixture
def solve(server, run):
    def solve(*replies, text=POTTERY, flags=("--json",)):
        server.replies = replies
        server.requests.clear()
        done = run("lp", "solve", "-", "--llm", "potter", *flags, stdin=text.encode())
        done.result = done.lines and done.lines[0]
        return done

    return solve


def assert_answered(done, objective):
    assert (done.result["doubts"], done.status, done.err) == ([], 0, "")
    assert done.result["objective"] == pytest.approx(objective)


def assert_error(done, words):
    assert (done.status, done.result["status"], done.err.count("\n")) == (1, "error", 1)
    assert words in done.err


def quoted(number, text=POTTERY):
    return [text[start:end] for start, end in number["spans"]]


def test_a_right_reply_gives_the_optimum_with_sources_in_the_text(solve):
    done = solve(RIGHT)
    assert_answered(done, 185)
    assert done.result["values"] == {"mugs": 30, "bowls": 5}
    sources = done.result["sources"]
    clay, sales = sources["constraints"]
    numbers = [*sources["objective"]["terms"].values(), *clay["terms"].values(), clay["limit"]]
    assert [quoted(number) for number in numbers] == [["5"], ["7"], ["2"], ["4"], ["80"]]
    assert POTTERY[slice(*sales["span"])] == "It can sell at most 30 mugs."


def test_the_request_has_the_model_the_key_and_the_text(solve, server):
    solve(RIGHT)
    (request,) = server.requests
    assert (request["path"], request["key"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert (request["model"], request["temperature"]) == ("potter", 0)
    assert request["messages"][-1] == {"role": "user", "content": POTTERY}


@pytest.mark.parametrize(
    "reply",
    [
        f"Here it is:\n```text\n{RIGHT}```\nGood luck!",
        f"<think>Perhaps minimize 3 mugs + 9 bowls.</think>\n{RIGHT}",
        f"```\n{RIGHT}```".replace("\n", "\r\n"),
        RIGHT.replace("clay:", "clay_that_the_pottery_has_in_store:"),
        RIGHT.replace("integer", "  sign: bowls >= 0\ninteger"),
        f"unused: none\n{RIGHT}",
    ],
    ids=["fence", "thinking", "crlf", "long line", "not negative", "unused first"],
)
def test_the_dress_of_a_reply_does_not_matter(solve, server, reply):
    assert_answered(solve(reply), 185)
    assert len(server.requests) == 1


def test_unit_arithmetic(solve):
    text = f"{POTTERY} A mug is fired for 10 minutes and a bowl for 15. The kiln runs for 6 hours."
    done = solve(f"{RIGHT}kiln: 10 mugs + 15 bowls <= 6 * 60", text=text)
    assert_answered(done, 178)
    limit = done.result["sources"]["constraints"][-1]["limit"]
    assert (limit["value"], quoted(limit, text)) == ("360", ["6"])
    assert sorted(limit["working"].split(" * ")) == ["6", "60"]


@pytest.mark.parametrize(
    ("words", "algebra"), [("50%", "0.5"), ("50%", "50/100"), ("half", "1/2"), ("half", "0.5")]
)
def test_a_share_may_be_written_in_several_ways(solve, words, algebra):
    text = f"{POTTERY} At least {words} of the pieces must be bowls."
    assert_answered(solve(f"{RIGHT}bowls >= {algebra} (mugs + bowls)", text=text), 158)


@pytest.mark.parametrize("joint", [". There", ", and there"])
def test_a_comparison_with_no_number(solve, joint):
    text = POTTERY.replace("30 mugs", f"30 mugs{joint} must be more bowls than mugs")
    done = solve(f"{RIGHT}mix: bowls > mugs", text=text)
    assert_answered(done, 158)
    assert "more bowls than" in text[slice(*done.result["sources"]["constraints"][-1]["span"])]
    assert '"more bowls than" is not used' in solve(RIGHT, text=text).result["doubts"][0]["message"]


def test_equal_numbers_go_to_the_words_that_fit(solve):
    text = f"It must make at least 30 pieces. {POTTERY}"
    assert_answered(solve(f"{RIGHT}pieces: mugs + bowls >= 30", text=text), 185)


def test_a_distractor_must_be_listed_as_unused(solve):
    text = f"{POTTERY} It opened in 1987."
    assert solve(RIGHT, text=text).result["status"] == "unsure"
    done = solve(f"{RIGHT}Unused: 1987", text=text)
    assert_answered(done, 185)
    assert [text[start:end] for start, end in done.result["set_aside"]] == ["1987"]


@pytest.mark.parametrize(
    ("reply", "doubt"),
    [
        (INVENTED, "the number 85 is not in the text"),
        (DROPPED, 'the number "30" is not used'),
        (f"{DROPPED}unused: 30", "looks like a limit"),
        (RIGHT.replace("<= 30", ">= 30"), "sales goes against the words"),
        (f"{RIGHT}mix: bowls >= mugs", "nothing in the text states mix"),
        (f"{RIGHT}few: bowls <= 1", "nothing in the text states few"),
        (f"{RIGHT}mugs * bowls <= 80", "is not linear"),
        (RIGHT.replace("80", "9" * 5000), "not a linear program"),
        (RIGHT.replace("80", "(" * 99 + "80" + ")" * 99), "brackets nested"),
        ("none", "not a linear program"),
        ("", "not a linear program"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_faulty_reply_is_sent_back_once_and_gets_no_answer(solve, server, reply, doubt):
    done = solve(reply)
    assert (done.status, done.result["status"], done.result["objective"]) == (3, "unsure", None)
    assert any(doubt in found["message"] for found in done.result["doubts"])
    _, repair = server.requests
    assert repair["messages"][-2] == {"role": "assistant", "content": reply}
    assert doubt in repair["messages"][-1]["content"]


def test_code_is_not_run(solve, server, tmp_path):
    trace = tmp_path / "ran"
    done = solve(f"```python\nopen({str(trace)!r}, 'w')\nprint(max(5 * 30 + 7 * 5, 0))\n```")
    assert (done.result["status"], len(server.requests)) == ("unsure", 2)
    assert not trace.exists()


def test_a_repaired_reply_is_answered(solve, server):
    assert_answered(solve(DROPPED, RIGHT), 185)
    assert len(server.requests) == 2


def test_a_repair_that_is_no_program_leaves_the_first_reading(solve):
    result = solve(INVENTED, "Sorry.").result
    assert result["status"] == "unsure"
    assert "85" in result["program"]


def test_a_rate_limit_is_retried(solve, server):
    assert_answered(solve((429, "{}"), RIGHT), 185)
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("reply", "words", "requests"),
    [
        ((429, "{}"), "429: still rate-limited", 3),
        ((500, "{}"), "500", 3),
        ((401, "{}"), "check OPENAI_API_KEY", 1),
        ((404, "{}"), "check the model's name", 1),
        (completion(RIGHT, "length"), "cut off", 1),
        (completion(RIGHT, "content_filter"), "cut off", 1),
        (completion(None), "no text", 1),
        ((200, "<html>Welcome</html>"), "not a chat completion", 1),
        ((200, '{"choices": ['), "not a chat completion", 1),
        ((200, '{"choices": []}'), "not a chat completion", 1),
        ((200, '{"choices": {}}'), "not a chat completion", 1),
    ],
)
def test_a_failing_server_gives_a_one_line_error(solve, server, reply, words, requests):
    assert_error(solve(reply), words)
    assert len(server.requests) == requests


def test_a_silent_server_times_out(solve, server, monkeypatch):
    monkeypatch.setattr(chat, "TIMEOUT_SECONDS", 0.2)
    monkeypatch.setattr(chat, "RETRIES", 1)
    assert_error(solve(SILENCE), "no reply in 0.2 seconds")
    assert len(server.requests) <= 2


def test_a_mistyped_address_is_an_error(solve, server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}v1")
    assert_error(solve(RIGHT), "OPENAI_BASE_URL")
    assert not server.requests


def test_a_local_server_needs_no_key(solve, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    assert_answered(solve(RIGHT), 185)


@pytest.mark.parametrize("flags", [(), ("--json",)])
@pytest.mark.parametrize(
    "reply",
    [
        (401, json.dumps({"error": {"message": f"{KEY} is not a valid key"}})),
        (200, f"<p>{KEY}</p>"),
        RIGHT.replace("bowls", KEY),
        f"{RIGHT}{KEY} <= <= 3",
    ],
    ids=["error", "page", "variable", "doubt"],
)
def test_an_echoed_key_is_never_shown(solve, reply, flags):
    done = solve(reply, flags=flags)
    assert done.out + done.err
    assert KEY not in done.out + done.err


def test_nothing_is_sent_without_the_option(run, server):
    done = run("lp", "solve", "-", "--json", stdin=RIGHT.encode())
    assert done.lines[0]["objective"] == 185
    assert not server.requests
