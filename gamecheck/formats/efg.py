"""Reads Gambit's `.efg` format. `docs/formats.md` lists the choices made where it is loose."""

from .._runtime.progress import Progress
from ..errors import InputError
from ..games.numbers import distribution
from ..games.plain import payoff_count_fault
from ..games.tree import Chance, Decision, Game, Leaf, Payoffs
from .efg_batches import NODE_LABELS, OUTCOME_LABELS, SET_LABELS, BatchReader, batch_at
from .efg_draft import Draft, InnerNode
from .efg_tokens import Tokens
from .stand_ins import originals_in, restored
from .text import FileError, Remarks

_CHARACTERS_BETWEEN_REPORTS = 1_000_000
# Where rare nodes are many, batches would cost more than they save.
_CHARACTERS_BETWEEN_BATCHES = 500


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
    reader = _Reader(Tokens(text, source), rescale, remarks or Remarks())
    reader.read_tree(progress)
    return reader.game()


class _Reader:
    """The whole grammar, and every fault. Batches only spare it the usual nodes."""

    def __init__(self, tokens: Tokens, rescale: bool, remarks: Remarks) -> None:
        self.tokens, self.rescale, self.remarks = tokens, rescale, remarks
        self.originals: dict[str, str] = {}
        self.title, self.players = self.header()
        self.draft = Draft(len(self.players))
        self.newest_set_label = ""
        self.rescaled: list[int] = []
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
        return self.originals.get(title, title), restored(players, self.originals)

    def read_tree(self, progress: Progress | None) -> None:
        tokens, draft = self.tokens, self.draft
        batches = BatchReader(draft, tokens.number_from, self.originals)
        next_batch, next_report = 0, _CHARACTERS_BETWEEN_REPORTS
        while draft.awaited:
            self.read_node()
            if draft.awaited and tokens.next and tokens.offset >= next_batch:
                batch = batch_at(tokens.text, tokens.offset, self.remarks.left_out)
                next_batch = max(batch.stop, tokens.offset + _CHARACTERS_BETWEEN_BATCHES)
                if batches.took(batch, imperfect=bool(self.imperfection)):
                    tokens.seek(batch.stop)
            if progress and tokens.offset >= next_report:
                next_report = tokens.offset + _CHARACTERS_BETWEEN_REPORTS
                progress(tokens.offset, len(tokens.text), "reading")

    def game(self) -> Game:
        tokens, draft = self.tokens, self.draft
        if tokens.next:
            raise tokens.unexpected(
                "the end of the file, as the tree is complete (is a move missing from a list?)"
            )
        if self.imperfection:
            self.imperfection.nodes = len(draft.nodes)
            raise self.imperfection
        if self.rescaled:
            line = tokens.line(self.rescaled[0])
            self.remarks.note_rescaling(tokens.source, line, len(self.rescaled))
        if draft.has_inner_outcomes:
            self.remarks.left_out.add("outcomes on inner nodes (added to the leaves)")
        # They are not needed beside the game, which takes memory of its own.
        del draft.sets, draft.outcomes
        return Game(self.players, tuple(draft.nodes), self.title, _nodes_checked=True)

    def read_node(self) -> int:
        """Gives the offset of the node's outcome."""
        inner = self.inner_node()
        start, outcome = self.tokens.offset, self.outcome()
        try:
            self.draft.add(inner, outcome)
        except InputError as error:
            raise self.tokens.error(str(error), start) from None
        return start

    def inner_node(self) -> InnerNode | None:
        """Reads a node up to its outcome. A leaf gives None."""
        tokens = self.tokens
        kind, start = tokens.next, tokens.offset
        if kind not in ("p", "c", "t"):
            raise tokens.unexpected("a node ('p', 'c' or 't')")
        tokens.advance()
        if tokens.string("the node's label in quotes"):
            self.remarks.left_out.add(NODE_LABELS)
        if kind == "t":
            return None
        if kind == "c":
            return self.information_set(None, start)
        player = tokens.integer("the player's number")
        if not 1 <= player <= len(self.players):
            cause = f"there is no player {player}: the header lists {len(self.players)}"
            raise tokens.error(cause, start)
        return self.information_set(player - 1, start)

    def information_set(self, owner: int | None, start: int) -> InnerNode:
        tokens = self.tokens
        number = tokens.integer("the information set's number")
        label = tokens.string("a label") if tokens.at_string else ""
        if label:
            self.remarks.left_out.add(SET_LABELS)
        node = self.moves(owner, start) if label or tokens.next == "{" else None
        if number not in self.draft.sets[owner]:
            if node is None:
                cause = f"{self.set_name(owner, number, label)} first appears without its moves"
                raise tokens.error(cause, start)
            self.draft.sets[owner][number], self.newest_set_label = node, label
            return node
        first = self.draft.sets[owner][number]
        if node not in (None, first):
            name, line = self.first_description_of_set(owner, number)
            cause = f"{name} is restated with moves that differ from line {line}"
            raise tokens.error(cause, start)
        if owner is not None and self.imperfection is None:
            name, line = self.first_description_of_set(owner, number)
            self.imperfection = ImperfectInformationError(
                tokens.source,
                tokens.line(start),
                f"imperfect information: {name} holds this node and the one on line {line}."
                " Backward induction needs perfect information.",
            )
        return first

    def afresh(self) -> "_Reader":
        """Keeping every place is costly, so those that a fault needs are found by reading again."""
        again = _Reader(Tokens(self.tokens.text, self.tokens.source), self.rescale, Remarks())
        again.imperfection = self.imperfection
        return again

    def first_description_of_set(self, owner: int | None, number: int) -> tuple[str, int]:
        """The set's name, and its line."""
        again = self.afresh()
        while number not in again.draft.sets[owner]:
            start = again.tokens.offset
            again.read_node()
        return self.set_name(owner, number, again.newest_set_label), self.tokens.line(start)

    def first_line_of_outcome(self, number: int) -> int:
        again = self.afresh()
        while not again.draft.outcomes.get(number):
            start = again.read_node()
        return self.tokens.line(start)

    def set_name(self, owner: int | None, number: int, label: str) -> str:
        whose = "chance" if owner is None else f"player {owner + 1} ({self.players[owner]!r})"
        return f"information set {number}{f' ({label!r})' if label else ''} of {whose}"

    def moves(self, owner: int | None, start: int) -> InnerNode:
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
            return Decision(owner, restored(names, self.originals))
        try:
            probabilities = distribution(odds, rescale=self.rescale)
        except InputError as error:
            raise tokens.error(str(error), start) from None
        if probabilities != tuple(odds):
            self.rescaled.append(start)
        return Chance(restored(names, self.originals), probabilities)

    def outcome(self) -> Leaf:
        tokens, outcomes = self.tokens, self.draft.outcomes
        start = tokens.offset
        number = tokens.integer("the outcome's number")
        payoffs = self.payoffs(start) if tokens.at_string or tokens.next == "{" else None
        if number == 0:
            if payoffs and any(payoffs):
                cause = "outcome 0 means no outcome, so it cannot pay; give it another number"
                raise tokens.error(cause, start)
            return self.draft.no_outcome
        if (first := outcomes.get(number)) is None:
            if payoffs is None:
                raise tokens.error(f"outcome {number} is used before its payoffs are given", start)
            outcomes.add(number, first := Leaf(payoffs))
        elif payoffs not in (None, first.payoffs):
            raise tokens.error(
                f"outcome {number} is restated with payoffs that differ from line"
                f" {self.first_line_of_outcome(number)}",
                start,
            )
        return first

    def payoffs(self, start: int) -> Payoffs:
        tokens = self.tokens
        if tokens.at_string and tokens.string("a label"):
            self.remarks.left_out.add(OUTCOME_LABELS)
        tokens.expect("{", "'{' and the payoffs")
        payoffs = []
        while not tokens.skip("}"):
            payoffs.append(tokens.number("a payoff or '}'"))
            tokens.skip(",")
        if len(payoffs) != len(self.players):
            raise tokens.error(payoff_count_fault(len(payoffs), len(self.players)), start)
        return tuple(payoffs)
