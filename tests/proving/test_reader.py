"""The reader is trusted, so what it reads is run beside Python."""

import runpy
from collections import Counter
from random import Random

import programs
import pytest

from gamecheck import Games, Integers, Lists, Profiles
from gamecheck.checking.answers import UnmetError
from gamecheck.checking.deadline import OutOfTime, deadline
from gamecheck.checking.domains.products import domain_of
from gamecheck.checking.domains.variation import Scale
from gamecheck.checking.predicates import Predicate
from gamecheck.proving.reading.claims import read_claim
from gamecheck.proving.reading.values import Unreadable
from gamecheck.proving.testing import Tester as Runner

NUMBERS = domain_of({"a": Integers(), "b": Integers(), "xs": Lists(Integers())})


def numbers(random):
    low = random.choice([-4, 0, 0])
    items = tuple(random.randint(low, 6) for _ in range(random.randint(0, 4)))
    return {"a": random.randint(low, 6), "b": random.randint(low, 6), "xs": items}


def games_from(domain):
    def game(random):
        case = domain.simplest()
        for _ in range(random.randint(0, 4)):
            case = domain.varied(case, Scale(random, 4, 6))
        return case

    return game


def in_python(function, case):
    try:
        with deadline(20):
            return function(**case)
    except UnmetError:
        return "unmet"
    except (Exception, OutOfTime):
        return "raises"


def compare(source, function, domain, case_from, seen):
    try:
        read = read_claim(Predicate(function, domain))
    except Unreadable:
        seen["declined"] += 1
        return
    random = Random(source)
    for case in (case_from(random) for _ in range(12)):
        runner, values = Runner(), read.values_at(case)
        assert all(runner.value(each, values) for each in read.given)
        if not runner.value_or_none(read.is_safe, values):
            seen["unsafe"] += 1
            continue
        found = runner.value(read.holds, values) if runner.value(read.met, values) else "unmet"
        assert found is in_python(function, case) or found == "unmet" == in_python(
            function, case
        ), (source, case)
        seen[found] += 1


def compared(tmp_path, write, seeds, domain, case_from):
    sources, seen = {seed: write(seed) for seed in seeds}, Counter()
    (file := tmp_path / "programs.py").write_text(programs.PREAMBLE + "\n".join(sources.values()))
    names = runpy.run_path(str(file))
    for seed, source in sources.items():
        compare(source, names[f"predicate{seed}"], domain, case_from, seen)
    return seen


@pytest.mark.parametrize("first", [0, 200])
def test_programs_on_numbers_and_lists_mean_what_they_do_in_python(tmp_path, first):
    seen = compared(tmp_path, programs.on_lists, range(first, first + 200), NUMBERS, numbers)
    assert seen["declined"] < 50
    assert min(seen[True], seen[False], seen["unsafe"], 5 * seen["unmet"]) > 200


@pytest.mark.parametrize(
    "games",
    [Games(players=2), Games(chance=True), Games(players=3, chance=True)],
    ids=["two", "any", "three"],
)
def test_programs_on_trees_mean_what_they_do_in_python(tmp_path, games):
    domain = Profiles(games)
    seen = compared(tmp_path, programs.on_trees, range(80), domain, games_from(domain))
    assert seen["declined"] < 20
    assert min(seen[True], seen[False], seen["unsafe"]) > 40
