import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from programs import POTTERY

import prosolve


@pytest.fixture
def request_to(site):
    def request_to(path, body=None, **headers):
        connection = HTTPConnection(urlsplit(site).netloc, timeout=60)
        data = json.dumps(body) if isinstance(body, dict) else body
        headers = {"Content-Type": "application/json"} | headers
        connection.request("GET" if body is None else "POST", path, data, headers)
        with connection.getresponse() as reply:
            reply.content = reply.read()
        connection.close()
        if reply.headers["Content-Type"] == "application/json":
            reply.content = json.loads(reply.content)
        return reply

    return request_to


def test_a_request_gives_what_the_python_call_does(request_to, workshop):
    reply, result = request_to("/api/solve", {"text": workshop}).content, prosolve.solve(workshop)
    assert reply.pop("in_words")["headline"] == "Maximum: 962"
    assert reply == result.to_json()
    assert request_to("/api/explain", {"text": workshop}).content["report"] == str(result.explain())


@pytest.mark.parametrize(
    ("path", "more", "expected"),
    [
        ("steps", {}, "the optimum is 190"),
        ("what-if", {"changes": ["80 -> 90"]}, "210"),
        ("check", {"algebra": POTTERY}, "says the same"),
        ("export/lp", {}, "Subject To"),
        ("plot/svg", {}, "<svg"),
    ],
)
def test_each_tool(request_to, path, more, expected):
    assert expected in str(request_to(f"/api/{path}", {"text": POTTERY, **more}).content)


@pytest.mark.parametrize(
    ("path", "body", "message"),
    [
        ("solve", {"text": " "}, "empty"),
        ("solve", {"text": "a \ud800"}, "nicode"),
        ("solve", {"text": "x" * 30_000}, "limit is 20,000"),
        ("solve", {"text": POTTERY, "llm": "name"}, "llm"),
        ("solve", "{", "JSON"),
        ("export/doc", {"text": POTTERY}, "not as '.doc'"),
        ("puzzle", {"question": "Why?", "choices": ["Yes", "No"]}, "--puzzle-model"),
    ],
)
def test_bad_input_gets_its_cause(request_to, path, body, message):
    reply = request_to(f"/api/{path}", body)
    assert reply.status == 422
    assert message in reply.content["error"]


def test_other_sites_and_oversized_requests_are_refused(request_to, site):
    problem = {"text": POTTERY}
    assert request_to("/api/solve", problem, Origin=site).status == 200
    for headers in (
        {"Origin": "http://example.test"},
        {"Origin": "null"},
        {"Host": "example.test"},
    ):
        assert request_to("/api/solve", problem, **headers).status == 403
    assert request_to("/api/solve", "", **{"Content-Length": "600000"}).status == 413
    assert request_to("/api/solve", "0\r\n\r\n", **{"Transfer-Encoding": "chunked"}).status == 411


def test_the_page_needs_nothing_from_outside(request_to):
    page = request_to("/")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert b"//" not in page.content
    assert "/api/solve" in request_to("/openapi.json").content["paths"]


def test_twenty_clients_at_once(request_to, workshop):
    texts = [workshop.replace("130", str(100 + n)) for n in range(40)]
    texts += [POTTERY.replace("80", str(70 + n)) for n in range(20)]

    def optimum(text):
        assert request_to("/api/explain", {"text": text, "best_guess": True}).status == 200
        return request_to("/api/solve", {"text": text, "best_guess": True}).content["objective"]

    with ThreadPoolExecutor(20) as clients:
        found = list(clients.map(optimum, texts))
    assert found == [prosolve.solve(text, best_guess=True).objective for text in texts]
