"""The 2018 paper's results table, in Markdown, with Querist's defaults as further rows."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from querist.datasets import Paragraph
from querist.evaluation.figures import Answerer, phrase_figures, question_figures
from querist.metrics.figure import Figure
from querist.settings import Settings

# What Subramanian et al. report on SQuAD's test set. The paper calls `rules` H&S.
EXTRACTORS = {
    "rules": "0.292 / 0.252 / 0.403",
    "ent": "0.347 / 0.295 / 0.547",
    "nes": "0.362 / 0.375 / 0.380",
    "ptrnet": "0.404 / 0.448 / 0.387",
    "span": "",
}
GENERATORS = {"rules": "", "pointer": "10.4 / 72.4 / 73.8 / 98", "t5": ""}


def systems(
    extractors: Iterable[Any], generators: Iterable[Any], beams: int | None
) -> tuple[list[Settings], list[Settings]]:
    return (
        [Settings(extractor=name) for name in extractors],
        [Settings(generator=name, beams=beams) for name in generators],
    )


def lines(
    paragraphs: Sequence[Paragraph],
    extractors: Sequence[Settings],
    generators: Sequence[Settings],
    judge: Answerer | None,
    every: int,
) -> Iterator[str]:
    """Each row as soon as it is measured."""
    yield from _table(
        "extractor",
        ((s.extractor, phrase_figures(paragraphs, s), EXTRACTORS[s.extractor]) for s in extractors),
    )
    yield from _table(
        "generator",
        (
            (s.generator, question_figures(paragraphs, s, judge, every), GENERATORS[s.generator])
            for s in generators
        ),
    )


def _table(stage: str, rows: Iterable[tuple[str, Iterable[Figure], str]]) -> Iterator[str]:
    methods: dict[str, None] = {}
    for name, measured, published in rows:
        figures = list(measured)
        if not methods:
            heading = [stage, *(figure.name for figure in figures), "the paper, on SQuAD"]
            yield from ("", _row(heading), "|---" * len(heading) + "|")
        published = " / ".join(published.split(" / ")[: len(figures)])
        yield _row([name, *(figure.with_interval for figure in figures), published])
        methods |= dict.fromkeys(f"- {figure.name}: {figure.settings}" for figure in figures)
    if methods:
        yield from ("", "Brackets hold 95% bootstrap intervals.", *methods)


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
