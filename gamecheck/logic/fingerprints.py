"""Tells whether a certificate proves a built-in theorem, as stated now or in an earlier release."""

import json
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple

from .certificates import sort_data
from .definitions import admit
from .kernel import Kernel, Proof, Term, subterms
from .lemmas import Lemma
from .vocabulary import KERNEL

RELEASED = "assets/fingerprints.txt"


class _Statement(NamedTuple):
    formula: Term
    assumptions: frozenset[Term]


def released_fingerprints(claim_id: str) -> set[str]:
    """Of every formal statement that a built-in id has ever had."""
    lines = files(__package__).joinpath(RELEASED).read_text(encoding="utf-8").splitlines()
    return {line.split()[0] for line in lines if line.split()[1:] == [claim_id]}


def present_fingerprint(lemmas: Sequence[Lemma]) -> str:
    """A proof lists only the assumptions that it uses. Without any, it need not be run."""
    statements = [
        _Statement(lemma.formula, lemma.proof.assumptions if lemma.assuming else frozenset())
        for lemma in lemmas
    ]
    admit(*(lemma.formula for lemma in lemmas))
    return fingerprint(statements, KERNEL)


def fingerprint(statements: Sequence[Proof | _Statement], vocabulary: Kernel) -> str:
    """Covers the formulas, their assumptions and the meaning of every name under them.

    The released fingerprints hold only for as long as this computes exactly what it does now.
    """
    terms = [term for each in statements for term in (each.formula, *each.assumptions)]
    stated = [
        [_term_digest(each.formula), sorted(map(_term_digest, each.assumptions))]
        for each in statements
    ]
    meanings = {name: _meaning(name, vocabulary) for name in sorted(vocabulary.names_under(*terms))}
    return _digest([stated, meanings])


def _meaning(name: str, vocabulary: Kernel) -> object:
    if name in vocabulary.constructors:
        made = vocabulary.constructors[name]
        return {each.make.name: [field.name for field in each.fields] for each in made}
    if name not in vocabulary.functions:
        return "abstract sort"
    function = vocabulary.functions[name]
    meaning: list[object] = [function.kind, *map(sort_data, (*function.domain, function.result))]
    if defined := vocabulary.definitions.get(name):
        parts = defined.parameters, defined.bound, [defined.body]
        meaning += [defined.binder, *(list(map(_term_digest, terms)) for terms in parts)]
    return meaning


def _term_digest(term: Term) -> str:
    digests: dict[Term, str] = {}
    for part in subterms(term):
        arguments = [digests[argument] for argument in part.arguments]
        digests[part] = _digest([part.kind, part.name, arguments, sort_data(part.sort)])
    return digests[term]


def _digest(data: object) -> str:
    return sha256(json.dumps(data).encode()).hexdigest()
