"""`querist cluster`: `generate` on Ray."""

from pathlib import Path
from typing import Annotated, Literal

import typer

import querist
from querist.cli import options, terminal
from querist.settings import Settings, kinds_of

_CLUSTER = "Cluster"


def cluster(
    inputs: Annotated[list[Path], typer.Argument(help="Files or folders.", metavar="INPUT...")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the shards.")],
    format: Literal["parquet", "jsonl"] = "parquet",
    kind: options.Kinds = None,
    question_word: options.QuestionWords = None,
    max_copied: options.MaxCopied = 1.0,
    address: Annotated[
        str | None,
        typer.Option(
            help="A running Ray cluster: auto, or HOST:PORT.",
            show_default="start one on this machine",
            rich_help_panel=_CLUSTER,
        ),
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="Processes that hold the models.",
            show_default="as many as fit",
            rich_help_panel=_CLUSTER,
        ),
    ] = None,
    threads: Annotated[
        int, typer.Option(min=1, help="Cores for each worker.", rich_help_panel=_CLUSTER)
    ] = 1,
    shard_size: Annotated[
        int | None,
        typer.Option(
            min=1,
            help="About how many characters of text go into a shard.",
            show_default="500000",
            rich_help_panel=_CLUSTER,
        ),
    ] = None,
    pages: options.Pages = None,
    sections: options.Sections = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    extractor: options.Extractor = "span",
    generator: options.Generator = "t5",
    extractor_model: options.Model = None,
    generator_model: options.Model = None,
    reader_model: options.Model = None,
    scorer_model: options.Model = None,
    beams: options.Beams = None,
    device: options.Device = "cpu",
) -> None:
    """Make pairs from a large corpus on a Ray cluster, as a folder of shards."""
    from querist.cluster import generate_shards
    from querist.cluster.plan import SHARD_SIZE

    settings = Settings(
        extractor=extractor,
        generator=generator,
        extractor_model=extractor_model,
        generator_model=generator_model,
        reader_model=reader_model,
        scorer_model=scorer_model,
        beams=beams,
        threads=threads,
        device=device,
    )
    with terminal.reporting("passages") as report:
        count = generate_shards(
            inputs,
            output,
            format=format,
            kind=kinds_of(options.listed(kind) or "short"),
            question_words=options.listed(question_word),
            max_copied=max_copied,
            workers=workers,
            address=address,
            shard_size=shard_size or SHARD_SIZE,
            settings=settings,
            reading=querist.ReadOptions(text_column, id_column, pages, tuple(sections or ())),
            report=report,
        )
        terminal.say_written(count, [output])
        terminal.say(report.summary())
