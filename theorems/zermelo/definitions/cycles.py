"""Games on a finite graph, where play may go on for ever and is then a draw.

States are numbered from 0, and each lists the states that it has a move to. A state with no move
is an end, whose `score` says who has won: White if it is above 0, and Black if below. A player is
true for White. A strategy names a state to go to from each state, while the opponent may move as
she likes, and need not do the same when a state comes back.
"""

from gamecheck.logic import (
    FALSE,
    And,
    Binder,
    Bool,
    Exists,
    Expr,
    ForAll,
    If,
    Implies,
    Int,
    Map,
    Not,
    Or,
    datatype,
    define,
)

from ...lists import Numbers

States = datatype(
    "States", nil={}, cons={"is_whites": Bool, "score": Int, "moves": Numbers, "later": "States"}
)
Plan = Map(Int, Int)
to, moves_left, plan = Int.variable("to"), Int.variable("moves_left"), Plan.variable("plan")


@define(States, Int, returns=States, decreasing="graph")
def state(graph: Expr, at: Expr) -> Expr:
    """The list from that state on. A number that has no state stands for a drawn end."""
    nowhere = States.cons(FALSE, 0, Numbers.nil, graph)
    return If(graph.is_nil, nowhere, If(at == 0, graph, state(graph.later, at - 1)))


@define(Numbers, Int, returns=Bool, decreasing="moves")
def leads_to(moves: Expr, at: Expr) -> Expr:
    return And(moves.is_cons, Or(moves.head == at, leads_to(moves.tail, at)))


def is_won_by(here: Expr, player: Expr) -> Expr:
    return If(player, here.score > 0, here.score < 0)


def _each_next_state(here: Expr, player: Expr, own_move: Expr, is_good: Expr) -> Expr:
    """Her own move is legal and leads to a good state, or else every move of her opponent does."""
    is_hers = here.is_whites == player
    may_follow = And(leads_to(here.moves, to), Implies(is_hers, to == own_move))
    return And(Implies(is_hers, leads_to(here.moves, own_move)), Implies(may_follow, is_good))


@define(States, Bool, Plan, Int, Int, returns=Bool, decreasing="moves")
def wins_within(graph: Expr, player: Expr, plan: Expr, at: Expr, moves: Expr) -> Binder:
    """While she follows the plan, every play ends in her win within so many moves."""
    here, later = state(graph, at), wins_within(graph, player, plan, to, moves - 1)
    goes_on = And(moves > 0, _each_next_state(here, player, plan[at], later))
    return ForAll(to, If(here.moves.is_nil, is_won_by(here, player), goes_on))


@define(States, Bool, Plan, Int, Int, returns=Bool, decreasing="moves")
def holds_out(graph: Expr, player: Expr, plan: Expr, at: Expr, moves: Expr) -> Binder:
    """While she follows the plan, no play ends in her loss within so many moves."""
    here, later = state(graph, at), holds_out(graph, player, plan, to, moves - 1)
    goes_on = Or(moves <= 0, _each_next_state(here, player, plan[at], later))
    return ForAll(to, If(here.moves.is_nil, Not(is_won_by(here, Not(player))), goes_on))


@define(States, Bool, Int, returns=Bool)
def can_win(graph: Expr, player: Expr, at: Expr) -> Binder:
    return Exists([plan, moves_left], wins_within(graph, player, plan, at, moves_left))


@define(States, Bool, Plan, Int, returns=Bool)
def holds_out_for_ever(graph: Expr, player: Expr, plan: Expr, at: Expr) -> Binder:
    return ForAll(moves_left, holds_out(graph, player, plan, at, moves_left))


@define(States, Bool, Int, returns=Bool)
def can_avoid_losing(graph: Expr, player: Expr, at: Expr) -> Binder:
    return Exists(plan, holds_out_for_ever(graph, player, plan, at))
