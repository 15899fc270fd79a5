"""Ids, for formats in which two things with one id would be taken for one."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

from querist.records import Pair


def digest(*parts: str) -> str:
    """A lasting name for these strings, in letters and digits."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:20]


def with_unique_ids(pairs: Iterable[Pair], uses: dict[str, int] | None = None) -> Iterator[Pair]:
    """A repeated id becomes `id-2`, `id-3` and so on. Streams that share `uses` share no id."""
    uses = {} if uses is None else uses
    for pair in pairs:
        id = pair.id
        while id in uses:
            uses[pair.id] += 1
            id = f"{pair.id}-{uses[pair.id]}"
        uses[id] = 1
        yield pair if id == pair.id else replace(pair, id=id)
