"""A Python predicate over a domain: a claim as the solver can run it."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .._runtime.user_code import describe_exception
from ..games.impartial import LimitError
from .answers import Answer, Fails, UnmetError
from .domains import Domain
from .evidence import Counterexample


class BrokenCheckError(Exception):
    """The check itself went wrong, so it shows nothing either way."""


@dataclass(frozen=True)
class Predicate:
    """A user's predicate is searched for longer, and with the fast paths.

    The search is guided by the code of `watched`, if that is not the predicate itself.
    """

    function: Callable[..., Answer]
    domain: Domain[Any]
    is_users: bool = False
    watched: Callable[..., Any] | None = None

    def failure(self, case: object) -> Fails | None:
        """Runs the predicate on the solver. Raises UnmetError outside the hypotheses."""
        named = self.domain.has_named_parts
        try:
            answer = call_with(self.function, self.domain.for_one_call(case), named=named)
        except (UnmetError, LimitError):
            raise
        except (Exception, SystemExit) as error:
            if advice := signature_fault(self.function, case, named=named):
                raise BrokenCheckError(advice) from error
            raise BrokenCheckError(f"{describe_exception(error)}, on {_brief(case)}") from error
        if answer is True:
            return None
        if answer is False or isinstance(answer, Fails):
            return Fails() if answer is False else answer
        hint = "; is a `return` missing?" * (answer is None)
        raise BrokenCheckError(f"the predicate returned {_brief(answer)}, not True or False{hint}")

    def replay(self, case: object, scope: str, *, minimal: bool) -> Counterexample:
        """An engine's suspect counts only once the plain predicate fails on it."""
        try:
            failure = self.failure(case)
        except UnmetError:
            failure = None
        return self.counterexample(case, failure, scope, minimal=minimal)

    def counterexample(
        self, case: object, failure: Fails | None, scope: str, *, minimal: bool
    ) -> Counterexample:
        if failure is None:
            raise BrokenCheckError(
                f"the engine's counterexample does not fail on the solver: {_brief(case)}"
            )
        size = self.domain.size(case)
        return Counterexample(
            case,
            failure.reason,
            size,
            self.domain.size_text(size),
            scope,
            minimal,
            has_named_parts=self.domain.has_named_parts,
        )


def call_with(function: Callable[..., Any], case: object, *, named: bool = True) -> Any:
    """A case of several things is a dict, and gives one named argument each."""
    return function(**case) if named and isinstance(case, dict) else function(case)


def signature_fault(function: Callable[..., Any], case: object, *, named: bool) -> str | None:
    try:
        call_with(inspect.signature(function).bind, case, named=named)
    except TypeError:
        wanted = (
            f"the arguments ({', '.join(case)}), by these names"
            if named and isinstance(case, dict)
            else "one argument"
        )
        return f"the predicate must take {wanted}"
    return None


def _brief(value: object) -> str:
    text = repr(value)
    return text if len(text) <= 600 else text[:600] + "…"
