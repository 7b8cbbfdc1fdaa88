import json
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from support import DATA, ROOT

from gamecheck.formats import efg_syntax
from gamecheck.formats.efg import ImperfectInformationError, parse_efg
from gamecheck.formats.reading import read_game
from gamecheck.formats.text import FileError, Remarks
from gamecheck.games import equilibria_by_outcome
from gamecheck.games.words import count_text
from gamecheck.reporting.solved_json import solved_data
from gamecheck.solving.solved import solve_game

CASES = json.loads((DATA / "efg-cases" / "expected.json").read_bytes())
PUBLIC = ROOT.parent / "shared" / "data" / "efg-public"
HEADER = 'EFG 2 R "" { "Ann" "Bob" }\n'


def assert_solved_as(path, expected):
    game = read_game(path)
    found = solved_data(solve_game(game))
    keys = ("nodes", "outcomes", "equilibria", "strategies")
    assert {key: found[key] for key in keys} == {key: expected[key] for key in keys}, path
    plain = equilibria_by_outcome(game)
    assert [list(map(str, outcome)) for outcome in sorted(plain)] == expected["outcomes"], path
    assert count_text(plain.total()) == expected["equilibria"], path


@pytest.mark.parametrize("case", [c for c in CASES if "refuse" not in c], ids=lambda c: c["file"])
def test_good_files(case):
    assert_solved_as(DATA / "efg-cases" / case["file"], case)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("unclosed-quote.efg", "line 5: unterminated string"),
        ("probabilities-not-one.efg", "line 3: chance probabilities total 999/1000, not 1"),
        (
            "outcome-redefined.efg",
            "line 5: outcome 1 is restated with payoffs that differ from line 4",
        ),
    ],
)
def test_bad_files(file, message):
    with pytest.raises(FileError, match=f"{file}, {message}"):
        read_game(DATA / "efg-cases" / file)


@pytest.mark.skipif(not PUBLIC.exists(), reason="other projects' .efg files are not at hand")
def test_public_files():
    solved = refused = 0
    for case in json.loads((PUBLIC / "expected.json").read_bytes())["files"]:
        if case["perfect_information"]:
            assert_solved_as(PUBLIC / case["file"], case)
            solved += 1
        else:
            with pytest.raises(
                ImperfectInformationError, match=r"information set -?\d+"
            ) as refusal:
                read_game(PUBLIC / case["file"])
            assert refusal.value.nodes == case["nodes"]
            refused += 1
    assert (solved, refused) == (25, 128)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the file is empty"),
        ('NFG 1 R "" { "A" }', "strategic-form"),
        ('EFG 3 R "" { "A" }', "expected the format version 2, found '3'"),
        (HEADER + 'p "" 1 1 "" { "a" "b" } 0\nt "" 0', "line 3: the file ends where a node"),
        (HEADER + 't "" 0\nt "" 0', "line 3: expected the end of the file"),
        (HEADER + 'p "" 3 1 "" { "a" } 0', "line 2: there is no player 3"),
        (HEADER + 'p "" 1 1 "" { } 0', "at least one move"),
        (HEADER + 'p "" 1 1 0', "first appears without its moves"),
        ('EFG 2 R “Title” { "A" }', "Use straight quotes"),
        (HEADER + 't "" 4', "outcome 4 is used before its payoffs are given"),
        (HEADER + 't "" 0 "" { 1 2 }', "outcome 0 means no outcome"),
        (HEADER + 't "" 1 "" { 1 2 3 }', "one payoff per player (2), not 3"),
        (HEADER + 't "" 1 "" { 1,, 2 }', "expected a payoff or '}', found ','"),
        (HEADER + 'c "" 1 "" { "a" 2 "b" -1 } 0', "-1 is negative"),
        (
            HEADER + 'c "" 1 "" { "a" 1 } 0\nc "" 1 "" { "b" 1 } 0',
            "line 3: information set 1 of chance is restated with moves that differ from line 2",
        ),
        (
            HEADER + 'p "" 1 1 "" { "a" "b" } 0\nt "x 1 "" { 0 0 }\nt "" 2 "" { 1 1 }',
            "line 3: unterminated string",
        ),
        (
            HEADER + 'p "" 1 1 "" { "a" "b } 0\nt "" 1 "" { 0 0 }\nt "" 2 "" { 1 1 }',
            "line 2: unterminated string",
        ),
        (
            HEADER + 'p "" 1 7 "lost" { "a" } 0\np "" 1 7 0\nt "" 0',
            "line 3: imperfect information: information set 7 ('lost') of player 1 ('Ann')",
        ),
    ],
)
def test_faults_get_their_line_and_cause(text, message):
    with pytest.raises(FileError, match=re.escape(message)):
        parse_efg(text)


@pytest.mark.parametrize(
    "word",
    ["nan", "inf", "0x10", "-", ".", "1-2", "1/0", "1/", "1.5/2", "1_000", "1e999999999", "٣"],
)
def test_what_is_no_number_is_refused(word):
    with pytest.raises(FileError, match="line 2: expected a payoff"):
        parse_efg(HEADER + f't "" 1 "" {{ {word} 0 }}')


@pytest.mark.parametrize(
    ("word", "value"),
    [("007", 7), ("5.", 5), ("-.5", "-1/2"), ("2/4", "1/2"), ("1.5E2", 150), ("0.1", "1/10")],
)
def test_numbers_are_exact(word, value):
    assert parse_efg(HEADER + f't "" 1 "" {{{word},0}}').leaves[0] == (Fraction(value), 0)


def test_the_loose_forms_that_real_files_use():
    game = parse_efg(
        r'EFG 2 D "a \"b\" \neg \\" {"A"} "two' + '\nlines"'
        ' c "" 1 "" {"x" 1/4 "y" .75} 1 "" {1} c "" 1 "" {"x" 0.25 "y" 3/4} 0 t "" 0 t "" 1'
        ' p "" 1 1 {"z"} 0 t "" 1 "" {1.0}'
    )
    assert game.title == 'a "b" \\neg \\'
    assert list(game.leaves.values()) == [(1,), (2,), (2,)]


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_encodings_and_line_ends(tmp_path, encoding, line_end):
    clean = DATA / "efg-cases" / "non-ascii-labels.efg"
    saved = tmp_path / "game.efg"
    saved.write_text(clean.read_text(encoding="utf-8"), encoding=encoding, newline=line_end)
    assert read_game(saved) == read_game(clean)


def test_a_deep_file():
    turns = "".join(f'p "" 1 {n} "" {{ "stop" "go" }} 0\nt "" 0\n' for n in range(5000))
    assert parse_efg(HEADER + turns + 't "" 0').length == 5000


def loose_file(random):
    """A tree in many spellings, with shared sets and outcomes, and often a slip or two."""
    pick, players = random.choice, random.randint(1, 3)
    labels = pick([['""'], ['""'] * 9 + ['"x"', '"t"', '"}"', r'"\""', '"a\nb"']])
    numbers = pick([["0", "1"], ["1", "1.0", "-2/4", "3e2", "½"]])
    reuse, gaps = pick([0, 0.05, 0.3]), pick([[" "], [" "], [" ", "", "  "]])
    odds = [*['"a" 1/4 "b" .75'] * 9, '"a"1"b"0', '"a" .33 "b" .66', '"{" 1/2 "}" 1/2']
    inner_share, outcomes, lines, awaited = pick([0, 0, 0.3]), {0: ["0"] * players}, [], 1

    def outcome():
        number = pick(list(outcomes)) if random.random() < reuse else len(outcomes)
        if number in outcomes and random.random() < 0.5:
            return str(number)
        payoffs = outcomes.setdefault(number, [pick(numbers) for _ in range(players)])
        return f"{number} {pick([*labels, ''])} {{ {pick([' ', ', ', ',']).join(payoffs)} }}"

    while awaited:
        awaited, start = awaited - 1, f"{pick(labels)}{pick(gaps)}"
        if len(lines) > 20 or (awaited and random.random() < 0.5):
            lines.append(f"t {start}{outcome()}")
            continue
        awaited += 2
        number = len(lines) if random.random() < 0.97 else 0
        if random.random() < 0.3:
            node = f"c {start}{number} {pick(labels)} {{ {pick(odds)} }}"
        else:
            moves = f'"go" {pick(labels)}'
            node = f"p {start}{random.randint(1, players)} {number} {pick(labels)} {{{moves}}}"
        lines.append(f"{node} {outcome() if random.random() < inner_share else 0}")
    words = pick(["\n", " ", "\n\t"]).join(lines).split(" ")
    for _ in range(pick([0, 0, 1, 1, 2])):
        slips = ["", "", "0", "1", "2", "7", "-1", "01", ",", '"', "{", "}", "x", '0\nt "" 0']
        words[random.randrange(len(words))] = pick(slips)
    return 'EFG 2 R "" {' + ' "A"' * players + " }\n" + " ".join(words)


def reading_of(text, rescale):
    remarks = Remarks()
    try:
        game = parse_efg(text, rescale=rescale, remarks=remarks)
    except FileError as error:
        return type(error).__name__, str(error), getattr(error, "nodes", None)
    return "read", replace(game), remarks  # A copy has its nodes checked.


def test_reading_each_spelling_once_changes_no_game_remark_or_fault(monkeypatch):
    lines, seen = efg_syntax.Syntax._lines, Counter()

    def counting(*arguments):
        batch = lines(*arguments)
        seen["shared" if batch else "in place"] += len(batch.numbers) if batch else 1
        return batch

    for seed in range(1000):
        text, rescale = loose_file(Random(seed)), seed % 3 > 0
        monkeypatch.setattr(efg_syntax.Syntax, "_lines", lambda *_: None)
        in_place = reading_of(text, rescale)
        monkeypatch.setattr(efg_syntax.Syntax, "_lines", counting)
        monkeypatch.setattr(efg_syntax, "BATCH_CHARACTERS", [90, 2000][seed % 2])
        assert reading_of(text, rescale) == in_place, text
        seen[in_place[0]] += 1
    assert len(seen) == 5
    assert seen["shared"] > 2000


def test_a_label_that_looks_like_a_line_of_the_file():
    game = parse_efg(HEADER + 'p "" 1 1 "" { "a\nt " "1 b" } 0\nt "" 0\nt "" 0')
    assert game.nodes[0].moves == ("a\nt ", "1 b")


def test_the_limit_on_size_is_met_at_its_node(monkeypatch):
    monkeypatch.setattr("gamecheck.games.plain.MAX_NODES_TIMES_PLAYERS", 20)
    turns = "".join(f'p "" 1 {n} "" {{ "stop" "go" }} 0\nt "" 0\n' for n in range(9))
    with pytest.raises(FileError, match="line 10: nodes times players is over the limit of 20"):
        parse_efg(HEADER + turns + 't "" 0')
