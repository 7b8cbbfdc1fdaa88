"""The domain of finite groups, as multiplication tables."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

from hypothesis import strategies as st

from ..settings import Bound
from .base import Domain

Table = tuple[tuple[int, ...], ...]
"""`table[a][b]` is a·b, for the elements 0, 1, 2… The element 0 is an identity."""


@dataclass(frozen=True, kw_only=True)
class Groups(Domain[Table]):
    unit = ("element", "elements")
    # Without cancellation to prune it, the search for order 6 takes too long. Z3 goes further.
    default_up_to = (4, 5, 5)
    sampled_scope = "groups of permutations of four things"
    enumerated_scope = "every group table of up to {size_text}"

    up_to: Bound | None = None

    def cases(self, size: int) -> tuple[Table, ...]:
        return _group_tables(size)

    def strategy(self) -> st.SearchStrategy[Table]:
        shuffles = st.permutations(range(4)).map(tuple)
        return st.lists(shuffles, min_size=1, max_size=3).map(_generated_group)


@cache
def _group_tables(order: int) -> tuple[Table, ...]:
    """Found from the axioms alone: to search Latin squares would assume cancellation."""
    elements = range(order)
    table = {pair: x for x in elements for pair in ((0, x), (x, 0))}
    cells = list(product(elements[1:], repeat=2))

    def associative(a: int, b: int, c: int) -> bool:
        left = table.get((table.get((a, b), -1), c))
        right = table.get((a, table.get((b, c), -1)))
        return left is None or right is None or left == right

    def fill(done: int) -> Iterator[Table]:
        if done == len(cells):
            inverses = all(any(table[a, b] == table[b, a] == 0 for b in elements) for a in elements)
            if inverses and all(associative(*triple) for triple in product(elements, repeat=3)):
                yield tuple(tuple(table[a, b] for b in elements) for a in elements)
            return
        a, b = cells[done]
        pairs = product(elements[1:], repeat=2)
        involved = [t for x, y in pairs for t in ((x, y, b), (a, x, y), (x, a, b))]
        for table[a, b] in elements:
            may_invert = b < order - 1 or any(table[a, x] == 0 for x in elements)
            if may_invert and all(associative(*triple) for triple in involved):
                yield from fill(done + 1)
        del table[a, b]

    return tuple(fill(0)) if order else ()


def _generated_group(generators: list[tuple[int, ...]]) -> Table:
    def compose(p: tuple[int, ...], q: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(p[image] for image in q)

    elements = [tuple(range(len(generators[0])))]
    for element in elements:
        for generator in generators:
            if (new := compose(element, generator)) not in elements:
                elements.append(new)
    return tuple(tuple(elements.index(compose(p, q)) for q in elements) for p in elements)
