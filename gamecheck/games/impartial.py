"""Impartial games, solved from their move rule alone."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import count, islice
from operator import xor
from sys import getsizeof
from typing import Any, Generic, Literal, TypeVar

from .._runtime.arguments import require, require_flags, require_function, require_integer
from ..errors import InputError
from .tree import Decision, Game, Leaf, Node
from .zermelo import BLACK, WHITE, Result

Position = TypeVar("Position", bound=Hashable)
Value = TypeVar("Value")
Outcome = Literal["P", "N"]

POSITION_LIMIT = 2_000_000
_BYTES_PER_POSITION = 200


class CycleError(InputError):
    """The rule lets play return to a position, so play need not end."""

    def __init__(self, cycle: Sequence[Hashable]) -> None:
        super().__init__(cycle)
        self.cycle = tuple(cycle)

    def __str__(self) -> str:
        return "the rule has a cycle: " + " → ".join(map(str, self.cycle))


class LimitError(InputError):
    """A search was stopped: the game is endless, or too large. Nothing is known of its result."""


@dataclass(frozen=True, init=False)
class Parts:
    """Positions of one game side by side, as an option or as a position. A move is made in one."""

    parts: tuple[Hashable, ...]

    def __init__(self, *parts: Hashable) -> None:
        flat = (each for part in parts for each in (part if isinstance(part, Parts) else [part]))
        object.__setattr__(self, "parts", tuple(flat))

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self.parts)

    def __repr__(self) -> str:
        return f"Parts({', '.join(map(repr, self))})"


def mex(values: Iterable[int]) -> int:
    """The least natural number that is not among the values."""
    present = set(values)
    return next(n for n in count() if n not in present)


class ImpartialGame(Generic[Position]):
    """A move rule under normal or misère play. Solved positions are remembered.

    One question may meet up to `limit` new positions, or fewer if they are very large.
    """

    def __init__(
        self,
        options: Callable[[Position], Iterable[Position]],
        *,
        misere: bool = False,
        limit: int = POSITION_LIMIT,
    ) -> None:
        require_function("options", options, "a function from a position to those after a move")
        require_flags(misere=misere)
        require_integer("limit", limit)
        self.options = options
        self.misere = misere
        self.limit = limit
        self.forget()

    def forget(self) -> None:
        """Frees the positions that it has solved."""
        self._outcomes: dict[Position, Outcome] = {}
        self._grundy_values: dict[Position, int] = {}

    def outcome(self, position: Position) -> Outcome:
        """N if the next player, the mover, can force a win; P if the previous player can."""

        def label(here: Position, options: list[Outcome]) -> Outcome:
            if self._adds_up(here):
                return "N" if self.grundy(here) else "P"
            mover_wins = "P" in options if options else self.misere
            return "N" if mover_wins else "P"

        return self._solve(position, self._outcomes, label, lambda _: [])

    def grundy(self, position: Position) -> int:
        """The mex of the options' values. In misère play, a terminal position has the value 1."""

        def value(here: Position, below: list[int]) -> int:
            if self._adds_up(here):
                return reduce(xor, below, 0)
            return mex(below) if below else int(self.misere)

        return self._solve(position, self._grundy_values, value, list)

    def moves(self, position: Position) -> list[Position]:
        """The positions one move away. The parts of a part take its place."""
        options = list(islice(self._options_of(position), self.limit + 1))
        if len(options) > self.limit:
            raise LimitError(f"a position has more options than the limit of {self.limit:,}")
        return options

    def winning_moves(self, position: Position) -> list[Position]:
        """The P-positions one move away."""
        return [to for to in dict.fromkeys(self.moves(position)) if self.outcome(to) == "P"]

    def as_tree(self, position: Position) -> Game:
        """Every play from the position, as a game of win or loss in which White moves first."""
        self.outcome(position)  # refuses a cycle, which would unfold for ever
        nodes: list[Node] = []
        pending = [(position, WHITE)]
        while pending:
            here, mover = pending.pop()
            if options := self.moves(here):
                nodes.append(Decision(mover, tuple(map(str, options))))
                pending.extend((option, 1 - mover) for option in reversed(options))
            else:
                white_wins = mover == (WHITE if self.misere else BLACK)
                nodes.append(Leaf((Result.WHITE_WINS if white_wins else Result.BLACK_WINS).payoffs))
        return Game(("White", "Black"), tuple(nodes))

    def _adds_up(self, position: Position) -> bool:
        """By Sprague and Grundy's theorem, which does not hold in misère play."""
        return isinstance(position, Parts) and not self.misere

    def _options_of(self, position: Any) -> Iterable[Any]:
        if not isinstance(position, Parts):
            return self.options(position)
        parts: tuple[Any, ...] = position.parts
        return (
            Parts(*parts[:at], option, *parts[at + 1 :])
            for at, part in enumerate(parts)
            for option in self.options(part)
        )

    def _needed(self, position: Position) -> list[Any]:
        """The order of parts does not matter, so one order stands for all."""
        options = self.moves(position)
        if not self.misere:
            return options
        return [Parts(*sorted(to, key=hash)) if isinstance(to, Parts) else to for to in options]

    def _solve(
        self,
        start: Position,
        known: dict[Position, Value],
        combine: Callable[[Position, list[Value]], Value],
        needed_of_parts: Callable[[Any], list[Position]],
    ) -> Value:
        """Depth first, so the open positions are the play so far, and a repeat is a cycle."""
        require("position", start, Hashable, "hashable, such as a tuple")
        open_positions: dict[Position, list[Position]] = {}
        pending = [start]
        met = bytes_held = 0
        while pending:
            here = pending[-1]
            if here in known:
                pending.pop()
            elif here in open_positions:
                bytes_held -= getsizeof(here) * len(open_positions[here])
                known[here] = combine(here, [known[option] for option in open_positions.pop(here)])
            else:
                open_positions[here] = (
                    needed_of_parts(here) if self._adds_up(here) else self._needed(here)
                )
                met += 1
                # Positions that grow without end would fill the memory long before the count.
                bytes_held += getsizeof(here) * len(open_positions[here])
                if max(met, bytes_held // _BYTES_PER_POSITION) > self.limit:
                    memory = "" if met > self.limit else "the memory for "
                    raise LimitError(
                        f"the search outgrew {memory}its limit of {self.limit:,} positions,"
                        f" {len(open_positions) - 1:,} moves into a play"
                    )
                for option in open_positions[here]:
                    if option in known:
                        continue
                    if option in open_positions:
                        so_far = list(open_positions)
                        raise CycleError([*so_far[so_far.index(option) :], option])
                    pending.append(option)
        return known[start]
