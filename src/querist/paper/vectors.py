"""Frozen word vectors: from a GloVe text file, a spaCy model, or a model folder."""

from collections.abc import Container
from functools import lru_cache
from itertools import islice
from pathlib import Path

import numpy as np

from querist.errors import InputError
from querist.paper import compact
from querist.runtime.folder import EMBEDDED
from querist.runtime.tokens import Floats

VECTORS = "vectors.npz"
# About two bits a number. Models train on the rounded vectors, under dropout far noisier.
_STEP = 1.0
_COMMONEST = 20_000


class Vectors:
    """Lower-cased words and their rows in `table`. Words may share a row."""

    def __init__(self, stored: compact.Arrays) -> None:
        self._stored = stored
        self.table: Floats = compact.restored(stored)["table"]
        words = stored["words"].tobytes().decode().split("\n")
        self.rows: dict[str, int] = dict(zip(words, stored["rows"].tolist(), strict=True))

    @classmethod
    def of(cls, rows: dict[str, int], table: Floats) -> "Vectors":
        """The rows in use, centred and scaled, so that one learning rate suits any source."""
        words = sorted(rows)
        used, places = np.unique([rows[word] for word in words], return_inverse=True)
        table = table[used] - table[used].mean(axis=0)
        arrays = {
            "table": table / max(2 * table.std(), 1e-9),
            "words": np.frombuffer("\n".join(words).encode(), np.uint8),
            "rows": places.astype(np.min_scalar_type(len(used))),
        }
        return cls(compact.rounded(arrays, _STEP))

    def save(self, folder: Path) -> None:
        compact.write(self._stored, folder / VECTORS)


def stored_vectors(folder: Path) -> Vectors:
    """A model folder's vectors. The embedded models share one file, which lies beside them."""
    return _embedded() if folder.parent == EMBEDDED else Vectors(compact.read(folder / VECTORS))


def load_vectors(source: str | None, needed: Container[str]) -> Vectors:
    """The vectors of the `needed` words and of the source's first, which are its commonest."""
    if source is None:
        return _embedded()
    rows, table = _glove(Path(source), needed) if Path(source).is_file() else _spacy(source, needed)
    if not rows:
        raise InputError(f"{source}: holds no word vectors; en_core_web_md is one that does")
    return Vectors.of(rows, table)


@lru_cache(maxsize=1)
def _embedded() -> Vectors:
    return Vectors(compact.read(EMBEDDED / VECTORS))


def _glove(path: Path, needed: Container[str]) -> tuple[dict[str, int], Floats]:
    found: dict[str, Floats] = {}
    width = 0
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            fields = line.rstrip().split(" ")
            # word2vec's text format opens with its two sizes.
            if not line.strip() or (number == 1 and len(fields) == 2):
                continue
            # A few of GloVe's words have spaces in them, so numbers are counted from the end.
            width = width or max(len(fields) - 1, 1)
            word = " ".join(fields[:-width])
            try:
                if not word:
                    raise ValueError
                wanted = len(found) < _COMMONEST or word.lower() in needed
                if wanted and (word.islower() or word.lower() not in found):
                    found[word.lower()] = np.array(fields[-width:], dtype=np.float32)
            except ValueError:
                raise InputError(f"{path}: line {number} is not a word and its vector") from None
    return {word: row for row, word in enumerate(found)}, np.array(list(found.values()))


def _spacy(name: str, needed: Container[str]) -> tuple[dict[str, int], Floats]:
    from querist.paper.spacy_models import load_spacy

    vocabulary = load_spacy(name).vocab
    cased = {vocabulary.strings[key]: row for key, row in vocabulary.vectors.key2row.items()}
    rows = {word.lower(): cased.get(word.lower(), row) for word, row in cased.items()}
    common = set(islice(rows, _COMMONEST))
    kept = {w: row for w, row in rows.items() if (w in needed or w in common) and "\n" not in w}
    return kept, np.asarray(vocabulary.vectors.data)
