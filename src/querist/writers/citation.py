"""Where an answer comes from, for feedback, card backs and answer keys."""

from collections.abc import Callable
from pathlib import PureWindowsPath

from querist.records import Pair
from querist.sentences import sentence_around
from querist.writers.markup import escape_html, one_line, spaced

_NO_FILE = ("-", "<text>")


def quotation(pair: Pair) -> tuple[str, str, str]:
    """The source sentence: what comes before the answer, the answer, and what follows."""
    start, end = sentence_around(pair.context, pair.answer_start, pair.answer_end)
    before, after = pair.context[start : pair.answer_start], pair.context[pair.answer_end : end]
    return spaced(before).lstrip(), spaced(pair.answer), spaced(after).rstrip()


def place(pair: Pair) -> str:
    """Such as "cells.pdf, page 4". Students see it, so the teacher's folders are left out."""
    # This kind of path splits at both kinds of slash, wherever the pair was made.
    name = "" if pair.source in _NO_FILE else PureWindowsPath(pair.source).name
    return ", ".join(filter(None, map(one_line, (name, pair.locator))))


def citation_html(pair: Pair, escape: Callable[[str], str] = escape_html) -> str:
    """The source sentence with the answer in bold, then its place."""
    before, answer, after = map(escape, quotation(pair))
    quoted, where = f"“{before}<b>{answer}</b>{after}”", escape(place(pair))
    return f"{quoted} ({where})" if where else quoted
