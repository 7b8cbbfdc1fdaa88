"""Reads the `.ef` files of gtdraw, whose words are TeX."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction

from ..errors import InputError
from ..games import Game
from ..games.numbers import parse_number
from ..games.plain import payoff_count_fault
from .sketches import CHANCE, Sketch, finished_game, hidden_information
from .text import FileError, Remarks

_THIN_SPACE = re.compile(r"\\[,!;:]|\\phantom\{[^{}]*\}")
_FRACTION = re.compile(r"\\[dt]?frac(?:\{([^{}]*)\}|(\d))(?:\{([^{}]*)\}|(\d))")
_LAST_WORD = re.compile(r"(.*?)[ =:]*(?:\(([^()]*)\)|\[([^][]*)\]|(?<=[ =:])([^ =:]*))")
_KEYWORDS = ("node", "player", "from", "move", "xshift", "arrow")

Fields = dict[str, str]


def _plain(word: str) -> str:
    """A fraction keeps apart from a digit before it, so that 1½ is not taken for 11/2."""
    word = _FRACTION.sub(lambda x: f" {x[1] or x[2]}/{x[3] or x[4]}", _THIN_SPACE.sub("", word))
    return re.sub(r"(?<=[(\[]) ", "", " ".join(word.replace("~", " ").split()))


def _number(word: str) -> Fraction:
    try:
        return parse_number(re.sub(r"^([-+]) ", r"\1", re.sub(r"[{}$]", "", _plain(word)).strip()))
    except InputError:
        raise InputError(f"'{word}' is not a number such as 3, -0.25 or \\frac{{4}}{{3}}") from None


def _with_probability(sketch: Sketch) -> None:
    with suppress(InputError):
        sketch.probability = _number(sketch.move)
        return
    if len(sketch.move) < 1000 and (parts := _LAST_WORD.fullmatch(sketch.move)):
        with suppress(InputError):
            sketch.probability = _number(parts[2] or parts[3] or parts[4] or "")
            sketch.move = parts[1] or sketch.move


def _player(word: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", word):
        raise InputError(f"expected a player's number, found {word!r}")
    return int(word) - 1


def _fields(words: list[str]) -> tuple[Fields, list[str]]:
    """What follows each keyword of a `level` line, and its payoffs."""
    fields, rest = {}, iter(words)
    for word in rest:
        if word == "payoffs":
            break
        if (keyword := word.partition(":")[0]) not in ("level", *_KEYWORDS):
            raise InputError(f"expected {', '.join(_KEYWORDS)} or payoffs; found {word!r}")
        fields[keyword] = next(rest, "")
    if not fields.get("node"):
        raise InputError("a level needs `node` and a name")
    return fields, list(rest)


class _Reader:
    def __init__(self, text: str, source: str) -> None:
        self.source, self.names = source, dict[int, str]()
        self.nodes: list[tuple[Sketch, Fields, list[str]]] = []
        self.sets: list[tuple[int, list[str]]] = []
        for line, content in enumerate(text.split("\n"), 1):
            with self.at(line):
                match re.split(r"(?<!\S)%", content, maxsplit=1)[0].split():
                    case []:
                        pass
                    case ["player", number, *named] if named[:1] in ([], ["name"]):
                        self.names[_player(number)] = _plain(" ".join(named[1:]))
                    case ["level", *_] as words:
                        fields, payoffs = _fields(words)
                        sketch = Sketch(line, _plain(fields.get("move", "")))
                        sketch.player = _player(fields["player"]) if "player" in fields else None
                        self.nodes.append((sketch, fields, payoffs))
                    case ["iset", *words]:
                        self.sets.append((line, words))
                    case _:
                        raise InputError("a line starts with `player N name`, `level` or `iset`")
        self._by_level = any("," in fields.get("from", "") for _, fields, _ in self.nodes)
        self._named = defaultdict[object, list[tuple[Sketch, bool]]](list)
        for sketch, fields, payoffs in self.nodes:
            with self.at(sketch.line):
                name = f"{fields['level']}," * self._by_level + fields["node"]
                self._named[self._key(name)].append((sketch, bool(payoffs)))

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise FileError(self.source, line, str(error)) from None

    def _key(self, name: str) -> object:
        level, comma, rest = name.partition(",")
        return (parse_number(level), rest) if self._by_level and comma else name

    def node(self, name: str) -> Sketch:
        """Leaves may share a name with any other node."""
        found = self._named[self._key(name)]
        inner = [sketch for sketch, is_a_leaf in found if not is_a_leaf or len(found) == 1]
        if len(inner) != 1:
            lines = " and ".join(str(sketch.line) for sketch, _ in found[:2])
            raise InputError(
                f"lines {lines} both name a node {name}" if found else f"there is no node {name}"
            )
        return inner[0]

    def root(self) -> Sketch:
        roots: list[Sketch] = []
        for sketch, fields, _ in self.nodes:
            with self.at(sketch.line):
                (self.node(fields["from"]).children if "from" in fields else roots).append(sketch)
        if len(roots) != 1:
            cause = "this node has no `from`, so the file draws several trees; keep one"
            line = roots[1].line if roots else None
            raise FileError(self.source, line, cause if roots else "no node is the root")
        reached = set(roots[0].walk())
        if stray := next((sketch for sketch, _, _ in self.nodes if sketch not in reached), None):
            raise FileError(self.source, stray.line, "following `from` here goes round in a circle")
        return roots[0]

    def name_the_movers(self) -> None:
        for line, words in self.sets:
            with self.at(line):
                at = words.index("player") if "player" in words else len(words)
                player = _player("".join(words[at + 1 : at + 2])) if words[at:] else None
                members = list(dict.fromkeys(map(self.node, words[:at] + words[at + 2 :])))
                for sketch in members if player is not None else ():
                    if sketch.player not in (None, player):
                        raise InputError(f"line {sketch.line} gives this node to another player")
                    sketch.player = player
            if members[1:] and any(sketch.player != CHANCE for sketch in members):
                raise hidden_information(
                    self.source, members[1].line, members[0].line, len(self.nodes)
                )


def parse_ef(text: str, source: str, rescale: bool, remarks: Remarks) -> Game:
    reader = _Reader(text, source)
    reader.name_the_movers()
    root, players = reader.root(), next((len(x) for _, _, x in reader.nodes if x), 0)
    for sketch, _, payoffs in reader.nodes:
        with reader.at(sketch.line):
            if payoffs and sketch.children:
                raise InputError("this node has both moves and payoffs; keep payoffs on the leaves")
            if payoffs and len(payoffs) != players:
                raise InputError(payoff_count_fault(len(payoffs), players))
            if sketch.children and players and (sketch.player or 0) >= players:
                raise InputError(f"this node's player has no payoffs: the leaves give {players}")
            sketch.payoffs = tuple(map(_number, payoffs)) or None
            for child in sketch.children if sketch.player == CHANCE else ():
                _with_probability(child)
    names = [reader.names.get(player) or str(player + 1) for player in range(players)]
    return finished_game(root, names, "", source, rescale, remarks)
