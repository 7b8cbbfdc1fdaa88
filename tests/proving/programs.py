"""Random predicates in the Python that the reader knows, many of which can raise."""

from random import Random

PREAMBLE = """
from fractions import Fraction
from functools import reduce
from operator import xor
from gamecheck import suppose
from gamecheck.games import *
NIM, TAKING = ImpartialGame(nim), ImpartialGame(subtraction([1, 3]))
LIMIT, TABLE = 3, (4, -1, 0)

def total(items):
    return items[0] + total(items[1:]) if items else 0

def digits(n, base=2):
    if n == 0:
        return 0
    return n % 2 + digits(n // 2)

def backwards(items):
    return backwards(items[1:]) + items[:1] if len(items) > 0 else ()

def depth(game, at=0):
    if isinstance(game.nodes[at], Leaf):
        return 0
    return 1 + max(depth(game, child) for child in game.children[at])

def paid(game, who, at=0):
    node = game.nodes[at]
    if not node.moves:
        return node.payoffs[who]
    pick = max if node.player == who else min
    return pick([paid(game, who, child) for child in game.children[at]])
"""

ON_LISTS = {
    "int": [
        *("{int} + {int}", "{int} - {int}", "{int} * {small}", "{int} // {int}", "{int} % {int}"),
        *("-{int}", "~{int}", "abs({int})", "{int} ^ {int}", "{int} & {int}", "{int} | {int}"),
        *("{int} >> {small}", "{int} << {small}", "{int} ** {small}", "({int}).bit_length()"),
        *("len({list})", "sum({list})", "max({list})", "min({list}, default={int})"),
        *("max({int}, {int})", "{list}[{small}]", "{list}[{int}]", "{list}.count({int})"),
        *("{int} if {bool} else {int}", "{int} or {int}", "{int} and {int}", "{bool} + {int}"),
        *("sum({new:int} for {new} in {list} if {new:bool})", "nim_sum(*{list})", "total({list})"),
        *("max({new:int} for {new} in {list} if {new:bool})", "reduce(xor, {list}, {int})"),
        *("sum({new:int} for {new} in range({small}, {int} % 6))", "digits({int})", "LIMIT"),
        *(
            "divmod({int}, {int})[1]",
            "TABLE[{int}]",
            "NIM.grundy({heaps})",
            "TAKING.grundy({heaps})",
        ),
        *("len(NIM.winning_moves({heaps}))", "sum(i * x for i, x in enumerate({list}))"),
        *("sum(x - y for x in {list} for y in {list})", "min({int}, {int}, key=abs)"),
    ],
    "bool": [
        *("{int} < {int}", "{int} <= {int} < {int}", "{int} == {int}", "{int} != {int}"),
        *("not {int}", "not {list}", "{bool} and {bool}", "{bool} or {bool}", "{bool} == {bool}"),
        *("{int} in {list}", "{int} not in range({int}, {int})", "{list} == {list}"),
        *("all({new:bool} for {new} in {list})", "any({new:int} for {new} in {list})"),
        *("({int}, {int}) < ({int}, {int})", "{bool} ^ {bool}", "list({list}) == {list}"),
        *("Fraction({int}, {int}) < {int}", "NIM.outcome({heaps}) == 'P'", "{int} in {{1, 2}}"),
        *("{int} in range({int}, {int}, 3)", "any({new:bool} for {new} in set({list}))"),
        *(
            "{heaps} in NIM.winning_moves({heaps})",
            "TAKING.winning_moves(({small},)) == [({small},)]",
        ),
    ],
    "list": [
        *(
            "{list} + {list}",
            "({int}, {int})",
            "({int},)",
            "()",
            "{list}[{small}:]",
            "{list}[::-1]",
        ),
        *("{list}[:{small}]", "{list}[{int}:{int}]", "tuple(sorted({list}))", "backwards({list})"),
        *("tuple({new:int} for {new} in {list} if {new:bool})", "{list} if {bool} else {list}"),
        *("(*{list}, {int})", "({int},) * {small}", "tuple(reversed({list}))", "TABLE"),
        "tuple(sorted({list}, reverse=True))",
        *("tuple(range({int} % 7, {small}, -2))", "tuple(range({small}, {int} % 9, {int}))"),
    ],
    "heaps": ["tuple(x % 4 for x in xs[:3])", "({small} + 1, {small} + 2)", "({int} % 5,)"],
}
ON_TREES = {
    "int": [
        *("{int} + {int}", "{int} - {int}", "len(game.leaves)", "len(game.nodes)", "game.length"),
        *("len(game.players)", "len(game.children[0])", "len(game.decisions({small}))"),
        *("count_strategies(game, {small})", "count_reduced_strategies(game, {small})"),
        *("count_profiles(game)", "depth(game)", "game.nodes[0].player", "len(game.decisions())"),
        *("sum(len(node.moves) for node in game.nodes)", "max(map(len, game.children))"),
        "sum(depth(game, at) for at, node in enumerate(game.nodes) if isinstance(node, Decision))",
        "sum(len(game.subgame(at).leaves) for at in game.children[0])",
    ],
    "real": [
        *("backward_induction(game).payoffs[{small}]", "play(game, profile)[{small}]", "{int}"),
        *("play(game, backward_induction(game).profile)[{small}]", "paid(game, {small})"),
        *("max(p[{small}] for p in game.leaves.values())", "sum(map(sum, game.leaves.values()))"),
        *("min(play(game, profile))", "{real} - {real}", "game.leaves[0][{small}] / {real}"),
        *("max(game.leaves.values())[{small}]", "min(game.leaves.values())[{small}]"),
    ],
    "bool": [
        *(
            "{int} < {int}",
            "{real} <= {real}",
            "{real} == {real}",
            "{bool} and {bool}",
            "not {bool}",
        ),
        *("game.has_chance", "0 in game.leaves", "isinstance(game.nodes[0], (Leaf, Chance))"),
        *("play(game, profile) in game.leaves.values()", "game.nodes[0].moves != ()"),
        *("all(a > b for a, b in game.leaves.values())", "any(not c for c in game.children)"),
        *("backward_induction(game).payoffs == play(game, profile)", "{bool} or {bool}"),
    ],
}
STATEMENTS = [
    "a = {int}",
    "a, b = b, {int}",
    "a, *rest = {list}\nb += len(rest)",
    "*_, a, b = {list}",
    "xs = {list}",
    "b -= {int}",
    "if {bool}:\n    a = {int}\nelif {bool}:\n    return {bool}\nelse:\n    b = {int}",
    "if {int}:\n    suppose({bool})",
    "suppose({bool} or {bool}, 'something')",
    "for {new} in {list}:\n    a += {new:int}",
    "for {new} in {list}:\n    if {new:bool}:\n        b = b ^ {new}",
    "for {new} in {list}:\n    if {new} > a:\n        a = {new}",
    "for {new} in {list}:\n    a, b = b - {new}, {new:int} % 9",
    "for {new} in range({int} % 5):\n    a = 2 * a + {new}",
    "for {new} in {list}:\n    if {new:bool}:\n        return {bool}",
    "while a > 0:\n    b += a % 2\n    a //= 2",
    "b = b % 7\nwhile b < 5:\n    a, b = a - b, b + 1",
    "ys = list(xs)\nfor {new} in {list}:\n    if {new:bool}:\n"
    "        ys.append({new:int})\nxs = tuple(ys)",
    "ys = [a, b, 1]\nys[{small}] -= {int}\nif {bool}:\n    ys[{int}] = 0\na, b, _ = ys",
    "for {new} in (a, b, 2):\n    if {new:bool}:\n        break\n    a += {new}",
    "for {new} in {list}:\n    if {new:bool}:\n        continue\n    b -= {new}",
    "def some():\n    yield a\n    if {bool}:\n        return\n"
    "    yield from {list}\nxs = tuple(some())",
    "def inner(k):\n    return k + a\na = {int}\nb = inner({int})",
]


class Writer(dict):
    def __init__(self, random, grammar, depth, names):
        self.random, self.grammar, self.depth, self.names = random, grammar, depth, names

    def filled(self, template):
        new = f"v{len(self.names)}"
        inner = Writer(self.random, self.grammar, self.depth - 1, [*self.names, new])
        for kind in ("int", "bool"):
            while (hole := f"{{new:{kind}}}") in template:
                template = template.replace(
                    hole, inner[kind].replace("{", "{{").replace("}", "}}"), 1
                )
        deeper = Writer(self.random, self.grammar, self.depth - 1, self.names)
        return template.replace("{new}", new).format_map(deeper)

    def __missing__(self, kind):
        pick = self.random.choice
        if kind == "small":
            return pick(["0", "0", "1", "1", "2", "(-1)"])
        if self.depth <= 0 or self.random.random() < 0.15:
            if kind == "int":
                return pick([*self.names, *self.names[-1:], "0", "2", "(-3)"])
            if kind == "list":
                return "xs"
        return f"({self.filled(pick(self.grammar[kind]))})"


def on_lists(seed):
    random = Random(seed)
    writer = Writer(random, ON_LISTS, 2, ["a", "b"])
    lines = [writer.filled(random.choice(STATEMENTS)) for _ in range(random.randint(0, 3))]
    body = "\n".join([*lines, writer.filled("return {bool}")]).replace("\n", "\n    ")
    return f"def predicate{seed}(a, b, xs):\n    {body}\n"


def on_trees(seed):
    body = Writer(Random(seed), ON_TREES, 2, []).filled("{bool}")
    return f"def predicate{seed}(game, profile):\n    return {body}\n"
