"""Nash outcomes, and how often a move is played. `solution.questions` compares them at random."""

import json

from support import ROOT, gamecheck

from gamecheck import nash_outcomes, solve_game
from gamecheck.games import decision, make_game


def test_a_threat_is_planned_but_never_played():
    asked = "--played", "fight", "--played", "out", "--played", "/=in", "--nash", "--json"
    found = json.loads(gamecheck("solve", "price-war.yaml", *asked, cwd=ROOT / "examples").stdout)
    assert found["nash_outcomes"] == [["0", "2"], ["1", "1"]]
    assert {move: list(each.values()) for move, each in found["played"].items()} == {
        "fight": ["none", "none", "none"],
        "out": ["none", "some", "none"],
        "/=in": ["every", "some", "every"],
    }


def test_any_split_of_an_ultimatum_is_a_nash_outcome():
    offers = {str(n): decision("Bob", yes=[100 - n, n], no=[0, 0]) for n in range(101)}
    splits = [(n, 100 - n) for n in range(101)]
    assert nash_outcomes(make_game(["Ann", "Bob"], decision("Ann", offers))) == [(0, 0), *splits]


def test_a_move_off_the_path_may_be_in_every_strategy():
    reply = decision("Bob", fight=[-1, 1], share=[1, 0])
    game = make_game(["Ann", "Bob"], decision("Ann", out=[0, 2], enter=reply))
    assert solve_game(game, played={"fight": [(2, 0)]}).played == {
        "fight": ("none", "none", "every")
    }
