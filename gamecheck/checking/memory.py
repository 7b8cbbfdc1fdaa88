"""Counterexamples to a user's claims, kept beside the claims so that they are tried first."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from .._runtime.files import write_whole
from ..errors import InputError
from ..games import Board, Game, from_plain, to_plain
from .claims import Check, Claim
from .deadline import OutOfTime, deadline
from .evidence import Counterexample, Finding
from .predicates import Predicate
from .settings import Effort, Settings
from .watching.trials import Result, trials

_VERSION = 1
_STEPS_PER_CASE = 30_000_000
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


def file_stem(claim_id: str) -> str:
    stem = re.sub(r"[^\w.-]", "_", claim_id).lstrip(".")
    return f"_{stem}" if _WINDOWS_DEVICE.match(stem) else stem


def folder_of(claim: Claim) -> Path:
    file = Path(claim.file)
    return file.parent / ".gamecheck" / file.stem / file_stem(claim.id)


def _domain_key(predicate: Predicate) -> str:
    """For a domain that cannot tell whether it contains a case."""
    domain = predicate.domain
    return f"{domain.sampled_scope}; {domain.scope_up_to(domain.largest_size(Effort.STANDARD))}"


def remember(claim: Claim, method: str, counterexample: Counterexample, settings: Settings) -> None:
    """Nothing is kept from a user's strategy, since no one could tell later that it has changed."""
    if claim.predicate and claim.predicate.domain.is_listed:
        with suppress(TypeError):  # a user's own domain may hold values that have no written form
            case = _encoded(counterexample.case)
            stored = {"version": _VERSION, "domain": _domain_key(claim.predicate), "case": case}
            stored["found_with"] = counterexample.found_with or (settings.effort, settings.seed)
            write_whole(folder_of(claim) / f"{method}.json", json.dumps(stored) + "\n")


@dataclass
class Remembered(Check):
    method = "remembered"

    predicate: Predicate
    folder: Path

    def plan(self, settings: Settings) -> str:
        return "the counterexamples of earlier runs"

    def run(self, settings: Settings) -> Finding:
        size = self.predicate.domain.size
        cases = sorted(self._cases(), key=lambda each: size(each[0]))
        with (
            suppress(OutOfTime),
            deadline(settings.seconds_per_check) as limit,
            trials(self.predicate, settings.effort, limit) as runs,
        ):
            for case, found_with in cases:
                if runs.attempt(case, _STEPS_PER_CASE) is Result.FAILS:
                    finding = runs.refuted(case, self.plan(settings), minimal=False)
                    found = finding.counterexample
                    dated = found and replace(found, found_with=found_with)
                    return replace(finding, counterexample=dated)
        return Finding.declining("no counterexample of an earlier run was seen to fail again")

    def _cases(self) -> list[tuple[object, tuple[Effort, int] | None]]:
        cases = []
        for path in sorted(self.folder.glob("*.json")):
            # A file that cannot be read costs only the head start.
            with suppress(OSError, InputError, ValueError, LookupError, TypeError, ArithmeticError):
                stored = json.loads(path.read_bytes())
                case, run = _decoded(stored["case"]), stored.get("found_with")
                if stored["version"] == _VERSION and self._is_covered(case, stored["domain"]):
                    cases.append((case, run and (Effort(run[0]), int(run[1]))))
        return cases

    def _is_covered(self, case: object, key: str) -> bool:
        """A case from another domain could refute a claim that no longer covers it."""
        domain = self.predicate.domain
        if domain.grows:
            return domain.contains(case)
        return domain.is_listed and key == _domain_key(self.predicate)


def _encoded(case: object) -> object:
    match case:
        case Game():
            return {"game": to_plain(case)}
        case Board():
            return {"board": list(case)}
        case Fraction():
            return {"fraction": [case.numerator, case.denominator]}
        case dict():
            return {"named": [[name, _encoded(value)] for name, value in case.items()]}
        case tuple() if type(case) is tuple:
            return list(map(_encoded, case))
        case int() | str():
            return case
    raise TypeError(type(case))


def _decoded(data: Any) -> object:
    match data:
        case {"game": game}:
            return from_plain(game)
        case {"board": sides}:
            return Board(*sides)
        case {"fraction": terms}:
            return Fraction(*terms)
        case {"named": values}:
            return {name: _decoded(value) for name, value in values}
        case list():
            return tuple(map(_decoded, data))
        case int() | str():
            return data
    raise TypeError(type(data))
