"""`querist train`: question-answer sets in, a model folder out."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from querist.cli.options import Datasets, Device
from querist.errors import needs_extra
from querist.runtime.folder import EMBEDDED

app = typer.Typer(
    help="Train a model, or adapt an embedded one to your own data.", no_args_is_help=True
)

Output = Annotated[Path, typer.Option("--output", "-o", help="The new model's folder.")]
Base = Annotated[
    str | None,
    typer.Option(help="A model folder or Hugging Face name.", show_default="the embedded model"),
]


def _command(role: str, passes: int, size: int, rate: float) -> Callable[..., None]:
    def train(
        data: Datasets,
        output: Output,
        base: Base = None,
        epochs: Annotated[int, typer.Option(min=1)] = passes,
        batch_size: Annotated[int, typer.Option(min=1)] = size,
        learning_rate: Annotated[float, typer.Option(min=0)] = rate,
        dropout: Annotated[float, typer.Option(min=0, max=0.9, help="For many epochs.")] = 0.0,
        seed: int = 0,
        device: Device = "cpu",
    ) -> None:
        with needs_extra("train"):
            from querist.training.job import Job
            from querist.training.recipes import train_generator, train_span_model

        start = base or str(EMBEDDED / role)
        settings = (epochs, batch_size, learning_rate, seed, device, dropout)
        job = Job(role, tuple(data), output, start, *settings)
        (train_generator if role == "generator" else train_span_model)(job)
        typer.echo(f"Wrote {output}. Use it with --{role}-model.", err=True)

    return train


def _paper_command(
    role: str, passes: int, size: int, rate: float, share: float
) -> Callable[..., None]:
    def train(
        data: Datasets,
        output: Output,
        vectors: Annotated[
            str | None,
            typer.Option(help="A GloVe text file or a spaCy model.", show_default="the embedded"),
        ] = None,
        base: Annotated[str, typer.Option(help="A model folder to go on from.")] = "",
        epochs: Annotated[int, typer.Option(min=1)] = passes,
        batch_size: Annotated[int, typer.Option(min=1)] = size,
        learning_rate: Annotated[float, typer.Option(min=0)] = rate,
        dropout: Annotated[float, typer.Option(min=0, max=0.9)] = share,
        distances: Annotated[
            bool,
            typer.Option(
                help="Tell attention how far each word is from the answer; the paper does not.",
                hidden=role != "pointer",
            ),
        ] = False,
        seed: int = 0,
        device: Device = "cpu",
    ) -> None:
        with needs_extra("paper"):
            from querist.training.job import Job
            from querist.training.paper import train_paper_model

            settings = (
                epochs,
                batch_size,
                learning_rate,
                seed,
                device,
                dropout,
                vectors,
                distances,
            )
            train_paper_model(Job(role, tuple(data), output, base, *settings))
        stage = "generator" if role == "pointer" else "extractor"
        typer.echo(
            f"Wrote {output}. Use it with --{stage} {role} --{stage}-model {output}.", err=True
        )

    return train


app.command("extractor", help="Which phrases to ask about.")(_command("extractor", 2, 12, 1.5e-4))
app.command("generator", help="How to word a question.")(_command("generator", 2, 48, 2.5e-3))
app.command("reader", help="Finding an answer again.")(_command("reader", 1, 32, 1.5e-4))
app.command("nes", help="The 2018 paper's entity selector.")(
    _paper_command("nes", 3, 32, 3e-3, 0.5)
)
app.command("ptrnet", help="The 2018 paper's pointer network.")(
    _paper_command("ptrnet", 8, 32, 4e-3, 0.5)
)
app.command("pointer", help="The 2018 paper's generator.")(
    _paper_command("pointer", 4, 64, 2e-3, 0.3)
)
