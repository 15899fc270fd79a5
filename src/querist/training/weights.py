"""Weights between torch and a model folder, in both directions.

Going back is what lets `train` adapt an embedded model without the network.
"""

import json
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from ctranslate2.converters.transformers import BertLoader, T5Loader
from tokenizers import Tokenizer
from torch import nn

from querist.errors import InputError
from querist.runtime.folder import ARCHITECTURE, HEAD, TOKENIZER, WEIGHTS

_LOADERS = {"bert": BertLoader, "t5": T5Loader}
_CLASSES = {"bert": "BertModel", "t5": "T5ForConditionalGeneration"}
_STORED_TYPES = ("float32", "int8", "int16", "int32", "float16")


def load_base(base: str, architecture: str = "bert", dropout: float = 0.0) -> tuple[Any, Tokenizer]:
    """A transformer and its tokeniser, from a model folder of ours or by its Hugging Face name."""
    try:
        return _load(base, architecture, dropout)
    except (OSError, ValueError) as error:
        raise InputError(f"{base}: cannot be the base model: {error}") from error


def _load(base: str, architecture: str, dropout: float) -> tuple[Any, Tokenizer]:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    folder = Path(base)
    ours = (folder / ARCHITECTURE).exists()
    config = transformers.AutoConfig.from_pretrained(folder / ARCHITECTURE if ours else base)
    if config.model_type != architecture:
        raise ValueError(f"it is a {config.model_type} model, where {architecture} is needed")
    if architecture == "t5":
        config.dropout_rate = dropout
    else:  # Dropping attention weights too would cost a third of a CPU's time.
        config.hidden_dropout_prob, config.attention_probs_dropout_prob = dropout, 0.0
    if getattr(config, "dense_act_fn", "") == "gelu_new":
        config.dense_act_fn = "gelu_pytorch_tanh"  # the same function in one fused kernel
    config._attn_implementation = "eager"  # on a CPU its backward pass is the faster one
    build = getattr(transformers, _CLASSES[architecture])
    if not ours:
        tokenizer = transformers.AutoTokenizer.from_pretrained(base).backend_tokenizer
        return build.from_pretrained(base, config=config), tokenizer
    model = build(config)
    if config.model_type == "t5":
        model.lm_head.weight = nn.Parameter(model.lm_head.weight.detach().clone())
    _restore(model, folder / WEIGHTS)
    return model, Tokenizer.from_file(str(folder / TOKENIZER))


def load_head(module: nn.Module, base: str) -> None:
    """Give `module` the head that the folder `base` holds, if it is one of ours."""
    if (path := Path(base) / HEAD).exists():
        with np.load(path) as head:
            module.load_state_dict({k: torch.from_numpy(head[k]) for k in head}, strict=False)


def save_transformer(model: Any, tokenizer: Tokenizer, folder: Path) -> None:
    """Write a BERT or T5 model in int8, with what is needed to run it and to train it on."""
    loader = _LOADERS[model.config.model_type]()
    spec = loader.get_model_spec(model)
    tokens = [tokenizer.id_to_token(i) or f"<unused{i}>" for i in range(model.config.vocab_size)]
    loader.set_vocabulary(spec, tokens)
    if model.config.model_type == "t5":
        spec.config.decoder_start_token = spec.config.bos_token = tokens[model.config.pad_token_id]
    else:
        spec.config.unk_token, spec.config.layer_norm_epsilon = "[UNK]", model.config.layer_norm_eps
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))
    for listed in folder.glob("*vocabulary.json"):  # CTranslate2 indents it
        listed.write_text(json.dumps(tokens, separators=(",", ":")), "utf-8")
    tokenizer.save(str(folder / TOKENIZER), pretty=False)
    model.config.to_json_file(folder / ARCHITECTURE)


def save_head(module: nn.Module, folder: Path) -> None:
    """Write every weight of `module` that is not its `encoder`'s."""
    weights = module.state_dict().items()
    head: dict[str, Any] = {k: w.numpy() for k, w in weights if not k.startswith("encoder.")}
    np.savez(folder / HEAD, **head)


def _restore(model: Any, path: Path) -> None:
    """Undo the conversion: convert each weight's own index, and see where it lands."""
    weights = list(model.parameters())
    sizes = [weight.numel() for weight in weights]
    indices = torch.arange(sum(sizes), dtype=torch.int32).view(torch.float32)
    for weight, part in zip(weights, torch.split(indices, sizes), strict=True):
        weight.data = part.view(weight.shape)
    places = _LOADERS[model.config.model_type]().get_model_spec(model).variables()
    stored = dict(_variables(path))
    values = torch.zeros(sum(sizes))
    for name, place in places.items():
        if isinstance(place, torch.Tensor):
            value = stored[name].astype(np.float32)
            if (scale := stored.get(f"{name}_scale")) is not None:
                value /= scale[:, None]
            values[place.detach().view(torch.int32)] = torch.from_numpy(value)
    for weight, part in zip(weights, torch.split(values, sizes), strict=True):
        weight.data = part.view(weight.shape).clone()


def _variables(path: Path) -> Iterator[tuple[str, Any]]:
    """The named arrays of a CTranslate2 model file, which has no reader in Python."""
    with path.open("rb") as file:

        def number(code: str) -> int:
            return int(struct.unpack(code, file.read(struct.calcsize(code)))[0])

        def text() -> str:
            return file.read(number("H"))[:-1].decode()

        _version, _spec, _revision = number("I"), text(), number("I")
        arrays = {}
        for _ in range(number("I")):
            name, shape = text(), [number("I") for _ in range(number("B"))]
            kind = _STORED_TYPES[number("B")]
            arrays[name] = np.frombuffer(file.read(number("I")), kind).reshape(shape)
        yield from arrays.items()
        for _ in range(number("I")):
            alias, name = text(), text()
            yield alias, arrays[name]
            if f"{name}_scale" in arrays:
                yield f"{alias}_scale", arrays[f"{name}_scale"]
