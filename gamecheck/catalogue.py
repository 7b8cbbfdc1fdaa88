"""The built-in claims, and how a target such as `bouton` picks among them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from pkgutil import walk_packages
from typing import get_args

from . import theorems
from .checking.claims import SELF_CHECKS, Claim
from .checking.engines.proofs import lemmas_cited_by, lemmas_of
from .checking.evidence import Kind
from .checking.loading import claims_in, is_python_file
from .errors import InputError, did_you_mean
from .logic import Lemma
from .theorems import selfchecks


@cache
def catalogue() -> tuple[Claim, ...]:
    """The theorems in teaching order, the false claims, and then the self-checks."""
    modules = [f"{theorems.__name__}.{topic}.claims" for topic in theorems.topics()]
    modules += [found.name for found in walk_packages(selfchecks.__path__, f"{SELF_CHECKS}.")]
    claims = [claim for module in modules for claim in claims_in(module)]
    return tuple(sorted(claims, key=lambda claim: get_args(Kind).index(claim.kind)))


def select(targets: Sequence[str]) -> list[Claim]:
    """A target is an id, the start of some ids, `FILE.py` or `FILE.py:ID`. None means all."""
    if not targets:
        return list(catalogue())
    users: list[Claim] = []
    built_in: set[Claim] = set()
    loaded: dict[Path, list[Claim]] = {}
    for target in targets:
        file, _, name = (target, "", "") if is_python_file(target) else target.rpartition(":")
        if is_python_file(file):
            if (path := Path(file).resolve()) not in loaded:
                loaded[path] = claims_in(file)
            found = _matching(name, loaded[path], f"`gamecheck list {file}`")
            users += [*found, *(each for each in loaded[path] if is_cited(each, found))]
        else:
            built_in.update(_matching(target, catalogue(), "`gamecheck list`"))
    return [*(sorted(built_in, key=catalogue().index) if built_in else ()), *dict.fromkeys(users)]


def is_cited(claim: Claim, by: Sequence[Claim]) -> bool:
    """Whether it is a lemma that `proved_by` attaches to one of those."""
    return any(lemma in lemmas_cited_by(other) for lemma in lemmas_of(claim) for other in by)


def _matching(target: str, claims: Sequence[Claim], listing: str) -> list[Claim]:
    exact = [claim for claim in claims if claim.id == target]
    if found := exact or [claim for claim in claims if claim.id.startswith(target)]:
        return found
    ids = [claim.id for claim in claims]
    hint = did_you_mean(target, ids + [name.split(".")[0] for name in ids])
    raise InputError(f"no claim has the id {target!r}.{hint} {listing} shows them all.")


def formal_statements(claim_id: str) -> list[Lemma] | None:
    """What a proof of a built-in claim must prove. None if no built-in claim has this id."""
    return next((lemmas_of(claim) for claim in catalogue() if claim.id == claim_id), None)
