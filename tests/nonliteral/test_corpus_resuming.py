"""However a corpus run ends, the same command finishes it with nothing lost or doubled."""

import errno
import json
import os
import shutil
import signal
from itertools import count
from pathlib import Path

import pytest

MODEL = ("--model", str(Path(__file__).parent / "fusion_format_1/encoder"))
COMMAND = ("corpus", "texts", *MODEL, "--shard-words", "10", "-o", "out")
TEXTS = {
    "a.txt": ["Her joke broke the ice."],
    "b.txt": ["Prices soared."],
    "c.txt": [f"Hammer number {number} broke again." for number in range(6)],
    "d.txt": ["Hopes faded."],
}
# The real command, which stands still when its third shard is about to get its name.
PAUSING = """
import os, sys, time
from nonliteral.cli import main

def pause(event, arguments):
    if event == "os.rename" and str(arguments[1]).endswith(".jsonl"):
        if len([name for name in os.listdir("out") if name.endswith(".jsonl")]) == 2:
            print("paused", flush=True)
            time.sleep(600)

sys.addaudithook(pause)
main()
"""


def write(texts):
    """Write the inputs, and return the sentences that a finished folder has."""
    shutil.rmtree("texts", ignore_errors=True)
    Path("texts").mkdir()
    for name, sentences in texts.items():
        Path("texts", name).write_text(" ".join(sentences))
    return [sentence for name in sorted(texts) for sentence in texts[name]]


def sentences(folder="out"):
    """Read the folder as a user would. A shard that is not whole fails the test."""
    shards = [path.read_bytes() for path in sorted(Path(folder).glob("*.jsonl"))]
    assert all(shard.endswith(b"\n") for shard in shards)
    return [json.loads(line)["text"] for shard in shards for line in shard.splitlines()]


@pytest.fixture
def finish(run):
    """Run the command to its end, and return the folder's sentences."""

    def invoke(folder="out"):
        result = run(*COMMAND, "-o", folder)
        assert result.exit_code == 0, result.stderr
        others = {name for name in os.listdir(folder) if not name.endswith(".jsonl")}
        assert others - {".lock"} == {"manifest.json"}
        return sentences(folder)

    return invoke


@pytest.fixture
def states(finish, monkeypatch):
    """Finish the folder, and return a copy of it as it stood after each step on the disk."""

    def record():
        copies = []

        def copying(step):
            def call(*arguments, **options):
                step(*arguments, **options)
                copies.append(shutil.copytree("out", f"state-{len(copies)}"))

            return call

        with monkeypatch.context() as patch:
            for name in ("fsync", "replace", "unlink"):
                patch.setattr(os, name, copying(getattr(os, name)))
            finish()
        return copies

    return record


def test_a_run_cut_off_after_any_step_is_finished(finish, states):
    expected, sizes = write(TEXTS), set()
    for state in states():
        sizes.add(len(found := sentences(state)))
        assert found == expected[: len(found)]
        assert finish(state) == expected
    assert sizes == {0, 2, 4, 6, 8, 9}


def test_an_update_cut_off_after_any_step_is_finished(finish, states):
    write(TEXTS)
    finish()
    expected = write(TEXTS | {"b.txt": ["Birds soared."], "c2.txt": ["Nobody came."]})
    copies = states()
    assert any(Path(state, ".spare").exists() for state in copies)
    for state in copies:
        assert len(set(found := sentences(state))) == len(found)
        assert finish(state) == expected


def test_a_disk_that_fills_during_any_write_loses_nothing(run, finish, monkeypatch):
    expected = write(TEXTS)

    def filling_at(last):
        writes = count()

        def fsync(file):
            if next(writes) >= last:
                os.ftruncate(file, max(0, os.fstat(file).st_size - 9))
                raise OSError(errno.ENOSPC, "No space left on device")

        return fsync

    for last in count():
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", filling_at(last))
            result = run(*COMMAND, "-o", f"out-{last}")
        if result.exit_code == 0:
            break
        assert result.exit_code == 1
        assert f"out-{last} cannot be written: No space left on device" in result.stderr
        assert set(sentences(f"out-{last}")) <= set(expected)
        assert finish(f"out-{last}") == expected
    assert last > 10  # Five shards, each with its entry in the journal.


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize(
    ("name", "jobs", "status"), [("SIGKILL", "1", -9), ("SIGKILL", "2", -9), ("SIGINT", "2", 130)]
)
def test_a_live_run_keeps_others_out_and_a_stopped_one_is_finished(
    run, finish, spawn, name, jobs, status
):
    expected = write(TEXTS)
    with spawn("-c", PAUSING, *COMMAND, "--jobs", jobs) as process:
        try:
            assert process.stdout.readline() == b"paused\n"
            before = {path: path.read_bytes() for path in Path("out").iterdir()}
            second = run(*COMMAND)
            assert (second.exit_code, "Another run is writing to out" in second.stderr) == (2, True)
            assert {path: path.read_bytes() for path in Path("out").iterdir()} == before
            process.send_signal(signal.Signals[name])
            # Workers share this pipe, so it closes only when they have ended too.
            _, messages = process.communicate(timeout=120)
        finally:
            process.kill()
    assert process.returncode == status
    assert b"Traceback" not in messages
    assert (b"run the same command again" in messages) == (name == "SIGINT")
    kept = {path: path.stat().st_mtime_ns for path in Path("out").glob("*.jsonl")}
    assert len(kept) == 2
    assert finish() == expected
    assert {path: path.stat().st_mtime_ns for path in kept} == kept


def test_an_input_that_changes_during_the_run_is_left_for_the_next(run, finish, monkeypatch):
    expected = write(TEXTS)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", lambda _: Path("texts/d.txt").write_text("Hopes rose again."))
        result = run(*COMMAND)
    assert (result.exit_code, sentences()) == (1, expected[:-1])
    assert "d.txt changed during the run" in result.stderr
    assert finish() == [*expected[:-1], "Hopes rose again."]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
def test_ctrl_c_while_the_workers_start_is_quiet(run, spawn):
    write(TEXTS)
    # A terminal signals the whole group. With no PATH, there is no pgrep to stop workers with.
    program = """
import os, signal, time
from nonliteral.cli import main
from nonliteral.corpus import processes

os.setsid()
processes.core_count = lambda: 2
processes.wait = lambda *_: (time.sleep(0.1), os.killpg(0, signal.SIGINT), time.sleep(600))
main()
"""
    with spawn("-c", program, *COMMAND, "--jobs", "2", PATH="") as process:
        _, messages = process.communicate(timeout=120)
    assert (process.returncode, messages.splitlines()) == (
        130,
        [b"Stopped. Finished shards are kept: run the same command again to go on."],
    )
