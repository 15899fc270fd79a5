"""Matrices as small whole numbers, which a zip file stores in a few bits each."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]
_STEP = ":step"


def rounded(arrays: Mapping[str, NDArray[Any]], step: float) -> Arrays:
    """Round each matrix to multiples of `step` times its row's root mean square."""
    stored = dict(arrays)
    for name, array in arrays.items():
        if array.ndim == 2:
            size = step * np.sqrt(np.square(array).mean(axis=1, keepdims=True))
            size = size.clip(min=1e-4).astype(np.float16)
            stored[name] = np.round(array / size).clip(-127, 127).astype(np.int8)
            stored[name + _STEP] = size
    return stored


def restored(stored: Mapping[str, NDArray[Any]]) -> Arrays:
    return {
        name: array * stored[name + _STEP].astype(np.float32) if name + _STEP in stored else array
        for name, array in stored.items()
        if not name.endswith(_STEP)
    }


def write(stored: Mapping[str, Any], path: Path) -> None:
    np.savez_compressed(path, **stored)


def read(path: Path) -> Arrays:
    with np.load(path) as file:
        return dict(file)
