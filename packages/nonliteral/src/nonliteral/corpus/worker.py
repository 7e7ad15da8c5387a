"""A process of ``--jobs``. It reads a job and then tasks from a pipe, and answers each task."""

import gc
import os
import sys
import threading
import traceback
from queue import SimpleQueue

from figcorpus import InputError
from nonliteral.corpus.messages import pack_reply, receive, send, unpack_job, unpack_task
from nonliteral.corpus.tagging import Tagger


def _listen(messages: SimpleQueue[bytes]) -> None:
    """Pass messages on. The pipe closes however the parent ends, and this process ends with it."""
    try:
        while True:
            messages.put(receive(sys.stdin.buffer))
    finally:
        os._exit(0)


def _serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not get among the replies.
    gc.set_threshold(100_000)
    messages: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[messages], daemon=True).start()
    job, tagger = unpack_job(messages.get()), None
    while True:
        task = unpack_task(messages.get())
        try:
            tagger = tagger or Tagger(job)
            reply = pack_reply(tagger(task))
        except InputError as error:
            reply = pack_reply(error)
        send(replies, reply)


if __name__ == "__main__":
    try:
        _serve()
    except BrokenPipeError:
        pass
    except Exception:
        traceback.print_exc()
    os._exit(1)  # An ordinary exit would trip over the thread that holds standard input.
