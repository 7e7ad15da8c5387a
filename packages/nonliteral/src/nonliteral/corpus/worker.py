"""A process of ``--jobs``. It reads a job and then tasks from a pipe, and answers each task."""

import gc
import os
import pickle
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import Any

from figcorpus import InputError
from nonliteral.corpus.tagging import Tagger

__all__: list[str] = []


def _listen(messages: SimpleQueue[Any]) -> None:
    """Pass messages on. The pipe closes however the parent ends, and this process ends with it."""
    try:
        while True:
            messages.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not get among the replies.
    gc.set_threshold(100_000)
    messages: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=[messages], daemon=True).start()
    job, tagger = messages.get(), None
    while True:
        task = messages.get()
        try:
            tagger = tagger or Tagger(job)
            reply: object = tagger(task)
        except InputError as error:
            reply = error
        replies.write(pickle.dumps(reply))
        replies.flush()


if __name__ == "__main__":
    try:
        _serve()
    except BrokenPipeError:
        pass
    except Exception:
        traceback.print_exc()
    os._exit(1)  # An ordinary exit would trip over the thread that holds standard input.
