"""Reads Gambit's `.efg` format. `docs/formats.md` lists the choices made where it is loose."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction

from .._runtime.progress import Progress
from ..errors import InputError
from ..games.numbers import bounded_sum
from ..games.plain import most_nodes, size_fault
from ..games.tree import Chance, Decision, Game, Leaf, Node
from .efg_syntax import Batch, Description, Syntax
from .text import FileError, Remarks, line_at

_CHARACTERS_BETWEEN_REPORTS = 1_000_000


class ImperfectInformationError(FileError):
    """A well-formed file of `nodes` nodes, in which a player cannot tell two nodes apart."""

    nodes: int


def parse_efg(
    text: str,
    source: str = "<text>",
    *,
    rescale: bool = False,
    remarks: Remarks | None = None,
    progress: Progress | None = None,
) -> Game:
    """Progress is reported in characters."""
    remarks = remarks or Remarks()
    syntax = Syntax(text, source, rescale, remarks)
    nodes = _Tree(syntax, remarks).read(progress)
    return Game(syntax.players, nodes, syntax.title, _nodes_checked=True)


class _Tree:
    """Gives the numbers of information sets and outcomes their meaning, up to the last leaf."""

    def __init__(self, syntax: Syntax, remarks: Remarks) -> None:
        self.syntax, self.remarks = syntax, remarks
        self.nodes: list[Node] = []
        # An outcome is kept as the leaf that pays it, so that leaves can share it.
        self.no_outcome = Leaf((Fraction(0),) * len(syntax.players))
        self.outcomes: dict[int, Leaf | None] = {0: self.no_outcome}
        # For each node that is still to come, what the outcomes above it pay.
        self.awaited = [self.no_outcome]
        self.sets: dict[int | None, dict[int, Decision | Chance]] = defaultdict(dict)
        self.rescaled = 0
        self.imperfection: ImperfectInformationError | None = None

    def read(self, progress: Progress | None) -> tuple[Node, ...]:
        syntax, next_report = self.syntax, _CHARACTERS_BETWEEN_REPORTS
        for batch in syntax.batches():
            self.batch, self.before_batch = batch, len(self.nodes)
            self.add(batch)
            if not self.awaited:
                break
            if progress and batch.start >= next_report:
                next_report = batch.start + _CHARACTERS_BETWEEN_REPORTS
                progress(batch.start, len(syntax.text), "reading")
        last = syntax.located(batch, len(self.nodes) - 1 - self.before_batch)
        if (tokens := syntax.tokens_at(last.end)).next:
            raise tokens.unexpected(
                "the end of the file, as the tree is complete (is a move missing from a list?)"
            )
        if self.imperfection:
            self.imperfection.nodes = len(self.nodes)
            raise self.imperfection
        if self.rescaled:
            first = self.first(lambda _, node: node.is_rescaled)
            self.remarks.note_rescaling(syntax.source, self.line(first.start), self.rescaled)
        return tuple(self.nodes)

    def add(self, batch: Batch) -> None:
        nodes, awaited, sets, outcomes = self.nodes, self.awaited, self.sets, self.outcomes
        no_outcome, room = self.no_outcome, most_nodes(len(self.syntax.players))
        for number, node in zip(batch.numbers, batch.descriptions, strict=True):
            paid = awaited.pop()
            if node.is_inner:
                own_sets = sets[node.owner]
                if node.moves is None or number in own_sets:
                    inner = self.known_set(number, node)
                else:
                    inner = node.moves
                own_sets[number], number = inner, node.outcome
                if node.is_rescaled:
                    self.rescaled += 1
            payoffs = node.payoffs
            if number or payoffs:
                own = outcomes.setdefault(number, payoffs)
                if own is None or (own is not payoffs and payoffs not in (None, own)):
                    raise self.outcome_error(self.outcome_fault(number))
                paid = own if paid is no_outcome else self.total(paid, own)
            if node.is_inner:
                if paid is not no_outcome:
                    self.remarks.left_out.add("outcomes on inner nodes (added to the leaves)")
                awaited += [paid] * len(inner.moves)
                if len(nodes) + len(awaited) >= room:
                    raise self.outcome_error(size_fault())
                nodes.append(inner)
            else:
                nodes.append(paid)
                if not awaited:
                    return

    def known_set(self, number: int, node: Description) -> Decision | Chance:
        sets = self.sets[node.owner]
        if number not in sets:
            raise self.set_error(f"{self.set_name(number, node)} first appears without its moves")
        differs = node.moves not in (None, sets[number])
        if differs or (node.owner is not None and not self.imperfection):
            first = self.first(
                lambda n, other: other.is_inner and (n, other.owner) == (number, node.owner)
            )
            name, line = self.set_name(number, first), self.line(first.start)
            if differs:
                raise self.set_error(f"{name} is restated with moves that differ from line {line}")
            self.imperfection = ImperfectInformationError(
                self.syntax.source,
                self.line(self.current().start),
                f"imperfect information: {name} holds this node and the one on line {line}."
                " Backward induction needs perfect information.",
            )
        return sets[number]

    def set_name(self, number: int, node: Description) -> str:
        players, owner, label = self.syntax.players, node.owner, node.set_label
        whose = "chance" if owner is None else f"player {owner + 1} ({players[owner]!r})"
        return f"information set {number}{f' ({label!r})' if label else ''} of {whose}"

    def outcome_fault(self, number: int) -> str:
        if number == 0:
            return "outcome 0 means no outcome, so it cannot pay; give it another number"
        if not self.outcomes[number]:
            return f"outcome {number} is used before its payoffs are given"
        first = self.first(lambda n, node: (node.outcome if node.is_inner else n) == number)
        line = self.line(first.outcome_start)
        return f"outcome {number} is restated with payoffs that differ from line {line}"

    def total(self, above: Leaf, own: Leaf) -> Leaf:
        try:
            return Leaf(tuple(map(bounded_sum, above.payoffs, own.payoffs)))
        except InputError as error:
            raise self.outcome_error(str(error)) from None

    def current(self) -> Description:
        return self.syntax.located(self.batch, len(self.nodes) - self.before_batch)

    def first(self, test: Callable[[int, Description], bool]) -> Description:
        """The first node that passes, given its first number and its description."""
        return next(
            self.syntax.located(batch, place)
            for batch in self.syntax.batches()
            for place, passes in enumerate(map(test, batch.numbers, batch.descriptions))
            if passes
        )

    def line(self, offset: int) -> int:
        return line_at(self.syntax.text, offset)

    def set_error(self, cause: str) -> FileError:
        node = self.current()
        return self.syntax.tokens_at(node.outcome_start).error(cause, node.start)

    def outcome_error(self, cause: str) -> FileError:
        node = self.current()
        return self.syntax.tokens_at(node.end).error(cause, node.outcome_start)
