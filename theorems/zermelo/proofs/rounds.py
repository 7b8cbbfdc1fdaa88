"""Zermelo's theorem as the negation of a chain of quantifiers."""

from gamecheck.logic import (
    And,
    Binder,
    Example,
    Expr,
    Int,
    Lambda,
    Neighbour,
    Not,
    Operand,
    Or,
    Script,
    define,
    lemma,
)

from ...lists import Numbers, length
from ..definitions.rounds import (
    Plays,
    always_wins,
    black_can_force_at_least_a_draw,
    exists_for_all,
    exists_reply,
    for_all_exists,
    for_all_replies,
    never_loses,
    played,
    then_moving,
    white_can_force_a_win,
)
from ..definitions.win_draw_loss import Strategy

wins, past = Plays.variable("wins"), Numbers.variable("past")
K, k = Int.variables("K k")
white, black = Strategy.variables("white black")
cons, START = Numbers.cons, Numbers.nil


@lemma(then=Not(exists_for_all(wins, k, past)) == for_all_exists(wins, k, past), induction_on=k)
def negation_after_any_past(proof: Script) -> None:
    here = wins, k, past
    with proof.case("the first chain holds", exists_for_all(*here)):
        move = proof.let("her_move", exists_for_all.witness(*here))
        moved = wins, k - 1, cons(move, past)
        reply = exists_reply.witness(*moved)
        proof.step(
            "her move has no good reply",
            Not(for_all_exists(*here)),
            by=[
                exists_for_all.at(*here),
                for_all_exists.at(*here, using=move),
                exists_reply.at(*moved),
                for_all_replies.at(*moved, using=reply),
                proof.hypothesis().at(k=k - 1, past=cons(reply, cons(move, past))),
            ],
        )
    with proof.case("it does not", Not(exists_for_all(*here))):
        move = proof.let("any_move", for_all_exists.witness(*here))
        moved = wins, k - 1, cons(move, past)
        reply = for_all_replies.witness(*moved)
        proof.step(
            "every move has a reply that spoils it",
            for_all_exists(*here),
            by=[
                for_all_exists.at(*here),
                exists_for_all.at(*here, using=move),
                for_all_replies.at(*moved),
                exists_reply.at(*moved, using=reply),
                proof.hypothesis().at(k=k - 1, past=cons(reply, cons(move, past))),
            ],
        )


@define(Plays, Int, returns=Strategy)
def moving_by_the_chain(wins: Expr, rounds: Expr) -> Binder:
    return Lambda(past, exists_for_all.witness(wins, rounds - length(past) // 2, past))


@define(Plays, Int, returns=Strategy)
def replying_by_the_chain(wins: Expr, rounds: Expr) -> Binder:
    return Lambda(past, exists_reply.witness(wins, rounds - (length(past) + 1) // 2, past))


K_ROUNDS_IN_ALL = length(past) + 2 * k == 2 * K


@lemma(
    given=[K_ROUNDS_IN_ALL, exists_for_all(wins, k, past)],
    then=wins[played(moving_by_the_chain(wins, K), black, k, past)],
    induction_on=k,
)
def the_first_chain_guides_white(proof: Script) -> None:
    hers = moving_by_the_chain(wins, K)
    moved = proof.let("moved", then_moving(hers, past))
    answered = proof.let("answered", then_moving(black, moved))
    with proof.case("a round is left", k > 0):
        proof.step(
            "the chain still holds after it",
            And(exists_for_all(wins, k - 1, answered), length(answered) == length(past) + 2),
            by=[
                exists_for_all.at(wins, k, past),
                moving_by_the_chain.at(wins, K, using=past),
                for_all_replies.at(wins, k - 1, moved, using=black[moved]),
                length.at(moved),
                length.at(answered),
            ],
        )
    proof.qed(by=[played, exists_for_all, proof.hypothesis()])


@lemma(
    given=[K_ROUNDS_IN_ALL, for_all_exists(wins, k, past)],
    then=Not(wins[played(white, replying_by_the_chain(wins, K), k, past)]),
    induction_on=k,
)
def the_second_chain_guides_black(proof: Script) -> None:
    his = replying_by_the_chain(wins, K)
    moved = proof.let("moved", then_moving(white, past))
    answered = proof.let("answered", then_moving(his, moved))
    at_her_move = for_all_exists.at(wins, k, past, using=white[past])
    with proof.case("a round is left", k > 0):
        proof.step(
            "the chain still holds after it",
            And(for_all_exists(wins, k - 1, answered), length(answered) == length(past) + 2),
            by=[at_her_move, replying_by_the_chain.at(wins, K, using=moved), exists_reply, length],
        )
    proof.qed(by=[played, at_her_move, proof.hypothesis()])


@define(returns=Plays)
def copied() -> Binder:
    """White wins if Black's last move is the same as hers."""
    return Lambda(past, past.head == past.tail.head)


@define(Plays, returns=Plays)
def all_but(wins: Expr) -> Binder:
    return Lambda(past, Not(wins[past]))


@lemma(
    then=Not(Or(exists_for_all(copied(), 1, START), exists_for_all(all_but(copied()), 1, START)))
)
def black_may_copy_or_not(proof: Script) -> None:
    for name, aim, offset in (("he differs", copied(), 1), ("he copies", all_but(copied()), 0)):
        move = exists_for_all.witness(aim, 1, START)
        proof.step(
            name,
            Not(exists_for_all(aim, 1, START)),
            by=[
                exists_for_all,
                for_all_replies.at(aim, 0, cons(move, START), using=move + offset),
                all_but,
                copied,
            ],
        )


ONE_ROUND_OF_COPYING: dict[str, Operand] = {"wins": copied(), "K": 1}


@lemma(
    then=Not(exists_for_all(wins, K, START)) == for_all_exists(wins, K, START),
    neighbour=Neighbour(
        'to negate the chain, it is enough to negate "White wins"',
        then=Not(exists_for_all(wins, K, START)) == exists_for_all(all_but(wins), K, START),
        false_at=Example(ONE_ROUND_OF_COPYING, by=[black_may_copy_or_not]),
    ),
)
def negation_of_the_chain(proof: Script) -> None:
    proof.qed(by=negation_after_any_past.at(k=K, past=START))


@lemma(
    then=And(
        white_can_force_a_win(wins, K) == exists_for_all(wins, K, START),
        black_can_force_at_least_a_draw(wins, K) == for_all_exists(wins, K, START),
    ),
    neighbour=lambda itself: Neighbour(
        "White can force a win unless she can force the opposite",
        then=white_can_force_a_win(wins, K) == Not(exists_for_all(all_but(wins), K, START)),
        false_at=Example(
            ONE_ROUND_OF_COPYING, by=[black_may_copy_or_not, itself.at(**ONE_ROUND_OF_COPYING)]
        ),
    ),
)
def the_chains_say_what_can_be_forced(proof: Script) -> None:
    hers, his = moving_by_the_chain(wins, K), replying_by_the_chain(wins, K)
    with proof.case("the first chain holds", exists_for_all(wins, K, START)):
        proof.step(
            "White follows it",
            white_can_force_a_win(wins, K),
            by=[
                white_can_force_a_win.at(wins, K, using=hers),
                always_wins,
                the_first_chain_guides_white,
                length.at(START),
            ],
        )
    with proof.case("the second chain holds", for_all_exists(wins, K, START)):
        proof.step(
            "Black follows it",
            black_can_force_at_least_a_draw(wins, K),
            by=[
                black_can_force_at_least_a_draw.at(wins, K, using=his),
                never_loses,
                the_second_chain_guides_black,
                length.at(START),
            ],
        )
    winning = white_can_force_a_win.witness(wins, K)
    drawing = black_can_force_at_least_a_draw.witness(wins, K)
    proof.step(
        "the two cannot both succeed when they meet",
        Not(And(white_can_force_a_win(wins, K), black_can_force_at_least_a_draw(wins, K))),
        by=[
            white_can_force_a_win,
            black_can_force_at_least_a_draw,
            always_wins.at(wins, K, winning, using=drawing),
            never_loses.at(wins, K, drawing, using=winning),
        ],
    )
    proof.qed(by=negation_of_the_chain.at())


@define(returns=Strategy)
def always_zero() -> Binder:
    return Lambda(past, 0)


WHITE_CANNOT_WIN = [
    black_may_copy_or_not,
    the_chains_say_what_can_be_forced.at(**ONE_ROUND_OF_COPYING),
]


@lemma(
    given=Not(white_can_force_a_win(wins, K)),
    then=black_can_force_at_least_a_draw(wins, K),
    witness=Example(ONE_ROUND_OF_COPYING, by=WHITE_CANNOT_WIN),
    neighbour=Neighbour(
        "if White cannot force a win, she wins no play",
        then=Not(wins[played(white, black, K, START)]),
        false_at=Example(
            {**ONE_ROUND_OF_COPYING, "white": always_zero(), "black": always_zero()},
            by=[*WHITE_CANNOT_WIN, played, played, copied, always_zero],
        ),
    ),
)
def otherwise_black_holds_the_draw(proof: Script) -> None:
    proof.qed(by=[the_chains_say_what_can_be_forced.at(), negation_of_the_chain.at()])
