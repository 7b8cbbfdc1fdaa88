"""An argument of the wrong kind to a public function is an error, never a quiet answer."""

import inspect
import pickle
import runpy
from fractions import Fraction

import pytest
from support import ROOT

import gamecheck
from gamecheck import games, generators, logic
from gamecheck.games import WHITE, WIN, Board, decision, make_game

GAME = make_game(["White", "Black"], decision("White", win=[1, -1], lose=[-1, 1]))
N = logic.Int.variable("n")
RIGHT = {
    "game": GAME,
    "player": 0,
    "profile": {0: 0},
    "strategy": {0: 0},
    "goal": WIN[WHITE],
    "mixtures": [[1, 0], [1]],
    "outcomes": [(1, 2)],
    "heaps": (1, 2),
    "position": (2, 1),
    "rows": (2, 1),
    "square": (0, 1),
    "amounts": [1, 2],
    "values": [0],
    "at_most": 2,
    "code": "0.77",
    "rule_a": games.nim,
    "rule_b": games.nim,
    "options": games.nim,
    "players": ["Ann"],
    "tree": [1],
    "data": games.to_plain(GAME),
    "rules": "subtraction:1,2",
    "format": "yaml",
    "text": "win",
    "path": "game.efg",
    "task": "nim-outcome",
    "function": any,
    "formula": N > 0,
    "condition": N > 0,
    "consequence": N > 0,
    "then": N > 0,
    "otherwise": N > 0,
    "body": N > 0,
    "bound": N,
    "name": "thing",
    "returns": logic.Int,
    "key": logic.Int,
    "value": logic.Int,
    "expression": N + 1,
}
PIRATES = runpy.run_path(str(ROOT / "examples" / "rule_games.py"))["pirates"]
BARGAINING = ROOT / "examples" / "bargaining.yaml"
OWN = {
    "solve_rules": {"rules": PIRATES},
    "unfold": {"rules": PIRATES},
    "read_parametric_game": {"path": BARGAINING},
    "solve_cases": {"game": gamecheck.read_parametric_game(BARGAINING)},
    "analyse": {"position": "5"},
    "parse_game": {"text": gamecheck.game_text(GAME, "yaml")},
    "Lambda": {"key": N},
    "constant": {"value": 1},
    "updated": {"table": logic.Map(logic.Int, logic.Int).variable("t"), "key": 1, "value": 1},
}
# These have tests of their own, or, as `decision`, are checked when the game is made.
ELSEWHERE = {"check", "claim", "proved_by", "suppose", "decision", "chance"}
UNDOCUMENTED = {"remarks", "progress", "spell"}
ERRORS = (gamecheck.InputError, logic.FormulaError)


def parameters():
    functions = {
        name: getattr(module, name)
        for module in (gamecheck, games, logic, generators)
        for name in module.__all__
        if inspect.isfunction(getattr(module, name)) or name == "ImpartialGame"
        if name not in ELSEWHERE
    }
    for name, function in functions.items():
        for each in inspect.signature(function).parameters.values():
            if each.kind is not each.VAR_KEYWORD and each.name not in UNDOCUMENTED:
                yield pytest.param(function, each, id=f"{name}-{each.name}")


@pytest.mark.parametrize(("function", "parameter"), list(parameters()))
@pytest.mark.parametrize("wrong", [object(), 2j, {"a": None}], ids=["object", "complex", "dict"])
def test_each_argument_of_each_function(function, parameter, wrong, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gamecheck.write_game(GAME, "game.efg")
    right, positional, keywords = RIGHT | OWN.get(function.__name__, {}), [], {}
    for each in inspect.signature(function).parameters.values():
        if each.name == parameter.name:
            value = wrong
        elif each.kind in (each.VAR_KEYWORD, each.VAR_POSITIONAL) or each.default is not each.empty:
            continue
        else:
            value = right[each.name]
        if each.kind is each.KEYWORD_ONLY or (each.default is not each.empty and each.kind):
            keywords[each.name] = value
        else:
            positional.append(value)
    with pytest.raises(ERRORS):
        function(*positional, **keywords)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: games.can_force(GAME, WHITE, WIN), r"such as WIN\[WHITE\]"),
        (lambda: games.forces(GAME, WHITE, {0: 0}, WIN), r"such as WIN\[WHITE\]"),
        (lambda: games.can_force(GAME, WHITE, "W"), "a set of Results"),
        (lambda: games.forces(GAME, 1, {0: 0}, WIN[1]), "not her own"),
        (lambda: games.count_strategies(GAME, "White"), "a player's number"),
        (lambda: games.count_strategies(GAME, 2), "from 0 to 1"),
        (lambda: games.pure_strategies(player=True, game=GAME), "a player's number"),
        (lambda: games.is_nash(GAME, {0: -1}), "no such choice"),
        (lambda: games.is_nash(GAME, {0: "win"}), "no such choice"),
        (lambda: games.is_nash(GAME, {}), "no move at node 0"),
        (lambda: games.is_nash(GAME, games.backward_induction(GAME)), "a dict from nodes"),
        (lambda: games.nim_sum(1.5, 2), "a whole number"),
        (lambda: games.nim_sum((1, 2)), "a whole number"),
        (lambda: games.nim((-1, 2)), "whole numbers"),
        (lambda: games.mex("012"), "whole numbers"),
        (lambda: games.chomp(Board(2, 2)), r"\.position"),
        (lambda: games.bite((2, 1), (1, 1)), "a square of the position"),
        (lambda: games.ImpartialGame(games.nim).outcome([1]), "hashable"),
        (lambda: games.ImpartialGame(games.nim, misere="False"), "True or False"),
        (lambda: gamecheck.tree_svg(GAME, solved="no"), "True or False"),
        (lambda: gamecheck.tree_tikz(GAME, values="all"), "one of 'shown'"),
        (lambda: gamecheck.analyse("nim", (1, 2)), "text"),
    ],
)
def test_a_likely_slip_gets_its_cause(call, cause):
    with pytest.raises(gamecheck.InputError, match=cause):
        call()


def test_what_is_right_in_another_form_is_still_taken():
    assert games.can_force(game=GAME, player=WHITE, goal=list(WIN[WHITE]))
    assert games.mex(n for n in (0, 2)) == 1
    assert list(games.nim([1])) == [(0,)]
    assert games.play_mixed(GAME, [(Fraction(1, 2),) * 2, [1]]) == (0, 0)
    assert pickle.loads(pickle.dumps(games.nim)) is games.nim
