"""While a user's claim is searched, the solver answers for a built-in game by its fast path."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from importlib.metadata import entry_points
from itertools import islice
from typing import Any, Protocol

from ...games import Heaps, ImpartialGame
from ...games.impartial import POSITION_LIMIT
from ...games.words import listed
from .meter import METER

_QUESTIONS = ("outcome", "grundy", "winning_moves")
_RULES = ("gamecheck.games", "gamecheck.games.heaps", "gamecheck.games.chomp")
_STEPS_PER_HEAP = 2
_MOST_REPLIES = 4


class FastPath(Protocol):
    """One game's. Each question gives None if only the plain solver can answer it."""

    name: str

    def outcome(self, position: Any) -> str | None: ...

    def grundy(self, position: Any) -> int | None: ...

    def winning_moves(self, position: Any) -> Iterable[Any] | None: ...

    def moves_by_theorem(self, position: Any) -> Iterable[Any]: ...


@cache
def _finder() -> Callable[[Any, bool, Callable[[int], object]], FastPath | None]:
    """The games lie in a higher layer, so an entry point plugs them in."""
    return entry_points(group="gamecheck.search")["fast_path"].load()  # type: ignore[no-any-return]


class Shortcuts:
    def __init__(self) -> None:
        self.is_on = True
        self._paths: dict[tuple[Any, bool], FastPath | None] = {}
        self._used: dict[str, FastPath] = {}
        self._find = _finder()

    @property
    def used_text(self) -> str:
        """Empty if every answer came from the plain solver."""
        return f"the fast path for {listed(sorted(self._used))}" if self._used else ""

    def replies(self, position: Heaps) -> list[Heaps]:
        moves = (path.moves_by_theorem(position) for path in self._used.values())
        return [to for each in moves for to in islice(each, _MOST_REPLIES)]

    @contextmanager
    def installed(self) -> Iterator[None]:
        plain = {name: vars(ImpartialGame)[name] for name in _QUESTIONS}
        try:
            for name, method in plain.items():
                setattr(ImpartialGame, name, self._faster(name, method))
            yield
        finally:
            for name, method in plain.items():
                setattr(ImpartialGame, name, method)

    def _faster(self, question: str, plain: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(plain)
        def ask(game: ImpartialGame[Any], position: Any) -> Any:
            path = self._path_of(game) if self.is_on and type(position) is tuple else None
            if path is None or (answer := getattr(path, question)(position)) is None:
                return plain(game, position)
            self._used[path.name] = path
            METER.spend(_STEPS_PER_HEAP * (len(position) + 4))
            if question == "winning_moves":
                return [to for to in answer if METER.spend(len(position))]
            return answer

        return ask

    def _path_of(self, game: ImpartialGame[Any]) -> FastPath | None:
        """A subclass may solve in its own way, and a lower limit may be what a claim is about."""
        if type(game) is not ImpartialGame or game.limit < POSITION_LIMIT:
            return None
        if getattr(game.options, "__module__", None) not in _RULES:
            return None
        if (key := (_identity(game.options), game.misere)) not in self._paths:
            self._paths[key] = self._find(game.options, game.misere, METER.spend)
        return self._paths[key]


def _identity(rule: Any) -> Any:
    """The same for rules made from equal arguments, as a predicate may make one on each call."""
    if isinstance(rule, list):
        return tuple(rule)
    if getattr(rule, "__module__", None) == "gamecheck.games.heaps" and rule.__closure__:
        return rule.__qualname__, *(_identity(cell.cell_contents) for cell in rule.__closure__)
    return rule
