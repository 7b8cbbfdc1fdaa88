import re
from fractions import Fraction

import pytest
from support import ROOT

from gamecheck.errors import InputError
from gamecheck.formats.reading import parse_game, read_game
from gamecheck.formats.text import MAX_FILE_BYTES, FileError, Remarks
from gamecheck.formats.writing import game_text
from gamecheck.games import Decision, chance, decision, from_plain, induction_outcomes, make_game

EXAMPLES = ROOT / "examples"
ENTRY = read_game(EXAMPLES / "market-entry.efg")
HEAD = "players: [Ann, Bob]\ntree:\n"
MOVES = HEAD + "  player: Ann\n  moves:\n"
ACCENTED = make_game(["Zoë", "René"], decision("Zoë", {"café €": [-1, "1/3"], "thé": [0, 0]}))


def test_yaml_and_the_builder_give_the_game_of_the_efg_file():
    reply = decision("Incumbent", fight=[-1, -1], share=[1, 1])
    market = chance(boom=("1/3", [4, 1]), slump=("2/3", reply))
    tree = decision("Entrant", {"out": [0, 2], "in": market})
    assert make_game(["Entrant", "Incumbent"], tree, title="Market entry") == ENTRY
    assert read_game(EXAMPLES / "market-entry.yaml") == ENTRY


def test_names_stay_text_and_numbers_exact():
    game = parse_game(
        "title: 1.10\nplayers: [2, 1, no]\ntree: {player: 1, moves: {yes: [0.1, 010, 1 / 3],"
        " 1.0: [½, –2, 1e2], 1: [0, 0, 0], null: [0, 0, 0]}}"
    )
    assert (game.title, game.players) == ("1.10", ("2", "1", "no"))
    assert game.nodes[0] == Decision(1, ("yes", "1.0", "1", "null"))
    assert game.leaves[1] == (Fraction(1, 10), 10, Fraction(1, 3))
    assert game.leaves[2] == (Fraction(1, 2), -2, 100)
    game = parse_game('{"players": [1], "tree": [0.10000000000000000001]}')
    assert (game.players, game.leaves[0]) == (("1",), (Fraction(10**19 + 1, 10**20),))


def test_the_examples():
    assert set(induction_outcomes(read_game(EXAMPLES / "pay-rise.yaml"))) == {(2, 1.5, 1.5)}
    assert set(induction_outcomes(read_game(EXAMPLES / "lawsuit.yaml"))) == {(-60, 60)}


def test_anchors_and_merges():
    game = parse_game(
        "players: [A]\nsubtrees:\n  usual: &usual {a: [1], b: [2]}\n"
        "tree: {player: A, moves: {x: &x {player: A, moves: {<<: *usual, b: [3]}}, y: *x}}"
    )
    assert list(game.leaves.values()) == [(1,), (3,), (1,), (3,)]


YAML_FAULTS = [
    (MOVES + "    a: [0, 0]\n    a: [1, 1]", 6, "the key 'a' is repeated from line 5"),
    (HEAD + "  player: Ann\n  move: {a: [0, 0]}", 4, "Did you mean 'moves'?"),
    (HEAD + "  chanse: {}", 3, "Did you mean 'chance'?"),
    (HEAD + "  moves: {a: [0, 0]}\n  player: BOB", 4, "Did you mean 'Bob'?"),
    (HEAD + "  player: 1\n  moves: {a: [0, 0]}", 3, "Use one of the names ['Ann', 'Bob']"),
    (
        MOVES + "    a: [0, 0]\n    b: [0,5, 1]",
        6,
        "tree → b: give one payoff per player (2), not 3",
    ),
    (MOVES + "    a:\n    - 0\n    - x", 7, "'x' is not a number"),
    (MOVES + "    a: [1 2]", 5, "separate payoffs with commas"),
    (MOVES + "    a: win", 5, "expected payoffs such as [1, 0]"),
    (MOVES + "    a: 3\n    b: (1, 2)", 5, "other leaves are not zero-sum"),
    (MOVES + "    a:\n    b: [0, 0]", 5, "found nothing"),
    (MOVES + "    a: [0, 0]\n  b: [0, 0]", 6, "nested at the right level"),
    (MOVES + "    a: [0, 0\n    b: [0, 0]", 5, "closing bracket"),
    (MOVES + "\ta: [0, 0]", 5, "mixes tabs and spaces"),
    (MOVES + "    [a]: [0, 0]", 5, "a key must be a name"),
    (MOVES + "    a: &leaf [0, 0]\n    b: *laef", 6, "Did you mean 'leaf'?"),
    (MOVES + "    a: &a {player: Bob, moves: {b: *a}}", 5, "inside its own anchor"),
    (MOVES + "    a: !!python/tuple [0, 0]", 5, "has no meaning here"),
    (MOVES + "    a: [0, 1e1001]", 5, "exponent of 1e1001 is over the limit"),
    (MOVES + f"    a: [0, {'9' * 1001}]", 5, "1,001 characters is over the limit"),
    (HEAD + "  chance:\n    a: {p: 0.5, then: [0, 0]}", 3, "total 1/2, not 1"),
    (HEAD + "  chance:\n    a: {p: 0,5, then: [0, 0]}", 4, "decimals with a point"),
    (HEAD + "  chance:\n    a: {p: 100%, then: [0, 0]}", 4, "write 25% as 0.25"),
    (HEAD + "  chance:\n    a: {prob: 1, then: [0, 0]}", 4, "Did you mean 'p'?"),
    (HEAD + "  [0, 0]\n---\n" + HEAD, 5, "a second document"),
    (HEAD + "  " + "[" * 10_001, 3, "nesting is over the limit"),
    ("players: [A, A]\ntree: [0, 0]", 1, "the player 'A' is listed twice"),
    ("# nothing yet", 1, "expected the keys 'players' and 'tree', found nothing"),
]
JSON_FAULTS = [
    ('{"players": ["A"],\n"players": ["B"]}', 2, "repeated from line 1"),
    ('{"players": ["A"],\n"tree": [1, 2]}', 2, "one payoff per player (1), not 2"),
    ('{"players": ["A"],\n"tree": [1],\n}', 3, "Remove the comma"),
    ('{"players": ["A"]\n"tree": [1]}', 2, "expected ',' or '}'"),
    ('{"players": ["A],\n"tree": [1]}', 1, "closing quote"),
    ('{"players": [“A”]}', 1, "straight double quotes"),
    ('{"players": ["\\ud800"]}', 1, "half of a character"),
    ('{"players": ["A"], "tree": [NaN]}', 1, "found 'NaN'"),
    ('{"players": ["A"], "tree": [null]}', 1, "expected a number, found nothing"),
    ('{"players": ["A"], "tree": [1]', 1, "ends before a closing '}'"),
    ('{"players": ["A"], "tree": [1]}\n{}', 2, "expected the file's end"),
    ("[" * 10_001, 1, "nesting is over the limit"),
]
FAULTS = [("a.yaml", *f) for f in YAML_FAULTS] + [("a.json", *f) for f in JSON_FAULTS]


@pytest.mark.parametrize(("name", "text", "line", "cause"), FAULTS, ids=[f[3] for f in FAULTS])
def test_faults_get_their_file_line_and_cause(name, text, line, cause):
    with pytest.raises(FileError, match=f"^{name}, line {line}: .*{re.escape(cause)}"):
        parse_game(text, name)


@pytest.mark.parametrize("format", ["efg", "yaml", "json"])
def test_rounded_probabilities_are_rescaled_only_on_request(format):
    text = game_text(ENTRY, format).replace("1/3", "0.333").replace("2/3", "0.666")
    with pytest.raises(FileError, match=r"total 999/1000, not 1\..*--rescale"):
        parse_game(text)
    remarks = Remarks()
    assert parse_game(text, rescale=True, remarks=remarks) == ENTRY
    assert re.search(r"line \d+: .* rescaled", remarks.notices[0])
    with pytest.raises(FileError, match="too far off"):
        parse_game(text.replace("0.666", "0.066"), rescale=True)


def test_aliases_cannot_expand_without_end():
    doubling = "".join(
        f"  - &n{n + 1} {{player: A, moves: {{a: *n{n}, b: *n{n}}}}}\n" for n in range(60)
    )
    with pytest.raises(FileError, match=r"aliases.* past the limit of 2,000,000 nodes"):
        parse_game(f"players: [A]\nsubtrees:\n  - &n0 [0]\n{doubling}tree: *n60")
    wide = ", ".join(f"k{n}: 0" for n in range(2000))
    with pytest.raises(FileError, match="past the limit of 2,000,000 keys"):
        parse_game(f"a: &a {{{wide}}}\nb: {{<<: [{', '.join(['*a'] * 1001)}]}}")


def test_sums_and_sizes_have_limits():
    odds = " ".join(f'"m" 1/{10**900 + n}' for n in range(9))
    with pytest.raises(FileError, match="denominator over the limit"):
        parse_game(f'EFG 2 R "" {{ "A" }} c "" 1 "" {{ {odds} }} 0')
    crowd = '"" ' * 8000
    with pytest.raises(FileError, match="nodes times players is over the limit"):
        parse_game(f'EFG 2 R "" {{ {crowd} }} p "" 1 1 "" {{ {crowd} }} 0')


def test_faults_in_python_data():
    tree = decision("A", a=[0])
    tree["moves"]["again"] = tree
    with pytest.raises(InputError, match="contains itself"):
        from_plain({"players": ["A"], "tree": tree})
    with pytest.raises(InputError, match="listed twice"):
        decision("A", {"a": [0]}, a=[1])
    with pytest.raises(InputError, match="listed twice"):
        make_game(["A"], decision("A", {1: [0], "1": [1]}))
    with pytest.raises(InputError, match="needs its probability"):
        chance(heads=0.5)


@pytest.mark.parametrize("format", ["efg", "yaml", "json"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
def test_files_as_really_saved(tmp_path, capsys, format, encoding):
    text = game_text(ACCENTED, format).replace("  ", "\t").replace("-1", "–1")
    saved = tmp_path / f"GAME.{format.upper()}"
    saved.write_text(text, encoding=encoding, newline="\r\n")
    assert read_game(saved) == ACCENTED
    assert ("read as Windows-1252" in capsys.readouterr().err) == (encoding == "cp1252")


def test_what_people_paste():
    text = game_text(ACCENTED, "yaml")
    assert parse_game(text.replace("  ", "\xa0 ")) == ACCENTED
    assert parse_game(text.replace(": ", ":\xa0")) == ACCENTED
    for format in ("efg", "yaml", "json"):
        assert parse_game(f"```{format}\n{game_text(ACCENTED, format)}```\n") == ACCENTED
    assert parse_game(text.replace("player: Zoë", "player: Zoe\u0308")) == ACCENTED


def test_files_that_cannot_be_read(tmp_path):
    path = tmp_path / "game.yaml"
    with pytest.raises(FileError, match="cannot read it"):
        read_game(path)
    for data, cause in [
        (b" \n", "the file is empty"),
        (b"PK\3\4\0\xe9", "not a text file"),
        ("a\nb".encode("utf-16")[:-1], "line 2: this UTF-16 text is damaged"),
    ]:
        path.write_bytes(data)
        with pytest.raises(FileError, match=cause):
            read_game(path)
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(FileError, match="over the limit of 256 MB"):
        read_game(path)
