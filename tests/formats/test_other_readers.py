"""What gamecheck writes, as pygambit and OpenSpiel read it. Each test needs its package."""

from fractions import Fraction
from io import StringIO

import pytest
from random_games import SMALL_NUMBERS, random_game

from gamecheck.formats.writing import game_text
from gamecheck.games import Chance, Decision, Leaf, strategic_form

GAMES = [random_game(seed, numbers=SMALL_NUMBERS) for seed in range(200)]


@pytest.fixture
def gambit():
    return pytest.importorskip("pygambit")


@pytest.fixture
def spiel():
    return pytest.importorskip("pyspiel")


def bare(game):
    """Each node without its labels."""
    return [
        ("leaf", list(node.payoffs))
        if isinstance(node, Leaf)
        else ("chance", list(node.probabilities))
        if isinstance(node, Chance)
        else ("decision", [node.player, len(node.moves)])
        for node in game.nodes
    ]


def test_gambit_reads_the_same_tree(gambit):
    if not gambit.__version__.startswith("16."):
        pytest.skip("this walks the tree through the interface of pygambit 16")
    for game in GAMES:
        theirs = gambit.read_efg(StringIO(game_text(game, "efg", ascii_only=True)))
        players, found, pending = list(theirs.players), [], [theirs.root]
        while pending:
            node = pending.pop()
            children = list(node.children)
            if node.is_terminal:
                found.append(("leaf", [Fraction(node.outcome[player]) for player in players]))
            elif node.infoset.is_chance:
                found.append(("chance", [Fraction(move.prob) for move in node.infoset.actions]))
            else:
                found.append(("decision", [players.index(node.player), len(children)]))
            pending += reversed(children)
        assert found == bare(game)


def test_gambit_finds_the_same_outcomes_from_the_tree(gambit):
    ascii_only = gambit.__version__.startswith("16.")
    for game in GAMES:
        theirs = gambit.read_efg(StringIO(game_text(game, "efg", ascii_only=ascii_only)))
        tables = [map(Fraction, table.flat) for table in theirs.to_arrays()]
        assert set(zip(*tables, strict=True)) == set(strategic_form(game).values())


@pytest.mark.parametrize("strategy_names", [False, True])
def test_gambit_reads_the_same_table(gambit, strategy_names):
    for game in GAMES:
        text = game_text(game, "nfg", strategy_names=strategy_names, ascii_only=True)
        tables = gambit.read_nfg(StringIO(text)).to_arrays()
        for cell, payoffs in strategic_form(game).items():
            assert tuple(Fraction(table[cell]) for table in tables) == payoffs


def test_open_spiel_reads_the_same_tree(spiel):
    for game in GAMES:
        pending = [spiel.load_efg_game(game_text(game, "efg")).new_initial_state()]
        for node, (_, numbers) in zip(game.nodes, bare(game), strict=True):
            state = pending.pop()
            if isinstance(node, Leaf):
                assert state.returns() == pytest.approx(numbers)
                continue
            if isinstance(node, Decision):
                assert state.current_player() == node.player
                by_label = {state.action_to_string(move): move for move in state.legal_actions()}
                moves = in_file_order(game, node, by_label)
            else:
                moves, odds = zip(*state.chance_outcomes(), strict=True)
                assert list(odds) == pytest.approx(numbers)
            pending += [state.child(move) for move in reversed(moves)]
        assert not pending


def in_file_order(game, node, by_label):
    """OpenSpiel sorts moves by where in the whole file their labels first appear."""
    line = game_text(game, "efg").split("\n")[2 + game.nodes.index(node)]
    return [by_label[label] for label in line.split('"')[5::2]]


def test_open_spiel_reads_the_same_table(spiel):
    whole = [Fraction(n) for n in ("0", "1", "-1", "7", "0.1", "-1/3")]
    for game in (random_game(seed, numbers=whole) for seed in range(200)):
        theirs = spiel.load_nfg_game(game_text(game, "nfg"))
        for cell, payoffs in strategic_form(game).items():
            state = theirs.new_initial_state()
            state.apply_actions(list(cell))
            assert state.returns() == pytest.approx(list(payoffs))
