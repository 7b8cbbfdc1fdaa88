"""Impartial games, solved from their move rule alone."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count
from typing import Generic, Literal, TypeVar

from ..errors import InputError
from .tree import Decision, Game, Leaf, Node
from .zermelo import BLACK, WHITE, Result

Position = TypeVar("Position", bound=Hashable)
Value = TypeVar("Value")
Outcome = Literal["P", "N"]


class CycleError(InputError):
    """The rule lets play return to a position, so play need not end."""

    def __init__(self, cycle: Sequence[Hashable]) -> None:
        super().__init__(cycle)
        self.cycle = tuple(cycle)

    def __str__(self) -> str:
        return "the rule has a cycle: " + " → ".join(map(str, self.cycle))


def mex(values: Iterable[int]) -> int:
    """The least natural number that is not among the values."""
    present = set(values)
    return next(n for n in count() if n not in present)


class ImpartialGame(Generic[Position]):
    """A move rule under normal or misère play. Solved positions are remembered."""

    def __init__(
        self, options: Callable[[Position], Iterable[Position]], *, misere: bool = False
    ) -> None:
        self.options = options
        self.misere = misere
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
        return [to for to in dict.fromkeys(self.options(position)) if self.outcome(to) == "P"]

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

    def _solve(
        self, start: Position, known: dict[Position, Value], combine: Callable[[list[Value]], Value]
    ) -> Value:
        """Depth first, so the open positions are the play so far, and a repeat is a cycle."""
        open_positions: dict[Position, list[Position]] = {}
        pending = [start]
        while pending:
            here = pending[-1]
            if here in known:
                pending.pop()
            elif here in open_positions:
                known[here] = combine([known[option] for option in open_positions.pop(here)])
            else:
                open_positions[here] = list(self.options(here))
                for option in open_positions[here]:
                    if option in known:
                        continue
                    if option in open_positions:
                        so_far = list(open_positions)
                        raise CycleError([*so_far[so_far.index(option) :], option])
                    pending.append(option)
        return known[start]
