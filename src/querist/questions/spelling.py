"""Names as the source spells them: people drop accents, and the generator learns to as well."""

import re
import unicodedata
from difflib import get_close_matches

_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])+")
_LIKENESS = 0.75


def respell(question: str, source: str) -> str:
    """Put back the source's accents and inner capitals, in words that it has no other way."""
    found: list[str] = _WORD.findall(source)
    special = {_bare(word): word for word in found if not (word.isascii() and word[1:].islower())}
    accented = [bare for bare, word in special.items() if not word.isascii()]
    known = set(found)

    def mend(match: re.Match[str]) -> str:
        word, bare = match[0], _bare(match[0])
        if word in known or word.lower() in known or word.removesuffix("s") in known:
            return word
        # A heading in capitals, "US" and "WHO" say nothing about "us" or "who".
        if bare in special and not special[bare].isupper():
            return special[bare]
        is_name = not word.isascii() or (word[0].isupper() and match.start() > 0)
        close = get_close_matches(bare, accented, 1, _LIKENESS) if is_name else []
        return special[close[0]] if close else word

    return _WORD.sub(mend, question)


def _bare(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
