"""The default generator: a fine-tuned Flan-T5 in int8."""

from collections.abc import Sequence

import ctranslate2
from tokenizers import Tokenizer

from querist.questions.prompt import END, SPECIAL, Prompter
from querist.records import Target
from querist.runtime.folder import TOKENIZER, ModelFolder
from querist.runtime.hardware import Hardware

DECODING = {"beam_size": 4, "length_penalty": 1.0, "max_decoding_length": 48}
_BATCH_TOKENS = 1024


class T5Generator:
    def __init__(self, folder: ModelFolder, hardware: Hardware) -> None:
        self._engine = ctranslate2.Translator(str(folder.path), **hardware.engine_options())
        self._prompter = Prompter(Tokenizer.from_file(str(folder.path / TOKENIZER)))

    def ask(self, targets: Sequence[Target]) -> list[str]:
        prompts = [self._prompter.prompt(target) for target in targets]
        results = self._engine.translate_batch(
            [prompt.tokens for prompt in prompts],
            batch_type="tokens",
            max_batch_size=_BATCH_TOKENS,
            suppress_sequences=[[token] for token in SPECIAL if token != END],
            **DECODING,
        )
        return [
            self._prompter.question(result.hypotheses[0], prompt)
            for result, prompt in zip(results, prompts, strict=True)
        ]
