"""Comparing, measuring, indexing and going through collections."""

from collections.abc import Callable
from functools import partial

from ...logic.kernel import BOOL, INT, REAL, Term, literal
from ...theorems.bouton.definitions import nim_sum, with_heap
from ...theorems.induction import outcomes, solving
from ...theorems.induction.definitions import Payoffs, entry
from ...theorems.lists import dropped, item, length, reversal, taken
from ...theorems.nimsum.definitions import xor
from .context import READER_TEST, Context
from .folds import ALL, ANY, NIL, SUM, fold, has_items, listed
from .terms import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    apply,
    both,
    call,
    choice,
    either,
    implies,
    is_constructed,
    negation,
    number_in,
    part,
    replaced,
)
from .values import (
    MOST_ITEMS,
    Each,
    Items,
    Kind,
    Known,
    Number,
    One,
    OneOf,
    Part,
    Thing,
    Unreadable,
    Value,
    each_of,
    fresh,
    integer,
    items,
    lasting,
    merged,
    number,
    numbers,
    renamed,
    terms_in,
    under,
    value_of,
    values_in,
)

_MOST_KINDS = 1000


def payoffs(context: Context, vector: Term) -> Value:
    if (players := number_in(context.players)) is None:
        return Thing("payoffs", vector)
    return items("tuple", [Number(call(entry, vector, literal(n)), True) for n in range(players)])


def collection(context: Context, value: Value, *, in_order: bool = True) -> Items:
    match value:
        case Thing("payoffs", vector):
            return each_of("tuple", "vector", (vector,), REAL, lambda x: Number(x, True))
        case Thing("leaves", tree):
            return each_of(
                "view", "leaves", (tree,), tree.sort, lambda at: Thing("place", at, tree)
            )
        case Thing("nodes", tree):
            return each_of("tuple", "nodes", (tree,), tree.sort, lambda at: Thing("node", at))
        case Thing("children", tree):
            return each_of("tuple", "nodes", (tree,), tree.sort, lambda at: children(at, tree))
        case Thing("outcomes", tree):
            return each_of(
                "list", "outcomes", (tree,), Payoffs.inner, lambda paid: payoffs(context, paid)
            )
        case Thing("winning moves", _, heaps) if heaps:
            context.rows["the winning moves of Nim, as in bouton.winning-move"] = READER_TEST
            return _boutons_moves(heaps)
        case Items("set") if in_order:
            return in_any_order("view", value.parts)
        case Items():
            return value
    raise Unreadable("is no collection that can be gone through")


def in_any_order(kind: Kind, parts: tuple[Part, ...]) -> Items:
    return Items(kind, (Each("unordered", (), fresh(INT), parts),))


def has_a_hash(value: Value | Part) -> bool:
    match value:
        case One(_, inner):
            return has_a_hash(inner)
        case Each(_, _, _, parts) | Items("tuple", parts):
            return all(map(has_a_hash, parts))
    return isinstance(value, Number | OneOf)


def as_a_set(parts: tuple[Part, ...]) -> Items:
    if not all(map(has_a_hash, parts)):
        raise Unreadable("puts something in a set that may have no hash")
    return Items("set", parts)


def _boutons_moves(heaps: Term) -> Items:
    total, sizes, rest = call(nim_sum, heaps), [], heaps
    while is_constructed(rest) and rest is not NIL:
        size, rest = rest.arguments
        sizes.append(size)

    def cut(size: Term, position: Callable[[Term], Value]) -> One:
        return One(apply("<", call(xor, size, total), size), position(call(xor, size, total)))

    def among_fixed(at: int, left: Term) -> Value:
        return items("tuple", list(map(Number, [*sizes[:at], left, *sizes[at + 1 :]])))

    if rest is NIL:
        return Items(
            "list", tuple(cut(size, partial(among_fixed, at)) for at, size in enumerate(sizes))
        )
    at = fresh(INT)
    move = cut(
        call(item, heaps, at), lambda left: numbers("tuple", call(with_heap, heaps, at, left))
    )
    return Items("list", (Each("range", (ZERO, call(length, heaps)), at, (move,)),))


def children(node: Term, owner: Term) -> Items:
    return each_of("tuple", "children", (node,), node.sort, lambda at: Thing("place", at, owner))


def mapped(
    context: Context, parts: tuple[Part, ...], change: Callable[[Value], tuple[Part, ...]]
) -> tuple[Part, ...]:
    """Each item is replaced by any number of them. What that requires, it requires of all."""
    result: tuple[Part, ...] = ()
    for each in parts:
        if isinstance(each, One):
            with context.only_if(each.condition), context.repeated():
                result += under(each.condition, change(each.value))
            continue
        # A new element, since a loop may go through one collection twice, one inside the other.
        element = fresh(each.element.sort)
        inner = renamed(each.parts, lambda term: replaced(term, {each.element: element}))  # noqa: B023
        if each.source == "range" and context.is_natural(each.over[0]):
            context.naturals.add(element)
        with context.apart() as duties:
            result += (Each(each.source, each.over, element, mapped(context, inner, change)),)
        for duty in duties:
            if each.source == "range" and context.is_a_rule:
                context.require(implies(is_within(element, *each.over), duty))
                continue
            checks = Each(each.source, each.over, element, (One(TRUE, Number(duty)),))
            context.require(fold(ALL, (checks,), truth))
    if len(result) > _MOST_KINDS:
        raise Unreadable(f"has more than {_MOST_KINDS:,} kinds of item")
    return result


def is_within(number: Term, low: Term, high: Term) -> Term:
    return both(apply("<=", low, number), apply("<", number, high))


def converted(
    context: Context, source: Items, change: Callable[[Value], Value]
) -> tuple[Part, ...]:
    return mapped(context, source.parts, lambda value: (One(TRUE, lasting(change(value))),))


def those_with(context: Context, source: Items, test: Callable[[Value], Term]) -> tuple[Part, ...]:
    return mapped(context, source.parts, lambda x: under(test(x), (One(TRUE, x),)))


def truth(value: Value) -> Term:
    match value:
        case Number(term):
            return term if term.sort == BOOL else negation(apply("=", term, ZERO))
        case OneOf(options):
            return either(*(condition for condition, thing in options if thing))
        case Items(kind, parts) if kind != "iterator":
            return has_items(parts)
        case Thing("winning moves", _):
            return apply("<", ZERO, value.term)
    raise Unreadable("has no truth value that can be read")


def size(context: Context, value: Value) -> Term:
    if isinstance(value, Thing) and value.kind in ("payoffs", "players", "winning moves"):
        return value.term if value.kind == "winning moves" else context.players
    if isinstance(value, Thing) and value.kind == "outcomes":
        more = outcomes.further_outcomes.inner(value.term)
        return choice(
            _has_one_outcome(value.term),
            ONE,
            apply("+", literal(2), choice(apply("<", more, ZERO), ZERO, more)),
        )
    if (whole := collection(context, value)).kind == "iterator":
        raise Unreadable("has no length")
    return fold(SUM, whole.parts, lambda _: ONE)


def _has_one_outcome(tree: Term) -> Term:
    """The solver's own is always one of them."""
    every = each_of(
        "list",
        "outcomes",
        (tree,),
        Payoffs.inner,
        lambda paid: Number(apply("=", paid, call(solving.outcome, tree))),
    )
    return fold(ALL, every.parts, truth)


def _places(parts: tuple[Part, ...]) -> list[tuple[One, Term]]:
    """Each item that may be there, with the number of those before it."""
    ones = [each for each in parts if isinstance(each, One)]
    if len(ones) < len(parts):
        raise Unreadable("needs a sequence of whole numbers")
    return [(one, fold(SUM, tuple(ones[:n]), lambda _: ONE)) for n, one in enumerate(ones)]


def holds_numbers(parts: tuple[Part, ...]) -> bool:
    return all(isinstance(value, Number) for value in values_in(parts))


def are_equal(context: Context, a: Value, b: Value) -> Term:
    a, b = (
        collection(context, x) if getattr(x, "kind", "") == "winning moves" else x for x in (a, b)
    )
    match a, b:
        case Thing("outcomes", tree), Items("list") if b.fixed and len(b.fixed) == 1:
            return both(
                _has_one_outcome(tree),
                are_equal(context, payoffs(context, call(solving.outcome, tree)), b.fixed[0]),
            )
        case Number(x), Number(y):
            return apply("=", x, y) if x.sort == y.sort else apply("=", number(a), number(b))
        case OneOf(these), OneOf(those):
            return either(*(both(p, q) for p, x in these for q, y in those if x == y))
        case (OneOf(), Number() | Items()) | (Number() | Items(), OneOf()):
            return FALSE
        case Thing("payoffs", x), Thing("payoffs", y):
            return apply("=", x, y)
        case Items("tuple" | "list" as kind), Items("tuple" | "list" as other):
            ones, others = a.fixed, b.fixed
            if kind != other:
                return FALSE
            if not a.parts or not b.parts:
                return negation(has_items(a.parts + b.parts))
            if (ones is None or others is None) and not holds_numbers(a.parts + b.parts):
                matches = (
                    implies(
                        both(x.condition, y.condition, apply("=", i, j)),
                        are_equal(context, x.value, y.value),
                    )
                    for x, i in _places(a.parts)
                    for y, j in _places(b.parts)
                )
                return both(apply("=", size(context, a), size(context, b)), *matches)
            if ones is None or others is None:
                return apply("=", listed(a), listed(b))
            pairs = zip(ones, others, strict=False)
            return both(
                literal(len(ones) == len(others)), *(are_equal(context, *pair) for pair in pairs)
            )
    raise Unreadable("compares things that cannot be compared here")


def is_less(context: Context, a: Value, b: Value, *, strictly: bool) -> Term:
    if isinstance(a, Items) and isinstance(b, Items) and a.kind == b.kind in ("tuple", "list"):
        ones, others = a.fixed, b.fixed
        if ones is not None and others is not None and len(ones) == len(others):
            less = literal(not strictly)
            for x, y in reversed(list(zip(ones, others, strict=True))):
                less = choice(are_equal(context, x, y), less, is_less(context, x, y, strictly=True))
            return less
    return apply("<" if strictly else "<=", number(a), number(b))


def vector_of(context: Context, value: Value) -> Term | None:
    """The payoffs that the value was read from, if it is all of them."""
    if isinstance(value, Thing):
        return value.term if value.kind == "payoffs" else None
    first = (
        next(terms_in(value.fixed[0]), None) if isinstance(value, Items) and value.fixed else None
    )
    is_an_entry = first is not None and first.name == entry.inner.name
    return (
        first.arguments[0]
        if first and is_an_entry and value == payoffs(context, first.arguments[0])
        else None
    )


def contains(context: Context, whole: Value, value: Value) -> Term:
    if isinstance(whole, Thing) and whole.kind == "leaves":
        return part(node_at(whole.term, value), "is_leaf")
    if (
        isinstance(whole, Thing)
        and whole.kind == "outcomes"
        and (vector := vector_of(context, value))
    ):
        return call(outcomes.is_outcome, whole.term, vector)
    source = collection(context, whole, in_order=False)
    if source.kind == "set" and not has_a_hash(value):
        raise Unreadable("looks in a set for something that may have no hash")
    match source.parts, value:
        case [Each("range", ends, element, [One(condition, Number(same))])], Number(term) if (
            same is element and term.sort == INT
        ):
            return both(is_within(term, *ends), replaced(condition, {element: term}))
    tests = converted(context, source, lambda each: Number(are_equal(context, value, each)))
    return fold(ANY, tests, truth)


def compared(context: Context, name: str, a: Value, b: Value) -> Term:
    match name:
        case "Eq" | "NotEq":
            holds = are_equal(context, a, b)
        case "In" | "NotIn":
            holds = contains(context, b, a)
        case "Is" | "IsNot":
            options = [thing for x in (a, b) if isinstance(x, OneOf) for _, thing in x.options]
            if not options or any(isinstance(thing, str) for thing in options):
                raise Unreadable("asks for the identity of a number, a text or a collection")
            holds = are_equal(context, a, b)
        case _:
            low, high = (a, b) if name in ("Lt", "LtE") else (b, a)
            return is_less(context, low, high, strictly=not name.endswith("E"))
    return negation(holds) if "Not" in name else holds


def node_at(tree: Term, place: Value) -> Term:
    """A node's number is opaque, apart from the root's."""
    if place == Number(ZERO):
        return tree
    if isinstance(place, Thing) and (place.kind, place.owner) == ("place", tree):
        return place.term
    raise Unreadable("needs a node's number from this very game")


def indexed(context: Context, whole: Value, index: Value) -> Value:
    match whole:
        case Thing("nodes", tree):
            return Thing("node", node_at(tree, index))
        case Thing("children", tree):
            return children(node_at(tree, index), tree)
        case Thing("leaves", tree):
            context.require(part(node := node_at(tree, index), "is_leaf"))
            return payoffs(context, part(node, "payoffs"))
        case Thing("payoffs", vector):
            return Number(
                call(entry, vector, _from_the_start(context, index, context.players)), True
            )
        case Known(table) if type(table) is dict and len(table) <= MOST_ITEMS and table:
            if not isinstance(index, Number | OneOf):
                raise Unreadable("looks up something that may have no hash")
            tests = [are_equal(context, index, value_of(key)) for key in table]
            context.require(either(*tests))
            return _first(tests, list(map(value_of, table.values())))
        case Thing("winning moves"):
            return indexed(context, collection(context, whole), index)
        case Thing("outcomes", tree) if index == Number(ZERO):
            least = outcomes.least_outcome.inner(tree)
            return payoffs(
                context, choice(_has_one_outcome(tree), call(solving.outcome, tree), least)
            )
        case Items("tuple" | "list") if (
            whole.parts and not whole.fixed and not holds_numbers(whole.parts)
        ):
            at, places = _from_the_start(context, index, size(context, whole)), _places(whole.parts)
            return _first(
                [both(x.condition, apply("=", n, at)) for x, n in places],
                [x.value for x, _ in places],
            )
        case Items("tuple" | "list"):
            if values := whole.fixed:
                at = _from_the_start(context, index, literal(len(values)))
                return _first([apply("=", at, literal(n)) for n in range(len(values))], values)
            if integer(index) is ZERO:
                context.require(has_items(whole.parts))
                return Number(part(listed(whole), "head"))
            at = _from_the_start(context, index, call(length, term := listed(whole)))
            return Number(call(item, term, at))
    raise Unreadable("cannot be indexed here")


def replacing(context: Context, whole: Value, index: Value, value: Value) -> Items:
    if not isinstance(whole, Items) or whole.kind != "list" or not (values := whole.fixed):
        raise Unreadable("changes an item of something other than a list of fixed length")
    at = _from_the_start(context, index, literal(len(values)))
    return items(
        "list", [merged(apply("=", at, literal(n)), value, x) for n, x in enumerate(values)]
    )


def _first(tests: list[Term], values: list[Value]) -> Value:
    result = values[-1]
    for test, value in reversed(list(zip(tests, values, strict=True))[:-1]):
        result = merged(test, value, result)
    return result


def _from_the_start(context: Context, index: Value, count: Term) -> Term:
    at = choice(apply("<", integer(index), ZERO), apply("+", integer(index), count), integer(index))
    context.require(both(apply("<=", ZERO, at), apply("<", at, count)))
    return at


def sliced(whole: Value, start: Value | None, stop: Value | None, step: Value | None) -> Value:
    if not isinstance(whole, Items) or whole.kind not in ("tuple", "list"):
        raise Unreadable("cannot be sliced here")
    ends = [None if end is None else integer(end) for end in (start, stop, step)]
    is_constant = all(end is None or number_in(end) is not None for end in ends)
    if (values := whole.fixed) is not None and is_constant and ends[2] is not ZERO:
        return items(whole.kind, values[slice(*(end and number_in(end) for end in ends))])
    term = listed(whole)
    if ends == [None, None, literal(-1)]:
        return numbers(whole.kind, call(reversal, term))
    if ends[2] is not None:
        raise Unreadable("has a step that cannot be read")
    low, high = (
        end and choice(apply("<", end, ZERO), apply("+", end, call(length, term)), end)
        for end in ends[:2]
    )
    if high is not None:
        term = call(taken, term, high)
    if low is ONE:
        term = choice(part(term, "is_nil"), NIL, part(term, "tail"))
    elif low is not None:
        term = call(dropped, term, low)
    return numbers(whole.kind, term)
