"""The theorem of Sprague and Grundy. Each lemma is made for whichever game it is given."""

from functools import cache

from gamecheck.logic import (
    TRUE,
    And,
    Example,
    Expr,
    Implies,
    Int,
    Lemma,
    Neighbour,
    Not,
    Or,
    Reason,
    Script,
    lemma,
)

from ..nimsum.definitions import xor
from ..nimsum.proofs import (
    adding_twice_undoes,
    cancellation,
    closure,
    commutative,
    smaller_sums_are_reached,
    zero_only_if_equal,
)
from ..positions.definitions import Impartial
from ..positions.proofs import forcing
from .definitions import FIRST, MISERE, SECOND, SUM, Grundy, NumberSet, first_missing, height

present = NumberSet.variable("present")
start, limit, v = Int.variables("start limit v")
found = first_missing(present, start, limit)


@lemma(
    given=start <= limit,
    then=And(
        start <= found,
        found <= limit,
        Implies(found < limit, Not(present[found])),
        Implies(And(start <= v, v < found), present[v]),
    ),
    induction_on=limit - start,
)
def counting_up_finds_the_gap(proof: Script) -> None:
    proof.qed(by=[first_missing.at(present, start, limit), proof.hypothesis().at(start=start + 1)])


@cache
def lowers_the_rank(game: Impartial) -> Lemma:
    x, y = game.position.variables("x y")

    @lemma(given=game.move(x, y), then=And(game.rank(y) >= 0, game.rank(y) < game.rank(x)))
    def a_move_lowers_the_rank(proof: Script) -> None:
        proof.qed(by=game.ends)

    return a_move_lowers_the_rank


@cache
def is_the_mex(grundy: Grundy) -> Lemma:
    game, g, has_option_worth = grundy.game, grundy.value, grundy.has_option_worth
    x, y = game.position.variables("x y")
    searched = game.can_move(x) if game.misere else TRUE
    smaller_occur = Implies(And(v >= 0, v < g(x)), has_option_worth(x, v))

    def search(at: Expr) -> list[Reason]:
        values, most = grundy.option_values(at), height(game, at) + 1
        return [g.at(at), counting_up_finds_the_gap.at(present=values, start=0, limit=most)]

    @lemma(
        then=And(
            g(x) >= 0,
            Implies(game.move(x, y), g(y) != g(x)),
            Implies(searched, smaller_occur) if game.misere else smaller_occur,
        )
    )
    def the_value_is_the_mex(proof: Script) -> None:
        """It is a natural number that no option has, and each smaller one is some option's."""
        proof.step(
            "the search passes only the options' values",
            And(g(x) >= 0, Implies(searched, smaller_occur)),
            by=[*search(x), grundy.option_values.at(x, using=v)],
        )
        with proof.case("y is an option", game.move(x, y)):
            within = proof.step(
                "its value is below the limit",
                g(y) <= height(game, x),
                by=[*search(y), lowers_the_rank(game).at()],
            )
            proof.step(
                "so the search does not stop at it",
                g(y) != g(x),
                by=[
                    within,
                    *search(x),
                    grundy.option_values.at(x, using=g(x)),
                    has_option_worth.at(x, g(x), using=y),
                    game.can_move.at(x, using=y),
                ],
            )

    return the_value_is_the_mex


def option_worth(grundy: Grundy, at: Expr, worth: Expr | int) -> tuple[Expr, list[Reason]]:
    """An option of a given value, with the reasons why it is one if that is below the mex."""
    has_one = grundy.has_option_worth
    reasons = [is_the_mex(grundy).at(x=at, y=at, v=worth), has_one.at(at, worth)]
    return has_one.witness(at, worth), reasons


def differs(grundy: Grundy, at: Expr, to: Expr) -> Reason:
    """Why a move changes the value."""
    return is_the_mex(grundy).at(x=at, y=to, v=0)


def natural(grundy: Grundy, at: Expr) -> Reason:
    return differs(grundy, at, at)


@cache
def zero_is_lost(grundy: Grundy) -> Lemma:
    game, g, is_n = grundy.game, grundy.value, grundy.game.is_n
    x = game.position.variable("x")

    @lemma(then=(g(x) == 0) == Not(is_n(x)), induction_on=game.rank(x))
    def zero_is_p(proof: Script) -> None:
        to_zero, why = option_worth(grundy, x, 0)
        to_p = is_n.witness(x)

        def by_induction(option: Expr) -> list[Reason]:
            return [proof.hypothesis().at(x=option), lowers_the_rank(game).at(y=option)]

        with proof.case("the value is not 0", g(x) != 0):
            proof.step(
                "an option has the value 0, and is P",
                is_n(x),
                by=[*why, *by_induction(to_zero), is_n.at(x, using=to_zero)],
            )
        with proof.case("the value is 0", g(x) == 0):
            proof.step(
                "no option has the value 0, so none is P",
                Not(is_n(x)),
                by=[is_n.at(x), differs(grundy, x, to_p), *by_induction(to_p), g.at(x)],
            )

    @lemma(
        then=(g(x) == 0) == Not(game.can_force_a_win(x)),
        neighbour=lambda proved: Neighbour(
            "the value 0 marks a win for the mover",
            then=(g(x) == 0) == game.can_force_a_win(x),
            false_at=Example(by=[proved]),
        ),
    )
    def the_mover_loses_at_zero(proof: Script) -> None:
        proof.qed(by=[zero_is_p.at(), forcing(game).at()])

    return the_mover_loses_at_zero


@cache
def adding(first: Grundy, second: Grundy, whole: Grundy) -> Lemma:
    """For any game in which a move from `beside(x, y)` is a move in x or a move in y."""
    x, y = first.game.position.variable("x"), second.game.position.variable("y")
    game, beside, g = whole.game, whole.game.position.beside, whole.value
    both, a, b = beside(x, y), first.value(x), second.value(y)

    def equal_games_win(proved: Lemma) -> Neighbour:
        reasons = [natural(first, x), natural(second, y), zero_only_if_equal.at(a=a, b=b)]
        return Neighbour(
            "the mover wins the sum of two games of equal value, and no other",
            then=game.can_force_a_win(both) == (a == b),
            false_at=Example(by=[proved.at(), zero_is_lost(whole).at(x=both), *reasons]),
        )

    @lemma(then=g(both) == xor(a, b), induction_on=game.rank(both), neighbour=equal_games_win)
    def values_add_without_carry(proof: Script) -> None:
        s, c = proof.let("s", xor(a, b)), proof.let("c", g(both))
        naturals = proof.step(
            "the values are natural numbers",
            And(a >= 0, b >= 0, c >= 0, s >= 0),
            by=[natural(first, x), natural(second, y), natural(whole, both), closure.at(a=a, b=b)],
        )

        def by_induction(left: Expr, right: Expr) -> list[Reason]:
            option = beside(left, right)
            return [
                naturals,
                game.move.at(both, option),
                lowers_the_rank(game).at(x=both, y=option),
                proof.hypothesis().at(x=left, y=right),
            ]

        with proof.case("the mex is above s", c > s):
            to, why = option_worth(whole, both, s)
            new_a, new_b = first.value(to.left), second.value(to.right)
            reached = proof.step(
                "an option has the value s",
                And(game.move(both, to), to == beside(to.left, to.right), g(to) == s),
                by=[naturals, *why, game.move.at(both, to)],
            )
            kept = proof.step(
                "by cancellation, neither game has changed its value",
                And(new_a == a, new_b == b),
                by=[
                    reached,
                    *by_induction(to.left, to.right),
                    natural(first, to.left),
                    natural(second, to.right),
                    cancellation.at(a=a, b=b, c=new_b),
                    cancellation.at(a=b, b=a, c=new_a),
                    commutative.at(a=a, b=b),
                    commutative.at(a=new_a, b=b),
                ],
            )
            proof.step(
                "but a move changes a value",
                proof.goal,
                by=[
                    reached,
                    kept,
                    game.move.at(both, to),
                    differs(first, x, to.left),
                    differs(second, y, to.right),
                ],
            )
        with proof.case("the mex is below s", c < s):
            proof.step(
                "one game can be lowered to make up c",
                Or(xor(c, b) < a, xor(c, a) < b),
                by=[naturals, smaller_sums_are_reached.at(a=a, b=b, c=c)],
            )
            left, why_left = option_worth(first, x, xor(c, b))
            right, why_right = option_worth(second, y, xor(c, a))
            for name, kept_value, lowered, option, why in (
                ("first", b, a, (left, y), why_left),
                ("second", a, b, (x, right), why_right),
            ):
                with proof.case(f"the {name} can", xor(c, kept_value) < lowered):
                    proof.step(
                        "then an option has the value c, which is the mex",
                        proof.goal,
                        by=[
                            *why,
                            *by_induction(*option),
                            closure.at(a=c, b=kept_value),
                            adding_twice_undoes.at(a=c, b=kept_value),
                            commutative.at(a=kept_value, b=xor(c, kept_value)),
                            differs(whole, both, beside(*option)),
                        ],
                    )

    return values_add_without_carry


value_is_the_mex = is_the_mex(FIRST)
p_iff_zero = zero_is_lost(FIRST)
sum_of_games = adding(FIRST, SECOND, SUM)
misere_value_is_the_mex = is_the_mex(MISERE)
misere_p_iff_zero = zero_is_lost(MISERE)

anywhere = MISERE.game.position.variable("x")
mover_wins, at_n = MISERE.game.can_force_a_win(anywhere), MISERE.game.is_n(anywhere)


@lemma(
    then=mover_wins == at_n,
    neighbour=Neighbour(
        "in misère play the mover can force a win exactly from P",
        then=mover_wins == Not(at_n),
        false_at=Example(by=[forcing(MISERE.game)]),
    ),
)
def misere_labels(proof: Script) -> None:
    proof.qed(by=forcing(MISERE.game))
