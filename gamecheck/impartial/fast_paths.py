"""The solver's three questions about a built-in game, answered fast for a search of a claim."""

import inspect
from collections.abc import Callable, Iterable
from typing import Any

from .. import games
from ..errors import InputError
from ..games.impartial import Outcome
from .analysis import Analysis
from .games import all_games
from .rules import Rules
from .search import MoveRule, SearchSettings

_RULES_MODULES = [inspect.unwrap(rule).__globals__ for rule in (games.nim, games.chomp)]


def fast_path(rule: MoveRule, misere: bool, spend: Callable[[int], object]) -> "FastPath | None":
    """None unless the rule is the very one that the solver has for a built-in game."""
    if any(rule is getattr(games, name) for name in games.__all__):
        rule = inspect.unwrap(rule)
    if not any(getattr(rule, "__globals__", None) is module for module in _RULES_MODULES):
        return None
    word = rule.__qualname__.partition(".")[0]
    try:
        found = (game.of_solvers_rule(rule) for game in all_games() if game.word == word)
        return next((FastPath(rules, misere, spend) for rules in found), None)
    except InputError:  # it is past the limits of `analyse`
        return None


class FastPath:
    """`spend` is told of long work before it starts, and may refuse it by raising."""

    def __init__(self, rules: Rules, misere: bool, spend: Callable[[int], object]) -> None:
        self.name = f"misère {rules.name}" if misere else rules.name
        self._rules, self._misere = rules, misere
        self._search = rules.search(
            SearchSettings(misere, rules.limit_in_claims, True, None, spend)
        )

    def _by_theorem(self, position: Any) -> Analysis | None:
        return self._rules.by_formula(position, self._misere)

    def outcome(self, position: Any) -> Outcome | None:
        if not self._rules.is_plain_position(position):
            return None
        found = self._by_theorem(position)
        return found.outcome if found else self._search.outcome(position)

    def grundy(self, position: Any) -> int | None:
        if self._misere or not self._rules.is_plain_position(position):
            return None
        found = self._by_theorem(position)
        return found.grundy if found and found.grundy is not None else self._search.grundy(position)

    def winning_moves(self, position: Any) -> Iterable[Any] | None:
        if not self._rules.is_plain_position(position):
            return None
        found = self._by_theorem(position)
        moves = found.moves if found else self._search.winning_moves(position)
        return None if moves is None else self._rules.in_the_order_of_options(position, moves)

    def moves_by_theorem(self, position: Any) -> Iterable[Any]:
        found = self._rules.is_plain_position(position) and self._by_theorem(position)
        return (found and found.moves) or ()
