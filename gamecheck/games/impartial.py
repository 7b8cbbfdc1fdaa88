"""Impartial games, solved from their move rule alone."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count, islice
from sys import getsizeof
from typing import Generic, Literal, TypeVar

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

        def label(options: list[Outcome]) -> Outcome:
            mover_wins = "P" in options if options else self.misere
            return "N" if mover_wins else "P"

        return self._solve(position, self._outcomes, label)

    def grundy(self, position: Position) -> int:
        """The mex of the options' values. In misère play, a terminal position has the value 1."""
        return self._solve(
            position, self._grundy_values, lambda below: mex(below) if below else int(self.misere)
        )

    def winning_moves(self, position: Position) -> list[Position]:
        """The P-positions one move away."""
        return [to for to in dict.fromkeys(self._listed(position)) if self.outcome(to) == "P"]

    def as_tree(self, position: Position) -> Game:
        """Every play from the position, as a game of win or loss in which White moves first."""
        self.outcome(position)  # refuses a cycle, which would unfold for ever
        nodes: list[Node] = []
        pending = [(position, WHITE)]
        while pending:
            here, mover = pending.pop()
            if options := list(self.options(here)):
                nodes.append(Decision(mover, tuple(map(str, options))))
                pending.extend((option, 1 - mover) for option in reversed(options))
            else:
                white_wins = mover == (WHITE if self.misere else BLACK)
                nodes.append(Leaf((Result.WHITE_WINS if white_wins else Result.BLACK_WINS).payoffs))
        return Game(("White", "Black"), tuple(nodes))

    def _listed(self, position: Position) -> list[Position]:
        options = list(islice(self.options(position), self.limit + 1))
        if len(options) > self.limit:
            raise LimitError(f"a position has more options than the limit of {self.limit:,}")
        return options

    def _solve(
        self, start: Position, known: dict[Position, Value], combine: Callable[[list[Value]], Value]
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
                known[here] = combine([known[option] for option in open_positions.pop(here)])
            else:
                open_positions[here] = self._listed(here)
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
