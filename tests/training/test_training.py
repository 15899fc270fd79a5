"""Adapting the embedded models through the command, and scoring the result."""

import json

import numpy as np
import pytest
import torch

import querist
from querist.runtime.encoder import Encoder
from querist.runtime.folder import EMBEDDED, ModelFolder
from querist.runtime.hardware import Hardware
from querist.runtime.spans import span_probabilities
from querist.training import loop
from querist.training.spans import SpanExample, SpanModel
from querist.training.weights import load_base, load_head

CONTEXT = "Mira Holt quietly sold the green kiln in 1988."
QUESTION = "Pray, how was the kiln sold?"


@pytest.fixture
def data(tmp_path):
    answer = {"text": "quietly", "answer_start": CONTEXT.index("quietly")}
    paragraph = {
        "context": CONTEXT,
        "qas": [{"id": "1", "question": QUESTION, "answers": [answer]}],
    }
    path = tmp_path / "kiln.json"
    path.write_text(json.dumps({"data": [{"title": "Kilns", "paragraphs": [paragraph]}]}))
    return path


def figure(outcome, name):
    (line,) = [line for line in outcome.out.splitlines() if line.startswith(f"{name}: ")]
    assert line.endswith("]")
    return float(line.removeprefix(f"{name}: ").split()[0])


@pytest.mark.parametrize(
    ("role", "scorer", "name", "perfect"),
    [
        ("extractor", "keyphrases", "multi-span F1", 1),
        ("generator", "questions", "BLEU-4", 100),
        ("reader", "reader", "reader F1", 100),
    ],
)
def test_a_model_learns_the_users_data(command, data, tmp_path, role, scorer, name, perfect):
    model = tmp_path / "model"
    assert command("train", role, data, "-o", model, "--epochs", 12).code == 0
    assert figure(command("eval", scorer, data, f"--{role}-model", model), name) == perfect
    assert str(tmp_path.parent) not in (model / "card.json").read_text("utf-8")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["kiln.json", "model"]


def test_the_embedded_models_do_not_know_that_data(command, data):
    assert figure(command("eval", "keyphrases", data), "multi-span F1") < 0.9
    assert figure(command("eval", "questions", data), "BLEU-4") < 90
    assert figure(command("eval", "pairs", data), "pairs a paragraph") >= 1


def test_an_existing_folder_is_never_replaced(command, data, tmp_path):
    assert command("train", "reader", data, "-o", tmp_path).code == 2
    assert data.exists()


def test_a_wrong_offset_in_the_data_is_named(command, data, tmp_path):
    data.write_text(data.read_text().replace('"answer_start": 10', '"answer_start": 11'))
    done = command("train", "reader", data, "-o", tmp_path / "model")
    assert (done.code, "kiln.json" in done.err, QUESTION in done.err) == (1, True, True)


def test_torch_and_int8_give_the_same_probabilities():
    encoder = Encoder(ModelFolder.open("extractor"), Hardware())
    tokens = encoder.pieces.split(CONTEXT)
    row = encoder.pieces.row(tokens, range(len(tokens)))
    ((_, probabilities),) = span_probabilities(encoder, [row])
    best = np.unravel_index(probabilities.argmax(), probabilities.shape)
    model = SpanModel(load_base(str(EMBEDDED / "extractor"))[0])
    load_head(model, str(EMBEDDED / "extractor"))
    loss = model.loss([SpanExample(row, [best])]).item()
    assert np.exp(-loss) == pytest.approx(probabilities[best], abs=0.03)


def trained(run, stop_at=None):
    torch.manual_seed(0)
    model = torch.nn.Sequential(torch.nn.Linear(4, 4), torch.nn.Dropout(), torch.nn.Linear(4, 1))

    def loss(step):
        if step == stop_at:
            raise KeyboardInterrupt
        return model(torch.full((3, 4), step / 8, dtype=model[0].weight.dtype)).square().mean()

    loop.fit(model, range(8), loss, run)
    return torch.nn.utils.parameters_to_vector(model.parameters())


def test_a_stopped_run_ends_with_the_weights_of_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", -1)
    run = loop.Run(tmp_path / "broken", "same", 0.1)
    with pytest.raises(KeyboardInterrupt):
        trained(run, stop_at=5)
    with pytest.raises(querist.UsageError, match="other data or settings"):
        trained(loop.Run(run.checkpoint, "other", 0.1))
    assert torch.equal(trained(run, stop_at=2), trained(loop.Run(tmp_path / "whole", "same", 0.1)))
