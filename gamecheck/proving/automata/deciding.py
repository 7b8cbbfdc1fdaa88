"""The automaton of a formula about natural numbers, with the lemma that the two agree.

It may have sums, division by constants, bits, ⌊nφ⌋, Exists, and definitions without recursion.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import permutations, product
from math import gcd

from ...logic import Lemma, Reason
from ...logic.definitions import admit, defined_named
from ...logic.kernel import (
    BOOL,
    INT,
    Term,
    builtin,
    literal,
    substitute,
    subterms,
    variable,
    variables,
)
from ...logic.running import Machine
from ...logic.vocabulary import KERNEL, short
from ...theorems.wythoff import zeckendorf
from ...theorems.wythoff.roots import isqrt
from ..clock import Clock
from ..reading.linear import Linear, difference, linear
from ..reading.terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    apply,
    both,
    call,
    choice,
    either,
    is_a,
    negation,
    number_in,
    replaced,
    simplified,
)
from ..reading.values import fresh
from ..stating import cited, naturals, stated, unfolded, witnesses
from .machines import Run, Table, Workshop, agreement, side_by_side
from .numerations import Numeration
from .projection import Projection
from .regions import BY_DIGITS, Spelt, laws_of_bits, of_a_sum, recogniser
from .tables import Automaton, BeyondAutomata, smallest_automaton

MOST_TRACKS = 9
_SHRUNK = zeckendorf.shrunk.inner.name


@dataclass(frozen=True)
class Decided:
    """The `formula` holds just if the machine accepts the `tracks`, or if `is_negated`, does not.

    The `lemma` says so, at these `values` of its variables.
    """

    formula: Term
    machine: Table
    tracks: tuple[Term, ...]
    lemma: Callable[[], Lemma]
    values: Mapping[Term, Term] = field(default_factory=dict)
    is_negated: bool = False

    @property
    def automaton(self) -> Automaton:
        return self.machine.automaton.negated() if self.is_negated else self.machine.automaton

    def signed(self, verdict: Term) -> Term:
        return negation(verdict) if self.is_negated else verdict

    def reason(self, values: Mapping[Term, Term] | None = None) -> Reason:
        return cited(self.lemma(), self._values_after(values or {}))

    def _values_after(self, values: Mapping[Term, Term]) -> dict[Term, Term]:
        return dict(values) | {old: substitute(new, values) for old, new in self.values.items()}

    def renamed(self, names: Mapping[Term, Term]) -> "Decided":
        return replace(
            self,
            formula=substitute(self.formula, names),
            tracks=tuple(names[each] for each in self.tracks),
            values=self._values_after(names),
        )


class Decider:
    """Any method may raise BeyondAutomata or OutOfBudget."""

    def __init__(self, numeration: Numeration, clock: Clock) -> None:
        self.workshop = Workshop(numeration, clock)
        self._decided: dict[Term, Decided] = {}
        self._spelt: dict[str, Spelt] = {}
        self._order: dict[Term, int] = {}

    def spell(self, automaton: Automaton, numbers: Sequence[Term]) -> Term:
        """The formula that the automaton accepts the numbers."""
        spelt = Spelt.of(self.workshop, automaton, numbers)
        self._spelt[spelt.state.inner.name] = spelt
        return spelt.accepts(numbers)

    def can_read(self, formula: Term) -> bool:
        """Whether nothing in it is plainly about the other kind of digits."""
        admit(formula)
        names = KERNEL.names_under(formula)
        is_sparse = isqrt.inner.name in names or zeckendorf.ends_in_one.inner.name in names
        return is_sparse == self.workshop.numeration.digits.sparse

    def always(self, name: str, given: Sequence[Term], then: Term) -> Lemma | None:
        """None unless it follows for all natural values, which what is `given` must imply."""
        found = self.decide(both(*given, negation(then)))
        machine, clock = found.machine, self.workshop.clock
        if found.automaton.least([1] * len(found.tracks), [], clock) is not None:
            return None

        def reasons() -> list[Reason]:
            runs = [Run(machine, found.tracks)]
            never = agreement(runs, found.tracks, lambda said: negation(found.signed(said[0])))
            return [found.reason(), cited(never)]

        return stated(name, given, then, reasons, lambda: self.workshop.clock)

    def decide(self, formula: Term) -> Decided:
        admit(formula)
        self.workshop.clock.check()
        if len(free := variables(formula)) > MOST_TRACKS:
            raise BeyondAutomata(f"an automaton would read over {MOST_TRACKS} numbers at once")
        plain = {each: variable(f"x{n}", INT) for n, each in enumerate(free)}
        if (key := substitute(formula, plain)) not in self._decided:
            self._decided[key] = self._anew(key)
        return self._decided[key].renamed({new: old for old, new in plain.items()})

    def _anew(self, formula: Term) -> Decided:
        if is_a("not", formula):
            inner = self.decide(formula.arguments[0])
            return replace(inner, formula=formula, is_negated=not inner.is_negated)
        if formula.kind == "function":
            return self._call(formula)
        forms = self._forms(formula)
        if len(forms) > 1 or None in forms:
            return self._connected(formula)
        parts = [each for each in subterms(formula) if each.sort == INT]
        if found := next(filter(None, map(_golden, parts)), None):
            return self._by_shifting(formula, *found)
        if branch := next((each for each in parts if is_a("ite", each)), None):
            if not _is_atom(formula):
                return self._connected(formula, grouped=False)
            ways = (replaced(formula, {branch.arguments[0]: each}) for each in (TRUE, FALSE))
            return self._restated(formula, choice(branch.arguments[0], *ways))
        if obstacle := next((each for each in parts if not self._is_plain(each)), None):
            return self._without(formula, obstacle)
        return self._of_one_sum(formula, dict(pair for form in forms for pair in form or ()))

    # Formulas about one sum

    def _form(self, atom: Term) -> tuple[tuple[Term, int], ...]:
        factors = difference(atom).factors
        terms = sorted(factors, key=lambda term: self._order.setdefault(term, len(self._order)))
        scale = gcd(*factors.values()) * (-1 if terms and factors[terms[0]] < 0 else 1)
        return tuple((term, factors[term] // scale) for term in terms)

    def _forms(self, formula: Term) -> frozenset[tuple[tuple[Term, int], ...] | None]:
        """The sums that it compares, and None for any call."""
        leaves = _leaves(formula)
        return frozenset(self._form(x) if _is_atom(x) else None for x in leaves) - {()}

    def _is_plain(self, term: Term) -> bool:
        if term.kind in ("variable", "literal") or term not in linear(term).factors:
            return True
        is_sparse, inner = self.workshop.numeration.digits.sparse, term.arguments
        if term.name in BY_DIGITS and not is_sparse:
            return all(each.kind == "variable" or each.name in BY_DIGITS for each in inner)
        reads_digits = term.name in self._spelt or (term.name == _SHRUNK and is_sparse)
        return reads_digits and list(inner) == variables(*inner)

    def _of_one_sum(self, formula: Term, factors: dict[Term, int]) -> Decided:
        tracks, first = tuple(variables(formula)), next(iter(factors), ZERO)
        lines = {}
        for atom in _leaves(formula):
            own = difference(atom)
            lines[atom] = (
                own.factors[first] // factors[first] if first in own.factors else 0,
                own.constant,
            )

        @cache
        def holds(value: int) -> bool:
            truths = {
                atom: apply(atom.name, literal(m * value + c), ZERO)
                for atom, (m, c) in lines.items()
            }
            return replaced(formula, truths) is TRUE

        near = {-c // m + step for m, c in lines.values() if m for step in (0, 1)}
        if any(each.name in self._spelt for each in factors):
            if factors != {first: 1} or first.arguments != tracks:
                raise BeyondAutomata("an automaton's state is added to something")
            regions = self._spelt[first.name].regions(tracks, holds)
        else:
            cuts = {cut for cut in near if holds(cut) != holds(cut - 1)}
            regions = of_a_sum(self.workshop, tracks, factors, cuts, holds)
        machine, proved = recogniser(self.workshop, formula, tracks, regions)
        return Decided(formula, machine, tracks, cache(proved))

    # Connectives

    def _connected(self, formula: Term, *, grouped: bool = True) -> Decided:
        parts = list(formula.arguments)
        if formula.name in ("and", "or"):
            join = both if formula.name == "and" else either
            groups: dict[object, list[Term]] = {}
            for part in parts:
                forms = self._forms(part)
                is_alike = grouped and len(forms) == 1 and None not in forms
                groups.setdefault(forms if is_alike else part, []).append(part)
            *others, last = (join(*each) for each in groups.values())
            parts = [join(*others), last]
        return self._combined(formula, list(map(self.decide, parts)))

    def _combined(self, formula: Term, own: list[Decided]) -> Decided:
        tracks = tuple(dict.fromkeys(track for each in own for track in each.tracks))
        runs = [Run(each.machine, each.tracks) for each in own]

        def combined(said: Sequence[Term]) -> Term:
            return builtin(formula.name, *(x.signed(y) for x, y in zip(own, said, strict=False)))

        table = {
            said: simplified(combined(list(map(literal, said)))) is TRUE
            for said in product((False, True), repeat=len(own))
        }
        finals, workshop = [each.machine.automaton.accepting for each in own], self.workshop
        automaton, _ = smallest_automaton(
            workshop.numeration.digits,
            side_by_side(runs, tracks),
            lambda states: table[tuple(map(frozenset.__contains__, finals, states))],
            workshop.clock,
        )
        machine = workshop.machine(automaton)

        def reasons() -> list[Reason]:
            every = [*runs, Run(machine, tracks)]
            agrees = agreement(every, tracks, lambda said: apply("=", combined(said), said[-1]))
            return [*(each.reason() for each in own), cited(agrees)]

        return self._proved(formula, machine, tracks, reasons)

    def _proved(
        self,
        formula: Term,
        machine: Table,
        tracks: tuple[Term, ...],
        reasons: Callable[[], list[Reason]],
        *,
        is_negated: bool = False,
    ) -> Decided:
        def lemma() -> Lemma:
            verdict = machine.verdict(tracks)
            then = apply("=", formula, negation(verdict) if is_negated else verdict)
            return self.workshop.lemma("recognises", variables(formula), then, reasons)

        return Decided(formula, machine, tracks, cache(lemma), is_negated=is_negated)

    def _restated(self, formula: Term, same: Term | Decided, *why: Reason) -> Decided:
        other = same if isinstance(same, Decided) else self.decide(same)
        return self._proved(
            formula,
            other.machine,
            other.tracks,
            lambda: [other.reason(), *why],
            is_negated=other.is_negated,
        )

    # Quantifiers, and names for terms

    def _for_some(
        self,
        formula: Term,
        body: Term,
        hidden: Mapping[Term, Term],
        why: Callable[[list[Term]], list[Reason]],
    ) -> Decided:
        """The formula gives the body at the `hidden` values, and follows from it at any."""
        inner = self.decide(body)
        machine, tracks, is_negated, steps = inner.machine, inner.tracks, inner.is_negated, []
        for each in (x for x in reversed(list(hidden)) if x in inner.tracks):
            steps.append((each, step := Projection(machine, tracks, each, is_negated=is_negated)))
            machine, tracks, is_negated = step.machine, step.tracks, False

        def reasons() -> list[Reason]:
            found = [inner.reason(hidden), *(cited(x.any_number_serves, hidden) for _, x in steps)]
            chosen = dict.fromkeys(hidden, ZERO)
            for each, step in reversed(steps):
                number, serves = step.witness
                found.append(cited(serves, chosen))
                chosen[each] = substitute(number, chosen)
            return [*found, inner.reason(chosen), *why(list(chosen.values()))]

        return self._proved(formula, machine, tracks, reasons, is_negated=is_negated)

    def _call(self, formula: Term) -> Decided:
        """A condition that only natural numbers meet is decided once, for all its uses."""
        defined = defined_named(formula.name)
        _, parameters, body, binder, bound, _ = defined.definition
        if defined in defined.reachable or binder not in ("", "exists"):
            raise BeyondAutomata(f"{defined.name} is recursive")
        arguments = formula.arguments
        is_guarded = is_a("and", body) and set(naturals(parameters)) <= set(body.arguments)
        if is_guarded and list(arguments) != variables(*arguments):
            return self._with_a_name(formula, formula)
        names = [fresh(INT) for _ in bound]
        inner = substitute(
            body, dict(zip((*parameters, *bound), (*arguments, *names), strict=True))
        )
        if not binder:
            return self._restated(formula, inner, unfolded(formula))
        hidden = dict(zip(names, witnesses(formula), strict=True))
        return self._for_some(
            formula, inner, hidden, lambda at: [unfolded(formula), unfolded(formula, at)]
        )

    def _without(self, formula: Term, term: Term) -> Decided:
        """The term's own arguments are sums of plain terms."""
        divisor = number_in(term.arguments[-1]) or 0
        if (is_a("div", term) or is_a("mod", term)) and divisor > 0:
            return self._with_a_quotient(formula, *term.arguments)
        is_sparse = self.workshop.numeration.digits.sparse
        if term.name in self._spelt or term.name in ([_SHRUNK] if is_sparse else BY_DIGITS):
            return self._with_a_name(formula, term)
        if (
            term.kind == "function"
            and (defined := defined_named(term.name)) not in defined.reachable
        ):
            values = dict(zip(defined.definition.parameters, term.arguments, strict=True))
            if term.name != _SHRUNK:
                body = substitute(defined.definition.body, values)
                return self._restated(formula, replaced(formula, {term: body}), unfolded(term))
        if term.kind == "builtin":
            raise BeyondAutomata("it has a product or a quotient of two unknowns")
        raise BeyondAutomata(f"it has a call of {short(term.name)}")

    def _with_a_quotient(self, formula: Term, dividend: Term, divisor: Term) -> Decided:
        whole, m, q = linear(dividend), number_in(divisor), fresh(INT)
        natural = Linear({x: n % m for x, n in whole.factors.items() if n % m}, whole.constant % m)
        multiple = Linear(
            {x: n // m for x, n in whole.factors.items() if n // m}, whole.constant // m
        )
        left = natural.plus(Linear({q: m}), -1).term
        values = {"div": multiple.plus(linear(q)).term, "mod": left}
        inner = replaced(
            formula, {builtin(name, dividend, divisor): x for name, x in values.items()}
        )
        body = both(apply("<=", ZERO, left), apply("<", left, divisor), inner)
        quotient = builtin("div", natural.term, divisor)
        return self._for_some(formula, body, {q: quotient}, lambda _: self._natural(dividend))

    def _with_a_name(self, formula: Term, outer: Term) -> Decided:
        """For an argument that is no variable. At a negative one, the call is 0 or false."""
        arguments, name = list(outer.arguments), fresh(INT)
        is_digitwise = outer.name in BY_DIGITS
        at = next(
            n
            for n, x in enumerate(arguments)
            if not (x.name in BY_DIGITS and is_digitwise)
            and (x.kind != "variable" or (x in arguments[:n] and not is_digitwise))
        )
        value, arguments[at] = arguments[at], name
        inner = replaced(formula, {outer: call(defined_named(outer.name), *arguments)})
        body, is_natural = both(apply("=", name, value), inner), apply("<=", ZERO, value)
        why = [unfolded(outer), *self._natural(value)]
        nothing = replaced(formula, {outer: FALSE if outer.sort == BOOL else ZERO})
        if nothing is FALSE or _is_never_negative(value):
            return self._for_some(formula, body, {name: value}, lambda _: why)
        above = self._for_some(both(is_natural, formula), body, {name: value}, lambda _: [])
        below = self.decide(both(negation(is_natural), nothing))
        either_way = builtin("or", above.formula, below.formula)
        return self._restated(formula, self._combined(either_way, [above, below]), *why)

    def _natural(self, term: Term) -> list[Reason]:
        """Why the plain terms in it are not negative."""
        shrinking = [each for each in subterms(term) if each.name == _SHRUNK]
        laws = self.workshop.numeration.laws([each.arguments[0] for each in shrinking])
        return [*laws, *laws_of_bits(self.workshop, term)]

    def _by_shifting(self, formula: Term, term: Term, number: Term, radicand: Term) -> Decided:
        if not self.workshop.numeration.digits.sparse:
            raise BeyondAutomata("it has a square root")
        shifted = apply("+", number, call(zeckendorf.shrunk, apply("-", number, ONE)))
        values = {zeckendorf.n.term: number, zeckendorf.radicand.term: radicand}
        why = cited(zeckendorf.the_floor_by_digits, values)
        return self._restated(formula, replaced(formula, {term: shifted}), why)


def _is_never_negative(term: Term) -> bool:
    factors, constant = linear(term)
    is_plain = all(x.kind == "variable" or x.name in (*BY_DIGITS, _SHRUNK) for x in factors)
    return is_plain and min(constant, *factors.values(), 0) == 0


def _is_atom(formula: Term) -> bool:
    return formula.kind == "builtin" and formula.name != "ite" and formula.arguments[0].sort == INT


def _leaves(formula: Term) -> Iterator[Term]:
    if formula.kind == "function" or _is_atom(formula):
        yield formula
    else:
        yield from (leaf for each in formula.arguments for leaf in _leaves(each))


def _golden(term: Term) -> tuple[Term, Term, Term] | None:
    """The term, n and 5n², if it is (n + isqrt(5n²)) // 2 wherever that was tried."""
    if not (is_a("div", term) and term.arguments[1] is literal(2) and is_a("+", term.arguments[0])):
        return None
    for number, root in permutations(term.arguments[0].arguments):
        if root.name == isqrt.inner.name:
            radicand, free = root.arguments[0], variables(term)
            tried = (
                dict(zip(free, each, strict=True)) for each in product((0, 1, 7), repeat=len(free))
            )
            values = ([Machine().value(x, at) for x in (number, radicand)] for at in tried)
            if all(n >= 0 and square == 5 * n * n for n, square in values):
                return term, number, radicand
    return None
