"""Reads Gambit's `.efg` format. `docs/formats.md` lists the choices made where it is loose."""

from fractions import Fraction
from pathlib import Path

from ..errors import InputError
from ..games.numbers import bounded_sum, distribution
from ..games.plain import payoff_count_fault, size_fault
from ..games.tree import Chance, Decision, Game, Leaf, Node, Payoffs
from .efg_tokens import Tokens
from .stand_ins import originals_in
from .text import FileError, Remarks, read_text, source_name


class ImperfectInformationError(FileError):
    """A well-formed file of `nodes` nodes, in which a player cannot tell two nodes apart."""

    nodes: int


def read_efg(path: str | Path) -> Game:
    remarks = Remarks()
    text = read_text(path, remarks)
    remarks.print_notices()
    return parse_efg(text, source_name(path))


def parse_efg(
    text: str, source: str = "<text>", *, rescale: bool = False, remarks: Remarks | None = None
) -> Game:
    return _Reader(text, source, rescale, remarks or Remarks()).game()


class _Reader:
    def __init__(self, text: str, source: str, rescale: bool, remarks: Remarks) -> None:
        self.source, self.rescale, self.remarks = source, rescale, remarks
        self.tokens = Tokens(text, source)
        self.originals: dict[str, str] = {}
        self.rescaled: list[int] = []
        self.title, self.players = self.header()
        # Each is kept with the offset where it was first described. Chance is the owner None.
        self.sets: dict[tuple[int | None, int], tuple[Decision | Chance, str, int]] = {}
        self.outcomes: dict[int, tuple[Payoffs, int]] = {}
        self.imperfection: ImperfectInformationError | None = None

    def header(self) -> tuple[str, tuple[str, ...]]:
        tokens = self.tokens
        if not tokens.next:
            raise tokens.error("the file is empty")
        if tokens.next == "NFG":
            raise tokens.error("this is a strategic-form (.nfg) file, and a game tree is needed")
        tokens.expect("EFG", "the header 'EFG 2 R'")
        tokens.expect("2", "the format version 2")
        if not tokens.skip("D"):
            tokens.expect("R", "'R' after 'EFG 2'")
        title = tokens.string("the title in quotes")
        tokens.expect("{", "'{' and the players")
        players = []
        while not tokens.skip("}"):
            players.append(tokens.string("a player's name in quotes, or '}'"))
        if tokens.at_string and (comment := tokens.string("a comment")):
            self.originals = originals_in(comment)
            if not self.originals:
                self.remarks.left_out.add("the comment")
        return self.originals.get(title, title), self.restored(players)

    def restored(self, labels: list[str]) -> tuple[str, ...]:
        return tuple(map(self.originals.get, labels, labels) if self.originals else labels)

    def game(self) -> Game:
        nodes: list[Node] = []
        # One entry per node still to come: what the outcomes on the way to it have paid.
        awaited: list[Payoffs | None] = [None]
        nothing = (Fraction(0),) * len(self.players)
        while awaited:
            inner = self.inner_node()
            start, here = self.tokens.offset, self.outcome()
            paid = self.total(awaited.pop(), here, start)
            if inner:
                awaited.extend([paid] * len(inner.moves))
                if here:
                    self.remarks.left_out.add("outcomes on inner nodes (added to the leaves)")
                if fault := size_fault(len(nodes) + len(awaited) + 1, len(self.players)):
                    raise self.tokens.error(fault, start)
            nodes.append(inner or Leaf(paid or nothing))
        if self.tokens.next:
            raise self.tokens.unexpected(
                "the end of the file, as the tree is complete (is a move missing from a list?)"
            )
        if self.imperfection:
            self.imperfection.nodes = len(nodes)
            raise self.imperfection
        if self.rescaled:
            line = self.tokens.line(self.rescaled[0])
            self.remarks.note_rescaling(self.source, line, len(self.rescaled))
        self.sets.clear()
        self.outcomes.clear()
        return Game(self.players, tuple(nodes), self.title)

    def total(self, earlier: Payoffs | None, here: Payoffs | None, start: int) -> Payoffs | None:
        if not (earlier and here):
            return earlier or here
        try:
            return tuple(map(bounded_sum, earlier, here))
        except InputError as error:
            raise self.tokens.error(str(error), start) from None

    def inner_node(self) -> Decision | Chance | None:
        """Reads a node up to its outcome. A leaf gives None."""
        tokens = self.tokens
        kind, start = tokens.next, tokens.offset
        if kind not in ("p", "c", "t"):
            raise tokens.unexpected("a node ('p', 'c' or 't')")
        tokens.advance()
        if tokens.string("the node's label in quotes"):
            self.remarks.left_out.add("node labels")
        if kind == "t":
            return None
        if kind == "c":
            return self.information_set(None, start)
        player = tokens.integer("the player's number")
        if not 1 <= player <= len(self.players):
            cause = f"there is no player {player}: the header lists {len(self.players)}"
            raise tokens.error(cause, start)
        return self.information_set(player - 1, start)

    def information_set(self, owner: int | None, start: int) -> Decision | Chance:
        tokens = self.tokens
        number = tokens.integer("the information set's number")
        label = tokens.string("a label") if tokens.at_string else ""
        if label:
            self.remarks.left_out.add("information set labels")
        node = self.moves(owner, start) if label or tokens.next == "{" else None
        if (owner, number) not in self.sets:
            if node is None:
                cause = f"{self.set_name(owner, number, label)} first appears without its moves"
                raise tokens.error(cause, start)
            self.sets[owner, number] = node, label, start
            return node
        first, label, first_start = self.sets[owner, number]
        if node not in (None, first):
            raise tokens.error(
                f"{self.set_name(owner, number, label)} is restated with moves that differ from"
                f" line {tokens.line(first_start)}",
                start,
            )
        if owner is not None and self.imperfection is None:
            self.imperfection = ImperfectInformationError(
                self.source,
                tokens.line(start),
                f"imperfect information: {self.set_name(owner, number, label)} holds this node and"
                f" the one on line {tokens.line(first_start)}. Backward induction needs perfect"
                " information.",
            )
        return first

    def set_name(self, owner: int | None, number: int, label: str) -> str:
        whose = "chance" if owner is None else f"player {owner + 1} ({self.players[owner]!r})"
        return f"information set {number}{f' ({label!r})' if label else ''} of {whose}"

    def moves(self, owner: int | None, start: int) -> Decision | Chance:
        tokens = self.tokens
        tokens.expect("{", "'{' and the moves")
        names, odds = [], []
        while not tokens.skip("}"):
            names.append(tokens.string("a move's name in quotes, or '}'"))
            if owner is None:
                odds.append(tokens.number("the move's probability"))
        if not names:
            raise tokens.error("an inner node needs at least one move", start)
        if owner is not None:
            return Decision(owner, self.restored(names))
        try:
            probabilities = distribution(odds, rescale=self.rescale)
        except InputError as error:
            raise tokens.error(str(error), start) from None
        if probabilities != tuple(odds):
            self.rescaled.append(start)
        return Chance(self.restored(names), probabilities)

    def outcome(self) -> Payoffs | None:
        tokens = self.tokens
        start = tokens.offset
        number = tokens.integer("the outcome's number")
        payoffs = self.payoffs(start) if tokens.at_string or tokens.next == "{" else None
        if number == 0:
            if payoffs and any(payoffs):
                cause = "outcome 0 means no outcome, so it cannot pay; give it another number"
                raise tokens.error(cause, start)
            return None
        if number not in self.outcomes:
            if payoffs is None:
                raise tokens.error(f"outcome {number} is used before its payoffs are given", start)
            self.outcomes[number] = payoffs, start
            return payoffs
        first, first_start = self.outcomes[number]
        if payoffs not in (None, first):
            raise tokens.error(
                f"outcome {number} is restated with payoffs that differ from line"
                f" {tokens.line(first_start)}",
                start,
            )
        return first

    def payoffs(self, start: int) -> Payoffs:
        tokens = self.tokens
        if tokens.at_string and tokens.string("a label"):
            self.remarks.left_out.add("outcome labels")
        tokens.expect("{", "'{' and the payoffs")
        payoffs = []
        while not tokens.skip("}"):
            payoffs.append(tokens.number("a payoff or '}'"))
            tokens.skip(",")
        if len(payoffs) != len(self.players):
            raise tokens.error(payoff_count_fault(len(payoffs), len(self.players)), start)
        return tuple(payoffs)
