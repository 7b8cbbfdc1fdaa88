"""Checks the theorems of finite games. The solver is in `gamecheck.games`.

The names are those of `__init__.pyi`. They load on first use, so that the command and the pytest
plugin start without the engines.
"""

import lazy_loader

_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    if name == "__version__":
        from importlib.metadata import version

        return version(__name__)
    return _load(name)
