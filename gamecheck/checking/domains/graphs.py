"""The domain of small directed graphs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

from hypothesis import strategies as st

from ..._runtime.arguments import require_flags
from ..settings import Bound, Effort
from .base import Domain, require_at_least
from .variation import Scale

MoveGraph = tuple[tuple[int, ...], ...]
"""For each of the positions 0, 1, 2…, those that it can move to."""


@dataclass(frozen=True, kw_only=True)
class Graphs(Domain[MoveGraph]):
    """Directed graphs on 0, 1, 2…: `graph[n]` is the tuple of nodes that n has an edge to.

    Without `cycles`, each edge leads to a lower number. Any acyclic graph can be numbered so.
    """

    unit = ("position", "positions")
    grows, share_for_numbers = True, 0.05

    cycles: bool = False
    min_nodes: int = 1
    max_nodes: int | None = None
    up_to: Bound | None = None

    def __post_init__(self) -> None:
        require_flags(cycles=self.cycles)
        require_at_least(0, min_nodes=self.min_nodes, up_to=self.up_to)
        require_at_least(self.min_nodes, max_nodes=self.max_nodes)

    def _targets(self, node: int, nodes: int) -> range:
        return range(nodes if self.cycles else node)

    def _at_most(self, nodes: int) -> int:
        return max(self.min_nodes, nodes if self.max_nodes is None else min(nodes, self.max_nodes))

    def cases(self, size: int) -> Iterator[MoveGraph]:
        if size == self._at_most(size):
            yield from product(*(_subsets(self._targets(node, size)) for node in range(size)))

    def simplest(self) -> MoveGraph:
        return ((),) * self.min_nodes

    def default_size(self, effort: Effort) -> int:
        size = effort.pick((3, 3, 4) if self.cycles else (4, 5, 5))
        return min(size, self._at_most(size))

    @property
    def size_limit(self) -> int | None:
        return self.max_nodes

    def strategy(self) -> st.SearchStrategy[MoveGraph]:
        def edges(targets: range) -> st.SearchStrategy[tuple[int, ...]]:
            chosen = st.sets(st.sampled_from(targets), max_size=2) if targets else st.just(set())
            return chosen.map(lambda drawn: tuple(sorted(drawn)))

        def graphs(nodes: int) -> st.SearchStrategy[MoveGraph]:
            return st.tuples(*(edges(self._targets(node, nodes)) for node in range(nodes)))

        return st.integers(self.min_nodes, self._at_most(self._sampled_nodes)).flatmap(graphs)

    def contains(self, case: Any) -> bool:
        if type(case) is not tuple or len(case) != self._at_most(len(case)):
            return False
        return all(
            type(edges) is tuple and all(to in self._targets(node, len(case)) for to in edges)
            for node, edges in enumerate(case)
        )

    def varied(self, case: MoveGraph, scale: Scale) -> MoveGraph:
        random, graph = scale.random, list(map(set, case))
        room = self._at_most(scale.most) - len(case)
        if room > 0 and scale.happens(0.5):
            density, in_a_row = random.choice([0, 0.1, 0.5, 1]), scale.happens(0.6)
            for node in range(len(case), len(case) + scale.several(room)):
                graph.append({to for to in range(node) if scale.happens(density)})
                graph[node] |= {node - 1} if node and in_a_row else set()
        elif graph and scale.happens(0.2):
            return (
                _without(case, random.randrange(len(case))) if len(case) > self.min_nodes else case
            )
        elif graph:
            node = random.randrange(len(case))
            targets = self._targets(node, len(case))
            graph[node] ^= set(random.sample(targets, min(len(targets), scale.several(3))))
        return tuple(tuple(sorted(edges)) for edges in graph)

    def smaller(self, case: MoveGraph) -> Iterator[MoveGraph]:
        for node in reversed(range(len(case))):
            yield _without(case, node)
            bypassed = (set(edges) | set(case[node] * (node in edges)) for edges in case)
            yield _without(tuple(tuple(sorted(edges)) for edges in bypassed), node)
        for node, edges in enumerate(case):
            for fewer in combinations(edges, len(edges) - 1) if edges else ():
                yield (*case[:node], fewer, *case[node + 1 :])

    @property
    def _sampled_nodes(self) -> int:
        return 8 if self.cycles else 6

    @property
    def _kind(self) -> str:
        return "directed graph" if self.cycles else "acyclic graph"

    @property
    def sampled_scope(self) -> str:
        return f"{self.grown_scope(0, self._sampled_nodes)}, with up to 2 moves from each"

    def grown_scope(self, largest: int, most: int) -> str:
        return f"{self._kind}s of up to {self.size_text(self._at_most(most))}"

    def scope_up_to(self, size: int) -> str:
        return f"every {self._kind} of up to {self.size_text(size)}"


def _subsets(nodes: range) -> list[tuple[int, ...]]:
    return [subset for k in range(len(nodes) + 1) for subset in combinations(nodes, k)]


def _without(graph: MoveGraph, gone: int) -> MoveGraph:
    return tuple(
        tuple(to - (to > gone) for to in edges if to != gone)
        for node, edges in enumerate(graph)
        if node != gone
    )
