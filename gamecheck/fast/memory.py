"""Refuses work that the memory cannot hold, before it starts."""

from ..games.impartial import LimitError

_TOO_LITTLE_TO_ASK = 100_000_000


def require_memory(needed: int, purpose: str) -> None:
    if needed < _TOO_LITTLE_TO_ASK:
        return
    from psutil import virtual_memory

    if needed > (free := virtual_memory().available):
        raise LimitError(
            f"{purpose} needs {needed / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is free"
        )
