"""Train and test sets that share no document."""

import hashlib
import json
import logging
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path

from querist.records import Pair

SPLITS = ("train", "test")

logger = logging.getLogger("querist")


def split_by_document(
    pairs: Iterable[Pair], test_share: float, scratch: Path
) -> Iterator[tuple[str, Iterator[Pair]]]:
    """Each split that has pairs, in turn. The pairs wait on disk, in the folder `scratch`."""
    sizes: Counter[str] = Counter()
    with tempfile.TemporaryFile("w+", encoding="ascii", dir=scratch) as spool:
        for pair in pairs:
            sizes[pair.document_id] += 1
            spool.write(json.dumps(pair.to_row()) + "\n")
        test = _test_documents(sizes, test_share)
        for name, documents in zip(SPLITS, (sizes.keys() - test, test), strict=True):
            if documents:
                spool.seek(0)
                yield name, _read_back(spool, documents)


def _read_back(lines: Iterable[str], documents: set[str]) -> Iterator[Pair]:
    for row in map(json.loads, lines):
        if row["document_id"] in documents:
            yield Pair(**row | {"choices": tuple(row.get("choices", ()))})


def _test_documents(sizes: Counter[str], share: float) -> set[str]:
    """The first documents in hash order, as many as come nearest to that share of the pairs."""
    if share == 1:
        return set(sizes)
    if len(sizes) == 1:
        logger.warning("One document cannot be split: all its pairs are in the train set.")
        return set()
    order = sorted(sizes, key=lambda id: hashlib.sha256(json.dumps(id).encode()).digest())
    wanted = share * sizes.total()
    misses = [abs(total - wanted) for total in accumulate(sizes[id] for id in order[:-1])]
    return set(order[: misses.index(min(misses)) + 1])
