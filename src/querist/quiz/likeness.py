"""How alike two phrases are: in their words, and to the extractor's encoder.

Its states say what part a phrase plays in its passage and, for the phrase alone, what it means.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from querist.checks.wording import content_words, words
from querist.runtime.encoder import Encoder
from querist.runtime.tokens import PHRASE_WINDOW, Floats, SpanInput
from querist.sentences import Span

_ENDING = re.compile(r"(?<=\w{3})(?:ation|ion|ing|ical|al|ic|ed|er|ie|um|ly|[aeiuy])$")
_STEM = 6
_LONGEST_PHRASE = 32
# Ordinary words of a BERT vocabulary.
_COMMON_PIECES = range(2100, 12_000, 100)


@lru_cache(maxsize=8192)
def stems(text: str) -> frozenset[str]:
    """Content words cut short, so that "nuclei" meets "nucleus" and "routing" meets "routers"."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return frozenset(_ENDING.sub("", word)[:_STEM] for word in content_words(plain))


def abbreviates(short: str, phrase: str) -> bool:
    """True of "URLs" and "uniform resource locator", and of "HTML" and "HyperText Markup ..."."""
    letters = short.removesuffix("s").replace(".", "")
    if not letters.isupper() or not 1 < len(letters) < 9:
        return False
    initials = [word[0].upper() for word in words(phrase) if content_words(word)]
    rest = iter(letters)
    return len(initials) > 1 and initials[0] == letters[0] and all(i in rest for i in initials)


class Vectors:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        common = [encoder.pieces.tokenizer.id_to_token(i) or "" for i in _COMMON_PIECES]
        self._ordinary = self.alone(common).mean(axis=0)

    def states(self, text: str) -> Floats:
        """A row for each word piece of a passage."""
        tokens = self._encoder.pieces.split(text)
        rows = [self._encoder.pieces.row(tokens, each) for each in tokens.windows(PHRASE_WINDOW)]
        return np.concatenate([each[1:-1] for each in self._states(rows)])

    def pooled(self, text: str, states: Floats, spans: Sequence[Span]) -> Floats:
        """A row for each span of a passage, to be compared by `cosines`."""
        tokens = self._encoder.pieces.split(text)
        starts, ends = np.array(spans).T
        first = np.searchsorted(tokens.ends, starts, "right")
        stop = np.searchsorted(tokens.starts, ends)
        sums = np.vstack([np.zeros_like(states[:1]), states.cumsum(axis=0)])
        means: Floats = (sums[stop] - sums[first]) / (stop - first).clip(min=1)[:, None]
        return means.astype(np.float32)

    def in_meaning(self, phrase: str, others: Sequence[str]) -> Floats:
        """The likeness of each of `others` to `phrase`, from -1 to 1."""
        alone = self.alone([phrase, *others])
        return cosines(alone[0], alone[1:], self._ordinary)

    def alone(self, phrases: Sequence[str]) -> Floats:
        """A row for each phrase, encoded with nothing around it."""
        pieces = self._encoder.pieces
        tokens = [pieces.split(phrase.lower()) for phrase in phrases]
        rows = [pieces.row(each, range(min(len(each), _LONGEST_PHRASE))) for each in tokens]
        return np.array([states.mean(axis=0) for states in self._states(rows)])

    def _states(self, rows: Sequence[SpanInput]) -> list[Floats]:
        found = dict(self._encoder.states([row.ids for row in rows], [row.types for row in rows]))
        return [found[at] for at in range(len(rows))]


def cosines(one: Floats, others: Floats, centre: Floats) -> Floats:
    """Measured from `centre`, since all of an encoder's states point much the same way."""
    one, others = one - centre, others - centre
    found: Floats = others @ one / (np.linalg.norm(others, axis=1) * np.linalg.norm(one) + 1e-9)
    return found
