"""The values of one given subtraction game, from a table that is guessed and then proved."""

from functools import cache

from gamecheck.games import mex
from gamecheck.logic import Expr, If, Int, Lemma, Reason, Script, constant, lemma

from ...grundy.proofs import differs, natural, option_worth
from ...lists import listing
from ..definitions.subtraction import SUBTRACTION, Pile, allows, g, move

_LONGEST_TABLE = 60
n = Int.variable("n")


def _table(amounts: tuple[int, ...]) -> tuple[list[int], int] | None:
    """The values up to the end of the first period, and its length."""
    values: list[int] = []
    for heap in range(3 * _LONGEST_TABLE + 2 * max(amounts)):
        values.append(mex(values[heap - take] for take in amounts if take <= heap))
    for end in range(1, _LONGEST_TABLE):
        for period in range(1, end + 1):
            if values[end:] == values[end - period : -period]:
                return values[:end], period
    return None


def _looked_up(place: Expr, entries: dict[int, int]) -> Expr:
    *others, (_, last) = entries.items()
    result = constant(last)
    for key, value in reversed(others):
        result = If(place == key, value, result)
    return result


@cache
def values_in(amounts: tuple[int, ...]) -> Lemma | None:
    """None if the period is long."""
    if max(amounts) > _LONGEST_TABLE or (table := _table(amounts)) is None:
        return None
    (values, period), listed = table, listing(amounts)
    start = len(values) - period
    cycle = dict(sorted((heap % period, values[heap]) for heap in range(start, len(values))))
    formula = n % period if list(cycle) == list(cycle.values()) else _looked_up(n % period, cycle)
    if start:
        formula = If(n < start, _looked_up(n, dict(enumerate(values[:start]))), formula)

    @lemma(given=n >= 0, then=g(listed, n) == formula, induction_on=n, name="the_values_repeat")
    def by_the_mex(proof: Script) -> None:
        """The table obeys the mex rule, so by induction it gives every heap's Grundy value."""
        here = Pile.pile(listed, n)
        to, why = option_worth(SUBTRACTION, here, formula)
        reasons: list[Reason] = [*why, natural(SUBTRACTION, here), move.at(here, to)]
        for take in amounts:
            to = Pile.pile(listed, n - take)
            reasons += [
                differs(SUBTRACTION, here, to),
                move.at(here, to),
                proof.hypothesis().at(n=n - take),
            ]
        proof.qed(by=[*reasons, *[allows] * (len(amounts) + 1)])

    return by_the_mex
