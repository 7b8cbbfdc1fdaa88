"""The pictures: nothing overlaps, the marks are right, and labels stay text."""

import random
import re
from fractions import Fraction
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from support import centipede, two_player

from gamecheck.errors import InputError
from gamecheck.games import Board, Chance, Decision, Game, Leaf, backward_induction, play
from gamecheck.games.examples import coin_game, tie_that_matters
from gamecheck.reporting.drawing.lettering import number, text_width
from gamecheck.reporting.drawing.scene import Disc, Label, Stroke
from gamecheck.reporting.drawing.svg import board_svg, chomp_svg, heaps_svg, tree_svg
from gamecheck.reporting.drawing.tikz import tree_tikz
from gamecheck.reporting.drawing.trees import tree_scene

WORDS = [
    *"abc",
    "",
    "pass",
    "W" * 14,
    "何もしないで様子を見る",
    "увеличить расходы",
    "🎲🎲",
    "\x1b\n",
    "raise the rate by a quarter of a point and say so loudly " * 3,
]


def random_game(seed):
    rng = random.Random(seed)
    words = WORDS[: rng.choice([3, 5, len(WORDS)])]
    players = tuple(rng.choices(words, k=rng.choice([1, 2, 2, 3, 14])))
    payoffs = [0, 1, 2, Fraction(-22, 7), 10**11, 10**40][: rng.choice([2, 3, 6])]
    nodes, unfilled, size = [], 1, rng.choice([4, 15, 40])
    while unfilled:
        count = rng.choice([1, 2, 2, 2, 3, 3, 4, 5, 12])
        moves = tuple(rng.choices(words, k=count))
        if len(nodes) > size or (unfilled > 1 and rng.random() < 0.55):
            nodes.append(Leaf(tuple(rng.choices(payoffs, k=len(players)))))
        elif rng.random() < 0.2:
            nodes.append(Chance(moves, (Fraction(1, count),) * count))
        else:
            nodes.append(Decision(rng.randrange(len(players)), moves))
        unfilled += len(nodes[-1].moves) - 1
    return Game(players, tuple(nodes), rng.choice(words))


def overlap(a, b):
    return (
        min(a.right, b.right) - max(a.left, b.left) > 1e-6
        and min(a.bottom, b.bottom) - max(a.top, b.top) > 1e-6
    )


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def cross(a, b, c, d):
    return turn(a, b, c) * turn(a, b, d) < -1e-6 and turn(c, d, a) * turn(c, d, b) < -1e-6


def cuts(a, b, box):
    if max(a[1], b[1]) < box.top or min(a[1], b[1]) > box.bottom:
        return False
    if max(a[0], b[0]) < box.left or min(a[0], b[0]) > box.right:
        return False
    turns = [turn(a, b, (x, y)) for x in (box.left, box.right) for y in (box.top, box.bottom)]
    return min(turns) < 0 < max(turns)


def parts(svg, role):
    return [e for e in ElementTree.fromstring(svg).iter() if e.get("data-role") == role]


def texts(svg, role):
    return {int(e.get("data-node")): "".join(e.itertext()) for e in parts(svg, role)}


def states(svg):
    edges = (e for e in parts(svg, "edge") if e.get("data-move"))
    return {(int(e.get("data-node")), int(e.get("data-move"))): e.get("data-state") for e in edges}


@pytest.mark.parametrize("seed", range(60))
def test_nothing_overlaps(seed):
    values = ["shown", "hidden", "none"][seed % 3]
    scene = tree_scene(random_game(seed), solved=seed % 2 == 0, values=values, max_nodes=40)
    labels = [s.box for s in scene.shapes if isinstance(s, Label)]
    discs = [s.box for s in scene.shapes if isinstance(s, Disc)]
    strokes = [s for s in scene.shapes if isinstance(s, Stroke)]
    segments = [(a, b, s.width) for s in strokes for a, b in pairwise(s.points)]
    assert not [pair for pair in combinations(labels + discs, 2) if overlap(*pair)]
    assert not [
        box for box in labels for a, b, width in segments if cuts(a, b, box.grown(width / 2))
    ]
    assert not [(s, t) for s, t in combinations(segments, 2) if cross(*s[:2], *t[:2])]


@pytest.mark.parametrize("seed", range(15))
def test_marks_and_values_agree_with_playing_the_game_out(seed):
    game = random_game(seed)
    svg = tree_svg(game, solved=True, max_nodes=500, max_depth=100)
    profile = backward_induction(game).profile
    worth = [play(game, profile, at) for at in range(len(game.nodes))]
    assert len(states(svg)) == len(game.nodes) - 1
    for (at, move), state in states(svg).items():
        expected = "plain"
        if at in profile:
            mover = game.nodes[at].player
            if worth[game.children[at][move]][mover] == worth[at][mover]:
                expected = "chosen" if move == profile[at] else "tied"
        assert state == expected
    for at, text in texts(svg, "value").items():
        assert re.split(", ?", text[1:-1])[:12] == list(map(number, worth[at][:12]))


def test_a_profile_is_drawn_as_given_and_may_be_partial():
    game = tie_that_matters()
    svg = tree_svg(game, solved=True, profile={0: 1, 1: 1})
    assert states(svg) == {(0, 0): "plain", (0, 1): "chosen", (1, 0): "tied", (1, 1): "chosen"}
    assert texts(svg, "value") == {0: "(3, 4)", 1: "(0, 3)"}
    assert texts(tree_svg(game, profile={1: 0}, values="shown"), "value") == {1: "(4, 3)"}
    with pytest.raises(InputError, match="no such choice"):
        tree_svg(game, profile={2: 0})


def test_hidden_values_are_there_for_a_script_and_give_nothing_away():
    svg = tree_svg(coin_game(), values="hidden")
    assert [e.get("visibility") for e in parts(svg, "value")] == ["hidden"] * 3
    assert set(states(svg).values()) == {"plain"}
    assert "heads[1/2]" in ["".join(e.itertext()) for e in parts(svg, "move")]
    assert not re.search(r" id=|<style|class=|href|url\(", svg)


def test_a_deep_game_is_folded_and_every_node_is_accounted_for():
    game = centipede(20_000)
    svg = tree_svg(game, solved=True)
    (folded,) = texts(svg, "size").values()
    assert len(states(svg)) + int(re.sub(r"\D", "", folded)) == len(game.nodes)
    assert set(texts(tree_svg(game, root=39_998), "payoffs")) == {39_999, 40_000}


def test_a_wide_node_keeps_its_chosen_move_and_counts_the_ties_it_omits():
    game = two_player({"player": "Ann", "moves": {n: [n % 50, 0] for n in range(500)}})
    svg = tree_svg(game, solved=True)
    assert states(svg)[0, 49] == "chosen"
    assert texts(svg, "omitted") == {0: f"{500 - len(states(svg))} more moves(9 tied)"}


def test_labels_stay_text():
    game = Game(("<b>&\x00",), (Decision(0, ("\\x{%$", "\ud800\n")), Leaf((1,)), Leaf((2,))), '"<')
    svg = tree_svg(game)
    assert texts(svg, "player") == {0: r"<b>&\x00"}
    assert ["".join(e.itertext()) for e in parts(svg, "move")] == ["\\x{%$", r"\ud800\n"]
    tikz = tree_tikz(game)
    assert r"{\textbackslash{}x\{\%\$}" in tikz
    assert r"{\textless{}b\textgreater{}\&\textbackslash{}x00}" in tikz
    assert tikz.isascii()


def test_wide_scripts_get_more_room_and_accents_none():
    assert text_width("中", 10) >= 10 > text_width("e", 10) == text_width("e\u0301", 10)


def test_a_rounded_number_says_so():
    numbers = [Fraction(-17, 6), 10**5000, Fraction(10**20 + 1, 3 * 10**20), Fraction(-2, 10**30)]
    assert list(map(number, numbers)) == ["−17/6", "≈1.000e5000", "≈0.3333", "≈−2.000e−30"]


def test_chomp_shows_its_squares_and_bites():
    svg = chomp_svg((3, 2), [(0, 2)])
    assert len(parts(svg, "square")) == 4
    assert [(e.get("data-row"), e.get("data-column")) for e in parts(svg, "bite")] == [("0", "2")]
    assert "1000000000 rows in all" in board_svg(Board(10**9, 2))
    with pytest.raises(InputError, match="not a square to bite"):
        chomp_svg((3, 2), [(1, 2)])


def test_heaps_show_the_counters_that_a_move_takes():
    svg = heaps_svg((4, 6, 5), after=(4, 1, 5))
    assert len(parts(svg, "counter")) == 10
    assert [e.get("data-heap") for e in parts(svg, "taken")] == ["1"] * 5
    assert len(parts(heaps_svg((10**100,), after=(10**100 - 2,)), "taken")) == 2
