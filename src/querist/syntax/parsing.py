"""Lines of text in, trees with their wh-traces out."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal

from querist.errors import InputError
from querist.readers.decoding import scrub
from querist.readers.sources import OnError
from querist.runtime.folder import ModelFolder
from querist.runtime.hardware import Hardware, chunked, in_order
from querist.settings import Settings
from querist.syntax.brackets import escape
from querist.syntax.parser import Parse, Parser, length_fault
from querist.syntax.repairs import mend
from querist.syntax.traces import TraceRecovery
from querist.syntax.trees import EMPTY, Tree
from querist.syntax.words import words_of

log = logging.getLogger(__name__)

_BATCH_LINES = 64
_BLANK = Tree("X", (Tree(EMPTY, ("*",)),))


def parse(
    lines: str | Iterable[str],
    tokenized: bool = False,
    *,
    traces: bool = True,
    model: Path | None = None,
    threads: int | None = None,
    device: Literal["cpu", "cuda"] = "cpu",
    on_error: OnError = log.warning,
) -> Iterator[Tree]:
    """A tree for each line, lazily and in order. A line is one sentence.

    With `tokenized`, its words are what white space separates. A blank line gives a tree with no
    words. A line past the length limit gives a flat `(X ...)`, and `on_error` is told which.
    """
    parser = TracingParser(model, Settings(threads=threads, device=device).hardware, traces)
    return parser.parse_lines(
        lines.splitlines() if isinstance(lines, str) else lines, tokenized, on_error
    )


class TracingParser:
    """The parser in `model`, or the embedded one, followed by repairs and trace recovery."""

    def __init__(self, model: Path | None, hardware: Hardware, traces: bool = True) -> None:
        folder = ModelFolder.open("parser", model)
        self.name = folder.name
        self._parser = Parser(folder, hardware)
        self._recovery = TraceRecovery.load() if traces else None
        self._threads = hardware.threads

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        parses = self._parser.parse_with_certainty(sentences)
        parses = [replace(found, tree=mend(found.tree)) for found in parses]
        if recovery := self._recovery:
            return [replace(found, tree=recovery.restore(found.tree)) for found in parses]
        return parses

    def parse_lines(
        self, lines: Iterable[str], tokenized: bool, on_error: OnError, place: str = "line"
    ) -> Iterator[Tree]:
        batches = chunked(lines, _BATCH_LINES)
        done = in_order(partial(self._parse_batch, tokenized), batches, self._threads)
        for number, (tree, fault) in enumerate((item for batch in done for item in batch), 1):
            if fault and tree is not _BLANK:
                on_error(InputError(f"{place} {number}: {fault}; split it into sentences"))
            yield tree

    def _parse_batch(self, tokenized: bool, lines: list[str]) -> list[tuple[Tree, str]]:
        sentences = [(str.split if tokenized else words_of)(scrub(line)) for line in lines]
        faults = [length_fault(words) for words in sentences]
        parses = iter(self.parse([s for s, f in zip(sentences, faults, strict=True) if not f]))
        return [
            (_flat(words) if fault else next(parses).tree, fault)
            for words, fault in zip(sentences, faults, strict=True)
        ]


def _flat(words: list[str]) -> Tree:
    return Tree("X", tuple(Tree("XX", (escape(word),)) for word in words)) if words else _BLANK
