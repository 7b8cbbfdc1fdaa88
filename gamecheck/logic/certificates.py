from .kernel import Proof


def proofs_under(*proofs: Proof) -> list[Proof]:
    """Each once, and after its premises."""
    ordered: dict[Proof, None] = {}
    pending = [(proof, False) for proof in reversed(proofs)]
    while pending:
        proof, ready = pending.pop()
        if ready:
            ordered[proof] = None
        elif proof not in ordered:
            pending += [(proof, True), *((premise, False) for premise in reversed(proof.premises))]
    return list(ordered)


def deductions(*proofs: Proof) -> list[Proof]:
    return [proof for proof in proofs_under(*proofs) if proof.rule == "deduce"]
