"""What Jupyter shows, through IPython's own formatter."""

import pickle
import subprocess
import sys
from dataclasses import replace

import pytest
from support import centipede

from gamecheck import analyse, check_conjecture, period
from gamecheck.checking.evidence import Counterexample, Evidence, Finding, Record, Status
from gamecheck.games import Board, backward_induction, nash_equilibria, strategic_form
from gamecheck.games.examples import strategic_form_example, three_politicians, tie_that_matters
from gamecheck.solving.solved import solve_game

MARKED_UP = replace(tie_that_matters(), players=("<i>A", "B\x1b"), title="<i>")


@pytest.fixture(scope="module")
def shown():
    formatter = pytest.importorskip("IPython.core.formatters").DisplayFormatter()
    return lambda value: formatter.format(value)[0]


def test_games_and_boards_are_pictures(shown):
    bundle = shown(centipede(2000))
    assert "folded subgame" in bundle["image/svg+xml"]
    assert bundle["text/plain"].endswith("more nodes")
    assert shown(Board(2, 3))["image/svg+xml"].count('data-role="square"') == 5


def test_a_solution_is_its_tree_and_still_a_pair(shown):
    solution = pickle.loads(pickle.dumps(backward_induction(tie_that_matters())))
    assert solution == ({0: 0, 1: 0}, (4, 3))
    assert 'data-state="tied"' in shown(solution)["text/html"]


@pytest.mark.parametrize("game", [strategic_form_example(), three_politicians()])
def test_a_table_shades_as_many_cells_as_there_are_nash_equilibria(shown, game):
    form = strategic_form(game)
    html = shown(form)["text/html"]
    assert html.count("<td style") == len(form)
    assert html.count("#FFF3BF") == len(list(nash_equilibria(game)))


def test_a_large_table_says_that_it_is_cut(shown):
    assert "Only 1,024 of the 2,048" in shown(strategic_form(centipede(11)))["text/html"]


def test_results_give_their_status_and_keep_labels_as_text(shown):
    found = Counterexample(MARKED_UP, "<i>", 3, "3 leaves", "<i>", minimal=False)
    evidence = Evidence("sampling", "solver", Finding(Status.REFUTED, "", counterexample=found), 0)
    record = Record("<i>", "<i>", "holds", (evidence,))
    assert "refuted, not as expected" in shown(record)["text/html"]
    assert "<svg" in shown(record)["text/html"]
    for value in (record, strategic_form(MARKED_UP), backward_induction(MARKED_UP)):
        html = shown(value)["text/html"]
        assert "&lt;i&gt;" in html
        assert "<i>" not in html
        assert "\x1b" not in html


def test_a_solved_game_has_a_tree_for_each_outcome(shown):
    html = shown(solve_game(MARKED_UP, table=True))["text/html"]
    assert html.count("<svg") == 2
    assert "<i>" not in html


def test_analysed_positions_show_their_winning_moves(shown):
    report = analyse("chomp", "3x3")
    assert 'data-role="bite" data-row="1" data-column="1"' in shown(report)["text/html"]


def test_showing_a_game_loads_no_engine():
    code = (
        "import sys; from gamecheck.games.examples import coin_game; coin_game()._repr_svg_();"
        "print({'z3', 'sympy', 'hypothesis'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_period_and_a_conjecture_show_what_the_commands_print(shown):
    assert "period 7" in shown(period("subtraction:1,3,4"))["text/html"]
    assert "refuted" in shown(check_conjecture("subtraction:1,2", "n < 1"))["text/html"]
