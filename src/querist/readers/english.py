"""Whether text is in another language, judged by its script and its commonest words."""

import re

from querist.errors import InputError

_WORD = re.compile(r"[^\W\d_]+")
_ENGLISH = frozenset(
    """
    the and of that with this from are were which have has been it its they their you your not or
    but be can would there what when how who she his these than into about each
    """.split()  # noqa: SIM905
)
# English too, but so common in other languages that they prove little.
_SHARED = frozenset(
    """
    a an in is to on as at by for was we he had will all no so do if
    """.split()  # noqa: SIM905
)
_FOREIGN = frozenset(
    """
    le la les des du un une est et dans que qui pour pas sur au aux avec ce cette sont nous vous
    il elle ont été à de der das und ist nicht ein eine einer dem den mit von zu im auf für sich
    auch wird sind wurde el los las es en una por con para del se su como más fue y di che è della
    dei gli nel sono alla os da não uma em ao dos são foi é het een van zijn niet voor op dat ook
    och att är som på av og er ikke til det na się nie jest że je ve bir bu ile için yang dan
    dengan untuk adalah ini ja ei oli että az és egy hogy și în este của và là ut sed cum
    """.split()  # noqa: SIM905
)
_SAMPLE = 4000


def is_foreign(text: str) -> bool:
    """True only on evidence: a few words, or names and jargon alone, count as English."""
    if len(text) > 3 * _SAMPLE:
        middle = len(text) // 2
        text = " ".join((text[:_SAMPLE], text[middle : middle + _SAMPLE], text[-_SAMPLE:]))
    words = _WORD.findall(text)
    english = sum(word.lower() in _ENGLISH for word in words)
    if english * 8 > len(words):
        return False
    shared = sum(word.lower() in _SHARED for word in words)
    other_script = sum(
        len(word) for word in words if "\u0370" <= word[0] < "\u1e00" or word[0] > "\u2e7f"
    )
    if other_script > max(4, sum(map(len, words)) / 2):
        return (english + shared) * 5 < len(words)
    # Capitals mark names, which say nothing about the language around them.
    common = [word for word in words if word.islower()]
    foreign = [word for word in common if word in _FOREIGN]
    if (
        len(set(foreign)) >= (3 if english + shared else 2)
        and len(foreign) > 2 * english + shared / 2
    ):
        return len(foreign) * 10 > len(common)
    accented = sum(not word.isascii() for word in common)
    if not english and accented >= 3 and accented > 2 * shared and accented * 5 > len(common):
        return True
    return len(common) >= 60 and (3 * english + shared / 2) * 25 < len(common)


def not_english() -> InputError:
    return InputError(
        "the text is not in English, the only language that Querist reads. Translate it first."
    )
