"""Games of K rounds, in each of which White moves and then Black.

A play lists its moves, the latest first, and `wins` says which plays White wins. Every integer is
a move; where there are fewer moves, `wins` reads several integers as the same one.
"""

from gamecheck.logic import Binder, Bool, Exists, Expr, ForAll, If, Int, Map, Not, define

from ...lists import Numbers
from .win_draw_loss import Strategy

NAMESPACE = "rounds"  # as in released certificates


Plays = Map(Numbers, Bool)
a, b = Int.variables("a b")
white, black = Strategy.variables("white black")


def rounds_left(wins: Expr, k: Expr, past: Expr) -> Expr:
    return If(k <= 0, 0, 2 * k)


def a_reply_and_rounds_left(wins: Expr, k: Expr, past: Expr) -> Expr:
    return 1 + rounds_left(wins, k, past)


@define(Plays, Int, Numbers, returns=Bool, decreasing=rounds_left)
def exists_for_all(wins: Expr, k: Expr, past: Expr) -> Binder:
    """∃a₁∀b₁…∃a_k∀b_k "White wins"."""
    return Exists(a, If(k <= 0, wins[past], for_all_replies(wins, k - 1, Numbers.cons(a, past))))


@define(Plays, Int, Numbers, returns=Bool, decreasing=a_reply_and_rounds_left)
def for_all_replies(wins: Expr, k: Expr, past: Expr) -> Binder:
    return ForAll(b, exists_for_all(wins, k, Numbers.cons(b, past)))


@define(Plays, Int, Numbers, returns=Bool, decreasing=rounds_left)
def for_all_exists(wins: Expr, k: Expr, past: Expr) -> Binder:
    """∀a₁∃b₁…∀a_k∃b_k "White does not win"."""
    return ForAll(a, If(k <= 0, Not(wins[past]), exists_reply(wins, k - 1, Numbers.cons(a, past))))


@define(Plays, Int, Numbers, returns=Bool, decreasing=a_reply_and_rounds_left)
def exists_reply(wins: Expr, k: Expr, past: Expr) -> Binder:
    return Exists(b, for_all_exists(wins, k, Numbers.cons(b, past)))


def then_moving(strategy: Expr, past: Expr) -> Expr:
    return Numbers.cons(strategy[past], past)


@define(Strategy, Strategy, Int, Numbers, returns=Numbers, decreasing="k")
def played(white: Expr, black: Expr, k: Expr, past: Expr) -> Expr:
    """The play after k more rounds."""
    after_a_round = then_moving(black, then_moving(white, past))
    return If(k <= 0, past, played(white, black, k - 1, after_a_round))


@define(Plays, Int, Strategy, returns=Bool)
def always_wins(wins: Expr, k: Expr, white: Expr) -> Binder:
    return ForAll(black, wins[played(white, black, k, Numbers.nil)])


@define(Plays, Int, Strategy, returns=Bool)
def never_loses(wins: Expr, k: Expr, black: Expr) -> Binder:
    return ForAll(white, Not(wins[played(white, black, k, Numbers.nil)]))


@define(Plays, Int, returns=Bool)
def white_can_force_a_win(wins: Expr, k: Expr) -> Binder:
    return Exists(white, always_wins(wins, k, white))


@define(Plays, Int, returns=Bool)
def black_can_force_at_least_a_draw(wins: Expr, k: Expr) -> Binder:
    return Exists(black, never_loses(wins, k, black))
