"""Games with parameters."""

import json
from fractions import Fraction
from itertools import product
from random import Random
from xml.etree import ElementTree

import pytest
from support import DATA, ROOT, gamecheck

from gamecheck import InputError, read_game, read_parametric_game, solve_cases, solve_game
from gamecheck.games import induction_outcomes
from gamecheck.games.expressions import Arithmetic, parse_condition, parse_expression
from gamecheck.reporting.drawing.regions import regions_scene
from gamecheck.solving.cases import wording
from gamecheck.solving.cases.child import proved_cases
from gamecheck.solving.cases.space import Undecided

FOLDER = DATA / "rule-games" / "parameters"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def outcomes_at(solved, point):
    exact = Arithmetic({name: Fraction(value) for name, value in point.items()})
    (case,) = (each for each in solved.cases if exact.of(parse_condition(each.when, point)))
    return {tuple(exact.of(parse_expression(x, point)) for x in each) for each in case.outcomes}


def game_of(tmp_path, tree, parameters="{x: 0 <= x <= 4}"):
    path = tmp_path / "game.yaml"
    path.write_text(f"players: [A, B]\nparameters: {parameters}\ntree: {tree}", encoding="utf-8")
    return read_parametric_game(path)


@pytest.mark.parametrize("file", ["entry.yaml", "lawsuit.yaml", "bargaining.yaml"])
def test_the_results_of_an_independent_solver(file):
    solved = solve_cases(read_parametric_game(FOLDER / file))
    for expected in (each for each in EXPECTED if each["file"] == file):
        outcomes = {tuple(map(Fraction, each)) for each in expected["outcomes"]}
        assert outcomes_at(solved, expected["set"]) == outcomes
        one = solve_game(read_game(FOLDER / file, parameters=expected["set"]))
        assert {each.payoffs for each in one.survey.outcomes} == outcomes
        assert str(one.survey.equilibria) == expected["equilibria"]


def test_random_games_agree_with_the_plain_solver_on_a_grid(tmp_path):
    random, payoffs = Random(0), ["0", "1", "2", "x", "y", "2 - x", "x * y", "x + y", "1 / (x + 1)"]

    def tree(depth):
        if not depth or random.random() < 0.15:
            return f"[{', '.join(random.choices(payoffs, k=2))}]"
        left, right = tree(depth - 1), tree(depth - 1)
        if random.random() < 0.2:
            return (
                f"{{chance: {{l: {{p: x / 2, then: {left}}}, r: {{p: 1 - x / 2, then: {right}}}}}}}"
            )
        return f"{{player: {'AB'[depth % 2]}, moves: {{l: {left}, r: {right}}}}}"

    for _ in range(5):
        game = game_of(tmp_path, tree(2), "{x: 0 <= x <= 2, y: y >= 0}")
        solved = proved_cases(game)
        for x, y in product([Fraction(n, 2) for n in range(5)], repeat=2):
            point = {"x": x, "y": y}
            assert outcomes_at(solved, point) == set(induction_outcomes(game.at(point)))


@pytest.mark.parametrize(
    ("moves", "cases"),
    [
        ("{a: [x, 0], b: [1, 1]}", ["x < 1", "x == 1", "x > 1"]),
        ("{a: [x, 1], b: [1, x]}", 2),
        ("{a: [x, 0], b: [9, 0], c: [2 * x, 0]}", ["True"]),
        ("{a: [x^2, 0], b: [2, 1]}", ["x**2 < 2", "x**2 == 2", "x**2 > 2"]),
        ("{a: [(x - 2)**2, 0], b: [0, 1]}", 2),
    ],
)
def test_cases_are_as_few_and_as_plain_as_a_textbooks(tmp_path, moves, cases):
    found = proved_cases(game_of(tmp_path, f"{{player: A, moves: {moves}}}")).cases
    assert cases in (len(found), [case.when for case in found])


@pytest.mark.parametrize(
    ("part", "spoil", "fault"),
    [
        ("condition_text", lambda text: text.replace("<", "<="), "an outcome is missing"),
        ("condition_text", lambda text: text.replace("> 3", "> 4"), "a gap"),
        ("outcome_texts", lambda outcomes: [*outcomes, ("-1", "5 - x")], "does not occur"),
    ],
)
def test_z3_checks_the_cases_as_they_are_printed(monkeypatch, part, spoil, fault):
    rightly = getattr(wording, part)
    monkeypatch.setattr(wording, part, lambda *arguments: spoil(rightly(*arguments)))
    with pytest.raises(Undecided, match=fault):
        proved_cases(read_parametric_game(FOLDER / "entry.yaml"))


def test_the_command_sets_some_parameters_or_all_and_a_time_out_is_undecided():
    def solve(*options):
        done = gamecheck("solve", "lawsuit.yaml", *options, "--json", cwd=FOLDER)
        return done.returncode, json.loads(done.stdout)

    assert len(solve("--set", "p=1/5", "--set", "c=20")[1]["outcomes"]) == 3
    cases = solve("--set", "c=10")[1]["cases"]
    assert [case["when"] for case in cases][:3] == ["p < 1/10", "p == 1/10", "1/10 < p < 3/10"]
    status, found = solve("--time-limit", "1e-9")
    assert (status, found["cases"]) == (3, None)


@pytest.mark.parametrize(
    ("payoff", "cause"),
    [
        ("y", "line 3: at tree: 'y' is not a parameter"),
        ("2x", r"with its \*"),
        ("2(1 - x)", r"Put \* before"),
        ("2**x", "exponent must be a whole number"),
        ("((9**99)**99)**99", "over the limit"),
        ("(x**99)**99", "degree"),
        ("\"__import__('os').abort()\"", "may have only numbers"),
        ("x / 0", "divides by zero"),
        ("1 / (x - 3)", "the divisor x - 3 is 0 when x = 3"),
    ],
)
def test_a_bad_expression_is_refused_and_never_run(tmp_path, payoff, cause):
    with pytest.raises(InputError, match=cause):
        solve_cases(game_of(tmp_path, f"[{payoff}, 0]"))


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ("{x: 0 <= x <= 4}", "the probability 1 - x is negative when x = "),
        ("{x: 1 < x < 0}", "no values"),
        ("{x: x = 1}", "line 2: the parameter 'x'"),
        ("{x: 3}", "not a condition"),
        ("{lambda: x > 0}", "does not reserve"),
    ],
)
def test_a_bad_range_is_refused(tmp_path, parameters, cause):
    lottery = "{chance: {a: {p: x, then: 1}, b: {p: 1 - x, then: -x}}}"
    with pytest.raises(InputError, match=cause):
        solve_cases(game_of(tmp_path, lottery, parameters))


@pytest.mark.parametrize(
    ("values", "cause"),
    [({}, "no value for x"), ({"x": 0}, "outside the range x > 0"), ({"X": 1}, "not a parameter")],
)
def test_one_game_needs_values_within_the_range(values, cause):
    with pytest.raises(InputError, match=cause):
        read_game(FOLDER / "entry.yaml", parameters=values)


def test_the_plot_has_each_case_where_it_holds(tmp_path):
    game = game_of(tmp_path, "{player: A, moves: {a: [x, 0], b: [y, 1]}}", "{x: 0<x<1, y: 0<y<1}")
    shapes = [
        x for x in regions_scene(solve_cases(game)).shapes if not x.data and hasattr(x, "points")
    ]
    curve = [point for each in shapes if each.width == 3 for point in each.points]
    assert curve
    assert all(abs(x / 400 + y / 320 - 1) < 0.02 for x, y in curve)
    assert len({each.fill for each in shapes if each.fill}) == 2
    svg = gamecheck("draw", ROOT / "examples" / "bargaining.yaml", cwd=tmp_path).stdout
    assert "delta = 4/9" in "".join(ElementTree.fromstring(svg).itertext())
