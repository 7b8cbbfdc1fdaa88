"""Plays by a theorem that is proved on the spot, where a search cannot reach."""

import json
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..._runtime.files import cache_folder
from ...errors import InputError
from ...games.heaps import Heaps
from ...games.impartial import LimitError
from ...proving.clock import Clock, OutOfBudget
from ..analysis import Analysis
from ..formulas.parsing import heap_names
from ..rules import Rules
from .deciding import DEFAULT_SECONDS, check_conjecture
from .game import Disagreement
from .result import ConjectureResult

_SMALL_HEAP, _MOST_HINTS = 12, 8


def _hints_file(rules: Rules) -> Path:
    return (
        cache_folder()
        / "theorems"
        / f"{sha256(rules.identity.encode(errors='replace')).hexdigest()}.json"
    )


def _hints(rules: Rules) -> list[dict[str, Any]]:
    """Questions that `conjecture` has proved of this function. They are proved again before use."""
    with suppress(OSError, ValueError, TypeError, KeyError):
        keys = "formula", "heaps", "where", "misere", "grundy"
        return [
            {key: each[key] for key in keys} for each in json.loads(_hints_file(rules).read_bytes())
        ]
    return []


def remember(result: ConjectureResult) -> None:
    game = result.game
    if result.proved and game.rules.seeks_a_theorem:
        hint = {
            "formula": result.formula and result.formula.text,
            "heaps": game.heaps,
            "where": game.where and game.where.text,
            "misere": game.misere,
            "grundy": game.grundy,
        }
        others = [each for each in _hints(game.rules) if each != hint]
        with suppress(OSError):
            (file := _hints_file(game.rules)).parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps([hint, *others][:_MOST_HINTS]), encoding="utf-8")


class Player:
    def __init__(self, rules: Rules, *, misere: bool, grundy: bool, where: str | None) -> None:
        self._rules, self._misere, self._grundy, self._where = rules, misere, grundy, where
        self._tried: dict[str, ConjectureResult | None] = {}

    def analyse(self, heaps: Heaps) -> Analysis | None:
        """None unless a theorem is found that covers the position."""
        for question in self._questions(heaps):
            result = self._result(question)
            if result and result.proved and result.game.has(heaps):
                return _by_the_theorem(result, heaps)
        return None

    def has_long_loops(self, heaps: Heaps) -> bool:
        """Whether the function is known to be unable to list this position's options."""
        read = (
            each.formal
            for each in self._tried.values()
            if each and each.formal and each.game.heaps == len(heaps)
        )
        return any(each.list.options(heaps) is None for each in read)

    def _questions(self, heaps: Heaps) -> list[dict[str, Any]]:
        plain = {
            "formula": None,
            "heaps": len(heaps),
            "where": self._where,
            "misere": self._misere,
            "grundy": False,
        }
        hints = [
            each
            for each in _hints(self._rules)
            if (each["heaps"], each["misere"]) == (len(heaps), self._misere)
        ]
        values = [each for each in hints if each["grundy"]] + [plain | {"grundy": True}] * (
            self._grundy and not self._misere
        )
        small = " and ".join(
            f"{x} <= {n}"
            for x, n in zip(heap_names(len(heaps)), heaps, strict=True)
            if n <= _SMALL_HEAP
        )
        narrower = [plain | {"where": small}] if small and not self._where else []
        return [*values, *hints, *narrower, plain]

    def _result(self, question: dict[str, Any]) -> ConjectureResult | None:
        if (key := repr(question)) not in self._tried:
            try:
                self._tried[key] = check_conjecture(self._rules, **question)
            except InputError:
                if self._where and question["where"] == self._where and not question["formula"]:
                    raise
                self._tried[key] = None
        return self._tried[key]


def _by_the_theorem(result: ConjectureResult, heaps: Heaps) -> Analysis | None:
    game, pattern, argument = result.game, result.pattern, result.argument
    if not (pattern and argument):
        return None
    label = game.label_by(pattern, heaps)
    is_p = bool(label) != game.grundy
    said = (
        result.formula.text
        if result.formula
        else "the automaton that `gamecheck conjecture` prints accepts"
    )
    where = f"Where {game.where.text}, " if game.where else "In this game, "
    claim = "the Grundy value is" if game.grundy else "a position is P exactly when"
    why = [
        f"{where}{claim} {said}.",
        "The kernel has just proved that from the game's source, for heaps of every size.",
    ]

    def moves() -> Iterator[Any]:
        argument.formal.settler.allow(Clock(DEFAULT_SECONDS))
        seen = set()
        try:
            for to in argument.options.reached_from(dict(zip(game.variables, heaps, strict=True))):
                if bool(game.label_by(pattern, to)) == game.grundy:
                    raise Disagreement(f"the move to {to} was found, but it does not win")
                if to not in seen:
                    seen.add(to)
                    yield game.as_taken(to)
        except OutOfBudget:
            raise LimitError("time ran out in listing the winning moves") from None

    value = label if game.grundy else 0 if is_p and not game.misere else None
    return Analysis("P" if is_p else "N", value, () if is_p else moves(), why)
