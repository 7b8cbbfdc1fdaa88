"""Domains whose case is a game together with something else."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from itertools import accumulate, islice
from typing import Any, ClassVar, Self

from hypothesis import strategies as st

from ..._runtime.arguments import require
from ...games import (
    Decision,
    Game,
    Profile,
    backward_induction,
    count_strategies,
    pure_profiles,
)
from ..settings import Effort
from .base import Domain, Template, Templates, integers_between
from .products import Named
from .shapes import fixed_odds, odds_from
from .trees import Games
from .variation import Scale

_GAME_BUDGET = (2_000, 8_000, 100_000)


@dataclass(frozen=True)
class _OnGames(Domain[Named]):
    unit = ("leaf", "leaves")
    places_per_shard, share_for_numbers = 1000, 0.1
    sized_by: ClassVar[str] = "game"
    enumerated_with: ClassVar[str]
    sampled_with: ClassVar[str]

    games: Games = field(default_factory=lambda: Games(small=True))

    def __post_init__(self) -> None:
        require("games", self.games, Games, "a domain such as Games(), with its brackets")

    @abstractmethod
    def _each(self, game: Game) -> Iterable[Named]: ...

    @abstractmethod
    def _random(self, game: Game) -> st.SearchStrategy[Named]: ...

    @property
    def brute_force(self) -> bool:
        return self.games.brute_force

    def at(self, effort: Effort) -> Self:
        return replace(self, games=self.games.at(effort))

    def default_size(self, effort: Effort) -> int:
        if self.games.up_to is None:
            within_budget = self.games.size_within(effort.pick(_GAME_BUDGET))
            return min(within_budget, self.games.largest_size(effort))
        return self.games.largest_size(effort)

    def strategy(self) -> st.SearchStrategy[Named]:
        return self.games.strategy().flatmap(self._random)

    def cases(self, size: int) -> Iterator[Named]:
        return self.cases_between(size, 0, None)

    def places(self, size: int) -> int:
        return self.games.places(size)

    def has_more_places(self, size: int, most: int) -> bool:
        return self.games.has_more_places(size, most)

    @property
    def has_fixed_bound(self) -> bool:
        return self.games.has_fixed_bound

    def cases_between(self, size: int, start: int, stop: int | None) -> Iterator[Named]:
        games = self.games.cases_between(size, start, stop)
        return (case for game in games for case in self._each(game))

    @property
    def size_limit(self) -> int | None:
        return self.games.size_limit

    def templates(self) -> Templates | None:
        if (games := self.games.templates()) is None:
            return None

        def case(game: Template, place: int, numbers: Sequence[Fraction]) -> Named:
            return next(islice(self._each(game(numbers)), place, None))

        def of_size(size: int) -> Iterator[Template]:
            zeros = [Fraction(0)] * games.unknowns(size)[0]
            for game in games.of_size(size):
                yield from (partial(case, game, n) for n, _ in enumerate(self._each(game(zeros))))

        def scope(size: int) -> str:
            return f"{games.scope(size)}, with {self.enumerated_with}"

        return replace(games, of_size=of_size, scope=scope)

    def cases_from(self, game: Game) -> Iterable[Named]:
        return (case for fit in self.games.cases_from(game) for case in self._each(fit))

    def smaller(self, case: Named) -> Iterator[Named]:
        games = filter(self.games.contains, self.games.smaller(case[self.sized_by]))
        return (each for game in games for each in islice(self._each(game), 20))

    def contains(self, case: Any) -> bool:
        return isinstance(case, dict) and self.games.contains(case.get(self.sized_by))

    def size(self, case: Named) -> int:
        return self.games.size(case[self.sized_by])

    @property
    def sampled_scope(self) -> str:
        return f"{self.games.sampled_scope}, with {self.sampled_with}"

    def scope_up_to(self, size: int) -> str:
        return f"{self.games.scope_up_to(size)}, with {self.enumerated_with}"


def profiles(game: Game) -> st.SearchStrategy[Profile]:
    """Any pure profile, or one that is a few moves away from backward induction."""
    require("game", game, Game, "a Game")
    moves = {at: integers_between(0, len(game.children[at]) - 1) for at in game.decisions()}
    solution = backward_induction(game).profile
    near = {at: st.sampled_from([solution[at]] * 4 + [0]) for at in moves}
    either = st.fixed_dictionaries(moves) | st.fixed_dictionaries(near)
    return either.map(lambda profile: dict(sorted(profile.items())))


class Profiles(_OnGames):
    """A `game` and a pure `profile` of it."""

    enumerated_with, sampled_with = "every profile", "a profile"
    brute_force = grows = True

    def contains(self, case: Any) -> bool:
        return super().contains(case) and case.keys() == {"game", "profile"}

    def for_one_call(self, case: Named) -> Named:
        return case | {"profile": dict(case["profile"])}

    def varied(self, case: Named, scale: Scale) -> Named:
        game, profile = case["game"], case["profile"]
        if scale.happens(0.8):
            game, profile = self.games.varied_with(game, profile, scale)
        last = {at: len(game.children[at]) - 1 for at in profile}
        match scale.random.randrange(12):
            case 0 | 1:
                profile = backward_induction(game).profile
            case 2:
                profile = scale.random.choice([last, dict.fromkeys(last, 0)])
            case 3:
                profile = {at: scale.random.randint(0, move) for at, move in last.items()}
            case 4 | 5 if profile:
                at = scale.random.choice(list(profile))
                profile = profile | {at: scale.random.randint(0, last[at])}
        return {"game": game, "profile": profile}

    def smaller(self, case: Named) -> Iterator[Named]:
        for game, profile in self.games.smaller_with(case["game"], case["profile"]):
            yield {"game": game, "profile": profile}
        yield from (case | {"profile": case["profile"] | {at: 0}} for at in case["profile"])

    def grown_scope(self, largest: int, most: int) -> str:
        return f"{self.games.grown_scope(largest, most)}, with {self.sampled_with}"

    def _each(self, game: Game) -> Iterator[Named]:
        return ({"game": game, "profile": profile} for profile in pure_profiles(game))

    def _random(self, game: Game) -> st.SearchStrategy[Named]:
        return profiles(game).map(lambda profile: {"game": game, "profile": profile})


class MixedProfiles(_OnGames):
    """A `game` and one mixed strategy per player, the `mixtures`."""

    enumerated_with, sampled_with = "strategies mixed at odds 1:2:…:k", "mixed strategies"

    def _each(self, game: Game) -> Iterator[Named]:
        counts = (count_strategies(game, player) for player in range(len(game.players)))
        yield {"game": game, "mixtures": tuple(fixed_odds(n, fair=False) for n in counts)}

    def _random(self, game: Game) -> st.SearchStrategy[Named]:
        def mixtures(strategies: int) -> st.SearchStrategy[tuple[Fraction, ...]]:
            weights = st.tuples(*[st.integers(0, 5)] * strategies)
            return weights.map(lambda w: odds_from(w if any(w) else (1, *w[1:])))

        counts = (count_strategies(game, player) for player in range(len(game.players)))
        return st.tuples(*map(mixtures, counts)).map(lambda m: {"game": game, "mixtures": m})


class Rescalings(_OnGames):
    """A `game`, and the game `rescaled` by a strictly increasing change of one player's payoffs."""

    enumerated_with = "one player's payoffs, from the least up, changed to 1, 2, 4, 8 and so on"
    sampled_with = "an increasing change of one player's payoffs"

    def templates(self) -> None:
        return None

    def _each(self, game: Game) -> Iterator[Named]:
        for player in range(len(game.players)):
            yield _rescaled(game, player, [2**rank for rank in range(len(_levels(game, player)))])

    def _random(self, game: Game) -> st.SearchStrategy[Named]:
        @st.composite
        def rescalings(draw: st.DrawFn) -> Named:
            player = draw(st.integers(0, len(game.players) - 1))
            gaps = [draw(st.integers(1, 20)) for _ in _levels(game, player)[1:]]
            lowest = draw(st.integers(-20, 20))
            return _rescaled(game, player, list(accumulate(gaps, initial=lowest)))

        return rescalings()


def _levels(game: Game, player: int) -> list[Fraction]:
    return sorted({payoffs[player] for payoffs in game.leaves.values()})


def _rescaled(game: Game, player: int, new_levels: list[int]) -> Named:
    new = dict(zip(_levels(game, player), map(Fraction, new_levels), strict=True))
    rescaled = game.with_payoffs(lambda u: (*u[:player], new[u[player]], *u[player + 1 :]))
    return {"game": game, "rescaled": rescaled}


class Extensions(_OnGames):
    """A game `before` and `after` the named `player` is given one more move."""

    sized_by = "after"
    enumerated_with, sampled_with = (
        "each of its moves in turn taken away to give the game before",
        "one move as the new one",
    )

    def _each(self, game: Game) -> Iterator[Named]:
        for at, node in enumerate(game.nodes):
            if isinstance(node, Decision) and len(node.moves) > 1:
                for move, child in reversed(list(enumerate(game.children[at]))):
                    fewer = replace(node, moves=node.moves[:move] + node.moves[move + 1 :])
                    cut = game.subtree(child)
                    nodes = (*game.nodes[:at], fewer, *game.nodes[at + 1 : cut.start])
                    before = replace(game, nodes=nodes + game.nodes[cut.stop :])
                    yield {"before": before, "after": game, "player": game.players[node.player]}

    def _random(self, game: Game) -> st.SearchStrategy[Named]:
        cases = list(self._each(game))
        return st.sampled_from(cases) if cases else st.nothing()
