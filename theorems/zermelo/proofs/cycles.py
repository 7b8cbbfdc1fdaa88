"""Zermelo's theorem on a graph with cycles, by working backwards from the ends."""

from gamecheck.logic import (
    FALSE,
    TRUE,
    And,
    Binder,
    Bool,
    Example,
    Exists,
    Expr,
    ForAll,
    If,
    Implies,
    Int,
    Lambda,
    Neighbour,
    Not,
    Or,
    Reason,
    Script,
    define,
    lemma,
)

from ...lists import Numbers, listing
from ..definitions.cycles import (
    Plan,
    States,
    can_avoid_losing,
    can_win,
    holds_out,
    holds_out_for_ever,
    is_won_by,
    leads_to,
    state,
    to,
    wins_within,
)

g, p, options = States.variable("g"), Bool.variable("p"), Numbers.variable("options")
s, t, j, k = Int.variables("s t j k")
hers, other = Plan.variables("hers other")
here = state(g, s)
is_hers = here.is_whites == p


@define(States, Bool, Int, Int, returns=Bool, decreasing=lambda g, p, at, moves: 2 * moves + 1)
def is_marked(graph: Expr, player: Expr, at: Expr, moves: Expr) -> Expr:
    """Working back from her wins, the state is reached within so many rounds."""
    own = state(graph, at)
    some, every = (each(graph, player, at, moves) for each in (one_is_marked, all_are_marked))
    inner = And(moves > 0, If(own.is_whites == player, some, every))
    return If(own.moves.is_nil, is_won_by(own, player), inner)


@define(States, Bool, Int, Int, returns=Bool, decreasing=lambda g, p, at, moves: 2 * moves)
def one_is_marked(graph: Expr, player: Expr, at: Expr, moves: Expr) -> Binder:
    is_a_move = And(moves > 0, leads_to(state(graph, at).moves, to))
    return Exists(to, And(is_a_move, is_marked(graph, player, to, moves - 1)))


@define(States, Bool, Int, Int, returns=Bool, decreasing=lambda g, p, at, moves: 2 * moves)
def all_are_marked(graph: Expr, player: Expr, at: Expr, moves: Expr) -> Binder:
    is_a_move = And(moves > 0, leads_to(state(graph, at).moves, to))
    return ForAll(to, Implies(is_a_move, is_marked(graph, player, to, moves - 1)))


@lemma(given=[is_marked(g, p, s, j), j <= k], then=is_marked(g, p, s, k), induction_on=j)
def a_mark_stays(proof: Script) -> None:
    good, bad = one_is_marked.witness(g, p, s, j), all_are_marked.witness(g, p, s, k)
    proof.qed(
        by=[
            *(is_marked.at(g, p, s, rounds) for rounds in (j, k)),
            *(one_is_marked.at(g, p, s, j), one_is_marked.at(g, p, s, k, using=good)),
            *(all_are_marked.at(g, p, s, k), all_are_marked.at(g, p, s, j, using=bad)),
            *(proof.hypothesis().at(s=each, j=j - 1, k=k - 1) for each in (good, bad)),
        ]
    )


@define(States, Bool, Int, returns=Bool)
def is_ever_marked(graph: Expr, player: Expr, at: Expr) -> Binder:
    return Exists(k, And(k >= 0, is_marked(graph, player, at, k)))


@define(States, Bool, Int, Int, returns=Int, decreasing="moves")
def quickest(graph: Expr, player: Expr, at: Expr, moves: Expr) -> Expr:
    """The move that first got the state marked."""
    was_marked = And(moves > 0, is_marked(graph, player, at, moves - 1))
    now = one_is_marked.witness(graph, player, at, moves)
    return If(was_marked, quickest(graph, player, at, moves - 1), now)


@lemma(
    given=[here.moves.is_cons, is_hers, is_marked(g, p, s, j), is_marked(g, p, s, k)],
    then=And(
        leads_to(here.moves, quickest(g, p, s, k)), is_marked(g, p, quickest(g, p, s, k), j - 1)
    ),
    induction_on=k,
)
def the_quickest_move_gets_nearer(proof: Script) -> None:
    proof.qed(
        by=[
            *(quickest.at(g, p, s, k), is_marked.at(g, p, s, k), one_is_marked.at(g, p, s, k)),
            a_mark_stays.at(k=k - 1),
            a_mark_stays.at(s=one_is_marked.witness(g, p, s, k), j=k - 1, k=j - 1),
            proof.hypothesis().at(k=k - 1),
        ]
    )


@define(States, Bool, returns=Plan)
def attack(graph: Expr, player: Expr) -> Binder:
    return Lambda(s, quickest(graph, player, s, is_ever_marked.witness(graph, player, s)))


@lemma(given=is_marked(g, p, s, k), then=wins_within(g, p, attack(g, p), s, k), induction_on=k)
def the_attack_wins_from_a_marked_state(proof: Script) -> None:
    following = wins_within.witness(g, p, attack(g, p), s, k)
    proof.qed(
        by=[
            *(wins_within.at(g, p, attack(g, p), s, k), is_marked.at(g, p, s, k)),
            *(attack.at(g, p, using=s), all_are_marked.at(g, p, s, k, using=following)),
            *(is_ever_marked.at(g, p, s), is_ever_marked.at(g, p, s, using=k)),
            the_quickest_move_gets_nearer.at(j=k, k=is_ever_marked.witness(g, p, s)),
            proof.hypothesis().at(s=following, k=k - 1),
        ]
    )


@define(States, Bool, Numbers, returns=Int, decreasing="moves")
def escape(graph: Expr, player: Expr, moves: Expr) -> Expr:
    """A move to a state that is never marked for her, if there is one."""
    will_do = Or(moves.tail.is_nil, Not(is_ever_marked(graph, player, moves.head)))
    return If(moves.is_nil, 0, If(will_do, moves.head, escape(graph, player, moves.tail)))


@define(States, Bool, Numbers, returns=Int, decreasing="moves")
def last_round(graph: Expr, player: Expr, moves: Expr) -> Expr:
    first, later = (
        is_ever_marked.witness(graph, player, moves.head),
        last_round(graph, player, moves.tail),
    )
    return If(moves.is_nil, 0, If(first > later, first, later))


way_out, by_then = escape(g, p, options), last_round(g, p, options)


@lemma(
    then=And(
        by_then >= 0,
        Implies(options.is_cons, leads_to(options, way_out)),
        Implies(
            And(leads_to(options, t), is_ever_marked(g, p, way_out)), is_marked(g, p, t, by_then)
        ),
    ),
    induction_on=options,
)
def with_no_escape_all_are_marked_at_once(proof: Script) -> None:
    """This is where the graph must be finite: of finitely many rounds, one is the last."""
    rounds = is_ever_marked.witness(g, p, options.head), last_round(g, p, options.tail)
    proof.qed(
        by=[
            *(escape.at(g, p, options), last_round.at(g, p, options)),
            *(leads_to.at(options, t), leads_to.at(options.tail, t), leads_to.at(options, way_out)),
            is_ever_marked.at(g, p, options.head),
            *(a_mark_stays.at(s=t, j=each, k=by_then) for each in rounds),
            proof.hypothesis().at(options=options.tail),
        ]
    )


@define(States, Bool, returns=Plan)
def defence(graph: Expr, attacker: Expr) -> Binder:
    return Lambda(s, escape(graph, attacker, state(graph, s).moves))


@lemma(
    given=Not(is_ever_marked(g, p, s)),
    then=holds_out(g, Not(p), defence(g, p), s, k),
    induction_on=k,
)
def the_defence_holds_from_any_other(proof: Script) -> None:
    following = holds_out.witness(g, Not(p), defence(g, p), s, k)

    def unmarked_after(rounds: Expr) -> list[Reason]:
        return [is_ever_marked.at(g, p, s, using=rounds), is_marked.at(g, p, s, rounds)]

    soon, late = is_ever_marked.witness(g, p, following) + 1, last_round(g, p, here.moves) + 1
    proof.qed(
        by=[
            holds_out.at(g, Not(p), defence(g, p), s, k),
            *(defence.at(g, p, using=s), is_ever_marked.at(g, p, following)),
            *(is_ever_marked.at(g, p, s, using=0), is_marked.at(g, p, s, 0)),
            *(*unmarked_after(soon), one_is_marked.at(g, p, s, soon, using=following)),
            *(*unmarked_after(late), all_are_marked.at(g, p, s, late)),
            with_no_escape_all_are_marked_at_once.at(
                options=here.moves, t=all_are_marked.witness(g, p, s, late)
            ),
            proof.hypothesis().at(s=following, k=k - 1),
        ]
    )


@lemma(
    given=wins_within(g, p, hers, s, k),
    then=Not(Or(holds_out(g, Not(p), other, s, k), wins_within(g, Not(p), other, s, j))),
    induction_on=k,
)
def a_winning_plan_beats_every_other(proof: Script) -> None:
    played = If(is_hers, hers[s], other[s])
    proof.qed(
        by=[
            wins_within.at(g, p, hers, s, k, using=played),
            holds_out.at(g, Not(p), other, s, k, using=played),
            wins_within.at(g, Not(p), other, s, j, using=played),
            proof.hypothesis().at(s=played, j=j - 1, k=k - 1),
        ]
    )


@lemma(
    then=And(
        can_win(g, p, s) == Not(can_avoid_losing(g, Not(p), s)),
        Not(And(can_win(g, p, s), can_win(g, Not(p), s))),
    )
)
def she_can_win_unless_he_can_hold_out(proof: Script) -> None:
    rounds, his = is_ever_marked.witness(g, p, s), defence(g, p)
    proof.step(
        "one of the two has a plan",
        Or(can_win(g, p, s), can_avoid_losing(g, Not(p), s)),
        by=[
            *(is_ever_marked.at(g, p, s), the_attack_wins_from_a_marked_state.at(k=rounds)),
            can_win.at(g, p, s, using=(attack(g, p), rounds)),
            *(
                can_avoid_losing.at(g, Not(p), s, using=his),
                holds_out_for_ever.at(g, Not(p), his, s),
            ),
            the_defence_holds_from_any_other.at(k=holds_out_for_ever.witness(g, Not(p), his, s)),
        ],
    )
    (plan, moves), (rival, his_moves) = (
        [can_win.witness(g, who, s, of=name) for name in ("plan", "moves_left")]
        for who in (p, Not(p))
    )
    drawing = can_avoid_losing.witness(g, Not(p), s)
    proof.step(
        "against a winning plan he can neither win nor hold out",
        Implies(can_win(g, p, s), Not(Or(can_avoid_losing(g, Not(p), s), can_win(g, Not(p), s)))),
        by=[
            *(can_win.at(g, p, s), can_win.at(g, Not(p), s), can_avoid_losing.at(g, Not(p), s)),
            holds_out_for_ever.at(g, Not(p), drawing, s, using=moves),
            *(
                a_winning_plan_beats_every_other.at(hers=plan, k=moves, other=each, j=his_moves)
                for each in (rival, drawing)
            ),
        ],
    )


LOOP = States.cons(TRUE, 0, listing([0]), States.nil)
"""White's only move leads back to where she is."""


@lemma(then=Not(wins_within(LOOP, p, hers, 0, k)), induction_on=k)
def no_plan_wins_a_loop(proof: Script) -> None:
    only = state(LOOP, 0).moves
    proof.qed(
        by=[
            *(wins_within.at(LOOP, p, hers, 0, k, using=0), state.at(LOOP, 0)),
            *(leads_to.at(only, 0), leads_to.at(only, hers[0]), leads_to.at(only.tail, hers[0])),
            proof.hypothesis().at(k=k - 1),
        ]
    )


@lemma(then=Not(Or(can_win(LOOP, TRUE, 0), can_win(LOOP, FALSE, 0))))
def no_one_wins_a_loop(proof: Script) -> None:
    reasons: list[Reason] = []
    for who in (TRUE, FALSE):
        plan, moves = (can_win.witness(LOOP, who, 0, of=name) for name in ("plan", "moves_left"))
        reasons += [can_win.at(LOOP, who, 0), no_plan_wins_a_loop.at(p=who, hers=plan, k=moves)]
    proof.qed(by=reasons)


white_wins, black_wins = can_win(g, TRUE, s), can_win(g, FALSE, s)
is_drawn = And(can_avoid_losing(g, TRUE, s), can_avoid_losing(g, FALSE, s))


@lemma(
    then=If(white_wins, 1, 0) + If(black_wins, 1, 0) + If(is_drawn, 1, 0) == 1,
    neighbour=Neighbour(
        "one of the players can force a win",
        then=Or(white_wins, black_wins),
        false_at=Example({"g": LOOP, "s": 0}, by=[no_one_wins_a_loop]),
    ),
)
def trichotomy_with_cycles(proof: Script) -> None:
    proof.qed(by=[she_can_win_unless_he_can_hold_out.at(p=who) for who in (TRUE, FALSE)])
