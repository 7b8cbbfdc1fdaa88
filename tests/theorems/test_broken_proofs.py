"""Each broken proof fails in the kernel at one step, for a reason that is really there."""

from dataclasses import replace

import pytest
from gamecheck.theorems.broken_proofs import broken_proofs
from gamecheck.theorems.nimsum.proofs import closure

from gamecheck.catalogue import select
from gamecheck.logic import Expr, StepFailed, kernel, run, scripts
from gamecheck.logic.printing import calls_in, show
from gamecheck.logic.reasons import Premise
from gamecheck.logic.running import term_for
from gamecheck.logic.vocabulary import KERNEL

each_proof = pytest.mark.parametrize("broken", broken_proofs(), ids=lambda each: each.lemma.name)


def lenient_run(broken, monkeypatch):
    """The steps that fail if each is granted after it fails, and the names of all the steps."""
    failed, names, deduce = [], [], scripts.deduce

    def granting(name, formula, reasons, given, abbreviations):
        names.append(name)
        try:
            return deduce(name, formula, reasons, given, abbreviations)
        except StepFailed:
            goal = kernel.implication(given, formula)
            failed.append((name, goal, dict(abbreviations)))
            return Premise(KERNEL.assume(goal), formula)

    lemma = broken.lemma
    goals = [kernel.Goal(lemma.formula, lemma.measure)]
    script = scripts.Script(lemma.given, lemma.then, lambda _: scripts.Hypothesis(goals, 0, 0, ""))
    monkeypatch.setattr(scripts, "deduce", granting)
    lemma.script(script)
    script.qed()
    return failed, names


@each_proof
def test_all_steps_but_one_hold_and_together_give_the_conclusion(broken, monkeypatch):
    rejection = broken.rejection()
    failed, names = lenient_run(broken, monkeypatch)
    assert [name for name, _, _ in failed] == [rejection.step]
    assert rejection.lemma == broken.lemma.name
    assert len(names) >= 5


@each_proof
def test_the_countermodel_is_small_and_every_value_in_it_is_real(broken, monkeypatch):
    found = broken.rejection().countermodel
    values = {name: int(text.replace("−", "-")) for name, text in found.variables.items()}
    assert found.really_false
    assert all(abs(value) <= 3 for value in values.values())
    [(_, goal, abbreviations)], _ = lenient_run(broken, monkeypatch)
    assert found.calls == {
        show(call, abbreviations): show(term_for(run(Expr(call), **values), call.sort))
        for call in calls_in(goal)
    }


@each_proof
def test_it_imitates_a_true_theorem(broken):
    [claim] = [claim for claim in select([broken.claim_id]) if claim.id == broken.claim_id]
    assert not claim.id.startswith("false.")


def test_a_sound_proof_has_no_rejection():
    with pytest.raises(ValueError, match="accepts"):
        replace(broken_proofs()[0], lemma=closure).rejection()
