"""Reports are made from labels written here, so that no test depends on a model's scores."""

import csv
import json
import os
import re
import shutil
from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner
from playwright.sync_api import sync_playwright

from nonliteral.cli import app
from nonliteral.cli.options import ModelChoice

# A token is word/POS/score/lemma, and all but the word may be left out.
SPEECHES = {
    "talks/left/a.txt": [
        "Prices/NOUN/0.1/price soared/VERB/0.9/soar in/ADP/0.8 May/PROPN .",
        "Her joke/NOUN broke/VERB/0.7/break the ice/NOUN/0.45 .",
    ],
    "talks/left/b.txt": ["Hopes/NOUN/0.2/hope soar/VERB/0.6 and fade/VERB/0.52 ."],
    "talks/right/c.txt": [
        "The ship/NOUN broke/VERB/0.2/break the ice/NOUN/0.1 .",
        "Birds/NOUN/0.1/bird soar/VERB/0.3 over debts/NOUN/0.95/debt .",
    ],
}
ICE_SCORES = {"Her": 0.9, "The": 0.25}


def _record(source, number, marked, start):
    tokens, text = [], ""
    for piece in marked.split():
        word, *given = piece.split("/") if re.search(r"/[A-Z]{3}", piece) else [piece]
        defaults = ["X" if word != "." else "PUNCT", 0, word.lower()]
        pos, score, lemma = given + defaults[len(given) :]
        text += word if word == "." or not text else f" {word}"
        end, score = start + len(text), float(score)
        place = {"text": word, "start": end - len(word), "end": end}
        tokens.append(
            place | {"lemma": lemma, "pos": pos, "metaphor": score >= 0.5, "score": score}
        )
    idioms = []
    if found := re.search("broke the ice", text):
        score = ICE_SCORES.get(text.split()[0], 0.9)
        place = {"text": found[0], "start": start + found.start(), "end": start + found.end()}
        reading = {"figurative": score >= 0.5, "score": score, "gloss": "ease a first meeting"}
        idioms.append({"idiom": "break the ice"} | place | reading)
    names = {"source": source, "doc": source.rpartition("/")[2], "sentence": number}
    place = {"start": start, "end": start + len(text), "text": text}
    return names | place | {"tokens": tokens, "idioms": idioms}


@pytest.fixture
def labelled():
    """Turn documents, written as SPEECHES is, into tag's records."""

    def make(documents=SPEECHES):
        records = []
        for source, sentences in documents.items():
            for number, marked in enumerate(sentences):
                start = records[-1]["end"] + 1 if number else 0
                records.append(_record(source, number, marked, start))
        return records

    return make


@pytest.fixture(scope="session", autouse=True)
def _load_each_model_once():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ModelChoice, "load", cache(ModelChoice.load))
        yield


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the command line in an empty folder, and check its exit status."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return result

    return invoke


@pytest.fixture(scope="session")
def browser():
    program = os.environ.get("NONLITERAL_CHROMIUM") or shutil.which("chromium")
    if not program:
        pytest.skip("needs Chromium: put chromium on the PATH, or set NONLITERAL_CHROMIUM")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture(scope="session")
def _tab(browser):
    """One tab for all the tests, because a new one takes longer than most of them."""
    context = browser.new_context(offline=True, viewport={"width": 1280, "height": 800})
    context.set_default_timeout(15_000)
    return context.new_page()


@pytest.fixture
def page(_tab):
    """The tab. A script error, a dialogue or a request for anything but a file fails the test."""
    problems = []
    listeners = {
        "pageerror": lambda error: problems.append(error.stack),
        "console": lambda message: problems.append(message.text),
        "dialog": lambda dialog: (problems.append(dialog.type), dialog.accept()),
        "request": lambda sent: sent.url.startswith("file:") or problems.append(sent.url),
    }
    for event, listener in listeners.items():
        _tab.on(event, listener)
    yield _tab
    _tab.evaluate("location.protocol === 'file:' && localStorage.clear()")
    _tab.emulate_media(media="null", color_scheme="light")
    _tab.set_viewport_size({"width": 1280, "height": 800})
    for event, listener in listeners.items():
        _tab.remove_listener(event, listener)
    assert not problems


@pytest.fixture
def show(run, page, labelled, tmp_path):
    """Open the report of some records, by default the speeches, or of inputs named by a string."""

    def open_report(inputs=None, *options):
        if not isinstance(inputs, str):
            lines = [json.dumps(record) + "\n" for record in inputs or labelled()]
            Path(inputs := "labels.jsonl").write_text("".join(lines), encoding="utf-8")
        run("report", inputs, "-o", "report.html", *options)
        page.goto((tmp_path / "report.html").as_uri())
        return page

    return open_report


@pytest.fixture
def download(page, tmp_path):
    """Press a download button, and return the file."""

    def press(selector):
        with page.expect_download() as pending:
            page.locator(selector).dispatch_event("click")
        # Chromium drops downloads beyond ten a second.
        page.wait_for_timeout(100)
        return Path(shutil.copy(pending.value.path(), tmp_path / pending.value.suggested_filename))

    return press


@pytest.fixture
def table(download):
    """Download a card's table, as a dict for each row."""

    def read(card):
        with download(f"#{card} .csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return read


@pytest.fixture
def corrections(download):
    """Download the corrections, as records."""
    return lambda: [
        json.loads(line)
        for line in download("#download-corrections").read_text(encoding="utf-8").splitlines()
    ]
