"""How the 2018 paper's three networks are trained."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from querist.datasets import Paragraph, load_datasets
from querist.errors import InputError, UsageError
from querist.paper.network import WEIGHTS, Network
from querist.paper.pointer_softmax import SHORTLIST, PointerSoftmax, Query
from querist.paper.vectors import Vectors, load_vectors
from querist.paper.words import Words, words_in
from querist.phrases import ptrnet
from querist.phrases.nes import Entities, Nes, entity_windows
from querist.questions import pointer
from querist.records import Target
from querist.runtime.folder import ModelFolder
from querist.runtime.hardware import Hardware, chunked
from querist.training.job import Job
from querist.training.loop import fit, length_batches

Net = TypeVar("Net", bound=Network)
Asked = tuple[Query, list[str]]


def train_paper_model(job: Job) -> None:
    if job.base and job.vectors:
        raise UsageError("a base model keeps its own vectors; give --base or --vectors, not both")
    paragraphs, run, rng = load_datasets(job.data), job.run(), random.Random(job.seed)

    def train(network: Any, epoch: Callable[[], list[Any]]) -> None:
        if not (batches := [batch for _ in range(job.epochs) for batch in epoch()]):
            raise InputError(f"the data holds nothing that {job.role} can learn from")
        fit(network, batches, network.loss, run)
        with job.finish(WEIGHTS) as folder:
            network.save(folder)

    size = job.batch_size
    if job.role == "pointer":
        settings = {"shortlist": shortlist_of(paragraphs), "distances": job.distances}
        generator = _network(PointerSoftmax, job, paragraphs, **settings)
        groups = list(pointer_examples(paragraphs))
        train(generator, lambda: _question_batches(groups, size, rng))
    elif job.role == "nes":
        selector, tagged = _network(Nes, job, paragraphs), list(nes_examples(paragraphs))
        train(selector, lambda: length_batches(tagged, lambda e: len(e[0].words), size, rng))
    else:
        network = _network(ptrnet.PtrNet, job, paragraphs)
        answered = list(ptrnet_examples(paragraphs))
        train(network, lambda: length_batches(answered, lambda e: len(e[0]), size, rng))


def nes_examples(paragraphs: Sequence[Paragraph]) -> Iterator[tuple[Entities, list[bool]]]:
    """ENT's phrases, each with whether it overlaps a human answer."""
    from querist.phrases.ent import EntExtractor

    tagger = EntExtractor()
    for batch in chunked(paragraphs, 256):
        for paragraph, found in zip(batch, tagger.extract([p.context for p in batch]), strict=True):
            answers = [answer for question in paragraph.questions for answer in question.answers]
            for window in entity_windows(paragraph.context, found):
                labels = [
                    any(a.start < phrase.end and phrase.start < a.end for a in answers)
                    for phrase in window.phrases
                ]
                yield window, labels


def ptrnet_examples(paragraphs: Sequence[Paragraph]) -> Iterator[tuple[Words, list[range]]]:
    """The answers from left to right. Of two that overlap, the one that ends first is taken."""
    for paragraph in paragraphs:
        answers = [answer for question in paragraph.questions for answer in question.answers]
        for words in words_in(paragraph.context).windows():
            chosen: list[range] = []
            for cover in sorted((words.cover(a.start, a.end) for a in answers), key=_end):
                if 0 < len(cover) <= ptrnet.LONGEST and (not chosen or cover[0] > chosen[-1][-1]):
                    chosen.append(cover)
            if chosen:
                yield words, chosen


def pointer_examples(paragraphs: Sequence[Paragraph]) -> Iterator[list[Asked]]:
    """The questions of each paragraph together, so that it is encoded once for them all."""
    for paragraph in paragraphs:
        groups = defaultdict(list)
        for question in paragraph.answered:
            answer, words = question.answers[0], words_in(question.text).lower
            query = pointer.query_for(Target(paragraph.context, answer.start, answer.end))
            if query and 0 < len(words) < pointer.LONGEST:
                groups[query.words].append((query, words))
        yield from groups.values()


def shortlist_of(paragraphs: Sequence[Paragraph]) -> list[str]:
    """The commonest words of the questions, as most often spelled after a sentence's first word."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for words in (words_in(q.text) for p in paragraphs for q in p.questions):
        for lower, (start, end) in zip(words.lower, words.spans, strict=True):
            spellings[lower][lower if start in words.openers else words.text[start:end]] += 1
    commonest = sorted(spellings.values(), key=lambda each: -each.total())[:SHORTLIST]
    return [each.most_common(1)[0][0] for each in commonest]


def _network(kind: type[Net], job: Job, paragraphs: Sequence[Paragraph], **settings: Any) -> Net:
    if not job.base:
        return kind(_vectors(job, paragraphs), dropout=job.dropout, **settings)
    base = kind.load(ModelFolder.open(job.role, Path(job.base)).path, Hardware())
    network = kind(base.vectors, **base.settings | {"dropout": job.dropout})
    network.load_state_dict(base.state_dict())
    return network


def _vectors(job: Job, paragraphs: Sequence[Paragraph]) -> Vectors:
    texts = (text for p in paragraphs for text in (p.context, *(q.text for q in p.questions)))
    needed = {word for text in texts for word in words_in(text).lower} if job.vectors else set()
    return load_vectors(job.vectors, needed)


def _question_batches(
    groups: list[list[Asked]], size: int, rng: random.Random
) -> list[list[Asked]]:
    """About `size` questions each, on paragraphs of like length."""
    count = max(round(size * len(groups) / max(sum(map(len, groups)), 1)), 1)
    batches = length_batches(groups, lambda group: len(group[0][0].words), count, rng)
    return [[example for group in batch for example in group] for batch in batches]


def _end(cover: range) -> tuple[int, int]:
    return cover.stop, cover.start
