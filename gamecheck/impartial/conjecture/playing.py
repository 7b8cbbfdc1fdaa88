"""Plays by a theorem that is proved on the spot, where a search cannot reach."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from hashlib import sha256
from operator import xor
from pathlib import Path
from typing import Any

from ..._runtime.files import cache_folder
from ...errors import InputError
from ...games.heaps import Heaps
from ...games.impartial import LimitError, Parts
from ...proving.clock import Clock, OutOfBudget
from ..analysis import Analysis, outcome_of
from ..formulas.parsing import heap_names
from ..rules import Rules
from .deciding import DEFAULT_SECONDS, check_conjecture
from .game import Disagreement
from .result import ConjectureResult

_SMALL_HEAP, _MOST_HINTS, _SECONDS_FOR_A_HINT = 12, 8, 120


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

    def analyse(self, heaps: Heaps, *, is_a_sum: bool) -> Analysis | None:
        """None unless a theorem is found that covers the position."""
        if is_a_sum and not self._misere:
            for question in self._questions(heaps[:1], grundy=True):
                result = self._result(question) if question["grundy"] else None
                if result and result.proved and all(result.game.has((heap,)) for heap in heaps):
                    return _by_the_values(result, heaps)
        for question in self._questions(heaps, grundy=self._grundy and not self._misere):
            result = self._result(question)
            if result and result.proved and result.game.has(heaps):
                return _by_the_theorem(result, heaps)
        return None

    def has_long_loops(self, heaps: Heaps) -> bool:
        """Whether the function is known to be unable to list this position's options."""
        read = (each.formal for each in self._tried.values() if each and each.formal)
        return any(
            each.list.options(heaps) is None for each in read if each.game.heaps == len(heaps)
        )

    def _questions(self, heaps: Heaps, *, grundy: bool) -> list[dict[str, Any]]:
        """The last is about only as much of the game as a position with small heaps can reach."""
        asked = {"heaps": len(heaps), "misere": self._misere}
        plain = asked | {"formula": None, "where": self._where, "grundy": False}
        hints = [
            x | {"time_limit": _SECONDS_FOR_A_HINT} for x in _hints(self._rules) if x | asked == x
        ]
        values = [each for each in hints if each["grundy"]] + [plain | {"grundy": True}] * grundy
        named = zip(heap_names(len(heaps)), heaps, strict=True)
        small = " and ".join(f"{name} <= {size}" for name, size in named if size <= _SMALL_HEAP)
        narrower = (
            [plain | {"where": small}] if small and len(heaps) > 1 and not self._where else []
        )
        return [*values, *hints, plain, *narrower]

    def _result(self, question: dict[str, Any]) -> ConjectureResult | None:
        if (key := repr(question)) not in self._tried:
            try:
                self._tried[key] = check_conjecture(self._rules, **question)
            except InputError:
                if self._where and question["where"] == self._where and not question["formula"]:
                    raise
                self._tried[key] = None
        return self._tried[key]


def _by_the_theorem(result: ConjectureResult, heaps: Heaps) -> Analysis:
    label, game = _label(result, heaps), result.game
    is_p = bool(label) != game.grundy
    moves = () if is_p else map(game.as_taken, _options_worth(result, heaps, 0))
    value = label if game.grundy else 0 if is_p and not game.misere else None
    return Analysis("P" if is_p else "N", value, moves, _why(result))


def _by_the_values(result: ConjectureResult, heaps: Heaps) -> Analysis:
    """For a theorem about the Grundy value of one heap."""
    values = [_label(result, (heap,)) for heap in heaps]
    total = reduce(xor, values)
    moves = (
        Parts(*heaps[:at], *to, *heaps[at + 1 :])
        for at, heap in enumerate(heaps if total else ())
        for to in _options_worth(result, (heap,), values[at] ^ total)
    )
    adding = f"The values of the parts add as in Nim: {' ⊕ '.join(map(str, values))} = {total}."
    return Analysis(outcome_of(total), total, moves, [*_why(result), adding], ["grundy.sum"])


def _label(result: ConjectureResult, heaps: Heaps) -> int:
    assert result.pattern is not None
    return result.game.label_by(result.pattern, heaps)


def _why(result: ConjectureResult) -> list[str]:
    game = result.game
    said = (
        result.formula.text if result.formula else "the automaton of `gamecheck conjecture` accepts"
    )
    where = f"Where {game.where.text}, which no move leaves," if game.where else "In this game,"
    claim = "the Grundy value is" if game.grundy else "a position is P exactly when"
    proved = "The kernel has just proved that from the game's source, for heaps of every size."
    return [f"{where} {claim} {said}.", proved]


def _options_worth(result: ConjectureResult, heaps: Heaps, worth: int) -> Iterator[Heaps]:
    """If the theorem gives no values, those that are P."""
    game, argument, seen = result.game, result.argument, set[Heaps]()
    assert argument is not None
    argument.formal.settler.allow(Clock(DEFAULT_SECONDS))
    try:
        for to in argument.options.reached_from(heaps, worth):
            if _label(result, to) != (worth if game.grundy else True):
                raise Disagreement(f"the move to {to} was found, but it does not win")
            if to not in seen:
                seen.add(to)
                yield to
    except OutOfBudget:
        raise LimitError("time ran out in listing the winning moves") from None
