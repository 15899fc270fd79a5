"""`querist eval`: each figure with a 95% bootstrap interval and its settings."""

import random
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from querist.cli import options
from querist.datasets import Paragraph, load_datasets
from querist.errors import UsageError, needs_extra
from querist.settings import Settings

if TYPE_CHECKING:
    from querist.evaluation.judge import Judge

app = typer.Typer(help="Score the models on data that people labelled.", no_args_is_help=True)

Sample = Annotated[int | None, typer.Option(min=1, help="Score this many paragraphs, at random.")]
JudgeName = Annotated[
    str | None,
    typer.Option(
        "--judge",
        help="An independent reader from Hugging Face, such as "
        "distilbert/distilbert-base-cased-distilled-squad. Needs the train extra.",
    ),
]


@app.command()
def keyphrases(
    data: options.Datasets,
    sample: Sample = None,
    extractor: options.Extractor = "span",
    extractor_model: options.Model = None,
) -> None:
    """Multi-span F1 of the key phrases."""
    from querist.evaluation.figures import phrase_figures

    settings = Settings(extractor=extractor, extractor_model=extractor_model)
    _show(phrase_figures(_paragraphs(data, sample), settings), settings, ["extractor"])


@app.command()
def questions(
    data: options.Datasets,
    sample: Sample = None,
    judge: JudgeName = None,
    generator: options.Generator = "t5",
    generator_model: options.Model = None,
    beams: options.Beams = None,
) -> None:
    """BLEU-4 of unchecked questions for people's answers, and a judge's F1 on them."""
    from querist.evaluation.figures import question_figures

    settings = Settings(generator=generator, generator_model=generator_model, beams=beams)
    figures = question_figures(_paragraphs(data, sample), settings, _judge(judge))
    _show(figures, settings, ["generator"])


@app.command()
def pairs(
    data: options.Datasets,
    sample: Sample = None,
    judge: JudgeName = None,
    extractor_model: options.Model = None,
    generator_model: options.Model = None,
    reader_model: options.Model = None,
    scorer_model: options.Model = None,
    beams: options.Beams = None,
) -> None:
    """How many pairs `generate` keeps, and a judge's F1 on them."""
    from querist.evaluation.figures import pair_figures

    settings = Settings(
        extractor_model=extractor_model,
        generator_model=generator_model,
        reader_model=reader_model,
        scorer_model=scorer_model,
        beams=beams,
    )
    figures = pair_figures(_paragraphs(data, sample), settings, _judge(judge))
    _show(figures, settings, ["extractor", "generator", "reader", "scorer"])


@app.command()
def reader(
    data: options.Datasets, sample: Sample = None, reader_model: options.Model = None
) -> None:
    """F1 of the checks' own reader on people's questions."""
    from querist.evaluation.figures import reader_figures

    settings = Settings(reader_model=reader_model)
    _show(reader_figures(_paragraphs(data, sample), settings), settings, ["reader"])


@app.command()
def paper(
    data: options.Datasets,
    sample: Sample = None,
    judge: JudgeName = None,
    judge_every: Annotated[int, typer.Option(min=1, help="Judge one question in so many.")] = 1,
    extractor: Annotated[
        list[str] | None, typer.Option(help="May be repeated.", show_default="all")
    ] = None,
    generator: Annotated[
        list[str] | None, typer.Option(help="May be repeated.", show_default="all")
    ] = None,
    beams: options.Beams = None,
    page: Annotated[
        Path | None, typer.Option(help="Also write a web page that shows the systems side by side.")
    ] = None,
) -> None:
    """The 2018 paper's table of results, with its figures beside ours."""
    from querist.evaluation import comparison, table
    from querist.stages import model_name
    from querist.writers.atomic import atomic_file

    everything = not (extractor or generator)
    extractors, generators = table.systems(
        table.EXTRACTORS if everything else extractor or (),
        table.GENERATORS if everything else generator or (),
        beams,
    )
    # A missing extra or model is reported before any of the slow work.
    names = [model_name(each, "extractor") for each in extractors]
    names += [model_name(each, "generator") for each in generators]
    if page and page.suffix.lower() not in (".html", ".htm"):
        raise UsageError(f"{page}: the page's name must end in .html")
    paragraphs, reader = _paragraphs(data, sample), _judge(judge)
    typer.echo(f"systems: {'; '.join(names)}")
    if page:
        with atomic_file(page) as draft:
            draft.write_text(comparison.page(paragraphs, extractors, generators), "utf-8")
    for line in table.lines(paragraphs, extractors, generators, reader, judge_every):
        typer.echo(line)


def _paragraphs(data: list[Path], sample: int | None) -> list[Paragraph]:
    paragraphs = [paragraph for paragraph in load_datasets(data) if paragraph.answered]
    if sample and sample < len(paragraphs):
        paragraphs = random.Random(0).sample(paragraphs, sample)
    typer.echo(f"data: {', '.join(map(str, data))}; {len(paragraphs)} paragraphs")
    return paragraphs


def _judge(name: str | None) -> "Judge | None":
    if name is None:
        return None
    with needs_extra("train"):
        from querist.evaluation.judge import Judge
    return Judge(name)


def _show(figures: Iterable[object], settings: Settings, stages: list[str]) -> None:
    from querist.stages import model_name

    for stage in stages:
        typer.echo(f"{stage}: {model_name(settings, stage)}")
    for figure in figures:
        typer.echo(figure)
