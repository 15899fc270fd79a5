"""What the T5 generator is shown, in training and in use.

    answer <separator> [heading <separator>] text before <open> answer <close> text after </s>

The text is the answer's sentence, after the sentence before it if a pronoun needs that.
"""

import re
from bisect import bisect_left
from dataclasses import dataclass

from tokenizers import Tokenizer

from querist.questions.spelling import respell
from querist.records import Target
from querist.sentences import sentence_around, sentence_spans

PAD, END, UNKNOWN = "<pad>", "</s>", "<unk>"
SEPARATOR, OPEN, CLOSE = "<extra_id_0>", "<extra_id_1>", "<extra_id_2>"
SPECIAL = (PAD, END, UNKNOWN, SEPARATOR, OPEN, CLOSE)

# In characters. They bound the cost of text that never ends a sentence.
_BEFORE, _ANSWER, _AFTER, _HEADING = 450, 400, 300, 80
_OPENING_WORDS = 12
_REFERS_BACK = re.compile(
    r"\b(he|she|it|they|him|her|them|his|its|their|this|these|those|such|both|latter)\b", re.I
)
# Letters that the vocabulary has and English hardly uses.
_STAND_INS = "âôêûîășțşţùßèçäöüоеаиусдмлвктнр"


@dataclass(frozen=True, slots=True)
class Prompt:
    """The generator's input tokens, and the source text behind each stand-in among them."""

    tokens: list[str]
    text: str
    stand_ins: dict[str, str]


class Prompter:
    """Makes prompts, and turns questions to tokens and back.

    T5's vocabulary lacks most accents, scripts and symbols. Each run of such characters is
    swapped for a rare letter that the model can copy, and swapped back in the question, so that
    names keep their spelling. `<` is among them, which keeps `</s>` in a text from being a token.
    """

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        known = "".join(piece for piece in tokenizer.get_vocab() if len(piece) == 1)
        self._foreign = re.compile(f"[^ {re.escape(known.replace('▁', '').replace('<', ''))}]+")

    def prompt(self, target: Target) -> Prompt:
        start, end = _window(target)
        context = target.context
        parts = [
            re.sub(r"\s+", " ", part)
            for part in (
                target.heading[:_HEADING],
                context[start : target.start],
                target.answer[:_ANSWER],
                context[target.end : end],
            )
        ]
        text = f"{parts[0]} {''.join(parts[1:])}"
        runs = dict.fromkeys(run for part in parts for run in self._foreign.findall(part))
        free = (letter for letter in _STAND_INS if letter not in text)
        stand_ins = dict(zip(runs, free, strict=False))
        heading, before, answer, after = (self._disguise(part, stand_ins) for part in parts)

        encoding = self.tokenizer.encode(before + answer + after, add_special_tokens=False)
        tokens, offsets = encoding.tokens, encoding.offsets
        first = bisect_left([stop for _, stop in offsets], len(before) + 1)
        stop = bisect_left([at for at, _ in offsets], len(before) + len(answer))
        marked = [*tokens[:first], OPEN, *tokens[first:stop], CLOSE, *tokens[stop:]]
        title = [*self._pieces(heading), SEPARATOR] if heading.strip() else []
        return Prompt([*self._pieces(answer), SEPARATOR, *title, *marked, END], text, stand_ins)

    def tokens(self, question: str, prompt: Prompt) -> list[str]:
        """What the generator should write for this question."""
        return [*self._pieces(self._disguise(" ".join(question.split()), prompt.stand_ins)), END]

    def question(self, tokens: list[str], prompt: Prompt) -> str:
        """The question that these tokens spell."""
        text = "".join(token for token in tokens if token not in SPECIAL).replace("▁", " ")
        originals = {ord(letter): run for run, letter in prompt.stand_ins.items()}
        return respell(" ".join(text.translate(originals).split()), prompt.text)

    def _disguise(self, text: str, stand_ins: dict[str, str]) -> str:
        return self._foreign.sub(lambda run: stand_ins.get(run[0], ""), text)

    def _pieces(self, text: str) -> list[str]:
        return list(self.tokenizer.encode(text.strip(), add_special_tokens=False).tokens)


def _window(target: Target) -> tuple[int, int]:
    context = target.context
    start, end = sentence_around(context, target.start, target.end)
    words = context[start : min(end, start + _BEFORE)].split()
    if len(words) < _OPENING_WORDS or _REFERS_BACK.search(" ".join(words[:_OPENING_WORDS])):
        start = max((at for at, _ in sentence_spans(context) if at < start), default=start)
    if target.start - start > _BEFORE:
        start = context.find(" ", target.start - _BEFORE, target.start) + 1 or target.start
    if end - target.end > _AFTER:
        end = max(context.rfind(" ", target.end, target.end + _AFTER), target.end)
    return start, end
