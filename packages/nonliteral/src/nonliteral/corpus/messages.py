"""What passes between a run and its workers, as bytes: JSON, and after it a shard's contents."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import IO

from figcorpus import InputError
from idiom_fusion import Idiom
from nonliteral.corpus.manifest import Piece
from nonliteral.corpus.reading import Row
from nonliteral.corpus.settings import Settings
from nonliteral.corpus.tagging import Job, Result, SetupError
from nonliteral.corpus.tasks import Task

_LENGTH_BYTES = 8


def pack_job(job: Job) -> bytes:
    """Return the message that `unpack_job` reads."""
    return json.dumps(asdict(job) | {"model": str(job.model)}).encode()


def unpack_job(message: bytes) -> Job:
    """Return the job in a message."""
    fields = json.loads(message)
    return Job(
        settings=Settings(**fields["settings"]),
        model=Path(fields["model"]),
        device=fields["device"],
        idioms=tuple(Idiom(**i | {"variants": tuple(i["variants"])}) for i in fields["idioms"]),
    )


def pack_task(task: Task) -> bytes:
    """Return the message that `unpack_task` reads."""
    parts = [part.decode() if isinstance(part, bytes) else part for part in task.parts]
    return json.dumps([task.name, list(map(asdict, task.pieces)), parts], default=dict).encode()


def unpack_task(message: bytes) -> Task:
    """Return the task in a message."""
    name, pieces, parts = json.loads(message)
    return Task(
        name,
        [Piece(**piece) for piece in pieces],
        [part.encode() if isinstance(part, str) else list(map(Row._make, part)) for part in parts],
    )


def pack_reply(reply: Result | InputError) -> bytes:
    """Return the message that `unpack_reply` reads."""
    if isinstance(reply, InputError):
        return json.dumps({"error": str(reply), "is_setup": isinstance(reply, SetupError)}).encode()
    pieces = list(map(asdict, reply.pieces))
    fields = {"name": reply.name, "pieces": pieces, "thresholds": reply.thresholds}
    return json.dumps(fields).encode() + b"\n" + reply.contents


def unpack_reply(message: bytes) -> Result:
    """Return a worker's result, or raise its error."""
    line, _, contents = message.partition(b"\n")
    fields = json.loads(line)
    if "error" in fields:
        raise (SetupError if fields["is_setup"] else InputError)(fields["error"])
    pieces = [Piece(**piece) for piece in fields["pieces"]]
    return Result(fields["name"], pieces, contents, fields["thresholds"])


def send(pipe: IO[bytes], message: bytes) -> None:
    """Write a message, after its length."""
    pipe.write(len(message).to_bytes(_LENGTH_BYTES))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """Read a whole message, or raise `EOFError`."""
    length = pipe.read(_LENGTH_BYTES)
    if len(length) == _LENGTH_BYTES:
        message = pipe.read(int.from_bytes(length))
        if len(message) == int.from_bytes(length):
            return message
    raise EOFError
