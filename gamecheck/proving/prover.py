"""From a user's claim to a lemma that the kernel has accepted, or to why there is none."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any

from ..checking.claims import Claim
from ..checking.deadline import deadline
from ..checking.domains import Domain
from ..checking.domains.variation import Scale
from ..checking.engines.proofs import Attempt
from ..checking.predicates import Predicate
from ..checking.settings import Effort
from ..checking.watching.trials import Result, trials
from ..logic import Lemma, StepFailed, kernel
from ..logic.kernel import Term
from ..logic.printing import Printer
from .attempts import Goal, Prover
from .facts import rule
from .queries import GaveUp
from .reading.claims import Statement, read_claim
from .reading.generated import GENERATED
from .reading.terms import both, implies, is_a, negation
from .reading.values import Unreadable
from .search import by_any_induction, search
from .testing import Tester

_SECONDS_TO_TEST = 10
_SAMPLES, _TRIES_FOR_A_WITNESS, _STEPS_PER_CASE = 70, 3000, 20_000


def prove(
    predicate: Predicate, name: str, cited: Sequence[Lemma | Claim], seconds: float
) -> Attempt:
    """A claim that is cited is proved first, and then serves as a lemma."""
    prover = Prover(time.monotonic() + seconds, [rule(x) for x in cited if isinstance(x, Lemma)])
    definitions: dict[object, Any] = {}
    rows: dict[str, str] = {}
    for other in cited:
        if isinstance(other, Claim) and other.predicate:
            first = _proved(prover, other.predicate, other.id, definitions)
            if first.lemma is None:
                return Attempt(None, f"it cites {other.id}, and there {first.obstacle}")
            prover.rules.append(rule(first.lemma))
            rows |= first.rows
    found = _proved(prover, predicate, name, definitions)
    return found._replace(rows=rows | dict(found.rows))


def _proved(
    prover: Prover, predicate: Predicate, name: str, definitions: dict[object, Any]
) -> Attempt:
    try:
        read = read_claim(predicate, definitions)
    except (Unreadable, kernel.Refused, StepFailed) as refusal:
        return Attempt(None, f"it cannot be read: {refusal}")
    cases, obstacle = _tested(predicate, read)
    if obstacle:
        return Attempt(None, obstacle)
    goal, own = Goal(re.sub(r"\W", "_", name), read.given, read.then), prover.as_it_stands()
    left = read.then
    with suppress(GaveUp):
        if found := search(own, goal, list(map(read.values_at, cases))):
            return Attempt(found, "", read.rows)
        parts = read.is_safe.arguments if is_a("and", read.is_safe) else [read.is_safe]
        unsettled = (
            each for each in parts if not by_any_induction(own, goal._replace(then=each), (2,))
        )
        if (duty := next(unsettled, None)) is not None:
            return Attempt(
                None,
                f"it was not shown never to raise. That needs:\n{_goal_text(read.given, duty)}",
            )
        left = implies(read.met, read.holds)
    return Attempt(None, f"no proof was found of:\n{_goal_text(read.given, left)}")


def _small_cases(domain: Domain[Any]) -> Iterator[Any]:
    random, case = Random(0), domain.simplest()
    while True:
        yield case
        if random.random() < 0.2:
            case = domain.simplest()
        case = domain.varied(case, Scale(random, random.choice([2, 4, 16]), 5))


def _tested(predicate: Predicate, read: Statement) -> tuple[list[Any], str]:
    """Some cases, and why there is no point in a search, if there is none.

    Only a case that Python has run shows that the hypotheses can be met.
    """
    cases: dict[str, Any] = {}
    with deadline(_SECONDS_TO_TEST) as limit, trials(predicate, Effort.QUICK, limit) as runs:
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
    """As far as the definitions can be run."""
    tester, values = Tester(), read.values_at(case)
    as_python_found = both(read.met, read.holds) if is_met else negation(read.met)
    expected = (*read.given, implies(read.is_safe, as_python_found))
    return all(tester.value_or_none(each, values) is not False for each in expected)


def _goal_text(given: Sequence[Term], then: Term) -> str:
    goal = kernel.implication(given, then)
    printer = Printer([goal])
    own = (line for line in printer.vocabulary_lines(lambda name: name.startswith(GENERATED)))
    return "\n".join(
        f"  {line}" for line in (*printer.statement(goal, []), *(f"where {line}" for line in own))
    )
