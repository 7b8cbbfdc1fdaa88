"""Files from Gambit, Game Theory Explorer and gtdraw, and games as exercises type them."""

import json

import pytest
from support import DATA, ROOT

from gamecheck import InputError, parse_game, read_game, solve_game
from gamecheck.reporting.solved_json import solved_data

EXPECTED = json.loads((DATA / "other-formats.json").read_text(encoding="utf-8"))
EACH_FILE = pytest.mark.parametrize("expected", EXPECTED, ids=lambda each: each["file"])


def example(name):
    return (ROOT / "examples" / name).read_text(encoding="utf-8")


@EACH_FILE
def test_the_results_of_an_independent_solver(expected):
    found = solved_data(solve_game(read_game(ROOT / "examples" / expected["file"])))
    for key in ("nodes", "outcomes", "equilibria", "strategies"):
        assert found[key] == expected[key]


@EACH_FILE
def test_the_text_shows_the_format_however_it_was_saved(expected, tmp_path):
    text = example(name := expected["file"])
    (tmp_path / "game.txt").write_bytes(f"\n{text}".replace("\n", "\r\n").encode("utf-16"))
    assert read_game(tmp_path / "game.txt") == parse_game(text, name)


@pytest.mark.parametrize(
    "moves",
    [
        "\n    a: (0, 4)\n    b: (−1,1/2)",
        " {a: (0, 4), b: (-1, 1/2)}",
        " {a: '(0,4)', b: [-1, .5]}",
    ],
)
def test_payoffs_in_round_brackets(moves):
    game = parse_game(f"players: [A, B]\ntree:\n  player: A\n  moves:{moves}")
    assert list(game.leaves.values()) == [(0, 4), (-1, 0.5)]


def test_a_single_number_is_the_first_players_whoever_moves():
    game = parse_game("players: [A, B]\ntree: {player: B, moves: {a: 3, (b: -1}}")
    assert (game.nodes[0].moves, list(game.leaves.values())) == (("a", "(b"), [(3, -3), (-1, 1)])


def test_an_old_explorer_file_with_payoffs_on_the_way():
    def paid(second, first):
        return f'<payoff player="2" value="{second}"/><payoff player="1" value="{first}"/>'

    tree = f'<node player="2">{paid(1, 10)}<outcome move="L">{paid(2, 20)}</outcome></node>'
    game = parse_game(f'<!DOCTYPE gte SYSTEM "gte.dtd"><extensiveForm>{tree}</extensiveForm>')
    assert (game.players, game.nodes[0].player, game.leaves) == (("1", "2"), 1, {1: (30, 3)})


def test_gtdraws_nodes_by_one_name_each_and_leaves_that_share_one():
    game = parse_game(
        "level 0 node top player 0\n"
        "level 2 node x from top move p=0.25 payoffs -\\frac12 $3$\n"
        "level 2 node x from top move:r: {\\tfrac{3}{4}} payoffs \\phantom{-}1 1\\,000 % rich\n"
    )
    assert game.nodes[0].probabilities == (0.25, 0.75)
    assert list(game.leaves.values()) == [(-0.5, 3), (1, 1000)]


@pytest.mark.parametrize(
    ("name", "right", "wrong", "cause"),
    [
        (
            "price-war.gbt",
            'p "" 2 1 "" { "price < cost" "buy out" }',
            'p "" 1 1',
            "line 16: .*information",
        ),
        ("price-war.gbt", "{ 9, 3 }", "{ 9 }", "line 18: .*payoff"),
        ("price-war.gbt", "efgfile", "nfgfile", "line 9: this is a strategic form"),
        ("price-war.gbt", "</efgfile>", "", "never closed"),
        ("harvest.xml", '<node player="Lender">', '<node iset="1">', "line 12: .*information"),
        ("harvest.xml", "outcome", "Outcome", "line 19: a node holds no <Outcome>"),
        ("harvest.xml", ">0.5<", ">x<", "line 30: 'x' is not a number"),
        ("harvest.xml", ' prob="1/3"', "", "line 17: .*line 28 has no probability"),
        ("harvest.xml", '<payoff player="Farmer">0</payoff>', "", "line 13: give one payoff"),
        ("harvest.xml", '"Farmer">0<', '"Framer">0<', "line 15: .*Did you mean 'Farmer'"),
        ("harvest.xml", "&amp;", "&", "line 2: this is not valid XML"),
        ("harvest.xml", "extensiveForm", "strategicForm", "strategic form"),
        ("harvest.xml", "<gte ", '<!DOCTYPE gte [<!ENTITY a "b">]><gte ', "entities"),
        ("harvest.xml", '<gte version="', '<!DOCTYPE gte SYSTEM "x"><gte version="&a;', "entities"),
        ("picnic.ef", "iset 4,2", "iset 4,2 4,1", "line 8: .*information"),
        ("picnic.ef", "payoffs 4 5", "payoffs a b", "line 8: 'a' is not a number"),
        ("picnic.ef", "payoffs 4 5", r"payoffs 1\frac{1}{2} 5", "line 8: .*not a number"),
        ("picnic.ef", "payoffs 4 5", "", "line 8: .*only a drawing"),
        ("picnic.ef", "payoffs 4 5", "payoffs 4", "line 8: give one payoff per player"),
        ("picnic.ef", "from 4,2 move stay", "move stay", "line 10: .*several trees"),
        ("picnic.ef", "from 4,2 move stay", "from 4,3", "line 10: there is no node 4,3"),
        ("picnic.ef", "from 2,2 move::", "from 4,2 move::", "line 9: .*circle"),
        ("picnic.ef", "iset 4,2 player 2", "", "line 9: .*no player"),
        ("picnic.ef", r"\frac{1}{4}", "p", "line 6: .*line 9 has no probability"),
        ("minimax.json", "[2, 4, 6]", "[2,\n[], 6]", "line 2: at the outer list → item 2 → item 2"),
        ("zero-sum.yaml", "[Max, Min]", "[Max, Min, Mid]", "line 5: .*expected payoffs"),
        ("zero-sum.yaml", "concede: 4", "concede: 4,5", "line 9: .*decimals with a point"),
    ],
)
def test_a_fault_has_its_line_and_cause(name, right, wrong, cause):
    assert right in example(name)
    with pytest.raises(InputError, match=cause):
        parse_game(example(name).replace(right, wrong), name)
