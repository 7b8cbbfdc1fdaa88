"""Every state that a game's rules can reach, each met once, and the tree that they unfold to."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, cached_property
from itertools import count, islice
from operator import lt
from typing import Any

from .._runtime.arguments import require_integer
from .._runtime.progress import Progress
from ..errors import InputError
from .impartial import LimitError
from .plain import most_nodes
from .rules import Rules, RulesError, State, branches, checked_moves, exact_odds, fault_at, short
from .tree import Chance, Decision, Game, Leaf, Node, Payoffs

MOST_STATES = 3_000_000
MOST_BYTES_PER_STATE = 1000
"""Times the limit on states, or its default if that is more, this is the limit on memory."""
MOST_NODES = 1_000_000
_STATES_BETWEEN_LOOKS = 1024


class _Numbers(dict[State, int]):
    """Numbers each state when it is first asked about."""

    def __init__(self) -> None:
        self.states: list[State] = []

    def __missing__(self, state: State) -> int:
        number = self[state] = len(self)
        self.states.append(state)
        return number


class StateGraph:
    """State 0 is `start`. Chance's states and the ends have None in `movers`.

    Ends that pay alike mostly share one tuple in `payoffs`. The moves' names are not kept.
    """

    def __init__(
        self,
        rules: Rules,
        start: State,
        max_states: int = MOST_STATES,
        progress: Progress | None = None,
    ) -> None:
        require_integer("max_states", max_states, 1)
        self.rules, numbers = rules, _Numbers()
        self.numbers: dict[State, int] = numbers
        self.states = numbers.states
        self.children: list[tuple[int, ...]] = []
        self.movers: list[int | None] = []
        self.payoffs: dict[int, Payoffs] = {}
        self.odds: dict[int, tuple[Fraction, ...]] = {}
        _require_hashable(start, "the start")
        _ = numbers[start]
        self._explore(max_states, progress)

    def _explore(self, max_states: int, progress: Progress | None) -> None:
        """Breadth first, so that no game is too deep. What repeats is checked once."""
        states, number_of = self.states, self.numbers.__getitem__
        moves_at, mover_at, payoffs_at = (
            getattr(self.rules.source, part) for part in ("moves", "mover", "payoffs")
        )
        known_movers: dict[object, int | None] = {}
        exact_payoffs, exact = _remembered(self.rules.exact_payoffs), _remembered(exact_odds)
        add_children, add_mover, memory = self.children.append, self.movers.append, _MemoryLimit()
        for at, state in enumerate(states):
            after: Any = ()
            try:
                if type(moves := moves_at(state)) is not dict:
                    moves = checked_moves(moves)
                if moves:
                    after, said = moves.values(), mover_at(state)
                    try:
                        mover = known_movers[said]
                    except (KeyError, TypeError):
                        mover = known_movers[said] = self.rules.checked_mover(said)
                    if mover is None:
                        odds, after = branches(moves)
                        self.odds[at] = exact(odds)
                    add_children(tuple(map(number_of, after)))
                    add_mover(mover)
                else:
                    self.payoffs[at] = exact_payoffs(payoffs_at(state))
                    add_children(())
                    add_mover(None)
            except (Exception, SystemExit) as error:
                for each in after:
                    _require_hashable(each, f"a move from {short(state)} leads to")
                raise fault_at(state, error) from None
            if len(states) > max_states:
                raise LimitError(
                    f"the rules reach more than the limit of {max_states:,} states. If play is"
                    " finite, a larger --max-states goes further"
                )
            if not (at + 1) % _STATES_BETWEEN_LOOKS:
                memory.require(max(max_states, MOST_STATES) * MOST_BYTES_PER_STATE, len(states))
                if progress:
                    progress(at + 1, len(states), "more are still being found", 0)

    def moves(self, at: int) -> list[str]:
        names = list(self.rules.moves(self.states[at]))
        if len(names) != len(self.children[at]):
            raise RulesError(self.states[at], "`moves` gave two different answers")
        return names

    @cached_property
    def _ordered(self) -> tuple[Sequence[int], list[int]]:
        children = self.children
        if all(map(lt, count(), (min(each) if each else len(children) for each in children))):
            return range(len(children) - 1, -1, -1), []
        order: list[int] = []
        is_done, is_entered, pending = [False] * len(children), [False] * len(children), [0]
        while pending:
            if (at := pending.pop()) < 0:
                is_done[~at] = True
                order.append(~at)
            elif not is_entered[at]:
                is_entered[at] = True
                pending.append(~at)
                pending += children[at]
            elif not is_done[at]:
                route = [~each for each in pending if each < 0]
                return (), [*route[route.index(at) :], at]
        return order, []

    @property
    def last_first(self) -> Sequence[int]:
        """Each state after all that it leads to. Empty if there is a `cycle`."""
        return self._ordered[0]

    @property
    def cycle(self) -> list[int]:
        """A way from some state back to itself. Empty if there is none."""
        return self._ordered[1]

    def cycle_text(self) -> str:
        steps = islice(zip(self.cycle, self.cycle[1:], strict=False), 8)
        moves = [self.moves(at)[self.children[at].index(to)] for at, to in steps]
        return (
            f"the moves {', '.join(moves + ['…'] * (len(self.cycle) > 9))} lead from the state"
            f" {short(self.states[self.cycle[0]])} back to it"
        )

    def depth_within(self, nodes: int) -> int | None:
        """How many moves can be unfolded into so many nodes. None if the whole tree fits."""
        level, total = {0: 1}, 1
        for depth in count():
            below: dict[int, int] = {}
            for at, routes in level.items():
                for child in self.children[at]:
                    below[child] = below.get(child, 0) + routes
            if not (level := below):
                break
            if (total := total + sum(below.values())) > nodes:
                return depth
        return None

    def tree(self, depth: int | None = None, worth: Callable[[int], Payoffs] | None = None) -> Game:
        """A state at which the tree is cut, after `depth` moves, becomes a leaf of its `worth`."""
        limit = min(MOST_NODES, most_nodes(len(self.rules.players)))
        if depth is None and self.cycle:
            raise InputError(f"play can be endless, so the game has no tree: {self.cycle_text()}")
        if (most := self.depth_within(limit)) is not None and (depth is None or depth > most):
            raise LimitError(
                f"the tree of its {len(self.states):,} states is over the limit of {limit:,} nodes"
            )

        @cache
        def node(at: int) -> Node:
            if at in self.payoffs:
                return Leaf(self.payoffs[at])
            names, mover = tuple(self.moves(at)), self.movers[at]
            return Chance(names, self.odds[at]) if mover is None else Decision(mover, names)

        nodes, pending = list[Node](), [(0, 0)]
        while pending:
            at, moves = pending.pop()
            if moves == depth and worth:
                nodes.append(Leaf(worth(at)))
            else:
                nodes.append(node(at))
                pending += [(child, moves + 1) for child in reversed(self.children[at])]
        return Game(self.rules.players, tuple(nodes), self.rules.title, _nodes_checked=True)


def _remembered(checked: Callable[[Any], Payoffs]) -> Callable[[Any], Payoffs]:
    known: dict[object, Payoffs] = {}

    def remembering(numbers: Any) -> Payoffs:
        key = tuple(numbers) if type(numbers) is list else numbers
        try:
            return known[key]
        except KeyError:
            return known.setdefault(key, checked(numbers))
        except TypeError:
            return known.setdefault(exact := checked(numbers), exact)

    return remembering


def _require_hashable(state: object, what: str) -> None:
    try:
        hash(state)
    except TypeError:
        raise InputError(
            f"{what} {short(state)}, which has no hash. A state must be hashable: use tuples for"
            " lists, and frozensets for sets"
        ) from None


class _MemoryLimit:
    """States that keep growing would fill the memory long before there were too many."""

    _at_first: int | None = None

    def require(self, most: int, states: int) -> None:
        import psutil

        used = psutil.Process().memory_info().rss
        self._at_first = self._at_first or used
        if used - self._at_first > most:
            raise LimitError(
                f"{states:,} states are over the limit of {most / 10**9:.3g} GB of memory. Do they"
                " grow without end?"
            )
