"""SRT and WebVTT: the cues as running text, and for each sentence its times."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from figcorpus.documents import InputText, SentenceNote
from figcorpus.errors import InputError
from figcorpus.plaintext import lines_of
from figcorpus.readers.files import InputFile
from figcorpus.readers.references import with_short_numbers

_TIME = r"(?:(\d{1,4}):)?(\d{1,2}):(\d{1,2})(?:[,.](\d{1,3}))?"
_TIMING = re.compile(rf"{_TIME}\s*-->\s*{_TIME}(?:\s.*)?")
_BAD_TIMING = re.compile(r"\d[^ :]{0,9}:[^ ]{0,20} {0,9}-{1,9}>")
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")
_MARKUP = re.compile(
    r"</?(?i:[bcisuv]|font|lang|ruby|rt)(?:[ .][^<>]{0,200})?>|<[\d:.]{8,14}>|\{\\[^{}]{0,200}\}"
)
_VOICE = re.compile(r"<v(?:\.[^ <>]{0,200})? ([^<>]{1,200})>")
_WORD_TIME = re.compile(r"<[\d:.]{8,14}><c>")
_TURN = re.compile(r"-(?!-)|\u2013 |>>|[A-Z][A-Z.' ]{1,40}: ")
_SOUND = re.compile(r"\[[^\]]*\]|\([^)]*\)")
_LONGEST_PAUSE = 10  # Seconds. Automatic captions have no punctuation to end a sentence.


@dataclass
class _Cue:
    start: float
    end: float
    lines: list[str] = field(default_factory=list)


def read(file: InputFile) -> Iterator[InputText]:
    """Yield the track."""
    parts: list[str] = []
    starts, cues, length = [], [], 0
    for cue, gap, line in _spoken(file):
        parts.append(gap + line if parts else line)
        length += len(parts[-1])
        starts.append(length - len(line))
        cues.append(cue)
    document = file.document("".join(parts))
    sentences = dict(document.split(pretokenized=file.options.pretokenized))
    notes = {
        number: SentenceNote(
            start_time=cues[bisect_right(starts, sentence.start) - 1].start,
            end_time=cues[bisect_right(starts, sentence.end - 1) - 1].end,
        )
        for number, sentence in sentences.items()
        if sentence.words
    }
    yield replace(document, sentences=sentences, notes=notes)


def _spoken(file: InputFile) -> Iterator[tuple[_Cue, str, str]]:
    """Yield each line's cue, the white space to put before it, and its text."""
    is_rolling = bool(_WORD_TIME.search(file.text))  # Such captions show each line twice.
    last_line, last_voice, last_end = "", "", 0.0
    for cue in _cues(file):
        for marked in cue.lines:
            line = html.unescape(with_short_numbers(_MARKUP.sub("", marked))).strip()
            if not line or (is_rolling and line == last_line):
                continue
            voice = named[1] if (named := _VOICE.match(marked)) else last_voice
            is_apart = (
                voice != last_voice
                or cue.start - last_end > _LONGEST_PAUSE
                or _TURN.match(line)
                or any(map(_SOUND.fullmatch, (line, last_line)))
            )
            yield cue, "\n" if file.options.pretokenized else "\n\n" if is_apart else " ", line
            last_line, last_voice, last_end = line, voice, cue.end


def _cues(file: InputFile) -> Iterator[_Cue]:
    lines = [line.strip() for line in lines_of(file.text.replace("\r\r\n", "\n"))]
    is_vtt = file.text.lstrip().startswith("WEBVTT")
    cue, in_remark = None, False
    for index, line in enumerate(lines):
        opens_block = index == 0 or not lines[index - 1]
        if timing := _TIMING.fullmatch(line):
            if cue:
                yield cue
            cue = _Cue(_seconds(*timing.groups()[:4]), _seconds(*timing.groups()[4:]))
            in_remark = False
        elif _BAD_TIMING.match(line):
            raise InputError(
                f"{file.name}, line {index + 1}: these times cannot be read. "
                "Write them as 00:00:05,580 --> 00:00:08,820."
            )
        elif is_vtt and opens_block and _NOT_A_CUE.match(line):
            in_remark = True
        elif cue and not in_remark:
            is_last = index + 1 < len(lines) and _TIMING.fullmatch(lines[index + 1])
            is_name = is_last and (line.lstrip("\ufeff").isdigit() or (is_vtt and opens_block))
            if not is_name:
                cue.lines.append(line)
    if cue:
        yield cue
    elif any(lines) and not is_vtt:
        raise InputError(
            f"{file.name} has no subtitles: no line reads like 00:00:05,580 --> 00:00:08,820. "
            "If it is plain text, pass --input-format text."
        )


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return float(f"{int(hours or 0) * 3600 + int(minutes) * 60 + int(seconds)}.{fraction or 0}")
