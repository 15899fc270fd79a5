"""`querist treebank`: add, next, check, accept, retrain, and round again."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from querist.cli.experiment import experiment
from querist.cli.options import Device, Model, Threads
from querist.cli.terminal import reporting
from querist.cli.train import Base
from querist.errors import InputError
from querist.settings import Settings

if TYPE_CHECKING:
    from querist.treebank.store import Treebank

app = typer.Typer(help="Grow a treebank of questions by correcting the parser's trees.")

Folder = Annotated[Path, typer.Argument(help="The treebank's folder.")]
Sheet = Annotated[
    Path | None, typer.Argument(help="A file of corrected trees.", show_default="this round's")
]


@app.command()
def add(
    folder: Folder,
    files: Annotated[
        list[Path], typer.Argument(help="Text with a question a line, pair files, or SQuAD files.")
    ],
    sample: Annotated[int | None, typer.Option(min=1, help="Take this many at random.")] = None,
    seed: int = 0,
) -> None:
    """Add raw questions, starting the treebank if it is new."""
    import random

    from querist.treebank.sources import read_questions

    with reporting("questions") as run:
        questions = [question for file in files for question in read_questions(file, run.fail)]
        if sample is not None and sample < len(questions):
            questions = random.Random(seed).sample(questions, sample)
        added = _open(folder, create=True).add(questions, run.fail) if questions else 0
        typer.echo(f"Added {added:,} new questions of {len(questions):,}.", err=True)


@app.command("next")
def next_round(
    folder: Folder,
    size: Annotated[int, typer.Option("--size", "-n", min=1, help="Questions a round.")] = 100,
    parser_model: Model = None,
    threads: Threads = None,
    device: Device = "cpu",
) -> None:
    """Write the parser's least certain trees to a file, for you to correct."""
    from querist.treebank.sheet import write_sheet

    treebank = _open(folder)
    hardware = Settings(threads=threads, device=device).hardware
    pending = treebank.entries("pending") or treebank.start_round(size, hardware, parser_model)
    typer.echo(f"Round {treebank.last_round()} has {len(pending):,} trees to correct in:", err=True)
    typer.echo(write_sheet(treebank))


@app.command()
def check(folder: Folder, sheet: Sheet = None) -> None:
    """Validate the corrected trees and flag the usual errors, changing nothing."""
    _review(_open(folder), sheet, None)


@app.command()
def accept(
    folder: Folder,
    by: Annotated[str, typer.Option(help="Who or what corrected the trees.")],
    sheet: Sheet = None,
) -> None:
    """Take the file's valid trees into the treebank."""
    _review(_open(folder), sheet, by)


@app.command()
def retrain(
    folder: Folder,
    base: Base = None,
    also: Annotated[
        list[Path] | None, typer.Option(help="Another file of trees; may be repeated.")
    ] = None,
    epochs: Annotated[int, typer.Option(min=1)] = 4,
    device: Device = "cpu",
) -> None:
    """Train the next round's parser on every accepted tree."""
    from querist.treebank import rounds

    typer.echo(
        f"Wrote {rounds.retrain(_open(folder), base, also or (), epochs, device)}.", err=True
    )


@app.command()
def report(folder: Folder) -> None:
    """Show how many of each round's trees needed correcting."""
    from querist.treebank import rounds

    treebank = _open(folder)
    typer.echo("round  pending  rejected  accepted  corrected   rate  flagged  bracket F  by")
    for r in rounds.report(treebank):
        by = ", ".join(f"{name} ({count})" for name, count in r.correctors.items())
        typer.echo(
            f"{r.number:5}{r.pending:9}{r.rejected:10}{r.accepted:10}{r.corrected:11}"
            f"{r.correction_rate:6.1f}%{r.flagged:9}{r.bracket_f1:11.2f}  {by}"
        )
    typer.echo(f"{len(treebank.entries('raw')):,} raw questions are waiting.")


@app.command()
def export(
    folder: Folder,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="One tree a line; .jsonl adds their history.")
    ],
) -> None:
    """Write the accepted trees."""
    from querist.treebank import rounds

    typer.echo(f"Wrote {rounds.export(_open(folder), output):,} trees to {output}.", err=True)


app.command()(experiment)


def _open(folder: Path, create: bool = False) -> "Treebank":
    from querist.treebank.store import Treebank

    return Treebank(folder, create)


def _review(treebank: "Treebank", sheet: Path | None, corrector: str | None) -> None:
    from querist.treebank.sheet import accept_answer, check_sheet, sheet_path

    valid = recorded = 0
    with reporting("trees") as run:
        for answer in check_sheet(treebank, sheet or sheet_path(treebank)):
            for error in answer.verdict.errors:
                run.fail(InputError(f"{answer.place}: {error}"))
            for flag in answer.verdict.flags:
                typer.echo(f"{answer.place}: look again: {flag.message} ({flag.name})", err=True)
            valid += not answer.verdict.errors
            recorded += corrector is not None and accept_answer(treebank, answer, corrector)
        pending = len(treebank.entries("pending"))
        typer.echo(f"{valid:,} valid, {recorded:,} newly recorded, {pending:,} pending.", err=True)
