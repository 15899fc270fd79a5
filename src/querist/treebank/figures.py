"""An experiment's results as a Markdown table and as a plot."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev

import matplotlib
from matplotlib.figure import Figure

from querist.treebank.experiments import Experiment
from querist.treebank.results import Result

_AXES = {
    "": "",
    "fold": "fold",
    "questions": "% of the training questions",
    "text": "% of the training text",
}


def table(experiment: Experiment, results: Sequence[Result]) -> str:
    """A row for each trial. Folds also get their mean and standard deviation."""
    columns = [
        f"{name}: {s}" for name in ("questions", "text") for s in ("P", "R", "F", "coverage")
    ]
    scores = [
        [x for s in (r.questions, r.text) for x in (s.precision, s.recall, s.f1, s.coverage)]
        for r in results
    ]
    names = [(str(getattr(r.trial, experiment.varied, "all")), f"{r.trees:,}") for r in results]
    if experiment.varied == "fold":
        names += [("mean", ""), ("deviation", "")]
        scores += [list(map(summary, zip(*scores, strict=True))) for summary in (fmean, stdev)]
    heading = [_AXES[experiment.varied], "training trees", *columns]
    rows = [[*name, *(f"{x:.2f}" for x in row)] for name, row in zip(names, scores, strict=True)]
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    return "\n".join(
        f"| {' | '.join(map(str.rjust, row, widths))} |"
        for row in (heading, ["-" * width for width in widths], *rows)
    )


def plot(experiment: Experiment, results: Sequence[Result], path: Path) -> None:
    """Write an SVG of F and coverage on both tests. The same results give the same bytes."""
    figure = Figure(figsize=(5, 3.2), layout="constrained")
    axes = figure.add_subplot(title=experiment.title, xlabel=_AXES[experiment.varied], ylabel="%")
    tests = {"questions": [r.questions for r in results], "text": [r.text for r in results]}
    for number, (name, scores) in enumerate(tests.items()):
        f1, coverage, colour = [s.f1 for s in scores], [s.coverage for s in scores], f"C{number}"
        if experiment.varied:
            places = [getattr(result.trial, experiment.varied) for result in results]
            axes.plot(places, f1, "o-", color=colour, label=f"F on {name}")
            axes.plot(places, coverage, "x+"[number], color=colour, label=f"coverage of {name}")
            axes.set_xticks(places)
        else:
            bars = axes.bar([f"{name}: F", f"{name}:\ncoverage"], f1 + coverage, color=colour)
            axes.bar_label(bars, fmt="%.2f", padding=-14, color="white")
    if experiment.varied:
        axes.grid(alpha=0.3)
        figure.legend(loc="outside lower center", ncols=2, frameon=False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "querist"}):
        figure.savefig(path, metadata={"Date": None})
