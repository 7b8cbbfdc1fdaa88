"""Homework as it is set, and faults that need a repeated subtree."""

from functools import reduce
from operator import xor

import pytest
from support import DATA, gamecheck

from gamecheck import InputError, audit


def minimax(tree, sign=1):
    if not isinstance(tree, list):
        return tree
    return sign * max(sign * minimax(child, -sign) for child in tree)


def best_index(tree):
    return max(range(len(tree)), key=lambda n: minimax(tree[n], -1))


def in_turns(tree, mover=0):
    if isinstance(tree, tuple):
        return tree
    return max((in_turns(child, 1 - mover) for child in tree), key=lambda paid: paid[mover])


def outcome(tree):
    if isinstance(tree, tuple):
        return tree
    return max(
        map(outcome, reversed(tree["moves"].values())), key=lambda paid: paid[tree["player"]]
    )


def best_name(tree):
    return max(tree["moves"], key=lambda move: outcome(tree["moves"][move])[tree["player"]])


def take(heaps):
    total = reduce(xor, heaps)
    return next(((n, h - (h ^ total)) for n, h in enumerate(heaps) if h ^ total < h), None)


def take_something(heaps):
    return take(heaps) or (heaps.index(max(heaps)), 1)


def misere_take(heaps):
    large = [n for n, heap in enumerate(heaps) if heap > 1]
    if len(large) == 1:
        return large[0], heaps[large[0]] - (heaps.count(1) + 1) % 2
    return take_something(heaps) if large else (heaps.index(1), 1)


def wins_misere(heaps):
    return (reduce(xor, heaps) != 0) == (max(heaps) > 1)


SET_WORK = [
    ("minimax", minimax, "nested_lists"),
    ("minimax", best_index, "nested_lists best_move"),
    ("backward-induction", in_turns, "nested_lists"),
    ("backward-induction", best_name, "best_move"),
    ("nim-move", take, "heap_amount"),
    ("nim-move", misere_take, "heap_amount any_move_when_lost misere"),
    ("nim-outcome", wins_misere, "misere"),
]


@pytest.mark.parametrize(("task", "function", "options"), SET_WORK)
def test_it_passes_with_the_options_that_its_failure_names(task, function, options):
    failed = audit(task, function, effort="quick")
    (hint,) = (each.message for each in failed.observations if each.kind == "convention")
    flags = " ".join(f"--{name.replace('_', '-')}" for name in options.split())
    assert not failed.passed
    assert hint.endswith(f"add {flags}.")
    assert audit(task, function, effort="quick", **dict.fromkeys(options.split(), True)).passed


@pytest.mark.parametrize(
    ("task", "function", "options", "right"),
    [
        ("minimax", lambda tree: 0, "nested_lists best_move", ["1"]),
        (
            "nim-move",
            lambda h: take(h) or (0, 0),
            "heap_amount any_move_when_lost",
            ["any legal move"],
        ),
    ],
)
def test_a_wrong_answer_fails_under_a_convention_too(task, function, options, right):
    result = audit(task, function, effort="quick", **dict.fromkeys(options.split(), True))
    assert (result.status, result.right_answers) == ("refuted", right)
    assert "convention" not in [each.kind for each in result.observations]


def test_an_option_of_another_task_is_refused(tmp_path):
    with pytest.raises(InputError, match="--misere is for nim-outcome and nim-move"):
        audit("minimax", minimax, misere=True)
    done = gamecheck("audit", "minimax", "x.py:f", "--nested-lists", "--chance", cwd=tmp_path)
    assert (done.returncode, "cannot hold chance" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("task", "fault"),
    [
        ("minimax", "key_without_mover"),
        ("minimax", "bound_as_value"),
        ("backward-induction", "sorted_leaves"),
    ],
)
def test_a_faulty_cache_is_caught_and_its_twin_passes(task, fault):
    wrong, right = (
        audit(task, f"{DATA}/cached_solvers.py:{kind}_{fault}", effort="quick")
        for kind in ("wrong", "right")
    )
    assert (wrong.status, right.passed) == ("refuted", True)
    assert wrong.counterexample.size <= 7


def test_pruning_that_four_leaves_expose():
    wrong, right = (
        audit("minimax", f"{DATA}/chance_cutoff.py:{name}", chance=True, effort="quick")
        for name in ("wrong", "right")
    )
    assert (wrong.counterexample.size, wrong.counterexample.minimal, right.passed) == (
        4,
        True,
        True,
    )
