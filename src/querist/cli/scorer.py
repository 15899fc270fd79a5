"""`querist train scorer` and `querist eval scorer`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from querist.cli import options, train
from querist.settings import Settings

if TYPE_CHECKING:
    from querist.training.scorer import Example

Verdicts = Annotated[
    list[Path],
    typer.Argument(
        help="JSON Lines of judged pairs, as the review page downloads them.", metavar="VERDICTS..."
    ),
]
Passages = Annotated[
    list[Path] | None,
    typer.Option(help="A SQuAD-layout file that the verdicts point into; may be repeated."),
]


def train_scorer(
    verdicts: Verdicts,
    output: train.Output,
    passages: Passages = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start from nothing, not from the embedded scorer.")
    ] = False,
    seed: int = 0,
    reader_model: options.Model = None,
    threads: options.Threads = None,
) -> None:
    """Which pairs are usable as they stand."""
    from querist.checks.scorer import WEIGHTS, Scorer
    from querist.runtime.folder import INHERITED_LICENCE, card_path, require_new_folder, write_card
    from querist.training.scorer import fit_scorer

    require_new_folder(output)
    settings = Settings(reader_model=reader_model, threads=threads)
    examples, reader = _examples(verdicts, passages, seed, settings)
    scorer = fit_scorer(examples, reader, None if fresh else Scorer.load())
    output.mkdir(parents=True, exist_ok=True)
    scorer.write(output)
    command = ["querist train scorer", *map(card_path, verdicts)]
    command += [f"--passages {card_path(path)}" for path in passages or ()]
    command += [f"-o {output.name} --seed {seed}", *["--fresh"] * fresh]
    facts = {"command": " ".join(command), "licence": INHERITED_LICENCE}
    write_card(output, "scorer", facts, WEIGHTS)
    typer.echo(f"Wrote {output}.", err=True)


def eval_scorer(
    verdicts: Verdicts,
    passages: Passages = None,
    seed: int = 0,
    reader_model: options.Model = None,
    threads: options.Threads = None,
) -> None:
    """How well the scorer's recipe ranks judged pairs whose topic or passage it has not seen."""
    from querist.training.scorer import scorer_figures

    settings = Settings(reader_model=reader_model, threads=threads)
    for figure in scorer_figures(_examples(verdicts, passages, seed, settings)[0]):
        typer.echo(figure)


def _examples(
    verdicts: list[Path], passages: list[Path] | None, seed: int, settings: Settings
) -> tuple[list["Example"], str]:
    from querist.datasets import load_datasets
    from querist.training.corruptions import corruptions
    from querist.training.scorer import examples_of
    from querist.training.verdicts import read_verdicts

    judged = read_verdicts(verdicts, load_datasets(passages or ()))
    return examples_of([*judged, *corruptions(judged, seed)], settings)
