"""Reads Gambit's `.gbt`, and the XML of Game Theory Explorer."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from xml.parsers import expat

from ..errors import InputError, did_you_mean
from ..games import Game, Payoffs
from ..games.numbers import parse_number
from .sketches import CHANCE, Sketch, finished_game, hidden_information
from .text import FileError, Remarks, line_at

_STRATEGIC_FORM = "this is a strategic form, and a game tree is needed"
_PARTS, _OF_PLAY = ("node", "outcome", "payoff"), {"move", "prob", "player", "value"}
_DECLARATION = re.compile(r"\A(\s*+)<\?xml\s[^>\n]*+>")
_OWN_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)\w++;")


def efg_inside(text: str, source: str) -> str:
    """On its own lines. Gambit does not escape it, so the whole need not be well-formed XML."""
    before, opening, rest = text.partition("<efgfile>")
    if not opening:
        cause = _STRATEGIC_FORM if "<nfgfile>" in text else "there is no <efgfile>, so no game"
        raise FileError(source, line_at(text, max(0, text.find("<nfgfile>"))), cause)
    efg, closing, _ = rest.partition("</efgfile>")
    if not closing:
        raise FileError(source, line_at(text, len(before)), "this <efgfile> is never closed")
    return "\n" * before.count("\n") + efg


@dataclass(eq=False)
class _Element:
    tag: str
    attributes: dict[str, str]
    line: int
    children: list["_Element"] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    def all(self, *tags: str) -> list["_Element"]:
        return [child for child in self.children if child.tag in tags]


def _document(text: str, source: str) -> _Element:
    """expat fetches nothing unless it is given a handler to do so."""
    parser, path = expat.ParserCreate(), [_Element("", {}, 1)]

    def enter(tag: str, attributes: dict[str, str]) -> None:
        path[-1].children.append(element := _Element(tag, attributes, parser.CurrentLineNumber))
        path.append(element)

    def refuse_entities(*doctype: object) -> None:
        if doctype[-1] or _OWN_ENTITY.search(text):
            cause = "entities and other declarations are not read; remove the <!DOCTYPE>"
            raise FileError(source, parser.CurrentLineNumber, cause)

    parser.StartElementHandler, parser.EndElementHandler = enter, lambda _: path.pop()
    parser.CharacterDataHandler = lambda piece: path[-1].pieces.append(piece)
    parser.StartDoctypeDeclHandler = refuse_entities
    try:
        parser.Parse(_DECLARATION.sub(r"\1", text), True)
    except expat.ExpatError as error:
        cause = f"this is not valid XML: {expat.ErrorString(error.code)}"
        raise FileError(source, error.lineno, cause) from None
    return path[0].children[0]


def parse_gte(text: str, source: str, rescale: bool, remarks: Remarks) -> Game:
    top = _document(text, source)
    forms = [top] if top.tag == "extensiveForm" else top.all("extensiveForm")
    if len(roots := [root for form in forms for root in form.all("node", "outcome")]) != 1:
        is_a_table = top.tag == "strategicForm" or top.all("strategicForm")
        cause = f"expected one tree in <extensiveForm>, and found {len(roots)}"
        raise FileError(source, top.line, _STRATEGIC_FORM if is_a_table and not roots else cause)
    reader = _Reader(top, roots[0], source)
    title = "".join(each.text for each in top.all("gameDescription"))
    return finished_game(reader.tree(), reader.players, title, source, rescale, remarks)


def _nodes_under(root: _Element) -> Iterator[_Element]:
    pending = [root]
    while pending:
        yield (element := pending.pop())
        pending += reversed(element.all("node", "outcome"))


class _Reader:
    def __init__(self, top: _Element, root: _Element, source: str) -> None:
        self._nodes, self._source = list(_nodes_under(root)), source
        listed = [player for each in top.all("players") for player in each.all("player")]
        listed.sort(key=lambda player: player.attributes.get("playerId", "").zfill(20))
        self.players = [player.text for player in listed] or self._players_named()
        self._numbers = {name: n for n, name in enumerate(self.players)}
        if len(self._numbers) < len(self.players):
            raise FileError(source, listed[0].line, "two players have one name; rename one")

    def _players_named(self) -> list[str]:
        """In order of appearance, unless they are numbers."""
        parts = (part for node in self._nodes for part in (node, *node.all("payoff")))
        names = dict.fromkeys(x.attributes["player"] for x in parts if "player" in x.attributes)
        are_numbers = all(map(str.isdigit, names))
        return sorted(names, key=lambda name: name.zfill(20)) if are_numbers else list(names)

    def _player(self, element: _Element) -> int:
        if (name := element.attributes.get("player", "")) not in self._numbers:
            cause = f"{name!r} is not one of the players.{did_you_mean(name, self.players)}"
            raise FileError(self._source, element.line, cause)
        return self._numbers[name]

    def _number(self, element: _Element, text: str) -> Fraction:
        try:
            return parse_number(text.strip())
        except InputError as error:
            raise FileError(self._source, element.line, str(error)) from None

    def _movers(self) -> dict[_Element, int]:
        """One node of an information set may name the player for all."""
        named = {x: self._player(x) for x in self._nodes if "player" in x.attributes}
        owners = {x.attributes["iset"]: x for x in reversed(named) if "iset" in x.attributes}
        for node in self._nodes:
            if (first := owners.get(node.attributes.get("iset", ""), node)) is not node:
                raise hidden_information(self._source, node.line, first.line, len(self._nodes))
        return named

    def _payoffs(self, node: _Element) -> Payoffs | None:
        own = node.all("payoff")
        paid = {self._player(x): self._number(x, x.attributes.get("value", x.text)) for x in own}
        if own and not len(own) == len(paid) == len(self.players):
            cause = f"give one payoff for each of the {len(self.players)} players"
            raise FileError(self._source, node.line, cause)
        return tuple(paid[player] for player in sorted(paid)) or None

    def _require_known_parts(self, node: _Element) -> None:
        """To skip one would drop a move or a payoff."""
        for part in node.children:
            if part.tag not in _PARTS and (part.children or part.attributes.keys() & _OF_PLAY):
                cause = f"a node holds no <{part.tag}>.{did_you_mean(part.tag.lower(), _PARTS)}"
                raise FileError(self._source, part.line, cause)

    def tree(self) -> Sketch:
        movers, sketches = self._movers(), dict[_Element, Sketch]()
        for node in reversed(self._nodes):
            self._require_known_parts(node)
            odds = node.attributes.get("prob")
            sketches[node] = Sketch(
                node.line,
                node.attributes.get("move") or odds or "",
                None if odds is None else self._number(node, odds),
                movers.get(node, CHANCE),
                self._payoffs(node),
                [sketches.pop(child) for child in node.all("node", "outcome")],
            )
        return sketches[self._nodes[0]]
