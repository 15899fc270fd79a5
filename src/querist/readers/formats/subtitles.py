"""SRT and WebVTT: cues joined into sentences, and sentences into paragraphs."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import BinaryIO

from querist.errors import InputError
from querist.readers.decoding import whole_text
from querist.readers.draft import Draft, Piece
from querist.sentences import sentence_spans

_TIMING = re.compile(r"\s*(?:(\d+):)?(\d\d?):(\d\d?)(?:[.,]\d+)?\s*-->")
_TAGS = re.compile(r"</?[a-zA-Z\d][^<>]{0,200}>|\{\\[^{}]{0,200}\}")
_NOT_SPEECH = re.compile(
    r"\[[^\[\]]{0,80}\]:?|♪[^♪]*♪?|^\W*\([^()]*\)$|\((?i:laugh|applau|music|inaudible|cough|chuckle)[^()]{0,30}\)"
)
_SPEAKER = re.compile(r"^\s*(?:(?:[-–]|>>+)\s*)?(?:[A-Z][A-Z. \d]{1,30}:\s)?")
_NAMED_SPEAKER = re.compile(r"(?:[A-Z][\w.'-]* ){0,2}[A-Z\d][\w'-]*: ")
_PARAGRAPH_CHARS = 500


def read(stream: BinaryIO) -> Draft:
    cues = list(_cues(whole_text(stream)))
    if not cues:
        raise InputError("it has no timed speech. If it is a plain transcript, name it .txt.")
    times, lines = [time for time, _ in cues], [line for _, line in cues]
    # Meeting software puts the speaker's name before every cue.
    if sum(bool(_NAMED_SPEAKER.match(line)) for line in lines) > len(lines) / 2:
        lines = [
            line[name.end() :] if (name := _NAMED_SPEAKER.match(line)) else line for line in lines
        ]
    text = " ".join(lines)
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    pieces, start = [], 0
    for end in _pauses(text, starts):
        if (
            end - start >= _PARAGRAPH_CHARS and len(text) - end > _PARAGRAPH_CHARS / 4
        ) or end == len(text):
            pieces.append(Piece(text[start:end], place=times[bisect_right(starts, start) - 1]))
            start = end + text.startswith(" ", end)
    return Draft(pieces, "time")


def _pauses(text: str, starts: list[int]) -> Iterator[int]:
    """Where a paragraph may end: after a sentence or, if there is no punctuation, a cue."""
    for start, end in sentence_spans(text):
        if end - start > 2 * _PARAGRAPH_CHARS:
            yield from (
                cue - 1
                for cue in starts[bisect_right(starts, start + 1) : bisect_right(starts, end)]
            )
        yield end


def _cues(text: str) -> Iterator[tuple[str, str]]:
    """Each line of speech, after the time at which it is shown."""
    time, previous = "", ""
    for line, following in pairwise([*text.split("\n"), ""]):
        if timing := _TIMING.match(line):
            time = ":".join(f"{int(part or 0):02}" for part in timing.groups())
        elif line.startswith(("NOTE ", "STYLE")) or line == "NOTE":
            time = ""
        elif time and not (_TIMING.match(following) and " " not in line.strip()):  # a cue's name
            speech = _NOT_SPEECH.sub("", html.unescape(_TAGS.sub("", line)).strip())
            speech = " ".join(_SPEAKER.sub("", speech).split())
            # Automatic captions show each line twice as they scroll.
            if speech and speech != previous:
                yield time, speech
                previous = speech
