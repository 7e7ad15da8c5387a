import os
import subprocess
import sys

# It stops short of the import, so that a failing test sends nothing either.
WATCH = """
import os, sys

def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)

sys.addaudithook(watch)
import seq_metaphor
"""


def test_onnxruntime_is_told_to_send_nothing_before_it_starts():
    variables = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    run = subprocess.run([sys.executable, "-c", WATCH], env=variables, capture_output=True)
    assert run.stdout.strip() == b"1"
