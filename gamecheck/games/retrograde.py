"""Win, draw or loss on a finite graph that may have cycles, worked out from its ends."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf

from .zermelo import AT_LEAST_A_DRAW, BLACK, WHITE, WIN, Result

WINNERS = {Result.WHITE_WINS: WHITE, Result.BLACK_WINS: BLACK}


@dataclass(frozen=True)
class Arena:
    """States are numbered from 0. A move is a place in its state's `children`.

    A state with no children has a result in `ends`. Play that never ends has the result `endless`.
    """

    children: Sequence[tuple[int, ...]]
    movers: Sequence[int | None]
    ends: Mapping[int, Result]
    endless: Result = Result.DRAW


class Retrograde:
    """Who can force what from each state, and by which moves."""

    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self._forced = {result: self.attractor(who, WIN[who]) for result, who in WINNERS.items()}
        if arena.endless in WINNERS:
            # Whoever loses an endless play has to force an end, even for a draw.
            other = 1 - WINNERS[arena.endless]
            self._forced[Result.DRAW] = self.attractor(other, AT_LEAST_A_DRAW[other])

    @cached_property
    def _parents(self) -> list[list[int]]:
        parents: list[list[int]] = [[] for _ in self.arena.children]
        for at, children in enumerate(self.arena.children):
            for child in children:
                parents[child].append(at)
        return parents

    def attractor(self, player: int, goal: Collection[Result]) -> list[float]:
        """In how many moves she can force an end in the goal, from each state; inf if she cannot.

        A state joins once one move of hers, or every move of her opponent, leads to one that has.
        """
        arena, parents = self.arena, self._parents
        needed = [
            1 if mover == player else len(children)
            for mover, children in zip(arena.movers, arena.children, strict=True)
        ]
        moves = [inf] * len(needed)
        wanted = tuple(goal)
        joined = [at for at, result in arena.ends.items() if result in wanted]
        for at in joined:
            moves[at] = 0
        for at in joined:
            for parent in parents[at]:
                needed[parent] -= 1
                if not needed[parent]:
                    moves[parent] = moves[at] + 1
                    joined.append(parent)
        return moves

    def result(self, at: int) -> Result:
        forced = (result for result, moves in self._forced.items() if moves[at] < inf)
        return next(forced, self.arena.endless)

    def moves_to_win(self, at: int) -> int | None:
        """Both players' moves count. None for a draw, or a win only by playing for ever."""
        if (result := self.result(at)) in WINNERS and (moves := self._forced[result][at]) < inf:
            return int(moves)
        return None

    def keeping_moves(self, at: int) -> list[int]:
        """Those that keep the result. They may go round in a circle."""
        result = self.result(at)
        return [n for n, to in enumerate(self.arena.children[at]) if self.result(to) is result]

    def best_move(self, at: int) -> int:
        """Whoever needs an end hastens it, and her opponent puts it off."""
        result, keeping = self.result(at), self.keeping_moves(at)
        if result not in self._forced:
            return keeping[0]
        hastener = WINNERS[result] if result in WINNERS else 1 - WINNERS[self.arena.endless]
        choose = min if self.arena.movers[at] == hastener else max
        return choose(keeping, key=lambda move: self._forced[result][self.arena.children[at][move]])
