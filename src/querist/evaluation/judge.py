"""An independent reader, which is kept out of the product and its training."""

from collections.abc import Sequence

import torch
import transformers

from querist.errors import InputError
from querist.runtime.hardware import by_length, chunked
from querist.training.loop import fast_type

_WINDOW, _STRIDE, _MAX_ANSWER, _MAX_QUESTION = 384, 128, 30, 300
_BATCH_TOKENS = 2048


class Judge:
    """Any extractive question-answering model from Hugging Face, reading whole paragraphs."""

    def __init__(self, name: str, device: str = "cpu") -> None:
        transformers.logging.disable_progress_bar()
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name)
            model = transformers.AutoModelForQuestionAnswering.from_pretrained(name)
        except (OSError, ValueError) as error:
            raise InputError(f"{name}: cannot be the judge: {error}") from error
        self._model = model.to(device, fast_type(device)).eval()
        self.settings = f"{name}, {self._model.dtype}, windows of {_WINDOW}"
        self._known: dict[tuple[str, str], str] = {}

    def answer(self, questions: Sequence[str], contexts: Sequence[str]) -> list[str]:
        """A question is read once: each generator is compared with the same human ones."""
        asked = list(zip(questions, contexts, strict=True))
        for new in chunked(
            (each for each in dict.fromkeys(asked) if each not in self._known), 2048
        ):
            self._known.update(zip(new, self._read(*zip(*new, strict=True)), strict=True))
        return [self._known[each] for each in asked]

    @torch.inference_mode()
    def _read(self, questions: Sequence[str], contexts: Sequence[str]) -> list[str]:
        windows = self._tokenizer(
            [question[:_MAX_QUESTION] for question in questions],
            list(contexts),
            truncation="only_second",
            max_length=_WINDOW,
            stride=_STRIDE,
            return_overflowing_tokens=True,
        )
        best = [(-float("inf"), "")] * len(questions)
        inputs = self._tokenizer.model_input_names
        for batch in by_length([len(ids) for ids in windows["input_ids"]], _BATCH_TOKENS):
            rows = {name: [windows[name][i] for i in batch] for name in inputs}
            output = self._model(
                **self._tokenizer.pad(rows, return_tensors="pt").to(self._model.device)
            )
            for i, starts, ends in zip(batch, output.start_logits, output.end_logits, strict=True):
                owner, window = windows["overflow_to_sample_mapping"][i], windows.encodings[i]
                inside = [at for at, part in enumerate(window.sequence_ids) if part == 1]
                scores = (starts[inside].float()[:, None] + ends[inside].float()).cpu()
                allowed = torch.ones_like(scores, dtype=torch.bool).triu().tril(_MAX_ANSWER - 1)
                score, place = scores.masked_fill(~allowed, -torch.inf).flatten().max(0)
                first, last = (window.offsets[inside[at]] for at in divmod(int(place), len(inside)))
                best[owner] = max(best[owner], (float(score), contexts[owner][first[0] : last[1]]))
        return [text for _, text in best]
