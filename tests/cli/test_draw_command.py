"""`gamecheck draw`, and the pictures in reports."""

import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from support import QUICK, ROOT, gamecheck, two_player
from typer.testing import CliRunner

from gamecheck.checking.evidence import Counterexample, Evidence, Finding, Record, Run, Status
from gamecheck.cli import app
from gamecheck.errors import InputError
from gamecheck.formats.writing import write_game
from gamecheck.games.examples import tie_that_matters
from gamecheck.reporting.drawing.tikz import standalone, tree_tikz
from gamecheck.reporting.markdown import linked_pictures
from gamecheck.reporting.saving import report_outputs, write_reports

EXAMPLE = ROOT / "examples" / "market-entry.efg"


def draw(*arguments):
    return CliRunner().invoke(app, ["draw", *map(str, arguments)], catch_exceptions=False)


def test_a_game_on_standard_input_is_drawn_solved(tmp_path):
    done = gamecheck(
        "draw", "-", "-o", "new/a.SVG", cwd=tmp_path, stdin=EXAMPLE.read_text(encoding="utf-8")
    )
    assert done.returncode == 0
    svg = ElementTree.parse(tmp_path / "new" / "a.SVG")
    chosen = [e.text for e in svg.iterfind(".//*[@data-role='move'][@data-state='chosen']")]
    assert chosen == ["in", "share"]


def test_options_choose_what_is_drawn():
    assert "chosen" not in draw(EXAMPLE, "--unsolved").stdout
    assert 'data-role="value"' not in draw(EXAMPLE, "--no-values").stdout
    subgame = draw(EXAMPLE, "--after", "in", "--after", "slump").stdout
    assert ">fight<" in subgame
    assert ">boom<" not in subgame
    assert "folded" in draw(EXAMPLE, "--max-depth", 1).stderr


def test_the_bold_moves_can_be_chosen(tmp_path):
    def bold(*arguments):
        svg = ElementTree.fromstring(draw(*arguments).stdout)
        return [e.text for e in svg.iterfind(".//*[@data-role='move'][@data-state='chosen']")]

    assert bold(EXAMPLE, "--profile", "out, fight") == ["out", "fight"]
    write_game(tie_that_matters(), tied := tmp_path / "tied.efg")
    assert bold(tied, "--outcome", 1) == ["out", "punish"]
    assert bold(tied, "--outcome", 2) == ["in", "reward"]


def test_pdf_and_png_are_written(tmp_path):
    for name, start in [("a.pdf", b"%PDF"), ("new/a.PNG", b"\x89PNG")]:
        draw(EXAMPLE, "-o", tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)


def test_tex_is_a_document_and_tikz_a_picture(tmp_path):
    for name in ("a.tex", "a.tikz"):
        draw(EXAMPLE, "-o", tmp_path / name)
    picture, document = (
        (tmp_path / "a.tikz").read_text(encoding="utf-8"),
        (tmp_path / "a.tex").read_text(encoding="utf-8"),
    )
    assert picture.startswith(r"\begin{tikzpicture}")
    assert document.startswith(r"\documentclass")
    assert picture in document


def test_tex_compiles_whatever_ascii_a_label_holds(tmp_path):
    if not (shutil.which("pdflatex") and shutil.which("kpsewhich")):
        pytest.skip("needs pdflatex")
    if subprocess.run(["kpsewhich", "standalone.cls", "tikz.sty"], capture_output=True).returncode:
        pytest.skip("needs the standalone class and TikZ")
    labels = ["".join(map(chr, range(start, start + 8))) for start in range(0, 128, 8)]
    game = two_player({"player": "Ann", "moves": {m: [-1, 10**20] for m in [*labels, "é α"]}})
    (tmp_path / "a.tex").write_text(standalone(tree_tikz(game, solved=True)), encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout[-1000:]


def test_positions_come_with_their_winning_moves():
    assert 'data-role="bite" data-row="1" data-column="1"' in draw("chomp", "3x3").stdout
    assert draw("nim", "4,6,5").stdout.count('data-role="taken"') == 1
    assert "the player to move loses" in draw("nim", "2,2").stderr


def test_the_input_is_never_overwritten(tmp_path):
    shutil.copy(EXAMPLE, tmp_path / "game.svg")
    with pytest.raises(InputError, match="never overwritten"):
        draw(tmp_path / "game.svg", "-o", tmp_path / ".." / tmp_path.name / "game.svg")
    assert (tmp_path / "game.svg").read_bytes() == EXAMPLE.read_bytes()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([EXAMPLE, "-o", "a.jpg"], r"must end in \.svg"),
        ([EXAMPLE, "a.svg"], "one argument too many"),
        ([EXAMPLE, "--after", "inn"], "no move 'inn' at the start"),
        ([EXAMPLE, "--max-nodes", 0], "--max-nodes must be from 3"),
        ([EXAMPLE, "--outcome", 2], "--outcome: there is no outcome 2"),
        ([EXAMPLE, "--profile", "in"], "--profile: no move is given"),
        ([EXAMPLE, "--outcome", 1, "--unsolved"], "only one of"),
        (["chomp"], "needs a position"),
        (["nim", "3", "--after", "a"], "are for trees"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    with pytest.raises(InputError, match=message):
        draw(*arguments)


def test_a_report_links_its_pictures_and_removes_only_its_own_old_ones(tmp_path):
    found = Counterexample(tie_that_matters(), "", 3, "3 leaves", "some games", minimal=False)
    evidence = Evidence("sampling", "solver", Finding(Status.REFUTED, "", counterexample=found), 0)
    record = Record("../é (x)", "False.", "fails", (evidence,))
    write_reports(
        report_outputs(tmp_path), Run(QUICK, [record, replace(record, file="other.py")], [])
    )
    linked = linked_pictures((tmp_path / "counterexamples.md").read_text(encoding="utf-8"))
    assert len(linked) == 2
    assert {tmp_path / name for name in linked} == set(tmp_path.rglob("*.svg"))

    own = tmp_path / "counterexamples" / "mine.svg"
    own.write_text("<svg/>")
    write_reports(report_outputs(tmp_path), Run(QUICK, [], []))
    assert list(tmp_path.rglob("*.svg")) == [own]


def test_a_reduced_strategy_is_drawn(tmp_path):
    last = "{player: Ann, moves: {x: [0, 0], y: [1, 1]}}"
    reply = f"{{player: Bob, moves: {{soft: [2, 2], hard: {last}}}}}"
    game = f"players: [Ann, Bob]\ntree: {{player: Ann, moves: {{out: [1, 3], in: {reply}}}}}"
    drawn = gamecheck("draw", "-", "--profile", "out, hard", stdin=game, cwd=tmp_path)
    assert (drawn.returncode, drawn.stdout.count("<svg")) == (0, 1)
    refused = gamecheck("draw", "-", "--profile", "in, hard", stdin=game, cwd=tmp_path)
    assert "no move is given for Ann after in, hard" in refused.stderr
