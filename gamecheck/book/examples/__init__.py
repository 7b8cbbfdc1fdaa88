"""Worked examples. Each chooses its game, and takes every result in its words from the solver."""

from ...checking.claims import Claim
from ...reporting.pages.blocks import Block
from . import algebra, heaps, positions, solver, strategies, trees
from .registry import EXAMPLES
from .stand_in import example_from_domain

__all__ = ["algebra", "heaps", "positions", "solver", "strategies", "trees", "worked_example"]


def worked_example(claim: Claim) -> list[Block]:
    written = EXAMPLES.get(claim.id)
    return written() if written else example_from_domain(claim)
