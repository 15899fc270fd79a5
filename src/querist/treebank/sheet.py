"""A round as a text file, to correct in any editor."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from querist.errors import InputError
from querist.readers.decoding import whole_text
from querist.readers.sources import read_reporting
from querist.syntax.trees import Tree
from querist.treebank.flags import flags
from querist.treebank.store import Entry, Treebank
from querist.treebank.validation import Verdict, validate
from querist.writers.atomic import atomic_file

_REJECT = "reject"
_INSTRUCTIONS = f"""\
# Correct each tree under its numbered line, on one line or many, and leave that line as it is.
# To keep a question out, put the word {_REJECT} in place of its tree.
# Accepting this file accepts every valid tree in it: delete the ones that you have not read yet.
"""
_HEADING = re.compile(r"\s*#\s*(\d{1,18})\s*\|")
_WIDTH = 100


@dataclass(frozen=True, slots=True)
class Answer:
    """What a sheet says of one question. `entry` is None if the treebank has no such question."""

    place: str
    entry: Entry | None
    verdict: Verdict


def sheet_path(treebank: Treebank) -> Path:
    return treebank.folder / f"round-{treebank.last_round()}.txt"


def write_sheet(treebank: Treebank) -> Path:
    """See that every pending tree is in the round's file. What the file holds already is kept."""
    path = sheet_path(treebank)
    text = _read(path) if path.exists() and path.stat().st_size else _INSTRUCTIONS
    present = {number for _, number, _ in _sections(text)}
    if missing := [entry for entry in treebank.entries("pending") if entry.id not in present]:
        with atomic_file(path) as draft:
            draft.write_text(text + "".join(map(_section, missing)), "utf-8")
    return path


def check_sheet(treebank: Treebank, path: Path) -> Iterator[Answer]:
    """Validate each tree in the file. A rejection has neither a tree nor an error."""
    for line, number, brackets in _sections(_read(path)):
        place = f"{path}, line {line}"
        try:
            if number is None:
                raise InputError("this has no numbered line above it")
            entry = treebank.entry(number)
        except InputError as error:
            yield Answer(place, None, Verdict(None, (str(error),)))
        else:
            rejected = brackets.strip().lower() == _REJECT
            yield Answer(
                place, entry, Verdict(None, ()) if rejected else validate(brackets, entry.text)
            )


def accept_answer(treebank: Treebank, answer: Answer, corrector: str) -> bool:
    """Record a valid answer, if it is new: so an old copy of a sheet cannot undo later work."""
    entry, tree = answer.entry, answer.verdict.tree
    if entry is None or answer.verdict.errors:
        return False
    if (history := treebank.history(entry.id)) and tree in (entry.proposed, *history):
        return False
    if tree is None:
        treebank.reject(entry.id, corrector)
    else:
        treebank.accept(entry.id, str(tree), corrector)
    return True


def _read(path: Path) -> str:
    def refuse(error: InputError) -> None:
        raise error

    return "".join(read_reporting(path, str(path), lambda file: [whole_text(file)], refuse))


def _sections(text: str) -> list[tuple[int, int | None, str]]:
    """The line number, question number and brackets of each part of a sheet."""
    sections: list[tuple[int, int | None, list[str]]] = []
    for at, line in enumerate(text.split("\n"), 1):
        if heading := _HEADING.match(line):
            sections.append((at, int(heading[1]), []))
        elif line.strip() and not line.lstrip().startswith("#"):
            sections = sections or [(at, None, [])]
            sections[-1][2].append(line)
    return [(at, number, "\n".join(lines)) for at, number, lines in sections]


def _section(entry: Entry) -> str:
    assert entry.proposed is not None
    notes = "".join(f"# {flag.name}: {flag.message}\n" for flag in flags(entry.proposed))
    heading = f"# {entry.id} | certainty {entry.certainty:.2f} | {entry.text}"
    return f"\n{heading}\n{notes}{_indented(entry.proposed)}\n"


def _indented(tree: Tree, indent: str = "") -> str:
    line = f"{indent}{tree}"
    if tree.word or len(line) <= _WIDTH:
        return line
    children = "\n".join(_indented(child, f"{indent}  ") for child in tree.branches)
    return f"{indent}({tree.label}\n{children})"
