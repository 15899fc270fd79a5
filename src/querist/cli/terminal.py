"""What the commands show: a progress bar and errors on standard error, results on output."""

import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path

import typer

from querist.errors import UsageError
from querist.records import Row
from querist.report import Report

# A document must not be able to send commands to the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@contextmanager
def reporting(unit: str) -> Iterator[Report]:
    """A report that shows its progress and errors as they come, and exits 1 after any error."""
    from tqdm import tqdm

    shown = 0

    def show(report: Report) -> None:
        nonlocal shown
        for error in report.errors[shown:]:
            bar.write(_CONTROL.sub(" ", f"querist: {error}"), file=sys.stderr)
        shown = len(report.errors)
        # A corpus is read as it goes, so its length is unknown.
        bar.total = report.expected if report.documents == 1 else None
        bar.update((report.passages or report.made) - bar.n)

    with tqdm(unit=f" {unit}", disable=None, leave=False, delay=0.3) as bar:
        report = Report(on_change=show)
        yield report
    if report.errors:
        raise typer.Exit(1)


def say(message: str) -> None:
    from tqdm import tqdm

    tqdm.write(message, file=sys.stderr)


def print_rows(rows: Iterable[Row], describe: Callable[[int, Row], Iterable[str]]) -> None:
    """A listing for a terminal, and JSON Lines for a pipe."""
    from tqdm import tqdm

    from querist.writers import json_line

    width = min(shutil.get_terminal_size().columns, 100)
    for number, row in enumerate(rows, 1):
        if sys.stdout.isatty():
            lines = (_CONTROL.sub(" ", line) for line in describe(number, row))
            wrapped = (textwrap.fill(line, width, subsequent_indent=" " * 5) for line in lines)
            tqdm.write("\n".join(wrapped) + "\n")
        else:
            print(json_line(row), flush=True)


def describe_pair(number: int, row: Row) -> Iterator[str]:
    yield f"{number:>3}. {row.get('question') or row.get('error', '')}"
    if isinstance(choices := row.get("choices"), list):
        yield from (
            f"     {letter}) {each}" for letter, each in zip("abcdef", choices, strict=False)
        )
    truth = (
        {True: "True: ", False: "False: the text says "}[row["truth"]]
        if isinstance(row.get("truth"), bool)
        else ""
    )
    yield f"     → {truth}{row.get('answer', '')}"
    notes = [Path(str(row.get("source", ""))).name, row.get("locator")]
    if "passed" in row and isinstance(reasons := row.get("reasons"), list):
        notes.append("; ".join(map(str, reasons)) or "passed")
    if any(notes):
        yield f"     ({', '.join(str(note) for note in notes if note)})"


def describe_phrases(_number: int, row: Row) -> Iterator[str]:
    yield f"{row['document_id']} ({row['source']})"
    yield from (f"  {phrase['score']:.2f}  {phrase['text']}" for phrase in row["phrases"])


def check_output(
    output: Path | None, format: str | None, inputs: Iterable[Path], test_share: float = 0.0
) -> tuple[Path, ...]:
    """The files that will be written, once it is sure that none of them is an input."""
    from querist.writers import WriteOptions, output_paths

    if output is None:
        if format not in (None, "jsonl") or test_share:
            raise UsageError(f"--{'test-share' if test_share else 'format'} needs a file: add -o")
        return ()
    written = tuple(output_paths(output, WriteOptions(format=format, test_share=test_share)))
    for path, source in product(written, inputs):
        with suppress(OSError):
            if path.samefile(source):
                raise UsageError(f"{path} is also an input; choose another name for the output")
    return written


def say_written(count: int, paths: Iterable[Path]) -> None:
    names = " and ".join(str(path) for path in paths if path.exists())
    say(f"Wrote {count} to {names}." if count else "Nothing was written.")
