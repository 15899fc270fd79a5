"""The default generator: a fine-tuned Flan-T5 in int8."""

from collections.abc import Sequence

import ctranslate2
from tokenizers import Tokenizer

from querist.questions.prompt import END, SPECIAL, Prompter
from querist.questions.shortlist import read_shortlist, vocabulary_map
from querist.records import Target
from querist.runtime.folder import TOKENIZER, WEIGHTS, ModelFolder
from querist.runtime.hardware import Hardware

BEAMS, LENGTH_PENALTY = 4, 1.4
_MAX_TOKENS = 48
_BATCH_TOKENS = 1024
_ENGINE_FILES = (WEIGHTS, "config.json", "shared_vocabulary.json")


class T5Generator:
    def __init__(self, folder: ModelFolder, hardware: Hardware, beams: int | None = None) -> None:
        self._beams = beams or BEAMS
        tokenizer = Tokenizer.from_file(str(folder.path / TOKENIZER))
        self._prompter = Prompter(tokenizer)
        files = {name: (folder.path / name).read_bytes() for name in _ENGINE_FILES}
        if shortlist := read_shortlist(folder.path):
            pieces = sorted(tokenizer.get_vocab().keys() - SPECIAL)
            files["vmap.txt"] = vocabulary_map([*shortlist, END], pieces)
        self._has_shortlist = bool(shortlist)
        self._engine = ctranslate2.Translator(folder.name, files=files, **hardware.engine_options())

    def ask(self, targets: Sequence[Target]) -> list[str]:
        return [wordings[0] for wordings in self.wordings(targets, 1)]

    def wordings(self, targets: Sequence[Target], count: int) -> list[list[str]]:
        """The `count` likeliest questions for each target, best first."""
        prompts = [self._prompter.prompt(target) for target in targets]
        results = self._engine.translate_batch(
            [prompt.tokens for prompt in prompts],
            batch_type="tokens",
            max_batch_size=_BATCH_TOKENS,
            beam_size=max(self._beams, count),
            num_hypotheses=count,
            length_penalty=LENGTH_PENALTY,
            use_vmap=self._has_shortlist,
            max_decoding_length=_MAX_TOKENS,
        )
        return [
            [self._prompter.question(tokens, prompt) for tokens in result.hypotheses]
            for result, prompt in zip(results, prompts, strict=True)
        ]
