"""The built-in theorems and definitions, to state and prove lemmas of your own with.

A theorem's name is its id with underscores: `bouton.theorem` is `bouton_theorem`. Any other lemma
or definition has the name that `gamecheck list --mentions` and `gamecheck show` print.
"""

from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import Any

from . import theorems
from .catalogue import catalogue
from .checking.engines.proofs import lemmas_of
from .errors import did_you_mean
from .logic import Bool, Defined, Int, Lemma, Real, Sort
from .logic.definitions import defined_in
from .theorems.grundy.definitions import Grundy
from .theorems.positions.definitions import Impartial

_NOT_THE_LIBRARY = (".selfchecks", ".broken", ".examples", ".illustrations", ".claims")


def _name_for(claim_id: str) -> str:
    return claim_id.replace(".", "_").replace("-", "_")


def _is_stated_in(module: str, value: object) -> bool:
    if isinstance(value, Lemma | Defined):
        return (value.script if isinstance(value, Lemma) else value.body).__module__ == module
    if isinstance(value, Sort):
        return value not in (Bool, Int, Real)
    return isinstance(value, Impartial | Grundy)


@cache
def _entries() -> dict[str, Any]:
    """A name that two topics use stands only with its topic in front, as in `bouton_move`."""
    by_name: dict[str, dict[Any, str]] = {}
    for module in walk_packages(theorems.__path__, f"{theorems.__name__}."):
        if not any(part in module.name for part in _NOT_THE_LIBRARY):
            for name, value in vars(import_module(module.name)).items():
                if _is_stated_in(module.name, value):
                    by_name.setdefault(name, {}).setdefault(value, theorems.topic_of(module.name))
    entries = {name: next(iter(found)) for name, found in by_name.items() if len(found) == 1}
    for name, found in by_name.items():
        entries |= {f"{topic}_{name}": value for value, topic in found.items()}
    for claim in catalogue():
        if stated := lemmas_of(claim):
            entries[_name_for(claim.id)] = stated[0] if len(stated) == 1 else tuple(stated)
    return entries


def __getattr__(name: str) -> Any:
    if name.startswith("_") or name not in _entries():
        hint = "" if name.startswith("_") else did_you_mean(name, _entries())
        raise AttributeError(f"the library has no {name!r}.{hint}")
    return _entries()[name]


def __dir__() -> list[str]:
    return sorted(_entries())


def lemmas_mentioning(functions: list[str]) -> dict[str, Lemma]:
    """Those whose statements have every one of the functions, each under its best name."""
    ids = {_name_for(claim.id) for claim in catalogue()}
    names: dict[Lemma, str] = {}
    for name, value in sorted(
        _entries().items(), key=lambda each: (each[0] not in ids, len(each[0]))
    ):
        if isinstance(value, Lemma) and {d.name for d in defined_in(value.formula)} >= set(
            functions
        ):
            names.setdefault(value, name)
    return {name: value for value, name in names.items()}


def function_names() -> set[str]:
    lemmas = (each for each in _entries().values() if isinstance(each, Lemma))
    return {defined.name for each in lemmas for defined in defined_in(each.formula)}
