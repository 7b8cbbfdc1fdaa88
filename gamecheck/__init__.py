"""Checks the theorems of finite games. The solver is in `gamecheck.games`.

The names are those of `__init__.pyi`. They load on first use, so that the command and the pytest
plugin start without the engines.
"""

import warnings

import lazy_loader

# It opens the stub in the locale's encoding, which is harmless: the stub is ASCII.
with warnings.catch_warnings(action="ignore", category=EncodingWarning):
    _load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    if name == "__version__":
        from importlib.metadata import version

        return version(__name__)
    return _load(name)
