"""`generate`, `keyphrases`, `ask`, `check` and `export`."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import querist
from querist.cli import options, terminal
from querist.records import Row
from querist.settings import Settings, kinds_of


def generate(
    inputs: options.Inputs,
    output: options.Output = None,
    n: Annotated[
        int | None,
        typer.Option("-n", min=1, help="How many pairs in all.", show_default="all that pass"),
    ] = None,
    kind: options.Kinds = None,
    question_word: options.QuestionWords = None,
    max_copied: options.MaxCopied = 1.0,
    format: options.Format = None,
    title: options.Title = None,
    test_share: options.TestShare = 0.0,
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
    threads: options.Threads = None,
    device: options.Device = "cpu",
) -> None:
    """Make checked question-answer pairs from documents."""
    from querist.filters import Filters
    from querist.stages import provenance
    from querist.writers import FORMATS, choose_format, remove_drafts

    written = terminal.check_output(output, format, inputs, test_share)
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
    reading = querist.ReadOptions(text_column, id_column, pages, tuple(sections or ()), written)
    kinds = kinds_of(options.listed(kind) or "short")
    if output and not set(kinds) & set(FORMATS[name := choose_format(output, format)].kinds):
        raise querist.UsageError(f"the {name} format cannot hold {' or '.join(kinds)} items")
    filters = asdict(Filters.of(options.listed(question_word), max_copied))
    made_by = provenance(settings) | {"n": n, "kinds": kinds, **filters, **asdict(reading)}
    del made_by["skip"]
    with terminal.reporting("passages") as report:
        make = partial(
            querist.generate,
            inputs,
            n,
            kind=kinds,
            **filters,
            settings=settings,
            reading=reading,
            report=report,
        )
        if output is None:
            terminal.print_rows((pair.to_row() for pair in make()), terminal.describe_pair)
        else:
            with querist.Journal(output.parent / f".{output.name}.journal") as journal:
                count = querist.export(
                    make(journal=journal),
                    output,
                    format=format,
                    title=title,
                    test_share=test_share,
                    provenance=made_by,
                )
                if count:
                    remove_drafts(output)
            terminal.say_written(count, written)
        terminal.say(report.summary())


def keyphrases(
    inputs: options.Inputs,
    output: options.Output = None,
    format: options.Format = None,
    pages: options.Pages = None,
    sections: options.Sections = None,
    text_column: options.TextColumn = None,
    id_column: options.IdColumn = None,
    extractor: options.Extractor = "span",
    extractor_model: options.Model = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
) -> None:
    """Find the phrases that people would ask about."""
    written = terminal.check_output(output, format, inputs)
    settings = Settings(
        extractor=extractor, extractor_model=extractor_model, threads=threads, device=device
    )
    reading = querist.ReadOptions(text_column, id_column, pages, tuple(sections or ()), written)
    with terminal.reporting("passages") as report:
        found = querist.keyphrases(inputs, settings=settings, reading=reading, report=report)
        _emit((each.to_row() for each in found), output, format, terminal.describe_phrases)
        terminal.say(f"Documents: {report.documents}. Key phrases: {report.kept}.")


def ask(
    pairs: options.Pairs,
    output: options.Output = None,
    format: options.Format = None,
    generator: options.Generator = "t5",
    generator_model: options.Model = None,
    beams: options.Beams = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
) -> None:
    """Write a question for each row's context and answer, unfiltered."""
    terminal.check_output(output, format, [pairs])
    settings = Settings(
        generator=generator,
        generator_model=generator_model,
        beams=beams,
        threads=threads,
        device=device,
    )
    with terminal.reporting("rows") as report:
        _emit(querist.ask(pairs, settings=settings, report=report), output, format)
        terminal.say(f"Rows: {report.made}. Questions made: {report.kept}.")


def check(
    pairs: options.Pairs,
    output: options.Output = None,
    format: options.Format = None,
    reader_model: options.Model = None,
    scorer_model: options.Model = None,
    threads: options.Threads = None,
    device: options.Device = "cpu",
) -> None:
    """Score pairs from anywhere, and say what is wrong with those that fail."""
    terminal.check_output(output, format, [pairs])
    settings = Settings(
        reader_model=reader_model, scorer_model=scorer_model, threads=threads, device=device
    )
    with terminal.reporting("rows") as report:
        _emit(querist.check(pairs, settings=settings, report=report), output, format)
        terminal.say(report.summary(("checked", "passed", "failed")))


def export(
    pairs: options.Pairs,
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="The file to write; its extension sets the format."),
    ],
    format: options.Format = None,
    title: options.Title = None,
    test_share: options.TestShare = 0.0,
) -> None:
    """Turn a pair file into a quiz, a deck, a worksheet or a dataset."""
    written = terminal.check_output(output, format, [pairs], test_share)
    with terminal.reporting("rows") as report:
        count = querist.export(
            pairs, output, format=format, title=title, test_share=test_share, report=report
        )
        terminal.say_written(count, written)


def _emit(
    rows: Iterable[Row],
    output: Path | None,
    format: str | None,
    describe: Callable[[int, Row], Iterable[str]] = terminal.describe_pair,
) -> None:
    from querist.writers import write_rows

    if output is None:
        terminal.print_rows(rows, describe)
    else:
        terminal.say_written(write_rows(rows, output, format), [output])
