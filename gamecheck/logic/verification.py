"""Checks certificates: a new kernel replays the manifest, and cvc5 decides each step's file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .._runtime.extras import require
from .._runtime.progress import Progress
from ..errors import InputError
from .certificates import MANIFEST, deductions, read_manifest
from .fingerprints import fingerprint, present_fingerprint, released_fingerprints
from .kernel import Proof
from .lemmas import Lemma
from .printing import Printer, statement_terms
from .replay import Malformed, Replay
from .solvers import ask_cvc5


@dataclass(frozen=True)
class Theorem:
    """It is `confirmed` if cvc5 confirmed every step under it, and it is what its id says.

    It is `built_in` if gamecheck has ever stated exactly this under the id, and `restated` if this
    release no longer does.
    """

    id: str
    statement: list[str]
    definitions: list[str]
    confirmed: bool
    built_in: bool
    restated: bool


@dataclass
class Verification:
    checked: int = 0
    failed: list[str] = field(default_factory=list)
    undecided: list[str] = field(default_factory=list)
    theorems: list[Theorem] = field(default_factory=list)


def verify(
    folder: Path,
    built_in: Callable[[str], Sequence[Lemma] | None],
    *,
    seconds: float = 60,
    progress: Progress = lambda *_: None,
) -> Verification:
    """`built_in` gives the formal statements that an id now stands for, if it is one of ours."""
    require("verify", "`gamecheck verify`")
    try:
        replay = Replay(read_manifest(folder))
    except Malformed as fault:
        return Verification(failed=[f"{MANIFEST}, {fault}"])

    result, confirmed = Verification(), set[Proof]()
    for done, (proof, (file, text)) in enumerate(replay.files.items(), 1):
        if cause := _file_fault(folder, file, text):
            result.failed.append(f"{file}: {cause}")
        elif (answer := ask_cvc5(text, seconds)) == "unsat":
            confirmed.add(proof)
        elif answer == "sat":
            result.failed.append(f"{file}: cvc5 finds that the step does not follow")
        else:
            result.undecided.append(f"{file}: cvc5 answered {answer}")
        progress(done, len(replay.files), file)
    result.checked = len(confirmed)

    try:
        for claim_id in replay.theorems:
            _add_theorem(result, replay, confirmed, claim_id, built_in(claim_id))
    except RecursionError:
        raise InputError(f"{folder / MANIFEST}: a statement is nested too deeply") from None
    return result


def _add_theorem(
    result: Verification,
    replay: Replay,
    confirmed: set[Proof],
    claim_id: str,
    lemmas: Sequence[Lemma] | None,
) -> None:
    proofs = replay.theorems[claim_id]
    found, released = fingerprint(proofs, replay.kernel), released_fingerprints(claim_id)
    present = lemmas is not None and found == present_fingerprint(lemmas)
    ours = present or found in released
    if impostor := not ours and (lemmas is not None or bool(released)):
        result.failed.append(
            f"{claim_id}: what is proved is not gamecheck's theorem of that id, in this release or"
            " an earlier one"
        )
    # A definition that did not terminate would spoil even the theorems that never unfold it.
    definitions = [proof for proof in replay.steps if proof.rule == "define"]
    printer = Printer(statement_terms(*proofs), vocabulary=replay.kernel)
    result.theorems.append(
        Theorem(
            claim_id,
            [line for each in proofs for line in printer.statement(each.formula, each.assumptions)],
            printer.vocabulary_lines(),
            confirmed=confirmed.issuperset(deductions(*proofs, *definitions)) and not impostor,
            built_in=ours,
            restated=ours and not present,
        )
    )


def _file_fault(folder: Path, file: str, expected: str) -> str | None:
    try:
        if not (folder / file).resolve().is_relative_to(folder.resolve()):
            return "it lies outside the folder"
        found = (folder / file).read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        return f"cannot read it: {error.strerror}"
    except (ValueError, RuntimeError) as error:  # a name that no file can have, or a loop of links
        return f"cannot read it: {error}"
    return None if found == expected else "it is not the step that the manifest calls for"
