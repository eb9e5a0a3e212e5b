"""Tensors as a run stores them: their bytes end to end, and an index in JSON.

Nothing is pickled, so reading them runs no code. docs/formats.md has the layout.
"""

import json
import math
from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from qubic._native import InputError

Packed = tuple[bytes, bytes, int]
"""The index, the bytes, and the count of numbers."""

UNSIZED = nn.UninitializedParameter, nn.UninitializedBuffer  # Of a lazy layer.
Plain = bool | int | float | str | None


def pack(values: Mapping[str, Any]) -> Packed:
    index: list[dict[str, Any]] = []
    parts, count = [], 0
    for name, value in values.items():
        if isinstance(value, Tensor) and value.layout == torch.strided and not value.is_quantized:
            kind = str(value.dtype).removeprefix("torch.")
            index.append({"name": name, "type": kind, "shape": list(value.shape)})
            flat = value.detach().cpu().reshape(-1).clone(memory_format=torch.contiguous_format)
            parts.append(flat.view(torch.uint8).numpy().tobytes())
            count += value.numel()
        elif isinstance(value, Plain):
            index.append({"name": name, "value": value})
        else:
            raise InputError(
                f"a run stores only dense tensors and plain numbers, but {name!r} is "
                f"of type {type(value).__name__}"
            )
    return json.dumps(index).encode(), b"".join(parts), count


def unpack(packed: Packed) -> dict[str, Any]:
    index, data, _ = packed
    values, start = {}, 0
    try:
        for entry in json.loads(index):
            if "value" in entry:
                values[entry["name"]] = entry["value"]
                continue
            kind, shape = vars(torch)[entry["type"]], entry["shape"]
            end = start + math.prod(shape) * torch.empty(0, dtype=kind).element_size()
            part = bytearray(data[start:end])
            flat = torch.frombuffer(part, dtype=kind) if part else torch.empty(0, dtype=kind)
            values[entry["name"]], start = flat.reshape(shape), end
    except (KeyError, TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"the stored tensors are damaged: {error}") from error
    if start != len(data):
        raise InputError("the stored tensors are damaged: their index does not cover them")
    return values


def uncompiled(network: nn.Module) -> nn.Module:
    return getattr(network, "_orig_mod", network)


def weights_of(network: nn.Module) -> dict[str, Any]:
    return {_plain_name(name): value for name, value in network.state_dict().items()}


def load_weights(network: nn.Module, weights: Mapping[str, Any], owner: str = "this one") -> None:
    """Changes nothing unless all of them fit."""
    own = weights_of(network)
    for name in [*own, *weights]:
        stored, wanted = _described(weights, name), _described(own, name)
        if stored != wanted and not isinstance(own.get(name), UNSIZED):
            raise InputError(
                f"the run's weights are of another network: {name!r} is {stored} there, and "
                f"{wanted} in {owner}. A new network needs a directory of its own"
            )
    state = network.state_dict()
    state.update({name: weights[_plain_name(name)] for name in state})
    network.load_state_dict(state)


def _plain_name(name: str) -> str:
    """So that weights have the same names with and without `torch.compile`."""
    return name.replace("_orig_mod.", "")


def _described(values: Mapping[str, Any], name: str) -> str:
    if name not in values:
        return "absent"
    value = values[name]
    is_sized = isinstance(value, Tensor) and not isinstance(value, UNSIZED)
    return f"of shape {tuple(value.shape)}" if is_sized else "no tensor"
