"""Who wins an impartial game, for any move rule under which play ends."""

from collections.abc import Callable, Sequence

from gamecheck.logic import (
    FALSE,
    And,
    Binder,
    Bool,
    Defined,
    Exists,
    Expr,
    ForAll,
    If,
    Map,
    Not,
    Or,
    Reason,
    Sort,
    define,
)

NAMESPACE = "impartial"  # as in released certificates


class Impartial:
    """The definitions for one game. `move(x, y)` says that the mover may go from x to y.

    `ends` gives the reasons why each move lowers `rank` to a natural number. A strategy maps
    positions to positions; as no position repeats, it would gain nothing from knowing the past.
    """

    def __init__(
        self,
        name: str,
        position: Sort,
        move: Defined,
        rank: Callable[[Expr], Expr],
        ends: Sequence[Reason],
        *,
        misere: bool = False,
    ) -> None:
        self.name, self.position, self.move, self.rank = name, position, move, rank
        self.ends, self.misere = ends, misere
        self.strategy = strategy = Map(position, position)
        to, hers, reply = position.variable("to"), *strategy.variables("hers reply")

        @define(position, returns=Bool, name=f"{name}.can_move")
        def can_move(at: Expr) -> Binder:
            return Exists(to, move(at, to))

        @define(position, returns=Bool, decreasing=rank, by=ends, name=f"{name}.is_n")
        def is_n(at: Expr) -> Binder:
            """The P/N rules, read as a definition."""
            to_p = And(move(at, to), Not(self.is_n(to)))
            return Exists(to, Or(Not(can_move(at)), to_p) if misere else to_p)

        @define(
            strategy,
            strategy,
            position,
            returns=Bool,
            decreasing=lambda mover, other, at: rank(at),
            by=ends,
            name=f"{name}.beats",
        )
        def beats(mover: Expr, other: Expr, at: Expr) -> Expr:
            """The play of two strategies. Who has a move and does not make one loses."""
            stopped = Not(can_move(at)) if misere else FALSE
            return If(move(at, mover[at]), Not(self.beats(other, mover, mover[at])), stopped)

        @define(strategy, position, returns=Bool, name=f"{name}.beats_all")
        def beats_all(mover: Expr, at: Expr) -> Binder:
            return ForAll(reply, beats(mover, reply, at))

        @define(position, returns=Bool, name=f"{name}.can_force_a_win")
        def can_force_a_win(at: Expr) -> Binder:
            return Exists(hers, beats_all(hers, at))

        self.can_move: Defined = can_move
        self.is_n: Defined = is_n
        self.beats: Defined = beats
        self.beats_all: Defined = beats_all
        self.can_force_a_win: Defined = can_force_a_win
