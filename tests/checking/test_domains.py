"""Enumeration is complete, and the generators reach the hard cases and shrink to small ones."""

from math import comb

import hypothesis
import pytest
from support import PUBLISHED, findings, record_of

from gamecheck.catalogue import catalogue, select
from gamecheck.checking.domains import (
    NATURALS,
    ChompBoards,
    Games,
    Graphs,
    Groups,
    HeapPositions,
    Profiles,
    WinDrawLossGames,
)
from gamecheck.checking.domains.shapes import (
    shapes_with_leaves,
    shapes_with_nodes,
    unordered_shapes,
)
from gamecheck.checking.settings import Settings
from gamecheck.games import (
    Chance,
    Result,
    induction_outcomes,
    is_nash,
    is_subgame_perfect,
    nim_sum,
    zermelo,
)


@pytest.mark.parametrize(
    ("listing", "figure"),
    [(shapes_with_leaves, "tree_shapes_by_leaves"), (shapes_with_nodes, "tree_shapes_by_nodes")],
)
def test_shapes_match_the_published_counts(listing, figure):
    published = PUBLISHED[figure]["terms"][:9]
    assert [len(listing(n)) for n in range(1, 10)] == published
    assert [len(set(listing(n))) for n in range(1, 10)] == published


def test_unordered_shapes_match_the_published_counts():
    # OEIS A000669: series-reduced rooted trees by their leaves.
    assert [len(unordered_shapes(n)) for n in range(1, 9)] == [1, 1, 2, 5, 12, 33, 90, 261]
    assert set(unordered_shapes(6)) <= set(shapes_with_leaves(6))


@pytest.mark.parametrize(
    ("domain", "size", "count"),
    [
        (Games(), 3, (2 + 2 * 2**2) * 9**3),
        (Games(chance=True, enumerated_payoffs=(0, 1)), 3, (3 + 2 * 3**2) * 4**3),
        (Games(ties=False), 3, (2 + 2 * 2**2) * 6**2),
        (Games(zero_sum=True), 3, (2 + 2 * 2**2) * 3**3),
        (WinDrawLossGames(draws=False), 3, (2 + 2 * 2**2) * 2**3),
        (HeapPositions(max_heaps=4), 5, sum(comb(5 + heaps - 1, 5) for heaps in range(1, 5))),
        (HeapPositions(), 6, sum(comb(6 + heaps - 1, 6) for heaps in range(1, 5)) + 5 + 1),
        (ChompBoards(), 36, 5),
        (Graphs(min_nodes=0), 4, 2**6),
        # A group of order n has (n − 1)!/|Aut| tables: C₄ has 3, the Klein group 1, C₅ has 6.
        (Groups(), 4, 3 + 1),
        (Groups(), 5, 6),
    ],
)
def test_enumeration_lists_each_case_of_a_size_once(domain, size, count):
    cases = list(domain.cases(size))
    assert len(cases) == len(set(cases)) == count
    assert {domain.size(case) for case in cases} == {size}


def test_every_catalogue_domain_lists_cases_under_their_own_size():
    for claim in catalogue():
        for size in range(5):
            first = next(iter(claim.predicate.domain.cases(size)), None)
            assert first is None or claim.predicate.domain.size(first) == size, claim.id


def sample(domain, examples=300):
    cases = []

    @hypothesis.settings(max_examples=examples)
    @hypothesis.given(domain.strategy())
    def collect(case):
        cases.append(case)

    collect()
    return cases


def assert_common(cases, **properties):
    shares = {
        name: sum(map(bool, map(has, cases))) / len(cases) for name, has in properties.items()
    }
    assert {name: share for name, share in shares.items() if share < 0.02} == {}


def test_random_games_reach_the_hard_cases():
    def mover_at(game, at):
        return getattr(game.nodes[at], "player", None)

    assert_common(
        sample(Games(chance=True)),
        deep=lambda g: g.length >= 12,
        wide=lambda g: max(map(len, g.children)) >= 8,
        large=lambda g: len(g.leaves) >= 30,
        one_player=lambda g: len(g.players) == 1,
        four_players=lambda g: len(g.players) == 4,
        one_move=lambda g: 1 in map(len, g.children),
        moves_twice=lambda g: any(
            mover_at(g, at) == mover_at(g, child)
            for at in g.decisions()
            for child in g.children[at]
        ),
        chance=lambda g: g.has_chance,
        impossible_move=lambda g: any(
            isinstance(n, Chance) and 0 in n.probabilities for n in g.nodes
        ),
        tie_that_matters=lambda g: len(induction_outcomes(g)) > 1,
        negative=lambda g: min(map(min, g.leaves.values())) < 0,
        fraction=lambda g: any(x.denominator > 1 for u in g.leaves.values() for x in u),
    )


@pytest.mark.parametrize(
    "domain",
    [
        Games(players=3, max_leaves=6),
        Games(zero_sum=True, chance=True),
        Games(ties=False),
        WinDrawLossGames(draws=False, small=True),
    ],
)
def test_random_games_keep_to_their_options(domain):
    for game in sample(domain, 60):
        assert domain.cases_from(game) == [game]
        assert f"up to {domain._sampled_leaves} leaves" in domain.sampled_scope
        assert len(game.leaves) <= domain._sampled_leaves


def test_random_contests_reach_all_three_cases():
    assert_common(
        sample(WinDrawLossGames(), 100),
        **{r.name: lambda g, r=r: g.length > 2 and zermelo(g).result is r for r in Result},
    )


def test_random_profiles_reach_every_kind_of_equilibrium():
    assert_common(
        sample(Profiles(Games(small=True))),
        perfect=lambda case: case["game"].length > 1 and is_subgame_perfect(**case),
        only_nash=lambda case: is_nash(**case) and not is_subgame_perfect(**case),
        neither=lambda case: not is_nash(**case),
    )


def test_random_positions_and_numbers_reach_the_hard_cases():
    assert_common(
        sample(HeapPositions()),
        lost=lambda heaps: any(heaps) and nim_sum(*heaps) == 0,
        empty_heap=lambda heaps: 0 in heaps,
        four_heaps=lambda heaps: len(heaps) == 4,
    )
    assert_common(sample(NATURALS), beyond_a_word=lambda n: n >= 2**64, small=lambda n: n < 64)
    assert_common(sample(Groups(), 60), not_abelian=lambda t: t != tuple(zip(*t, strict=True)))


@pytest.mark.parametrize(
    ("claim_id", "size"),
    [("false.unique-outcome", 2), ("false.distinct-outcomes", 3), ("false.nim-even-total", 2)],
)
def test_false_claims_shrink_to_the_tiny_case(claim_id, size):
    sampled = findings(record_of(*select([claim_id]), Settings()))["hypothesis"].counterexample
    assert (sampled.size, sampled.minimal) == (size, False)
