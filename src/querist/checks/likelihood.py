"""How sure the generator is of a question: the best single sign that the question is sound."""

from collections.abc import Sequence
from functools import lru_cache
from math import log

import ctranslate2
from tokenizers import Tokenizer

from querist.checks.alignment import Signs
from querist.questions.prompt import Prompter
from querist.records import Target
from querist.runtime.folder import TOKENIZER, ModelFolder
from querist.runtime.hardware import Hardware

_BATCH_TOKENS = 512


class Likelihood:
    """Always of the embedded generator, whichever wrote the question: the scorer is set for it."""

    def __init__(self, hardware: Hardware) -> None:
        path = ModelFolder.open("generator").path
        self._engine = ctranslate2.Translator(str(path), **hardware.engine_options())
        self._prompter = Prompter(Tokenizer.from_file(str(path / TOKENIZER)))

    def signs(self, pairs: Sequence[tuple[str, Target]]) -> list[Signs]:
        prompts = [self._prompter.prompt(target) for _, target in pairs]
        results = self._engine.score_batch(
            [prompt.tokens for prompt in prompts],
            # The engine adds the closing token itself.
            [self._prompter.tokens(q, p)[:-1] for (q, _), p in zip(pairs, prompts, strict=True)],
            batch_type="tokens",
            max_batch_size=_BATCH_TOKENS,
        )
        return [_signs([-each for each in result.log_probs] or [1.0]) for result in results]


@lru_cache(maxsize=1)
def load_likelihood(hardware: Hardware) -> Likelihood:
    return Likelihood(hardware)


def _signs(surprises: list[float]) -> Signs:
    """From the negative log probability of each of a question's pieces."""
    total = sum(surprises)
    return {
        "generator's surprise": log(total + 0.1),
        "generator's mean surprise": log(total / len(surprises) + 0.02),
        "generator's worst surprise": log(max(surprises) + 0.05),
        "generator's surprise at the opening": log(sum(surprises[:2]) + 0.2),
    }
