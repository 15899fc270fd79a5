"""The span parser at run time: an int8 encoder, a NumPy head, and CKY."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from querist.errors import InputError
from querist.runtime.encoder import Encoder
from querist.runtime.folder import ModelFolder
from querist.runtime.hardware import Hardware
from querist.runtime.tokens import CAPITALISED, SHARED, Floats, Ints
from querist.syntax.brackets import escape, unescape
from querist.syntax.chart import Chain, all_spans, best_tree
from querist.syntax.trees import Tree

MAX_WORDS = 300
LABELS = "labels.json"
SPAN_UNITS = 192
"""How many of a fence's features are added to the other fence's; the rest are multiplied."""
WIDTH_STEPS = np.array([2, 3, 4, 5, 6, 8, 11, 16, 24])

_MAX_PIECES = 510
_PIECES_A_WORD = 8
_MARKS = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "`": "'", "…": "...", "—": "--"})


@dataclass(frozen=True, slots=True)
class Parse:
    """A tree without traces, and the probability that the parser gives to all of its brackets."""

    tree: Tree
    certainty: float


@dataclass(frozen=True, slots=True)
class Labels:
    """What a parser can say: its span labels, the empty one first, and its tags."""

    chains: tuple[Chain, ...] = ((),)
    tags: tuple[str, ...] = ("NN",)

    @classmethod
    def read(cls, folder: Path) -> "Labels":
        stored = json.loads((folder / LABELS).read_bytes())
        return cls(tuple(tuple(chain.split()) for chain in stored["chains"]), tuple(stored["tags"]))

    def write(self, folder: Path) -> None:
        stored = {"chains": [" ".join(chain) for chain in self.chains], "tags": self.tags}
        (folder / LABELS).write_text(json.dumps(stored) + "\n", "utf-8")


@dataclass(frozen=True, slots=True)
class ParserInput:
    """One row for the encoder. Word `i` is the pieces from `fences[i]` up to `fences[i + 1]`."""

    ids: Ints
    types: Ints
    fences: Ints


class ParserInputs:
    """Builds the encoder's rows, for training and running alike."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._open, self._close, self.unknown = (
            tokenizer.token_to_id(name) or 0 for name in ("[CLS]", "[SEP]", "[UNK]")
        )
        self._pieces = lru_cache(maxsize=20_000)(self._split)

    def row(self, words: Sequence[str]) -> ParserInput:
        # Long words give up their last pieces, so that every sentence within the limit fits.
        pieces, keep = [self._pieces(word[:64]) for word in words], _PIECES_A_WORD
        while sum(min(len(word), keep) for word in pieces) > _MAX_PIECES:
            keep -= 1
        ids, types, fences = [self._open], [0], [1]
        for word, found in zip(words, pieces, strict=True):
            ids += found[:keep]
            case = CAPITALISED * word[:1].isupper()
            types += [case] + [case + SHARED] * (len(ids) - fences[-1] - 1)
            fences.append(len(ids))
        return ParserInput(np.array([*ids, self._close]), np.array([*types, 0]), np.array(fences))

    def _split(self, word: str) -> list[int]:
        text = unescape(word).translate(_MARKS).replace("''", '"')
        return self._tokenizer.encode(text, add_special_tokens=False).ids or [self.unknown]


class Parser:
    """Penn-style trees for tokenised sentences. One parser may serve many threads."""

    def __init__(self, folder: ModelFolder, hardware: Hardware) -> None:
        self._encoder = Encoder(folder, hardware)
        self._inputs = ParserInputs(self._encoder.pieces.tokenizer)
        self._labels = Labels.read(folder.path)

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        """A tree without traces for each sentence of 1 to `MAX_WORDS` words."""
        return [found.tree for found in self.parse_with_certainty(sentences)]

    def parse_with_certainty(self, sentences: Sequence[Sequence[str]]) -> list[Parse]:
        for fault in filter(None, map(length_fault, sentences)):
            raise InputError(fault)
        rows = [self._inputs.row(words) for words in sentences]
        found = {
            at: self._decode(sentences[at], rows[at].fences, states)
            for at, states in self._encoder.states([r.ids for r in rows], [r.types for r in rows])
        }
        return [found[at] for at in range(len(rows))]

    def _decode(self, words: Sequence[str], fences: Ints, states: Floats) -> Parse:
        """The head of `querist.training.parser.ParserModel`, then the search."""
        before, after = states[fences - 1], states[fences]
        tags = self._layer("tag", after[:-1], before[1:]).argmax(axis=1)
        opening, closing = all_spans(len(words))
        left, right = np.split(self._layer("fence", before, after), 2, axis=1)
        added = left[opening, :SPAN_UNITS] + right[closing, :SPAN_UNITS]
        added += self._encoder.head["width"][np.digitize(closing - opening, WIDTH_STEPS)]
        multiplied = left[opening, SPAN_UNITS:] * right[closing, SPAN_UNITS:]
        scores = self._layer("label", np.maximum(added, 0), multiplied)
        leaves = [
            Tree(self._labels.tags[t], (escape(w),)) for t, w in zip(tags, words, strict=True)
        ]
        return Parse(*best_tree(leaves, self._labels.chains, scores))

    def _layer(self, name: str, first: Floats, second: Floats) -> Floats:
        head = self._encoder.head
        return np.hstack([first, second]) @ head[f"{name}.weight"].T + head[f"{name}.bias"]


def length_fault(words: Sequence[str]) -> str:
    """Why a sentence cannot be parsed, or the empty string if it can."""
    if 1 <= len(words) <= MAX_WORDS:
        return ""
    return f"{len(words):,} words, where the parser takes 1 to {MAX_WORDS}"
