"""The checks can fail: each fault put into a copy of the solver refutes the matching theorem."""

import json
import shutil

import pytest
from support import ROOT, gamecheck

FAULTS = {
    "min for max": ("induction.py", "best = max(", "best = min(", "induction.sound"),
    "a dropped tie": ("induction.py", "in reversed(others)", "in []", "induction.complete"),
    "odds ignored": ("induction.py", "sum((p * payoff", "sum((payoff", "induction.exists"),
    "strict for weak": (
        "induction.py",
        "level >= assured",
        "level == assured",
        "induction.counted-outcomes",
    ),
    "sum for product": (
        "strategies.py",
        "prod(moves**nodes",
        "sum(moves**nodes",
        "strategies.product",
    ),
    "or for xor": (
        "heaps.py",
        "(sum(number % 2 for number in numbers) % 2)",
        "any(number % 2 for number in numbers)",
        "nimsum.inverse",
    ),
    "no heap emptied": (
        "heaps.py",
        "for left in range(heap)",
        "for left in range(1, heap)",
        "bouton.theorem",
    ),
    "all for any": ("zermelo.py", "any(below) if", "all(below) if", "zermelo.trichotomy"),
    "edible poison": ("chomp.py", "][1:]", "]", "chomp.two-rows"),
    "misère for normal": ("impartial.py", "else self.misere", "else True", "pn.partition"),
}


BEYOND_SMALL_CASES = {
    "a fifth heap": (
        "heaps.py",
        "enumerate(heaps):\n        for left",
        "enumerate(heaps[:4]):\n        for left",
        "many-heaps",
    ),
    "a fifth move": (
        "induction.py",
        "mover, below)\n                    choose",
        "mover, below[:4])\n                    choose",
        "one-solution",
    ),
    "a fourth player": (
        "induction.py",
        "= best_moves(mover,",
        "= best_moves(min(mover, 2),",
        "one-solution",
    ),
    "a tie at depth 3": (
        "induction.py",
        "in reversed(others))",
        "in reversed(others) if sum(at in game.subtree(n) for n in range(at)) < 3)",
        "one-solution",
    ),
    "a third deviator": (
        "equilibrium.py",
        "profile, root)):",
        "profile, root)[:2]):",
        "one-equilibrium",
    ),
    "a move from four heaps": ("heaps.py", "min(at_most, len", "min(3, at_most, len", "many-heaps"),
    "a fourth place": (
        "heaps.py",
        "digits[: heap + 1]",
        "digits[: min(heap + 1, 4)]",
        "long-codes",
    ),
    "a seventh amount": (
        "heaps.py",
        "sorted(set(amounts))",
        "sorted(set(amounts))[:6]",
        "many-amounts",
    ),
}


def plant(tmp_path, file, right, wrong):
    shutil.copytree(ROOT / "gamecheck", tmp_path / "gamecheck")
    shutil.copytree(ROOT / "theorems", tmp_path / "gamecheck" / "theorems")
    source = tmp_path / "gamecheck" / "games" / file
    text = source.read_text(encoding="utf-8")
    assert text.count(right) == 1
    source.write_text(text.replace(right, wrong), encoding="utf-8")


@pytest.mark.parametrize(
    ("file", "right", "wrong", "comparison"), BEYOND_SMALL_CASES.values(), ids=BEYOND_SMALL_CASES
)
def test_the_definitions_catch_a_fault_beyond_small_cases(tmp_path, file, right, wrong, comparison):
    plant(tmp_path, file, right, wrong)
    options = "--effort", "quick", "--method", "search", "--jobs", 1
    done = gamecheck("check", f"definitions.{comparison}", *options, cwd=tmp_path)
    assert done.returncode == 1
    assert f"definitions.{comparison} is refuted" in done.stdout


@pytest.mark.parametrize(("file", "right", "wrong", "theorem"), FAULTS.values(), ids=FAULTS)
def test_a_fault_refutes_the_matching_theorem(tmp_path, file, right, wrong, theorem):
    plant(tmp_path, file, right, wrong)
    # The proof still stands, as it is about the model; it must not hide the solver's failure.
    methods = ("--method", "enumeration", *("--method", "proof") * (theorem == "nimsum.inverse"))
    done = gamecheck("check", theorem, "--effort", "quick", *methods, "--jobs", 1, cwd=tmp_path)

    (claim,) = json.loads((tmp_path / "reports/partial/results.json").read_bytes())["claims"]
    assert (done.returncode, claim["status"]) == (1, "refuted")
    assert claim["counterexample"]["minimal"]
    assert "Smallest counterexample" in done.stdout
    assert f"Reproduce with: gamecheck check {theorem} --effort quick --seed 0" in done.stdout
