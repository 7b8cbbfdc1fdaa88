"""The tests that a claim becomes."""

import base64
import os
import pickle
import sys
from functools import cache
from itertools import takewhile
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

from .._runtime.declarations import DECLARED
from ..checking.claims import Claim, is_built_in
from ..checking.evidence import Evidence, ExitStatus, Record, Status
from ..checking.loading import users_claims
from ..checking.runner import after, checks_of, run_check
from ..checking.settings import Effort, Settings
from ..reporting.explain import evidence_line, record_text
from ..reporting.saving import keep_counterexample

RESULT = "gamecheck_result"
"""The attribute that carries a test's evidence on its report, across xdist's processes."""


def settings_from(config: pytest.Config) -> Settings:
    return Settings(
        Effort(config.getoption("gamecheck_effort")), config.getoption("gamecheck_seed")
    )


def items_for(collector: pytest.Module, name: str, value: object) -> list[pytest.Item] | None:
    """For all that the module states, and for a claim or a list of claims that it imports."""
    if name == DECLARED:
        claims = users_claims(collector.obj)
    elif isinstance(value, list | tuple) and value and all(isinstance(c, Claim) for c in value):
        claims = list(value)
    elif isinstance(value, Claim):
        claims = [value]
    else:
        return None
    if name != DECLARED:
        found = _found_before(collector.obj, name)
        claims = [claim for claim in dict.fromkeys(claims) if claim not in found]
    items: list[pytest.Item] = []
    for claim in claims:
        if not is_built_in(claim.module):
            claim.file = _short_path(
                getattr(sys.modules.get(claim.module), "__file__", None) or collector.path
            )
        for method in claim.methods:
            name = f"{claim.id}[{method}]"
            # pytest 9.2 matches a name with brackets to a last failure only if it parses the id.
            place = {"name": name, "nodeid": f"{collector.nodeid}::{name}"}
            items.append(ClaimTest.from_parent(collector, claim=claim, method=method, **place))
    return items


def _found_before(module: ModuleType, name: str) -> set[Claim]:
    """What the module states, or has under an earlier name. pytest may collect it many times."""
    found = set(getattr(module, DECLARED, ()))
    for _, value in takewhile(lambda entry: entry[0] != name, vars(module).items()):
        values = value if isinstance(value, list | tuple) else [value]
        if all(isinstance(each, Claim) for each in values):
            found.update(values)
    return found


def repeated(selected: list[pytest.Item]) -> list[pytest.Item]:
    """A claim that several selected files have runs once: where it is stated, if that is one."""
    tests = [item for item in selected if isinstance(item, ClaimTest)]
    kept: dict[tuple[Claim, str], ClaimTest] = {}
    for test in tests:
        is_at_home = test.claim in getattr(test.parent.obj, DECLARED, ())  # type: ignore[union-attr]
        if is_at_home or (test.claim, test.method) not in kept:
            kept[test.claim, test.method] = test
    return [test for test in tests if kept[test.claim, test.method] is not test]


def _short_path(path: str | Path) -> str:
    return os.path.relpath(path) if Path(path).is_relative_to(Path.cwd()) else str(path)


@cache
def _evidence(claim: Claim, method: str, settings: Settings) -> list[Evidence]:
    checks = [check for check in checks_of(claim, settings) if check.method == method]
    is_users = claim.predicate and claim.predicate.is_users
    if is_users and settings.waits_for_a_proof and any(check.grows for check in checks):
        settings = after(_evidence(claim, "proof", settings), settings)
    return [run_check(check, settings) for check in checks]


class ClaimTest(pytest.Item):
    def __init__(self, *, claim: Claim, method: str, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.claim, self.method = claim, method

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name

    def runtest(self) -> None:
        claim, settings = self.claim, settings_from(self.config)
        earlier = (
            _evidence(claim, "remembered", settings) if self.method == claim.methods[0] else []
        )
        evidence = [*earlier, *_evidence(claim, self.method, settings)]
        record = claim.record(evidence)
        setattr(self, RESULT, base64.b64encode(pickle.dumps(record)).decode())
        saved = keep_counterexample(claim, record, settings)
        if all(each.finding.declined for each in evidence):
            pytest.skip(evidence[-1].finding.detail)
        if claim.expected == "fails" and record.status not in (Status.REFUTED, Status.ERROR):
            record = self._unless_refuted_otherwise(settings)
        elif all(each.supports or each.finding.declined for each in evidence):
            for scarce in (each for each in evidence if each.finding.scarce):
                self.warn(pytest.PytestWarning(f"{claim.id}: {evidence_line(scarce)}"))
            return
        if record.exit_status is not ExitStatus.AS_EXPECTED:
            pytest.fail(record_text(record, settings, saved), pytrace=False)

    def _unless_refuted_otherwise(self, settings: Settings) -> Record:
        """One method may miss what another finds; a false claim fails only if all do."""
        evidence: list[Evidence] = []
        for method in self.claim.methods:
            evidence += _evidence(self.claim, method, settings)
            if self.claim.record(evidence).status is Status.REFUTED:
                pytest.skip(f"{self.claim.id} survives {self.method}, but {method} refutes it")
        return self.claim.record(evidence)
