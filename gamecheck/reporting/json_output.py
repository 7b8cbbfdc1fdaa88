"""Results as JSON. `docs/commands.md` describes the keys."""

import json
from fractions import Fraction
from typing import Any

from ..checking.evidence import Counterexample, Evidence, Record, Run
from ..games import Game, to_plain
from ..games.numbers import number_text

SCHEMA = 1
_CONTAINERS = {dict, list, tuple}


def json_text(content: dict[str, Any]) -> str:
    """In ASCII, so that it means the same in any terminal's encoding."""
    return _indented({"schema": SCHEMA, **content}, "\n")


def _indented(value: object, margin: str) -> str:
    """As `json.dumps` with `indent=2`, which is slow on long lists, as it leaves the C encoder."""
    inner = margin + "  "
    if isinstance(value, dict) and not _CONTAINERS.isdisjoint(map(type, value.values())):
        items = (f"{json.dumps(str(key))}: {_indented(each, inner)}" for key, each in value.items())
        text = f"{{{f',{inner}'.join(items)}}}"
    elif isinstance(value, list | tuple) and not _CONTAINERS.isdisjoint(map(type, value)):
        text = f"[{f',{inner}'.join(_indented(each, inner) for each in value)}]"
    else:
        text = json.dumps(value, separators=(f",{inner}", ": "))
    if value and type(value) in _CONTAINERS:
        return f"{text[0]}{inner}{text[1:-1]}{margin}{text[-1]}"
    return text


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
        "kind": record.kind,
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
        "costly": finding.costly,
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
        "confirmed_by": counterexample.confirmed_by,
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
