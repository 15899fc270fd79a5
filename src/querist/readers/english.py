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
    il elle ont été à de der die das und ist nicht ein eine einer dem den mit von zu im auf für
    sich auch wird sind wurde el los las es en una por con para del se su como más fue y di che
    è della dei gli nel sono alla o os da non sul não uma em ao dos são foi é het een van zijn
    niet voor op dat ook och att är som på av og er ikke til det na się nie jest że je ve bir bu
    ile için yang dan dengan untuk adalah ini ja ei oli että az és egy hogy și în este của và là
    ut sed cum
    """.split()  # noqa: SIM905
)
# Names, citations and quotations bring foreign words into English sentences.
_BORROWED = re.compile(
    r"\b[A-Z]\w+ (?:(?:van|von|der|de|del|di|da|du|la|le|los|el|y) ){1,3}(?=[A-Z])|et al\b"
    r'|(?<=\w )["“«][^"“”«»]{1,200}["”»]'
)
# Accented letters count too: Cyrillic or Greek in an old encoding is decoded as nothing else.
_OTHER_SCRIPT = re.compile("[\xc0-\xff\u0370-\u1dff\u2e80-\ud7ff]")
_SAMPLE = 4000


def is_foreign(text: str) -> bool:
    """True only on evidence: a few words, or names and jargon alone, count as English."""
    if len(text) > 3 * _SAMPLE:
        middle = len(text) // 2
        text = " ".join((text[:_SAMPLE], text[middle : middle + _SAMPLE], text[-_SAMPLE:]))
    words = _WORD.findall(_BORROWED.sub(" ", text))
    # Capitals mark names, which say nothing about the language around them.
    common = [word.lower() for index, word in enumerate(words) if word.islower() or not index]
    english = sum(word.lower() in _ENGLISH for word in words)
    english += sum(len(word) > 4 and word.endswith(("ed", "ly")) for word in common)
    shared = sum(word.lower() in _SHARED for word in words)
    if english * 8 > len(words):
        return False
    if len(_OTHER_SCRIPT.findall(text)) > max(4, sum(map(len, words)) / 2):
        return (english + shared) * 5 < len(words)
    foreign = [word for word in common if word in _FOREIGN]
    if len(set(foreign)) >= 3 and len(foreign) > max(2 * english + shared / 2, len(common) / 10):
        return True
    accented = sum(len(word) > 1 and not word.isascii() for word in common)
    if not english and len(common) >= 10 and accented > max(2 * shared, len(common) / 6):
        return True
    return len(common) >= 60 and (3 * english + shared / 2) * 25 < len(common)


def not_english() -> InputError:
    return InputError(
        "the text is not in English, the only language that Querist reads. Translate it first."
    )
