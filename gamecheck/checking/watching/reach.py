"""The functions, memo tables and numbers that a predicate can reach by name."""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cache, partial
from itertools import islice
from math import ceil, isfinite
from types import CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from ... import games
from ..._runtime.user_imports import is_users
from ...games import ImpartialGame
from ...logic.running import Machine
from .rewriting import metered_code

_SOLVER = ("gamecheck.games", "gamecheck.solving", "gamecheck.logic.running")
_THEOREMS = "gamecheck.theorems"
_CACHE = type(cache(len))
_HOLDERS = (CellType, MethodType, partial, property, staticmethod, classmethod)
_MOST_ITEMS, _MOST_CONSTANTS = 100, 60


class Reach:
    """Libraries are not entered, so their work is not counted in steps."""

    def __init__(self, root: Callable[..., Any]) -> None:
        self._home = getattr(root, "__globals__", None)
        self._functions: list[FunctionType] = []
        self._caches: list[Any] = []
        self._games: list[ImpartialGame[Any]] = []
        self._numbers: list[Any] = []
        seen, pending = (
            set(),
            [*(getattr(games, name) for name in games.__all__), Machine.call, root],
        )
        # Holding what was seen keeps its id from being used again.
        held = []
        while pending:
            if id(value := pending.pop()) not in seen:
                seen.add(id(value))
                held.append(value)
                pending += self._behind(value)

    def _is_watched(self, namespace: Any) -> bool:
        name, file = namespace.get("__name__") or "", namespace.get("__file__")
        if name.partition(".")[0] == "gamecheck":
            return name.startswith((*_SOLVER, _THEOREMS))
        return namespace is self._home or name == "__main__" or (bool(file) and is_users(file))

    def _behind(self, value: Any) -> Iterable[Any]:
        kind = type(value)
        if kind is FunctionType:
            return self._behind_function(value)
        if kind is _CACHE:
            self._caches.append(value)
            return [value.__wrapped__]
        if kind in (tuple, list, dict):
            return islice(value.values() if kind is dict else value, _MOST_ITEMS)
        if issubclass(kind, _HOLDERS):
            return [each for each in gc.get_referents(value) if not isinstance(each, type)]
        if issubclass(kind, ImpartialGame):
            self._games.append(value)
        owner = value if issubclass(kind, type) else kind
        methods = (each for each in vars(owner).values() if type(each) is FunctionType)
        if any(self._is_watched(method.__globals__) for method in methods):
            return [owner, *owner.__bases__, *getattr(value, "__dict__", {}).values()]
        return ()

    def _behind_function(self, function: FunctionType) -> list[Any]:
        namespace, cells = function.__globals__, function.__closure__ or ()
        if not self._is_watched(namespace):
            return [vars(function).get("__wrapped__")]
        self._functions.append(function)
        codes = list(_with_inner(function.__code__))
        names = list(dict.fromkeys(name for code in codes for name in code.co_names))
        found = [namespace[name] for name in names if name in namespace]
        for module in found:
            if type(module) is ModuleType and self._is_watched(held := vars(module)):
                found += [
                    held[name]
                    for name in names
                    if name in held
                    and held[name] is not module
                    and not any(held[name] is each for each in found)
                ]
        found += [each for cell in cells for each in gc.get_referents(cell)]
        found += [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        if not _is_solver(function):
            self._numbers += [*(c for code in codes for c in code.co_consts), *found]
        return found

    @property
    def constants(self) -> list[int]:
        """A claim that fails at one exact number usually has that number in its source."""
        groups = (each if type(each) is tuple else [each] for each in self._numbers)
        numbers = (n for group in groups for n in group[:_MOST_ITEMS] if _is_number(n))
        whole = (ceil(1 / n) if 1e-300 < n < 1 else int(n) for n in map(abs, numbers))
        return list(dict.fromkeys(n for n in whole if n > 2))[:_MOST_CONSTANTS]

    def forget(self) -> None:
        """So that the steps of a case do not depend on what this process ran before."""
        for memo in self._caches:
            memo.cache_clear()
        for game in self._games:
            game.forget()

    @contextmanager
    def metered(self, *, with_branches: bool) -> Iterator[None]:
        originals = [(function, function.__code__) for function in self._functions]
        try:
            for function, code in originals:
                is_guide = with_branches and not _is_solver(function)
                function.__code__ = metered_code(function, with_branches=is_guide) or code
            yield
        finally:
            for function, code in originals:
                function.__code__ = code


def _is_solver(function: FunctionType) -> bool:
    return str(function.__globals__.get("__name__")).startswith(_SOLVER)


def _is_number(value: Any) -> bool:
    return type(value) in (int, Fraction) or (type(value) is float and isfinite(value))


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)
