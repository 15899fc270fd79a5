"""The 2018 paper's generator: beam search over the pointer-softmax, in the source's spelling."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import torch

from querist.paper.layers import STOP
from querist.paper.pointer_softmax import END, UNKNOWN, PointerSoftmax, Query
from querist.paper.words import WINDOW, Words, words_in
from querist.records import Target
from querist.runtime.hardware import chunked

BEAMS = 4
LONGEST = 30
"""The most words in a question, and in the part of an answer that is read."""
_BATCH = 32
_CLOSES = re.compile(r"[,.;:?!%)\]”’]+|['’]\w*|n['’]t", re.IGNORECASE)
_OPENS = frozenset("([“‘$£€#")


def query_for(target: Target) -> Query | None:
    """The answer among its paragraph's words, or a window of them; none if it is only space."""
    words = words_in(target.context)
    if not (answer := words.cover(target.start, target.end)[:LONGEST]):
        return None
    # Windows begin at round places, so that answers near each other share one.
    first = min(answer.start - WINDOW // 2, len(words) - WINDOW * 3 // 4 - 1) // 100 * 100
    first = max(first, 0)
    return Query(_window(words, first), range(answer.start - first, answer.stop - first))


@lru_cache(maxsize=256)
def _window(words: Words, first: int) -> Words:
    return words[first : first + WINDOW]


@dataclass(frozen=True, slots=True)
class _Draft:
    """A question so far: its output ids, and its words as they are spelled."""

    ids: tuple[int, ...] = ()
    words: tuple[str, ...] = ()
    trigrams: dict[tuple[int, ...], tuple[int, ...]] = field(default_factory=dict)

    def add(self, output: int, word: str) -> "_Draft":
        trigrams = self.trigrams | {self.ids[-2:]: (*self.barred, output)}
        return _Draft((*self.ids, output), (*self.words, word), trigrams)

    @property
    def barred(self) -> tuple[int, ...]:
        """What would repeat three words in a row, which is how a copying model gets stuck."""
        return self.trigrams.get(self.ids[-2:], ())


class PointerGenerator:
    def __init__(self, network: PointerSoftmax, beams: int | None = None) -> None:
        self._network, self._beams = network, beams or BEAMS

    def ask(self, targets: Sequence[Target]) -> list[str]:
        queries = [query_for(target) for target in targets]
        with self._network.running():
            asked = [self._search(batch) for batch in chunked(filter(None, queries), _BATCH)]
        questions = (_sentence(words) for batch in asked for words in batch)
        return [next(questions) if query else "" for query in queries]

    def _search(self, queries: list[Query]) -> list[tuple[str, ...]]:
        """The best question for each, by log-probability a word. One beam is greedy decoding."""
        network = self._network
        encoded, memory = network.encode(queries)
        beams = [(row, _Draft(), 0.0) for row in range(len(queries))]
        room = [self._beams] * len(queries)
        best: list[tuple[float, tuple[str, ...]]] = [(-float("inf"), ())] * len(queries)
        for length in range(1, LONGEST + 1):
            reading = encoded.rows(torch.tensor([row for row, _, _ in beams]))
            y = network.embedding([[(STOP, *d.words)[-1].lower()] for _, d, _ in beams])[:, 0]
            memory, alpha, v = network.step(y, memory, reading)
            chances = network.mixture(y, memory[0], v, alpha, reading.answer, reading.ids)
            chances[:, UNKNOWN] = 0
            for at, (_, draft, _) in enumerate(beams):
                if draft.barred:
                    chances[at, list(draft.barred)] = 0
            top, outputs = chances.topk(min(self._beams, len(network.shortlist) - 1))
            holds = reading.ids[:, None] == outputs[..., None]
            places = torch.where(holds.any(-1), (holds * (alpha[:, None] + 1)).argmax(-1), -1)
            options = zip(beams, top.log().tolist(), outputs.tolist(), places.tolist(), strict=True)
            ranked = sorted(
                (-(score + gain), at, output, place)
                for at, ((_, _, score), *columns) in enumerate(options)
                for gain, output, place in zip(*columns, strict=True)
                if gain > -float("inf")
            )
            left, grown, parents = room.copy(), [], []
            for cost, at, output, place in ranked:
                row, draft, _ = beams[at]
                if not left[row]:
                    continue
                left[row] -= 1
                if output == END or length == LONGEST:
                    room[row] -= 1
                    best[row] = max(best[row], (-cost / length, draft.words))
                else:
                    word = self._spelling(output, queries[row].words, place)
                    grown.append((row, draft.add(output, word), -cost))
                    parents.append(at)
            if not (beams := grown):
                break
            memory = (memory[0][parents], memory[1][parents])
        return [words for _, words in best]

    def _spelling(self, output: int, words: Words, place: int) -> str:
        """As the source has the word where it was most attended to, or as questions usually do."""
        shortlist = self._network.shortlist
        if place < 0:
            return shortlist[output]
        start, end = words.spans[place]
        word = words.text[start:end]
        # The capital of "The" says nothing about "the", but that of "Napoleon" does.
        if output < len(shortlist) and start in words.openers and word.istitle():
            return shortlist[output]
        return word


def _sentence(words: Sequence[str]) -> str:
    text, glued = "", True
    for word in words:
        closes_quote = word == '"' and text.count('"') % 2 == 1
        text += word if glued or closes_quote or _CLOSES.fullmatch(word) else f" {word}"
        glued = word in _OPENS or (word == '"' and not closes_quote)
    return text[:1].upper() + text[1:]
