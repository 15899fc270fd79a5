"""A document's sections: those that the user chose, and those that are not the author's subject."""

import re
from collections.abc import Iterator, Sequence

from querist.errors import InputError
from querist.readers.draft import Piece
from querist.readers.prose import ends_sentence, is_boilerplate, is_exercise

_NUMBERING = re.compile(
    r"^(?:(?:chapter|section|part|unit|lesson|appendix) (?:[\d.]+|[ivxlc]+|[a-z])\b"
    r"|[\d.]*\d|(?:[ivx]+|[a-z])(?=\.))[\s.:)–—-]*"
)
_APPARATUS = re.compile(
    r"""(?:preface|foreword|dedication)(?:\ to\ .*)? | about\ the\ (?:authors?|publisher) | colophon
    | list\ of\ (?:figures|tables|illustrations|abbreviations|subjects\b.*)
    | bibliography | (?:works|literature)\ cited | (?:foot|end)notes | see\ also | external\ links
    | (?:further|suggested|additional|recommended)\ (?:readings?|resources)
    | acknowledge?ments?(?:\ ?(?:/|and|&).*)? | (?:image|photo)\ credits | competing\ interests
    | authors?'?s?\ (?:contributions?|details|information) | .*project\ gutenberg\ license
    | supplementary\ materials? | (?:instructor|teacher)'?s?\ (?:notes|guide)
    | (?:[\w-]+\ ){0,3}(?:review|practice|discussion|study|thinking|check|choice|chapter|homework)
      \ (?:questions|problems|exercises?|test|quiz)(?:\ ?[:(].*|\ by\ \w+)?
    | (?:check|test)\ your(?:self|\ \w+) | answer\ key | self-(?:test|check|assessment)
    | (?:answers|solutions)\ to\ .*(?:exercises|questions|problems)""",
    re.VERBOSE,
)
# These can also be a subject: references in C++, an index in a database, a page of notes.
_PERHAPS_APPARATUS = re.compile(
    r"(?:references?|notes|sources|citations)(?: and (?:references|notes))?|(?:table of )?contents"
    r"|index|credits|(?:gnu [\w ]+)?licen[cs](?:e|ing)|copyright(?: \w+)?|funding"
    r"|attributions?|agenda|outline"
    r"|conflicts? of interests?|(?:[\w-]+ )?(?:exercises?|questions|problems|quiz|homework|answers)"
    r"(?: [\d.]+)?"
)
_CITED = re.compile(
    r"\b(?:1[5-9]|20)\d\d[a-z]?[).,;]|https?:|\bpp?\. ?\d|^\W?(?:Footnote|\d)"
    r"|\b(?:grants?|authors? declare|[Ll]icen[cs]ed?|illustrations|photographs)\b"
)


def heading_paths(pieces: Sequence[Piece]) -> Iterator[tuple[str, ...]]:
    """For each piece, the headings that it stands under, outermost first."""
    above: list[Piece] = []
    path: tuple[str, ...] = ()
    for piece in pieces:
        if piece.role == "heading":
            above = [heading for heading in above if heading.level < piece.level] + [piece]
            path = tuple(" ".join(heading.text.split()) for heading in above)
        yield path


def choose_sections(pieces: Sequence[Piece], names: Sequence[str]) -> list[bool]:
    """Which pieces to read. A section that is asked for by name is read, whatever it is."""
    sections = list(_sections(pieces))
    wanted = [not names] * len(pieces)
    named = [section for name in names for section in _named(name, sections, pieces)]
    for start, end in named:
        wanted[start:end] = [True] * (end - start)
    total, spared = sum(len(piece.text) for piece in pieces), set(named)
    for start, end in sections:
        if wanted[start] and (start, end) not in spared and _is_apparatus(pieces[start:end], total):
            wanted[start:end] = [False] * (end - start)
    return wanted


def _sections(pieces: Sequence[Piece]) -> Iterator[tuple[int, int]]:
    open_at: list[int] = []
    for index, piece in enumerate(pieces):
        if piece.role == "heading":
            while open_at and pieces[open_at[-1]].level >= piece.level:
                yield open_at.pop(), index
            open_at.append(index)
    yield from ((start, len(pieces)) for start in open_at)


def _named(
    name: str, sections: list[tuple[int, int]], pieces: Sequence[Piece]
) -> list[tuple[int, int]]:
    """The sections with this heading (its number is optional), or else with these words in it."""
    key = _key(name)
    words = re.compile(rf"(?<![\w.]){re.escape(key)}(?!\w)")
    titles = {section: _key(pieces[section[0]].text) for section in sorted(sections)}
    found = [
        section for section, title in titles.items() if key in (title, _NUMBERING.sub("", title))
    ]
    if found := found or [section for section, title in titles.items() if words.search(title)]:
        return found
    if not titles:
        raise InputError(
            f"it has no headings, so no section {name!r}. Read it without that choice."
        )
    outer = sorted(sorted(titles, key=lambda section: pieces[section[0]].level)[:30])
    listed = "; ".join(dict.fromkeys(pieces[start].text for start, _ in outer))
    raise InputError(f"it has no section {name!r}. Its headings include: {listed}")


def _key(heading: str) -> str:
    return " ".join(heading.casefold().replace("’", "'").split()).strip(" .:")


def _is_apparatus(section: Sequence[Piece], total: int) -> bool:
    title = _NUMBERING.sub("", _key(section[0].text[:200]))
    certain = _APPARATUS.fullmatch(title)
    # A preface that fills most of a document is a preface whose end was missed.
    if certain and sum(len(piece.text) for piece in section) < total / 2:
        return True
    if not (certain or _PERHAPS_APPARATUS.fullmatch(title)):
        return False
    body = [piece.text for piece in section if piece.role == "paragraph"]
    telling = sum(len(text) for text in body if _is_telling(text))
    return telling >= sum(map(len, body)) * 0.6


def _is_telling(text: str) -> bool:
    """Whether a paragraph looks like an entry, an exercise or a notice, and not like an essay."""
    cited = len(text) < 700 and _CITED.search(text)
    return bool(cited or not ends_sentence(text) or is_exercise(text) or is_boilerplate(text))
