"""Counting equilibria where ties are many, and writing down counts that are very large."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import log10, prod

from gamecheck import Fails, Games, Integers, Lists, claim, suppose
from gamecheck.checking.answers import Answer
from gamecheck.checking.refusals import numbers_in
from gamecheck.games import Chance, Decision, Game, Leaf, Node, Payoffs, equilibria_by_outcome, play
from gamecheck.solving.counts import ONE
from gamecheck.solving.outcomes import OutcomeLimitError, survey_outcomes

from ..induction.claims import no_single_move_gains
from .trees import FEW, moves

Tallies = Sequence[tuple[Payoffs, int | Decimal]]


@claim(
    "counts.indifferent-follower",
    over=Lists((1, 22, 12, 31, 233, 2113), up_to=(2, 3, 5), sampled_length=4),
)
def indifferent_follower(numbers: tuple[int, ...]) -> Answer:
    """Let I pick one of some numbers, and II one of its digits, which a bank pays to I; II gets
    nothing. There is one equilibrium for each way to mark a digit of every number and pick a
    greatest marked digit. If chance picks the number, there is one for each way to mark them.

    Proof. II is indifferent, so her equilibrium strategies are all the markings. Against a marking,
    the best moves of I are those to a greatest marked digit. The order of the digits plays no part.
    """
    suppose(numbers, "a number")
    digits = [[Fraction(digit) for digit in str(number)] for number in numbers]
    replies: list[Node] = []
    mirror: list[Node] = []
    for own in digits:
        reply, leaves = Decision(2, moves(len(own))), [Leaf((-d, d, Fraction(0))) for d in own]
        replies += [reply, *leaves]
        mirror += [reply, *reversed(leaves)]
    markings, n = list(product(*digits)), len(numbers)
    picked = Counter(digit for marked in markings for digit in marked if digit == max(marked))
    averaged = Counter(sum(marked, Fraction(0)) / n for marked in markings)
    roots: tuple[Node, ...] = Decision(1, moves(n)), Chance(moves(n), (Fraction(1, n),) * n)
    for root, paid in zip(roots, (picked, averaged), strict=True):
        game = Game(("Bank", "I", "II"), (root, *replies))
        expected: Tallies = sorted(
            ((-payoff, payoff, Fraction(0)), count) for payoff, count in paid.items()
        )
        outcomes = survey_outcomes(game).outcomes
        surveyed: Tallies = [(outcome.payoffs, outcome.equilibria.value) for outcome in outcomes]
        counted: Tallies = sorted(equilibria_by_outcome(game).items())
        if not surveyed == expected == counted:
            return Fails(f"The solver miscounts the {paid.total()} equilibria.")
        mirrored = Game(game.players, (root, *mirror))
        if survey_outcomes(mirrored).outcomes != outcomes:
            return Fails("The outcomes change when II's moves are listed backwards.")
        for outcome in outcomes:
            profile = outcome.profile()
            if play(game, profile) != outcome.payoffs or not no_single_move_gains(game, profile):
                return Fails(f"The solver's equilibrium that pays {outcome.payoffs[1]} is not one.")
    return True


@claim("counts.many-ties", over=Integers(min=0, up_to=(64, 80, 300)))
def many_ties(n: int) -> Answer:
    """If I picks one of n ≥ 1 nodes, at each of which an indifferent II has three moves that pay
    I 1, 2 and 2, then n equilibria pay 1 and 2n·3ⁿ⁻¹ pay 2.

    Proof. For I to get 1, II must choose 1 everywhere, and then any node will do. To get 2, take
    any node and either 2 there; II's moves at the other nodes are free.
    """
    suppose(n, "a node")
    one, two = (Fraction(1), Fraction(0)), (Fraction(2), Fraction(0))
    reply: list[Node] = [Decision(1, moves(3)), Leaf(one), Leaf(two), Leaf(two)]
    game = Game(("I", "II"), (Decision(0, moves(n)), *reply * n))
    expected: Tallies = [(one, n), (two, 2 * n * 3 ** (n - 1))]
    outcomes, total = survey_outcomes(game)
    surveyed: Tallies = [(outcome.payoffs, outcome.equilibria.value) for outcome in outcomes]
    counted: Tallies = sorted(equilibria_by_outcome(game).items())
    agree = surveyed == expected == counted and total.value == sum(count for _, count in expected)
    return agree or Fails("The solver counts otherwise.")


@claim(
    "counts.widest-subgame",
    over=Games(chance=True, small=True, payoffs=(0, 1), up_to=3),
)
def widest_subgame(game: Game) -> Answer:
    """The outcomes of a game can be found with room for k at a time exactly when no subgame has
    more than k.

    Proof. Each subgame's outcomes are found in turn. At a player's node they are only added to. At
    a chance node the partial sums never get fewer, since adding a fixed vector keeps them apart.
    """
    widest = max(len(equilibria_by_outcome(game.subgame(at))) for at in range(len(game.nodes)))
    for room in {max(widest - 1, 1), widest}:
        try:
            survey_outcomes(game, most_outcomes=room)
        except OutcomeLimitError as error:
            if room not in numbers_in(str(error)):
                return Fails(f"The solver stops without naming its limit of {room}.")
            if room == widest:
                return Fails(f"No subgame has more than {widest} outcomes, yet the solver stops.")
        else:
            if room < widest:
                return Fails(f"A subgame has {widest} outcomes, yet there is room in {room}.")
    return True


def number_written(text: str) -> int:
    """Reads digits, a product of powers, or a rounded number marked with ~."""
    if text.startswith("~"):
        mantissa, exponent = text[1:].split("e")
        return int(Fraction(mantissa) * 10 ** int(exponent))
    powers = (factor.partition("^") for factor in text.split("*"))
    return prod(int(base) ** int(exponent or 1) for base, _, exponent in powers)


BASES = (10, 9, 10**30 + 1, 10, 2, 1)


@claim("counts.powers", over=Lists((0, 2, 998), up_to=6, sampled_length=6))
def powers(exponents: tuple[int, ...]) -> Answer:
    """A product of powers of natural numbers is unchanged by gathering the powers of each base and
    dropping those of 1. Rounded to four digits, it is off by at most one part in 2,000.

    Proof. bᵐ·bⁿ = bᵐ⁺ⁿ, and multiplication is commutative. Rounding errs by at most half a unit of
    the fourth digit, and the number is at least 1,000 such units.

    The solver raises 10, 9, 10³⁰ + 1, 10, 2 and 1 to the exponents in turn. It must write a count
    of up to 1,000 digits in full, and a longer one exactly unless the long base is a factor.
    Powers come greatest base first, as in `9*7^72`, and an approximation is like `~1.318e1204`.
    """
    count, exact = ONE, 1
    for base, exponent in zip(BASES, exponents, strict=False):
        if exponent:
            count, exact = count.times(Decimal(base), exponent), exact * base**exponent
    text, short = str(count), exact < 10**1000
    rounded = not short and exact % BASES[2] == 0
    bases = [] if short else [power.partition("^")[0] for power in text.split("*")]
    gathered = len(bases) == len(set(bases) - {"1"})
    if text.isdigit() != short or text.startswith("~") != rounded or not gathered:
        return Fails(f"The count is written in the wrong form: {text[:40]}.")
    if not short and not re.fullmatch(r"~\d\.\d{3}e\d+|(\d+(\^(?!1\b)\d+)?(\*|$))+", text):
        return Fails(f"The count is misspelt: {text[:40]}.")
    if not rounded and bases != sorted(bases, key=int, reverse=True):
        return Fails(f"The powers are out of order: {text[:40]}.")
    error = abs(number_written(text) - exact)
    return 2000 * error <= exact * rounded or Fails(f"The count is not {text[:40]}.")


@claim("counts.digits", over=Lists((1, 2100, 10**7), sampled_length=5), samples=FEW)
def digits_of_a_power(ties: tuple[int, ...]) -> Answer:
    """The product of the powers 3ᵏ has ⌊Σk · log₁₀3⌋ + 1 digits, even if those run to millions.

    Proof. A number has d digits exactly when it lies in [10ᵈ⁻¹, 10ᵈ), and the logarithm of a
    product is the sum of the logarithms.
    """
    count = ONE
    for exponent in ties:
        count = count.times(Decimal(3), exponent)
    found, expected = count.value.adjusted() + 1, int(sum(ties) * log10(3)) + 1
    return found == expected or Fails(f"The count has {found} digits, not {expected}.")
