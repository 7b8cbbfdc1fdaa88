"""Results as JSON. `docs/commands.md` describes the keys."""

import json
from fractions import Fraction
from typing import Any

from ..checking.evidence import Counterexample, Evidence, Record, Run
from ..games import Game, to_plain
from ..games.numbers import number_text

SCHEMA = 1


def json_text(content: dict[str, Any]) -> str:
    """In ASCII, so that it means the same in any terminal's encoding."""
    return json.dumps({"schema": SCHEMA, **content}, indent=2)


def run_data(run: Run) -> dict[str, Any]:
    return {
        "effort": run.settings.effort,
        "seed": run.settings.seed,
        "budget": run.settings.budget,
        "interrupted": run.interrupted,
        "reused_shards": run.reused_shards,
        "claims": [record_data(record) for record in run.records],
        "skipped": [{"id": s.id, "file": s.file, "reason": s.reason} for s in run.skipped],
    }


def record_data(record: Record) -> dict[str, Any]:
    return {
        "id": record.id,
        "file": record.file or None,
        "statement": record.statement,
        "status": record.status,
        "expected": record.expected,
        "evidence": [_evidence_data(evidence) for evidence in record.evidence],
        "counterexample": counterexample_data(record.counterexample),
    }


def _evidence_data(evidence: Evidence) -> dict[str, Any]:
    finding = evidence.finding
    return {
        "method": evidence.method,
        "subject": evidence.subject,
        "lemma": evidence.lemma,
        "scope": finding.scope,
        "result": finding.result,
        "cases": finding.cases,
        "unmet": finding.unmet,
        "scarce": finding.scarce,
        "declined": finding.declined,
        "detail": finding.detail,
        "seconds": round(evidence.seconds, 3),
        "seed": evidence.seed,
    }


def counterexample_data(counterexample: Counterexample | None) -> dict[str, Any] | None:
    if counterexample is None:
        return None
    return {
        "value": plain(counterexample.case),
        "size": counterexample.size,
        "minimal": counterexample.minimal,
        "scope": counterexample.scope,
        "reason": counterexample.reason,
    }


def plain(case: object) -> object:
    match case:
        case Game():
            return to_plain(case)
        case dict():
            return {str(name): plain(value) for name, value in case.items()}
        case tuple() | list():
            return list(map(plain, case))
        case Fraction():
            return number_text(case)
        case int() | str() | None:
            return case
        case _:
            return repr(case)
