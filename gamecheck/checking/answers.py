"""What a predicate can say about a case, besides True and False."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Fails:
    """False, with the reason: `return len(outcomes) == 1 or Fails("there are two")`."""

    reason: str = ""

    def __bool__(self) -> bool:
        return False


Answer = bool | Fails


class UnmetError(Exception):
    """The case is outside the claim's hypotheses, so it counts neither for nor against."""


def suppose(condition: object, hypothesis: str = "a hypothesis") -> None:
    """States a hypothesis of the claim. Cases that do not meet it are set aside and counted."""
    if not condition:
        raise UnmetError(f"it needs {hypothesis}")
