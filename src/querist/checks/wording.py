"""Faults that show in a question's words, without a model."""

import re
from functools import lru_cache

_WORD = re.compile(r"\d+(?:[.,]\d+)*(?![^\W\d])|[^\W_][\w\u0300-\u036f]*")
_NO_NAME = frozenset({"i", "s"})
QUESTION_WORDS = frozenset(["what", "which", "who", "whom", "whose", "when", "where", "why", "how"])


def words(text: str) -> list[str]:
    """Words and numbers, with their case. `1,000` is one; `Paris's` is two."""
    return _WORD.findall(text)


@lru_cache(maxsize=256)
def _vocabulary(text: str) -> frozenset[str]:
    found = {word.casefold() for word in words(text)}
    found |= {part for word in found for part in re.findall(r"\d+", word) if len(part) > 1}
    return frozenset(word.removesuffix("s") for word in found)


def absent_names(question: str, source: str) -> list[str]:
    """The names and numbers in a question that the source does not have, plurals aside."""
    asked, known = words(question), _vocabulary(source)
    return [
        word
        for place, word in enumerate(asked)
        if (not word.isascii() or word[0].isdigit() or (place and word[0].isupper()))
        and (folded := word.casefold()).removesuffix("s") not in known
        and folded not in QUESTION_WORDS | _NO_NAME
    ]
