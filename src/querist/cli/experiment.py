"""`querist treebank experiment`: the experiments of the QuestionBank paper."""

from pathlib import Path
from typing import Annotated

import typer

from querist.errors import UsageError, needs_extra
from querist.treebank.experiments import EXPERIMENTS, Corpora, Sizes, sample

_SIZES = Sizes()


def experiment(
    name: Annotated[str, typer.Argument(help=f"{', '.join(EXPERIMENTS)}, or all.")],
    questions: Annotated[list[Path], typer.Option(help="Trees of questions; may be repeated.")],
    text: Annotated[Path, typer.Option(help="Trees of ordinary text, to train on.")],
    text_test: Annotated[Path, typer.Option(help="Other trees of ordinary text, to test on.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A folder for results, tables and plots.")
    ],
    text_size: Annotated[int, typer.Option(min=1, help="Sentences of text to train on.")] = 2000,
    test_size: Annotated[int, typer.Option(min=1, help="Sentences of text to test on.")] = 500,
    base: Annotated[str, typer.Option(help="A BERT model's folder or name.")] = _SIZES.base,
    frozen_layers: Annotated[
        int, typer.Option(min=0, help="Lower layers, which read each sentence once.")
    ] = _SIZES.frozen_layers,
    trained_layers: Annotated[
        int, typer.Option(min=0, help="Layers above those. The rest are dropped.")
    ] = _SIZES.trained_layers,
    epochs: Annotated[int, typer.Option(min=1)] = _SIZES.epochs,
    steps: Annotated[
        int, typer.Option(min=0, help="Small training sets get more epochs, to last about this.")
    ] = _SIZES.steps,
    batch_size: Annotated[int, typer.Option(min=1, help="Word pieces a step.")] = _SIZES.batch_size,
    learning_rate: Annotated[float, typer.Option(min=0)] = _SIZES.learning_rate,
    seed: int = _SIZES.seed,
) -> None:
    """Run an experiment of the QuestionBank paper, for a table and a plot. It can be resumed."""
    if name != "all" and name not in EXPERIMENTS:
        raise UsageError(
            f"No experiment is called {name!r}; choose {', '.join(EXPERIMENTS)} or all"
        )
    from querist.treebank.results import Laboratory

    with needs_extra("train"):
        from querist.treebank.figures import plot, table

    asked = sample(questions, seed)
    tested = sample([text_test], seed, test_size)
    corpora = Corpora(asked, sample([text], seed, text_size, [*asked, *tested]), tested)
    sizes = Sizes(
        base, frozen_layers, trained_layers, epochs, steps, batch_size, learning_rate, seed
    )
    laboratory = Laboratory(output, corpora, sizes)
    typer.echo(
        f"{len(asked):,} questions; {len(corpora.text):,} sentences of text to train on "
        f"and {len(tested):,} to test on",
        err=True,
    )
    for key in EXPERIMENTS if name == "all" else [name]:
        chosen = EXPERIMENTS[key]
        results = laboratory.run(chosen)
        report = f"## {chosen.title}\n\n{table(chosen, results)}\n"
        (output / f"{key}.md").write_text(report, "utf-8")
        plot(chosen, results, output / f"{key}.svg")
        typer.echo(report)
        typer.echo(f"Wrote {output / key}.md and .svg.", err=True)
