import csv
import json
import sys
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
import yaml
from random_games import LABELS, SMALL_NUMBERS, random_game
from support import ROOT, centipede, gamecheck

from gamecheck.cli.convert import convert
from gamecheck.errors import InputError
from gamecheck.formats import text as text_module
from gamecheck.formats.reading import parse_game, read_game
from gamecheck.formats.text import FileError, Remarks, decode
from gamecheck.formats.writing import game_text, write_game
from gamecheck.games import Game, Leaf, decision, from_plain, make_game, to_plain

ENTRY = ROOT / "examples" / "market-entry.yaml"
TREE_FORMATS = ["efg", "yaml", "json"]


def read_back(data, name):
    return parse_game(decode(data, name, Remarks()), name)


@pytest.mark.parametrize("format", TREE_FORMATS)
def test_round_trips_lose_nothing(format):
    games = [random_game(seed) for seed in range(100)]
    games += [random_game(seed, labels=[label]) for seed, label in enumerate(LABELS)]
    for game in games:
        data = game_text(game, format).encode()
        assert read_back(data, f"game.{format}") == game
        assert read_back(data, "standard input") == game


def test_ascii_output_keeps_the_true_labels():
    for game in map(random_game, range(50)):
        assert read_back(game_text(game, "efg", ascii_only=True).encode("ascii"), "a.efg") == game


def test_the_usual_libraries_read_what_is_written():
    for game in (random_game(seed, numbers=SMALL_NUMBERS) for seed in range(60)):
        assert json.loads(game_text(game, "json")) == to_plain(game)
        assert from_plain(yaml.safe_load(game_text(game, "yaml"))) == game


PIECES = [
    *(sign.encode() for sign in "\"'{}[],:#&*!|>?-\\\n\t \0/.−"),
    *[b"\xff", b"\xff\xfe", b"<<: ", b"&a ", b"*a", b"---\n", b"1e999", b"1/0", b"null", b"[]"],
    *[b"{}", b"\\ud800", b"\\U99999999", b"labels: ", b"%YAML 9.9\n", b"%TAG ! %ff\n", b"!%c0 "],
]


@pytest.mark.parametrize("format", TREE_FORMATS)
def test_a_mutated_file_gives_a_game_or_our_own_error(format):
    random = Random(0)
    files = [game_text(random_game(seed, LABELS[:-1]), format).encode() for seed in range(40)]
    files += [path.read_bytes() for path in sorted(ENTRY.parent.glob(f"*.{format}"))]
    games = refusals = 0
    for _ in range(1500):
        data = bytearray(random.choice(files))
        for _ in range(random.randint(1, 3)):
            at, other = random.randint(0, len(data)), random.randint(0, len(data))
            insertions = [b"", random.choice(PIECES), random.randbytes(1), data[other : other + 20]]
            data[at : at + random.choice([0, 1, 1, 8])] = random.choice(insertions)
        try:
            games += isinstance(read_back(bytes(data), f"game.{format}"), Game)
        except FileError:
            refusals += 1
    assert games > 20
    assert refusals > 20


def test_efg_takes_any_depth():
    assert parse_game(game_text(game := centipede(6000), "efg")) == game


@pytest.mark.parametrize(("format", "deepest"), [("yaml", 499), ("json", 4999)])
def test_the_deepest_game_that_is_written_is_read_back(format, deepest):
    text = game_text(centipede(deepest), format)
    assert len(text) < 100 * deepest
    assert parse_game(text) == centipede(deepest)
    with pytest.raises(InputError, match="moves deep nests past the limit"):
        game_text(centipede(deepest + 1), format)


def test_the_strategic_form():
    game = read_game(ENTRY)
    assert game_text(game, "nfg").endswith("{ 2 2 }\n\n0 2\n2/3 -1/3\n0 2\n2 1\n")
    named = game_text(game, "nfg", strategy_names=True)
    assert '{ { "out" "in" } { "fight" "share" } }' in named
    rows = list(csv.reader(game_text(game, "csv").splitlines()))
    assert (len(rows), rows[2], rows[4]) == (
        5,
        ["out", "share", "0", "2"],
        ["in", "share", "2", "1"],
    )


def test_labels_stay_text_in_csv():
    game = make_game(["@A", "B"], decision("@A", {"=1+1": [-1, 0], 'a,"b"': [0, 0]}))
    heading, first, second = csv.reader(game_text(game, "csv").lstrip("\ufeff").splitlines())
    assert (heading[0], first, second[0]) == (
        "'@A strategy",
        ["'=1+1", "(no move)", "-1", "0"],
        'a,"b"',
    )


def test_a_large_table_is_refused_and_its_reduced_form_is_not():
    with pytest.raises(InputError, match=r"over the limit of [\d,]+ cells.*--reduced"):
        game_text(centipede(40), "csv")
    assert "{ 21 21 }" in game_text(centipede(40), "nfg", reduced=True)


def test_what_could_not_be_read_back_is_not_written(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="characters is over the limit"):
        write_game(Game(("A",), (Leaf((Fraction(1, 3**3000),)),)), tmp_path / "a.efg")
    monkeypatch.setattr(text_module, "MAX_FILE_BYTES", 50)
    for format in (*TREE_FORMATS, "nfg", "csv"):
        with pytest.raises(InputError, match="output would be over the limit"):
            write_game(centipede(6), tmp_path / f"a.{format}")
    assert not list(tmp_path.iterdir())


def test_an_input_is_never_overwritten(tmp_path, monkeypatch):
    source = tmp_path / "game.yaml"
    source.write_bytes(ENTRY.read_bytes())
    (tmp_path / "soft.json").symlink_to(source)
    (tmp_path / "hard.efg").hardlink_to(source)
    for name in ("game.yaml", "soft.json", "hard.efg", "new/../game.yaml"):
        with pytest.raises(InputError, match="never overwritten"):
            convert(source, tmp_path / name)
    with source.open() as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        with pytest.raises(InputError, match="never overwritten"):
            convert(Path("-"), source)
    assert source.read_bytes() == ENTRY.read_bytes()


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out.jsn", {}, "Did you mean 'json'"),
        ("out", {}, "add --to yaml"),
        ("out.efg", {"reduced": True}, "--reduced is for nfg and csv"),
    ],
)
def test_bad_requests(tmp_path, name, options, message):
    with pytest.raises(InputError, match=message):
        convert(ENTRY, tmp_path / name, **options)


def test_the_command_says_what_it_leaves_out(tmp_path):
    text = 'EFG 2 R "" { "A" } "note" p "root" 1 1 "set" { "a" } 1 "fee" { -1 } t "" 2 "" { 3 }'
    done = gamecheck("convert", "-", "OUT.YML", "--json", cwd=tmp_path, stdin=text)
    assert json.loads(done.stdout)["left_out"] == [
        "information set labels",
        "node labels",
        "outcome labels",
        "outcomes on inner nodes (added to the leaves)",
        "the comment",
    ]
    assert "Notice: Left out" in done.stderr
    assert read_game(tmp_path / "OUT.YML") == make_game(["A"], decision("A", a=[2]))
