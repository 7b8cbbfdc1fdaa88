"""Runs the checks of claims in this process. `sharding` runs them in others."""

import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from typing import TypeVar

from .._runtime.arguments import require, require_choice, require_integer, require_seconds
from .._runtime.user_code import describe_exception
from .._runtime.z3_calls import one_thread_at_a_time
from ..games import LimitError
from .claims import Check, Claim
from .engines.game_files import OnGameFile
from .engines.proofs import FoundProof
from .evidence import Evidence, Finding, Record, Run, Skip, Status
from .memory import Remembered, folder_of
from .predicates import BrokenCheckError
from .settings import Effort, Settings

T = TypeVar("T")


def check(
    claim: Claim, *, effort: str = "standard", seed: int = 0, time_limit: float | None = None
) -> Record:
    """Runs every check of one claim, in this process."""
    require("claim", claim, Claim, "a function marked @claim")
    require_choice("effort", effort, list(Effort))
    require_integer("seed", seed, None)
    if time_limit is not None:
        require_seconds("time_limit", time_limit)
    settings = Settings(Effort(effort), seed, time_limit)
    return claim.record(_evidence_for(claim, settings))


def run_claims(claims: Sequence[Claim], settings: Settings) -> Run:
    found = {claim: _evidence_for(claim, settings) for claim in claims}
    return gather(found, settings)


def _evidence_for(claim: Claim, settings: Settings) -> list[Evidence]:
    checks = checks_of(claim, settings)
    proofs = {n: run_check(x, settings) for n, x in enumerate(checks) if isinstance(x, FoundProof)}
    settings = after(proofs.values(), settings)
    return [proofs.get(n) or run_check(each, settings) for n, each in enumerate(checks)]


def after(proofs: Iterable[Evidence], settings: Settings) -> Settings:
    return replace(settings, is_proved=any(each.finding.is_of_the_predicate for each in proofs))


def gather(evidence: dict[Claim, list[Evidence]], settings: Settings) -> Run:
    """A game file that a claim declines is a skip, and no evidence."""
    records, skipped = [], []
    for claim, found in evidence.items():
        if settings.games:
            files = zip(settings.games, found, strict=False)
            declined = ((name, e.finding.detail) for (name, _), e in files if e.finding.declined)
            skipped += [Skip(claim.id, *each) for each in declined]
            found = [each for each in found if not each.finding.declined]
        if found:
            records.append(claim.record(found))
    return Run(settings, records, skipped)


@one_thread_at_a_time()
def run_check(check: Check, settings: Settings) -> Evidence:
    start = time.perf_counter()
    finding = guarded(lambda: check.run(settings), check, settings)
    return evidence_of(check, finding, settings, time.perf_counter() - start)


def guarded(work: Callable[[], T], check: Check, settings: Settings) -> T | Finding:
    """Whatever goes wrong becomes a finding that shows nothing."""
    try:
        # Standard output is kept for the results, whatever a predicate prints.
        with redirect_stdout(sys.stderr):
            return work()
    except LimitError as limit:
        return Finding(Status.UNKNOWN, check.plan(settings), detail=str(limit))
    except BrokenCheckError as error:
        return Finding.broken(str(error))
    except Exception as error:
        return Finding.broken(describe_exception(error))


def evidence_of(check: Check, finding: Finding, settings: Settings, seconds: float) -> Evidence:
    seed = settings.seed if check.seeded else None
    return Evidence(check.method, check.subject, finding, seconds, seed, check.lemma)


def checks_of(claim: Claim, settings: Settings) -> Sequence[Check]:
    if settings.games:
        return (
            [OnGameFile(claim.predicate, *file) for file in settings.games]
            if claim.predicate
            else []
        )
    if settings.methods:
        return [check for check in claim.checks if check.method in settings.methods]
    if claim.predicate and claim.file and folder_of(claim).is_dir():
        return [Remembered(claim.predicate, folder_of(claim)), *claim.checks]
    return claim.checks
