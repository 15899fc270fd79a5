"""The span model in torch, and the examples that make it an extractor or a reader."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from querist.datasets import Paragraph, Question
from querist.runtime.tokens import (
    MAX_WIDTH,
    PHRASE_WINDOW,
    TYPE_COUNT,
    SpanInput,
    WordPieces,
    allowed_spans,
)
from querist.sentences import sentence_around
from querist.training.loop import padded

_RANK = 32
_LONG_PIECES = 26_500
_UNANSWERABLE_SHARE = 0.12
# Short windows train faster; the long ones keep the reader at home in whole paragraphs.
_READER_WINDOWS = (72, 96, 96, 96, 96, 120, 120, 200)


@dataclass(frozen=True, slots=True)
class SpanExample:
    """An input and its right spans, each as (position, width - 1)."""

    row: SpanInput
    spans: list[tuple[int, int]]


class SpanModel(nn.Module):
    """One softmax over all spans: start score + end score + start·end + width score.

    `querist.runtime.spans` computes the same head in NumPy.
    """

    def __init__(self, encoder: Any) -> None:
        super().__init__()
        self.encoder = add_token_types(encoder)
        self.head = nn.Linear(encoder.config.hidden_size, 2 + 2 * _RANK)
        self.width = nn.Parameter(-torch.arange(1.0, MAX_WIDTH + 1).log() * 1.5)

    def loss(self, batch: Sequence[SpanExample]) -> Tensor:
        """The mean negative log-likelihood of the right spans."""
        rows, device = [example.row for example in batch], self.width.device
        states = self.encoder(
            input_ids=padded([row.ids for row in rows], device),
            token_type_ids=padded([row.types for row in rows], device),
            attention_mask=padded([np.ones_like(row.ids) for row in rows], device),
        ).last_hidden_state
        opening, closing = self.head(states).float().chunk(2, dim=-1)  # [batch, length, 1 + rank]
        pairs = opening[..., 1:] @ closing[..., 1:].mT + opening[..., :1] + closing[..., :1].mT
        length = pairs.shape[1]
        ends = torch.arange(length)[:, None] + torch.arange(MAX_WIDTH)
        ends = ends.clamp(max=length - 1).to(device).expand(len(batch), -1, -1)
        scores = pairs.gather(2, ends) + self.width  # [batch, length, width]
        allowed = padded([allowed_spans(row) for row in rows], device)
        likelihood: Tensor = scores.masked_fill(~allowed, -1e4).flatten(1).log_softmax(-1)
        right = [(i, at * MAX_WIDTH + w) for i, e in enumerate(batch) for at, w in e.spans]
        return -likelihood[tuple(zip(*right, strict=True))].mean()


def add_token_types(encoder: Any) -> Any:
    """Freeze the word embeddings, and give the encoder a row for each of our token types."""
    encoder.embeddings.word_embeddings.requires_grad_(False)
    known = encoder.embeddings.token_type_embeddings.weight.data
    rows = known[torch.arange(TYPE_COUNT) % len(known)]
    encoder.embeddings.token_type_embeddings = nn.Embedding(len(rows), rows.shape[1], _weight=rows)
    encoder.config.type_vocab_size = TYPE_COUNT
    return encoder


def prune_vocabulary(encoder: Any, tokenizer: Tokenizer, lossless: bool = False) -> Tokenizer:
    """Drop the spare rows of BERT's uncased vocabulary, since embeddings are half of a model.

    Unless `lossless`, other scripts and the rarest words go too, a ninth in all: grammar hardly
    depends on them.
    """
    stored = json.loads(tokenizer.to_str())
    ids: dict[str, int] = stored["model"]["vocab"]
    if "[unused0]" not in ids:
        return tokenizer
    pieces = [p for p in sorted(ids, key=ids.__getitem__) if not p.startswith("[unused")]
    if not lossless:
        pieces = [piece for piece in pieces if max(piece) < "\u0180" or not piece[-1].isalpha()]
        rare = set([piece for piece in pieces if len(piece.removeprefix("##")) > 1][_LONG_PIECES:])
        pieces = [piece for piece in pieces if piece not in rare]
    kept = {piece: at for at, piece in enumerate(pieces)}
    rows = encoder.get_input_embeddings().weight.data[[ids[piece] for piece in kept]]
    encoder.set_input_embeddings(nn.Embedding(len(rows), rows.shape[1], _weight=rows, _freeze=True))
    encoder.config.vocab_size = len(kept)
    stored["model"]["vocab"], stored["post_processor"] = kept, None
    for token in stored["added_tokens"]:
        token["id"] = kept[token["content"]]
    return Tokenizer.from_str(json.dumps(stored))


def extractor_examples(
    paragraphs: Sequence[Paragraph], pieces: WordPieces, _rng: random.Random
) -> Iterator[SpanExample]:
    """Each window of each paragraph, with all the answers that people chose in it."""
    for paragraph in paragraphs:
        tokens = pieces.split(paragraph.context)
        answers = [tokens.cover(a.start, a.end) for q in paragraph.questions for a in q.answers]
        for window in tokens.windows(PHRASE_WINDOW):
            row = pieces.row(tokens, window)
            if spans := [_place(row, answer) for answer in answers if _fits(answer, window)]:
                yield SpanExample(row, spans)


def reader_examples(
    paragraphs: Sequence[Paragraph], pieces: WordPieces, rng: random.Random
) -> Iterator[SpanExample]:
    """Each question beside a window that holds its answer, and some beside one that does not."""
    articles = defaultdict(list)
    for paragraph in paragraphs:
        articles[paragraph.title].append(paragraph.context)
    for paragraph in paragraphs:
        tokens = pieces.split(paragraph.context)
        for question in paragraph.questions:
            limit = rng.choice(_READER_WINDOWS)
            if question.answers:
                answer = tokens.cover(question.answers[0].start, question.answers[0].end)
                window = tokens.around(answer, limit, rng.random())
                if _fits(answer, window):
                    row = pieces.row(tokens, window, question.text)
                    yield SpanExample(row, [_place(row, answer)])
                if rng.random() > _UNANSWERABLE_SHARE:
                    continue
            other = pieces.split(_without_answer(paragraph, question, articles, rng))
            if len(other):
                at = rng.randrange(len(other))
                window = other.around(range(at, at + 1), limit, 0.5)
                yield SpanExample(pieces.row(other, window, question.text), [(0, 0)])


def _without_answer(
    paragraph: Paragraph, question: Question, articles: dict[str, list[str]], rng: random.Random
) -> str:
    """Text on the question's subject that does not answer it, or nothing."""
    if not question.answers:
        return paragraph.context
    answer = question.answers[0]
    start, end = sentence_around(paragraph.context, answer.start, answer.end)
    rest = paragraph.context[:start] + paragraph.context[end:]
    text = rng.choice([rest, rng.choice(articles[paragraph.title])])
    return "" if answer.text in text else text


def _fits(answer: range, window: range) -> bool:
    return 0 < len(answer) <= MAX_WIDTH and answer.start in window and answer[-1] in window


def _place(row: SpanInput, answer: range) -> tuple[int, int]:
    return answer.start + row.shift, len(answer) - 1
