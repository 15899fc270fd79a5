"""The cost of lmqg's default recipe: one pass a paragraph, four beams, 100 tokens out.

It runs on t5-small, which has the architecture of lmqg's smallest checkpoint, so its output is
forced to the recipe's length and thrown away. `speed.py` starts this as a process of its own.

    python benchmarks/rival.py torch CORPUS THREADS
    python benchmarks/rival.py int8 CORPUS THREADS CONVERTED_MODEL
"""

import json
import sys
from pathlib import Path

MODEL = "google-t5/t5-small"
PAIRS_A_PARAGRAPH = 4.2
BEAMS, TOKENS_IN, TOKENS_OUT, BATCH = 4, 512, 100, 8


def in_torch(prompts: list[str], threads: int) -> None:
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    torch.set_num_threads(threads)
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForSeq2SeqLM.from_pretrained(MODEL)
    for prompt in prompts:
        inputs = tokenizer(
            prompt, padding="max_length", max_length=TOKENS_IN, truncation=True, return_tensors="pt"
        )
        model.generate(
            **inputs, num_beams=BEAMS, min_new_tokens=TOKENS_OUT, max_new_tokens=TOKENS_OUT
        )


def in_int8(prompts: list[str], threads: int, folder: Path) -> None:
    import ctranslate2
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    translator = ctranslate2.Translator(str(folder), inter_threads=threads, intra_threads=1)
    translator.translate_batch(
        [tokenizer.encode(prompt).tokens[:TOKENS_IN] for prompt in prompts],
        max_batch_size=BATCH,
        beam_size=BEAMS,
        min_decoding_length=TOKENS_OUT,
        max_decoding_length=TOKENS_OUT,
    )


def convert(folder: Path) -> None:
    from ctranslate2.converters import TransformersConverter

    TransformersConverter(MODEL, copy_files=["tokenizer.json"]).convert(folder, quantization="int8")


if __name__ == "__main__":
    recipe, corpus, threads, *model = sys.argv[1:]
    lines = Path(corpus).read_bytes().splitlines()
    prompts = [f"generate question and answer: {json.loads(line)['text']}" for line in lines]
    if recipe == "torch":
        in_torch(prompts, int(threads))
    else:
        in_int8(prompts, int(threads), Path(model[0]))
