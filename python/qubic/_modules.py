"""A user's PyTorch modules, run for play. PyTorch is imported only if the user has done so."""

import functools
import inspect
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from qubic._arrays import Floats, Mask

if TYPE_CHECKING:
    from torch import nn

DEEPEST_REFERENCE = 5

_lock = threading.Lock()
_holds: dict[int, int] = {}  # By a layer's id, how many callbacks keep it out of training mode.


def is_module(value: object) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(value, torch.nn.Module)


def in_eval_mode(function: Callable[..., Any], owner: object) -> Callable[..., Any]:
    """Runs `function` with the modules that `owner` is or names in eval mode.

    In training mode, dropout adds noise, and batch norm mixes the games and learns from them.
    """
    modules = list(_modules_of(owner, (), DEEPEST_REFERENCE)) if sys.modules.get("torch") else []
    layers = list({id(layer): layer for module in modules for layer in module.modules()}.values())
    if not layers:
        return function

    def evaluating(*arguments: Any) -> Any:
        with _out_of_training(layers):
            return function(*arguments)

    return evaluating


@contextmanager
def keeping_modes(module: "nn.Module") -> Iterator[None]:
    """Afterwards each layer is in training mode or out of it, as it was."""
    modes = [(layer, layer.training) for layer in module.modules()]
    try:
        yield
    finally:
        for layer, mode in modes:
            layer.training = mode


class ModuleEvaluator:
    """Calls a module without gradients, and with tensors unless it takes arrays."""

    def __init__(self, module: "nn.Module") -> None:
        import torch

        self._module = module
        is_graph = isinstance(module, torch.jit.ScriptModule | torch.fx.GraphModule)
        self._takes_arrays: bool | None = False if is_graph else None
        weights = (*module.parameters(), *module.buffers())
        self._like = next((each for each in weights if each.is_floating_point()), torch.empty(0))

    def __call__(self, planes: Floats, legal: Mask) -> Any:
        import torch

        with torch.no_grad():
            return self.with_gradients(planes, legal)

    def with_gradients(self, planes: Floats, legal: Mask) -> Any:
        if self._takes_arrays is None:
            return self._first_answer(planes, legal)
        return (self._module if self._takes_arrays else self._with_tensors)(planes, legal)

    def _first_answer(self, planes: Floats, legal: Mask) -> Any:
        # How code for tensors fails on arrays. `torch.compile` wraps that in errors of its own.
        refusals: tuple[type[Exception], ...] = (AttributeError, TypeError, ValueError)
        if hasattr(self._module, "_orig_mod"):
            refusals += (RuntimeError,)
        try:
            self._takes_arrays = True
            return self._module(planes.copy(), legal.copy())
        except refusals:
            self._takes_arrays = False
            return self._with_tensors(planes, legal)

    def _with_tensors(self, planes: Floats, legal: Mask) -> Any:
        import torch

        like = self._like
        return self._module(
            torch.from_numpy(planes).to(like), torch.from_numpy(legal).to(like.device)
        )


@contextmanager
def _out_of_training(layers: list["nn.Module"]) -> Iterator[None]:
    """Sets the flags, since `train` forgets which layers were frozen, and exports refuse `eval`."""
    with _lock:
        held = [each for each in layers if id(each) in _holds or getattr(each, "training", False)]
        for layer in held:
            _holds[id(layer)] = _holds.get(id(layer), 0) + 1
            layer.training = False
    try:
        yield
    finally:
        with _lock:
            for layer in held:
                _holds[id(layer)] -= 1
                if not _holds[id(layer)]:
                    del _holds[id(layer)]
                    layer.training = True


def _modules_of(value: Any, names: tuple[str, ...], depth: int) -> Iterator["nn.Module"]:
    """Follows only attributes in `names`: another may be a module that a thread is training."""
    if is_module(value):
        yield value
    elif depth > 0:
        for referent, its_names in _referents(value, names):
            yield from _modules_of(referent, its_names, depth - 1)


def _referents(value: Any, names: tuple[str, ...]) -> list[tuple[Any, tuple[str, ...]]]:
    if isinstance(value, functools.partial):
        names = _names_in(value.func)
        found = [value.func, *value.args, *value.keywords.values()]
    elif inspect.ismethod(value):
        names, found = _names_in(value), [value.__func__, value.__self__]
    elif inspect.isfunction(value):
        names = _names_in(value)
        found = [value.__globals__[name] for name in names if name in value.__globals__]
        found += [*(value.__defaults__ or ()), *(value.__kwdefaults__ or {}).values()]
        for cell in value.__closure__ or ():
            with suppress(ValueError):  # It has no value yet.
                found.append(cell.cell_contents)
    elif inspect.ismodule(value) or inspect.isclass(value):
        found = []
    else:
        attributes = (inspect.getattr_static(value, name, None) for name in ("__call__", *names))
        found = [each.__get__(value) if inspect.isfunction(each) else each for each in attributes]
    return [(each, names) for each in found if each is not None]


def _names_in(function: Any) -> tuple[str, ...]:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return () if code is None else tuple(code.co_names)
