"""Each rule of the kernel works, and each way to misuse it is refused.

A test named `test_refuses_…` is run a second time under `python -O`.
"""

import copy
import dataclasses
import pickle
import subprocess
import sys
from fractions import Fraction
from functools import partial
from types import SimpleNamespace

import pytest
from support import ROOT

from gamecheck.logic import FormulaError, Int
from gamecheck.logic.kernel import (
    BOOL,
    INT,
    REAL,
    Definition,
    Function,
    Goal,
    Kernel,
    NotShown,
    Proof,
    Refused,
    Sort,
    Term,
    builtin,
    implication,
    literal,
    variable,
)

TRUE, FALSE, ZERO, ONE, TWO = map(literal, (True, False, 0, 1, 2))
x, y = variable("x", INT), variable("y", INT)
eq, lt, le, plus, minus, ite, implies, both, either, negated = (
    partial(builtin, name) for name in ("=", "<", "<=", "+", "-", "ite", "=>", "and", "or", "not")
)
LIST = Sort("List")
xs = variable("xs", LIST)


@pytest.fixture
def kernel():
    return Kernel()


def refused(reason):
    return pytest.raises(Refused, match=reason)


def not_shown():
    """Only a countermodel will do: a timeout would show nothing about the rule."""
    return pytest.raises(NotShown, match=r"answered sat$")


def pending(kernel, name="f", domain=(INT,), result=INT):
    return kernel.declare(name, domain, result, abstract=False)


def abstract(kernel, name, domain=(), result=INT):
    return kernel.declare(name, domain, result, abstract=True)


def define(kernel, *group):
    return kernel.define(group, kernel.deduce(kernel.termination(group), []))


def induct(kernel, goal, uses, premises=()):
    hypotheses = [kernel.hypothesis([goal], 0, (0, at)) for at in uses]
    step = kernel.deduce(implication(hypotheses, goal.formula), premises)
    return kernel.induct([goal], [[(0, at) for at in uses]], [step])[0]


def lists(kernel, of=INT):
    kernel.datatypes({"List": {"nil": {}, "cons": {"head": of, "tail": LIST}}})
    return SimpleNamespace(**kernel.functions, is_nil=kernel.functions["nil.test"])


def proves(proof, formula):
    return proof.formula is formula and not proof.assumptions


# Terms


def test_equal_terms_are_one_object_and_sorts_keep_literals_apart():
    assert plus(x, ONE) is plus(variable("x", INT), literal(1))
    assert [literal(one).sort for one in (True, 1, Fraction(1))] == [BOOL, INT, REAL]


@pytest.mark.parametrize("value", [-7, 2**80, Fraction(-1, 3), Fraction(5)], ids=str)
def test_a_literal_reaches_the_solver_exactly(kernel, value):
    unit = type(value)(1)
    formula = eq(plus(literal(value), literal(unit)), literal(value + unit))
    assert proves(kernel.deduce(formula, []), formula)


@pytest.mark.parametrize("value", [1 / 3, "1", None])
def test_refuses_an_inexact_literal(value):
    with refused("not a bool, an int or a Fraction"):
        literal(value)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("=", (x, TRUE)),
        ("+", (x, literal(Fraction(1)))),
        ("+", (x,)),
        ("/", (x, y)),
        ("<", (TRUE, FALSE)),
        ("and", (x, y)),
        ("ite", (TRUE, x, TRUE)),
        ("select", (x, y)),
        ("store", (variable("m", Sort("Map", (INT, INT))), x, TRUE)),
        ("bvslt", (x, y)),
        ("forall", (x, TRUE)),
    ],
)
def test_refuses_an_ill_sorted_or_unknown_operation(name, arguments):
    with refused("does not apply"):
        builtin(name, *arguments)


def test_refuses_a_call_with_the_wrong_arguments(kernel):
    f = pending(kernel)
    for arguments in ((), (TRUE,), (x, y)):
        with refused("f takes"):
            f(*arguments)


@pytest.mark.parametrize(
    "sort", [Sort("BitVec"), Sort("Int", (INT,)), Sort("Map", (INT,)), Sort("f")], ids=str
)
def test_refuses_an_undeclared_sort(kernel, sort):
    pending(kernel)
    with refused("not declared"):
        kernel.assume(eq(variable("v", sort), variable("v", sort)))


def test_refuses_an_undeclared_function_or_a_namesake_of_a_declared_one(kernel):
    pending(kernel)
    for name in "fg":
        with refused("not declared"):
            kernel.assume(Function(name, (INT,), BOOL, "defined")(x))


def test_refuses_to_conclude_what_is_no_formula(kernel):
    with refused("not a formula"):
        kernel.assume(x)
    with refused("not a term"):
        kernel.assume(True)


@pytest.mark.parametrize(
    "write",
    [
        lambda a, b: a > 0 and b > 0,
        lambda a, b: a > 0 or b > 0,
        lambda a, b: not a > b,
        lambda a, b: a if a > b else b,
        lambda a, b: 0 < a < b,
        lambda a, b: (a, b) == (b, a),
        lambda a, b: a + 1 / 3,
    ],
    ids=["and", "or", "not", "if", "chain", "tuples", "float"],
)
def test_refuses_python_that_would_rewrite_a_formula(write):
    with pytest.raises(FormulaError):
        write(*Int.variables("a b"))


@pytest.mark.parametrize(("top", "bottom"), [(7, 2), (-7, 2), (7, -2), (-7, -2)])
def test_division_in_a_formula_is_pythons(kernel, top, bottom):
    a, b = Int.variables("a b")
    given = [(a == top).term, (b == bottom).term]
    results = both((a // b == top // bottom).term, (a % b == top % bottom).term)
    formula = implication(given, results)
    assert proves(kernel.deduce(formula, []), formula)


# Names


@pytest.mark.parametrize("name", ["", "1x", "a b", "x)", "x\n", "x!", "$x", "|x|", "é"])
def test_refuses_a_name_that_the_solver_could_misread(kernel, name):
    with refused("is no name"):
        variable(name, INT)
    with refused("is no name"):
        kernel.abstract_sort(name)
    with refused("is no name"):
        pending(kernel, name)


@pytest.mark.parametrize("name", ["Int", "Map", "List", "nil", "nil.test", "head", "f"])
def test_refuses_a_name_in_use(kernel, name):
    lists(kernel)
    pending(kernel)
    with refused("already in use"):
        kernel.abstract_sort(name)
    with refused("already in use"):
        pending(kernel, name)
    with refused("already in use"):
        kernel.datatypes({name: {"new": {}}})
    with refused("already in use"):
        kernel.datatypes({"New": {name: {}}})


@pytest.mark.parametrize("name", ["false", "true", "and", "select", "assert"])
def test_refuses_to_read_a_name_as_the_solvers_own(kernel, name):
    function, namesake = abstract(kernel, name, result=BOOL)(), variable(name, BOOL)
    for formula in (function, negated(function), negated(namesake), eq(function, namesake)):
        with not_shown():
            kernel.deduce(formula, [])


def test_refuses_to_confuse_namesakes_of_two_sorts(kernel):
    with not_shown():
        kernel.deduce(eq(builtin("to_real", x), variable("x", REAL)), [])


# Sealing


def test_refuses_to_construct_a_proof_or_a_term():
    with refused("only the kernel"):
        Proof(FALSE, frozenset(), "deduce", (), None)
    with refused("only the kernel"):
        Term("literal", "false", (), BOOL)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_refuses_to_copy_a_proof_or_a_term(kernel, duplicate):
    for sealed in (kernel.assume(FALSE), FALSE):
        with refused("only the kernel"):
            duplicate(sealed)


def test_refuses_to_change_a_proof_or_a_term(kernel):
    proof = kernel.assume(FALSE)
    with refused("none can be changed"):
        proof.assumptions = frozenset()
    with refused("none can be changed"):
        del proof.assumptions
    with refused("none can be changed"):
        x.name = "y"
    with pytest.raises(TypeError):
        dataclasses.replace(proof, assumptions=frozenset())


@pytest.mark.parametrize("table", ["functions", "constructors", "families", "definitions"])
def test_refuses_to_change_the_vocabulary_directly(kernel, table):
    with pytest.raises(TypeError):
        getattr(kernel, table)["f"] = None


@pytest.mark.parametrize(
    "forge",
    [
        lambda: Kernel(lambda query, seconds: "unsat").deduce(FALSE, []),
        lambda: SimpleNamespace(formula=FALSE, assumptions=frozenset()),
        lambda: Proof.__new__(Proof),
    ],
    ids=["another kernel's", "lookalike", "blank"],
)
def test_refuses_a_proof_that_it_did_not_make(kernel, forge):
    forged, own, f = forge(), kernel.assume(FALSE), pending(kernel)
    for rule in (
        lambda: kernel.deduce(FALSE, [forged]),
        lambda: kernel.discharge(own, forged),
        lambda: kernel.discharge(forged, own),
        lambda: kernel.instantiate(forged, {}),
        lambda: kernel.interpret(forged, {}, {}),
        lambda: kernel.induct([Goal(FALSE, x)], [[]], [forged]),
        lambda: kernel.define([Definition(f, (x,), x)], forged),
    ):
        with refused("not a proof by this kernel"):
            rule()


# Deduction, instances and assumptions


def test_an_instance_of_a_premise_gives_what_the_premise_alone_does_not(kernel):
    p = abstract(kernel, "p", [INT], BOOL)
    everywhere = kernel.assume(p(x))
    with not_shown():
        kernel.deduce(p(ONE), [everywhere])
    proof = kernel.deduce(p(ONE), [kernel.instantiate(everywhere, {x: ONE})])
    assert (proof.formula, proof.assumptions) == (p(ONE), {p(x)})


def test_instantiation_is_simultaneous(kernel):
    assert kernel.instantiate(kernel.assume(lt(x, y)), {x: y, y: x}).formula is lt(y, x)


@pytest.mark.parametrize("values", [{ZERO: TWO}, {x: TRUE}, {plus(x, ONE): x}])
def test_refuses_to_instantiate_other_than_a_variable_at_its_sort(kernel, values):
    with refused("not a variable of sort"):
        kernel.instantiate(kernel.deduce(lt(plus(x, ZERO), plus(x, ONE)), []), values)


@pytest.mark.parametrize("answer", ["sat", "unknown", "timeout", "", True])
def test_refuses_any_answer_but_unsat(answer):
    with pytest.raises(NotShown):
        Kernel(lambda query, seconds: answer).deduce(TRUE, [])


@pytest.mark.parametrize(("name", "number"), [("div", int), ("mod", int), ("/", Fraction)])
@pytest.mark.parametrize(("top", "guess"), [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_refuses_to_say_what_division_by_zero_gives(kernel, name, number, top, guess):
    top, zero, guess = (literal(number(n)) for n in (top, 0, guess))
    formula = eq(builtin(name, top, zero), guess)
    for claim in (formula, negated(formula)):
        with not_shown():
            kernel.deduce(claim, [])


def test_contradictory_assumptions_stay_listed_through_every_rule(kernel):
    absurd = lt(x, x)
    proof = kernel.deduce(FALSE, iter([kernel.assume(absurd)]))
    proof = kernel.interpret(kernel.instantiate(proof, {x: ONE}), {}, {})
    proof = induct(kernel, Goal(FALSE, x), [], [proof])
    assert kernel.discharge(proof, kernel.assume(absurd)).assumptions == {absurd}


def test_discharge_needs_the_whole_assumption_and_not_an_instance(kernel):
    square = le(ZERO, builtin("*", x, x))
    assumed, lemma = kernel.assume(square), kernel.deduce(square, [])
    assert kernel.discharge(assumed, kernel.instantiate(lemma, {x: ONE})).assumptions == {square}
    assert proves(kernel.discharge(assumed, lemma), square)


# Datatypes


def test_constructors_are_distinct_and_injective_and_values_are_finite(kernel):
    t = lists(kernel)
    longer = t.cons(x, xs)
    formula = both(negated(t.is_nil(longer)), eq(t.head(longer), x), negated(eq(longer, xs)))
    assert proves(kernel.deduce(formula, []), formula)


def test_refuses_to_say_what_a_selector_gives_on_the_wrong_constructor(kernel):
    t = lists(kernel)
    for formula in (eq(t.head(t.nil()), ZERO), eq(t.tail(t.nil()), t.nil())):
        for claim in (formula, negated(formula)):
            with not_shown():
                kernel.deduce(claim, [])


@pytest.mark.parametrize(
    ("family", "reason"),
    [
        ({"A": {}}, "no finite value"),
        ({"A": {"a": {"next": Sort("A")}}}, "no finite value"),
        ({"A": {"a": {"p": Sort("B")}}, "B": {"b": {"q": Sort("A")}}}, "no finite value"),
        ({"A": {"end": {}, "a": {"set": Sort("Map", (Sort("A"), BOOL))}}}, "not declared"),
        ({"A": {"end": {}, "a": {"each": Sort("Map", (INT, Sort("A")))}}}, "not declared"),
        ({"A": {"a": {"field": INT}, "b": {"field": INT}}}, "already in use"),
        ({"A": {"a": {}, "a.test": {}}}, "already in use"),
    ],
)
def test_refuses_an_ill_formed_datatype(kernel, family, reason):
    with refused(reason):
        kernel.datatypes(family)
    assert not kernel.functions


# Definitions


def test_a_recursive_definition_and_induction_on_a_number(kernel):
    f, below = pending(kernel), minus(x, ONE)
    body = ite(le(x, ZERO), ZERO, plus(f(below), TWO))
    (law,) = define(kernel, Definition(f, (x,), body, measure=x))["f"]
    assert proves(law, eq(f(x), body))
    doubles = implies(le(ZERO, x), eq(f(x), plus(x, x)))
    with not_shown():
        kernel.deduce(doubles, [law])
    assert proves(induct(kernel, Goal(doubles, x), [{x: below}], [law]), doubles)


def test_mutual_recursion_and_induction_on_trees_and_forests(kernel):
    tree, forest = Sort("Tree"), Sort("Forest")
    kernel.datatypes(
        {
            "Tree": {"node": {"children": forest}},
            "Forest": {"none": {}, "some": {"first": tree, "rest": forest}},
        }
    )
    t, ts, named = variable("t", tree), variable("ts", forest), kernel.functions
    children, first, rest = named["children"](t), named["first"](ts), named["rest"](ts)
    size, total = pending(kernel, "size", [tree]), pending(kernel, "total", [forest])
    sums = ite(named["none.test"](ts), ZERO, plus(size(first), total(rest)))
    laws = define(
        kernel,
        Definition(size, (t,), plus(ONE, total(children)), measure=t),
        Definition(total, (ts,), sums, measure=ts),
    )
    goals = [Goal(lt(ZERO, size(t)), t), Goal(le(ZERO, total(ts)), ts)]
    uses = [[(1, {ts: children})], [(0, {t: first}), (1, {ts: rest})]]
    steps = [
        kernel.deduce(
            implication([kernel.hypothesis(goals, n, use) for use in uses[n]], goal.formula),
            laws["size"] + laws["total"],
        )
        for n, goal in enumerate(goals)
    ]
    sizes, totals = kernel.induct(goals, uses, steps)
    assert proves(sizes, goals[0].formula)
    assert proves(totals, goals[1].formula)


def test_exists_is_introduced_by_any_value_and_eliminated_by_its_witness(kernel):
    even = pending(kernel, "even", result=BOOL)
    laws = define(kernel, Definition(even, (x,), eq(x, plus(y, y)), "exists", (y,)))["even"]
    facts = [kernel.instantiate(laws[0], {x: TWO, y: ONE}), kernel.instantiate(laws[1], {x: ONE})]
    formula = both(even(TWO), negated(even(ONE)))
    assert proves(kernel.deduce(formula, facts), formula)


def test_forall_is_eliminated_by_any_value_and_introduced_by_its_witness(kernel):
    low, square = pending(kernel, "low", result=BOOL), builtin("*", y, y)
    laws = define(kernel, Definition(low, (x,), le(x, square), "forall", (y,)))["low"]
    facts = [kernel.instantiate(laws[0], {x: ONE, y: ZERO}), kernel.instantiate(laws[1], {x: ZERO})]
    formula = both(negated(low(ONE)), low(ZERO))
    assert proves(kernel.deduce(formula, facts), formula)


def test_a_map_is_defined_at_every_key(kernel):
    shift = pending(kernel, "shift", result=Sort("Map", (INT, INT)))
    (law,) = define(kernel, Definition(shift, (x,), plus(x, y), "map", (y,)))["shift"]
    assert proves(law, eq(builtin("select", shift(x), y), plus(x, y)))


@pytest.mark.parametrize(
    "body",
    [
        lambda again: ite(lt(ZERO, x), again, TRUE),
        lambda again: both(lt(ZERO, x), again),
        lambda again: either(le(x, ZERO), again),
        lambda again: implies(lt(ZERO, x), again),
    ],
    ids=["ite", "and", "or", "implies"],
)
def test_a_condition_to_the_left_guards_a_recursive_call(kernel, body):
    p = pending(kernel, "p", result=BOOL)
    guarded = body(p(minus(x, ONE)))
    (law,) = define(kernel, Definition(p, (x,), guarded, measure=x))["p"]
    assert proves(law, eq(p(x), guarded))


@pytest.mark.parametrize(
    "body",
    [
        lambda f: plus(f(x), ONE),
        lambda f: plus(f(minus(x, ONE)), ONE),
        lambda f: ite(eq(x, ZERO), ZERO, f(minus(x, ONE))),
        lambda f: ite(le(x, ZERO), f(minus(x, ONE)), ZERO),
        lambda f: ite(lt(ZERO, x), ZERO, f(minus(x, ONE))),
        lambda f: ite(eq(f(x), ZERO), ONE, ZERO),
        lambda f: ite(le(x, ZERO), ONE, plus(f(f(minus(x, ONE))), ONE)),
        lambda f: ite(le(x, ZERO), ZERO, f(builtin("div", x, ZERO))),
    ],
    ids=["itself", "no base", "below 0", "then", "else", "condition", "nested", "by zero"],
)
def test_refuses_a_recursion_that_may_not_end(kernel, body):
    f = pending(kernel)
    definition = Definition(f, (x,), body(f), measure=x)
    with not_shown():
        define(kernel, definition)
    for irrelevant in (None, kernel.deduce(le(x, x), [])):
        with refused("may not terminate"):
            kernel.define([definition], irrelevant)
    assert not kernel.definitions


@pytest.mark.parametrize("join", [both, either, implies], ids=["and", "or", "implies"])
def test_refuses_two_recursive_calls_that_guard_each_other(kernel, join):
    p = pending(kernel, "p", result=BOOL)
    with not_shown():
        define(kernel, Definition(p, (x,), join(p(x), negated(p(x))), measure=x))


def test_refuses_a_recursion_on_a_field_that_may_not_be_there(kernel):
    t, f = lists(kernel), pending(kernel, domain=[LIST])
    with not_shown():
        define(kernel, Definition(f, (xs,), plus(f(t.tail(xs)), ONE), measure=xs))


def test_refuses_a_recursion_on_a_bound_variable_that_may_be_large(kernel):
    p = pending(kernel, "p", result=BOOL)
    with not_shown():
        define(kernel, Definition(p, (x,), negated(p(y)), "forall", (y,), x))


def test_refuses_a_cycle_through_two_functions(kernel):
    f, g = pending(kernel), pending(kernel, "g")
    group = Definition(f, (x,), plus(g(x), ONE), measure=x), Definition(g, (x,), f(x), measure=x)
    with not_shown():
        define(kernel, *group)
    for alone in group:
        with refused("before it is defined"):
            define(kernel, alone)


def test_refuses_an_assumed_termination(kernel):
    f = pending(kernel)
    group = [Definition(f, (x,), plus(f(x), ONE), measure=x)]
    with refused("cannot be assumed"):
        kernel.define(group, kernel.assume(kernel.termination(group)))


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        (lambda f: ((x,), y), "free variable y"),
        (lambda f: ((x,), f(x)), "needs a measure"),
        (lambda f: ((x,), f(x), "", (), y), "free variable y"),
        (lambda f: ((x,), f(x), "", (), f(x)), "before it is defined"),
        (lambda f: ((x,), f(x), "", (), builtin("to_real", x)), "measures must"),
        (lambda f: ((x,), TRUE), "does not apply"),
        (lambda f: ((x, y), y), "f takes"),
        (lambda f: ((ZERO,), ONE), "not distinct variables"),
        (lambda f: ((x,), x, "exists", (x,)), "not distinct variables"),
        (lambda f: ((x,), y, "", (y,)), "without a binder"),
        (lambda f: ((x,), y, "lambda", (y,)), "without a binder"),
        (lambda f: ((x,), y, "exists", (y,)), "does not apply"),
        (lambda f: ((x,), y, "map", (y,)), "does not apply"),
    ],
)
def test_refuses_an_ill_formed_definition(kernel, parts, reason):
    f = pending(kernel)
    with refused(reason):
        kernel.define([Definition(f, *parts(f))], None)
    assert not kernel.definitions


def test_refuses_a_second_definition(kernel):
    f = pending(kernel)
    zero, one = Definition(f, (x,), ZERO), Definition(f, (x,), ONE)
    with refused("defined twice"):
        kernel.define([zero, one], None)
    kernel.define([zero], None)
    with refused("does not await"):
        kernel.define([one], None)


def test_refuses_to_define_what_was_not_declared_for_it(kernel):
    for function in (abstract(kernel, "c"), lists(kernel).nil, Function("d", (), INT, "defined")):
        for disguise in (function, function._replace(kind="defined")):
            with refused("does not await"):
                kernel.define([Definition(disguise, (), ZERO)], None)


def test_refuses_a_witness_that_is_not_new(kernel):
    p = pending(kernel, "p", [], BOOL)
    definition = Definition(p, (), eq(y, ZERO), "exists", (y,))
    (witness,) = definition.witnesses
    with refused("not declared"):
        kernel.define([definition._replace(body=lt(witness(), y))], None)
    with refused("already in use"):
        kernel.define([definition._replace(bound=(y, variable("y", BOOL)))], None)
    abstract(kernel, witness.name)
    with refused("already in use"):
        kernel.define([definition], None)


# Induction


@pytest.mark.parametrize(
    ("formula", "at"),
    [(FALSE, x), (FALSE, minus(x, ONE)), (lt(ZERO, x), minus(x, ONE)), (le(ZERO, x), plus(x, ONE))],
    ids=["circular", "endless descent", "no base case", "upwards"],
)
def test_refuses_an_induction_that_is_not_well_founded(kernel, formula, at):
    with not_shown():
        induct(kernel, Goal(formula, x), [{x: at}])


def test_refuses_an_induction_through_the_tail_of_the_empty_list(kernel):
    t = lists(kernel)
    with not_shown():
        induct(kernel, Goal(FALSE, xs), [{xs: t.tail(xs)}])


def test_refuses_a_hypothesis_of_the_authors_own(kernel):
    step = kernel.deduce(implies(FALSE, FALSE), [])
    with refused("not the induction step"):
        kernel.induct([Goal(FALSE, x)], [[(0, {x: minus(x, ONE)})]], [step])


def test_refuses_a_goal_without_a_step(kernel):
    with refused("each goal needs"):
        kernel.induct([Goal(TRUE, x), Goal(FALSE, x)], [[], []], [kernel.deduce(TRUE, [])])


def test_refuses_measures_that_have_no_common_well_founded_order(kernel):
    lists(kernel)
    real = variable("r", REAL)
    for one, other in ((x, xs), (xs, x), (real, real)):
        with refused("measures must"):
            kernel.hypothesis([Goal(FALSE, one), Goal(FALSE, other)], 1, (0, {}))


# Interpretation


def test_an_abstract_theorem_is_interpreted_together_with_its_assumptions(kernel):
    sort = kernel.abstract_sort("S")
    flip, a = abstract(kernel, "flip", [sort], sort), variable("x", sort)
    law = kernel.assume(eq(flip(flip(a)), a))
    thrice = kernel.deduce(eq(flip(flip(flip(a))), flip(a)), [law])
    opposite = partial(minus, ZERO)
    concrete = kernel.interpret(thrice, {"S": INT}, {"flip": ((y,), opposite(y))})
    needed = eq(opposite(opposite(x)), x)
    assert concrete.assumptions == {needed}
    proof = kernel.discharge(concrete, kernel.deduce(needed, []))
    assert proves(proof, eq(opposite(opposite(opposite(x))), opposite(x)))


@pytest.mark.parametrize("name", ["Int", "Map", "List", "c", "Unknown"])
def test_refuses_to_interpret_a_sort_that_is_not_abstract(kernel, name):
    lists(kernel)
    abstract(kernel, "c")
    with refused("no abstract sort"):
        kernel.interpret(kernel.assume(TRUE), {name: BOOL}, {})


@pytest.mark.parametrize("name", ["p", "p.y", "f", "nil", "head", "List", "unknown"])
def test_refuses_to_interpret_a_function_that_is_not_abstract(kernel, name):
    lists(kernel)
    pending(kernel)
    p = pending(kernel, "p", [], BOOL)
    laws = define(kernel, Definition(p, (), eq(y, ZERO), "exists", (y,)))["p"]
    with refused("no abstract function"):
        kernel.interpret(laws[1], {}, {name: ((), FALSE)})


@pytest.mark.parametrize(
    ("replacement", "reason"),
    [
        (((x,), y), "free variable"),
        (((ZERO,), ZERO), "not distinct variables"),
        (((x,), TRUE), "wrong sorts"),
        (((), ZERO), "wrong sorts"),
    ],
)
def test_refuses_an_ill_formed_replacement(kernel, replacement, reason):
    g = abstract(kernel, "g", [INT])
    with refused(reason):
        kernel.interpret(kernel.assume(eq(g(x), ZERO)), {}, {"g": replacement})


def test_refuses_to_replace_what_a_definition_rests_on(kernel):
    c, d, e = abstract(kernel, "c"), pending(kernel, "d", []), pending(kernel, "e", [])
    laws = define(kernel, Definition(d, (), c()))["d"] + define(kernel, Definition(e, (), d()))["e"]
    only_assumed = kernel.deduce(TRUE, [kernel.assume(eq(e(), ONE))])
    for proof in (laws[0], kernel.deduce(eq(e(), c()), laws), only_assumed):
        with refused("rests on what is replaced"):
            kernel.interpret(proof, {}, {"c": ((), ZERO)})


def test_refuses_to_replace_what_a_witness_rests_on(kernel):
    c, p = abstract(kernel, "c"), pending(kernel, "p", [], BOOL)
    laws = define(kernel, Definition(p, (), eq(y, c()), "exists", (y,)))["p"]
    facts = [kernel.instantiate(laws[0], {y: c()}), laws[1]]
    proof = kernel.deduce(eq(kernel.functions["p.y"](), c()), facts)
    with refused("rests on what is replaced"):
        kernel.interpret(proof, {}, {"c": ((), ZERO)})


def test_refuses_to_replace_a_sort_that_a_definition_quantifies_over(kernel):
    sort, single = kernel.abstract_sort("S"), pending(kernel, "single", [], BOOL)
    a, b = variable("a", sort), variable("b", sort)
    laws = define(kernel, Definition(single, (), eq(a, b), "forall", (a, b)))["single"]
    with refused("rests on what is replaced"):
        kernel.interpret(laws[0], {"S": INT}, {})


def test_refuses_to_replace_a_sort_within_a_datatype(kernel):
    lists(kernel, of=kernel.abstract_sort("S"))
    with refused("rests on what is replaced"):
        kernel.interpret(kernel.assume(eq(xs, xs)), {"S": INT}, {})


def test_refuses_to_merge_two_variables(kernel):
    sort = kernel.abstract_sort("S")
    related = abstract(kernel, "related", [sort, INT], BOOL)
    proof = kernel.assume(related(variable("x", sort), x))
    with refused("would become one"):
        kernel.interpret(proof, {"S": INT}, {"related": ((x, y), eq(x, y))})


def test_every_refusal_survives_python_without_asserts():
    options = ["-q", "-p", "no:cacheprovider", "-k", "test_refuses_", __file__]
    command = [sys.executable, "-O", "-m", "pytest", *options]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr


def test_refuses_to_let_an_iterator_hide_a_bound_variable():
    kernel, b = Kernel(), variable("b", BOOL)
    some = kernel.declare("some", [], BOOL, abstract=False)
    up, down = kernel.define([Definition(some, (), b, "exists", iter([b]))], None)["some"]
    laws = [
        kernel.instantiate(up, {b: literal(True)}),
        kernel.instantiate(down, {b: literal(False)}),
    ]
    with not_shown():
        kernel.deduce(literal(False), laws)
