"""The inductions that a goal suggests."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial, reduce

from ..logic import kernel
from ..logic.definitions import defined_named
from ..logic.kernel import INT, Term, builtin, literal, variables
from ..logic.reasons import Values
from ..theorems.induction import definitions as trees, solving
from ..theorems.lists import Numbers
from .facts import calls_in, unfolding
from .reading.terms import ONE, ZERO, apply, call, choice, part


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
        kernel_function(sort, name)
        for sort, name in ((trees.Tree, "node"), (trees.Profile, "choose"))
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


def kernel_function(sort: object, name: str) -> kernel.Function:
    function: kernel.Function = getattr(sort, name)._function
    return function


def schemes_for(goal: Term) -> Iterator[Scheme]:
    free, calls = variables(goal), calls_in(goal)
    profile = next((each for each in free if each.sort == trees.Profile.inner), None)
    yield from (on_a_tree(each, profile) for each in free if each.sort == trees.Tree.inner)
    yield from (on_a_list(each) for each in free if each.sort == Numbers.inner)
    numbers = [each for each in free if each.sort == INT and each.name != "players"]
    if not numbers or not calls:
        return
    seen = set()
    for outer in calls:
        defined = defined_named(outer.name)
        measure, fact = defined.definition.measure, unfolding(defined, outer)
        own = [each for each in outer.arguments if each in numbers]
        if fact is None or measure is None or measure.sort != INT or not own:
            continue
        inner = (
            each for each in calls_in(fact.formula) if each.name == outer.name and each is not outer
        )
        smaller = tuple(
            {
                old: new
                for old, new in zip(outer.arguments, each.arguments, strict=True)
                if old in own and old is not new
            }
            for each in inner
        )
        size = kernel.substitute(
            measure, dict(zip(defined.definition.parameters, outer.arguments, strict=True))
        )
        key = size, *(tuple(each.items()) for each in smaller)
        if (
            key not in seen
            and variables(size)
            and not any(is_halved(each) for each in smaller if len(numbers) > len(each))
        ):
            seen.add(key)
            yield Scheme(variables(size)[-1], size, smaller, f"the recursion of {defined.name}")
    halves = {each: builtin("div", each, literal(2)) for each in numbers}
    yield Scheme(
        numbers[0],
        reduce(partial(apply, "+"), numbers),
        (halves,),
        "the binary digits: each number is halved",
    )
    for each in numbers:
        yield Scheme(
            each,
            each,
            ({each: apply("-", each, ONE)},),
            f"{each.name}: from {each.name} − 1 to {each.name}",
        )


def is_halved(values: Values) -> bool:
    return all(each.name == "div" for each in values.values())
