"""The formats and their options. No writer is imported until it is needed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, cast, get_args

from querist.errors import UsageError
from querist.records import Kind


@dataclass(frozen=True, slots=True)
class WriteOptions:
    """How to write pairs.

    `format` defaults to the one that the output's extension names, and `title` to its stem.
    A `test_share` above 0 splits a dataset by document. `provenance` holds the models and
    settings that made the pairs, for a dataset to record.
    """

    format: str | None = None
    title: str | None = None
    test_share: float = 0.0
    provenance: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Format:
    """An output format. Its writers are named as `module:function` within this package."""

    extensions: tuple[str, ...]
    description: str
    pair_writer: str
    row_writer: str | None = None
    dataset: bool = False
    holds_provenance: bool = False
    kinds: tuple[Kind, ...] = get_args(Kind)

    def holds_provenance_at(self, path: Path) -> bool:
        """Under another extension, nobody would know to look inside the file."""
        return self.holds_provenance and path.suffix.lower() in self.extensions

    def load(self, *, rows: bool = False) -> Callable[..., None]:
        """The function that writes `(pairs or rows, path, options)`."""
        name = self.row_writer if rows else self.pair_writer
        return cast(Callable[..., None], resolve_name(f"querist.writers.{name}"))


# A reader trained on these layouts would take a false statement for a question.
_SPAN_KINDS: tuple[Kind, ...] = ("short", "choice", "cloze")

FORMATS: Mapping[str, Format] = {
    "jsonl": Format(
        (".jsonl", ".ndjson"),
        "JSON Lines, a pair a line",
        "jsonl:write_pairs",
        "jsonl:write_rows",
        dataset=True,
    ),
    "csv": Format(
        (".csv",),
        "Comma-separated table",
        "delimited:write_pairs",
        "delimited:write_rows",
        dataset=True,
    ),
    "tsv": Format(
        (".tsv",),
        "Tab-separated table",
        "delimited:write_pairs",
        "delimited:write_rows",
        dataset=True,
    ),
    "xlsx": Format(
        (".xlsx",),
        "Excel workbook",
        "xlsx:write_pairs",
        "xlsx:write_rows",
        dataset=True,
        holds_provenance=True,
    ),
    "parquet": Format(
        (".parquet",),
        "Parquet table",
        "parquet:write_pairs",
        "parquet:write_rows",
        dataset=True,
        holds_provenance=True,
    ),
    "squad": Format(
        (".json",),
        "SQuAD 1.1 JSON",
        "squad:write_pairs",
        dataset=True,
        holds_provenance=True,
        kinds=_SPAN_KINDS,
    ),
    "hf": Format(
        (),
        "Hugging Face's SQuAD layout, as JSON Lines or Parquet",
        "hf:write_pairs",
        dataset=True,
        kinds=_SPAN_KINDS,
    ),
    "beir": Format((), "BEIR retrieval test set, a folder", "beir:write_splits", dataset=True),
    "anki": Format((".apkg",), "Anki flashcard deck", "anki:write_pairs"),
    "moodle": Format((".xml",), "Moodle XML quiz", "moodle:write_pairs"),
    "gift": Format((".gift",), "Moodle GIFT quiz", "gift:write_pairs"),
    "qti": Format((".zip",), "Canvas quiz (QTI 1.2)", "qti:write_pairs"),
    "html": Format(
        (".html", ".htm"), "Printable worksheet with an answer key", "html_worksheet:write_pairs"
    ),
    "docx": Format((".docx",), "Word worksheet with an answer key", "docx_worksheet:write_pairs"),
}


def choose_format(path: Path, name: str | None = None) -> str:
    """The format called `name`, or else the one that the path's extension names."""
    for key, format in FORMATS.items():
        if name.lower() == key if name else path.suffix.lower() in format.extensions:
            return key
    choices = ", ".join(
        f"{key} ({format.extensions[0]})" if format.extensions else key
        for key, format in FORMATS.items()
    )
    problem = f"There is no format '{name}'" if name else f"Cannot tell a format from '{path}'"
    raise UsageError(f"{problem}. Choose one by extension or with --format: {choices}.")
