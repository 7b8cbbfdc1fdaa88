"""The closed forms for the numbers of strategies in a uniform tree."""

from gamecheck.logic import (
    And,
    Example,
    Expr,
    If,
    Int,
    Neighbour,
    Or,
    Reason,
    Script,
    define,
    lemma,
)

from ..definitions.pure import (
    Tree,
    pure_count,
    pure_product,
    reduced_count,
    reduced_product,
    reduced_sum,
    times,
    width,
)
from ..definitions.uniform import (
    copies,
    most_turns,
    power,
    pure_exponent,
    reduced_exponent,
    turns,
    uniform,
)
from .pure import repeated_addition

a, b, c, k, m, n, depth, mover, player = Int.variables("a b c k m n depth mover player")
tree = Tree.variable("tree")


@lemma(then=And(times(1, a) == a, times(a, 1) == a, times(a, 0) == 0))
def times_one_or_zero(proof: Script) -> None:
    proof.qed(by=times)


@lemma(given=[a >= 0, b >= 0], then=times(a, b) >= 0)
def times_is_natural(proof: Script) -> None:
    proof.qed(by=times)


@lemma(then=times(times(a, b), c) == times(a, times(b, c)))
def regroup(proof: Script) -> None:
    (
        proof.chain("unfold", times(times(a, b), c))
        .equals(times(a * b, c), by=times.at(a, b))
        .equals(a * b * c, by=times)
        .equals(times(a, b * c), by=times)
        .equals(times(a, times(b, c)), by=times.at(b, c))
    )


@lemma(then=times(a, b + c) == times(a, b) + times(a, c))
def distribute(proof: Script) -> None:
    proof.qed(by=times)


@lemma(
    given=[m >= 0, n >= 0], then=power(b, m + n) == times(power(b, m), power(b, n)), induction_on=m
)
def exponents_add(proof: Script) -> None:
    proof.qed(
        by=[
            power,
            times_one_or_zero.at(a=power(b, n)),
            regroup.at(a=b, b=power(b, m - 1), c=power(b, n)),
            proof.hypothesis(),
        ]
    )


@lemma(given=[m >= 0, n >= 0], then=power(power(b, m), n) == power(b, times(n, m)), induction_on=n)
def exponents_multiply(proof: Script) -> None:
    proof.qed(
        by=[
            power,
            repeated_addition.at(a=n, b=m),
            times_is_natural.at(a=n - 1, b=m),
            exponents_add.at(n=times(n - 1, m)),
            proof.hypothesis(),
        ]
    )


@lemma(then=power(b, 2 * k) == power(times(b, b), k), induction_on=k)
def power_of_a_square(proof: Script) -> None:
    proof.qed(by=[power, power.at(b, 2 * k - 1), regroup, proof.hypothesis()])


@define(Int, Int, returns=Int, decreasing="k")
def series(a: Expr, k: Expr) -> Expr:
    """1 + a + a² + …, to k terms."""
    return If(k <= 0, 0, 1 + times(a, series(a, k - 1)))


@lemma(given=a >= 0, then=series(a, k) >= 0, induction_on=k)
def series_is_natural(proof: Script) -> None:
    proof.qed(by=[series, times_is_natural, proof.hypothesis()])


@lemma(then=times(a, series(a, k)) + 1 == power(a, k) + series(a, k), induction_on=k)
def series_telescopes(proof: Script) -> None:
    shorter = series(a, k - 1)
    proof.qed(
        by=[
            series.at(a, k),
            power.at(a, k),
            times_one_or_zero.at(),
            distribute.at(b=power(a, k - 1), c=shorter),
            proof.hypothesis().at(k=k - 1),
        ]
    )


@lemma(given=[c >= 1, n == c * m], then=And(n // c == m, n % c == 0))
def exact_division(proof: Script) -> None:
    proof.qed()


@lemma(given=[a >= 2, times(a, m) == n + m], then=And(n // (a - 1) == m, n % (a - 1) == 0))
def divide_by_one_less(proof: Script) -> None:
    proof.qed(by=[times, exact_division.at(c=a - 1)])


@lemma(given=b >= 2, then=And(times(b, b) >= 2, times(b, b) == b * b))
def square(proof: Script) -> None:
    proof.qed(by=times)


@lemma(
    given=b >= 2,
    then=And(reduced_exponent(b, k) == series(b, k), (power(b, k) - 1) % (b - 1) == 0),
)
def reduced_exponent_is_a_series(proof: Script) -> None:
    divided = divide_by_one_less.at(a=b, m=series(b, k), n=power(b, k) - 1)
    proof.qed(by=[reduced_exponent, series_telescopes.at(a=b), divided])


@lemma(
    given=b >= 2,
    then=And(
        pure_exponent(b, k) == series(times(b, b), k), (power(b, 2 * k) - 1) % (b * b - 1) == 0
    ),
)
def pure_exponent_is_a_series(proof: Script) -> None:
    total = series(times(b, b), k)
    proof.qed(
        by=[
            pure_exponent,
            square.at(),
            power_of_a_square.at(),
            series_telescopes.at(a=times(b, b)),
            divide_by_one_less.at(a=b * b, m=total, n=power(b, 2 * k) - 1),
        ]
    )


@lemma(
    given=[b >= 2, k >= 0],
    then=And((power(b, 2 * k) - 1) % (b * b - 1) == 0, (power(b, k) - 1) % (b - 1) == 0),
    witness=Example({"b": 3, "k": 2}),
    neighbour=Neighbour(
        "b + 1 divides b^k − 1 too",
        then=(power(b, k) - 1) % (b + 1) == 0,
        false_at=Example({"b": 2, "k": 1}),
    ),
)
def exponents_are_whole(proof: Script) -> None:
    """The divisions in the closed forms leave no remainder."""
    proof.qed(by=[pure_exponent_is_a_series.at(), reduced_exponent_is_a_series.at()])


COPIES = copies(n, tree)


@lemma(
    given=n >= 0,
    then=And(
        COPIES.is_cons == (n > 0),
        width(COPIES) == n,
        pure_product(COPIES, player) == power(pure_count(tree, player), n),
        reduced_product(COPIES, player) == power(reduced_count(tree, player), n),
        reduced_sum(COPIES, player) == times(n, reduced_count(tree, player)),
    ),
    induction_on=n,
)
def counts_in_copies(proof: Script) -> None:
    proof.qed(
        by=[
            copies.at(n, tree),
            width.at(COPIES),
            *(total.at(COPIES, player) for total in (pure_product, reduced_product, reduced_sum)),
            *(power.at(count(tree, player), n) for count in (pure_count, reduced_count)),
            repeated_addition.at(a=n, b=reduced_count(tree, player)),
            proof.hypothesis().at(n=n - 1),
        ]
    )


@lemma(
    given=turns(tree, player) >= 0,
    then=most_turns(COPIES, player) == If(n > 0, turns(tree, player), 0),
    induction_on=n,
)
def turns_in_copies(proof: Script) -> None:
    proof.qed(by=[copies, most_turns, proof.hypothesis().at(n=n - 1)])


WHOLE, CHILD = uniform(b, depth, mover), uniform(b, depth - 1, 1 - mover)
ALTERNATING = [b >= 2, depth >= 0, Or(mover == 0, mover == 1), Or(player == 0, player == 1)]
ROOT = [uniform.at(b, depth, mover), counts_in_copies.at(n=b, tree=CHILD)]
# Her turns if she moves first, and if she moves second.
LEADING, FOLLOWING = (depth + 1) // 2, depth // 2


@lemma(
    given=ALTERNATING,
    then=turns(WHOLE, player) == If(mover == player, LEADING, FOLLOWING),
    induction_on=depth,
)
def turns_alternate(proof: Script) -> None:
    proof.qed(
        by=[*ROOT, turns, most_turns, turns_in_copies.at(n=b, tree=CHILD), proof.hypothesis()]
    )


@lemma(
    given=[b >= 0, a >= 0, k >= 1],
    then=times(b, power(b, times(a, series(a, k - 1)))) == power(b, series(a, k)),
)
def one_more_turn(proof: Script) -> None:
    proof.qed(by=[series, power, series_is_natural, times_is_natural])


@lemma(
    given=[b >= 0, k == 0],
    then=And(power(b, series(a, k)) == 1, power(power(b, series(a, k)), b) == 1),
)
def no_turns(proof: Script) -> None:
    unit = [power.at(b, 0), times_one_or_zero.at(a=b), exponents_multiply.at(m=0, n=b)]
    proof.qed(by=[series.at(a, k), *unit])


def in_series(ratio: Expr) -> Expr:
    first, second = (power(b, series(ratio, k)) for k in (LEADING, FOLLOWING))
    return If(mover == player, first, power(second, b))


@lemma(
    given=ALTERNATING, then=pure_count(WHOLE, player) == in_series(times(b, b)), induction_on=depth
)
def pure_count_as_a_series(proof: Script) -> None:
    ratio, count = times(b, b), pure_count(WHOLE, player)
    unfolded = [*ROOT, pure_count.at(WHOLE, player)]
    below = proof.hypothesis().at(depth=depth - 1, mover=1 - mover)
    with proof.case("a leaf", depth == 0):
        proof.step("one strategy", proof.goal, by=[*unfolded, pure_product, no_turns])
    with proof.case("the other's move", And(depth > 0, mover != player)):
        proof.step("she moves first in each of b subtrees", proof.goal, by=[*unfolded, below])
    with proof.case("her move", And(depth > 0, mover == player)):
        x = proof.let("x", series(ratio, LEADING - 1))
        natural = [square.at(), series_is_natural.at(a=ratio, k=LEADING - 1)]
        (
            proof.chain("b moves, and b² subtrees with one turn fewer", count)
            .equals(times(b, power(power(power(b, x), b), b)), by=[*unfolded, below])
            .equals(
                times(b, power(b, times(ratio, x))),
                by=[*natural, exponents_multiply, times_is_natural, regroup],
            )
            .equals(in_series(ratio), by=[square.at(), one_more_turn.at(a=ratio, k=LEADING)])
        )


@lemma(given=ALTERNATING, then=reduced_count(WHOLE, player) == in_series(b), induction_on=depth)
def reduced_count_as_a_series(proof: Script) -> None:
    unfolded = [*ROOT, reduced_count.at(WHOLE, player)]
    below = proof.hypothesis().at(depth=depth - 1, mover=1 - mover)
    with proof.case("a leaf", depth == 0):
        proof.step("one strategy", proof.goal, by=[*unfolded, reduced_product, no_turns])
    with proof.case("the other's move", And(depth > 0, mover != player)):
        proof.step("she moves first in each of b subtrees", proof.goal, by=[*unfolded, below])
    with proof.case("her move", And(depth > 0, mover == player)):
        x = proof.let("x", series(b, LEADING - 1))
        (
            proof.chain("b moves, each with b subtrees", reduced_count(WHOLE, player))
            .equals(times(b, power(power(b, x), b)), by=[*unfolded, below])
            .equals(times(b, power(b, times(b, x))), by=[series_is_natural, exponents_multiply])
            .equals(in_series(b), by=one_more_turn.at(a=b, k=LEADING))
        )


def closed_forms(player: int) -> list[Reason]:
    counts = (turns_alternate, pure_count_as_a_series, reduced_count_as_a_series)
    exponents = pure_exponent_is_a_series.at(), reduced_exponent_is_a_series.at()
    return [*exponents, *(each.at(mover=0, player=player) for each in counts)]


GAME = uniform(b, depth, 0)


@lemma(
    given=[b >= 2, depth >= 0, k == LEADING],
    then=And(
        turns(GAME, 0) == k,
        pure_count(GAME, 0) == power(b, pure_exponent(b, k)),
        reduced_count(GAME, 0) == power(b, reduced_exponent(b, k)),
    ),
    witness=Example({"b": 3, "depth": 3, "k": 2}),
    neighbour=Neighbour(
        "she has ⌊d/2⌋ turns",
        given=[b >= 2, depth >= 0, k == FOLLOWING],
        false_at=Example({"b": 2, "depth": 1, "k": 0}),
    ),
)
def first_players_counts(proof: Script) -> None:
    proof.qed(by=closed_forms(player=0))


@lemma(
    given=[b >= 2, depth >= 0, k == FOLLOWING],
    then=And(
        turns(GAME, 1) == k,
        pure_count(GAME, 1) == power(power(b, pure_exponent(b, k)), b),
        reduced_count(GAME, 1) == power(power(b, reduced_exponent(b, k)), b),
    ),
    witness=Example({"b": 3, "depth": 4, "k": 2}),
    neighbour=Neighbour(
        "with as many turns, the second player has as many strategies as the first",
        then=pure_count(GAME, 1) == power(b, pure_exponent(b, k)),
        false_at=Example({"b": 2, "depth": 2, "k": 1}),
    ),
)
def second_players_counts(proof: Script) -> None:
    proof.qed(by=closed_forms(player=1))
