"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from querist.settings import ExtractorName, GeneratorName

_READING, _MODELS = "Reading", "Models"

Inputs = Annotated[
    list[Path], typer.Argument(help="Files, folders, or - for standard input.", metavar="INPUT...")
]
Pairs = Annotated[
    Path, typer.Argument(help="A pair file, or - for standard input.", metavar="PAIRS")
]
Datasets = Annotated[
    list[Path],
    typer.Argument(help="SQuAD, NewsQA or MRQA files, gzipped or not.", metavar="DATA..."),
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", help="The file to write; its extension sets the format."),
]
Format = Annotated[str | None, typer.Option("--format", help="Overrides the extension.")]
Title = Annotated[str | None, typer.Option(help="The name of the quiz, deck or dataset.")]
TestShare = Annotated[
    float, typer.Option(min=0, max=1, help="Split a dataset by document; this share is for test.")
]

Kinds = Annotated[
    list[str] | None,
    typer.Option(
        help="short, choice, cloze, truefalse, or mixed for all; may be repeated.",
        show_default="short",
    ),
]
QuestionWords = Annotated[
    list[str] | None,
    typer.Option(
        help="Only what, which, who, when, where, why or how questions; may be repeated.",
        show_default="any",
    ),
]
MaxCopied = Annotated[
    float,
    typer.Option(min=0, max=1, help="The most of a question that may be copied from the text."),
]

TextColumn = Annotated[
    str | None, typer.Option(help="A corpus's column of text.", rich_help_panel=_READING)
]
IdColumn = Annotated[
    str | None, typer.Option(help="A corpus's column of ids.", rich_help_panel=_READING)
]
Pages = Annotated[
    str | None, typer.Option(help="Pages or slides, such as 3-7,12.", rich_help_panel=_READING)
]
Sections = Annotated[
    list[str] | None,
    typer.Option("--section", help="A heading to read; may be repeated.", rich_help_panel=_READING),
]

Extractor = Annotated[
    ExtractorName, typer.Option(help="What finds key phrases.", rich_help_panel=_MODELS)
]
Generator = Annotated[
    GeneratorName, typer.Option(help="What writes questions.", rich_help_panel=_MODELS)
]
Beams = Annotated[
    int | None,
    typer.Option(min=1, help="The generator's beams; 1 is greedy.", rich_help_panel=_MODELS),
]
Model = Annotated[
    Path | None, typer.Option(help="A folder written by `querist train`.", rich_help_panel=_MODELS)
]
Threads = Annotated[
    int | None,
    typer.Option(min=1, help="Cores to use.", show_default="all, up to 4", rich_help_panel=_MODELS),
]
Device = Annotated[Literal["cpu", "cuda"], typer.Option(rich_help_panel=_MODELS)]


def listed(given: list[str] | None) -> list[str]:
    """The values of an option that may be repeated, or hold several between commas."""
    return [value for each in given or () for value in each.split(",")]
