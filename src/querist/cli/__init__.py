"""The `querist` command: a thin layer over the Python API.

Each command imports its libraries when it runs, so that `--help` is immediate.
"""

import io
import logging
import os
import sys

import typer

from querist.cli import cluster, evaluate, parse, scorer, serve, traces, train, treebank, verbs
from querist.errors import QueristError, UsageError

app = typer.Typer(
    help="Turn documents into question-answer pairs that are checked against their source.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for verb in (verbs.generate, verbs.keyphrases, verbs.ask, verbs.check, verbs.export):
    app.command()(verb)
app.command()(cluster.cluster)
app.command()(parse.parse)
app.command()(serve.serve)
evaluate.app.command("parser")(parse.evaluate)
evaluate.app.command("brackets")(traces.eval_brackets)
evaluate.app.command("traces")(traces.eval_traces)
evaluate.app.command("scorer")(scorer.eval_scorer)
train.app.command("scorer")(scorer.train_scorer)
train.app.command("parser")(parse.train)
train.app.command("traces")(traces.train_traces)
app.add_typer(treebank.app, name="treebank")
app.add_typer(evaluate.app, name="eval")
app.add_typer(train.app, name="train")


def main() -> None:
    # NumPy's matrices here are small, and its idle threads would spin on the models' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Windows would write a pipe in its legacy code page, with CRLF.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    log = logging.getLogger("querist")
    log.handlers = [logging.StreamHandler()]
    log.setLevel(logging.INFO)
    try:
        app(prog_name="querist")
    except (QueristError, OSError) as error:
        typer.echo(f"querist: {error}", err=True)
        sys.exit(2 if isinstance(error, UsageError) else 1)
