"""What it means in the logic that some move leads to heaps that pass a test."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from ...games.heaps import Heaps
from ...logic import (
    Lemma,
    Reason,
)
from ...logic.kernel import BOOL, Term, substitute, variable
from ...logic.running import Machine
from ...proving.automata.machines import defined
from ...proving.reading.generated import Generated
from ...proving.reading.linear import linear
from ...proving.reading.rules import Move
from ...proving.reading.terms import (
    ZERO,
    both,
    call,
    choice,
    either,
    replaced,
)
from ...proving.stating import cited, unfolded, witnesses
from .formal import FormalGame
from .game import Disagreement
from .obligations import Instance


class Options:
    """The ways in which a move leads to heaps that pass a test, which may have `extra` names."""

    def __init__(
        self, formal: FormalGame, name: str, test: Term, extra: Sequence[Term] = ()
    ) -> None:
        self._formal, self._name, self._test, self._extra = formal, name, test, extra
        self.ways = [self._way(move) for move in formal.list.moves]
        self.some = either(*self.ways)

    def _way(self, move: Move) -> Term:
        body = both(move.condition, self._formal.list.at(move.to, self._test))
        if not move.bound:
            return body
        parameters = [*self._formal.heaps, *self._extra]
        made = Generated(self._name, parameters, BOOL)
        made.means_for("exists", move.bound, body)
        return call(made, *parameters)

    def reached_from(self, heaps: Heaps, extra: int = 0) -> Iterator[Heaps]:
        """The options that pass the test, however long the loops.

        It may raise OutOfBudget.
        """
        formal, machine = self._formal, Machine()
        at = dict(zip(formal.heaps, heaps, strict=True)) | dict.fromkeys(self._extra, extra)
        for move in formal.list.moves:
            body = both(move.condition, formal.list.at(move.to, self._test))
            for items in formal.settler.solutions(body, at, move.bound):
                values = {**at, **dict(zip(move.bound, items, strict=True))}
                if not machine.value(move.condition, values):
                    raise Disagreement(f"a move that was found from {heaps} is none")
                yield tuple(machine.value(each, values) for each in move.to)

    def destinations(self, instances: Sequence[Instance]) -> list[tuple[Term, ...]]:
        """Of the moves that have no loop, and of these instances of the others."""
        found = []
        for move, way in zip(self._formal.list.moves, self.ways, strict=True):
            tried = [items for own, items in instances if own is way] if move.bound else [()]
            for items in tried:
                values = dict(zip(move.bound, items, strict=True))
                found.append(tuple(linear(replaced(each, values)).term for each in move.to))
        return list(dict.fromkeys(found))

    @cached_property
    def _any_move_counts(self) -> tuple[Term, Lemma]:
        formal = self._formal
        y = variable("y", formal.sort.inner)
        values, reasons = formal.why_a_move(formal.here, y)
        for move, way in zip(formal.list.moves, self.ways, strict=True):
            reasons += [unfolded(way, [values[k] for k in move.bound])] if move.bound else []
        given = [call(formal.move, formal.here, y), formal.at(y, self._test)]
        return y, formal.lemma(
            "any_move_counts", given, self.some, [*reasons, cited(formal.simplifying, values)]
        )

    def from_a_move(self, to: Term, values: Mapping[Term, Term]) -> Reason:
        """Why a move to a position that passes the test is one of the ways."""
        y, lemma = self._any_move_counts
        return cited(lemma, {y: to, **values})

    @cached_property
    def _one_is_a_move(self) -> tuple[Term, Lemma]:
        formal, reasons = self._formal, list[Reason]()
        items, to = dict.fromkeys(formal.list.bound, ZERO), list(formal.heaps)
        for move, way in zip(formal.list.moves, self.ways, strict=True):
            own = dict(zip(move.bound, witnesses(way), strict=True)) if move.bound else {}
            items = {k: choice(way, own.get(k, ZERO), other) for k, other in items.items()}
            to = [
                choice(way, substitute(x, own), other) for x, other in zip(move.to, to, strict=True)
            ]
            reasons += [unfolded(way)] if own else []
        parameters = [*formal.heaps, *self._extra]
        chosen = call(defined("chosen_option", parameters, formal.position(to)), *parameters)
        is_a_move = call(formal.move, formal.here, chosen)
        reasons += [
            unfolded(chosen),
            unfolded(is_a_move, list(items.values())),
            cited(formal.simplifying, items),
        ]
        then = both(is_a_move, formal.at(chosen, self._test))
        return chosen, formal.lemma(
            "a_way_is_a_move", [formal.is_position, self.some], then, reasons
        )

    def to_a_move(self, values: Mapping[Term, Term]) -> tuple[Term, Reason]:
        """A position, and why it is an option that passes the test, if there is a way."""
        chosen, lemma = self._one_is_a_move
        return substitute(chosen, values), cited(lemma, values)
