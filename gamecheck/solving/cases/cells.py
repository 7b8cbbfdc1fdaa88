"""A region, as a few wide cells that each need few conditions."""

from typing import Any

import z3

from .signs import ANY_SIGN, Cell, Factor, Signs
from .space import Formula, Point, Space, holds


def without_the_covered(space: Space, regions: dict[Any, Formula]) -> list[Any]:
    """The last that lie within the others are dropped first."""
    kept = dict(regions)
    for name, region in reversed(regions.items()):
        others = [z3.Not(other) for key, other in kept.items() if key != name]
        if space.point(region, *others) is None:
            del kept[name]
    return list(kept)


class Cells:
    """A point that spoilt one cell is kept, as it will spoil others with no call on Z3."""

    def __init__(self, signs: Signs) -> None:
        self.signs, self._seen = signs, list[tuple[Point, Cell]]()

    def of(self, region: Formula) -> list[Cell]:
        signs, cells, covered = self.signs, list[Cell](), list[Formula]()
        self._region = region
        self._outside = [cell for point, cell in self._seen if not holds(point, region)]
        while (point := signs.space.point(region, *map(z3.Not, covered))) is not None:
            own = {factor: signs.sign(factor, point) for factor in signs.varying}
            cells.append(self._simplest(self._widest(own)))
            covered.append(signs.within(cells[-1]))
        return [cells[n] for n in without_the_covered(signs.space, dict(enumerate(covered)))]

    def _may_fit(self, cell: Cell) -> bool:
        conditions = [(factor, own) for factor, own in cell.items() if own != ANY_SIGN]
        return not any(all(x[f] <= own for f, own in conditions) for x in self._outside)

    def _fits(self, cell: Cell) -> bool:
        if not self._may_fit(cell):
            return False
        point = self.signs.space.point(self.signs.within(cell), z3.Not(self._region))
        if point is not None:
            self._seen.append((point, self.signs.cell_of(point)))
            self._outside.append(self._seen[-1][1])
        return point is None

    def _widest(self, cell: Cell) -> Cell:
        signs, too_far = self.signs, list[Formula]()
        while (
            point := signs.space.point(self._region, z3.Not(signs.within(cell)), *too_far)
        ) is not None:
            found = signs.cell_of(point)
            new = {
                factor: found[factor] for factor, own in cell.items() if not found[factor] <= own
            }
            if self._fits(wider := cell | {f: cell[f] | own for f, own in new.items()}):
                cell = wider
            else:
                too_far.append(z3.Not(signs.within(new)))
        return cell

    def _simplest(self, cell: Cell) -> Cell:
        """It keeps only conditions that shut out some known point, and learns more if it must."""
        cell = {factor: own for factor, own in cell.items() if own != ANY_SIGN}
        cell |= self.signs.pins(cell) if any(0 in own for own in cell.values()) else {}
        while True:
            fewer = cell
            for factor in sorted(cell, key=_intricacy, reverse=True):
                if self._may_fit(rest := {f: own for f, own in fewer.items() if f != factor}):
                    fewer = rest
            if self._fits(fewer):
                return fewer


def _intricacy(factor: Factor) -> tuple[int, ...]:
    return max(map(sum, factor.monoms())), sum(map(bool, factor.degrees())), len(factor)
