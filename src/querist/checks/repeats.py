"""Questions that have been asked already."""

import hashlib

from querist.checks.wording import content_words, words


class Repeats:
    """Remembers a run's questions as short digests, so that memory stays small.

    Within a document the same words are a repeat whatever the answer, and so is a rewording
    with the same answer. Across documents both the words and the answer must be the same:
    "When was the company founded?" is a new question of each company.
    """

    def __init__(self) -> None:
        self._seen: set[int] = set()

    def is_new(self, question: str, answer: str, document: str, pair_id: str = "") -> bool:
        """Whether the question is new; if so, it is now remembered."""
        asked = " ".join(words(question.casefold()))
        gist, answered = (" ".join(sorted(content_words(text))) for text in (question, answer))
        alike = [(document, asked), (document, gist, answered), (None, asked, answered), pair_id]
        keys = {_digest(key) for key in alike if key}
        if new := keys.isdisjoint(self._seen):
            self._seen |= keys
        return new


def _digest(key: object) -> int:
    return int.from_bytes(hashlib.blake2b(ascii(key).encode(), digest_size=7).digest())
