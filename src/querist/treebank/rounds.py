"""What comes of the accepted trees: a report on each round, an export, and a better parser."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from querist.errors import InputError, UsageError, needs_extra
from querist.metrics.brackets import bracket_scores
from querist.runtime.folder import EMBEDDED
from querist.treebank.flags import flags
from querist.treebank.store import DATABASE, Entry, Treebank
from querist.writers.atomic import atomic_file
from querist.writers.jsonl import json_line

_BATCH_PIECES = 384
_LEARNING_RATE = 1e-4


@dataclass(frozen=True, slots=True)
class Round:
    """`corrected`, `flagged` and `bracket_f1` judge the parser by the accepted trees."""

    number: int
    parser: str
    pending: int
    rejected: int
    accepted: int
    corrected: int
    flagged: int
    bracket_f1: float
    correctors: dict[str, int]

    @property
    def correction_rate(self) -> float:
        """The percentage of accepted trees with any bracket, tag, word or trace changed."""
        return 100 * self.corrected / (self.accepted or 1)


def report(treebank: Treebank) -> list[Round]:
    rounds = groupby(treebank.entries(), lambda entry: entry.round)
    return [_round(number, list(entries)) for number, entries in rounds if number]


def _round(number: int, entries: list[Entry]) -> Round:
    states = Counter(entry.state for entry in entries)
    pairs = [(entry.tree, entry.proposed) for entry in entries if entry.tree and entry.proposed]
    return Round(
        number,
        entries[0].parser or "",
        states["pending"],
        states["rejected"],
        states["accepted"],
        corrected=sum(entry.corrected for entry in entries),
        flagged=sum(bool(flags(proposed)) for _, proposed in pairs),
        bracket_f1=bracket_scores([p[0] for p in pairs], [p[1] for p in pairs]).f1,
        correctors=Counter(entry.corrector for entry in entries if entry.corrector),
    )


def export(treebank: Treebank, path: Path) -> int:
    """Write the accepted trees, one a line; to a `.jsonl` file, with where each came from."""
    if not (accepted := treebank.entries("accepted")):
        raise InputError(f"{treebank.folder}: no tree has been accepted yet")
    own = path.name == DATABASE or path.match("round-*.txt")
    if own and path.resolve().parent == treebank.folder.resolve():
        raise UsageError(f"{path} is one of the treebank's own files; choose another name")
    with atomic_file(path) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        for entry in accepted:
            file.write(_record(entry) if path.suffix.lower() == ".jsonl" else f"{entry.tree}\n")
    return len(accepted)


def _record(entry: Entry) -> str:
    row = {"question": entry.text, "round": entry.round, "corrector": entry.corrector}
    return json_line(row | {"tree": str(entry.tree), "proposed": str(entry.proposed)}) + "\n"


def retrain(
    treebank: Treebank,
    base: str | None = None,
    also: Sequence[Path] = (),
    epochs: int = 4,
    device: str = "cpu",
) -> Path:
    """Train the next round's parser from `base` on all accepted trees, and on those in `also`."""
    with needs_extra("train"):
        from querist.training.job import Job
        from querist.training.parser import train_parser

    trees, output = (
        treebank.folder / "accepted.trees",
        treebank.parser_folder(treebank.last_round()),
    )
    if output.exists():
        raise UsageError(f"this round's parser is already in {output}; delete it to train again")
    export(treebank, trees)
    start = base or str(EMBEDDED / "parser")
    train_parser(
        Job(
            "parser",
            (trees, *also),
            output,
            start,
            epochs,
            _BATCH_PIECES,
            _LEARNING_RATE,
            0,
            device,
        )
    )
    return output
