"""The built-in claims, and how a target such as `bouton` picks among them."""

from collections.abc import Sequence
from functools import cache
from pkgutil import iter_modules

from . import theorems
from .checking.claims import Claim
from .checking.loading import claims_in
from .errors import InputError, did_you_mean
from .theorems import formal


@cache
def catalogue() -> tuple[Claim, ...]:
    """The theorems in teaching order, the checks of their definitions, then the false claims."""
    topics = [f"{theorems.__name__}.{topic}" for topic in theorems.TOPICS]
    topics += [found.name for found in iter_modules(formal.__path__, f"{formal.__name__}.")]
    claims = [claim for topic in topics for claim in claims_in(topic)]
    return tuple(sorted(claims, key=lambda claim: claim.expected == "fails"))


def select(targets: Sequence[str]) -> list[Claim]:
    """A target is an id or, failing that, the start of some ids. No target means every claim."""
    wanted = {claim for target in targets for claim in _matching(target)}
    return [claim for claim in catalogue() if claim in wanted or not targets]


def _matching(target: str) -> list[Claim]:
    exact = [claim for claim in catalogue() if claim.id == target]
    if found := exact or [claim for claim in catalogue() if claim.id.startswith(target)]:
        return found
    ids = [claim.id for claim in catalogue()]
    hint = did_you_mean(target, ids + [name.split(".")[0] for name in ids])
    raise InputError(f"no claim has the id {target!r}.{hint} `gamecheck list` shows them all.")
