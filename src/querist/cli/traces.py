"""`querist eval brackets`, `querist eval traces` and `querist train traces`."""

from pathlib import Path
from typing import Annotated

import typer

from querist.cli.options import Device, Model, Threads
from querist.cli.train import Output
from querist.errors import InputError, UsageError
from querist.settings import Settings

Gold = Annotated[Path, typer.Argument(help="A file of Penn brackets, gzipped or not.")]


def eval_brackets(
    gold: Gold,
    parses: Annotated[Path, typer.Argument(help="Any parser's trees, in the same order.")],
    evalb: Annotated[
        bool, typer.Option("--evalb", help="Score as EVALB does with COLLINS.prm.")
    ] = False,
) -> None:
    """Labelled bracket scores of a file of parses, without punctuation and with it."""
    from querist.metrics.brackets import bracket_table
    from querist.syntax.brackets import read_parses, read_trees

    trees = list(read_trees(gold, wrapped=True))
    if not trees:
        raise InputError(f"{gold}: no tree to score")
    typer.echo(bracket_table(trees, read_parses(parses, len(trees)), evalb))


def eval_traces(
    gold: Gold,
    words: Annotated[
        bool, typer.Option(help="Also start from the words alone, through the parser.")
    ] = True,
    traces_model: Model = None,
    parser_model: Model = None,
    threads: Threads = None,
    device: Device = "cpu",
) -> None:
    """Precision and recall of wh-traces, by the site scorer and by the paper's LFG method."""
    from querist.metrics.traces import trace_scores, wh_traces
    from querist.syntax.brackets import read_trees
    from querist.syntax.conventions import plain
    from querist.syntax.traces import METHODS, TraceRecovery

    recoveries = {method: TraceRecovery.load(traces_model, method) for method in METHODS}
    pairs = [(tree, bare) for tree in read_trees(gold) if (bare := plain(tree))]
    trees = [tree for tree, _ in pairs]
    if not (wanted := sum(len(wh_traces(tree)) for tree in trees)):
        raise InputError(f"{gold}: no question has a *T* trace bound to its wh-phrase")
    starts = {"gold trees": [bare for _, bare in pairs]}
    if words:
        from querist.syntax.parsing import TracingParser

        parser = TracingParser(
            parser_model, Settings(threads=threads, device=device).hardware, False
        )
        lines = (" ".join(bare.words()) for _, bare in pairs)
        starts["words"] = list(parser.parse_lines(lines, True, _warn, f"{gold}, tree"))
    typer.echo(f"{len(trees):,} sentences, {wanted:,} wh-traces")
    typer.echo("from        method  precision  recall       F")
    for start, bare_trees in starts.items():
        for method, recovery in recoveries.items():
            s = trace_scores(trees, map(recovery.restore, bare_trees))
            typer.echo(f"{start:12}{method:6}{s.precision:11.2f}{s.recall:8.2f}{s.f1:8.2f}")


def train_traces(
    data: Annotated[list[Path], typer.Argument(help="Files of Penn brackets with *T* traces.")],
    output: Output,
    seed: int = 0,
) -> None:
    """Where wh-phrases belong. Needs no extra."""
    from querist.syntax.brackets import read_trees
    from querist.training.traces import learn_tables, save_tables

    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise UsageError(f"{output} already exists; choose a new folder for the model")
    trees = (tree for path in data for tree in read_trees(path))
    names = " ".join(f"{path.parent.name}/{path.name}".lstrip("/") for path in data)
    command = f"querist train traces {names} -o traces --seed {seed}"
    save_tables(learn_tables(trees, seed), output, {"command": command, "licence": "as its data's"})
    typer.echo(f"Wrote {output}. Score it with `querist eval traces --traces-model`.", err=True)


def _warn(error: InputError) -> None:
    typer.echo(f"querist: {error}", err=True)
