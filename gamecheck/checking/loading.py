"""Finds the claims in a module."""

from importlib import import_module

from .claims import Claim


def claims_in(source: str) -> list[Claim]:
    """The claims that a module states itself, in order."""
    module = import_module(source)
    found = (value for value in vars(module).values() if isinstance(value, Claim))
    return [claim for claim in dict.fromkeys(found) if claim.module == source]
