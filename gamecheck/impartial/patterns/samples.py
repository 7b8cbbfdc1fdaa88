"""The labels of all positions whose heaps are below some size."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

from ...games.heaps import Heaps

MOST_POSITIONS = 100_000
_FIRST_SIDES = (48, 14, 8, 5, 4, 3)


@dataclass(frozen=True)
class Sample:
    """`hints` are numbers in the game's rules, which its pattern is likely to have too.

    `limits` has the largest size of each heap that is known to have a small one.
    """

    names: tuple[str, ...]
    hints: frozenset[int] = frozenset()
    limits: Mapping[str, int] = field(default_factory=dict)
    side: int = 0
    labels: Mapping[Heaps, int] = field(default_factory=dict)

    @cached_property
    def unbounded(self) -> list[int]:
        """The places of the heaps that have no limit."""
        return [at for at, name in enumerate(self.names) if name not in self.limits]

    @cached_property
    def is_symmetric(self) -> bool:
        labels = self.labels
        return all(
            labels.get(x) == labels[at]
            for at in labels
            for x in (at[1:] + at[:1], at[1::-1] + at[2:])
        )

    def is_inner(self, position: Heaps) -> bool:
        """Whether enough lies beyond it to tell an exception from a pattern."""
        return all(5 * position[at] <= 3 * self.side for at in self.unbounded)

    def next_side(self, reaching: int = 0) -> int:
        """For about three times as many positions, or up to ten times if that passes `reaching`."""
        count = max(1, len(self.unbounded))
        if not self.side:
            return _FIRST_SIDES[count - 1] if count <= len(_FIRST_SIDES) else 2
        least, most = (int(self.side * n ** (1 / count)) + 1 for n in (3, 10))
        return min(max(least, reaching + 3), most)

    def box(self, side: int) -> list[range]:
        return [range(self.limits.get(name, side - 1) + 1) for name in self.names]

    def grown(
        self, side: int, has: Callable[[Heaps], bool], label: Callable[[Heaps], int]
    ) -> "Sample":
        known, positions = self.labels, sorted(filter(has, product(*self.box(side))), key=sum)
        return replace(
            self,
            side=side,
            labels={at: known[at] if at in known else label(at) for at in positions},
        )

    def periods(self) -> Iterator[int]:
        """With which the labels seem to repeat as one heap grows, or as all do."""
        count = len(self.names)
        directions = [
            *([at == n for n in range(count)] for at in self.unbounded),
            [n in self.unbounded for n in range(count)],
        ]
        for direction in directions:
            far = [
                at
                for at in self.labels
                if all(3 * x >= self.side for x, d in zip(at, direction, strict=True) if d)
            ]
            for step in range(1, min(self.side // 3, 500) + 1):
                later = (
                    self.labels.get(tuple(x + step * d for x, d in zip(at, direction, strict=True)))
                    for at in far
                )
                if all(
                    label in (None, self.labels[at]) for at, label in zip(far, later, strict=True)
                ):
                    yield step
                    break
