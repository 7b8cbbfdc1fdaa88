"""How long work tells whoever waits for it how far it has come."""

from typing import Protocol


class Progress(Protocol):
    def __call__(self, done: int, total: int, label: str, left: float | None = None, /) -> None:
        """Without the seconds that are `left`, they are estimated from the pace so far."""
