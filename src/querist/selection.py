"""`-n`: the best N of a bounded pool of candidates, spread over the input."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, zip_longest

from querist.checks.wording import content_words
from querist.merit import Topics
from querist.pipeline import Candidate, Pipeline
from querist.records import Passage
from querist.report import Report
from querist.sentences import sentence_around

NOT_CHOSEN = "passed, but is not among the best"
_HELD_PASSAGES, _HELD_FOR_EACH = 4000, 20
# A quiz is worth a wide choice; for a dataset it would only multiply the time.
_SPARE_FOR_EACH, _MOST_SPARE = 5, 200
_PAIRS_A_PASSAGE = 3
# What a candidate loses for each pair already chosen from its stretch of input, its passage
# and its sentence, with its answer, of its kind, and with its truth value.
_CROWDING = (0.3, 0.15, 0.4, 0.6, 0.15, 0.3)


def best_spread(
    passages: Iterable[Passage], n: int, pipeline: Pipeline, report: Report
) -> list[Candidate]:
    """Up to `n` candidates in reading order, from no more passages than it takes."""
    held = _thinned(passages, max(_HELD_PASSAGES, _HELD_FOR_EACH * n))
    stretches = _stretches(held, n)
    stretch_of = {id(passage): i for i, stretch in enumerate(stretches) for passage in stretch}
    topics = Topics(held)
    ranked = (sorted(stretch, key=topics.promise, reverse=True) for stretch in stretches)
    queue = [passage for turn in zip_longest(*ranked) for passage in turn if passage]

    pool: list[Candidate] = []
    wanted, done = n + min(_SPARE_FOR_EACH * n, _MOST_SPARE), 0
    while len(pool) < wanted and done < len(queue):
        turn = queue[done : done + max(-(-(wanted - len(pool)) // _PAIRS_A_PASSAGE), done // 4)]
        report.expected = done = done + len(turn)
        pool += pipeline.run(turn)
        if len(pool) >= 2 * n:
            break

    chosen = _choose(pool, n, stretch_of, topics)
    report.dropped += Counter({NOT_CHOSEN: len(pool) - len(chosen)})
    place = {id(passage): i for i, passage in enumerate(held)}
    return sorted(chosen, key=lambda c: (place[id(c.passage)], c.phrase.start))


def _thinned(passages: Iterable[Passage], limit: int) -> list[Passage]:
    """All the passages or, of more than twice `limit`, an evenly spaced sample."""
    held: list[Passage] = []
    step = 1
    for index, passage in enumerate(passages):
        if index % step == 0:
            held.append(passage)
            if len(held) > 2 * limit:
                held, step = held[::2], step * 2
    return held


def _stretches(passages: Sequence[Passage], count: int) -> list[list[Passage]]:
    """At most `count` runs of passages, of like length in characters."""
    ends = list(accumulate(len(passage.text) for passage in passages))
    runs: dict[int, list[Passage]] = {}
    for passage, end in zip(passages, ends, strict=True):
        runs.setdefault((end - len(passage.text)) * count // ends[-1], []).append(passage)
    return list(runs.values())


def _choose(
    pool: Sequence[Candidate], n: int, stretch_of: dict[int, int], topics: Topics
) -> list[Candidate]:
    """Take the best, one at a time, marking down those near what has been taken."""
    merit = [topics.merit(candidate.pair, candidate.phrase) for candidate in pool]
    taken: Counter[object] = Counter()
    chosen: list[Candidate] = []
    heap = sorted((-value, i) for i, value in enumerate(merit))
    while heap and len(chosen) < n:
        _, i = heapq.heappop(heap)
        places = list(enumerate(_places(pool[i], stretch_of)))
        cost = sum(_CROWDING[place[0]] * taken[place] for place in places) - merit[i]
        # Costs only rise, so one that is still the least needs no other to be recomputed.
        if heap and cost > heap[0][0]:
            heapq.heappush(heap, (cost, i))
        else:
            chosen.append(pool[i])
            taken.update(places)
    return chosen


def _places(candidate: Candidate, stretch_of: dict[int, int]) -> Iterator[object]:
    passage, phrase = candidate.passage, candidate.phrase
    yield stretch_of[id(passage)]
    yield id(passage)
    yield id(passage), sentence_around(passage.text, phrase.start, phrase.end)
    yield frozenset(content_words(phrase.text))
    yield candidate.pair.kind
    if candidate.pair.truth is not None:
        yield candidate.pair.truth
