"""What holds of every game in the folder, and what a new file there is given."""

import sys
from itertools import product

import pytest
from typer.testing import CliRunner

from gamecheck import analyse, check_conjecture
from gamecheck.cli import app
from gamecheck.errors import InputError
from gamecheck.games import ImpartialGame, chomp, moore, nim, octal, subtraction, wythoff
from gamecheck.impartial import games
from gamecheck.impartial.analyst import Analyst
from gamecheck.impartial.conjecture.game import Game
from gamecheck.impartial.conjecture.moves import MoveList
from gamecheck.impartial.fast_paths import fast_path
from gamecheck.impartial.formulas.parsing import heap_names
from gamecheck.logic import constant, run
from gamecheck.proving.clock import Clock

BUILT_IN = [example for example in games.examples() if ".py" not in example]
NEW_GAME = """
from ..rules import Rules


class Odds(Rules):
    word = "take-odds"
    heap_count = 1
    most = 3

    def options(self, position):
        (n,) = position
        return [(n - take,) for take in (1, {amount}) if take <= n]
"""


def small_positions(rules):
    return [at for size in range(7) for at in rules.positions(size, rules.heap_count or 2)]


def in_logic(position):
    return list(map(constant, position))


@pytest.mark.parametrize("misere", [False, True], ids=["normal", "misere"])
@pytest.mark.parametrize("example", BUILT_IN)
def test_a_games_answers_and_theorem_are_the_plain_solvers(example, misere):
    rules = games.parse_rules(example)
    analyst, solver = Analyst(rules, misere=misere), ImpartialGame(rules.options, misere=misere)
    for heaps in small_positions(rules):
        position = rules.parse_position(str(heaps))
        found = analyst.analyse(position)
        assert found.outcome == solver.outcome(position), position
        assert sorted(found.moves) == sorted(solver.winning_moves(position)), position
        if theorem := rules.known_theorem(len(heaps), misere):
            stated = run(theorem.in_logic(in_logic(heaps), 3))
            assert theorem.is_p(heaps) == stated == (found.outcome == "P"), position


@pytest.mark.parametrize("heaps", [2, 3])
@pytest.mark.parametrize("example", [*BUILT_IN, "subtraction:2..4,7,9..10"])
def test_the_moves_that_are_read_are_a_games_options(example, heaps):
    rules = games.parse_rules(example)
    game = Game(rules, heap_names(rules.heap_count or heaps))
    if rules.obstacle_to_proof:
        assert check_conjecture(rules, "n < 2").formal is None
        return
    moves = MoveList(game, Clock(600))
    for at in filter(game.has, product(range(12 if game.heaps == 2 else 4), repeat=game.heaps)):
        assert set(moves.options(at)) == set(rules.options_in_conjectures(at)), at
        assert at in rules.positions(sum(at), game.heaps)


@pytest.fixture
def add_game(tmp_path, monkeypatch):
    def add(amount):
        (tmp_path / "odds.py").write_text(NEW_GAME.format(amount=amount), encoding="utf-8")
        monkeypatch.setattr(games, "__path__", [*games.__path__, str(tmp_path)])
        games.all_games.cache_clear()

    yield add
    sys.modules.pop(f"{games.__name__}.odds", None)
    games.all_games.cache_clear()


def test_one_new_file_is_analysed_proved_drawn_and_listed(add_game):
    add_game("2 + n % 2")
    assert analyse("take-odds", "7").moves == [(4,)]
    result = check_conjecture("take-odds", time_limit=600)
    assert (result.status, result.formula.text) == ("proved", "n % 4 == 0")
    assert "<svg" in CliRunner().invoke(app, ["draw", "take-odds", "7"]).stdout
    for command in ("analyse", "conjecture"):
        assert "odds" in CliRunner().invoke(app, [command, "--help"]).stdout
    with pytest.raises(InputError, match="Did you mean 'take-odds'"):
        analyse("take-ods", "7")
    with pytest.raises(InputError, match="has one heap, not 2"):
        analyse("take-odds", "7,7")


def test_moves_that_depend_on_the_object_go_into_no_proof(add_game, monkeypatch):
    monkeypatch.setattr("gamecheck.impartial.conjecture.deciding._MOVES_AT_LAST", 100)
    add_game("self.most")
    result = check_conjecture("take-odds", "n % 2 == 0", time_limit=600)
    assert (result.status, "`self.most`" in result.obstacle) == ("bounded", True)


SOLVERS_RULES = [nim, wythoff, chomp, moore(1), moore(2), subtraction([1, 2]), subtraction([2, 5])]


@pytest.mark.parametrize("misere", [False, True], ids=["normal", "misere"])
@pytest.mark.parametrize("rule", [*SOLVERS_RULES, octal("0.77"), octal("4.03")])
def test_a_fast_path_gives_the_plain_solvers_answers_in_its_order(rule, misere):
    path, solver = fast_path(rule, misere, int), ImpartialGame(rule, misere=misere)
    answered = 0
    for position in (at for heaps in range(5) for at in product(range(7 - heaps), repeat=heaps)):
        for question in ("outcome", "grundy", "winning_moves"):
            if (answer := getattr(path, question)(position)) is not None:
                answer = list(answer) if question == "winning_moves" else answer
                assert answer == getattr(solver, question)(position), (question, position)
                answered += 1
    assert answered or misere
