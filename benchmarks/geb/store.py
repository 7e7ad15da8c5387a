"""Finished measurements, one a line, so that a stopped command goes on where it was."""

import hashlib
import json
import sys
from collections.abc import Callable
from typing import Any

from filelock import FileLock, Timeout
from setting import Setting

from figcorpus.caches import cache_folder


def measured(setting: Setting, key: dict[str, Any], measure: Callable[[], Any]) -> Any:
    """Return what is stored under a key, measuring it first if need be.

    It is None if it is not to be measured now, or if another process is measuring it.
    """
    key = json.loads(json.dumps({**key, "channels": [setting.name(each) for each in "GEB"]}))
    if (found := _stored(setting, key)) is not None or not setting.train:
        return found
    locks = cache_folder() / "geb-benchmark"
    locks.mkdir(parents=True, exist_ok=True)
    name = hashlib.sha256(json.dumps([str(setting.folder), key]).encode()).hexdigest()[:32]
    try:
        lock = FileLock(locks / f"{name}.lock").acquire(blocking=False)
    except Timeout:
        return None
    with lock:
        if (found := _stored(setting, key)) is None:
            print(*(f"{k}={v}" for k, v in key.items() if k != "channels"), file=sys.stderr)
            found = measure()
            with (setting.folder / "runs.jsonl").open("a", encoding="utf-8") as file:
                file.write(json.dumps({"key": key, "result": found}, separators=(",", ":")) + "\n")
    return found


def _stored(setting: Setting, key: dict[str, Any]) -> Any:
    path = setting.folder / "runs.jsonl"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return next((each["result"] for each in map(json.loads, lines) if each["key"] == key), None)
