"""From a user's claim to a lemma that the kernel has accepted, or to why there is none."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from ..checking.deadline import deadline
from ..checking.domains import Domain
from ..checking.domains.variation import Scale
from ..checking.engines.proofs import Attempt
from ..checking.predicates import Predicate
from ..checking.settings import Effort
from ..checking.watching.trials import Result, trials
from ..logic import Lemma, NotRunnable, StepFailed, kernel
from ..logic.printing import Printer
from ..logic.running import Machine
from .facts import rule
from .queries import GaveUp
from .reading.claims import Statement, read_claim
from .reading.terms import both, implies
from .reading.values import Unreadable
from .search import Search

_SAMPLES, _TRIES_FOR_A_WITNESS, _STEPS_PER_CASE = 70, 3000, 20_000


def prove(predicate: Predicate, name: str, cited: Sequence[Lemma], seconds: float) -> Attempt:
    end = time.monotonic() + seconds
    try:
        read = read_claim(predicate)
    except (Unreadable, kernel.Refused, StepFailed) as refusal:
        return Attempt(None, f"it cannot be read: {refusal}")
    cases, obstacle = _tested(predicate, read, seconds)
    if obstacle:
        return Attempt(None, obstacle)
    search = Search(end, list(map(read.values_at, cases)), [rule(each) for each in cited])
    with suppress(GaveUp):
        if found := search.prove(name, "", read.given, read.then):
            return Attempt(found, "", read.rows)
    return Attempt(None, f"no proof was found of\n{_goal_left(read)}")


def _small_cases(domain: Domain[Any]) -> Iterator[Any]:
    random, case = Random(0), domain.simplest()
    while True:
        yield case
        if random.random() < 0.2:
            case = domain.simplest()
        case = domain.varied(case, Scale(random, random.choice([2, 4, 16]), 5))


def _tested(predicate: Predicate, read: Statement, seconds: float) -> tuple[list[Any], str]:
    """Some cases, and why there is no point in a search, if there is none.

    Only a case that Python has run shows that the hypotheses can be met.
    """
    cases: dict[str, Any] = {}
    with deadline(10 * seconds) as limit, trials(predicate, Effort.QUICK, limit) as runs:
        for case in islice(_small_cases(predicate.domain), _TRIES_FOR_A_WITNESS):
            if repr(case) not in cases and (len(cases) < _SAMPLES or not runs.cases):
                cases[repr(case)] = case
                if (result := runs.attempt(case, _STEPS_PER_CASE)) is Result.FAILS:
                    return [], "it fails on a small case"
                if result is not Result.COSTLY and not _agrees(read, case, result is Result.HOLDS):
                    return [], f"what was read differs from the predicate on {case!r}"
            if len(cases) >= _SAMPLES and runs.cases:
                break
        is_met = bool(runs.cases)
    return list(cases.values())[
        :_SAMPLES
    ], "" if is_met else "no case was found that meets its hypotheses"


def _agrees(read: Statement, case: Any, is_met: bool) -> bool:
    """As far as the definitions can be run: a quantifier cannot."""
    machine, values = Machine(most_calls=_STEPS_PER_CASE), read.values_at(case)
    for formula, expected in (
        *((each, True) for each in read.given),
        (implies(read.is_safe, read.met if is_met else kernel.builtin("not", read.met)), True),
        (implies(both(read.is_safe, read.met), read.holds), True),
    ):
        with suppress(NotRunnable):
            if machine.value(formula, values) != expected:
                return False
    return True


def _goal_left(read: Statement) -> str:
    goal = kernel.implication(read.given, read.then)
    printer = Printer([goal])
    return "\n".join(f"  {line}" for line in printer.statement(goal, []))
