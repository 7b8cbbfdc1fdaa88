import pickle
from fractions import Fraction
from itertools import islice

import pytest
from hypothesis import given
from support import PUBLISHED, centipede, two_player

from gamecheck.checking.domains import Games
from gamecheck.errors import InputError
from gamecheck.games import (
    BLACK,
    WHITE,
    Chance,
    Decision,
    Game,
    InvalidGameError,
    Leaf,
    Result,
    backward_induction,
    count_equilibria,
    count_reduced_strategies,
    count_strategies,
    examples,
    from_plain,
    induction_outcomes,
    induction_solutions,
    nash_equilibria,
    play,
    play_mixed,
    reduced_strategies,
    strategic_form,
    subgame_perfect_equilibria,
    tic_tac_toe,
    to_plain,
    zermelo,
)
from gamecheck.games.plain import distinct_names
from gamecheck.games.words import count_text, payoffs_text, profile_text, strategy_count_text

HALF = Fraction(1, 2)
LEAF = Leaf((0, 0))


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        ((), "0 trees"),
        ((LEAF, LEAF), "2 trees"),
        ((Decision(0, ("a", "b")), LEAF), "node 0: 2 moves, but only 1"),
        ((Decision(0, ()),), "at least one move"),
        ((Decision(2, ("a",)), LEAF), "no player 2"),
        ((Decision(0, ("a",)), Leaf((1,))), r"node 1: a leaf needs one payoff per player \(2\)"),
        ((Leaf((0.5, 0)),), "0.5 is not an exact number"),
        ((Chance(("a",), (HALF,)), LEAF), "total 1/2, not 1"),
        ((Chance(("a", "b"), (2, -1)), LEAF, LEAF), "-1 is negative"),
        ((Chance(("a", "b"), (1,)), LEAF, LEAF), "one probability per move"),
    ],
)
def test_malformed_trees_are_refused(nodes, cause):
    with pytest.raises(InvalidGameError, match=cause):
        Game(("Ann", "Bob"), nodes)


@pytest.mark.parametrize(
    ("tree", "cause"),
    [
        ({"player": "Anne", "moves": {"a": [0, 0]}}, "at tree: 'Anne'.*Did you mean 'Ann'"),
        ({"player": "Ann", "move": {}}, "Did you mean 'moves'"),
        ({"player": "Ann", "moves": {"a": [0, "x"]}}, "at tree → a: 'x' is not a number"),
        ({"chance": {"a": {"p": 1}}}, "'then' is missing"),
        ({"player": "Ann", "moves": [[0, 0]]}, "moves must map"),
    ],
)
def test_faults_in_plain_data_get_their_place(tree, cause):
    with pytest.raises(InvalidGameError, match=cause):
        two_player(tree)


@given(Games(chance=True).strategy())
def test_plain_data_round_trips(game):
    assert from_plain(to_plain(game)) == game


def test_repeated_and_empty_names_are_told_apart():
    assert distinct_names(["x", "x", "", "x#2"]) == ["x", "x#2#2", "#3", "x#2"]


def test_subgames_and_length():
    game = examples.strategic_form_example()
    assert (game.length, game.subgame(1).length, game.subgame(3).length) == (3, 2, 0)
    assert to_plain(game.subgame(8))["tree"] == to_plain(game)["tree"]["moves"]["b"]


def test_the_strategic_form_example():
    game = examples.strategic_form_example()
    assert max(strategic_form(game)) == (8 - 1, 4 - 1)
    assert len(list(nash_equilibria(game))) == 8
    assert count_reduced_strategies(game, 0) == len(list(reduced_strategies(game, 0))) == 5
    assert {profile_text(game, p): play(game, p) for p in subgame_perfect_equilibria(game)} == {
        "[I: a, e, h; II: c, u]": (10, 2),
        "[I: b, e, h; II: d, u]": (2, 3),
    }


def test_the_first_politician_votes_no_and_the_others_yes():
    game = examples.three_politicians()
    profile, at, votes = backward_induction(game).profile, 0, []
    while game.children[at]:
        votes.append(game.nodes[at].moves[profile[at]])
        at = game.children[at][profile[at]]
    assert votes == ["no", "yes", "yes"]
    assert induction_outcomes(game) == [(4, 3, 3)]


def test_the_coin_game_is_fair_and_outside_zermelos_theorem():
    game = examples.coin_game()
    assert (induction_outcomes(game), count_equilibria(game)) == ([(0, 0)], 4)
    with pytest.raises(InputError, match="no chance"):
        zermelo(game)


def test_a_tie_that_matters():
    assert induction_outcomes(examples.tie_that_matters()) == [(3, 4), (4, 3)]


def test_mixed_strategies():
    game = examples.tie_that_matters()
    assert play_mixed(game, [(HALF, HALF), (Fraction(1, 4), Fraction(3, 4))]) == (2, Fraction(7, 2))
    with pytest.raises(InputError, match="of Bob needs 2 probabilities"):
        play_mixed(game, [(1, 0), (1, 1)])


def test_no_tree_is_too_deep():
    game = centipede(20_000)
    assert game.length == 20_000
    assert backward_induction(game).payoffs == (2, 0)
    assert induction_outcomes(game) == [(2, 0)]
    assert count_reduced_strategies(game, 0) == 10_001
    assert play(game, dict.fromkeys(game.decisions(), 1)) == (20_000, 20_000)
    copy = pickle.loads(pickle.dumps(game))
    assert (copy, hash(copy), repr(copy)) == (game, hash(game), repr(game))
    assert from_plain(to_plain(game)) == game


def test_equilibria_are_counted_without_listing_and_listed_lazily():
    game = centipede(300).with_payoffs(lambda _: (0, 0))
    assert count_equilibria(game) == 2**300
    assert len({str(solution) for solution in islice(induction_solutions(game), 5)}) == 5


def test_tic_tac_toe_matches_the_published_figures():
    game = tic_tac_toe()
    results = [Result.of(payoffs) for payoffs in game.leaves.values()]
    published, computed = PUBLISHED["tic_tac_toe"], PUBLISHED["tic_tac_toe_computed"]
    assert [results.count(r) for r in Result] == [
        published[k] for k in ("x_wins", "draws", "o_wins")
    ]
    assert len(game.nodes) == computed["tree_nodes"]
    assert strategy_count_text(game, 0) == computed["x_strategies"]
    assert strategy_count_text(game, 1) == computed["o_strategies"]
    assert count_reduced_strategies(game, 0) == int(computed["x_reduced"])
    verdict = zermelo(game)
    assert (verdict.result, set(verdict.strategies)) == (Result.DRAW, {WHITE, BLACK})


def test_numbers_of_any_length_can_be_written():
    assert count_text(10**1000 - 1) == "9" * 1000
    assert count_text(10**1000) == "~1.000e1000"
    assert count_text(99999 * 10**5000) == "~1.000e5005"
    assert payoffs_text((Fraction(10**5000, 3),)) == f"(1{'0' * 5000}/3)"
    game = centipede(6000)
    assert strategy_count_text(game, 0) == str(count_strategies(game, 0))
    assert strategy_count_text(centipede(8000), 0) == "2^4000"
