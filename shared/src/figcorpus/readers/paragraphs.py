"""Plain text out of marked-up text: a blank line between paragraphs, which ends a sentence."""

import re

_LAYOUT = re.compile(r"[ \t\r\n\f]+")
_SPACES = re.compile(r"  +")
_SPACED_BREAK = re.compile(r" ?\n ?")


class Paragraphs:
    """Collects a document's text. An aside, such as a note, waits until the end."""

    def __init__(self) -> None:
        self._done: list[str] = []
        self._asides: list[str] = []
        self._parts: list[str] = []
        self._interrupted: list[list[str]] = []

    def add(self, text: str) -> None:
        """Add text whose line breaks count."""
        self._parts.append(text)

    def flow(self, text: str) -> None:
        """Add text whose white space only lays out the markup."""
        self._parts.append(_LAYOUT.sub(" ", text))

    def close_up(self) -> None:
        """Drop the white space that was last added, inside a word."""
        while self._parts and (not self._parts[-1] or self._parts[-1][-1] == " "):
            if kept := self._parts.pop().rstrip(" "):
                self._parts.append(kept)

    def end(self) -> None:
        """End the paragraph."""
        text = _SPACED_BREAK.sub("\n", _SPACES.sub(" ", "".join(self._parts))).strip()
        self._parts = []
        if text:
            (self._asides if self._interrupted else self._done).append(text)

    def start_aside(self) -> None:
        """Interrupt the paragraph."""
        self._interrupted.append(self._parts)
        self._parts = []

    def end_aside(self) -> None:
        """Return to the interrupted paragraph."""
        self.end()
        self._parts = self._interrupted.pop()

    def text(self) -> str:
        """Return everything."""
        self.end()
        return "\n\n".join([*self._done, *self._asides])
