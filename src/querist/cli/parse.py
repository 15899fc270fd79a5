"""`querist parse`, `querist train parser` and `querist eval parser`."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from querist.cli.options import Device, Model, Threads
from querist.cli.terminal import reporting
from querist.cli.train import Base, Output
from querist.errors import InputError, needs_extra
from querist.runtime.folder import EMBEDDED
from querist.settings import Settings


def parse(
    file: Annotated[
        Path, typer.Argument(help="One sentence a line; - is standard input.", metavar="[FILE]")
    ] = Path("-"),
    tokenized: Annotated[
        bool, typer.Option("--tokenized", help="Keep the words as spaces separate them.")
    ] = False,
    traces: Annotated[bool, typer.Option(help="Show where each wh-phrase belongs.")] = True,
    show: Annotated[
        Literal["brackets", "drawing", "f-structure"], typer.Option(help="How to print a parse.")
    ] = "brackets",
    parser_model: Model = None,
    threads: Threads = None,
    device: Device = "cpu",
) -> None:
    """Parse questions or other sentences: one a line in, one tree a line out."""
    from querist.readers.decoding import decode_lines
    from querist.readers.sources import STDIN, read_reporting, shown_name, source_name
    from querist.syntax.drawing import draw_text
    from querist.syntax.fstructure import f_structure
    from querist.syntax.parsing import TracingParser

    name = shown_name(source_name(file))
    parser = TracingParser(parser_model, Settings(threads=threads, device=device).hardware, traces)
    with reporting("lines") as report:
        lines = read_reporting(file, name, decode_lines, report.fail)
        # Someone who is typing wants each tree before the next line.
        typed = file == STDIN and sys.stdin.isatty()
        for part in ([line] for line in lines) if typed else [lines]:
            for tree in parser.parse_lines(part, tokenized, report.fail, f"{name}, line"):
                if show == "brackets":
                    typer.echo(tree)
                else:
                    typer.echo(f"{draw_text(tree) if show == 'drawing' else f_structure(tree)}\n")


def train(
    data: Annotated[list[Path], typer.Argument(help="Files of Penn brackets, gzipped or not.")],
    output: Output,
    base: Base = None,
    epochs: Annotated[int, typer.Option(min=1)] = 4,
    batch_size: Annotated[int, typer.Option(min=1, help="Word pieces a step.")] = 1024,
    learning_rate: Annotated[float, typer.Option(min=0)] = 1.5e-4,
    seed: int = 0,
    device: Device = "cpu",
) -> None:
    """Trees for questions and sentences."""
    with needs_extra("train"):
        from querist.training.job import Job
        from querist.training.parser import train_parser

    start = base or str(EMBEDDED / "parser")
    train_parser(
        Job("parser", tuple(data), output, start, epochs, batch_size, learning_rate, seed, device)
    )
    typer.echo(f"Wrote {output}. Use it with --parser-model.", err=True)


def evaluate(
    gold: Annotated[Path, typer.Argument(help="A file of Penn brackets, gzipped or not.")],
    parser_model: Model = None,
    threads: Threads = None,
    device: Device = "cpu",
) -> None:
    """Parse the words of a treebank, and score the brackets against its own."""
    from querist.metrics.brackets import bracket_table
    from querist.syntax.brackets import escape, read_trees
    from querist.syntax.conventions import plain
    from querist.syntax.parsing import TracingParser

    with reporting("trees") as report:
        trees = [spoken for tree in read_trees(gold, report.fail) if (spoken := plain(tree))]
        if not trees:
            raise InputError(f"{gold}: no tree to score")
        parser = TracingParser(
            parser_model, Settings(threads=threads, device=device).hardware, False
        )
        lines = (" ".join(map(escape, tree.words())) for tree in trees)
        parses = list(parser.parse_lines(lines, True, report.fail, f"{gold}, tree"))
        typer.echo(f"{parser.name}: {bracket_table(trees, parses)}")
