"""The book. Building it is slow, so one test builds it and runs each check as a subtest."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from html.parser import HTMLParser
from types import SimpleNamespace
from urllib.parse import unquote

import book_browser
from gamecheck.theorems.broken import BROKEN_PROOFS
from support import QUICK
from typer.testing import CliRunner

from gamecheck._runtime.outputs import Outputs
from gamecheck.catalogue import formal_statements, select
from gamecheck.checking.declare import claim
from gamecheck.checking.domains import ChompBoards
from gamecheck.checking.evidence import ExitStatus, Run
from gamecheck.checking.runner import run_claims
from gamecheck.cli import app
from gamecheck.reporting.pages import blocks as b, blocks_html
from gamecheck.teaching.book import broken, contents, sections
from gamecheck.teaching.book.dependencies import dependencies
from gamecheck.teaching.book.edition import Edition
from gamecheck.teaching.book.examples import worked_example
from gamecheck.teaching.book.examples.registry import EXAMPLES
from gamecheck.teaching.book.formal import FormalProofs
from gamecheck.teaching.book.headlines import HEADLINES
from gamecheck.teaching.book.publishing import write_book

TEMPTING = "false.chomp-unique-opening"
A_FALSE_THEOREM = '''
from gamecheck import ChompBoards, claim, suppose

@claim("later.narrow", over=ChompBoards(up_to=6))
def narrow(board):
    """Every bar of more than one square has one row.

    Proof. By wishing.
    """
    suppose(board.columns > 1, "more than one square")
    return board.rows == 1
'''


def frugal_run(claims):
    """The evidence that the pages draw on: proofs and counterexamples. The rest is left unknown."""
    theorems = [each for each in claims if each.expected == "holds"]
    false = [each for each in claims if each.expected == "fails" and each.id != TEMPTING]
    records = run_claims(theorems, replace(QUICK, methods=("proof",))).records
    listed = run_claims(false, replace(QUICK, methods=("enumeration",))).records
    records += [record for record in listed if record.counterexample]
    refuted = {record.id for record in records}
    others = [each for each in claims if each.expected == "fails" and each.id not in refuted]
    return Run(QUICK, records + run_claims(others, QUICK).records, [])


class Links(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.ids, self.targets = [], []
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.ids += [value for name, value in attributes if name == "id"]
        self.targets += [value for name, value in attributes if name in ("href", "src")]


def words(blocks):
    return re.sub("<.*?>", "", blocks_html(blocks))


def every_claim_has_its_place(book):
    listed = (book.folder / "definitions.html").read_text(encoding="utf-8")
    for name, record in book.edition.records.items():
        if name.startswith("definitions."):
            assert f"<code>{name}</code>" in listed
            continue
        inside = list(b.walk(book.sections[name].blocks))
        assert f'data-status="{record.status}"' in blocks_html(inside[:3]), name
        if record.expected == "fails":
            assert record.counterexample.size_text in words(inside), name
        else:
            if name in EXAMPLES:
                assert b.Heading(4, ["Worked example"]) in inside, name
                assert any(isinstance(each, b.Figure) and each.svgs for each in inside), name
            assert ("What the kernel proved" in words(inside)) == record.has_kernel_proof, name
    assert book.edition.faults == []


def every_link_leads_somewhere(book):
    pages = {p.name: Links(p.read_text(encoding="utf-8")) for p in book.folder.glob("*.html")}
    for name, page in pages.items():
        assert len(page.ids) == len(set(page.ids)), name
        for target in set(page.targets) - {"data:,"}:
            file, _, anchor = unquote(target).partition("#")
            assert (book.folder / (file or name)).is_file(), target
            assert not anchor or anchor in pages[file or name].ids, target


def the_prose_names_only_what_exists(book):
    text = "\n\n".join(contents.chapter_sources().values())
    placed = contents.named_theorems(text)
    assert len(placed) == len(set(placed))
    linked = re.findall(r"\[\[(.*?)\]\]", text)
    assert {*placed, *linked, *EXAMPLES, *HEADLINES} <= set(book.edition.claims)
    assert set(re.findall(r"\]\(#(.*?)\)", text)) <= {page.name for page in book.pages}


def the_first_chapter_has_a_sample_that_misleads(book):
    text = words(book.pages[1].blocks)
    assert "the claim held on every one" in text
    assert f"Smallest counterexample ({6 * 13} squares)" in text


def false_claims_are_linked_from_their_corrections(book):
    for name, record in book.edition.records.items():
        if record.corrected_by:
            assert f'href="false.html#{name}"' in blocks_html(
                [book.sections[record.corrected_by]], {name: "false.html"}
            )


def the_map_follows_the_citations(book):
    graph = dependencies(book.edition)
    assert "nimsum.associative" in graph["bouton.theorem"]
    assert "bouton.theorem" in graph["bouton.winning-move"]
    assert "bouton.theorem" not in graph["nimsum.associative"] | graph["zermelo.trichotomy"]


def broken_proofs_show_what_the_kernel_says(book):
    assert len(BROKEN_PROOFS) >= 5
    for number in range(1, len(BROKEN_PROOFS) + 1):
        text = words([book.sections[f"broken-{number}"]])
        assert "The step that the kernel rejects" in text
        assert "The countermodel" in text


def the_handout_is_a_pdf(book):
    assert (book.folder / "book.pdf").read_bytes().startswith(b"%PDF")


def test_the_book(tmp_path, subtests):
    claims = select([])
    edition = Edition(claims, frugal_run(claims))
    pages = contents.book_pages(edition)
    write_book(Outputs(tmp_path, "book"), pages, pdf=True)
    boxes = (each for page in pages for each in page.blocks if isinstance(each, b.Box))
    book = SimpleNamespace(
        edition=edition, pages=pages, folder=tmp_path, sections={box.anchor: box for box in boxes}
    )
    for check in (
        every_claim_has_its_place,
        every_link_leads_somewhere,
        the_prose_names_only_what_exists,
        the_first_chapter_has_a_sample_that_misleads,
        false_claims_are_linked_from_their_corrections,
        the_map_follows_the_citations,
        broken_proofs_show_what_the_kernel_says,
        the_handout_is_a_pdf,
    ):
        with subtests.test(check.__name__):
            check(book)
    with subtests.test("in Chromium"), book_browser.chromium() as browser:
        for check in book_browser.CHECKS:
            with subtests.test(check.__name__):
                check(browser, tmp_path)


def test_a_new_theorem_that_falls_is_shown_and_fails_the_command(tmp_path, monkeypatch):
    (tmp_path / "later.py").write_text(A_FALSE_THEOREM, encoding="utf-8")
    claims = select([str(tmp_path / "later.py")])
    monkeypatch.setattr("gamecheck.catalogue.select", lambda targets: claims)
    monkeypatch.setitem(contents.EXHIBITS, "broken-proofs", lambda edition: [])
    done = CliRunner().invoke(app, ["book", "--out", str(tmp_path), "--jobs", "1", "--json"])
    assert done.exit_code == 1
    assert json.loads(done.stdout)["problems"][0].startswith(
        "later.narrow: This claim was expected"
    )
    front, page = (
        (tmp_path / n).read_text(encoding="utf-8") for n in ("index.html", "solver.html")
    )
    assert 'href="solver.html#later.narrow"' in front
    assert "book.pdf" not in front
    assert "Not as expected" in page
    assert "On the solver, the statement fails" in page
    assert "This check was not run" in (tmp_path / "evidence.html").read_text(encoding="utf-8")


def test_a_theorem_without_an_example_gets_a_case_from_its_domain(monkeypatch):
    for name in ("induction.sound", "nimsum.associative", "search.cycles"):
        monkeypatch.delitem(EXAMPLES, name)
        heading, text, case = worked_example(*select([name]))
        assert heading.text == "A small case"
        assert text.text.endswith("the statement holds.")
        assert case.svgs if name == "induction.sound" else case.text


def test_a_new_theorem_joins_its_topic_or_else_the_appendix(monkeypatch):
    def declared(name):
        @claim(name, over=ChompBoards(up_to=2))
        def has_squares(board):
            """Every bar has a square."""
            return board.rows > 0

        return has_squares

    monkeypatch.setattr(contents, "EXHIBITS", defaultdict(lambda: lambda edition: []))
    monkeypatch.setattr(contents, "WIDGETS", defaultdict(lambda: lambda: b.Paragraph("")))
    claims = [declared("chomp.not-empty"), declared("hackenbush.not-empty")]
    pages = contents.book_pages(Edition(claims, Run(QUICK, [], [])))
    homes = {anchor: page.name for page in pages for anchor in b.anchors(page.blocks)}
    assert homes == {"chomp.not-empty": "chomp", "hackenbush.not-empty": "solver"}
    assert any("Hackenbush: not empty" in words(page.blocks) for page in pages)


def test_an_example_that_breaks_fails_the_book(monkeypatch):
    monkeypatch.setitem(EXAMPLES, "nimsum.inverse", lambda: 1 / 0)
    claims = select(["nimsum.inverse"])
    edition = Edition(claims, run_claims(claims, replace(QUICK, methods=("enumeration",))))
    assert edition.exit_status is ExitStatus.AS_EXPECTED
    text = words([sections.theorem_section(edition, "nimsum.inverse", FormalProofs())])
    assert "ZeroDivisionError" in text
    assert "What the kernel proved" not in text
    assert edition.exit_status is ExitStatus.FAILED


def test_a_broken_proof_that_the_kernel_accepts_fails_the_book():
    sound = replace(BROKEN_PROOFS[0], lemma=formal_statements("nimsum.inverse")[0])
    edition = Edition([], Run(QUICK, [], []))
    assert "the kernel accepts" in words([broken.broken_section(edition, sound, 1)])
    assert edition.exit_status is ExitStatus.FAILED
