"""Games given by their rules."""

import json
import runpy
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import xor
from random import Random
from types import SimpleNamespace

import pytest
from support import DATA, ROOT, gamecheck
from typer.testing import CliRunner

from gamecheck import InputError, read_game, solve_rules, unfold
from gamecheck.cli import app
from gamecheck.games import induction_outcomes, state_graph

FOLDER = DATA / "rule-games"
GAMES = runpy.run_path(str(FOLDER / "games.py"))
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def invoked(command, game, *options):
    done = CliRunner().invoke(app, [command, f"{FOLDER / 'games.py'}:{game}", *map(str, options)])
    if isinstance(done.exception, InputError):
        raise done.exception
    assert done.exit_code == 0, done.output
    return done.stdout


def by_table(table, ends, players="AB", **more):
    return SimpleNamespace(
        players=list(players),
        start=0,
        mover=lambda state: table[state][0],
        moves=lambda state: table[state][1] if state in table else {},
        payoffs=ends.__getitem__,
        **more,
    )


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda each: each["name"])
def test_the_results_of_an_independent_solver(expected):
    found = json.loads(invoked("solve", expected["name"], "--json"))
    found["first_moves"].sort()
    for key in ("positions", "outcomes", "first_moves"):
        assert found[key] == expected[key]


def test_shared_states_have_the_outcomes_of_their_tree():
    random = Random(0)
    for _ in range(300):
        table, ends = {}, {n: tuple(random.choices(range(3), k=3)) for n in range(5, 8)}
        for state in range(5):
            later = random.choices(range(state + 1, 8), k=2)
            odds = zip((Fraction(1, 3), Fraction(2, 3)), later, strict=True)
            mover = random.choice([0, 1, 2, "chance"])
            table[state] = mover, dict(zip("lr", odds if mover == "chance" else later, strict=True))
        rules = by_table(table, ends, "ABC")
        assert solve_rules(rules).outcomes() == sorted(induction_outcomes(unfold(rules)))


def test_northcotts_game_is_nim_at_every_state():
    solved = solve_rules(GAMES["northcott"])
    for rows, mover in solved.graph.states:
        gaps = reduce(xor, (right - left - 1 for left, right in rows))
        assert solved.zermelo((rows, mover)).winner == (mover if gaps else 1 - mover)


def test_the_printed_strategy_mates_within_the_moves_that_it_says():
    rules, verdict = GAMES["king_and_rook"], json.loads(invoked("solve", "king_and_rook", "--json"))
    plan = {each["state"]: each["move"] for each in verdict["zermelo"]["strategies"][0]["moves"]}
    moves = verdict["zermelo"]["moves"]
    states, played = {rules.start}, 0
    while going := {each for each in states if rules.moves(each)}:
        assert all(rules.payoffs(each) == (1, -1) for each in states - going)
        assert played < moves
        options = ((each, *move) for each in going for move in rules.moves(each).items())
        states = {to for at, name, to in options if played % 2 or name == plan[repr(at)]}
        played += 1
    assert (played, len(verdict["line"]), {rules.payoffs(x) for x in states}) == (13, 13, {(1, -1)})


def test_the_loser_puts_off_the_end_and_routes_with_other_odds_are_kept_apart():
    slow = by_table(
        {0: (0, {"a": 1}), 1: (1, {"now": 3, "later": 2}), 2: (0, {"b": 3})}, {3: (1, -1)}
    )
    assert [each.move for each in solve_rules(slow).line()] == ["a", "later", "b"]
    lotteries = {
        n: ("chance", {"h": (Fraction(n, 4), 8), "t": (1 - Fraction(n, 4), 9)}) for n in (1, 3)
    }
    rules = by_table({0: (0, {"low": 1, "high": 3}), **lotteries}, {8: (4, 0), 9: (0, 0)})
    assert solve_rules(rules).options() == {"low": [(1, 0)], "high": [(3, 0)]}


def test_endless_play_may_be_a_win():
    examples = runpy.run_path(str(ROOT / "examples" / "rule_games.py"))
    assert solve_rules(examples["chase"]).zermelo() == (0, 5)
    assert solve_rules(examples["chase_round_a_square"]).zermelo() == (1, None)


def test_any_state_can_be_asked_about():
    after = json.loads(invoked("solve", "tic_tac_toe", "--after", "b2", "--after", "b1", "--json"))
    assert after == json.loads(invoked("solve", "tic_tac_toe", "--state", ".O..X....", "--json"))
    assert after["zermelo"]["winner"] == 0
    assert "6 states" in invoked("solve", "TwoRoutes")
    assert "3 states" in invoked("solve", "centipede", "--state", "(99, False)")
    with pytest.raises(InputError, match="no move 'b2' after b2"):
        invoked("solve", "tic_tac_toe", "--after", "b2", "--after", "b2")


def test_a_state_of_her_own_class_is_found_by_how_it_prints_and_her_prints_spoil_no_json(tmp_path):
    (tmp_path / "game.py").write_text(
        "from collections import namedtuple\n"
        "At = namedtuple('At', 'left')\n"
        "players, start = ['Ann'], At(3)\n"
        "def mover(at): print('thinking'); return 0\n"
        "def moves(at): return {'on': At(at.left - 1)} if at.left else {}\n"
        "def payoffs(at): return [0.1]\n"
    )
    done = gamecheck("solve", "game.py", "--state", "At(left=1)", "--json", cwd=tmp_path)
    found = json.loads(done.stdout)
    assert (found["positions"], found["outcomes"]) == (2, [["1/10"]])


def test_no_game_is_too_deep():
    assert solve_rules(GAMES["Centipede"](20_000)).outcomes() == [(2, 0)]


def test_too_many_outcomes_leave_one_that_is_marked_as_such():
    table = {0: ("chance", {n: (Fraction(1, 15), n) for n in range(1, 16)})}
    table |= {n: (0, {"l": -n, "r": 100}) for n in range(1, 16)}
    solved = solve_rules(by_table(table, {100: (0, 0), **{-n: (0, 2**n) for n in range(1, 16)}}))
    assert ("10,000 outcomes" in solved.limit, len(solved.outcomes())) == (True, 1)


@pytest.mark.parametrize(
    ("name", "cause"), [("first", "limit of 5,000"), ("second", "endless"), ("third", "hash")]
)
def test_faulty_rules_are_refused(name, cause):
    done = gamecheck("solve", f"faults.py:{name}", "--max-states", 5000, cwd=FOLDER)
    assert (done.returncode, cause in done.stderr) == (2, True)


@dataclass(frozen=True)
class Growing:
    players, start = ("Ann",), b""

    def mover(self, _):
        return 0

    def moves(self, state):
        return {"on": state + bytes(20)}

    payoffs = mover


def test_states_that_grow_meet_the_limit_on_memory(monkeypatch):
    monkeypatch.setattr(state_graph, "MOST_BYTES_PER_STATE", 1)
    with pytest.raises(InputError, match="GB of memory"):
        solve_rules(Growing(), max_states=10_000)


@pytest.mark.parametrize(
    ("table", "more", "cause"),
    [
        ({0: (2, {"a": 1})}, {}, "state 0: `mover` must give a player's index"),
        ({0: (-1, {"a": 1})}, {}, "`mover` must give"),
        ({0: (0, [1])}, {}, "`moves` must give a dict"),
        ({0: (0, None)}, {}, "`moves` must give a dict"),
        ({0: (0, {"a": 9})}, {}, "state 9: KeyError"),
        ({0: (0, {"a": 3})}, {}, r"one number per player \(2\)"),
        ({0: (0, {"a": 4})}, {}, "state 4: 'win' is not a number"),
        ({0: ("chance", {"a": 1})}, {}, r"must give \(probability, next state\)"),
        ({0: ("chance", {"a": (Fraction(1, 2), 1)})}, {}, "total 1/2"),
        ({0: ("chance", dict.fromkeys(range(3), (1 / 3, 1)))}, {}, "Floats are rounded"),
        ({0: ("chance", {"a": (1, 0)})}, {"endless": (0, 0)}, "chance moves at the state 0"),
        ({0: (0, {"a": 0, "b": 1, "c": 2})}, {"endless": (0, 0)}, "only for win, draw or loss"),
        ({0: (0, {"a": 0})}, {"endless": 0}, "`endless` must give a tuple"),
    ],
)
def test_each_fault_has_its_state_and_cause(table, more, cause):
    ends = {1: (1, -1), 2: (2, -2), 3: (1,), 4: ("win", 0)}
    with pytest.raises(InputError, match=cause):
        solve_rules(by_table(table, ends, **more))


def test_the_other_commands_unfold_it_up_to_a_limit(tmp_path):
    invoked("convert", "two_routes", tmp_path / "game.efg")
    assert read_game(tmp_path / "game.efg") == unfold(GAMES["two_routes"])
    assert "The game, to " not in invoked("draw", "two_routes")
    assert "after b2, to " in invoked("draw", "three_mens_morris", "--after", "b2")
    assert len(json.loads(invoked("solve", "two_routes", "--nash", "--json"))["nash_outcomes"]) == 3
    for name, cause in (("pig", "limit of 1,000,000 nodes"), ("northcott", "has no tree")):
        with pytest.raises(InputError, match=cause):
            invoked("convert", name, tmp_path / "large.efg")
    game = "--game", f"{FOLDER / 'games.py'}:two_routes"
    done = gamecheck("check", "induction.sound", *game, "--jobs", 1, "--json", cwd=tmp_path)
    assert json.loads(done.stdout)["claims"][0]["status"] == "sampled"


def test_a_cut_tree_has_the_values_of_the_whole():
    cut = unfold(GAMES["hex_3x3"], depth=1)
    assert sorted(cut.leaves.values()) == [(-1, 1)] * 4 + [(1, -1)] * 5
