"""The generator's output shortlist, the 2018 paper's idea: common pieces, and the prompts' own.

Scoring a sixth of the vocabulary at each step saves a fifth of the generator's time.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

SHORTLIST = "shortlist.json"


def read_shortlist(folder: Path) -> list[str]:
    """Empty for a model that had too little data to tell what questions need."""
    path = folder / SHORTLIST
    return list(json.loads(path.read_bytes())) if path.exists() else []


def vocabulary_map(shortlist: list[str], vocabulary: Iterable[str]) -> bytes:
    """CTranslate2's table of what each source piece allows: itself, in any case or place."""
    forms = defaultdict(list)
    for piece in vocabulary:
        forms[piece.lstrip("▁").lower()].append(piece)
    allowed = {"": shortlist} | {piece: alike for alike in forms.values() for piece in alike}
    return "".join(f"{key}\t{' '.join(pieces)}\n" for key, pieces in allowed.items()).encode()
