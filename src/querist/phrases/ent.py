"""ENT, the 2018 paper's baseline: every entity that spaCy finds is a key phrase."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import Any

from querist.paper.spacy_models import load_spacy
from querist.records import KeyPhrase

SPACY_MODEL = "en_core_web_sm"
_ONE_AT_A_TIME = threading.Lock()


def tagger_name() -> str:
    """For the record of how a dataset was made."""
    return f"{SPACY_MODEL}-{_tagger().meta['version']}"


@cache
def _tagger() -> Any:
    return load_spacy(SPACY_MODEL)


class EntExtractor:
    def __init__(self) -> None:
        self._spacy = _tagger()

    def extract(self, passages: Sequence[str]) -> list[list[KeyPhrase]]:
        # Outside a memory zone, spaCy keeps every word that it has ever seen.
        with _ONE_AT_A_TIME, self._spacy.memory_zone():
            return [
                [KeyPhrase(e.text, e.start_char, e.end_char, 1.0) for e in d.ents if e.text.strip()]
                for d in self._spacy.pipe(passages, batch_size=16)
            ]
