"""The pointer-softmax network: each word is copied from the document or drawn from a shortlist.

The numbers in comments are the steps of one decoder update, as docs/paper.md lists them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Tensor, nn

from querist.paper.layers import STOP, BiLSTM, lengths_of, padded, within
from querist.paper.network import Network
from querist.paper.vectors import Vectors
from querist.paper.words import Words

SHORTLIST = 2000
END, UNKNOWN = 0, 1
"""The output ids that come before the shortlist's."""
_CHARACTER_SIZE, _CHARACTERS, _LONGEST_WORD = 32, 256, 14
_ATTENTION_UNITS, _SWITCH_UNITS = 128, 64
_DISTANCES = (-48, -32, -24, -16, -12, -9, -7, *range(-5, 7), 8, 10, 13, 17, 25, 33, 49)
# A CPU compiles a bfloat16 kernel for each new shape, which would take half of training's time.
_ROUND = 16

Memory = tuple[Tensor, Tensor]


@dataclass(frozen=True, slots=True)
class Query:
    """An answer, as a range of its document's words."""

    words: Words
    answer: range


@dataclass(frozen=True, slots=True)
class Encoded:
    """What the decoder reads. All but `states` have a row for each query."""

    states: Tensor  # h^d: [document · word, units]
    owner: Tensor  # [query, document], one-hot
    keys: Tensor  # the part of the attention's first layer that no step changes
    padding: Tensor  # [query, word]
    ids: Tensor  # [query, word]: each word's output id
    answer: Tensor  # h^a

    def rows(self, index: Tensor | slice) -> "Encoded":
        names = ("owner", "keys", "padding", "ids", "answer")
        return replace(self, **{name: getattr(self, name)[index] for name in names})


class Highway(nn.Module):
    def __init__(self, inputs: int, units: int) -> None:
        super().__init__()
        self.layer = nn.Linear(inputs, 2 * units)
        self.carry = nn.Identity() if inputs == units else nn.Linear(inputs, units, bias=False)

    def forward(self, inputs: Tensor) -> Tensor:
        value, gate = self.layer(inputs).chunk(2, -1)
        return torch.lerp(self.carry(inputs), value.tanh(), gate.sigmoid())


class PointerSoftmax(Network):
    """`shortlist` holds the commonest words of questions, each as they usually spell it.

    With `distances`, which the paper does not have, attention is told how far each word is from
    the answer.
    """

    def __init__(
        self,
        vectors: Vectors,
        shortlist: list[str],
        units: int = 384,
        dropout: float = 0.3,
        distances: bool = False,
    ) -> None:
        super().__init__(
            vectors, shortlist=shortlist, units=units, dropout=dropout, distances=distances
        )
        self.shortlist = [STOP, "<unknown>", *shortlist]
        self._ids = {word.lower(): at for at, word in enumerate(self.shortlist)}
        size, self.drop = self.embedding.size, nn.Dropout(dropout)
        self.characters = nn.Embedding(_CHARACTERS, _CHARACTER_SIZE)
        self.speller = BiLSTM(_CHARACTER_SIZE, _CHARACTER_SIZE)
        self.encoder = BiLSTM(size + 2 * _CHARACTER_SIZE, units // 2)
        self.aggregator = BiLSTM(units, units // 2)
        self.opening = nn.Linear(2 * units, units)
        self.first, self.second = nn.LSTMCell(size, units), nn.LSTMCell(units, units)
        self.word_key, self.step_key = (nn.Linear(units, _ATTENTION_UNITS) for _ in range(2))
        self.answer_key = nn.Linear(2 * units, _ATTENTION_UNITS)
        self.distance_key = (
            nn.Embedding(len(_DISTANCES) + 1, _ATTENTION_UNITS) if distances else None
        )
        self.attention = nn.Parameter(torch.randn(_ATTENTION_UNITS) / _ATTENTION_UNITS**0.5)
        self.generator = nn.Sequential(
            nn.Linear(size + 4 * units, units), nn.Tanh(), nn.Linear(units, len(self.shortlist))
        )
        self.switch = nn.Sequential(
            Highway(2 * units + 1 + len(self.shortlist), _SWITCH_UNITS),
            Highway(_SWITCH_UNITS, _SWITCH_UNITS),
            nn.Linear(_SWITCH_UNITS, 1),
        )

    def output_ids(self, words: Words) -> dict[str, int]:
        """An id for each of a document's words. Past the shortlist's, they go by position."""
        size = len(self.shortlist)
        return {word: self._ids.get(word, size + at) for at, word in enumerate(words.lower)}

    def encode(self, queries: Sequence[Query]) -> tuple[Encoded, Memory]:
        """Each document is read once, however many of the queries share it."""
        documents = {words: at for at, words in enumerate(dict.fromkeys(q.words for q in queries))}
        rows = [words.lower for words in documents]
        lengths = lengths_of(rows, self.device)
        inputs = self._embed(rows)
        spare = -inputs.shape[1] % _ROUND
        inputs = nn.functional.pad(inputs, (0, 0, 0, spare))
        states = self.drop(self.encoder(inputs, lengths)[0])
        length = states.shape[1]

        owner = torch.tensor([documents[query.words] for query in queries], device=self.device)
        places = [[documents[q.words] * length + at for at in q.answer] for q in queries]
        in_place = self.aggregator.finals(states.flatten(0, 1), places)
        alone = self.encoder.finals(inputs.flatten(0, 1), places)
        answer = torch.cat([in_place, alone], -1)

        keys = self.word_key(states).index_select(0, owner) + self.answer_key(answer)[:, None]
        if self.distance_key:
            at = np.arange(length)
            far = np.array([at - at.clip(q.answer[0], q.answer[-1]) for q in queries])
            keys = keys + self.distance_key(
                torch.from_numpy(np.digitize(far, _DISTANCES)).to(self.device)
            )
        ids = [list(map(self.output_ids(words).__getitem__, words.lower)) for words in documents]
        encoded = Encoded(
            states=states.flatten(0, 1),
            owner=nn.functional.one_hot(owner).to(states.dtype),
            keys=keys,
            padding=~within(0, lengths, length)[owner],
            ids=nn.functional.pad(padded(ids, self.device), (0, spare))[owner],
            answer=answer,
        )
        opening = self.opening(answer).tanh()
        return encoded, (opening, torch.zeros_like(opening))

    def step(self, y: Tensor, memory: Memory, encoded: Encoded) -> tuple[Memory, Tensor, Tensor]:
        """The next memory, the attention alpha, and the attended state v."""
        s1, cell = self.first(y, (self.drop(memory[0]), memory[1]))  # 1
        scores = ((encoded.keys + self.step_key(s1)[:, None]).tanh_() * self.attention).sum(-1)
        alpha = scores.float().masked_fill(encoded.padding, -torch.inf).softmax(-1)  # 2
        # Spreading alpha over all the documents spares each query a copy of its own states.
        spread = encoded.owner[..., None] * alpha.to(y.dtype)[:, None]
        v = spread.flatten(1) @ encoded.states
        return self.second(v, (s1, cell)), alpha, v  # 3

    def mixture(
        self, y: Tensor, s2: Tensor, v: Tensor, alpha: Tensor, answer: Tensor, ids: Tensor
    ) -> Tensor:
        """The probability of each output id, [row, shortlist + words]."""
        o = self.generator(torch.cat([y, s2, v, answer], -1)).float().softmax(-1)  # 4
        entropy = -(alpha * alpha.clamp(min=1e-9).log()).sum(-1, keepdim=True)
        evidence = torch.cat([s2, v, entropy.to(y.dtype), o.to(y.dtype)], -1)
        switch = self.switch(evidence).float().sigmoid()  # 5
        drawn = nn.functional.pad((1 - switch) * o, (0, alpha.shape[1]))
        return drawn.scatter_add(1, ids, switch * alpha)  # 6

    def loss(self, batch: Sequence[tuple[Query, list[str]]]) -> Tensor:
        """The mean negative log-likelihood of the questions' words, whether copied or drawn."""
        batch = sorted(batch, key=lambda example: -len(example[1]))
        encoded, memory = self.encode([query for query, _ in batch])
        copyable = {words: self.output_ids(words) for words in {q.words for q, _ in batch}}
        ids = [
            [*(copyable[query.words].get(w, self._ids.get(w, UNKNOWN)) for w in question), END]
            for query, question in batch
        ]
        wanted = padded(ids, self.device, -1).T  # [step, query]
        inputs = self.drop(self.embedding([[STOP, *question] for _, question in batch]))
        steps, going = [], encoded
        for y, count in zip(inputs.unbind(1), (wanted >= 0).sum(1).tolist(), strict=True):
            # Finished questions are left behind, a round number at a time.
            if (kept := count + -count % _ROUND) < len(memory[0]):
                going, memory = going.rows(slice(kept)), (memory[0][:kept], memory[1][:kept])
            memory, alpha, v = self.step(y[: len(memory[0])], memory, going)
            steps.append([each[:count] for each in (y, memory[0], v, alpha)])
        owner = (wanted >= 0).nonzero()[:, 1]
        columns = [*map(torch.cat, zip(*steps, strict=True)), encoded.answer.index_select(0, owner)]
        spare = (0, 0, 0, -len(owner) % (4 * _ROUND))
        chances = self.mixture(
            *(nn.functional.pad(c, spare) for c in [*columns, encoded.ids[owner]])
        )
        return -(chances.gather(1, wanted[wanted >= 0][:, None]) + 1e-9).log().mean()

    def _embed(self, rows: Sequence[Sequence[str]]) -> Tensor:
        """Each word's vector, joined to the final state over its characters."""
        distinct = {w: at for at, w in enumerate(dict.fromkeys(w for row in rows for w in row))}
        letters = [list(word.encode(errors="replace")[-_LONGEST_WORD:]) for word in distinct]
        spelled = self.speller.finals(self.characters.weight, letters)
        places = padded([[distinct[word] for word in row] for row in rows], self.device)
        joined = torch.cat([self.embedding(rows), nn.functional.embedding(places, spelled)], -1)
        dropped: Tensor = self.drop(joined)
        return dropped
