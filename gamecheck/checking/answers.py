"""What a predicate can say about a case, besides True and False."""

from collections.abc import Iterator
from dataclasses import dataclass

from .._runtime.arguments import require, wrong_argument


@dataclass(frozen=True)
class Fails:
    """False, with the reason: `return len(outcomes) == 1 or Fails("there are two")`."""

    reason: str = ""

    def __post_init__(self) -> None:
        require("reason", self.reason, str, "text")

    def __bool__(self) -> bool:
        return False


Answer = bool | Fails


class UnmetError(Exception):
    """The case is outside the claim's hypotheses, so it counts neither for nor against."""


def suppose(condition: object, hypothesis: str = "a hypothesis") -> None:
    """States a hypothesis of the claim. Cases that do not meet it are set aside and counted."""
    require("hypothesis", hypothesis, str, "words for the hypothesis")
    # These would be true whatever the case.
    if callable(condition) or isinstance(condition, Iterator):
        raise wrong_argument("condition", condition, "true or false")
    if not condition:
        raise UnmetError(f"it needs {hypothesis}")
