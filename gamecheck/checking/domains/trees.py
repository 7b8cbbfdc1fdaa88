"""Domains of game trees."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import count, islice, permutations, product
from math import factorial
from typing import Any, ClassVar, Self

from hypothesis import strategies as st

from ..._runtime.arguments import require_flags
from ...errors import InputError
from ...games import Chance, Game, Payoffs, Profile, Result, is_win_draw_loss
from ...games.words import counted, listed
from ..answers import UnmetError, suppose
from ..settings import Bound, Effort
from .base import Domain, Template, Templates, integers_between, require_at_least
from .random_trees import RandomTree, random_trees
from .shapes import (
    WHITE_AND_BLACK,
    Owner,
    Shape,
    assemble,
    fixed_odds,
    inner_depths,
    odds_text,
    player_names,
    shapes_with_leaves,
)
from .tree_edits import (
    DEEPEST,
    Editor,
    Part,
    Tree,
    game_of,
    leaves_in,
    parts_of,
    payoff_source,
    smaller_trees,
    with_players,
)
from .variation import Scale

_CASE_BUDGET = (2_000, 20_000, 1_200_000)
_MOST_PLAYERS, _MOST_GROWN_PLAYERS = 4, 16
_BRUTE_FORCE_LEAVES = 9

# Ties need a narrow range; the wider ones bring negative numbers and fractions.
# Each payoff is one plain draw, as Hypothesis spends longer on a draw than a claim does on a leaf.
_PAYOFF_RANGES: tuple[tuple[st.SearchStrategy[int], Callable[[int], Fraction]], ...] = (
    (st.integers(0, 1), Fraction),
    (st.integers(-2, 2), Fraction),
    (st.integers(-99, 99), Fraction),
    (
        st.integers(-59, 59),
        lambda n: Fraction(abs(n) % 10 * (-1 if n < 0 else 1), abs(n) // 10 + 1),
    ),
)


@dataclass(frozen=True, kw_only=True)
class _Trees(Domain[Game]):
    """Shapes, owners and chance. Subclasses say who plays and what is at the leaves."""

    unit = ("leaf", "leaves")
    places_per_shard = 2000
    grows = True
    steps_per_case, share_for_numbers = 40, 0.2
    shapes_text: ClassVar[str] = "no one-move nodes"

    chance: bool = False
    fair: bool = False
    max_leaves: int | None = None
    sampled_leaves: int | None = None
    small: bool = False
    up_to: Bound | None = None

    def __post_init__(self) -> None:
        require_at_least(
            1, max_leaves=self.max_leaves, sampled_leaves=self.sampled_leaves, up_to=self.up_to
        )
        require_flags(chance=self.chance, fair=self.fair, small=self.small)

    @property
    def brute_force(self) -> bool:
        return self.small

    @property
    def _sampled_leaves(self) -> int:
        return self.max_leaves or self.sampled_leaves or (_BRUTE_FORCE_LEAVES if self.small else 40)

    @abstractmethod
    def _names(self) -> tuple[str, ...]: ...

    @abstractmethod
    def _labellings(self, leaves: int) -> Iterable[Sequence[Payoffs]]: ...

    @abstractmethod
    def _count_labellings(self, leaves: int) -> int: ...

    @abstractmethod
    def _sampled_kind(self, most_players: int) -> str: ...

    @abstractmethod
    def _fitted(self, columns: Sequence[Sequence[Any]]) -> list[Payoffs]:
        """The leaves nearest to these players' payoffs that the domain allows."""

    @property
    @abstractmethod
    def _allowed(self) -> Sequence[int | Fraction] | None:
        """The only payoffs, if they are limited."""

    @property
    def _has_any_players(self) -> bool:
        return False

    def size(self, case: Game) -> int:
        return len(case.leaves)

    @property
    def size_limit(self) -> int | None:
        return self.max_leaves

    def cases(self, size: int) -> Iterator[Game]:
        return self.cases_between(size, 0, None)

    def cases_between(self, size: int, start: int, stop: int | None) -> Iterator[Game]:
        names = self._names()
        skipped, start_within = divmod(start, self._count_labellings(size))
        skeletons = ((s, owners) for s in self.shapes(size) for owners in self.ownerships(s))
        parts = (
            (shape, owners, payoffs)
            for shape, owners in islice(skeletons, skipped, None)
            for payoffs in self._labellings(size)
        )
        stop_within = None if stop is None else start_within + stop - start
        return (assemble(*each, names) for each in islice(parts, start_within, stop_within))

    def shapes(self, leaves: int) -> Iterable[Shape]:
        return shapes_with_leaves(leaves)

    def ownerships(self, shape: Shape) -> Iterator[tuple[Owner, ...]]:
        """Players who take turns come first, so that the first counterexample looks natural."""
        players = len(self._names())
        return product(
            *(
                [(depth + shift) % players for shift in range(players)]
                + [fixed_odds(moves, fair=self.fair)] * self.chance
                for depth, moves in zip(inner_depths(shape), filter(None, shape), strict=True)
            )
        )

    def places(self, size: int) -> int:
        owners = len(self._names()) + self.chance
        skeletons = sum(owners ** (len(shape) - size) for shape in self.shapes(size))
        return int(skeletons) * self._count_labellings(size)

    def has_more_places(self, size: int, most: int) -> bool:
        return self.places(size) > most

    def largest_size(self, effort: Effort) -> int:
        size = super().largest_size(effort)
        return min(size, self.max_leaves or size)

    def default_size(self, effort: Effort) -> int:
        return self.size_within(effort.pick(_CASE_BUDGET))

    def size_within(self, budget: int) -> int:
        """The largest size up to which there are at most so many cases."""
        for size in count(1):
            budget -= self.places(size)
            if budget < 0:
                break
        return max(size - 1, 1)

    def _random_trees(
        self, leaves: st.SearchStrategy[Any], players: int
    ) -> st.SearchStrategy[RandomTree]:
        return random_trees(
            leaves,
            players=players,
            max_leaves=self._sampled_leaves,
            chance=self.chance,
            fair=self.fair,
        )

    def contains(self, case: Any) -> bool:
        try:
            is_game = isinstance(case, Game) and bool(self.cases_from(case))
        except UnmetError:
            return False
        lotteries = (node for node in case.nodes if isinstance(node, Chance)) if is_game else ()
        return is_game and not (self.fair and any(len(set(n.probabilities)) > 1 for n in lotteries))

    def varied(self, case: Game, scale: Scale) -> Game:
        return self.varied_with(case, {}, scale)[0]

    def smaller(self, case: Game) -> Iterator[Game]:
        return (game for game, _ in self.smaller_with(case, {}))

    def varied_with(self, game: Game, profile: Profile, scale: Scale) -> tuple[Game, Profile]:
        scale = replace(scale, most=self._most_leaves(scale.most))
        tree, players = parts_of(game, profile), len(game.players)
        payoff = payoff_source(scale, self._allowed)
        if self._has_any_players and scale.happens(0.1):
            players = scale.random.randint(1, min(scale.most, _MOST_GROWN_PLAYERS))
            tree = with_players(tree, players, payoff)
        tree = Editor(scale, players, chance=self.chance, payoff=payoff).edited(tree)
        if len(leaves_in(tree)) > scale.most:
            return game, profile
        changed = self._made(tree)
        return changed if changed[0].length <= DEEPEST else (game, profile)

    def smaller_with(self, game: Game, profile: Profile) -> Iterator[tuple[Game, Profile]]:
        trees = smaller_trees(parts_of(game, profile), fewer_players=self._has_any_players)
        return map(self._made, trees)

    def _made(self, tree: Tree) -> tuple[Game, Profile]:
        leaves = leaves_in(tree)
        columns = list(zip(*(tree[at].payoffs for at in leaves), strict=True))
        for at, payoffs in zip(leaves, self._fitted(columns), strict=True):
            tree[at] = Part(0, 0, payoffs, tree[at].weight, tree[at].is_chosen)
        names = player_names(len(columns)) if self._has_any_players else self._names()
        return game_of(tree, names, fair=self.fair)

    def _most_leaves(self, most: int) -> int:
        return min(most, self.max_leaves or self.sampled_leaves or most)

    def _enumerated(self, size: int, kind: str) -> str:
        chance = odds_text(fair=self.fair) if self.chance else "no chance"
        return f"every game of up to {self.size_text(size)} ({kind}, {chance}, {self.shapes_text})"

    def _sampled(self, leaves: int, most_players: int) -> str:
        chance = f"{'fair ' * self.fair}chance" if self.chance else "no chance"
        return f"games of up to {leaves} leaves ({self._sampled_kind(most_players)}, {chance})"

    @property
    def sampled_scope(self) -> str:
        return self._sampled(self._sampled_leaves, _MOST_PLAYERS)

    def grown_scope(self, largest: int, most: int) -> str:
        leaves = self._most_leaves(most)
        return self._sampled(leaves, min(leaves, _MOST_GROWN_PLAYERS))


@dataclass(frozen=True, kw_only=True)
class Games(_Trees):
    """Games with numerical payoffs.

    `players` is their number; by default 1 to 4 are sampled and 2 are enumerated. `payoffs` limits
    the claim to those values, whereas `enumerated_payoffs` only chooses the ones to enumerate.
    `small` keeps samples small, for claims that try every profile.
    """

    players: int | None = None
    zero_sum: bool = False
    ties: bool = True
    payoffs: Sequence[int | Fraction] | None = None
    enumerated_payoffs: Sequence[int | Fraction] | None = None
    symbolic_up_to: Bound | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        require_at_least(1, players=self.players, symbolic_up_to=self.symbolic_up_to)
        require_flags(zero_sum=self.zero_sum, ties=self.ties)
        if self.zero_sum and self.players not in (None, 2):
            raise InputError(f"zero-sum games here have two players, not {self.players}")
        for values in (self.payoffs, self.enumerated_payoffs):
            if values is not None and not (
                isinstance(values, Sequence)
                and values
                and all(isinstance(v, int | Fraction) for v in values)
            ):
                raise InputError(f"payoffs must list integers or Fractions, not {values!r}")
        if self.payoffs and (self.enumerated_payoffs or not self.ties):
            raise InputError("payoffs= goes with neither ties=False nor enumerated_payoffs=")

    def at(self, effort: Effort) -> Self:
        chosen = self.payoffs or self.enumerated_payoffs or self.zero_sum
        return (
            replace(self, enumerated_payoffs=(0, 1))
            if effort is Effort.QUICK and not chosen
            else self
        )

    @property
    def _values(self) -> Sequence[int | Fraction]:
        return self.payoffs or self.enumerated_payoffs or (-1, 0, 1)

    @property
    def _free_columns(self) -> int:
        return 1 if self.zero_sum else len(self._names())

    def _names(self) -> tuple[str, ...]:
        return player_names(self.players or 2)

    def _rows(self, columns: Sequence[Sequence[Fraction]]) -> list[Payoffs]:
        if self.zero_sum:
            return [(payoff, -payoff) for payoff in columns[0]]
        return list(zip(*columns, strict=True))

    def _labellings(self, leaves: int) -> Iterator[list[Payoffs]]:
        if self.ties:
            columns = list(product(map(Fraction, self._values), repeat=leaves))
        else:
            columns = list(permutations(map(Fraction, range(leaves))))
        return map(self._rows, product(columns, repeat=self._free_columns))

    def _count_labellings(self, leaves: int) -> int:
        columns = len(self._values) ** leaves if self.ties else factorial(leaves)
        return int(columns**self._free_columns)

    def strategy(self) -> st.SearchStrategy[Game]:
        @st.composite
        def games(draw: st.DrawFn) -> Game:
            fixed = 2 if self.zero_sum else self.players
            players = fixed or draw(st.integers(1, _MOST_PLAYERS))
            if self.payoffs:
                allowed = list(map(Fraction, self.payoffs))
                codes, payoff = integers_between(0, len(allowed) - 1), allowed.__getitem__
            else:
                codes, payoff = draw(st.sampled_from(_PAYOFF_RANGES))  # type: ignore[assignment]
            leaves = st.tuples(*[codes] * (1 if self.zero_sum else players))
            tree = draw(self._random_trees(leaves, players))
            columns = [list(map(payoff, column)) for column in zip(*tree.payoffs, strict=True)]
            if not self.ties:
                columns = [_untied(column) for column in columns]
            return assemble(tree.moves, tree.owners, self._rows(columns), player_names(players))

        return games()

    @property
    def _allowed(self) -> Sequence[int | Fraction] | None:
        return self.payoffs

    @property
    def _has_any_players(self) -> bool:
        return not self.players and not self.zero_sum

    def _fitted(self, columns: Sequence[Sequence[Any]]) -> list[Payoffs]:
        if self.payoffs:
            columns = [_nearest(column, self.payoffs) for column in columns]
        return self._rows(columns if self.ties else list(map(_untied, columns)))

    def _sampled_kind(self, most_players: int) -> str:
        players = (
            counted(self.players, "player") if self.players else f"1 to {most_players} players"
        )
        limits = ", no ties" * (not self.ties) + f", {self._values_text}" * bool(self.payoffs)
        return ("zero-sum" if self.zero_sum else players) + limits

    @property
    def _values_text(self) -> str:
        return f"payoffs {'all ' * (len(self._values) == 1)}{listed(self._values, 'or')}"

    @property
    def _players_text(self) -> str:
        return "zero-sum" if self.zero_sum else counted(len(self._names()), "player")

    def scope_up_to(self, size: int) -> str:
        payoffs = self._values_text if self.ties else "each player's payoffs 0, 1, 2… in any order"
        return self._enumerated(size, f"{self._players_text}, {payoffs}")

    def templates(self, *, integers: bool = False) -> Templates | None:
        def columns(leaves: int) -> list[range]:
            return [range(n * leaves, (n + 1) * leaves) for n in range(self._free_columns)]

        def game(shape: Shape, owners: Sequence[Owner], numbers: Sequence[Fraction]) -> Game:
            payoffs = [[numbers[n] for n in column] for column in columns(shape.count(0))]
            return assemble(shape, owners, self._rows(payoffs), self._names())

        def of_size(leaves: int) -> Iterator[Template]:
            for shape in self.shapes(leaves):
                yield from (partial(game, shape, owners) for owners in self.ownerships(shape))

        def unknowns(leaves: int) -> tuple[int, list[range]]:
            return self._free_columns * leaves, [] if self.ties else columns(leaves)

        payoffs = (
            f"all {'integer' if integers else 'real'} payoffs{' without ties' * (not self.ties)}"
        )
        scope = partial(self._enumerated, kind=f"{self._players_text}, {payoffs}")
        many_owners = len(self._names()) + self.chance > 2
        leaves = 5 - many_owners - self.small
        up_to = self.symbolic_up_to or (3, leaves, leaves + 1)

        def bound(effort: Effort) -> int:
            return min(effort.bound(up_to), self.max_leaves or effort.bound(up_to))

        return None if self.payoffs else Templates(of_size, unknowns, scope, bound, integers)

    def cases_from(self, game: Game) -> list[Game]:
        suppose(not self.max_leaves or len(game.leaves) <= self.max_leaves, "a smaller game")
        players = 2 if self.zero_sum else self.players
        suppose(game.players, "a player")
        suppose(players in (None, len(game.players)), f"exactly {counted(players or 0, 'player')}")
        suppose(self.chance or not game.has_chance, "a game without chance")
        suppose(self.ties or not game.has_ties, "no player to be indifferent between two leaves")
        if self.payoffs:
            paid = {
                x
                for payoffs in game.leaves.values()
                for x in payoffs[: 1 if self.zero_sum else None]
            }
            suppose(paid <= set(self.payoffs), self._values_text)
        if self.zero_sum:
            suppose(not any(map(sum, game.leaves.values())), "a zero-sum game")
        return [game]


def _nearest(column: Sequence[Any], allowed: Sequence[int | Fraction]) -> list[Any]:
    return [x if x in allowed else min(allowed, key=lambda y: abs(x - y)) for x in column]


def _untied(column: Sequence[Fraction]) -> list[Fraction]:
    used: dict[Fraction, None] = {}
    for payoff in column:
        while payoff in used:
            payoff += 1
        used[payoff] = None
    return list(used)


@dataclass(frozen=True, kw_only=True)
class WinDrawLossGames(_Trees):
    """Games of White against Black. A win pays 1, a draw 0 and a loss −1."""

    draws: bool = True

    def __post_init__(self) -> None:
        super().__post_init__()
        require_flags(draws=self.draws)

    @property
    def _endings(self) -> list[Payoffs]:
        results = [Result.WHITE_WINS, Result.BLACK_WINS] + [Result.DRAW] * self.draws
        return [result.payoffs for result in results]

    @property
    def _kind(self) -> str:
        return "win, draw or loss" if self.draws else "win or loss"

    def _names(self) -> tuple[str, ...]:
        return WHITE_AND_BLACK

    def _labellings(self, leaves: int) -> Iterator[tuple[Payoffs, ...]]:
        return product(self._endings, repeat=leaves)

    def _count_labellings(self, leaves: int) -> int:
        return int(len(self._endings) ** leaves)

    def strategy(self) -> st.SearchStrategy[Game]:
        return self._random_trees(st.sampled_from(self._endings), 2).map(
            lambda tree: assemble(*tree, WHITE_AND_BLACK)
        )

    @property
    def _allowed(self) -> Sequence[int]:
        return (1, -1, 0)[: 2 + self.draws]

    def _fitted(self, columns: Sequence[Sequence[Any]]) -> list[Payoffs]:
        return [(x, -x) for x in _nearest(columns[0], self._allowed)]

    def _sampled_kind(self, most_players: int) -> str:
        return self._kind

    def scope_up_to(self, size: int) -> str:
        return self._enumerated(size, self._kind)

    def cases_from(self, game: Game) -> list[Game]:
        suppose(not self.max_leaves or len(game.leaves) <= self.max_leaves, "a smaller game")
        suppose(len(game.players) == 2, "exactly 2 players")
        suppose(self.chance or not game.has_chance, "a game without chance")
        suppose(is_win_draw_loss(game), "every leaf to be a win, a draw or a loss")
        drawn = Result.DRAW in map(Result.of, game.leaves.values())
        suppose(self.draws or not drawn, "a game without draws")
        return [game]
