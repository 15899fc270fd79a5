"""The T5 generator in torch: its pruned vocabulary, its examples and its loss."""

import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import torch
from tokenizers import Tokenizer, models, pre_tokenizers
from torch import Tensor, nn

from querist.checks.wording import QUESTION_WORDS, absent_names, words
from querist.datasets import Paragraph
from querist.questions.prompt import SPECIAL, UNKNOWN, Prompter
from querist.records import Target
from querist.training.loop import length_batches, padded

_MAX_PROMPT, _MAX_QUESTION = 200, 48
_NEEDLESS_HEADING_SHARE = 0.25
_SHORTLIST_SIZE = 3000
# Less text than this cannot tell which pieces English needs.
_PRUNING_CHARACTERS = 5_000_000


@dataclass(frozen=True, slots=True)
class QuestionExample:
    """An `exemplary` question is well formed and names only what its prompt does."""

    prompt: list[int]
    question: list[int]
    exemplary: bool


def fit_vocabulary(model: Any, tokenizer: Tokenizer, paragraphs: Sequence[Paragraph]) -> Tokenizer:
    """Drop the pieces that a large training set never uses: mostly German, French and Romanian.

    The new tokeniser normalises nothing, so that what is copied is spelled as in the source.
    """
    scored = json.loads(tokenizer.to_str())["model"]["vocab"]
    texts = [text for p in paragraphs for text in (p.context, *(q.text for q in p.questions))]
    if sum(map(len, texts)) > _PRUNING_CHARACTERS:
        encodings = tokenizer.encode_batch_fast(texts, add_special_tokens=False)
        used = {scored[i][0].lower() for i in {i for e in encodings for i in e.ids}}
    else:
        used = {piece.lower() for piece, _ in scored if not piece.startswith("<")}
    kept = [
        i
        for i, (piece, _) in enumerate(scored)
        if piece in SPECIAL or len(piece) == 1 or piece.lower() in used
    ]
    rows = model.shared.weight.data[kept]
    model.lm_head.weight = nn.Parameter(model.lm_head.weight.data[kept], requires_grad=False)
    model.set_input_embeddings(nn.Embedding(len(rows), rows.shape[1], _weight=rows, _freeze=True))
    model.config.vocab_size = model.lm_head.out_features = len(kept)
    pieces = [tuple(scored[i]) for i in kept]
    pruned = Tokenizer(models.Unigram(pieces, [piece for piece, _ in pieces].index(UNKNOWN)))
    pruned.pre_tokenizer = pre_tokenizers.Metaspace()
    return pruned


def question_examples(
    paragraphs: Sequence[Paragraph], prompter: Prompter, rng: random.Random
) -> Iterator[QuestionExample]:
    """Each answered question with its prompt.

    The article's title is given whenever the question needs it, so that the model learns to
    take a name from a heading and never from memory.
    """
    ids = prompter.tokenizer.get_vocab()
    for paragraph in paragraphs:
        for question in paragraph.answered:
            answer, text = question.answers[0], question.text
            target = Target(paragraph.context, answer.start, answer.end)
            prompt = prompter.prompt(target)
            absent = absent_names(text, prompt.text)
            left = absent_names(text, f"{paragraph.title} {prompt.text}") if absent else []
            if left != absent or rng.random() < _NEEDLESS_HEADING_SHARE:
                prompt = prompter.prompt(replace(target, heading=paragraph.title))
            wanted = prompter.tokens(text, prompt)
            if len(prompt.tokens) <= _MAX_PROMPT and len(wanted) <= _MAX_QUESTION:
                asks = text[:1].isupper() and QUESTION_WORDS.intersection(words(text.lower()))
                yield QuestionExample(
                    [ids[token] for token in prompt.tokens],
                    [ids[token] for token in wanted],
                    exemplary=bool(asks) and text.endswith("?") and not left,
                )


def fit_shortlist(
    examples: Sequence[QuestionExample], tokenizer: Tokenizer, inherited: list[str]
) -> list[str]:
    """The pieces that questions most often use without copying them, added to the base's."""
    counts = Counter(i for e in examples if e.exemplary for i in set(e.question) - set(e.prompt))
    common = [str(tokenizer.id_to_token(i)) for i, _ in counts.most_common(_SHORTLIST_SIZE)]
    if len(common) < _SHORTLIST_SIZE and not inherited:
        return []
    known = [piece for piece in inherited if tokenizer.token_to_id(piece) is not None]
    return sorted({*common, *known})


def question_loss(model: Any, batch: Sequence[QuestionExample]) -> Tensor:
    """Cross-entropy for each token of the questions."""
    prompts = padded([example.prompt for example in batch], model.device)
    wanted = padded([example.question for example in batch], model.device)
    mask = prompts != model.config.pad_token_id
    states = model.decoder(
        input_ids=nn.functional.pad(wanted[:, :-1], (1, 0), value=model.config.pad_token_id),
        encoder_hidden_states=model.encoder(prompts, attention_mask=mask).last_hidden_state,
        encoder_attention_mask=mask,
        use_cache=False,
    ).last_hidden_state
    if model.config.scale_decoder_outputs:
        states = states * model.config.d_model**-0.5
    real = wanted != model.config.pad_token_id
    return nn.functional.cross_entropy(model.lm_head(states[real]).float(), wanted[real])


def question_batches(
    examples: Sequence[QuestionExample], size: int, rng: random.Random
) -> list[list[QuestionExample]]:
    """Batches that are alike in both lengths: padded questions would cost a fifth more."""
    return length_batches(examples, lambda e: (len(e.prompt) // 8, len(e.question)), size, rng)


def weight_scale(_name: str, weight: Tensor) -> float:
    """T5's matrices differ tenfold in size, so each moves in proportion, as under Adafactor."""
    return float(torch.clamp(weight.square().mean().sqrt(), 0.05, 1.0))
