"""NES, the 2018 paper's neural entity selection: a network keeps the best six of ENT's phrases."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor, nn

from querist.paper.layers import BiLSTM, lengths_of, within
from querist.paper.network import Network
from querist.paper.vectors import Vectors
from querist.paper.words import Words, words_in
from querist.phrases.base import Extractor
from querist.records import KeyPhrase
from querist.runtime.hardware import chunked

KEPT = 6
_BATCH = 32


@dataclass(frozen=True, slots=True)
class Entities:
    """A window of a document, and the entities in it."""

    words: Words
    phrases: list[KeyPhrase]


def entity_windows(text: str, entities: Sequence[KeyPhrase]) -> list[Entities]:
    found = [
        Entities(w, [e for e in entities if w.spans[0][0] <= e.start < w.spans[-1][1]])
        for w in words_in(text).windows()
    ]
    return [each for each in found if each.phrases]


class Nes(Network):
    def __init__(self, vectors: Vectors, units: int = 128, dropout: float = 0.5) -> None:
        super().__init__(vectors, units=units, dropout=dropout)
        self.encoder, self.drop = BiLSTM(self.embedding.size, units), nn.Dropout(dropout)
        self.scorer = nn.Sequential(
            *(nn.Linear(6 * units, units), nn.Tanh(), self.drop),
            *(nn.Linear(units, units), nn.Tanh(), self.drop),
            nn.Linear(units, 1),
        )

    def forward(self, batch: Sequence[Entities]) -> Tensor:
        """The logit of each entity, in order."""
        rows = [each.words.lower for each in batch]
        lengths = lengths_of(rows, self.device)
        states, final = self.encoder(self.drop(self.embedding(rows)), lengths)
        states, length = self.drop(states), states.shape[1]
        covers = [
            (row, each.words.cover(phrase.start, phrase.end))
            for row, each in enumerate(batch)
            for phrase in each.phrases
        ]
        places = [(row, row * length + c.start, row * length + c.stop) for row, c in covers]
        owner, first, stop = torch.tensor(places, device=self.device).T

        def mean(inside: Tensor, values: Tensor) -> Tensor:
            return (inside / inside.sum(-1, keepdim=True).clamp(min=1)).to(values.dtype) @ values

        document = mean(within(0, lengths, length)[:, None], states)[:, 0]
        entity = mean(within(first, stop, len(rows) * length), states.flatten(0, 1))
        logits: Tensor = self.scorer(torch.cat([final[owner], document[owner], entity], -1))
        return logits[:, 0].float()

    def loss(self, batch: Sequence[tuple[Entities, list[bool]]]) -> Tensor:
        """Each entity comes with whether it overlaps a human answer."""
        labels = torch.tensor([float(x) for _, each in batch for x in each], device=self.device)
        logits = self([entities for entities, _ in batch])
        return nn.functional.binary_cross_entropy_with_logits(logits, labels)


class NesExtractor:
    def __init__(self, network: Nes, entities: Extractor) -> None:
        self._network, self._entities = network, entities

    def extract(self, passages: Sequence[str]) -> list[list[KeyPhrase]]:
        tagged = zip(passages, self._entities.extract(passages), strict=True)
        windows = [(i, w) for i, each in enumerate(tagged) for w in entity_windows(*each)]
        found: list[list[KeyPhrase]] = [[] for _ in passages]
        for batch in chunked(windows, _BATCH):
            with self._network.running():
                scores = iter(self._network([w for _, w in batch]).sigmoid().tolist())
            for owner, window in batch:
                scored = [replace(p, score=round(next(scores), 4)) for p in window.phrases]
                # Of a name that recurs, its best occurrence stands for all.
                best = {p.text.lower(): p for p in sorted(scored, key=lambda p: p.score)}
                kept = sorted(best.values(), key=lambda p: -p.score)[:KEPT]
                found[owner] += sorted(kept, key=lambda p: p.start)
        return found
