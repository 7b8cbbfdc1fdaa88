"""The inductions that a goal suggests."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce

from ..logic import kernel
from ..logic.definitions import defined_named
from ..logic.kernel import INT, Term, builtin, literal, variables
from ..logic.reasons import Values
from ..theorems.induction import definitions as trees, solving
from ..theorems.lists import Numbers
from .facts import calls_in, unfolding
from .lemmas import OPAQUE
from .reading.terms import ONE, ZERO, apply, call, choice, constructed, part


@dataclass(frozen=True)
class Scheme:
    """Induction `on` a variable, with the hypothesis at each of the `smaller` cases."""

    on: Term
    measure: Term
    smaller: tuple[Values, ...]
    words: str


def on_a_list(whole: Term) -> Scheme:
    words = f"the list {whole.name}: it is empty, or one number before a shorter list"
    return Scheme(whole, whole, ({whole: part(whole, "tail")},), words)


def on_a_tree(tree: Term, profile: Term | None) -> Scheme:
    """A node is its first child together with the same node without that child."""
    forest, mover = part(tree, "children"), part(tree, "mover")
    node, choose = (
        partial(constructed, trees.Tree.inner, "node"),
        partial(constructed, trees.Profile.inner, "choose"),
    )
    first, others = {tree: part(forest, "first")}, {tree: node(mover, part(forest, "rest"))}
    if profile is not None:
        below, move = part(profile, "below"), part(profile, "move")
        first[profile] = part(below, "first")
        others[profile] = choose(
            choice(apply("<", ZERO, move), apply("-", move, ONE), ZERO), part(below, "rest")
        )
    words = (
        f"the tree {tree.name}: it is a leaf, or a first move beside a node with the other moves"
    )
    return Scheme(tree, call(solving.size, tree), (first, others), words)


def schemes_for(goal: Term) -> Iterator[Scheme]:
    free, calls = variables(goal), calls_in(goal)
    profile = next((each for each in free if each.sort == trees.Profile.inner), None)
    yield from (on_a_tree(each, profile) for each in free if each.sort == trees.Tree.inner)
    yield from (on_a_list(each) for each in free if each.sort == Numbers.inner)
    numbers = [each for each in free if each.sort == INT and each.name != "players"]
    if numbers and calls:
        halves = {each: builtin("div", each, literal(2)) for each in numbers}
        total = reduce(partial(apply, "+"), numbers)
        yield Scheme(numbers[0], total, (halves,), "the binary digits: each number is halved")
        yield from by_recursion(calls, numbers)
        yield from map(counting_up, numbers)


def counting_up(n: Term) -> Scheme:
    return Scheme(n, n, ({n: apply("-", n, ONE)},), f"{n.name}, from {n.name} − 1")


def by_recursion(calls: Sequence[Term], numbers: Sequence[Term]) -> Iterator[Scheme]:
    """The hypothesis is taken wherever a function of these numbers calls itself."""
    for outer in calls:
        defined = defined_named(outer.name)
        measure, fact = defined.definition.measure, unfolding(defined, outer)
        own = [each for each in outer.arguments if each in numbers]
        if fact is None or measure is None or measure.sort != INT or not own or defined in OPAQUE:
            continue
        inner = (
            each for each in calls_in(fact.formula) if each.name == outer.name and each is not outer
        )
        changes = (zip(outer.arguments, each.arguments, strict=True) for each in inner)
        smaller = tuple(
            {old: new for old, new in each if old in own and old is not new} for each in changes
        )
        size = kernel.substitute(
            measure, dict(zip(defined.definition.parameters, outer.arguments, strict=True))
        )
        if counted := [each for each in own if each in variables(size)]:
            yield Scheme(counted[-1], size, smaller, f"the recursion of {defined.name}")
