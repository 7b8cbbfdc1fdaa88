"""Worked examples. Each chooses its game, and takes every result in its words from the solver."""

from ....checking.claims import Claim
from ....reporting.pages.blocks import Block, Heading
from . import algebra, heaps, positions, solver, strategies, trees, zermelo
from .registry import EXAMPLES
from .stand_in import case_from_domain

__all__ = [
    "algebra",
    "heaps",
    "positions",
    "solver",
    "strategies",
    "trees",
    "worked_example",
    "zermelo",
]


def worked_example(claim: Claim) -> list[Block]:
    if written := EXAMPLES.get(claim.id):
        return [Heading(4, "Worked example"), *written()]
    case = case_from_domain(claim)
    return [Heading(4, "A small case"), *case] if case else []
