"""PtrNet, the 2018 paper's pointer network: start, end, start, end... and last the stop token."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from querist.paper.layers import STOP, BiLSTM, lengths_of, padded, within
from querist.paper.network import Network
from querist.paper.vectors import Vectors
from querist.paper.words import Words, words_in
from querist.records import KeyPhrase
from querist.runtime.hardware import chunked

LONGEST = 30
"""The most words in a phrase."""
_BATCH = 32
_UNTAUGHT = -1
# The chance of going on is spread over many starts, and that of stopping is not. Greedy decoding
# would leap ahead and stop early without these costs, in nats, which were set on validation data.
_LEAP_COST, _STOP_COST = 0.02, 3.0


class PtrNet(Network):
    def __init__(self, vectors: Vectors, units: int = 128, dropout: float = 0.5) -> None:
        super().__init__(vectors, units=units, dropout=dropout)
        self.encoder, self.drop = BiLSTM(self.embedding.size, units), nn.Dropout(dropout)
        self.decoder = nn.LSTM(self.embedding.size, 2 * units, batch_first=True)
        self.general = nn.Linear(2 * units, 2 * units, bias=False)

    def loss(self, batch: Sequence[tuple[Words, list[range]]]) -> Tensor:
        """Each document comes with its answers, from left to right and not overlapping."""
        vectors, states, stops, memory = self._encode([words for words, _ in batch])
        pointers = [[*(at for a in each for at in (a[0], a[-1])), len(w)] for w, each in batch]
        wanted = padded(pointers, self.device, _UNTAUGHT)
        last = nn.functional.pad(wanted[:, :-1], (1, 0), value=-1)
        scores, _ = self._point(vectors, states, stops, memory, last, 0)
        return nn.functional.cross_entropy(scores.mT, wanted, ignore_index=_UNTAUGHT)

    @torch.no_grad()
    def decode(self, documents: Sequence[Words]) -> list[list[tuple[range, float]]]:
        """Each document's phrases with their probabilities, pointing greedily until it stops."""
        vectors, states, stops, memory = self._encode(documents)
        found: list[list[tuple[range, float]]] = [[] for _ in documents]
        last = torch.full_like(stops, -1)[:, None]
        places = torch.arange(states.shape[1], device=self.device)
        handicap = _LEAP_COST * places + _STOP_COST * (places == stops[:, None, None])
        while True:
            scores, memory = self._point(vectors, states, stops, memory, last, 0)
            start_chance, start = (scores - handicap).softmax(-1).max(-1)
            if not (going := start[:, 0] < stops).any():
                return found
            scores, memory = self._point(vectors, states, stops, memory, start, 1)
            end_chance, end = scores.softmax(-1).max(-1)
            for row in going.nonzero()[:, 0].tolist():
                chance = float(start_chance[row] * end_chance[row])
                found[row].append((range(int(start[row]), int(end[row]) + 1), chance))
            last = torch.where(going[:, None], end, stops[:, None] - 1)

    def _encode(
        self, documents: Sequence[Words]
    ) -> tuple[Tensor, Tensor, Tensor, tuple[Tensor, Tensor]]:
        """The words' vectors and states, the stop token's place, and the decoder's first memory."""
        rows = [[*words.lower, STOP] for words in documents]
        vectors, lengths = self.drop(self.embedding(rows)), lengths_of(rows, self.device)
        states, final = self.encoder(vectors, lengths)
        return vectors, self.drop(states), lengths - 1, (final[None], torch.zeros_like(final[None]))

    def _point(
        self,
        vectors: Tensor,
        states: Tensor,
        stops: Tensor,
        memory: tuple[Tensor, Tensor],
        last: Tensor,
        step: int,
    ) -> tuple[Tensor, tuple[Tensor, Tensor]]:
        """Scores, [row, step, word], for the steps that follow pointers at `last`, [row, step].

        Even steps point at a start, after the last end, or at the stop token. Odd steps point at
        an end, from its start on. Before the first step, `last` is -1.
        """
        stop = stops[:, None].expand_as(last)
        place = torch.where(last < 0, stop, last)[..., None].expand(-1, -1, vectors.shape[-1])
        queries, memory = self.decoder(vectors.gather(1, place), memory)
        scores = (self.general(self.drop(queries)) @ states.mT).float()  # (W h_j) · h_i
        ending = (step + torch.arange(last.shape[1], device=self.device)) % 2 == 1
        first = torch.where(ending, last, last + 1)
        limit = torch.where(ending, torch.minimum(last + LONGEST, stop), stop + 1)
        allowed = within(first.flatten(), limit.flatten(), states.shape[1]).reshape(scores.shape)
        return scores.masked_fill(~allowed, -1e4), memory


class PtrNetExtractor:
    def __init__(self, network: PtrNet) -> None:
        self._network = network

    def extract(self, passages: Sequence[str]) -> list[list[KeyPhrase]]:
        windows = [(i, w) for i, text in enumerate(passages) for w in words_in(text).windows()]
        found: list[dict[str, KeyPhrase]] = [{} for _ in passages]
        for batch in chunked(windows, _BATCH):
            with self._network.running():
                decoded = self._network.decode([words for _, words in batch])
            for (owner, words), phrases in zip(batch, decoded, strict=True):
                for cover, chance in phrases:
                    start, end = words.spans[cover[0]][0], words.spans[cover[-1]][1]
                    if any(map(str.isalnum, text := words.text[start:end])):
                        phrase = KeyPhrase(text, start, end, round(chance, 4))
                        found[owner].setdefault(text.lower(), phrase)
        return [list(phrases.values()) for phrases in found]
