"""`-n`: the best N of a bounded pool of candidates, spread over the input.

Finding phrases is cheap and writing questions is dear, so only the likeliest phrases are asked.
"""

import heapq
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, zip_longest

from querist.checks.alignment import is_content, stem, tokens
from querist.checks.wording import content_words
from querist.merit import Topics
from querist.pipeline import Candidate, Found, Pipeline
from querist.records import Passage
from querist.report import Report
from querist.sentences import sentence_around

NOT_CHOSEN = "passed, but is not among the best"
_HELD_PASSAGES, _HELD_FOR_EACH = 4000, 20
# A quiz is worth a wide choice; for a dataset it would only multiply the time.
_SPARE_FOR_EACH, _MOST_SPARE = 7, 200
_PHRASES_A_PASSAGE, _PHRASES_A_QUESTION = 5, 3
# What a candidate loses, in log odds, for each pair already chosen from its stretch of input, its
# passage and its sentence, with its answer, of its kind, and with its truth value.
_CROWDING = (0.3, 0.3, 3.0, 3.0, 0.6, 1.2)
_SAME_FACT, _SAME_WORDS = 10.0, 0.7


def best_spread(
    passages: Iterable[Passage], n: int, pipeline: Pipeline, report: Report
) -> list[Candidate]:
    """Up to `n` candidates in reading order, from no more passages than it takes."""
    held = _thinned(passages, max(_HELD_PASSAGES, _HELD_FOR_EACH * n))
    stretches = _stretches(held, n)
    stretch_of = {id(passage): i for i, stretch in enumerate(stretches) for passage in stretch}
    topics = Topics(held)
    ranked = (sorted(stretch, key=topics.promise, reverse=True) for stretch in stretches)
    queue = deque(passage for turn in zip_longest(*ranked) for passage in turn if passage)

    def worth(found: Found) -> float:
        return topics.worth(found.target, found.phrase)

    pool: list[Candidate] = []
    waiting: list[tuple[float, Found]] = []
    spare = min(_SPARE_FOR_EACH * n, _MOST_SPARE)
    asked, turn = 0, n + spare
    while (queue or waiting) and len(pool) < n + min(n, spare):
        sought = turn + (_PHRASES_A_QUESTION - 1) * spare
        while queue and len(waiting) < sought:
            count = min(-(-(sought - len(waiting)) // _PHRASES_A_PASSAGE), len(queue))
            report.expected = report.passages + count
            new = pipeline.phrases([queue.popleft() for _ in range(count)])
            waiting += [(pipeline.prospect(found) + worth(found), found) for found in new]
        waiting = _fairly(waiting, stretch_of)
        pool += pipeline.ask([found for _, found in waiting[:turn]])
        del waiting[:turn]
        asked += turn
        turn = max(n + spare - len(pool), asked // 4)

    chosen = _choose(pool, n, stretch_of, lambda c: c.merit + worth(Found(c.passage, c.phrase)))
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


def _fairly(
    waiting: Sequence[tuple[float, Found]], stretch_of: dict[int, int]
) -> list[tuple[float, Found]]:
    """Best first, but so that no stretch or sentence takes the turn of all the others."""
    ahead: Counter[object] = Counter()
    costs = {}
    for value, found in sorted(waiting, key=lambda each: -each[0]):
        stretch, sentence = stretch_of[id(found.passage)], _sentence(found)
        costs[id(found)] = 0.03 * ahead[stretch] + 0.15 * ahead[sentence] - value
        ahead.update([stretch, sentence])
    return sorted(waiting, key=lambda each: costs[id(each[1])])


def _choose(
    pool: Sequence[Candidate],
    n: int,
    stretch_of: dict[int, int],
    merit_of: Callable[[Candidate], float],
) -> list[Candidate]:
    """Take the best, one at a time, marking down those near what has been taken."""
    merit, facts = list(map(merit_of, pool)), _Facts()
    taken: Counter[object] = Counter()
    chosen: list[Candidate] = []
    heap = sorted((-value, i) for i, value in enumerate(merit))
    while heap and len(chosen) < n:
        _, i = heapq.heappop(heap)
        places = list(enumerate(_places(pool[i], stretch_of)))
        cost = sum(_CROWDING[place[0]] * taken[place] for place in places) - merit[i]
        cost += _SAME_FACT * (pool[i] in facts)
        # Costs only rise, so one that is still the least needs no other to be recomputed.
        if heap and cost > heap[0][0]:
            heapq.heappush(heap, (cost, i))
        else:
            chosen.append(pool[i])
            taken.update(places)
            facts.add(pool[i])
    return chosen


class _Facts:
    """What has been asked, as the words of question and answer together, whichever holds them."""

    def __init__(self) -> None:
        self._by_word: dict[tuple[str, str, str], list[frozenset[str]]] = {}

    def add(self, candidate: Candidate) -> None:
        fact, pair = _stems(candidate.pair.question, candidate.pair.answer), candidate.pair
        for word in fact:
            self._by_word.setdefault((pair.source, pair.document_id, word), []).append(fact)

    def __contains__(self, candidate: Candidate) -> bool:
        fact, pair = _stems(candidate.pair.question, candidate.pair.answer), candidate.pair
        return any(
            len(fact & other) >= _SAME_WORDS * min(len(fact), len(other))
            for word in _stems(pair.answer)
            for other in self._by_word.get((pair.source, pair.document_id, word), ())
        )


def _stems(*texts: str) -> frozenset[str]:
    return frozenset(stem(token) for text in texts for token in tokens(text) if is_content(token))


def _sentence(each: Candidate | Found) -> object:
    return id(each.passage), sentence_around(each.passage.text, each.phrase.start, each.phrase.end)


def _places(candidate: Candidate, stretch_of: dict[int, int]) -> Iterator[object]:
    yield stretch_of[id(candidate.passage)]
    yield id(candidate.passage)
    yield _sentence(candidate)
    yield frozenset(content_words(candidate.phrase.text))
    yield candidate.pair.kind
    if candidate.pair.truth is not None:
        yield candidate.pair.truth
