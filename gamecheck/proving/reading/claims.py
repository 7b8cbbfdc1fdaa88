"""A claim's predicate over its domain, as a formula."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from operator import itemgetter
from typing import Any

from ...checking.domains import (
    Domain,
    Games,
    HeapPositions,
    Integers,
    Lists,
    LongIntegers,
    Profiles,
    Several,
    WinDrawLossGames,
)
from ...checking.predicates import Predicate
from ...logic import kernel
from ...logic.definitions import admit
from ...logic.kernel import BOOL, INT, Term, literal, variables
from ...theorems.bouton.definitions import are_heaps
from ...theorems.induction import definitions as trees, solving
from ...theorems.lists import Numbers, length, linked
from .context import Context
from .folds import ALL, SUM, fold
from .functions import Reader
from .generated import parameters
from .terms import ONE, TRUE, apply, both, call, either, implies, part
from .values import Known, Number, Thing, Unreadable, Value, each_of, integer, items, numbers

_MOST_HEAPS_NAMED = 6


@dataclass(frozen=True)
class Statement:
    """Under `given`, the predicate does not raise if `is_safe`. It then `holds`, or is not `met`.

    `values_at` gives each variable's value in a case, as definitions are run on it.
    """

    given: tuple[Term, ...]
    is_safe: Term
    met: Term
    holds: Term
    rows: dict[str, str]
    values_at: Callable[[Any], dict[Term, Any]]

    @property
    def then(self) -> Term:
        return both(self.is_safe, implies(self.met, self.holds))


def read_claim(predicate: Predicate, definitions: dict[object, Any] | None = None) -> Statement:
    reader, domain = Reader(Context(), definitions), predicate.domain
    closure = reader.closure_of(predicate.function)
    cases = _Cases(reader.context)
    if type(domain) is Several:
        named = {
            name: cases.any_of(each, name, itemgetter(name)) for name, each in domain.parts.items()
        }
    elif type(domain) is Profiles:
        named = cases.with_a_profile(domain)
    else:
        name = next(iter(closure.parameters), "case")
        named = {name: cases.any_of(domain, name, lambda case: case)}
    try:
        answer = reader.call(Known(closure), [], named)
    except RecursionError:
        raise Unreadable("the predicate is nested too deeply") from None
    if not isinstance(answer, Number) or answer.term.sort != BOOL:
        raise Unreadable("the predicate may return something other than True or False")
    context = reader.context
    read = Statement(
        tuple(cases.given),
        both(*context.duties),
        context.met,
        answer.term,
        context.rows,
        cases.values_at,
    )
    if not set(variables(read.then)) <= set(cases.values):
        raise Unreadable("the predicate uses a loop's item outside the loop")
    admit(read.is_safe, read.met, read.holds, *read.given)
    return read


class _Cases:
    """Every condition in `given` is true of every case. One that is left out only asks for more."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.given: list[Term] = []
        self.values: dict[Term, Callable[[Any], Any]] = {}

    def values_at(self, case: Any) -> dict[Term, Any]:
        return {variable: value(case) for variable, value in self.values.items()}

    def _variable(self, name: str, sort: kernel.Sort, value: Callable[[Any], Any]) -> Term:
        like = [*self.values, kernel.variable("x", sort)]
        variable = parameters([*(each.name for each in self.values), name], like)[-1]
        self.values[variable] = value
        return variable

    def _assume(self, *conditions: Term) -> None:
        self.given += [each for each in conditions if each is not TRUE]

    def any_of(self, domain: Domain[Any], name: str, pick: Callable[[Any], Any]) -> Value:
        match domain:
            case Integers() if type(domain) in (Integers, LongIntegers):
                self._assume(
                    *_between(number := self._variable(name, INT, pick), domain.min, domain.max)
                )
                return Number(number)
            case HeapPositions() if type(domain) is HeapPositions:
                each = Integers(min=0, max=domain.max_size)
                return self._sequence(name, each, domain.min_heaps, domain.max_heaps, pick)
            case Lists(of=Integers() as each) if type(domain) is Lists and type(each) is Integers:
                return self._sequence(name, each, domain.min_length, domain.max_length, pick)
            case Games() | WinDrawLossGames() if type(domain) in (Games, WinDrawLossGames):
                return self._game(domain, name, pick)
        raise Unreadable(f"the domain {type(domain).__name__} has no meaning in the logic")

    def _sequence(
        self, name: str, each: Integers, least: int, most: int | None, pick: Callable[[Any], Any]
    ) -> Value:
        if least == most and least <= _MOST_HEAPS_NAMED:
            names = ["n"] if least == 1 else "abcdef"[:least]

            def item_at(at: int) -> Value:
                return self.any_of(each, names[at], lambda case: pick(case)[at])

            return items("tuple", list(map(item_at, range(least))))
        whole = self._variable(name, Numbers.inner, lambda case: linked([(n,) for n in pick(case)]))
        value = numbers("tuple", whole)
        if each.min is not None and each.min >= 0:
            self._assume(call(are_heaps, whole))
        fits = fold(
            ALL, value.parts, lambda x: both(*_between(integer(x), each.min or None, each.max))
        )
        self._assume(fits, *([part(whole, "is_cons")] if least else []))
        self._assume(*_between(call(length, whole), least if least > 1 else None, most))
        return value

    def _game(
        self, domain: Games | WinDrawLossGames, name: str, pick: Callable[[Any], Any]
    ) -> Value:
        if self.context.root is not TRUE:
            raise Unreadable("the claim is about several games")
        tree = self.context.root = self._variable(
            name, trees.Tree.inner, lambda case: solving.tree_of(pick(case))
        )
        is_plain = isinstance(domain, Games)
        is_zero_sum = not is_plain or getattr(domain, "zero_sum", False)
        if count := 2 if is_zero_sum else getattr(domain, "players", None):
            self.context.players = literal(count)
        else:
            self.context.players = self._variable(
                "players", INT, lambda case: len(pick(case).players)
            )
            self._assume(apply("<=", ONE, self.context.players))
        self.context.has_chance = domain.chance
        self._assume(call(trees.is_game, tree, self.context.players))
        self._assume(
            *[call(trees.has_no_chance, tree)] * (not domain.chance),
            *[call(trees.is_zero_sum, tree)] * is_zero_sum,
        )
        leaves = each_of(
            "view",
            "leaves",
            (tree,),
            tree.sort,
            lambda leaf: Thing("payoffs", part(leaf, "payoffs")),
        )
        if isinstance(domain, WinDrawLossGames):
            self._assume(call(solving.is_win_draw_loss, tree))
            allowed = [] if domain.draws else [-1, 1]
        else:
            allowed = list(domain.payoffs or ()) if count else []  # type: ignore[arg-type]
            self._assume(*[call(trees.has_no_ties, tree, self.context.players)] * (not domain.ties))

        def is_allowed(paid: Any) -> Term:
            amounts = (
                call(trees.entry, paid.term, literal(n))
                for n in range(1 if is_zero_sum else count or 0)
            )
            return both(
                *(either(*(apply("=", x, literal(Fraction(y))) for y in allowed)) for x in amounts)
            )

        if allowed:
            self._assume(fold(ALL, leaves.parts, is_allowed))
        self._assume(*_between(fold(SUM, leaves.parts, lambda _: ONE), None, domain.max_leaves))
        return Thing("game", tree)

    def with_a_profile(self, domain: Profiles) -> dict[str, Value]:
        game = self.any_of(domain.games, "game", lambda case: case["game"])
        profile = self._variable(
            "profile", trees.Profile.inner, lambda case: solving.profile_of(**case)
        )
        self._assume(call(trees.is_profile, self.context.root, profile))
        return {"game": game, "profile": Thing("profile", profile, self.context.root)}


def _between(number: Term, least: int | None, most: int | None) -> list[Term]:
    low = [] if least is None else [apply("<=", literal(least), number)]
    return low + ([] if most is None else [apply("<=", number, literal(most))])
