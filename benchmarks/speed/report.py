"""How long a report of 200,000 words takes to open, and to answer.

python benchmarks/speed/report.py   (needs playwright, and chromium on the PATH)

One speech is tagged, and repeated as many documents. An answer is timed in the page, from the
event to the end of the frame that shows its result. The processor time of the page's own thread
is given too, because other work on the machine hardly changes it.
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, CDPSession, sync_playwright

from figcorpus.datasets.files import data_path
from figcorpus.spelling import is_wordlike

WORDS, RUNS = 200_000, 5
PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
TIMED = f"""async ([selector, place, value]) => {{
  const node = document.querySelectorAll(selector)[place];
  await {PAINTED};
  const start = performance.now();
  if (value === null) node.click();
  else Object.assign(node, {{ value }}).dispatchEvent(new Event("input"));
  await {PAINTED};
  return (performance.now() - start) / 1000;
}}"""

# A selector, which of its matches to take, and a value to enter there instead of clicking.
ACTIONS = {
    "Click a word": ("#passage .word", 40, None),
    "Click an idiom": ("#passage .idiom", 0, None),
    "Undo": ("#undo", 0, None),
    "Move the threshold": ("#word-threshold", 0, "0.7"),
    "Turn the page": ('[data-turn="1"]', 0, None),
    "Show Density": ("#density-tab", 0, None),
    "Show Frequencies": ("#frequencies-tab", 0, None),
    "Show Concordance": ("#concordance-tab", 0, None),
    "Search it": ("#query", 0, "build*"),
    "Show Review": ("#review-tab", 0, None),
    "Finish a sentence there": (".done", 0, None),
}


def nonliteral(*arguments: object) -> None:
    subprocess.run([sys.executable, "-m", "nonliteral", *map(str, arguments)], check=True)


def make_report(folder: Path) -> Path:
    tagged, many, report = folder / "one.jsonl", folder / "many.jsonl", folder / "report.html"
    nonliteral("tag", data_path("documents/speech_biden_congress_2021.txt"), "-o", tagged)
    records = [json.loads(line) for line in tagged.read_bytes().splitlines()]
    words = sum(is_wordlike(token["text"]) for record in records for token in record["tokens"])
    copies = -(-WORDS // words)
    with many.open("w", encoding="utf-8") as file:
        for copy in range(copies):
            names = {"source": f"{copy % 4}/{copy}.txt", "doc": f"{copy}.txt"}
            file.writelines(json.dumps(record | names) + "\n" for record in records)
    nonliteral("report", many, "-o", report)
    print(f"{words * copies:,} words, {copies} documents, {report.stat().st_size / 1e6:.1f} MB\n")
    return report


def busy_seconds(session: CDPSession) -> float:
    metrics = session.send("Performance.getMetrics")["metrics"]
    return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))


def visit(browser: Browser, report: Path) -> dict[str, tuple[float, float]]:
    """Open the report in a new profile. Return each action's elapsed and processor seconds."""
    page = browser.new_page(viewport={"width": 1280, "height": 800})
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    start = time.perf_counter()
    page.goto(report.as_uri())
    page.evaluate(PAINTED)
    times = {"Open": (time.perf_counter() - start, busy_seconds(session))}
    for name, action in ACTIONS.items():
        before = busy_seconds(session)
        times[name] = (page.evaluate(TIMED, list(action)), busy_seconds(session) - before)
    page.close()
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = make_report(Path(folder))
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu"]
        )
        visits = [visit(browser, report) for _ in range(RUNS)]
        print(f"Chromium {browser.version}, medians of {RUNS} visits\n")
    print("| Action | Elapsed | Processor time |\n| --- | --- | --- |")
    for name in visits[0]:
        elapsed, busy = map(statistics.median, zip(*(each[name] for each in visits), strict=True))
        print(f"| {name} | {elapsed:.2f} s | {busy:.2f} s |")


if __name__ == "__main__":
    main()
