from itertools import product

import pytest
from support import PUBLISHED

from gamecheck.errors import InputError
from gamecheck.games import (
    Board,
    CycleError,
    ImpartialGame,
    Result,
    bite,
    bites,
    chomp,
    moore,
    nim,
    nim_sum,
    subtraction,
    zermelo,
)


def test_the_worked_examples():
    assert nim_sum(1, 2, 4, 1) == 6
    assert ImpartialGame(nim).winning_moves((4, 6, 5)) == [(3, 6, 5), (4, 1, 5), (4, 6, 2)]
    assert ImpartialGame(nim).grundy((4, 6, 5)) == 7


def test_three_heap_p_positions_match_the_published_counts():
    game = ImpartialGame(nim)
    counts = [
        sum(game.outcome(heaps) == "P" for heaps in product(range(n + 1), repeat=3))
        for n in range(14)
    ]
    assert counts == PUBLISHED["nim_three_heaps_p_count"]["terms"][:14]


def test_chomp_openings_match_the_published_ones():
    game = ImpartialGame(chomp)
    for entry in PUBLISHED["chomp_openings"]:
        board = Board(*entry["board"]).position
        winning = [list(s) for s in bites(board) if game.outcome(bite(board, s)) == "P"]
        assert winning == entry["bites"], entry


@pytest.mark.parametrize("entry", PUBLISHED["subtraction"], ids=str)
def test_subtraction_games_have_their_published_periods(entry):
    game = ImpartialGame(subtraction(entry["set"]))
    start, period = entry["preperiod"], entry["period"]
    repeats = [game.grundy((n,)) == game.grundy((n + period,)) for n in range(200)]
    assert all(repeats[start:])
    assert start == 0 or not repeats[start - 1]


def test_moores_nim():
    assert sorted(moore(2)((1, 2))) == [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1)]
    assert [ImpartialGame(moore(2)).outcome((1,) * n) for n in range(5)] == list("PNNPN")


def test_misere_play():
    game = ImpartialGame(nim, misere=True)
    assert [game.outcome(heaps) for heaps in [(), (1,), (1, 1), (2, 2)]] == list("NPNP")
    assert [game.grundy((n,)) for n in range(4)] == [1, 0, 2, 3]
    assert game.winning_moves((3, 1)) == [(0, 1)]
    assert zermelo(game.as_tree((1, 1))).result is Result.WHITE_WINS


def test_no_play_is_too_long():
    assert ImpartialGame(subtraction([1])).outcome((50_000,)) == "P"


@pytest.mark.parametrize("ask", ["outcome", "grundy", "winning_moves", "as_tree"])
def test_a_cycle_is_refused_even_beside_a_winning_move(ask):
    moves = {"start": ["end", "a"], "a": ["b"], "b": ["end", "a"], "end": []}
    with pytest.raises(CycleError, match="cycle: a → b → a"):
        getattr(ImpartialGame(moves.get), ask)("start")


def test_two_routes_to_one_position_are_no_cycle():
    moves = {3: [1, 2], 2: [1, 0], 1: [0], 0: []}
    assert ImpartialGame(moves.get).grundy(3) == 0


@pytest.mark.parametrize(
    "call", [lambda: moore(0), lambda: subtraction([0, 1]), lambda: nim_sum(3, -1)]
)
def test_senseless_arguments_are_refused(call):
    with pytest.raises(InputError):
        call()
