"""Which example goes with which theorem."""

from collections.abc import Callable

from ....reporting.pages.blocks import Block, Figure
from ..prose import paragraph

Example = Callable[[], list[Block]]

EXAMPLES: dict[str, Example] = {}


def example(*claim_ids: str) -> Callable[[Example], Example]:
    def register(function: Example) -> Example:
        EXAMPLES.update(dict.fromkeys(claim_ids, function))
        return function

    return register


def shown(words: str, *svgs: str) -> list[Block]:
    return [paragraph(words), Figure(svgs)]
