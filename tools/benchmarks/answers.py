"""Reads what each program printed, into facts with shared names."""

import json
import re
from fractions import Fraction


def solve(finished):
    data = json.loads(finished.output)
    outcomes = [[Fraction(payoff) for payoff in outcome] for outcome in data["outcomes"]]
    return {"outcomes": outcomes, "nodes": data["nodes"]}


def walk(finished):
    """A zero-sum game has one backward-induction outcome, so the peer's one is all of them."""
    return {"outcomes": [[Fraction(payoff) for payoff in finished.output.split()]]}


def solve_rules(finished):
    data = json.loads(finished.output)
    outcomes = [[Fraction(payoff) for payoff in outcome] for outcome in data["outcomes"]]
    return {"outcomes": outcomes, "states": data["positions"]}


def walk_states(finished):
    states, *outcome = finished.output.split()
    return {"outcomes": [list(map(Fraction, outcome))], "states": int(states)}


def analyse(finished):
    data = json.loads(finished.output)
    return {"outcome": data["outcome"], "winning moves": sorted(data["winning_moves"])}


def chomp_c(finished, rows, columns):
    """Each bite becomes the row lengths that it leaves."""
    _, bites = finished.output.split("from 0):")
    moves = [
        [columns] * int(row) + ([int(column)] * (rows - int(row)) if int(column) else [])
        for row, column in re.findall(r"\((\d+),(\d+)\)", bites)
    ]
    return {"outcome": "N" if moves else "P", "winning moves": sorted(moves)}


def period(finished):
    data = json.loads(finished.output)
    return {name: data[name] for name in ("status", "preperiod", "period")}


def period_and_values(finished, last_heap):
    """The values end after one period, which gives those of the later heaps."""
    facts = period(finished)
    start, length = facts["preperiod"], facts["period"]
    listed = json.loads(finished.output)["values"]
    values = [
        listed[heap if heap < start else start + (heap - start) % length]
        for heap in range(last_heap + 1)
    ]
    return {**facts, "last value": values[-1], "sum of values": sum(values)}


def octal_c(finished):
    last, total = re.findall(r"= (\d+), sum (\d+)", finished.output)[0]
    return {"last value": int(last), "sum of values": int(total)}


def check(finished):
    def untimed(entry):
        return {key: value for key, value in entry.items() if key != "seconds"}

    text = (finished.folder / "out" / "results.json").read_text(encoding="utf-8")
    results = json.loads(text, object_hook=untimed)
    results["claims"] = [{claim["id"]: claim} for claim in results["claims"]]
    return {"results.json": results, "exit status": finished.status}


def help_page(finished):
    return {"names the commands": {"check", "solve", "analyse"} <= set(finished.output.split())}
