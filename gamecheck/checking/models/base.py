"""A logical model: families of cases written as Z3 terms, with the way back to real cases."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, Self, TypeAlias, TypeVar

import z3

from ..settings import Bound

Formula: TypeAlias = z3.BoolRef
Term: TypeAlias = z3.ExprRef
Member = TypeVar("Member")


@dataclass(frozen=True)
class Instance:
    """The subject of one query."""

    subject: object
    decode: Callable[[z3.ModelRef], object]
    constraints: Iterable[Formula] = ()


@dataclass(frozen=True, kw_only=True, eq=False)
class Model(ABC, Generic[Member]):
    up_to: Bound

    in_order_of_size: ClassVar[bool] = True
    """Whether `members` goes by the same size as the claim's domain."""
    members_per_shard: ClassVar[int] = 1
    size_limit: ClassVar[int | None] = None

    @abstractmethod
    def members(self, size: int) -> Sequence[Member]:
        """What gets one query each, such as tree shapes."""

    @abstractmethod
    def instance(self, member: Member) -> Instance: ...

    @abstractmethod
    def scope(self, size: int) -> str: ...


class OnePerSize(Model[int]):
    smallest: ClassVar[int] = 0

    def members(self, size: int) -> list[int]:
        return [size] if size >= self.smallest else []


def holds_in(model: z3.ModelRef, formula: Formula) -> bool:
    return bool(z3.is_true(model.eval(formula, model_completion=True)))


@dataclass(frozen=True)
class Choice:
    """One of several options: the first whose flag is set, or else the last.

    Every setting of the flags is a valid choice, so a quantifier over them needs no guard.
    """

    flags: tuple[Formula, ...]

    @classmethod
    def among(cls, options: int, name: str) -> Self:
        return cls(tuple(z3.Bool(f"{name}.{option}") for option in range(options - 1)))

    def select(self, values: Sequence[Term]) -> Term:
        selected = values[-1]
        for flag, value in zip(reversed(self.flags), reversed(values[:-1]), strict=True):
            selected = if_else(flag, value, selected)
        return selected

    def is_(self, option: int) -> Formula:
        return every(*map(negated, self.flags[:option]), *self.flags[option : option + 1])

    def decode(self, model: z3.ModelRef) -> int:
        set_flags = (option for option, flag in enumerate(self.flags) if holds_in(model, flag))
        return next(set_flags, len(self.flags))


def exists(flags: Sequence[Formula], body: Formula) -> Formula:
    return _written_out(z3.Or, flags, body)


def for_all(flags: Sequence[Formula], body: Formula) -> Formula:
    return _written_out(z3.And, flags, body)


def _written_out(join: Callable[..., Formula], flags: Sequence[Formula], body: Formula) -> Formula:
    """A quantifier over truth values, as both cases of each. Z3's own stalls at five leaves."""
    for flag in reversed(flags):
        body = z3.simplify(
            join([z3.substitute(body, (flag, z3.BoolVal(v))) for v in (True, False)])
        )
    return body


# z3.If, z3.And and `<=` spend most of their time coercing arguments, and a sweep over tree shapes
# builds a million terms. These go straight to the C interface, which still checks the sorts.


def if_else(condition: Formula, then: Term, otherwise: Term) -> Term:
    ast = z3.Z3_mk_ite(then.ctx_ref(), condition.ast, then.ast, otherwise.ast)
    return z3.BoolRef(ast) if isinstance(then, z3.BoolRef) else z3.ArithRef(ast)


def every(*formulas: Formula) -> Formula:
    if len(formulas) == 1:
        return formulas[0]
    operands = (z3.Ast * len(formulas))(*(formula.ast for formula in formulas))
    return z3.BoolRef(z3.Z3_mk_and(z3.main_ctx().ref(), len(formulas), operands))


def negated(formula: Formula) -> Formula:
    return z3.BoolRef(z3.Z3_mk_not(formula.ctx_ref(), formula.ast))


def at_most(left: Term, right: Term) -> Formula:
    return z3.BoolRef(z3.Z3_mk_le(left.ctx_ref(), left.ast, right.ast))


def implies(condition: Formula, consequence: Formula) -> Formula:
    return z3.BoolRef(z3.Z3_mk_implies(condition.ctx_ref(), condition.ast, consequence.ast))
