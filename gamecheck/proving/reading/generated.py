"""Definitions that the reader writes. The kernel checks that each terminates."""

import re
from collections import Counter
from typing import Literal

from ...logic import Defined, Expr, kernel
from ...logic.kernel import Term
from ...logic.vocabulary import KERNEL

GENERATED = "read"
_TIMES_NAMED = Counter[str]()


class Generated(Defined):
    def __init__(self, name: str, parameters: list[Term], result: kernel.Sort) -> None:
        name = re.sub("[^A-Za-z0-9_]", "_", name)
        _TIMES_NAMED[name] += 1
        full_name = f"{GENERATED}{_TIMES_NAMED[name]}.{name}"
        inner = KERNEL.declare(
            full_name, [each.sort for each in parameters], result, abstract=False
        )
        super().__init__(inner, Expr, None, ())
        self.parameters = parameters

    def means_for(
        self, binder: Literal["exists", "forall"], bound: tuple[Term, ...], body: Term
    ) -> None:
        vars(self)["definition"] = kernel.Definition(
            self.inner, tuple(self.parameters), body, binder, bound
        )

    def means(self, body: Term, measure: Term | None) -> None:
        vars(self)["definition"] = kernel.Definition(
            self.inner, tuple(self.parameters), body, measure=measure
        )


def parameters(names: list[str], like: list[Term]) -> list[Term]:
    """Distinct variables, named as nearly so as the kernel allows."""
    taken: list[str] = []
    for name in names:
        name = re.sub("[^A-Za-z0-9_]", "_", name)
        while name in taken:
            name += "_"
        taken.append(name)
    return [kernel.variable(name, term.sort) for name, term in zip(taken, like, strict=True)]
