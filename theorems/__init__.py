"""The mathematics, one folder per topic.

A folder's `__init__.py` gives its `ORDER` in the course, and `claims.py` states its claims. It may
add `definitions`, `proofs`, `examples.py`, `broken.py` and `chapter.md`.
"""

from importlib import import_module
from importlib.util import find_spec
from math import inf
from pkgutil import iter_modules
from types import ModuleType


def topics() -> dict[str, float]:
    """Each topic and its `ORDER`, in teaching order. One that gives none comes last."""
    names = (m.name for m in iter_modules(__path__) if m.ispkg and m.name != "selfchecks")
    orders = {name: getattr(import_module(f"{__name__}.{name}"), "ORDER", inf) for name in names}
    return dict(sorted(orders.items(), key=lambda item: item[1]))


def load_all(part: str) -> list[ModuleType]:
    """The module of this name, such as `examples`, from each topic that has one."""
    names = (f"{__name__}.{topic}.{part}" for topic in topics())
    return [import_module(name) for name in names if find_spec(name)]


def topic_of(module: str) -> str:
    return module.removeprefix(f"{__name__}.").partition(".")[0]
