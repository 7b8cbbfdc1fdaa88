"""`solve`: what it says, what it is asked, and how it keeps within bounds."""

import inspect
import json
import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from gamecheck.theorems.selfchecks import fast_solving
from support import QUICK, ROOT, centipede, gamecheck, record_of, two_player

from gamecheck.errors import InputError
from gamecheck.formats.efg import parse_efg
from gamecheck.formats.efg_writer import efg_text
from gamecheck.formats.profiles import node_name, parse_profile, quoted
from gamecheck.games import (
    Chance,
    Decision,
    Game,
    Leaf,
    equilibria_by_outcome,
    is_nash,
    is_subgame_perfect,
    play,
    pure_profiles,
)
from gamecheck.games.examples import (
    coin_game,
    strategic_form_example,
    three_politicians,
    tie_that_matters,
)
from gamecheck.games.labels import Labels
from gamecheck.games.words import count_text
from gamecheck.reporting.json_output import json_text
from gamecheck.reporting.play_text import profile_line
from gamecheck.reporting.solved_json import solved_data, solved_json
from gamecheck.reporting.solved_text import solved_text
from gamecheck.solving import fast as trees, scaled_trees, tied_trees
from gamecheck.solving.fast import TreeSolver
from gamecheck.solving.outcomes import OutcomeLimitError, survey_outcomes
from gamecheck.solving.replies import judge_profile
from gamecheck.solving.solved import solve_game
from gamecheck.solving.table import marked_table

MARKET = ROOT / "examples" / "market-entry.efg"
PLAYERS = ("Ann", "Bob")
ENTRY = two_player(
    {
        "player": "Ann",
        "moves": {
            "out": [0, 2],
            "in": {"player": "Bob", "moves": {"fight": [-1, -1], "share": [1, 1]}},
        },
    }
)


def text_of(game, profile=None, **options):
    return solved_text(
        solve_game(game, profile=profile and parse_profile(game, profile), **options)
    )


def lottery_over_ties(stakes):
    """Chance picks a stake, and Ann, who does not care, decides whether Bob gets it."""
    odds = (Fraction(1, len(stakes)),) * len(stakes)
    nodes = [Chance(tuple(f"s{n}" for n in range(len(stakes))), odds)]
    for stake in stakes:
        nodes += [Decision(0, ("keep", "give")), Leaf((0, 0)), Leaf((0, stake))]
    return Game(PLAYERS, tuple(nodes))


def indifferent_chain(payoffs):
    """Ann, who does not care, stops at one of Bob's payoffs."""
    stops = [node for x in payoffs for node in (Decision(0, ("stop", "go")), Leaf((0, x)))]
    return Game(PLAYERS, (*stops, Leaf((0, 0))))


def random_game(rng, inner_nodes, players=3):
    nodes, unfilled = [], 1
    while unfilled:
        unfilled -= 1
        if inner_nodes and (not unfilled or rng.random() < 0.5):
            inner_nodes -= 1
            moves = ("l", "m", "r")[: rng.randint(1, 3)]
            weights = [rng.randint(0, 2) for _ in moves[1:]] + [1]
            odds = tuple(Fraction(weight, sum(weights)) for weight in weights)
            chance = rng.random() < 0.15
            nodes.append(Chance(moves, odds) if chance else Decision(rng.randrange(players), moves))
            unfilled += len(moves)
        else:
            nodes.append(Leaf(tuple(Fraction(rng.randint(0, 2)) for _ in range(players))))
    return Game(tuple("ABC"[:players]), tuple(nodes))


def test_solve(tmp_path):
    assert json.loads(gamecheck("solve", MARKET, "--json", cwd=tmp_path).stdout) == {
        "schema": 1,
        "title": "Market entry",
        "players": ["Entrant", "Incumbent"],
        "nodes": 7,
        "outcomes": [["2", "1"]],
        "equilibria": "1",
        "strategies": ["2", "2"],
        "limit": None,
        "decisions": [[0], [4]],
        "solutions": [
            {
                "payoffs": ["2", "1"],
                "equilibria": "1",
                "profile": [["in"], ["share"]],
                "path": [
                    {"node": 0, "player": 0, "move": "in", "to": 2},
                    {"node": 2, "player": None, "move": "boom", "to": 3, "p": "1/3"},
                    {"node": 2, "player": None, "move": "slump", "to": 4, "p": "2/3"},
                    {"node": 4, "player": 1, "move": "share", "to": 6},
                ],
            }
        ],
        "zermelo": None,
        "steps": None,
        "table": None,
        "judgement": None,
        "nash_outcomes": None,
        "played": None,
    }
    flags = "--steps", "--table", "--profile", "in, fight"
    shown = gamecheck("solve", MARKET, *flags, cwd=tmp_path).stdout
    assert "[Entrant: in; Incumbent: share]" in shown
    assert "chance: slump → Incumbent: share → (1, 1) with probability 2/3" in shown
    assert "chance averages 1/3 × boom (4, 1) + 2/3 × slump (1, 1) = (2, 1)" in shown
    assert "(2/3, -1/3)   (2, 1) S" in shown
    assert "Incumbent gets 1 instead of -1/3 by changing to:\n    after in, slump: share" in shown


def test_labels_stay_text_in_any_terminal(tmp_path):
    (tmp_path / "g.efg").write_bytes('EFG 2 R "\x1b[2J[/b]李" { "A" } t "" 0'.encode())
    done = gamecheck("solve", "g.efg", cwd=tmp_path, PYTHONIOENCODING="ascii")
    assert done.stdout.startswith(r"\x1b[2J[/b]\u674e")


def test_no_section_lets_a_control_character_through():
    game = Game(("\x1bA", "B\n"), (Decision(0, ("\x1b[2J", "\a")), Leaf((1, 0)), Leaf((0, 1))))
    shown = text_of(game, '"\\u0007"', steps=True, table=True)
    assert "can force a win" in shown
    assert shown.replace("\n", "").isprintable()


def test_each_outcome_has_its_profile_and_can_have_its_steps():
    shown = text_of(tie_that_matters())
    assert "1. (3, 4)  from 1 equilibrium\n     Profile: [Ann: out; Bob: punish]" in shown
    assert "2. (4, 3)  from 1 equilibrium\n     Profile: [Ann: in; Bob: reward]" in shown
    assert "takes reward (4, 3), tied with punish" in text_of(
        tie_that_matters(), steps=True, outcome=2
    )
    assert solved_data(solve_game(tie_that_matters(), steps=True))["steps"][0] == {
        "node": 1,
        "player": 1,
        "options": {"reward": ["4", "3"], "punish": ["0", "3"]},
        "best": ["reward", "punish"],
        "chosen": "punish",
        "value": ["0", "3"],
    }
    with pytest.raises(InputError, match="no outcome 3: the game has 2 outcomes"):
        solve_game(tie_that_matters(), outcome=3)


def test_the_worked_strategic_form():
    table = solved_data(solve_game(strategic_form_example(), table=True))["table"]
    rows, columns = (["".join(moves) for moves in own] for own in table["strategies"])
    nash = [cell for cell in table["cells"] if cell["nash"]]
    perfect = [cell["strategies"] for cell in nash if cell["subgame_perfect"]]
    assert (len(rows), len(columns), len(nash)) == (8, 4, 8)
    assert [(rows[r], columns[c]) for r, c in perfect] == [("aeh", "cu"), ("beh", "du")]
    assert all(bool(cell["threats"]) != cell["subgame_perfect"] for cell in nash)


def test_the_table_points_out_the_incredible_threat():
    shown = text_of(ENTRY, table=True)
    assert "  out         (0, 2) N1   (0, 2)\n  in          (-1, -1)    (1, 1) S" in shown
    assert "1. after in, Bob is to play fight and get -1, but share would get 1" in shown


@pytest.mark.parametrize(
    "game",
    [
        three_politicians(),
        lottery_over_ties([1, 2, 3, 4, 5]),
        Game(("A", "B", "C"), (Decision(2, ("x",)), Leaf((1, 2, 3)))),
        Game(PLAYERS, (Leaf((1, 2)),)),
        centipede(10),
    ],
)
def test_the_table_shows_every_cell_for_any_number_of_players(game):
    shown = text_of(game, table=True).partition("Strategic form")[2].partition("  S  ")[0]
    assert shown.replace("(continued)", "").count("(") == len(list(pure_profiles(game)))


def test_a_table_past_the_limit_is_refused():
    with pytest.raises(InputError, match="128 × 128 cells; the limit is 10,000"):
        marked_table(centipede(14))
    padded = Game(PLAYERS, (Decision(0, ("on",)),) * 2000 + centipede(13).nodes)
    with pytest.raises(InputError, match="for a game of 2,027 nodes"):
        marked_table(padded)


@pytest.mark.parametrize(
    ("reply", "other", "winner", "words"),
    [
        ([1, -1], [-1, 1], 0, "Ann can force a win.\n  Ann forces a win by playing:\n"),
        ([-1, 1], [-1, 1], 1, "Bob forces a win by playing:\n    after b: d"),
        ([0, 0], [-1, 1], None, "each player can force at least a draw"),
    ],
)
def test_zermelos_case_and_the_forcing_strategy(reply, other, winner, words):
    bob = {"player": "Bob", "moves": {"c": [1, -1], "d": reply}}
    again = {"player": "Ann", "moves": {"e": other, "f": other}}
    game = two_player({"player": "Ann", "moves": {"a": again, "b": bob}})
    verdict = solved_data(solve_game(game))["zermelo"]
    assert verdict["winner"] == winner
    assert words in text_of(game)
    if winner != 1:
        assert verdict["strategies"][0] == {"player": 0, "moves": [{"node": 0, "move": "b"}]}


def test_zermelo_is_silent_about_other_games():
    assert solve_game(coin_game()).verdict is solve_game(ENTRY).verdict is None


@pytest.mark.parametrize(
    ("profile", "nash", "perfect", "words"),
    [
        ("in, share", True, True, "and subgame-perfect"),
        ("out, fight", True, False, "threat:\n    after in, Bob is to play fight and get -1"),
        (
            "out, share",
            False,
            False,
            "Ann gets 1 instead of 0 by changing to:\n    at the start: in",
        ),
    ],
)
def test_a_profile_is_judged(profile, nash, perfect, words):
    judgement = solved_data(solve_game(ENTRY, profile=parse_profile(ENTRY, profile)))["judgement"]
    assert (judgement["nash"], judgement["subgame_perfect"]) == (nash, perfect)
    assert (not judgement["deviations"], not judgement["lapses"]) == (nash, perfect)
    assert words in text_of(ENTRY, profile)


def test_best_replies_agree_with_brute_force():
    rng, seen = random.Random(0), Counter()
    for _ in range(60):
        game = random_game(rng, 4)
        for profile in pure_profiles(game):
            judgement = judge_profile(game, profile)
            truth = is_nash(game, profile), is_subgame_perfect(game, profile)
            assert (judgement.nash, judgement.subgame_perfect) == truth
            for _, player, changes, before, after in judgement.deviations:
                assert play(game, profile | changes)[player] == after > before
            seen[truth] += 1
    assert len(seen) == 3


def test_the_survey_agrees_with_the_plain_count_on_larger_games():
    rng, most = random.Random(0), 0
    for _ in range(60):
        game = random_game(rng, 80)
        outcomes = survey_outcomes(game).outcomes
        assert {o.payoffs: o.equilibria.value for o in outcomes} == equilibria_by_outcome(game)
        for outcome in outcomes[:5]:
            judgement = judge_profile(game, outcome.profile())
            assert (judgement.payoffs, judgement.lapses) == (outcome.payoffs, [])
        most = max(most, len(outcomes))
    assert most > 10


@pytest.mark.parametrize(
    "typed",
    [
        "[First: no; Second: no, yes; Third: no, yes, yes, no]",
        "First: no, Second: no, yes, Third: no, yes, yes, no",
        "/=no, yes=no, no=yes, yes/yes=no, yes/no=yes, no / yes = yes, /no/no=no",
        "*=yes, @0=no, @1=no, @2=no, @12=no",
        "First: no; Second: *=no, no=yes; Third: yes/yes=no, *=yes, no/no=no;",
    ],
)
def test_ways_to_type_a_profile(typed):
    assert parse_profile(three_politicians(), typed) == {0: 1, 1: 1, 2: 1, 5: 0, 8: 0, 9: 0, 12: 1}


def test_any_profile_that_is_printed_can_be_typed_back():
    moves = ("a, b", 'say "x"', "1/2", "", "x=1", "*", "@0", "[é]", " ", "\n", "x=1", "\\")
    below = (Decision(1, ("l", "r;")), Leaf((0, 0)), Leaf((0, 0)))
    game = Game(("A: 1", "A: 1"), (Decision(0, moves), *below * len(moves)))
    labels = Labels(game)
    for move in range(len(moves)):
        profile = {at: move % len(game.children[at]) for at in game.decisions()}
        by_node = (
            f"{node_name(labels, a)}={quoted(labels.move(a, m))}" for a, m in profile.items()
        )
        assert parse_profile(game, profile_line(labels, profile)) == profile
        assert parse_profile(game, ", ".join(by_node)) == profile


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "no move is given for First at the start, nor at 6 more nodes.* /=yes"),
        ("yes", "'yes' is a move at 7 nodes. Name the node, as in /=yes or yes=yes"),
        ("Frist: no", "Did you mean 'First'"),
        ("First: yess", "First has no move called 'yess'. Did you mean 'yes'"),
        ("Second: no, maybe", "Second has no move called 'maybe'"),
        ("Second: no", "Second has 2 nodes"),
        ("yes/maybe=no", "no move 'maybe' after yes. The moves there are 'yes' and 'no'"),
        ("yes/yes/yes=no", "after yes, yes, yes, the game is over"),
        ("First: yes=no", "after yes it is Second who moves"),
        ("/=yes, @0=no", "First is given two moves at the start"),
        ("@15=no", "the last is @14"),
        ('"yes', "not closed"),
        ('"yes"no', "quote a whole label"),
        ("a=b=c", "write MOVE or NODE=MOVE"),
    ],
)
def test_a_bad_profile_gets_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_profile(three_politicians(), typed)


def test_past_the_limit_on_outcomes_there_is_one_solution_and_status_3(tmp_path):
    game = lottery_over_ties([2**n for n in range(60)])
    (tmp_path / "g.efg").write_text(efg_text(game), encoding="utf-8")
    done = gamecheck("solve", "g.efg", "--json", cwd=tmp_path)
    data = json.loads(done.stdout)
    assert (done.returncode, data["outcomes"], data["equilibria"]) == (3, None, None)
    assert "more than 10,000 outcomes" in data["limit"]
    assert [solution["profile"] for solution in data["solutions"]] == [[["keep"] * 60, []]]
    assert "The limit on outcomes was reached" in text_of(game)


def test_the_limits_are_where_they_are_said_to_be():
    game = lottery_over_ties([1, 2, 4])
    assert len(survey_outcomes(game, most_outcomes=8).outcomes) == 8
    with pytest.raises(OutcomeLimitError, match="more than 7 outcomes"):
        survey_outcomes(game, most_outcomes=7)
    with pytest.raises(OutcomeLimitError, match="more than 202,802 steps"):
        survey_outcomes(indifferent_chain(range(700)))


def test_long_counts_are_powers_or_marked_approximations_and_short_ones_exact():
    assert str(survey_outcomes(indifferent_chain([0] * 3321)).equilibria) == str(2**3321)
    assert str(survey_outcomes(indifferent_chain([0] * 3322)).equilibria) == "2^3322"
    for length in (3000, 4000):
        game = indifferent_chain([1] * length)
        outcomes = survey_outcomes(game).outcomes
        assert [str(o.equilibria) for o in outcomes] == ["1", count_text(2**length - 1)]


def test_a_short_count_stays_exact_beside_a_rounded_one():
    low = indifferent_chain([1] * 4000).nodes
    game = Game(PLAYERS, (Decision(1, ("l", "r")), *low, *indifferent_chain([1] * 3000).nodes))
    counts = {o.payoffs: str(o.equilibria) for o in survey_outcomes(game).outcomes}
    assert counts == {o: count_text(n) for o, n in equilibria_by_outcome(game).items()}
    assert counts[0, 0] == "2"


@pytest.mark.parametrize(
    "game",
    [
        centipede(5000),
        centipede(5000).with_payoffs(lambda _: (0, 0)),
        Game(PLAYERS, (Decision(0, ("m",) * 3000), *(Leaf((0, n)) for n in range(3000)))),
    ],
    ids=["deep", "deep and tied", "wide and tied"],
)
def test_long_output_is_abridged(game):
    last = {at: len(game.children[at]) - 1 for at in game.decisions()}
    shown = solved_text(solve_game(game, steps=True, profile=last))
    assert " more " in shown
    assert len(shown) < 25_000


def test_the_json_is_laid_out_like_any_other():
    moves = ("é\n", '"], [')
    game = Game(("", "{"), (Decision(0, moves), Leaf((1, 0)), Leaf((0, 1))))
    solved = solve_game(game, steps=True, table=True, profile={0: 1})
    assert solved_json(solved) == json_text(solved_data(solved))


def test_reading_and_solving_report_their_progress(monkeypatch):
    monkeypatch.setattr("gamecheck.formats.efg._CHARACTERS_BETWEEN_REPORTS", 1000)
    monkeypatch.setattr("gamecheck.formats.efg_syntax.BATCH_CHARACTERS", 100)
    monkeypatch.setattr(trees, "_NODES_BETWEEN_REPORTS", 7)
    text, heard = efg_text(centipede(50)), []
    game = parse_efg(text, progress=lambda *told: heard.append(told))
    assert {told[1:] for told in heard} == {(len(text), "reading")}
    heard.clear()
    (solution,) = solve_game(game, progress=lambda *told: heard.append(told)).solutions
    assert heard == [(done, 101, "solving") for done in range(7, 101, 7)]
    assert solution.profile == survey_outcomes(game).outcomes[0].profile()


def test_the_fast_solver_agrees_on_large_counts_long_fractions_and_many_steps(monkeypatch):
    for module in ("gamecheck.solving.fast", "gamecheck.solving.outcomes"):
        monkeypatch.setattr(f"{module}.MOST_STEPS", 500)
    rng, long = random.Random(0), Fraction(1, 3**2000)
    low, high = (indifferent_chain([1] * length).nodes for length in (4000, 3000))
    games = [
        Game(PLAYERS, (Decision(1, ("l", "r")), *low, *high)),
        indifferent_chain([0] * 3322),
        indifferent_chain(range(40)),
        Game(PLAYERS, (Decision(0, ("l", "r")), Leaf((-long, long)), Leaf((long, -long)))),
        Game((), (Leaf(()),)),
        *(random_game(rng, 80) for _ in range(8)),
    ]
    for game in games:
        fast = fast_solving.findings(TreeSolver(game).survey, 10_000)
        assert fast == fast_solving.findings(lambda n, game=game: survey_outcomes(game, n), 10_000)
    assert "more than 662 steps" in solve_game(games[2]).limit
    assert TreeSolver(games[3]).verdict().strategies == {0: {0: 1}}


FAULTS = {
    "a tie uncounted": ("solve", trees, "ties += 1", "ties += 0"),
    "a tie that matters": ("solve", trees, "rivalled or value != best", "False"),
    "a kind deterrent": ("solve", trees, "min(tallies[child]", "max(tallies[child]"),
    "too small a scale": ("solve", scaled_trees, "if odds else ()", "if not odds else ()"),
    "strict for weak": ("solve", tied_trees, "level >= assured", "level == assured"),
    "every move secure": ("zermelo", trees, "results[x] in goal", "True"),
}


@pytest.mark.parametrize(("claim", "module", "right", "wrong"), FAULTS.values(), ids=FAULTS)
def test_a_fault_in_the_fast_solver_is_refuted(monkeypatch, claim, module, right, wrong):
    source, faulty = inspect.getsource(module), dict(vars(module))
    assert source.count(right) == 1
    exec(source.replace(right, wrong), faulty)
    for name in ("_Pass", "scaled", "tally_at_decision"):
        monkeypatch.setattr(trees, name, faulty.get(name, getattr(trees, name)))
    monkeypatch.setattr(fast_solving, "TreeSolver", faulty.get("TreeSolver", TreeSolver))
    stated = {"solve": fast_solving.same_solutions, "zermelo": fast_solving.same_verdict}[claim]
    assert record_of(stated, replace(QUICK, methods=("enumeration",))).status == "refuted"
