"""A game whose payoffs and probabilities depend on parameters."""

import keyword
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from .._runtime.arguments import require
from ..errors import InputError, did_you_mean
from .expressions import (
    Arithmetic,
    Expression,
    constant,
    negated,
    parse_condition,
    parse_expression,
)
from .numbers import distribution, number_text
from .plain import PlainReader
from .plain_fields import Keys, PlainError, described
from .tree import Chance, Game, Leaf, Node
from .words import listed, place_text

Values = Mapping[str, int | float | str | Fraction]


@dataclass(frozen=True)
class ParametricGame:
    """A game tree with parameters.

    `shape` has its players and moves. `numbers` has each node's payoffs or probabilities, as
    expressions, and `ranges` the conditions on the parameters. Those in `fixed` have been set.
    """

    shape: Game
    numbers: tuple[tuple[Expression, ...], ...]
    ranges: Mapping[str, Expression]
    fixed: Mapping[str, Fraction]

    @property
    def parameters(self) -> list[str]:
        """Those that have no value yet."""
        return [name for name in self.ranges if name not in self.fixed]

    def given(self, values: Values) -> "ParametricGame":
        require("values", values, Mapping, 'a dict such as {"x": "1/2"}')
        fixed = dict(self.fixed)
        for typed, value in values.items():
            if (name := _normal(str(typed))) not in self.ranges:
                hint = did_you_mean(name, self.ranges) or f" The game has {listed(self.ranges)}."
                raise InputError(f"{typed!r} is not a parameter.{hint}")
            try:
                fixed[name] = parse_expression(str(value), ()).value
            except InputError:
                raise InputError(f"{name} needs a number such as 3 or 1/5, not {value!r}") from None
        return replace(self, fixed=fixed)

    def at(self, values: Values) -> Game:
        """The game for these values of the parameters."""
        if (game := self.given(values)).parameters:
            first = game.parameters[0]
            raise InputError(
                f"the game has no value for {listed(game.parameters)}. Give one, as in --set"
                f" {first}=1/2"
            )
        exact = Arithmetic(game.fixed)
        point = ", ".join(f"{name} = {number_text(x)}" for name, x in game.fixed.items())
        for condition in self.ranges.values():
            if not exact.of(condition):
                raise InputError(f"{point} is outside the range {condition.text}")
        nodes = list(self.shape.nodes)
        for at, (node, numbers) in enumerate(zip(nodes, self.numbers, strict=True)):
            try:
                nodes[at] = _with_numbers(node, tuple(map(exact.of, numbers)))
            except InputError as error:
                raise InputError(f"with {point}, {place_text(self.shape, at)}: {error}") from None
        return replace(self.shape, nodes=tuple(nodes))


def _with_numbers(node: Node, numbers: tuple[Fraction, ...]) -> Node:
    if isinstance(node, Chance):
        return Chance(node.moves, distribution(numbers, rescale=None))
    return Leaf(numbers) if isinstance(node, Leaf) else node


def _normal(name: str) -> str:
    """As Python's parser reads a name."""
    return unicodedata.normalize("NFKC", name.strip())


class ParametricReader(PlainReader):
    """While it reads, a node holds expressions in the place of numbers."""

    def parametric_game(self, data: Mapping[str, Any]) -> ParametricGame:
        self._ranges = _ranges(data["parameters"])
        players, nodes, title = self.parts({k: v for k, v in data.items() if k != "parameters"})
        numbers: list[Any] = [
            getattr(node, "payoffs", None) or getattr(node, "probabilities", ()) for node in nodes
        ]
        blanks = (
            _with_numbers(node, tuple(Fraction(1, len(own)) for _ in own))
            for node, own in zip(nodes, numbers, strict=True)
        )
        return ParametricGame(Game(players, tuple(blanks), title), tuple(numbers), self._ranges, {})

    def exact(self, number: object, keys: Keys) -> Any:
        try:
            return constant(super().exact(number, keys))
        except PlainError:
            if not isinstance(number, str):
                raise
        try:
            return parse_expression(number, self._ranges)
        except InputError as error:
            raise PlainError(str(error), keys) from None

    def zero_sum(self, payoff: Any) -> Any:
        return payoff, negated(payoff)

    def probabilities(self, odds: Sequence[Any]) -> Any:
        if any(p.kind != "number" for p in odds):
            return tuple(odds)
        return tuple(map(constant, super().probabilities([p.value for p in odds])))


def _ranges(declared: object) -> dict[str, Expression]:
    if isinstance(declared, list) and all(isinstance(name, str) for name in declared):
        declared = dict.fromkeys(declared)
    if not isinstance(declared, Mapping) or not declared:
        cause = (
            f"'parameters' must map names to ranges, as in x: x > 0; found {described(declared)}"
        )
        raise PlainError(cause, ("parameters",))
    names, ranges = list(map(_normal, declared)), {}
    for name, (typed, text) in zip(names, declared.items(), strict=True):
        try:
            if not name.isidentifier() or keyword.iskeyword(name) or name in ranges:
                raise InputError(
                    "its name must be a new word that Python does not reserve, such as λ"
                )
            if not isinstance(text, str | None):
                raise InputError(f"write its range as in 0 <= {name} <= 1")
            ranges[name] = parse_condition(text or "True", names)
        except InputError as error:
            raise PlainError(f"the parameter {typed!r}: {error}", ("parameters", typed)) from None
    return ranges
