import json
import shutil

import pytest
from support import DATA, gamecheck

from gamecheck._runtime import extras
from gamecheck.catalogue import formal_statements
from gamecheck.errors import InputError
from gamecheck.logic import Int, define, lemma, verification
from gamecheck.logic.certificates import certificate_outputs, step_file, write_certificates
from gamecheck.logic.kernel import literal
from gamecheck.logic.vocabulary import KERNEL
from gamecheck.reporting.proofs import verification_text

IDS = ("nimsum.cancellation", "pn.partition")
FIRST_RELEASE = DATA / "released" / "1" / "certificates"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    write_certificates(
        certificate_outputs(folder), [(i, each) for i in IDS for each in formal_statements(i)]
    )
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "copy")


def verify(folder):
    return verification.verify(folder, formal_statements)


def edit_manifest(folder, change):
    manifest = json.loads((folder / "manifest.json").read_bytes())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")


def first(manifest, rule):
    return next(step for step in manifest["steps"] if step["rule"] == rule)


def test_every_rule_is_replayed_and_every_step_confirmed(original):
    result = verify(original)
    rules = {
        step["rule"] for step in json.loads((original / "manifest.json").read_bytes())["steps"]
    }
    assert rules == {
        "assume",
        "deduce",
        "define",
        "discharge",
        "induct",
        "instantiate",
        "interpret",
    }
    assert (result.failed, result.undecided) == ([], [])
    assert result.checked == len(list(original.glob("steps/*.smt2")))
    assert [(t.id, t.confirmed, t.built_in) for t in result.theorems] == [
        (i, True, True) for i in IDS
    ]


def swap(one, other):
    text = one.read_bytes()
    one.write_bytes(other.read_bytes())
    other.write_bytes(text)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda a, b: a.unlink(),
        lambda a, b: a.write_text(
            a.read_text().replace("(check-sat)", "(assert false)\n(check-sat)")
        ),
        swap,
    ],
    ids=["missing", "edited", "swapped"],
)
def test_a_spoilt_step_fails(folder, spoil):
    spoil(folder / "steps/0007.smt2", folder / "steps/0008.smt2")
    result = verify(folder)
    assert result.failed[0].startswith("steps/0007.smt2")
    assert not all(theorem.confirmed for theorem in result.theorems)


def cite_itself(manifest):
    step = first(manifest, "deduce")
    step["premises"].append(manifest["steps"].index(step))


MANIFEST_FAULTS = {
    "a step dropped": lambda m: m["steps"].pop(),
    "a circular step": cite_itself,
    "another step for the theorem": lambda m: m["theorems"][0].update(step=0),
    "another theorem's id": lambda m: m["theorems"][0].update(id="bouton.theorem"),
    "half a theorem": lambda m: m["theorems"].pop(),
    "no theorems": lambda m: m["theorems"].clear(),
    "an axiom": lambda m: first(m, "deduce").update(rule="assume", premises=[]),
    "an unknown rule": lambda m: first(m, "deduce").update(rule="admit"),
    "no termination proof": lambda m: [
        s.update(premises=[]) for s in m["steps"] if s["rule"] == "define"
    ],
    "another measure": lambda m: first(m, "induct")["goals"][0].reverse(),
    "a file elsewhere": lambda m: first(m, "deduce").update(file="../0001.smt2"),
    "a name that no file can have": lambda m: first(m, "deduce").update(file="a\0"),
    "nonsense": lambda m: m.update(terms=7),
}


@pytest.mark.parametrize("change", MANIFEST_FAULTS.values(), ids=MANIFEST_FAULTS)
def test_a_spoilt_manifest_fails(folder, change):
    edit_manifest(folder, change)
    assert verify(folder).failed


def test_cvc5_refuses_a_false_step_whose_file_and_manifest_agree(tmp_path):
    false = literal(False)
    (tmp_path / "0.smt2").write_text(step_file("false", KERNEL.query(false, [])), newline="\r\n")
    manifest = {
        "format": "gamecheck certificates",
        "version": 1,
        "declarations": [],
        "terms": [["literal", "false", [], "Bool"]],
        "steps": [
            {"rule": "deduce", "formula": 0, "premises": [], "name": "false", "file": "0.smt2"}
        ],
        "theorems": [{"id": "mine", "step": 0, "formula": 0, "assumptions": []}],
    }
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    assert verify(tmp_path).failed == ["0.smt2: cvc5 finds that the step does not follow"]


def test_a_step_that_cvc5_cannot_decide_is_not_confirmed(original, monkeypatch):
    monkeypatch.setattr(verification, "ask_cvc5", lambda query, seconds: "unknown")
    result = verify(original)
    assert (result.checked, result.failed) == (0, [])
    assert result.undecided
    assert not any(theorem.confirmed for theorem in result.theorems)


def test_writing_again_replaces_only_our_own_files(folder, tmp_path):
    n = Int.variable("n")
    trivial = [("mine", lemma(then=n + 0 == n)(lambda _: None))]
    (folder / "steps/notes.smt2").write_text("mine")
    write_certificates(certificate_outputs(folder), trivial)
    assert {path.name for path in folder.glob("steps/*")} == {"0001.smt2", "notes.smt2"}
    (tmp_path / "manifest.json").write_text("{}")
    with pytest.raises(InputError, match="Nothing was written"):
        write_certificates(certificate_outputs(tmp_path), trivial)


def test_the_first_releases_certificates_still_verify():
    result = verify(FIRST_RELEASE)
    assert (result.failed, result.undecided) == ([], [])
    assert [(t.id, t.confirmed, t.built_in) for t in result.theorems] == [
        ("nimsum.cancellation", True, True),
        ("my_proof.py:never-negative", True, False),
        ("my_proof.py:every-kind-of-term", True, False),
    ]


@pytest.mark.parametrize("now", ["nimsum.inverse", "withdrawn"])
def test_an_earlier_statement_is_confirmed_and_printed_as_such(now):
    def later_catalogue(claim_id):
        return formal_statements(now) if claim_id == "nimsum.cancellation" else None

    result = verification.verify(FIRST_RELEASE, later_catalogue)
    theorem = result.theorems[0]
    assert (result.failed, theorem.confirmed, theorem.restated) == ([], True, True)
    assert f"an earlier gamecheck stated it:\n  {theorem.statement[0]}" in verification_text(result)


@pytest.mark.parametrize("built_in", [formal_statements, lambda _: None], ids=["kept", "withdrawn"])
def test_the_same_formula_over_another_definition_is_no_built_in_theorem(tmp_path, built_in):
    """The forger's `xor` is subtraction, so that every step is true."""
    a = Int.variable("a")

    @define(Int, Int, returns=Int)
    def forged(a, b):
        return a - b

    stated = lemma(given=a >= 0, then=forged(a, a) == 0)(lambda proof: proof.qed(by=forged))
    write_certificates(certificate_outputs(tmp_path), [("nimsum.inverse", stated)])
    for path in [tmp_path / "manifest.json", *tmp_path.glob("steps/*")]:
        path.write_bytes(path.read_bytes().replace(forged.inner.name.encode(), b"binary.xor"))
    result = verification.verify(tmp_path, built_in)
    (theorem,), (real,) = result.theorems, formal_statements("nimsum.inverse")
    assert (result.checked, theorem.statement) == (1, [real.statement_text])
    assert (theorem.confirmed, theorem.built_in) == (False, False)
    assert "not gamecheck's theorem" in result.failed[0]


@pytest.mark.parametrize(
    ("version", "cause"), [(2, "version 2.*Upgrade"), (True, "whole number"), (0, "whole number")]
)
def test_another_version_is_neither_read_nor_overwritten(folder, version, cause):
    edit_manifest(folder, lambda manifest: manifest.update(version=version))
    with pytest.raises(InputError, match=cause):
        verify(folder)
    with pytest.raises(InputError, match="Nothing was written"):
        write_certificates(certificate_outputs(folder), [])


def test_without_cvc5_the_install_line_is_given(original, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"pip install .cvc5"):
        verify(original)


def test_the_commands_and_their_exit_statuses(tmp_path):
    gamecheck("check", "nimsum.inverse", "--effort", "quick", "--certificates", "c", cwd=tmp_path)
    done = gamecheck("verify", "c", "--json", cwd=tmp_path)
    counts = [json.loads(done.stdout)[key] for key in ("checked", "failed", "undecided")]
    assert (done.returncode, counts) == (0, [2, 0, 0])
    (tmp_path / "c/steps/0002.smt2").unlink()
    assert gamecheck("verify", "c", cwd=tmp_path).returncode == 1
    assert gamecheck("verify", DATA, cwd=tmp_path).returncode == 2
