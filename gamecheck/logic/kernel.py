"""The proof kernel. Everything that can make a proof is in this file.

The logic is many-sorted and has no binders: a formula's variables stand for all values, and a
quantifier occurs only at the top of a definition. So substitution cannot capture a variable, and
every query to the solver is quantifier-free. There are no axioms. An assumption stays listed on
every proof that rests on it until it is itself proved.

Side conditions raise Refused, never `assert`, which `python -O` would remove.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, NoReturn, final

from .solvers import ask_z3


class Refused(Exception):
    """A rule's side condition does not hold."""


class NotShown(Refused):
    """The solver's answer to a step was not `unsat`."""

    def __init__(self, answer: str) -> None:
        super().__init__(f"the solver answered {answer}")
        self.answer = answer


def _require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise Refused(otherwise)


# Sorts and terms


class Sort(NamedTuple):
    """Bool, Int, Real, a declared sort, or Map: all total functions from one sort to another."""

    name: str
    arguments: tuple["Sort", ...] = ()

    def __str__(self) -> str:
        return self.name + (f"[{', '.join(map(str, self.arguments))}]" if self.arguments else "")


BOOL, INT, REAL = Sort("Bool"), Sort("Int"), Sort("Real")
Kind = Literal["variable", "literal", "builtin", "function"]


class _Sealed:
    """Cannot be constructed, changed, copied or unpickled by ordinary means."""

    __slots__ = ()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise Refused(f"only the kernel makes a {type(self).__name__}, and none can be changed")

    __init__ = __setattr__ = __delattr__ = __reduce_ex__ = _refuse

    @classmethod
    def _make(cls, *values: object) -> Any:
        made = object.__new__(cls)
        for name, value in zip(cls.__annotations__, values, strict=True):
            object.__setattr__(made, name, value)
        return made


@final
class Term(_Sealed):
    """Equal terms are one object."""

    __slots__ = ("arguments", "kind", "name", "sort")
    kind: Kind
    name: str
    arguments: tuple["Term", ...]
    sort: Sort


_term: Callable[[Kind, str, tuple[Term, ...], Sort], Term] = cache(Term._make)
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.]*")


def variable(name: str, sort: Sort) -> Term:
    _require(bool(_NAME.fullmatch(name)), f"{name!r} is no name: use ASCII letters, digits and _")
    return _term("variable", name, (), sort)


def literal(value: bool | int | Fraction) -> Term:
    sorts: dict[type, Sort] = {bool: BOOL, int: INT, Fraction: REAL}
    _require(type(value) in sorts, f"{value!r} is not a bool, an int or a Fraction")
    return _term("literal", str(value).lower(), (), sorts[type(value)])


def builtin(name: str, *arguments: Term) -> Term:
    """An operation of SMT-LIB. Division by zero has some fixed value that nothing reveals."""
    sorts = [argument.sort for argument in arguments]
    match name, sorts:
        case ("not", [_]) | ("=>", [_, _]) | ("and" | "or", [_, _, *_]) if set(sorts) == {BOOL}:
            result = BOOL
        case "=", [a, b] if a == b:
            result = BOOL
        case "<" | "<=", [a, b] if a == b and a in (INT, REAL):
            result = BOOL
        case "+" | "-" | "*", [a, b] if a == b and a in (INT, REAL):
            result = a
        case "div" | "mod", _ if sorts == [INT, INT]:
            result = INT
        case _ if (name, sorts) in (("/", [REAL, REAL]), ("to_real", [INT])):
            result = REAL
        case "ite", [condition, a, b] if condition == BOOL and a == b:
            result = a
        case "select", [Sort("Map", (key, value)), index] if index == key:
            result = value
        case "store", [Sort("Map", signature) as table, index, new] if signature == (index, new):
            result = table
        case _:
            raise Refused(f"{name} does not apply to {', '.join(map(str, sorts))}")
    return _term("builtin", name, arguments, result)


def connect(connective: Literal["and", "or"], formulas: Sequence[Term]) -> Term:
    if len(formulas) > 1:
        return builtin(connective, *formulas)
    return formulas[0] if formulas else literal(connective == "and")


def implication(hypotheses: Sequence[Term], conclusion: Term) -> Term:
    return builtin("=>", connect("and", hypotheses), conclusion) if hypotheses else conclusion


def subterms(*terms: Term) -> list[Term]:
    """Each once, and after its own arguments."""
    seen: dict[Term, None] = {}

    def visit(term: Term) -> None:
        if term not in seen:
            for argument in term.arguments:
                visit(argument)
            seen[term] = None

    for term in terms:
        visit(term)
    return list(seen)


def variables(*terms: Term) -> list[Term]:
    return [term for term in subterms(*terms) if term.kind == "variable"]


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replaces variables, all at once."""
    for old, new in values.items():
        if old.kind != "variable" or old.sort != new.sort:
            raise Refused(f"{old.name} is not a variable of sort {new.sort}")
    done = dict(values)
    for part in subterms(term):
        if part not in done:
            arguments = tuple(done[argument] for argument in part.arguments)
            done[part] = _term(part.kind, part.name, arguments, part.sort)
    return done[term]


# Declarations and proofs


class Function(NamedTuple):
    """Only an abstract function may be replaced. A defined one has, or awaits, its definition."""

    name: str
    domain: tuple[Sort, ...]
    result: Sort
    kind: Literal["abstract", "defined", "witness", "constructor", "selector", "tester"]

    def __call__(self, *arguments: Term) -> Term:
        if (given := tuple(argument.sort for argument in arguments)) != self.domain:
            wanted, found = (", ".join(map(str, sorts)) for sorts in (self.domain, given))
            raise Refused(f"{self.name} takes ({wanted}), not ({found})")
        return _term("function", self.name, arguments, self.result)


class Constructor(NamedTuple):
    make: Function
    test: Function
    fields: tuple[Function, ...]


class Definition(NamedTuple):
    """`function(parameters)` is `body`, under a binder of the `bound` variables if there is one.

    Every recursive call must make `measure` smaller.
    """

    function: Function
    parameters: tuple[Term, ...]
    body: Term
    binder: Literal["", "exists", "forall", "map"] = ""
    bound: tuple[Term, ...] = ()
    measure: Term | None = None

    @property
    def witnesses(self) -> list[Function]:
        """They pick values that make an `exists` true, or a `forall` false, if any do."""
        name, domain = self.function.name, self.function.domain
        quantified = self.bound if self.binder in ("exists", "forall") else ()
        return [Function(f"{name}.{v.name}", domain, v.sort, "witness") for v in quantified]


class Goal(NamedTuple):
    """A formula to prove by induction on `measure`."""

    formula: Term
    measure: Term


Use = tuple[int, Mapping[Term, Term]]
"""A use of an induction hypothesis: which goal, and at which values of its variables."""


@final
class Proof(_Sealed):
    """`formula` is true for all values of its variables, if each assumption is for all of its own.

    `rule`, `premises` and `details` record how it was made, for certificates.
    """

    __slots__ = ("assumptions", "details", "formula", "premises", "rule")
    formula: Term
    assumptions: frozenset[Term]
    rule: str
    premises: tuple["Proof", ...]
    details: Any


@final
class Kernel:
    """A vocabulary, and the proofs made over it. It accepts no other kernel's proofs."""

    def __init__(self, solver: Callable[[str, float], str] = ask_z3) -> None:
        self._solver = solver
        self._proofs: set[Proof] = set()
        self._checked: set[Term] = set()
        self._functions: dict[str, Function] = {}
        self._constructors: dict[str, tuple[Constructor, ...]] = {}
        self._families: dict[str, tuple[str, ...]] = {}
        self._definitions: dict[str, Definition] = {}
        # For each declared name, the names that its meaning rests on, itself included.
        self._rests_on: dict[str, frozenset[str]] = {}
        self.functions = MappingProxyType(self._functions)
        self.constructors = MappingProxyType(self._constructors)
        self.families = MappingProxyType(self._families)
        self.definitions = MappingProxyType(self._definitions)

    # Vocabulary

    def abstract_sort(self, name: str) -> Sort:
        """Any non-empty set."""
        self._require_new([name])
        self._rests_on[name] = frozenset([name])
        return Sort(name)

    def declare(
        self, name: str, domain: Sequence[Sort], result: Sort, *, abstract: bool
    ) -> Function:
        """Any function at all if `abstract`; otherwise a name for `define` to give a meaning."""
        self._require_new([name])
        function = Function(name, tuple(domain), result, "abstract" if abstract else "defined")
        self._add(function, self._sort_names(*function.domain, result))
        return function

    def datatypes(self, family: Mapping[str, Mapping[str, Mapping[str, Sort]]]) -> None:
        """Finite trees: sort name → constructor name → field name → sort. The sorts of the family
        may be one another's fields, but not within a Map, where a value would not be finite.
        """
        sorts = {Sort(name) for name in family}
        made = {
            name: tuple(_constructor(Sort(name), *entry) for entry in constructors.items())
            for name, constructors in family.items()
        }
        constructors = [constructor for each in made.values() for constructor in each]
        functions = [f for c in constructors for f in (c.make, c.test, *c.fields)]
        self._require_new([*family, *(function.name for function in functions)])
        others = {sort for c in constructors for sort in c.make.domain} - sorts
        rests_on = self._sort_names(*others) | set(family)
        empty = set(sorts)
        for _ in sorts:
            empty -= {c.make.result for c in constructors if empty.isdisjoint(c.make.domain)}
        _require(not empty, f"{', '.join(sorted(map(str, empty)))} would have no finite value")
        for name in family:
            self._constructors[name], self._families[name] = made[name], tuple(family)
            self._rests_on[name] = rests_on
        for function in functions:
            self._add(function, rests_on)

    def _require_new(self, names: list[str]) -> None:
        for name in names:
            _require(
                bool(_NAME.fullmatch(name)), f"{name!r} is no name: use ASCII letters, digits and _"
            )
            taken = name in self._rests_on or name in ("Bool", "Int", "Real", "Map")
            _require(not taken and names.count(name) == 1, f"the name {name} is already in use")

    def _add(self, function: Function, rests_on: frozenset[str]) -> None:
        self._functions[function.name] = function
        self._rests_on[function.name] = rests_on | {function.name}

    def _sort_names(self, *sorts: Sort) -> frozenset[str]:
        names: frozenset[str] = frozenset()
        for sort in set(sorts) - {BOOL, INT, REAL}:
            if sort.name == "Map" and len(sort.arguments) == 2:
                names |= self._sort_names(*sort.arguments)
            else:
                known = sort.name in self._rests_on and sort.name not in self._functions
                _require(known and not sort.arguments, f"the sort {sort} is not declared")
                names |= self._rests_on[sort.name]
        return names

    def names_under(self, *terms: Term) -> frozenset[str]:
        """Every declared name that the meaning of these terms rests on."""
        parts = subterms(*terms)
        functions = {part.name for part in parts if part.kind == "function"}
        sorts = self._sort_names(*{part.sort for part in parts})
        return sorts.union(*(self._rests_on[name] for name in functions))

    def _require_declared(self, *terms: Term) -> None:
        for term in terms:
            _require(type(term) is Term, f"{term!r} is not a term")
            if term not in self._checked:
                self._require_declared(*term.arguments)
                self._sort_names(term.sort)
                if term.kind == "function":
                    function = self._functions.get(term.name)
                    ours = function is not None and function(*term.arguments) is term
                    _require(ours, f"the function {term.name} is not declared")
                self._checked.add(term)

    # Rules

    def owns(self, proof: object) -> bool:
        return type(proof) is Proof and proof in self._proofs

    def _require_proofs(self, *proofs: Proof) -> None:
        _require(all(map(self.owns, proofs)), "a premise is not a proof by this kernel")

    def _conclude(
        self,
        rule: str,
        formula: Term,
        premises: Iterable[Proof],
        details: object,
        assumptions: Iterable[Term] | None = None,
    ) -> Proof:
        premises = tuple(premises)
        self._require_declared(formula)
        _require(formula.sort == BOOL, f"a term of sort {formula.sort} is not a formula")
        if assumptions is None:
            assumptions = (each for premise in premises for each in premise.assumptions)
        proof: Proof = Proof._make(formula, frozenset(assumptions), rule, premises, details)
        self._proofs.add(proof)
        return proof

    def assume(self, formula: Term) -> Proof:
        return self._conclude("assume", formula, (), None, [formula])

    def discharge(self, proof: Proof, lemma: Proof) -> Proof:
        """Drops the assumption that `lemma` proves."""
        self._require_proofs(proof, lemma)
        remaining = (proof.assumptions - {lemma.formula}) | lemma.assumptions
        return self._conclude("discharge", proof.formula, (proof, lemma), None, remaining)

    def deduce(self, formula: Term, premises: Iterable[Proof], seconds: float = 60) -> Proof:
        """The formula holds if the solver finds that the premises rule out its negation."""
        premises = tuple(premises)
        self._require_proofs(*premises)
        answer = self._solver(self.query(formula, [p.formula for p in premises]), seconds)
        if answer != "unsat":
            raise NotShown(answer)
        return self._conclude("deduce", formula, premises, None)

    def instantiate(self, proof: Proof, values: Mapping[Term, Term]) -> Proof:
        self._require_proofs(proof)
        values = MappingProxyType(dict(values))
        return self._conclude("instantiate", substitute(proof.formula, values), [proof], values)

    def interpret(
        self,
        proof: Proof,
        sorts: Mapping[str, Sort],
        functions: Mapping[str, tuple[tuple[Term, ...], Term]],
    ) -> Proof:
        """Replaces abstract sorts, and abstract functions by (parameters, body), in the formula
        and in its assumptions.
        """
        self._require_proofs(proof)
        sorts = MappingProxyType(dict(sorts))
        functions = MappingProxyType({n: (tuple(ps), body) for n, (ps, body) in functions.items()})

        def new_sort(sort: Sort) -> Sort:
            return sorts.get(sort.name, Sort(sort.name, tuple(map(new_sort, sort.arguments))))

        for name in sorts:
            declared = name in self._rests_on and name not in self._functions
            _require(declared and name not in self._constructors, f"{name} is no abstract sort")
        for name, (parameters, body) in functions.items():
            old = self._functions.get(name)
            if old is None or old.kind != "abstract":
                raise Refused(f"{name} is no abstract function")
            self._require_closed(name, parameters, body)
            signature = [term.sort for term in (*parameters, body)]
            wanted = [new_sort(sort) for sort in (*old.domain, old.result)]
            _require(signature == wanted, f"the replacement for {name} has the wrong sorts")
        replaced = {*sorts, *functions}
        statement = (proof.formula, *proof.assumptions)
        for name in sorted(self.names_under(*statement) - replaced):
            _require(replaced.isdisjoint(self._rests_on[name]), f"{name} rests on what is replaced")

        new: dict[Term, Term] = {}
        for term in subterms(*statement):
            arguments = tuple(new[argument] for argument in term.arguments)
            if term.kind == "function" and term.name in functions:
                parameters, body = functions[term.name]
                new[term] = substitute(body, dict(zip(parameters, arguments, strict=True)))
            else:
                new[term] = _term(term.kind, term.name, arguments, new_sort(term.sort))
        # Were two variables to become one, an assumption about all pairs would cover too few.
        renamed = [new[each] for each in variables(*statement)]
        _require(len(set(renamed)) == len(renamed), "two variables would become one")
        assumptions = [new[each] for each in proof.assumptions]
        self._require_declared(*assumptions)
        details = sorts, functions
        return self._conclude("interpret", new[proof.formula], [proof], details, assumptions)

    def _require_closed(self, name: str, parameters: Sequence[Term], *terms: Term) -> None:
        self._require_declared(*parameters, *terms)
        distinct = len(set(parameters)) == len(parameters)
        _require(
            distinct and all(each.kind == "variable" for each in parameters),
            f"the parameters of {name} are not distinct variables",
        )
        for free in variables(*terms):
            _require(free in parameters, f"{name} has the free variable {free.name}")

    def smaller(self, one: Term, other: Term) -> Term:
        """A well-founded order: a natural number below an integer, or a datatype value's field.

        The two kinds are never compared, so no descending chain can mix them.
        """
        if one.sort == other.sort == INT:
            return builtin("and", builtin("<=", literal(0), one), builtin("<", one, other))
        _require(
            one.sort.name in self._constructors and other.sort.name in self._constructors,
            "measures must all be integers, or all be values of datatypes",
        )
        ways = [
            builtin("and", constructor.test(other), builtin("=", one, field(other)))
            for constructor in self._constructors[other.sort.name]
            for field in constructor.fields
            if field.result == one.sort
        ]
        return connect("or", ways)

    def hypothesis(self, goals: Sequence[Goal], proving: int, use: Use) -> Term:
        """The induction hypothesis: a goal holds at these values, if they lower the measure."""
        used, values = goals[use[0]], use[1]
        guard = self.smaller(substitute(used.measure, values), goals[proving].measure)
        return builtin("=>", guard, substitute(used.formula, values))

    def induct(
        self, goals: Sequence[Goal], uses: Sequence[Sequence[Use]], steps: Sequence[Proof]
    ) -> list[Proof]:
        """All the goals hold, if each follows from the hypotheses that it uses.

        There is no base case to forget: where nothing is smaller, the hypotheses say nothing.
        """
        goals, steps = tuple(goals), tuple(steps)
        uses = tuple(tuple((n, MappingProxyType(dict(at))) for n, at in each) for each in uses)
        self._require_proofs(*steps)
        _require(len(goals) == len(uses) == len(steps), "each goal needs one induction step")
        for n, (goal, step) in enumerate(zip(goals, steps, strict=True)):
            needed = implication([self.hypothesis(goals, n, use) for use in uses[n]], goal.formula)
            _require(step.formula is needed, "this is not the induction step of the goal")
        return [
            self._conclude("induct", goal.formula, steps, (goals, uses, n))
            for n, goal in enumerate(goals)
        ]

    def termination(self, group: Sequence[Definition]) -> Term:
        """What `define` needs proved: each recursive call, where it matters, lowers the measure."""
        by_name = {definition.function.name: definition for definition in group}

        def decreases(term: Term, caller: Definition, path: list[Term]) -> Iterable[Term]:
            if term.kind == "function" and (callee := by_name.get(term.name)):
                if callee.measure is None or caller.measure is None:
                    raise Refused(f"{caller.function.name} is recursive, so it needs a measure")
                values = dict(zip(callee.parameters, term.arguments, strict=True))
                yield implication(
                    path, self.smaller(substitute(callee.measure, values), caller.measure)
                )
            for n, argument in enumerate(term.arguments):
                yield from decreases(argument, caller, path + _needed_if(term, n))

        return connect("and", [duty for each in group for duty in decreases(each.body, each, [])])

    def define(
        self, group: Sequence[Definition], termination: Proof | None
    ) -> dict[str, list[Proof]]:
        """Gives declared names their meaning, once, and returns the laws of each."""
        # Copied, since a list could change after its check, and an iterator would be used up by it.
        group = tuple(
            d._replace(parameters=tuple(d.parameters), bound=tuple(d.bound)) for d in group
        )
        names = [definition.function.name for definition in group]
        _require(len(set(names)) == len(names), "a function is defined twice")
        for definition in group:
            self._require_well_formed(definition, names)
        self._require_new([witness.name for each in group for witness in each.witnesses])
        premises = [] if termination is None else [termination]
        self._require_proofs(*premises)
        shown = literal(True) if termination is None else termination.formula
        _require(shown is self.termination(group), f"{', '.join(names)} may not terminate")
        _require(not any(p.assumptions for p in premises), "termination cannot be assumed")

        laws = [_laws(definition) for definition in group]
        parts = [term for d in group for term in (d.body, *d.bound, *filter(None, [d.measure]))]
        rests_on = self.names_under(*parts).union(*(self._rests_on[name] for name in names))
        for definition in group:
            self._definitions[definition.function.name] = definition
            for function in (definition.function, *definition.witnesses):
                self._add(function, rests_on)
        return {
            name: [
                self._conclude("define", law, premises, (group, name, n))
                for n, law in enumerate(own)
            ]
            for name, own in zip(names, laws, strict=True)
        }

    def _require_well_formed(self, definition: Definition, group: list[str]) -> None:
        function, parameters, body, _, bound, measure = definition
        name = function.name
        awaited = self._functions.get(name) == function and function.kind == "defined"
        _require(awaited and name not in self._definitions, f"{name} does not await a definition")
        self._require_closed(name, (*parameters, *bound), body)
        measures = [] if measure is None else [measure]
        self._require_closed(f"the measure of {name}", parameters, *measures)
        for terms, allowed in (([body], group), (measures, [])):
            for used in self.names_under(*terms).difference(allowed, self._definitions):
                undefined = used in self._functions and self._functions[used].kind == "defined"
                _require(not undefined, f"{name} uses {used} before it is defined")

    # The solver's language

    def query(self, formula: Term, premises: Sequence[Term]) -> str:
        """Standard SMT-LIB 2.6, unsatisfiable exactly if the formula follows from the premises.

        Defined functions are only declared: the solver knows no more of them than the premises say.
        """
        asserted = [*premises, builtin("not", formula)]
        self._require_declared(*asserted)
        lines, declared = ["(set-logic ALL)"], {"Bool", "Int", "Real"}

        def sort_text(sort: Sort) -> str:
            if sort.name == "Map":
                return f"(Array {' '.join(map(sort_text, sort.arguments))})"
            if sort.name not in declared and sort.name in self._families:
                family = self._families[sort.name]
                declared.update(family)
                heads = " ".join(f"(${name} 0)" for name in family)
                bodies = (" ".join(map(constructor_text, self._constructors[n])) for n in family)
                lines.append(f"(declare-datatypes ({heads}) (({') ('.join(bodies)})))")
            elif sort.name not in declared:
                declared.add(sort.name)
                lines.append(f"(declare-sort ${sort.name} 0)")
            return sort.name if sort in (BOOL, INT, REAL) else f"${sort.name}"

        def constructor_text(constructor: Constructor) -> str:
            fields = "".join(f" (${f.name} {sort_text(f.result)})" for f in constructor.fields)
            return f"(${constructor.make.name}{fields})"

        text: dict[Term, str] = {}
        for term in subterms(*asserted):
            head, result = term.name, sort_text(term.sort)
            if term.kind == "literal":
                head = _literal_text(term)
            elif term.kind == "variable":
                head = f"?{term.name}"
                while head in declared:  # a namesake of another sort
                    head += "!"
                declared.add(head)
                lines.append(f"(declare-const {head} {result})")
            elif term.kind == "function":
                function, head = self._functions[term.name], f"${term.name}"
                if function.kind == "tester":
                    head = f"(_ is {head.removesuffix(_TESTER)})"
                elif function.kind not in ("constructor", "selector") and head not in declared:
                    declared.add(head)
                    domain = " ".join(map(sort_text, function.domain))
                    lines.append(f"(declare-fun {head} ({domain}) {result})")
            arguments = " ".join(text[argument] for argument in term.arguments)
            text[term] = f"({head} {arguments})" if arguments else head
        return "\n".join([*lines, *(f"(assert {text[t]})" for t in asserted), "(check-sat)", ""])


_TESTER = ".test"


def _constructor(sort: Sort, name: str, fields: Mapping[str, Sort]) -> Constructor:
    """A selector applied to another constructor's value gives something that nothing reveals."""
    return Constructor(
        Function(name, tuple(fields.values()), sort, "constructor"),
        Function(name + _TESTER, (sort,), BOOL, "tester"),
        tuple(Function(field, (sort,), of, "selector") for field, of in fields.items()),
    )


def _needed_if(term: Term, n: int) -> list[Term]:
    """The conditions, read from the left, without which the n-th argument has no effect."""
    earlier = list(term.arguments[:n])
    match term.name if term.kind == "builtin" else None, n:
        case ("and" | "=>", _) | ("ite", 1):
            return earlier
        case "or", _:
            return [builtin("not", formula) for formula in earlier]
        case "ite", 2:
            return [builtin("not", earlier[0])]
    return []


def _laws(definition: Definition) -> list[Term]:
    """An equation; or for a quantifier, its law for any values and its law for the witnesses."""
    function, parameters, body, binder, bound, _ = definition
    call = function(*parameters)
    if binder == "" and not bound:
        return [builtin("=", call, body)]
    if binder == "map":
        return [builtin("=", builtin("select", call, *bound), body)]
    _require(binder in ("exists", "forall"), f"{function.name} binds variables without a binder")
    chosen = (witness(*parameters) for witness in definition.witnesses)
    at_witnesses = substitute(body, dict(zip(bound, chosen, strict=True)))
    if binder == "exists":
        return [builtin("=>", body, call), builtin("=>", call, at_witnesses)]
    return [builtin("=>", call, body), builtin("=>", at_witnesses, call)]


def _literal_text(term: Term) -> str:
    if term.sort == BOOL:
        return term.name
    top, _, bottom = term.name.removeprefix("-").partition("/")
    size = top if term.sort == INT else f"(/ {top}.0 {bottom}.0)" if bottom else f"{top}.0"
    return f"(- {size})" if term.name.startswith("-") else size
