import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

from nonliteral.cli import app
from nonliteral.corpus.ray_start import keep_to_this_machine

keep_to_this_machine()  # Before any test imports Ray.

HERE = Path(__file__).parent
MODEL = ("--model", str(HERE.parent / "nonliteral/fusion_format_1/encoder"))
COMMAND = ("corpus", "texts", *MODEL, "--idioms", "mine.txt", "--shard-words", "20")
PATIENCE = 180  # Seconds. Only a test that fails waits for so long.
TEXTS = {
    "a.txt": "“Prices soared,” she said.\r\nHopes\u2028faded. 🧊",
    "b.txt": "",
    "c.txt": " ".join(f"Joke number {number} broke the ice." for number in range(60)),
    "d.csv": "id,party,text\n1,Red,Birds soared over the ice.\n2,Blue,\n3,,The hammer broke.\n",
    "e.srt": "1\n00:00:01,000 --> 00:00:02,500\nWe spilled the beans.\n",
}


@pytest.fixture(autouse=True)
def _texts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.txt").write_text("joke number\ta gloss")
    Path("texts").mkdir()
    for name, text in TEXTS.items():
        Path("texts", name).write_bytes(text.encode())


@pytest.fixture
def run():
    """Run the command line in this process, check its exit status, and return its messages."""

    def invoke(*arguments, status=0):
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return result.stderr

    return invoke


@pytest.fixture
def corpus(run):
    """Run `corpus` over the texts."""
    return lambda *arguments, status=0: run(*COMMAND, *arguments, status=status)


@pytest.fixture
def records():
    """Read a folder's JSON Lines. Scores equal any that are within the documented 0.001."""

    def near(number):
        return pytest.approx(float(number), abs=0.001)

    def read(folder):
        lines = b"".join(path.read_bytes() for path in sorted(Path(folder).glob("*.jsonl")))
        return [json.loads(line, parse_float=near) for line in lines.splitlines()]

    return read


@pytest.fixture
def ray_folder(monkeypatch):
    """Keep Ray's files apart from the user's. Its sockets need a shorter path than `tmp_path`."""
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as folder:
        monkeypatch.setenv("RAY_TMPDIR", folder)
        monkeypatch.setenv("RAY_raylet_start_wait_time_s", str(PATIENCE))
        yield folder


class Driver:
    """A run of ``driver.py``, whose workers note each step and wait to be told to take it."""

    def __init__(self, process):
        self.process = process

    def steps(self, kind):
        """Return the node and the process of each step of a kind so far."""
        noted = (path.name.split("-") for path in Path("steps").glob(f"{kind}-*"))
        return [(node, int(pid)) for _, node, pid, _ in noted]

    def allow(self, tasks):
        """Let the workers go on until they have ended so many tasks."""
        for number in range(tasks):
            Path("steps", f"allow-{number}").touch()

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert self.process.poll() is None, Path("messages").read_text()
            assert time.monotonic() < deadline, Path("messages").read_text()
            time.sleep(0.1)
        return found

    def end(self):
        """Wait for the end, and return the exit status and the messages."""
        return self.process.wait(PATIENCE), Path("messages").read_text()


@pytest.fixture
def drive(ray_folder):
    """Start `corpus` over the texts in a process of its own, as Ray changes the one it is in."""

    @contextmanager
    def start(*arguments):
        Path("steps").mkdir()
        command = [sys.executable, "-P", HERE / "driver.py", *COMMAND, *arguments]
        with open("messages", "wb") as file:
            process = subprocess.Popen(command, stdout=file, stderr=file, start_new_session=True)
        try:
            yield Driver(process)
        finally:
            process.terminate()
            try:
                process.wait(60)
            finally:
                process.kill()  # A local Ray ends with its driver.
                process.wait()

    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(start(*arguments))
