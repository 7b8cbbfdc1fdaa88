"""Sums, maxima and the like over a collection, as definitions that recurse on its source.

Each is an associative operation, so the collection itself is never built.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from ...logic import Defined, kernel
from ...logic.kernel import BOOL, INT, Term, variables
from ...theorems.bouton.definitions import are_heaps, nim_sum
from ...theorems.induction.definitions import Forest, Payoffs, Tree, width
from ...theorems.induction.outcomes import is_outcome
from ...theorems.lists import Numbers, joined, length
from ...theorems.nimsum.definitions import xor
from .generated import Generated
from .terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    alike,
    apply,
    both,
    call,
    choice,
    constructed,
    either,
    implies,
    is_a,
    negation,
    part,
    replaced,
)
from .values import Each, Items, Number, One, Part, Unreadable, Value, integer, plain_term

NIL = Numbers.nil.term


def cons(head: Term, tail: Term) -> Term:
    return constructed(Numbers.inner, "cons", head, tail)


def _joined(first: Term, second: Term) -> Term:
    if first is NIL or second is NIL:
        return second if first is NIL else first
    if first.name == cons(ZERO, NIL).name:
        return cons(first.arguments[0], _joined(first.arguments[1], second))
    if is_a("ite", first) and first.arguments[2] is NIL:
        return choice(first.arguments[0], _joined(first.arguments[1], second), second)
    return call(joined, first, second)


def _extreme(a: Term, b: Term, *, is_max: bool) -> Term:
    return choice(apply("<", a, b), *((b, a) if is_max else (a, b)))


@dataclass(frozen=True)
class Operation:
    """Without a `unit`, it has no value on an empty collection."""

    name: str
    unit: Term | None
    combine: Callable[[Term, Term], Term]


SUM = Operation("sum", ZERO, partial(apply, "+"))
PRODUCT = Operation("product", ONE, partial(apply, "*"))
ALL = Operation("all", TRUE, both)
ANY = Operation("any", FALSE, either)
XOR = Operation("nim_sum", ZERO, partial(call, xor))
MAX = Operation("max", None, partial(_extreme, is_max=True))
MIN = Operation("min", None, partial(_extreme, is_max=False))
JOIN = Operation("list", NIL, _joined)

OPERATION_OF: dict[Defined, Operation] = {length: SUM, nim_sum: XOR}
"""For the folds over a list, and those alone that have a value for each item."""

_FOLDS: dict[tuple[object, ...], Defined] = {}
_NOUNS = {"list": "", "vector": "_of_payoffs", "range": "_below"}


def fold(operation: Operation, parts: tuple[Part, ...], term_for: Callable[[Value], Term]) -> Term:
    """Where it has no value, the result is arbitrary."""
    results = [_of_part(operation, each, term_for) for each in parts]
    if operation.unit is not None:
        total = results.pop() if results else operation.unit
        for result in reversed(results):
            total = operation.combine(result, total)
        return total
    best, is_there = ZERO, FALSE
    for each, result in reversed(list(zip(parts, results, strict=True))):
        own = has_items((each,))
        best, is_there = (
            _of_those_there(operation, own, result, is_there, best),
            either(own, is_there),
        )
    return best


def _of_those_there(operation: Operation, has_a: Term, a: Term, has_b: Term, b: Term) -> Term:
    if has_b is FALSE:
        return a
    return choice(has_b, choice(has_a, operation.combine(a, b), b), a)


def _is_never_empty(each: Each) -> bool:
    return has_items(each.parts) is TRUE


def has_items(parts: tuple[Part, ...]) -> Term:
    """A tree has a node and a leaf, and a vector a payoff, in every game."""

    def of_one(each: Part) -> Term:
        if isinstance(each, One):
            return each.condition
        if not _is_never_empty(each):
            return fold(ANY, (each,), lambda _: TRUE)
        match each.source:
            case "list":
                return part(each.over[0], "is_cons")
            case "range":
                return apply("<", *each.over)
            case "children":
                return negation(part(each.over[0], "is_leaf"))
        return TRUE

    return either(*map(of_one, parts))


def listed(collection: Items) -> Term:
    """As a list of integers."""

    def alone(value: Value) -> Term:
        if getattr(value, "term", ZERO).sort != INT:
            raise Unreadable("needs a sequence of whole numbers")
        return cons(integer(value), NIL)

    return fold(JOIN, collection.parts, alone)


def _of_part(operation: Operation, each: Part, term_for: Callable[[Value], Term]) -> Term:
    if isinstance(each, One):
        term = term_for(each.value)
        return term if operation.unit is None else choice(each.condition, term, operation.unit)
    body, element = fold(operation, each.parts, term_for), each.element
    if body is operation.unit:
        return body
    if each.source == "unordered":
        if operation not in (ALL, ANY, MAX, MIN):
            raise Unreadable("depends on the order of a set, or on which of its items are equal")
        return body
    whole = each.over[0]
    if each.source == "list":
        ready = {(SUM, ONE): call(length, whole), (XOR, element): call(nim_sum, whole)}
        ready[ALL, apply("<=", ZERO, element)] = call(are_heaps, whole)
        ready[JOIN, cons(element, NIL) if element.sort == INT else NIL] = whole
        if (operation, body) in ready:
            return ready[operation, body]
    if each.source == "range" and (operation, body) == (SUM, ONE):
        return choice(apply("<", *each.over), apply("-", *reversed(each.over)), ZERO)
    if each.source == "children" and (operation, body) == (SUM, ONE):
        return choice(part(whole, "is_leaf"), ZERO, call(width, part(whole, "children")))
    if each.source == "outcomes" and operation is ANY:
        failing = replace(each, parts=(One(TRUE, Number(negation(body))),))
        return negation(_of_part(ALL, failing, plain_term))
    if each.source == "outcomes" and operation is not ALL:
        raise Unreadable("asks more of the outcomes than whether all or any pass a test")
    present = TRUE if operation.unit is not None else has_items(each.parts)
    if operation in (ALL, ANY) and element not in variables(body):
        is_empty = negation(
            has_items((Each(each.source, each.over, element, (One(TRUE, Items("view", ())),)),))
        )
        return choice(is_empty, operation.unit or TRUE, body)
    outside = _free_of(element, body, present)
    names = {
        term: kernel.variable(f"p{n + 1}" if len(outside) > 1 else "p", term.sort)
        for n, term in enumerate(outside)
    }
    canonical = {element: kernel.variable("each", element.sort), **names}
    key = operation.name, each.source, replaced(body, canonical), replaced(present, canonical)
    if key not in _FOLDS:
        _FOLDS[key] = _defined(
            operation, each.source, canonical[element], key[2], key[3], list(names.values())
        )
    if each.source != "children":
        return call(_FOLDS[key], *each.over, *outside)
    below = call(_FOLDS[key], part(whole, "children"), *outside)
    return choice(part(whole, "is_leaf"), _nothing(operation, body), below)


def _free_of(element: Term, *terms: Term) -> list[Term]:
    """The largest subterms that vary with the case but not with the element."""
    found: dict[Term, None] = {}

    def visit(term: Term) -> None:
        if element in (inside := variables(term)):
            for argument in term.arguments:
                visit(argument)
        elif inside:
            found[term] = None

    for term in terms:
        visit(term)
    return list(found)


def _nothing(operation: Operation, like: Term) -> Term:
    if like.sort == Payoffs.inner:
        return Payoffs.nil.term
    return alike(ZERO if operation.unit is None else operation.unit, like)[0]


def _defined(
    operation: Operation, source: str, element: Term, body: Term, present: Term, extra: list[Term]
) -> Defined:
    """`present` says whether an element has a value at all, if the operation has no unit."""
    if present is not TRUE and source != "list":
        raise Unreadable(f"takes the {operation.name} of only some of the items")
    if body.sort not in (BOOL, INT) and operation is XOR:
        raise Unreadable("needs whole numbers")
    is_a_count = operation is SUM and (body is ONE or body.arguments[1:] == (ONE, ZERO))
    name = ("count" if is_a_count else operation.name) + _NOUNS.get(source, f"_over_{source}")
    nothing = _nothing(operation, body)

    def at(term: Term, value: Term) -> Term:
        return replaced(term, {element: value})

    def followed_by(first: Term, has_more: Term, more: Term, has_first: Term = TRUE) -> Term:
        if operation.unit is not None:
            return operation.combine(first, more)
        return _of_those_there(operation, has_first, first, has_more, more)

    if source == "outcomes":
        tree = kernel.variable("tree", Tree.inner)
        made = Generated("every_outcome", [tree, *extra], BOOL)
        made.means_for("forall", (element,), implies(call(is_outcome, tree, element), body))
        return made
    if source == "range":
        low, high = kernel.variable("low", INT), kernel.variable("high", INT)
        made, last = Generated(name, [low, high, *extra], body.sort), apply("-", high, ONE)
        earlier = call(made, low, last, *extra)
        step = operation.combine(earlier, at(body, last))
        if operation.unit is None:
            step = choice(apply("<", low, last), step, at(body, last))
        made.means(choice(apply("<", low, high), step, nothing), apply("-", high, low))
        return made
    if source in ("list", "vector"):
        whole = kernel.variable("items", _sort_of_list(element.sort))
        made, head, tail = (
            Generated(name, [whole, *extra], body.sort),
            part(whole, "head"),
            part(whole, "tail"),
        )
        has_more = has_items((Each("list", (tail,), element, (One(present, Items("view", ())),)),))
        step = followed_by(at(body, head), has_more, call(made, tail, *extra), at(present, head))
        made.means(choice(part(whole, "is_nil"), nothing, step), whole)
        if source == "list" and present is TRUE:
            OPERATION_OF[made] = operation
        return made
    forest, tree = kernel.variable("forest", Forest.inner), kernel.variable("tree", element.sort)
    first, rest = part(forest, "first"), part(forest, "rest")
    across = Generated(
        name if source == "children" else f"{name}_of_each", [forest, *extra], body.sort
    )
    own = at(body, first)
    if source != "children":
        made = Generated(name, [tree, *extra], body.sort)
        own, here, below = (
            call(made, first, *extra),
            at(body, tree),
            call(across, part(tree, "children"), *extra),
        )
        inner = below if source == "leaves" else operation.combine(here, below)
        made.means(choice(part(tree, "is_leaf"), here, inner), tree)
    step = followed_by(own, part(rest, "is_cons"), call(across, rest, *extra))
    across.means(choice(part(forest, "is_nil"), nothing, step), forest)
    return across if source == "children" else made


def _sort_of_list(item: kernel.Sort) -> kernel.Sort:
    return Numbers.inner if item == INT else Payoffs.inner
