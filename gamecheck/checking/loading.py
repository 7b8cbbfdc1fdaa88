"""Finds the claims in a module, or in a user's file."""

from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from .._runtime.declarations import DECLARED
from .._runtime.user_code import load_module
from ..errors import InputError
from ..logic import Lemma
from .claims import Claim
from .engines.proofs import KernelProof, lemmas_cited_by


def claims_in(source: str) -> list[Claim]:
    """The claims that a module, or the `.py` file at this path, states itself, in order."""
    if not is_python_file(source):
        return _stated_claims(import_module(source))
    claims = users_claims(load_module(Path(source)))
    if not claims:
        raise InputError(
            f"{source} states no claim: nothing in it is marked @claim or @lemma."
            " A definition is checked when a lemma uses it."
        )
    for claim in claims:
        claim.file = source
    return claims


def is_python_file(source: str) -> bool:
    return source.lower().endswith(".py")


def _stated_claims(module: ModuleType) -> list[Claim]:
    return [stated for stated in getattr(module, DECLARED, ()) if isinstance(stated, Claim)]


@cache
def users_claims(module: ModuleType) -> list[Claim]:
    """Each lemma that is stated or cited there is a claim in its own right."""
    claims = _stated_claims(module)
    stated = (each for each in getattr(module, DECLARED, ()) if isinstance(each, Lemma))
    cited = [lemma for claim in claims for lemma in lemmas_cited_by(claim)]
    for lemma in dict.fromkeys([*stated, *cited]):
        name = lemma.name.replace("_", "-")
        while lemma in cited and any(claim.id == name for claim in claims):
            name += ".lemma"
        text = lemma.words or lemma.statement_text
        claims.append(Claim(name, text, module.__name__, None, checks=[KernelProof((lemma,))]))
    ids = [claim.id for claim in claims]
    for repeated in (claim_id for claim_id in ids if ids.count(claim_id) > 1):
        raise InputError(f"{module.__file__}: two claims have the id {repeated!r}")
    return claims
