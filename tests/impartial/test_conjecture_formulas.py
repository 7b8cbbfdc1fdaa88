"""A formula means what Python says it means: in the evaluator, in the logic, and in Z3."""

import math
import random
from contextlib import suppress

import pytest
import z3

from gamecheck.errors import InputError
from gamecheck.impartial.conjecture.obligations import by_remainders
from gamecheck.impartial.formulas.encoding import BitVectors, Integers, inlined, needs_bits
from gamecheck.impartial.formulas.parsing import parse_formula
from gamecheck.impartial.formulas.translation import translate
from gamecheck.logic import And, Expr, run
from gamecheck.proving.clock import Clock

SHAPES = [
    *(f"({{}} {sign} {{}})" for sign in ["+", "-", "*", "//", "%", "^", "&", "|", "and", "or"]),
    *(f"({{}} {sign} {{}})" for sign in ["<", "<=", ">", ">=", "==", "!="]),
    *(f"({{}} {end})" for end in ["% 3", "% 8", "// 4", "// -3", "% -4", "** 2", "<< 2", ">> 1"]),
    *(f"({{}} % 5 {sign} {{}})" for sign in "^&|"),
    *(f"({{}} % 5 {sign} {{}} % 3)" for sign in "^&|"),
    *(f"({{}} {sign} 13)" for sign in "^&|"),
    "({} < {} <= {})",
    "({} == {} != {})",
    "({} and {} and {})",
    "({} or {} or {})",
    "({} if {} else {})",
    "({} in ({}, {}))",
    "({} not in [{}, 1])",
    "({} <= {} in {{{}, 2}})",
    "({} in range({}))",
    "({} in range({}, {}, 2))",
    "(({}, {}) in (({}, 1), (0, {})))",
    "(({}, {}) != ({}, {}))",
    "(not {})",
    "(-{})",
    "(~{})",
    "abs({})",
    "isqrt({})",
    "min({}, {})",
    "max({}, {}, {})",
]


def random_formula(chooser, depth):
    if depth == 0 or chooser.random() < 0.15:
        return chooser.choice(["a", "b", "a", "b", "a", "b", "0", "1", "2", "7", "True"])
    shape = chooser.choice(SHAPES)
    return shape.format(*(random_formula(chooser, depth - 1) for _ in range(shape.count("{}"))))


def by_python(text, a, b):
    """The formula's value, or None where it has none."""
    with suppress(ZeroDivisionError, ValueError):
        return eval(text, {"isqrt": math.isqrt, "a": a, "b": b})
    return None


def cases(seed, formulas, positions, largest):
    """Half of the formulas are tested for their exact value, and not only for their truth."""
    chooser = random.Random(seed)
    for n in range(formulas):
        text = SHAPES[n % len(SHAPES)]
        text = text.format(*(random_formula(chooser, 2) for _ in range(text.count("{}"))))
        for _ in range(positions):
            a, b = (chooser.randint(0, chooser.choice([2, 9, largest])) for _ in "ab")
            value = by_python(text, a, b)
            if value is not None and chooser.random() < 0.5:
                yield f"{text} == {value}", a, b, True
            else:
                yield text, a, b, None if value is None else bool(value)


def test_the_evaluator_and_the_logic_agree_with_python():
    seen = set()
    for text, a, b, expected in cases(1, 4 * len(SHAPES), 3, 2**12):
        formula = parse_formula(text, 2)
        logic = translate(formula)
        seen.add(expected)
        assert run(logic.fault, a=a, b=b) == (expected is None), (text, a, b)
        if expected is None:
            with pytest.raises(InputError, match=f"at a = {a}, b = {b}"):
                formula.holds((a, b))
        else:
            assert formula.holds((a, b)) == expected, (text, a, b)
            assert run(logic.holds, a=a, b=b) == expected, (text, a, b)
    assert seen == {True, False, None}


@pytest.mark.parametrize("in_bits", [False, True])
def test_z3s_encodings_agree_with_python(in_bits):
    checked = 0
    for text, a, b, expected in cases(2, len(SHAPES), 2, 63):
        logic = translate(parse_formula(text, 2))
        (x, y), holds, fault = logic.heaps, inlined(logic.holds.term), inlined(logic.fault.term)
        if not in_bits and (needs_bits(holds) or needs_bits(fault)):
            continue
        encoding = BitVectors(6, Clock(600)) if in_bits else Integers(Clock(600))
        here, fault = encoding.encode(And(x == a, y == b).term), encoding.encode(fault)
        right = (
            fault if expected is None else z3.And(z3.Not(fault), encoding.encode(holds) == expected)
        )
        assert encoding.solve(z3.And(here, right), [x.term, y.term]) == (a, b), text
        checked += 1
    assert checked > len(SHAPES)


def test_a_guarded_root_hides_no_position():
    logic = translate(parse_formula("n > 5 or isqrt(5 - n) == 1"))
    for n in range(6, 256, 7):
        encoding = BitVectors(8, Clock(600))
        wanted = encoding.encode(And(logic.holds, logic.heaps[0] == n).term)
        assert encoding.solve(wanted, [logic.heaps[0].term]) == (n,)


@pytest.mark.parametrize(
    "text", ["(n - 3) % 17 in (0, 2)", "(n + 30) % 13 < n // 9", "(n - 1) % -20 == -1"]
)
def test_a_subtraction_is_rightly_put_in_remainders(text):
    logic = translate(formula := parse_formula(text))
    rewritten = by_remainders(logic.holds.term)
    assert rewritten is not logic.holds.term
    assert all(run(Expr(rewritten), n=n) == formula.holds((n,)) for n in range(90))


@pytest.mark.parametrize(
    ("text", "heaps", "names"),
    [("n > 0", None, "n"), ("b == a", None, "ab"), ("a == c", 4, "abcd"), (" 1\n", None, "n")],
)
def test_there_are_as_many_heaps_as_letters(text, heaps, names):
    assert parse_formula(text, heaps).names == tuple(names)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("a = b", "Write == to compare"),
        ("n % 7 in (0, 2", "column 10"),
        ("n / 2 == 1", "write //"),
        ("n < 1e15", "10\\*\\*15"),
        ("x == y", "`x` is no heap"),
        ("n == a", "n is for a single heap"),
        ("a == c", "has c but no b"),
        ("n in (0)", "cannot follow `in`"),
        ("n is 0", "uses `is`"),
        ("(a, b) == 0", "different lengths"),
        ("(a, b) < (1, 2)", "orders tuples"),
        ("2 ** n == 1", "constant natural number"),
        ("n == 2 ** -1", "constant natural number"),
        ("n == 9 ** 9 ** 9", "too large"),
        ("n == 1 << 10**12", "too large"),
        ("min(n)", "two numbers or more"),
        ("print(n)", "unknown function"),
        ("n.real", "cannot be part"),
        ("'n'", "cannot be part"),
        ("n + (1, 2)", "where a number is needed"),
        ("n\0", "formula, column"),
        ("-" * 300 + "n", "nested more than"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_formula_gets_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_formula(text)
