"""What is known about one position."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

from ..games.impartial import Outcome


@dataclass(frozen=True)
class Analysis:
    """None stands for what was not found, and `stopped` names the limit that was in the way.

    `moves` yields every winning move once, lazily: there may be 10¹⁰⁰ of them.
    """

    outcome: Outcome | None
    grundy: int | None
    moves: Iterable[Hashable] | None
    why: Sequence[str] = ()
    cites: Sequence[str] = ()
    stopped: str = ""


def outcome_of(value: int) -> Outcome:
    return "N" if value else "P"
