"""For a theorem that has no example of its own: a small case from its domain."""

from contextlib import suppress
from itertools import islice

from ...checking.answers import UnmetError
from ...checking.claims import Claim
from ...checking.evidence import Counterexample
from ...checking.predicates import Predicate
from ...checking.settings import Effort
from ...reporting.drawing.cases import counterexample_svgs
from ...reporting.pages.blocks import Block, Figure, Paragraph, Verbatim
from ...reporting.pictures import picture

_SIZE = 4
_CASES_PER_SIZE = 60


def case_from_domain(claim: Claim) -> list[Block]:
    """Empty if there is none."""
    if claim.predicate:
        domain = claim.predicate.domain.at(Effort.QUICK)
        for size in sorted(
            range(domain.largest_size(Effort.QUICK) + 1), key=lambda n: abs(n - _SIZE)
        ):
            for case in reversed(list(islice(domain.cases(size), _CASES_PER_SIZE))):
                with suppress(UnmetError):
                    return _tried(claim.predicate, case, size)
    return []


def _tried(predicate: Predicate, case: object, size: int) -> list[Block]:
    verdict = "holds" if predicate.failure(case) is None else "fails"
    size_text = predicate.domain.size_text(size)
    svgs = counterexample_svgs(Counterexample(case, "", size, size_text, "", False))
    values = case if isinstance(case, dict) else {"": case}
    rest = {name: v for name, v in values.items() if name not in svgs and name != "profile"}
    words = f"This case ({size_text}) meets the hypotheses. On the solver, the statement {verdict}."
    blocks: list[Block] = [Paragraph(words)]
    if svgs:
        blocks.append(Figure(list(svgs.values())))
    if rest:
        blocks.append(Verbatim(picture(rest.get("", rest))))
    return blocks
