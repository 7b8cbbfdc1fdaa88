"""One test for each claim and method, so that `pytest -k bouton` checks Bouton's theorems."""

import pytest

from gamecheck.catalogue import catalogue
from gamecheck.checking.evidence import SUPPORTING, ExitStatus
from gamecheck.checking.runner import run_check
from gamecheck.reporting.explain import record_text


@pytest.mark.parametrize(
    ("claim", "method"),
    [pytest.param(c, method, id=f"{c.id}-{method}") for c in catalogue() for method in c.methods],
)
def test_claim(claim, method, check_settings):
    checks = [check for check in claim.checks if check.method == method]
    record = claim.record([run_check(check, check_settings) for check in checks])
    survived = all(evidence.finding.result in SUPPORTING for evidence in record.evidence)
    if claim.expected == "holds" and survived:
        return
    if claim.expected == "fails" and survived and method == "hypothesis":
        pytest.skip(f"{claim.id} survives this sample; its enumeration test must refute it")
    if record.exit_status is not ExitStatus.AS_EXPECTED:
        pytest.fail(record_text(record, check_settings), pytrace=False)
