"""One file over HTTP. It takes its place only when it is whole and right."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import requests

from figcorpus import InputError
from figcorpus.atomic import replacing_path
from figcorpus.datasets.sources import SourceFile
from nonliteral.datasets.fetching.checks import fault

_SILENCE_SECONDS, _LONGEST_WAIT, _CHUNK = 30, 60, 1 << 16
_WORTH_REPEATING = (408, 429, 500, 502, 503, 504)
_CAUSES = (
    (requests.exceptions.SSLError, "the server's certificate could not be checked"),
    (requests.Timeout, f"there was no answer in {_SILENCE_SECONDS} seconds"),
    (requests.exceptions.ChunkedEncodingError, "the reply was cut short"),
    (requests.exceptions.ContentDecodingError, "the reply could not be unpacked"),
    (requests.TooManyRedirects, "the server redirects without end"),
    (requests.ConnectionError, "the connection failed"),
    (ValueError, "it, or the place that it redirects to, is not a web address"),
)


class FetchError(InputError):
    """The server or the network is at fault, and not the disk."""


class _AttemptError(Exception):
    """`wait` is the least pause before another attempt, or None if that would be no use."""

    def __init__(self, cause: str, wait: float | None = 0) -> None:
        super().__init__(cause)
        self.wait = wait


@dataclass(kw_only=True)
class Downloader:
    """Keeps its connection open from file to file. A `mirror` serves a data folder."""

    mirror: str | None
    retries: int
    warn: Callable[[str], None]
    session: requests.Session = field(default_factory=requests.Session)
    _version: str | None = None  # The server's name for the file that is partly downloaded.

    def fetch(self, file: SourceFile, target: Path, progress: Callable[[int], None]) -> None:
        """Replace `target`, or leave it as it was. `progress` is told the bytes so far."""
        address = f"{self.mirror.rstrip('/')}/{quote(file.path)}" if self.mirror else file.address
        self._version, failures, furthest = None, 0, 0
        with replacing_path(target) as partial:
            partial.touch()
            while True:
                try:
                    self._receive(address, partial, 2 * file.size + _CHUNK, progress)
                    self._version = None
                    if found := fault(file, partial):
                        raise _AttemptError(f"the reply {found}")
                    return
                except _AttemptError as error:
                    # A long download may break often, and still get further each time.
                    if self._version and partial.stat().st_size > furthest:
                        failures, furthest = 0, partial.stat().st_size
                    if error.wait is None or failures >= self.retries:
                        raise FetchError(f"{address} could not be fetched: {error}.") from error
                    self.warn(f"{file.path}: {error}. Trying again.")
                    time.sleep(min(max(error.wait, 2**failures / 2), _LONGEST_WAIT))
                    failures += 1

    def _receive(
        self, address: str, partial: Path, most: int, progress: Callable[[int], None]
    ) -> None:
        headers = {"Accept-Encoding": "identity"}  # So that a range counts the file's own bytes.
        if self._version:
            headers |= {"Range": f"bytes={partial.stat().st_size}-", "If-Range": self._version}
        try:
            with self.session.get(
                address, headers=headers, stream=True, timeout=_SILENCE_SECONDS
            ) as reply:
                if reply.status_code == 416 and self._version:
                    self._version = None
                    raise _AttemptError("the server cannot send the rest")
                _check_status(reply)
                self._version = reply.headers.get("ETag") or reply.headers.get("Last-Modified")
                with partial.open("ab" if reply.status_code == 206 else "wb") as stream:
                    for chunk in reply.iter_content(_CHUNK):
                        stream.write(chunk)
                        progress(stream.tell())
                        if stream.tell() > most:
                            raise _AttemptError("the reply is far longer than the file", None)
        except (requests.RequestException, ValueError) as error:
            causes = (cause for kind, cause in _CAUSES if isinstance(error, kind))
            raise _AttemptError(next(causes, str(error).rstrip("."))) from error


def _check_status(reply: requests.Response) -> None:
    if reply.status_code not in (200, 206):
        asked = reply.headers.get("Retry-After", "")
        wait = float(asked) if asked.isdecimal() else 0
        raise _AttemptError(
            f"the server answered {reply.status_code} {reply.reason}",
            wait if reply.status_code in _WORTH_REPEATING else None,
        )
