"""The library's lemmas that the search uses, and where."""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import pairwise

from ..logic import Defined, Int, Lemma, Real
from ..logic.definitions import defined_named
from ..logic.kernel import INT, Term, literal, subterms
from ..logic.running import Machine
from ..theorems import lists
from ..theorems.bouton import counting, definitions as nim, proofs as bouton
from ..theorems.grundy.nim_values import NIM_GRUNDY, the_value_is_the_nim_sum
from ..theorems.induction import definitions as trees, outcomes, solving
from ..theorems.induction.proofs import complete, one_outcome, solvers_profile, sound
from ..theorems.lists import Numbers, item, items_of, length
from ..theorems.nim_variants.proofs import misere
from ..theorems.nimsum import bits, proofs as nimsum
from ..theorems.nimsum.definitions import digit, top_place, xor
from ..theorems.periodicity.definitions.subtraction import SUBTRACTION
from ..theorems.periodicity.proofs.tables import values_in
from .facts import Facts, Rule, instance, rule
from .reading.terms import call, is_a, is_constructed, simplified

a, b, place, index, player = Int.variables("a b place index player")
heaps, tree, forest = (
    Numbers.variable("heaps"),
    trees.Tree.variable("tree"),
    trees.Forest.variable("forest"),
)
_MIXED = solving.mixed_in(solving.payoffs, Real.variable("probability"), solving.others)
_AN_OUTCOME = outcomes.is_outcome(sound.t, one_outcome.p).term
_MOST_PLACES = 10
_NO_FURTHER = 9
"""As a depth: the terms that such a lemma brings in are not looked into."""

OPAQUE = {
    NIM_GRUNDY.value,
    SUBTRACTION.value,
    nim.number_of_winning_moves,
    digit,
    top_place,
    xor,
    bits.bit_and,
    solving.mixed_in,
}
"""Only lemmas speak of these."""

_RULES: dict[Defined, list[Rule]] = {
    xor: [
        rule(nimsum.closure, xor(a, b), depth=_NO_FURTHER),
        rule(nimsum.zero_only_if_equal, xor(a, b), depth=_NO_FURTHER),
        rule(bits.a_sum_with_zero, xor(a, b), depth=_NO_FURTHER),
        rule(bits.the_carries_are_the_common_bits, xor(a, b), depth=_NO_FURTHER),
        rule(nimsum.last_digit_and_rest, xor(a, b), depth=2),
    ],
    bits.bit_and: [
        rule(bits.the_carries_are_the_common_bits, bits.bit_and(a, b), depth=0),
    ],
    nim.nim_sum: [rule(bouton.nim_sum_is_natural, nim.nim_sum(heaps), depth=0)],
    length: [rule(lists.a_length_is_natural, length(lists.numbers), depth=_NO_FURTHER)],
    **{
        cut: [rule(lists.the_rest_starts_at_that_item, cut(lists.numbers, lists.count))]
        for cut in (lists.taken, lists.dropped)
    },
    trees.width: [rule(sound.width_is_natural, trees.width(sound.f), depth=_NO_FURTHER)],
    trees.is_subgame_perfect: [
        Rule(
            each,
            [
                (
                    trees.is_subgame_perfect(sound.t, sound.s).term,
                    trees.is_game(sound.t, sound.n).term,
                )
            ],
        )
        for each in (sound.sound, complete.complete)
    ],
    trees.is_nash: [
        Rule(
            sound.induction_gives_nash,
            [(trees.is_nash(sound.t, sound.s).term, trees.is_game(sound.t, sound.n).term)],
        )
    ],
    solving.solution: [
        Rule(
            solvers_profile.the_solver_follows_backward_induction,
            [(solving.solution(sound.t).term, trees.is_game(sound.t, sound.n).term)],
            depth=_NO_FURTHER,
        )
    ],
    outcomes.is_outcome: [
        Rule(each, [(_AN_OUTCOME, *(x.term for x in beside))], depth=_NO_FURTHER)
        for each, beside in {
            one_outcome.harmless_ties_leave_one_outcome: [],
            one_outcome.zero_sum_ties_are_harmless: [trees.is_zero_sum(sound.t)],
            one_outcome.without_ties_none_does_harm: [trees.has_no_ties(sound.t, sound.n)],
        }.items()
    ],
    solving.is_well_formed: [
        rule(
            solving.a_game_is_well_formed,
            solving.is_well_formed(tree, solving.players),
            depth=_NO_FURTHER,
        )
    ],
    item: [rule(bouton.heaps_are_natural, item(heaps, index), depth=0)],
    nim.NIM.can_force_a_win: [rule(bouton.theorem, nim.NIM.can_force_a_win(heaps), depth=0)],
    nim.MISERE_NIM.can_force_a_win: [
        rule(misere.theorem, nim.MISERE_NIM.can_force_a_win(heaps), depth=0)
    ],
    NIM_GRUNDY.value: [rule(the_value_is_the_nim_sum, NIM_GRUNDY.value(heaps), depth=0)],
    nim.number_of_winning_moves: [
        rule(each, nim.number_of_winning_moves(heaps), depth=0)
        for each in (bouton.theorem, bouton.odd_moves, counting.the_heaps_that_can_be_cut)
    ],
    solving.size: [rule(solving.a_tree_has_a_node, solving.size(tree), depth=_NO_FURTHER)],
    solving.total_size: [
        rule(solving.sizes_are_natural, solving.total_size(forest), depth=_NO_FURTHER)
    ],
    solving.mixed_in: [
        rule(solving.payoffs_mix_one_by_one, trees.entry(_MIXED, player), depth=0),
    ],
}


def rules_for(term: Term) -> Sequence[Rule]:
    defined = defined_named(term.name)
    if defined is SUBTRACTION.value and (pile := term.arguments[0]).arguments:
        return _table_for(pile.arguments[0])
    return _RULES.get(defined, ())


@cache
def _table_for(amounts: Term) -> list[Rule]:
    table: Lemma | None = values_in(items_of(Machine().value(amounts, {})))
    return [Rule(table, [(table.then.arguments[0],)], depth=0)] if table else []


def compare_digits(facts: Facts, *goals: Term) -> None:
    """Numbers that differ do so in some digit, and digits add modulo 2.

    So this decides every equation between nim-sums, which no choice of algebraic laws would.
    """
    sums = [
        term
        for term, depth in facts.depths.items()
        if term.name == xor.inner.name and depth < _NO_FURTHER
    ]
    sums = [term for term in sums if not any(is_a("div", each) for each in term.arguments)] or sums
    involved = {*sums, *(term for term in facts.depths if term.name == nim.nim_sum.inner.name)}
    equations = (term for term in subterms(*map(simplified, goals)) if is_a("=", term))
    pairs = [each.arguments for each in equations if each.arguments[0].sort == INT]
    pairs = [
        pair
        for pair in pairs
        if involved.intersection(pair) or any(x.kind == "function" for x in pair)
    ]
    asked = (
        term.arguments[0]
        for term, depth in facts.depths.items()
        if not depth and defined_named(term.name) in _BY_NIM_SUM
    )
    positions = [call(nim.nim_sum, each) for each in asked]
    pairs += [(x, literal(0)) for x in positions] + list(pairwise(positions))
    pairs += _equal_sums([each for each in sums if not facts.depths[each]])
    for x, y in list(dict.fromkeys(pairs))[: _MOST_PLACES * bool(sums)]:
        at = {place.term: call(top_place, call(xor, x, y))}
        facts.add(
            instance(bits.unequal_numbers_differ_in_a_digit, {a.term: x, b.term: y}), _NO_FURTHER
        )
        facts.add(instance(nimsum.digits_of_zero, at), _NO_FURTHER)
        for term in sums:
            facts.add(
                instance(
                    bits.digits_add_modulo_two,
                    dict(zip((a.term, b.term), term.arguments, strict=True)) | at,
                ),
                _NO_FURTHER,
            )


def _equal_sums(sums: list[Term]) -> Iterator[tuple[Term, ...]]:
    """Those in which all but one number cancel, or the same ones remain."""
    first: dict[frozenset[Term], Term] = {frozenset(): literal(0)}
    for term in sums:
        left = _uncancelled(term)
        other = next(iter(left)) if len(left) == 1 else first.setdefault(left, term)
        yield from [(term, other)] * (other is not term)


def _uncancelled(term: Term) -> frozenset[Term]:
    if term.name == nim.nim_sum.inner.name and is_constructed(listed := term.arguments[0]):
        parts = listed.arguments and (listed.arguments[0], call(nim.nim_sum, listed.arguments[1]))
    elif term.name == xor.inner.name or term is literal(0):
        parts = term.arguments
    else:
        return frozenset([term])
    return reduce(frozenset.symmetric_difference, map(_uncancelled, parts), frozenset())


_BY_NIM_SUM = (nim.NIM.can_force_a_win, nim.MISERE_NIM.can_force_a_win, NIM_GRUNDY.value)
