"""The human studies of Subramanian et al. (2018): what raters are shown, and what is counted.

`rate` shows one pair, for its fluency and whether its answer is right. `spot` shows a person's
pair beside a machine's; with several machines, they are mixed in unannounced. `prefer` shows
two systems' pairs. Pairs that are shown together are about the same passage.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from math import sqrt
from random import Random
from statistics import NormalDist, fmean
from typing import Literal

from querist.errors import InputError
from querist.records import Pair, Row

Design = Literal["rate", "spot", "prefer"]

_Z = NormalDist().inv_cdf(0.975)
_FLUENCY = {2: "fluent", 1: "partly fluent", 0: "not fluent"}


@dataclass(frozen=True, slots=True)
class Share:
    """A proportion, with its 95% interval."""

    system: str
    measure: str
    value: float
    low: float
    high: float
    trials: int
    judgements: int


def draw_trials(
    design: Design, systems: Mapping[str, Sequence[Pair]], size: int, random: Random
) -> list[Row]:
    """Up to `size` trials, each a `context` and its `pairs`, taken from the systems in turn.

    For `spot`, the first system is people.
    """
    if design == "rate":
        groups = [[[(name, pair)] for pair in pairs] for name, pairs in systems.items()]
    elif len(systems) < 2 or (design == "prefer" and len(systems) > 2):
        wanted = "two files" if design == "prefer" else "people's pairs and at least one system's"
        raise InputError(f"This study needs {wanted}.")
    else:
        first, *others = systems
        groups = [_matched(systems, first, other, random) for other in others]
    turns = zip_longest(*(random.sample(group, min(size, len(group))) for group in groups))
    return [
        {
            "context": shown[0][1].context,
            "pairs": [{"system": s, "question": p.question, "answer": p.answer} for s, p in shown],
        }
        for shown in islice(filter(None, chain.from_iterable(turns)), size)
    ]


def shares(design: Design, judgements: Sequence[Row]) -> list[Share]:
    """Raters who saw the same trial are not independent, so each trial counts once, as its mean."""
    outcomes: dict[tuple[str, str], dict[int, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for judgement in judgements:
        for system, measure, held in _outcomes(design, judgement):
            outcomes[system, measure][judgement["trial"]].append(held)
    found = []
    for (system, measure), trials in outcomes.items():
        value, count = fmean(map(fmean, trials.values())), sum(map(len, trials.values()))
        found.append(Share(system, measure, value, *wilson(value, len(trials)), len(trials), count))
    return sorted(found, key=lambda share: share.system)


def wilson(share: float, count: int) -> tuple[float, float]:
    """Wilson's score interval. Unlike a bootstrap's, it stays wide when a few trials all agree."""
    pull = _Z**2 / count
    centre = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return max(centre - reach, 0.0), min(centre + reach, 1.0)


def _matched(
    systems: Mapping[str, Sequence[Pair]], first: str, second: str, random: Random
) -> list[list[tuple[str, Pair]]]:
    """For each passage that two systems share, one pair of each."""
    passages: dict[str, dict[str, list[Pair]]] = defaultdict(dict)
    for name in (first, second):
        for pair in systems[name]:
            passages[" ".join(pair.context.split())].setdefault(name, []).append(pair)
    if not (shared := [each for each in passages.values() if len(each) == 2]):
        raise InputError(f"{first} and {second} have no passage in common, so cannot be compared.")
    return [[(name, random.choice(pairs)) for name, pairs in each.items()] for each in shared]


def _outcomes(design: Design, judgement: Row) -> Iterator[tuple[str, str, bool]]:
    names = [pair["system"] for pair in judgement["pairs"]]
    if design == "rate":
        for level, measure in _FLUENCY.items():
            yield names[0], measure, judgement["fluency"] == level
        yield names[0], "right answer", judgement["correct"]
    elif design == "spot":
        yield names[1], "spotted as the machine", judgement["chosen"] == names[1]
    else:
        yield from ((name, "preferred", judgement["chosen"] == name) for name in names)
