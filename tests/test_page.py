"""The page, in headless Chromium."""

import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from prosolve import puzzle

pytestmark = pytest.mark.external


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


@pytest.fixture
def page(browser, site):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(site)
    yield page
    page.close()
    assert errors == []


def solve(page, text):
    page.fill("#problem", text)
    page.press("#problem", "Control+Enter")


def test_pointing_at_a_number_lights_its_source(page, workshop):
    solve(page, workshop.replace("A workshop", "A workshop 🪑"))
    expect(page.locator("#answer")).to_contain_text("Maximum: 962")
    page.locator("#model").get_by_text("1800").hover()
    expect(page.locator("#text .lit")).to_have_text("30")
    page.locator("#model").get_by_text("130").focus()
    expect(page.locator("#text .lit")).to_have_text("130")
    page.locator("#text").get_by_text("90", exact=True).hover()
    expect(page.locator("#model .lit")).to_have_text("90")


@pytest.mark.parametrize("name", ["Product mix", "Diet", "Algebra"])
def test_each_example_is_answered_and_drawn(page, name):
    page.select_option("#example", name)
    expect(page.locator("#answer .headline")).to_contain_text("imum: ")
    expect(page.locator("#graph img")).to_be_visible()


def test_a_doubt_is_marked_and_the_algebra_can_be_corrected(page):
    solve(page, "maximize 3x + 2y subject to x + y <= 4. At most 3 of x can be sold.")
    expect(page.locator("#text .doubt").first).to_be_visible()
    expect(page.locator("#tools")).to_be_hidden()
    page.fill("#algebra", page.input_value("#algebra") + "\nx <= 3")
    page.get_by_role("button", name="Solve this algebra").press("Enter")
    expect(page.locator("#answer")).to_contain_text("Maximum: 11")


def test_the_tools_work_by_keyboard_at_phone_width(page, workshop):
    page.set_viewport_size({"width": 360, "height": 700})
    solve(page, workshop)
    expect(page.locator("#tools")).to_be_visible()
    for title in ("Explanation", "Steps", "What if"):
        page.get_by_text(title, exact=True).press("Enter")
    page.fill("#changes", "130 -> 140")
    page.press("#changes", "Control+Enter")
    for words in ("Shadow prices", "Corner points", "1000"):
        expect(page.locator("#tools")).to_contain_text(words)
    with page.expect_download() as download:
        page.get_by_role("button", name="LP", exact=True).press("Enter")
    assert "Subject To" in download.value.path().read_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_text_stays_text(page):
    solve(page, text := "<img src=x onerror=alert(1)> <b>Hello</b>")
    expect(page.locator("#text")).to_have_text(text)
    assert page.locator("#text img, #text b").count() == 0


def test_the_second_tab_answers_a_puzzle(page, serving, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    asked = {"question": "What has keys and no locks?", "choices": ["A door", "A piano"]}
    (tmp_path / "one.jsonl").write_text(json.dumps(asked | {"answer": "B"}))
    base = "sentence-transformers/all-MiniLM-L6-v2"
    options = {"method": "one-pass", "base": base, "batch_size": 2, "epochs": 40}
    puzzle.train(tmp_path / "one.jsonl", tmp_path / "model", **options)
    page.goto(serving("--puzzle-model", tmp_path / "model"))
    page.get_by_role("tab", name="Optimisation").press("ArrowRight")
    page.fill("#question", asked["question"])
    page.fill("#choices", "\n".join(asked["choices"]))
    page.press("#choices", "Control+Enter")
    expect(page.locator("#puzzle-answer .headline")).to_have_text("A piano")
