"""The untrusted layer: what it lets an author write, and what it says when a proof is wrong."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, strategies as st
from support import QUICK, ROOT, gamecheck

from gamecheck.catalogue import catalogue
from gamecheck.checking.engines.proofs import KernelProof, lemmas_of
from gamecheck.checking.runner import run_check
from gamecheck.logic import (
    And,
    Assumption,
    Bool,
    Example,
    Exists,
    FormulaError,
    If,
    Int,
    Interpretation,
    Lambda,
    Map,
    Neighbour,
    NotRunnable,
    Real,
    StepFailed,
    abstract_function,
    constant,
    datatype,
    define,
    lemma,
    run,
    updated,
)
from gamecheck.logic.kernel import Refused

n, m = Int.variables("n m")
Stack = datatype("Stack", empty={}, on={"top": Int, "rest": "Stack"})
stack = Stack.variable("stack")
f = abstract_function("f", Int, returns=Int)


@define(Int, returns=Int, decreasing="n")
def double(n):
    return If(n <= 0, 0, double(n - 1) + 2)


@define(Stack, returns=Int, decreasing="stack")
def height(stack):
    return If(stack.is_empty, 0, 1 + height(stack.rest))


def by_induction(proof):
    proof.qed(by=[double, height, proof.hypothesis()])


def finding(stated, settings=QUICK):
    return run_check(KernelProof((stated,)), settings).finding


def failure(stated):
    with pytest.raises(StepFailed) as caught:
        _ = stated.proof
    return caught.value


def test_induction_on_numbers_and_on_datatypes():
    on_numbers = lemma(given=n >= 0, then=double(n) == 2 * n, induction_on=n)(by_induction)
    on_stacks = lemma(then=height(stack) >= 0, induction_on=stack)(by_induction)
    assert [finding(each).result for each in (on_numbers, on_stacks)] == ["proved", "proved"]


def test_an_induction_with_no_base_fails_there():
    failed = failure(lemma(given=n >= 0, then=double(n) == 2 * n + 1, induction_on=n)(by_induction))
    assert (failed.countermodel.variables, failed.countermodel.really_false) == ({"n": "0"}, True)


def test_a_failed_step_names_itself_and_tells_a_missing_reason_from_a_falsehood():
    @lemma(given=stack.is_on, then=height(stack) == 1 + height(stack.rest))
    def unfolding(proof):
        proof.step("one more", proof.goal)

    failed = failure(unfolding)
    assert 'The step "one more" of unfolding (' in str(failed)
    assert failed.countermodel.variables["stack"].startswith("on(")
    assert "a reason may be missing" in str(failed)


@pytest.mark.parametrize(
    ("script", "advice"),
    [
        (lambda proof: proof.step("s", proof.goal), "does not cite the definition of double"),
        (lambda proof: proof.step("s", proof.goal, by=double), "cite the induction hypothesis"),
        (lambda proof: proof.step("s", double(0) == 0, by=double), "cover every case"),
        (lambda proof: proof.qed(by=proof.hypothesis), "Write proof.hypothesis()"),
        (lambda proof: proof.qed(by="double"), "'double' is no reason"),
    ],
)
def test_a_beginners_slip_gets_its_advice_and_a_line_of_her_own_file(script, advice):
    detail = finding(lemma(given=n >= 0, then=double(n) == 2 * n, induction_on=n)(script)).detail
    assert advice in detail
    assert "(test_proofs.py, line" in detail


def test_a_false_step_is_shown_with_the_true_values_of_its_calls():
    found = failure(lemma(given=n == 3, then=double(n) == 7)(lambda _: None)).countermodel
    assert found.calls == {"double(n)": "6"}


@pytest.mark.parametrize("module", ["binary", "2nd-try"])
def test_a_name_can_be_defined_again_in_a_file_of_any_name(module):
    catalogue()  # which has a binary.xor
    for value in (1, 2):
        cell = {"__name__": module, "define": define, "Int": Int}
        exec(f"@define(Int, returns=Int)\ndef xor(a): return a + {value}", cell)
        assert run(cell["xor"](0)) == value


def test_a_fact_from_one_case_holds_only_there():
    @lemma(then=n >= 0)
    def half_a_proof(proof):
        with proof.case("positive", n > 0):
            proof.step("here it holds", proof.goal)

    assert failure(half_a_proof).countermodel.variables == {"n": "−1"}


def test_a_step_that_runs_out_of_time_is_unknown():
    a, b, c = Int.variables("a b c")
    fermat = lemma(given=[a > 0, b > 0], then=a * a * a + b * b * b != c * c * c)(lambda _: None)
    found = finding(fermat, replace(QUICK, time_limit=0.2))
    assert found.result == "unknown"
    assert "time ran out" in found.detail


def test_contradictory_hypotheses_earn_no_proof():
    vacuous = lemma(given=[n > 0, n < 0], then=n == 7)(lambda _: None)
    assert finding(vacuous).result == "unknown"
    with_a_bad_witness = lemma(given=[n > 0, n < 0], then=n == 7, witness=Example({"n": 1}))
    assert finding(with_a_bad_witness(lambda _: None)).result == "error"


def test_contradictory_assumptions_earn_no_proof():
    absurd = Assumption("absurd", f(n) < f(n))

    def result(**options):
        return finding(lemma(then=f(n) == 7, **options)(lambda proof: proof.qed(by=absurd)))

    assert "list it under assuming=" in result().detail
    assert result(assuming=[absurd]).result == "unknown"
    attempt = Example(interpretation=Interpretation({f: lambda x: x}))
    assert result(assuming=[absurd], witness=attempt).result == "error"


def test_a_neighbour_must_really_be_false():
    true_too = Neighbour("it is even", then=double(n) % 2 == 0, false_at=Example({"n": 1}))
    stated = lemma(given=n >= 0, then=double(n) == 2 * n, induction_on=n, neighbour=true_too)
    assert 'The step "the neighbour is false"' in finding(stated(by_induction)).detail


def test_a_lemma_cannot_cite_itself():
    @lemma(then=double(n) == 7)
    def circular(proof):
        proof.qed(by=circular)

    assert "cited in its own proof" in finding(circular).detail


def test_a_definition_must_terminate_and_be_closed():
    @define(Int, returns=Int, decreasing="n")
    def endless(n):
        return endless(n) + 1

    @define(Int, returns=Int)
    def leaky(n):
        return n + m

    assert "endless terminates" in failure(lemma(then=endless(n) == 0)(lambda _: None)).step
    with pytest.raises(Refused, match="free variable m"):
        run(leaky(1))


@pytest.mark.parametrize(
    ("write", "advice"),
    [
        (lambda: n > 0 and m > 0, "And"),
        (lambda: not n > 0, "Not"),
        (lambda: n if n > 0 else m, "If"),
        (lambda: 0 <= n < 9, "chained"),
        (lambda: (n, m) == (m, n), "And"),
        (lambda: And((n, m) == (n, m)), "tuples"),
        (lambda: Real.variable("x") * (1 / 3), "Fraction"),
        (lambda: 2**n, "recursive function"),
        (lambda: n**m, "recursive function"),
        (lambda: (n > 0) & (m > 0), "And"),
        (lambda: define(Int, returns=Int, decreasing=n), "in quotes"),
        (lambda: lemma(then=n == n, induction_on="n"), "without quotes"),
    ],
)
def test_python_syntax_that_would_rewrite_a_formula_says_what_to_write(write, advice):
    with pytest.raises(FormulaError, match=advice):
        write()


@given(st.integers(-20, 20), st.integers(-6, 6).filter(bool))
def test_division_is_pythons_in_running_and_in_proving(a, b):
    assert (run(n // m, n=a, m=b), run(n % m, n=a, m=b)) == divmod(a, b)
    agrees = And(constant(a) // b == a // b, constant(a) % b == a % b)
    assert lemma(then=agrees)(lambda _: None).proof.formula is agrees.term


def test_running_refuses_what_the_logic_leaves_open():
    @define(Int, returns=Bool)
    def is_even(n):
        return Exists(m, n == 2 * m)

    assert [run(is_even(k), {is_even: lambda k: range(k + 1)}) for k in (3, 4)] == [False, True]
    assert run(constant(Fraction(1, 2)) + 1) == Fraction(3, 2)
    for open_value in (is_even(4), Stack.empty.top, constant(1) // 0, f(1)):
        with pytest.raises(NotRunnable):
            run(open_value)


def test_running_goes_deeper_than_pythons_stack(monkeypatch):
    monkeypatch.setattr("gamecheck.logic.running._DEEPEST", 5000)

    @define(Int, returns=Stack, decreasing="n")
    def pile(n):
        return If(n <= 0, Stack.empty, Stack.on(n, pile(n - 1)))

    @define(Map(Int, Int), Int, returns=Int, decreasing="n")
    def last_stored(table, n):
        return If(n <= 0, table[0], last_stored(updated(table, 0, n), n - 1))

    @define(Int, returns=Map(Int, Int))
    def doubles(n):
        return Lambda(m, double(m + n))

    table = Map(Int, Int).variable("table")

    @define(Int, returns=Bool)
    def is_reached(n):
        return Exists(table, last_stored(table, n) == table[1])

    assert (run(double(3000)), run(doubles(1))(2000)) == (6000, 4002)
    assert run(And(height(pile(2000)) == 2000, pile(2000) != pile(1999)))
    new_maps = {is_reached: lambda _: (lambda _, k=k: k for k in range(2))}
    assert run(is_reached(1000), new_maps) is True
    with pytest.raises(NotRunnable, match="one inside another"):
        run(double(10**30))


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        ((n + 1) ** 2 == m, "(n + 1) · (n + 1) = m"),
        (n - (m - 1) == n - m + 1, "n − (m − 1) = n − m + 1"),
        ((n + 1) * m != n % (m + 1), "(n + 1) · m ≠ n % (m + 1)"),
        ((n > 0) == And(m > 0, stack.is_empty), "0 < n ↔ 0 < m ∧ stack.is_empty"),
        (If(n > 0, n, m) + 1 >= stack.rest.top, "stack.rest.top ≤ (if 0 < n then n else m) + 1"),
    ],
)
def test_formulas_print_with_the_brackets_that_they_need(formula, text):
    assert repr(formula) == text


PROVED = {
    "induction": "exists sound complete unique-without-ties zero-sum-value ordinal",
    "zermelo": "trichotomy determinacy quantifiers strategic-form",
    "pn": "partition",
    "group": "cancellation unique-identity unique-inverse integers non-zero-reals matrices",
    "nimsum": "closure associative commutative identity inverse cancellation",
    "bouton": "theorem winning-move odd-moves",
    "chomp": "first-player-wins square two-rows",
    "strategies": "product uniform-tree mixed",
    "grundy": "p-iff-zero sum",
    "subtraction": "consecutive periodicity",
    "octal": "periodicity",
    **dict.fromkeys(["misere-nim", "moore", "wythoff"], "theorem"),
}


def test_every_core_theorem_has_a_proof_and_every_proof_a_false_neighbour():
    proved = {claim.id: lemmas_of(claim) for claim in catalogue() if lemmas_of(claim)}
    assert {f"{topic}.{name}" for topic in PROVED for name in PROVED[topic].split()} <= set(proved)
    assert [name for name in proved if not any(each.neighbour for each in proved[name])] == []


def test_show_prints_the_formal_statement_and_the_steps(tmp_path):
    shown = gamecheck("show", "nimsum.associative", "--lemmas", cwd=tmp_path).stdout
    assert "xor(xor(a, b), c) = xor(a, xor(b, c))" in shown
    assert "xor(a: Int, b: Int) := if" in shown
    assert "• the last digits agree" in shown
    assert "Lemma closure" in shown


def test_a_users_proof_is_checked_and_a_broken_one_explained(tmp_path):
    source = (ROOT / "examples" / "my_proof.py").read_text(encoding="utf-8")
    (tmp_path / "good.py").write_text(source, encoding="utf-8")
    (tmp_path / "bad.py").write_text(source.replace("n <= 0, 0,", "n <= 0, 1,"), encoding="utf-8")
    done = gamecheck("check", "good.py", "bad.py", "--json", cwd=tmp_path, PYTHONOPTIMIZE="1")
    good, bad = json.loads(done.stdout)["claims"]
    assert (done.returncode, good["status"], bad["status"]) == (1, "proved", "error")
    assert 'The step "the empty sum is 0"' in bad["evidence"][0]["detail"]
    assert "n = 0" in bad["evidence"][0]["detail"]
    assert "odd_sum(n) = n · n" in (tmp_path / "reports/partial/report.html").read_text("utf-8")
