"""Arrays and tensors of any library and device, as numpy's."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from qubic._native import InputError

Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]


def as_floats(name: str, values: Any) -> Floats:
    try:
        array = _on_host(values)
        if array.dtype.kind in "cSU":
            raise TypeError(f"got {array.dtype}")
        with np.errstate(over="ignore"):  # The lowest double is a mask, as minus infinity is.
            return array.astype(np.float32, copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(f"{name}: expected arrays of numbers: {error}") from error


def _on_host(values: Any) -> NDArray[Any]:
    if hasattr(values, "detach"):  # PyTorch's. numpy has no bfloat16.
        tensor = values.detach().cpu()
        return np.asarray(tensor.float() if tensor.is_floating_point() else tensor)
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), -np.inf, values.data)
    try:
        return np.asarray(values)
    except TypeError:
        if not hasattr(values, "get"):
            raise
        return np.asarray(values.get())  # CuPy leaves its device only when told to.
