import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

import nonliteral
from nonliteral.cli import app


@pytest.fixture(scope="session")
def analyzer():
    return nonliteral.load()


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the command line in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, stdin=None):
        return CliRunner().invoke(app, list(arguments), input=stdin, catch_exceptions=False)

    return invoke


@pytest.fixture
def tag(run):
    """Run `tag` successfully, and return its records."""

    def invoke(*arguments, stdin=None):
        result = run("tag", "--format", "jsonl", *arguments, stdin=stdin)
        assert result.exit_code == 0, result.stderr
        return [json.loads(line) for line in result.stdout.splitlines()]

    return invoke


@pytest.fixture
def spawn(tmp_path):
    """Start Python as a process of its own, for what depends on real streams and fresh imports."""

    def start(*arguments, **variables):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [sys.executable, *arguments]
        return subprocess.Popen(command, cwd=tmp_path, env=os.environ | variables, **pipes)

    return start
