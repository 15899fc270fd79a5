"""The one training loop: seeded, resumable, and in bfloat16 where the hardware has it."""

import json
import logging
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import torch
from safetensors import safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from querist.errors import UsageError

Example = TypeVar("Example")
log = logging.getLogger(__name__)

_CHECKPOINT_SECONDS = 120
_WARM_UP = 0.05
_MOMENTS = ("step", "exp_avg", "exp_avg_sq")


@dataclass(frozen=True, slots=True)
class Run:
    """What one training run needs besides its model and data.

    `identity` stands for the data and settings; a checkpoint made under another is refused.
    """

    checkpoint: Path
    identity: str
    learning_rate: float
    seed: int = 0
    device: str = "cpu"


def length_batches(
    examples: Sequence[Example], length: Callable[[Example], Any], size: int, rng: random.Random
) -> list[list[Example]]:
    """One epoch, in shuffled batches whose examples are of like length, to save padding."""
    order = rng.sample(examples, len(examples))
    batches = []
    for at in range(0, len(order), size * 200):
        pool = sorted(order[at : at + size * 200], key=length)
        batches += [pool[first : first + size] for first in range(0, len(pool), size)]
    rng.shuffle(batches)
    return batches


def padded(rows: Sequence[Any], device: torch.device, fill: int = 0) -> Tensor:
    tensors = [torch.as_tensor(row) for row in rows]
    return nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=fill).to(device)


def fit(
    model: nn.Module,
    batches: Sequence[Example],
    loss_of: Callable[[Example], Tensor],
    run: Run,
    rate_scale: Callable[[str, Tensor], float] = lambda _name, _weight: 1.0,
) -> None:
    """Train on `batches` in order with Adam, a warm-up and a linear decay.

    `rate_scale` multiplies the learning rate of each named weight. The model ends in float32
    on the CPU. A run that is stopped and started again ends with the same weights.
    """
    exact = {name: weight.detach().clone() for name, weight in model.state_dict().items()}
    model.to(run.device, fast_type(run.device)).train()
    # Small updates vanish in bfloat16, so Adam works on float32 masters.
    working = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    masters = {name: exact[name].to(run.device) for name in working}
    groups = [{"params": [w], "scale": rate_scale(name, w)} for name, w in masters.items()]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.0, fused=True)
    done = _resume(run, masters, adam)

    saved_at, losses = time.monotonic(), []
    for step in range(done, len(batches)):
        torch.manual_seed(run.seed + step)
        for name, weight in working.items():
            weight.data.copy_(masters[name])
        loss = loss_of(batches[step])
        torch.autograd.backward(loss)
        for name, weight in working.items():
            masters[name].grad = None if weight.grad is None else weight.grad.float()
            weight.grad = None
        nn.utils.clip_grad_norm_(masters.values(), 1.0)
        share = (step + 0.5) / len(batches)
        rate = run.learning_rate * min(share / _WARM_UP, (1 - share) / (1 - _WARM_UP))
        for group in adam.param_groups:
            group["lr"] = rate * group["scale"]
        adam.step()
        losses.append(loss.item())
        if step + 1 == len(batches) or time.monotonic() - saved_at > _CHECKPOINT_SECONDS:
            _save(run, step + 1, masters, adam)
            log.info("step %d of %d: loss %.3f", step + 1, len(batches), sum(losses) / len(losses))
            saved_at, losses = time.monotonic(), []
    model.to("cpu", torch.float32).eval().load_state_dict(exact | masters)


def fast_type(device: str) -> torch.dtype:
    native = (
        torch.cuda.is_bf16_supported(including_emulation=False)
        if device.startswith("cuda")
        else torch.cpu.get_capabilities().get("avx512_bf16", False)
    )
    return torch.bfloat16 if native else torch.float32


def _save(run: Run, step: int, masters: dict[str, Tensor], adam: torch.optim.AdamW) -> None:
    tensors = dict(masters)
    for name, weight in masters.items():
        tensors |= {f"{name}/{key}": value for key, value in adam.state[weight].items()}
    run.checkpoint.parent.mkdir(parents=True, exist_ok=True)
    partial = run.checkpoint.with_suffix(".partial")
    save_file(tensors, partial, {"run": json.dumps({"identity": run.identity, "step": step})})
    partial.replace(run.checkpoint)


def _resume(run: Run, masters: dict[str, Tensor], adam: torch.optim.AdamW) -> int:
    """Load the checkpoint, if there is one, and give the number of steps that it holds."""
    if not run.checkpoint.exists():
        return 0
    with safe_open(run.checkpoint, "pt", device=run.device) as saved:
        state = json.loads(saved.metadata()["run"])
        if state["identity"] != run.identity:
            raise UsageError(
                f"{run.checkpoint} is from a run with other data or settings. "
                "Choose another output folder, or delete that file to start again."
            )
        stored = set(saved.keys())
        for name, weight in masters.items():
            weight.copy_(saved.get_tensor(name))
            if f"{name}/step" in stored:
                adam.state[weight] = {k: saved.get_tensor(f"{name}/{k}").clone() for k in _MOMENTS}
    log.info("resuming after step %d", state["step"])
    return int(state["step"])
