"""A claim: one statement, one predicate over a domain, and the checks that bear on it."""

import inspect
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar

from .answers import Answer, Fails, UnmetError
from .domains import Domain
from .evidence import Counterexample, Evidence, Expectation, Finding, Record, Subject
from .settings import Settings


class BrokenCheckError(Exception):
    """The check itself went wrong, so it shows nothing either way."""


class Check(ABC):
    """One engine's attempt on a claim."""

    method: ClassVar[str]
    subject: ClassVar[Subject] = "solver"
    seeded: ClassVar[bool] = False
    lemma: bool = False

    @abstractmethod
    def run(self, claim: "Claim", settings: Settings) -> Finding: ...

    @abstractmethod
    def plan(self, claim: "Claim", settings: Settings) -> str:
        """The scope that `run` sets out to cover."""


@dataclass(eq=False)
class Claim:
    """The predicate's docstring holds the statement, and then a proof or a correction."""

    id: str
    predicate: Callable[..., Answer]
    domain: Domain[Any]
    expected: Expectation = "holds"
    corrected_by: str = ""
    checks: list[Check] = field(default_factory=list)

    @property
    def _paragraphs(self) -> list[str]:
        text = inspect.getdoc(self.predicate) or self.id
        return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]

    @property
    def statement(self) -> str:
        return self._paragraphs[0]

    @property
    def commentary(self) -> list[str]:
        return self._paragraphs[1:]

    @property
    def methods(self) -> list[str]:
        return list(dict.fromkeys(check.method for check in self.checks))

    def failure(self, case: object) -> Fails | None:
        """Runs the predicate on the solver. Raises UnmetError outside the hypotheses."""
        try:
            answer = call_with(self.predicate, case)
        except UnmetError:
            raise
        except Exception as error:
            raise BrokenCheckError(f"{describe_exception(error)}, on {_brief(case)}") from error
        if answer is True:
            return None
        if answer is False or isinstance(answer, Fails):
            return Fails() if answer is False else answer
        raise BrokenCheckError(f"the predicate returned {_brief(answer)}, not True or False")

    def replay(self, case: object, scope: str, *, minimal: bool) -> Counterexample:
        """An engine's suspect counts only once the plain predicate fails on it."""
        try:
            failure = self.failure(case)
        except UnmetError:
            failure = None
        if failure is None:
            raise BrokenCheckError(
                f"the engine's counterexample does not fail on the solver: {_brief(case)}"
            )
        size = self.domain.size(case)
        return Counterexample(
            case, failure.reason, size, self.domain.size_text(size), scope, minimal
        )

    def record(self, evidence: list[Evidence]) -> Record:
        correction = " ".join(self.commentary) if self.expected == "fails" else ""
        return Record(
            self.id, self.statement, self.expected, tuple(evidence), correction, self.corrected_by
        )


def call_with(function: Callable[..., Any], case: object) -> Any:
    """A case of several things is a dict, and gives one named argument each."""
    return function(**case) if isinstance(case, dict) else function(case)


def describe_exception(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    place = f" at {frames[-1].filename}, line {frames[-1].lineno}" if frames else ""
    return f"{type(error).__name__}: {error}{place}"


def _brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 600 else text[:600] + "…"
