import pytest
from support import QUICK, ROOT

from gamecheck import theorems
from gamecheck.catalogue import catalogue, select
from gamecheck.checking.runner import run_check
from gamecheck.errors import InputError
from gamecheck.reporting.markdown import report_files


def theorems_stated():
    return [c for c in catalogue() if c.expected == "holds" and not c.id.startswith("definitions.")]


def false_claims():
    return [claim for claim in catalogue() if claim.expected == "fails"]


def test_ids_are_unique_and_say_which_claims_are_false():
    assert len({claim.id for claim in catalogue()}) == len(catalogue())
    assert [claim for claim in catalogue() if claim.id.startswith("false.")] == false_claims()


def test_a_new_topic_needs_only_its_own_folder(tmp_path, monkeypatch):
    (tmp_path / "new_topic").mkdir()
    (tmp_path / "new_topic" / "__init__.py").touch()
    (tmp_path / "new_topic" / "claims.py").write_text(
        "from gamecheck import Games, claim\n"
        "claim('new.theorem', over=Games())(lambda game: True)\n"
    )
    monkeypatch.setattr(theorems, "__path__", [*theorems.__path__, str(tmp_path)])
    assert [c.id for c in catalogue.__wrapped__() if c.kind == "theorem"][-1] == "new.theorem"


def test_what_is_about_our_own_code_is_no_theorem():
    ours = "counts", "definitions", "fast", "limits", "rules", "search", "solution", "trees"
    ours += ("states",)
    assert {c.kind for c in catalogue() if c.id.split(".")[0] in ours} == {"self-check"}


def test_every_theorem_has_a_proof_in_words_and_two_methods():
    for claim in theorems_stated():
        assert claim.commentary[0].startswith("Proof."), claim.id
        assert len(claim.methods) >= 2, claim.id
        assert "enumeration" in claim.methods, claim.id


def test_every_false_claim_is_corrected():
    for claim in false_claims():
        assert claim.commentary, claim.id
        assert claim.corrected_by in ["", *(theorem.id for theorem in theorems_stated())], claim.id


def test_targets_are_ids_or_prefixes():
    assert [claim.id for claim in select(["chomp.square", "chomp.sq"])] == ["chomp.square"]
    assert {claim.id.split(".")[0] for claim in select(["bouton", "nimsum."])} == {
        "bouton",
        "nimsum",
    }
    with pytest.raises(InputError, match=r"Did you mean 'bouton\.theorem'"):
        select(["buton.theorem"])


def test_the_committed_report_is_fresh():
    records = [
        claim.record([run_check(c, QUICK) for c in claim.checks if c.method == "enumeration"])
        for claim in false_claims()
    ]
    folder = ROOT / "reports"
    committed = {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in [folder / "counterexamples.md", *folder.glob("counterexamples/*.svg")]
    }
    assert report_files(records) == committed, (
        "run `gamecheck check`, and commit the report and its pictures"
    )
    assert all(record.counterexample.minimal and record.counterexample.reason for record in records)
