"""The search grows its cases, sets costly ones aside, and says what confirmed a counterexample."""

import json
from fractions import Fraction
from functools import cache
from math import log2
from random import Random

import pytest
from hypothesis import strategies as st
from support import ROOT, gamecheck

from gamecheck import (
    ChompBoards,
    Games,
    Graphs,
    HeapPositions,
    InputError,
    Integers,
    Lists,
    Profiles,
    WinDrawLossGames,
    check,
    claim,
)
from gamecheck.checking.domains.products import domain_of
from gamecheck.checking.domains.rules import OctalCodes, SubtractionSets
from gamecheck.checking.domains.variation import Scale
from gamecheck.checking.loading import claims_in
from gamecheck.checking.runner import run_check
from gamecheck.checking.settings import Effort, Settings
from gamecheck.games import Decision, ImpartialGame, chomp, count_profiles, is_nash, nim
from gamecheck.reporting.explain import record_text

NIM = ImpartialGame(nim)
FALSE_CLAIMS = {c.id: c for c in claims_in(str(ROOT / "tools/benchmarks/claims/first.py"))}


def finding(stated, method="search", effort="quick", seed=0):
    (found,) = (each for each in stated.checks if each.method == method)
    return run_check(found, Settings(Effort(effort), seed)).finding


def searched(over, predicate, method="search", **options):
    return finding(claim(over=over)(predicate), method, **options)


@pytest.mark.parametrize(
    ("name", "method", "size"),
    [
        ("small-nim-sum", "search", 16),
        ("no-tall-p-position", "search", 202),
        ("three-winning-moves", "enumeration", 5),
        ("top-bit-by-logarithm", "search", 2**49 - 1),
        ("squares-never-end-in-six", "enumeration", 11356),
        ("last-loss-in-grundys-game", "enumeration", 270),
        ("six-outcomes", "search", 7),
        ("eight-moves-ahead", "search", 1),
        ("one-in-a-hundred", "search", 12),
        ("few-leaves-suit-all-four", "search", 6),
        ("three-changes-are-enough", "search", 5),
        ("one-winning-bite", "enumeration", 78),
    ],
)
def test_claims_that_hold_in_small_cases_are_refuted_and_shrunk(name, method, size):
    found = finding(FALSE_CLAIMS[name], method, "standard").counterexample
    assert found.size <= size
    assert found.minimal == (method == "enumeration")


def tie_far_from_the_leaves(game):
    root, below = game.nodes[0], [game.subgame(child) for child in game.children[0]]
    return isinstance(root, Decision) and any(
        one.length >= 3 and one.leaves == other.leaves
        for one in below
        for other in below
        if one is not other
    )


REACHED = {
    "many heaps": (HeapPositions(), lambda heaps: len(heaps) >= 100),
    "a huge heap": (HeapPositions(), lambda heaps: max(heaps, default=0).bit_length() > 200),
    "next to a power of two": (
        Integers(),
        lambda n: n.bit_length() > 40 and (n + 1).bit_count() == 1,
    ),
    "next to a constant": (Integers(), lambda n: str(n - 1) == str(987_654_321)),
    "a negative number": (Integers(max=5), lambda n: len(str(n)) > 20),
    "a deep tree": (Games(), lambda game: game.length > 40),
    "a wide tree": (Games(), lambda game: len(game.children[0]) > 60),
    "a lopsided tree": (
        Games(),
        lambda g: len(g.nodes) > 60 and g.children[0][-1] == len(g.nodes) - 1,
    ),
    "many players": (Games(), lambda game: len(game.players) > 8),
    "a tie far from the leaves": (Games(), tie_far_from_the_leaves),
    "a long win or loss": (WinDrawLossGames(), lambda game: game.length > 30),
    "a profile of a large game": (Profiles(), lambda game, profile: sum(profile.values()) > 15),
    "a long bar": (ChompBoards(), lambda board: board.columns > 100 and board.rows > 2),
    "a long list": (Lists(Integers()), lambda items: len(set(items)) > 30),
    "a large graph": (Graphs(), lambda graph: sum(map(len, graph)) > 100),
    "a long cycle": (
        Graphs(cycles=True),
        lambda graph: len(graph) > 9 and len(graph) - 1 in graph[0],
    ),
    "many amounts": (SubtractionSets(largest_heap=200), lambda amounts: len(amounts) > 12),
    "a long code": (OctalCodes(largest_heap=200), lambda code: len(code) > 12),
}


@pytest.mark.parametrize(("domain", "is_hard"), REACHED.values(), ids=REACHED)
def test_each_generator_reaches_the_hard_cases(domain, is_hard):
    stated = claim(over=domain)(lambda *case, **named: not is_hard(*case, **named))
    assert finding(stated, effort="standard").result == "refuted"


@pytest.mark.parametrize(
    "over",
    [
        HeapPositions(min_heaps=2, max_heaps=5, max_size=17),
        ChompBoards(square=True, max_side=9),
        Games(players=3, ties=False, max_leaves=11),
        Games(zero_sum=True, payoffs=[0, Fraction(1, 2)], chance=True, fair=True),
        Games(chance=True),
        WinDrawLossGames(draws=False),
        Profiles(Games(players=2)),
        Integers(min=-3, max=10**6),
        Integers(max=-7),
        Lists(Lists([0, 1], max_length=2), min_length=1, max_length=6),
        Graphs(min_nodes=3, max_nodes=9),
        {"n": Integers(min=1), "game": Games(players=2)},
    ],
    ids=str,
)
def test_growth_never_leaves_the_domain(over):
    domain, random = domain_of(over), Random(0)
    case = domain.simplest()
    for _ in range(300):
        case = domain.varied(case, Scale(random, 2**20, 24, [7, 1000], [3]))
        assert domain.contains(case), case


def test_a_costly_case_is_set_aside_and_never_counts_as_a_pass():
    finished = []

    def slow(game, profile):
        finished.append(is_nash(game, profile) and all(is_nash(game, profile) for _ in range(3)))
        return True

    for method in ("hypothesis", "search"):
        finished.clear()
        found = searched(Profiles(Games(players=1)), slow, method)
        assert (found.result, found.cases) == ("sampled", len(finished))
        assert found.costly > 0


def test_a_predicate_that_swallows_the_interruption_has_not_answered():
    def careless(n):
        try:
            return sum(k for k in range(n)) >= 0
        except BaseException:
            return False

    found = searched(Integers(min=0), careless)
    assert (found.result, found.costly > 0) == ("sampled", True)


def test_growth_stops_before_a_table_fills_the_memory():
    largest = []

    def with_a_table(n):
        largest.append(n)
        table = [0] * (n + 1)
        for k in range(n):
            table[k + 1] = table[k]
        return True

    assert searched(Integers(min=0), with_a_table).result == "sampled"
    assert 10_000 < max(largest) <= 2**20


def test_code_with_no_source_cannot_stall_the_search():
    endless = eval("lambda n: n < 20 or all(True for _ in iter(int, 1))")
    found = finding(claim("endless", over=Integers(min=0, max=20))(endless))
    assert (found.result, found.cases, found.costly) == ("sampled", 20, 1)


def test_the_same_seed_gives_the_same_result_whatever_was_solved_before():
    @cache
    def halvings(n):
        return sum(halvings(k) for k in range(n // 2, n)) % 7 + 1

    stated = claim(over=Integers(min=0))(lambda n: halvings(n) > 0)
    first = [finding(stated, method) for method in ("search", "enumeration")]
    assert first == [finding(stated, method) for method in ("search", "enumeration")]
    assert first[0] != finding(stated, seed=1)


def test_the_watched_code_is_put_back():
    def bounded(n):
        return 0 <= n < n + 1 and n in range(n + 1)

    before = bounded.__code__, vars(ImpartialGame)["outcome"], count_profiles.__wrapped__.__code__
    assert searched(Integers(min=0), bounded).result == "sampled"
    assert before == (bounded.__code__, ImpartialGame.outcome, count_profiles.__wrapped__.__code__)


def test_a_comparison_guides_the_search():
    found = searched(
        {"a": Integers(min=0), "b": Integers(min=0)},
        lambda a, b: not (a > 5000 and b == 3 * a + 77),
        effort="standard",
    )
    assert found.result == "refuted"


def test_enumeration_goes_on_unless_its_end_is_given():
    def below(n):
        return len(str(n)) < 4

    assert searched(Integers(min=0), below, "enumeration").counterexample.case == 1000
    found = searched(Integers(min=0, up_to=50), below, "enumeration")
    assert (found.result, found.scope, found.cases) == ("bounded", "all integers from 0 to 50", 51)


def test_enumeration_counts_only_the_sizes_that_it_completed():
    found = searched(HeapPositions(min_heaps=2, max_heaps=2), lambda _: True, "enumeration")
    size = int(found.scope.split("up to ")[1].split()[0])
    assert size > 100
    assert found.cases == (size + 1) * (size + 2) // 2


def test_it_says_what_confirmed_a_counterexample():
    def low(limit):
        return claim("low", over=HeapPositions())(
            lambda h: NIM.outcome(h) == "N" or max([0, *h]) < limit
        )

    near, far = (finding(low(limit)).counterexample for limit in (30, 10**6))
    assert (near.case, near.confirmed_by) == ((30, 30), "the plain solver")
    assert (far.case, far.confirmed_by) == ((10**6, 10**6), "the fast path for nim")
    assert "by the fast path for nim" in near.scope


def test_a_fast_path_that_the_plain_solver_contradicts_is_an_error(monkeypatch):
    monkeypatch.setattr("gamecheck.impartial.fast_paths.FastPath.outcome", lambda *_: "P")
    found = searched(
        ChompBoards(), lambda b: b == (1, 1) or ImpartialGame(chomp).outcome(b.position) == "N"
    )
    assert found.result == "error"


def test_a_rule_that_only_looks_like_nim_gets_no_fast_path():
    def options(heaps):
        return (to for to in nim(heaps) if sum(heaps) - sum(to) < 3)

    options.__module__, options.__qualname__ = "gamecheck.games.heaps", "nim"
    game = ImpartialGame(options)
    found = searched(HeapPositions(min_heaps=1, max_heaps=1), lambda h: game.grundy(h) == h[0] % 3)
    assert found.result == "sampled"
    assert "fast path" not in found.scope


def test_a_float_that_overflows_hides_no_counterexample():
    assert searched(Integers(min=1), lambda n: float(n) >= 1 and log2(n) >= 0).result == "sampled"


def test_a_claim_about_two_integers():
    @claim(over={"a": Integers(min=1), "b": Integers(min=-5, max=500)})
    def no_product(a, b):
        return a * b != 391 or a == 1 or b == 1

    record = check(no_product, effort="quick")
    assert record.counterexample.case in ({"a": 17, "b": 23}, {"a": 23, "b": 17})
    assert (record.counterexample.size_text, record.counterexample.minimal) == (
        "a total of 40",
        True,
    )


def test_a_number_with_a_game_and_lists_and_graphs():
    def smallest(over, predicate):
        return check(claim(over=over)(predicate), effort="quick").counterexample.case

    case = smallest({"n": Integers(min=1), "game": Games()}, lambda n, game: n * game.length < 2)
    assert case["n"] + len(case["game"].leaves) == 4
    assert smallest(Lists(Integers(min=0)), lambda xs: list(xs) == sorted(xs)) == (1, 0)
    assert smallest(Graphs(), lambda g: ImpartialGame(g.__getitem__).grundy(len(g) - 1) < 2) == (
        (),
        (0,),
        (0, 1),
    )
    assert smallest(Graphs(cycles=True), lambda g: 0 not in g[0]) == ((0,),)


def test_a_strategy_earns_only_sampled_or_refuted():
    def sorts(items):
        items.sort()
        return len(items) < 3

    assert check(claim(over=st.booleans())(lambda _: True), effort="quick").status == "sampled"
    record = check(claim(over=st.lists(st.integers(), unique=True))(sorts), effort="quick")
    assert (record.status, record.counterexample.minimal) == ("refuted", False)
    assert record.counterexample.case == [0, 1, -1]
    mixed = claim(over={"n": Integers(), "word": st.text()})(lambda n, word: True)
    assert mixed.methods == ["hypothesis"]


def test_a_strategys_dict_is_one_argument():
    @claim(over=st.dictionaries(st.sampled_from("ab"), st.booleans()))
    def few(table):
        return len(table) < 2

    few.file = "mine.py"
    assert "assert few(case)" in record_text(check(few, effort="quick"), Settings())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Integers(min=3, max=2), "`max` must be a whole number of at least 3"),
        (lambda: Integers(min=0.5), "`min` must be a whole number"),
        (lambda: Lists(Integers), "Lists needs a domain"),
        (lambda: Lists([0], min_length=3, max_length=2), "max_length= must be"),
        (lambda: Graphs(cycles="no"), "True or False"),
        (lambda: claim(over={"n": int}), "over= needs a domain"),
        (lambda: claim(over={}), "over= needs a domain"),
    ],
)
def test_a_domain_that_makes_no_sense_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


def test_a_huge_counterexample_is_reported_and_remembered(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from gamecheck import HeapPositions, claim\n"
        "from gamecheck.games import ImpartialGame, nim\n"
        "@claim(over=HeapPositions(max_heaps=2))\n"
        "def low(heaps):\n"
        "    return ImpartialGame(nim).outcome(heaps) == 'N' or sum(heaps) < 10**15\n"
    )
    for methods in (["enumeration"], ["remembered", "enumeration"]):
        done = gamecheck("check", "mine.py", "--effort", "quick", "--jobs", 1, cwd=tmp_path)
        (result,) = json.loads((tmp_path / "reports/partial/results.json").read_bytes())["claims"]
        assert [each["method"] for each in result["evidence"]][: len(methods)] == methods
        assert result["counterexample"]["value"] == [10**15 // 2] * 2
        assert "too large for the plain solver, and was confirmed by the fast path" in done.stdout
