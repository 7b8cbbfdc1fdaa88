"""From a formula's text to its tree. Python parses the text, and nothing in it is ever run."""

import ast
import warnings
from collections.abc import Set
from contextlib import suppress

from ...errors import InputError
from .expressions import Formula, Node, Undefined, value_of

LETTERS = "abcdefghijklm"
_EXAMPLE = 'Examples: "n % 7 in (0, 2)", "a ^ b ^ c == 0"'
_DEEPEST = 100
_MOST_BITS = 4096
_HEAP_BITS = 64
"""What a heap counts for, in judging how long a formula's numbers can grow."""

_SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Pow: "**",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.BitXor: "^",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.And: "and",
    ast.Or: "or",
    ast.Not: "not",
    ast.USub: "negative",
    ast.Invert: "~",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
}
_FUNCTIONS = ("abs", "isqrt", "max", "min")
_HINTS = {
    "&&": "Write `and` for &&. ",
    "||": "Write `or` for ||. ",
    "⊕": "Write ^ for ⊕. ",
    " xor ": "Write ^ for xor. ",
    " mod ": "Write % for mod. ",
    " = ": "Write == to compare. ",
}


def parse_formula(text: str, heaps: int | tuple[str, ...] | None = None) -> Formula:
    """Unless their names or number are given, there are as many heaps as it has letters."""
    reader = _Reader(text := " ".join(text.split()))
    root = reader.number(tree := _syntax(text), 0)
    names = heaps if isinstance(heaps, tuple) else heap_names(heaps, reader.letters)
    return Formula(text, root, names, tree)


def letters_in(text: str | None, option: str = "") -> set[str]:
    """A fault in the text is blamed on the `option`, if there is one."""
    if text is None:
        return set()
    reader = _Reader(text := " ".join(text.split()))
    try:
        reader.number(_syntax(text), 0)
    except InputError as fault:
        raise InputError(f"{option}: {fault}" if option else str(fault)) from None
    return reader.letters


def _syntax(text: str) -> ast.expr:
    if not text:
        raise InputError(f"the formula is empty. {_EXAMPLE}")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError) as error:
        column = getattr(error, "offset", None) or len(text)
        cause = getattr(error, "msg", str(error)).partition(". ")[0].partition(";")[0]
        hint = "".join(advice for sign, advice in _HINTS.items() if sign in text)
        raise InputError(f"formula, column {column}: {cause}. {hint}{_EXAMPLE}") from None
    except (RecursionError, MemoryError):
        raise InputError(f"the formula is nested more than {_DEEPEST} deep") from None


def heap_names(heaps: int | None, used: Set[str] = frozenset()) -> tuple[str, ...]:
    if heaps is not None and not 1 <= heaps <= len(LETTERS):
        raise InputError(f"a formula can have from 1 to {len(LETTERS)} heaps, not {heaps}")
    if "n" in used and (len(used) > 1 or heaps not in (None, 1)):
        raise InputError(f"n is for a single heap; call several heaps a, b, c… {_EXAMPLE}")
    if "n" in used or (not used and heaps in (None, 1)):
        return ("n",)
    needed = max((LETTERS.index(letter) + 1 for letter in used), default=1)
    if heaps is None and needed > len(used):
        skipped = min(set(LETTERS) - used)
        raise InputError(
            f"the formula has {max(used)} but no {skipped}. Name the heaps a, b, c… in order,"
            f" or give --heaps {needed}"
        )
    if heaps is not None and needed > heaps:
        last = LETTERS[heaps - 1]
        raise InputError(f"the formula has {max(used)}, but the game's last heap is {last}")
    return tuple(LETTERS[: heaps or needed])


class _Reader:
    def __init__(self, text: str) -> None:
        self._source = text.encode()
        self.letters: set[str] = set()

    def _text(self, tree: ast.expr) -> str:
        return self._source[tree.col_offset : tree.end_col_offset].decode()

    def _refusal(self, tree: ast.expr, cause: str) -> InputError:
        column, text = len(self._source[: tree.col_offset].decode()) + 1, self._text(tree)
        shown = text if len(text) <= 60 else text[:60] + "…"
        return InputError(f"formula, column {column}: `{shown}` {cause}. {_EXAMPLE}")

    def number(self, tree: ast.expr, depth: int) -> Node:
        """A node whose value is an integer or a truth value, worked out now if it is constant."""
        if depth > _DEEPEST:
            raise InputError(f"the formula is nested more than {_DEEPEST} deep")
        node = self._operation(tree, depth + 1)
        if _bits(node) > _MOST_BITS:
            raise self._refusal(
                tree, f"is too large: numbers may have up to {_MOST_BITS} binary digits"
            )
        if node.parts and all(part.kind == "number" for part in node.parts):
            # An undefined constant is no fault if a short circuit always skips it.
            with suppress(Undefined):
                return Node("number", node.text, number=int(value_of(node, {})))
        return node

    def _operation(self, tree: ast.expr, depth: int) -> Node:
        text = self._text(tree)

        def made(kind: str, *parts: ast.expr) -> Node:
            return Node(kind, text, tuple(self.number(part, depth) for part in parts))

        match tree:
            case ast.Constant(int(number)):
                return Node("number", text, number=int(number))
            case ast.Constant(float()):
                raise self._refusal(
                    tree, "is a float, which is not exact; use integers, as in 10**15"
                )
            case ast.Name(name) if len(name) == 1 and name in LETTERS + "n":
                self.letters.add(name)
                return Node("heap", name)
            case ast.Name():
                raise self._refusal(
                    tree, "is no heap: write n for one heap, and a, b, c… for several"
                )
            case ast.BinOp(op=ast.Div()):
                raise self._refusal(
                    tree, "would be a float, which is not exact; write // to round down"
                )
            case ast.BinOp(left, op, right) if type(op) in _SIGNS:
                node = made(_SIGNS[type(op)], left, right)
                last = node.parts[1]
                if node.kind in ("**", "<<", ">>") and (last.kind != "number" or last.number < 0):
                    raise self._refusal(tree, f"needs a constant natural number after {node.kind}")
                return node
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.number(operand, depth)
            case ast.UnaryOp(op, operand):
                return made(_SIGNS[type(op)], operand)
            case ast.BoolOp(op, values):
                return made(_SIGNS[type(op)], *values)
            case ast.IfExp(test, body, orelse):
                return made("if", test, body, orelse)
            case ast.Compare():
                return self._chain(tree, depth)
            case ast.Call(ast.Name("abs" | "isqrt" as name), [argument], []):
                return made(name, argument)
            case ast.Call(ast.Name("min" | "max" as name), arguments, []):
                if len(arguments) == 1 and isinstance(arguments[0], ast.Tuple | ast.List):
                    arguments = arguments[0].elts
                if len(arguments) < 2:
                    raise self._refusal(tree, "needs two numbers or more")
                return made(name, *arguments)
            case ast.Call(ast.Name(name)) if name not in (*_FUNCTIONS, "range"):
                known = f"calls an unknown function; there are {', '.join(_FUNCTIONS)}"
                raise self._refusal(tree, known)
            case ast.Tuple() | ast.List() | ast.Set() | ast.Call(ast.Name("range")):
                raise self._refusal(
                    tree, "stands where a number is needed; a collection goes after `in`"
                )
        raise self._refusal(tree, "cannot be part of a formula")

    def _chain(self, tree: ast.Compare, depth: int) -> Node:
        if not all(type(op) in _SIGNS for op in tree.ops):
            raise self._refusal(tree, "uses `is`; compare numbers with == or !=")
        links = tuple(_SIGNS[type(op)] for op in tree.ops)
        if any(link.endswith("in") for link in links[:-1]):
            raise self._refusal(tree, "goes on comparing after `in`; put the `in` test in brackets")
        *first, last = tree.left, *tree.comparators
        parts = [self._comparable(each, depth) for each in first]
        if links[-1].endswith("in"):
            end = self._collection(last, depth)
            compared = [*parts, *end.parts]
        else:
            end = self._comparable(last, depth)
            compared = [*parts, end]
        lengths = {len(part.parts) if part.kind == "tuple" else None for part in compared}
        if len(lengths) > 1:
            raise self._refusal(tree, "compares things of different lengths")
        if lengths != {None} and not set(links) <= {"==", "!=", "in", "not in"}:
            raise self._refusal(tree, "orders tuples, which can only be tested with ==, != or `in`")
        return Node("chain", self._text(tree), (*parts, end), links=links)

    def _comparable(self, tree: ast.expr, depth: int) -> Node:
        if isinstance(tree, ast.Tuple):
            return Node("tuple", self._text(tree), tuple(self.number(x, depth) for x in tree.elts))
        return self.number(tree, depth)

    def _collection(self, tree: ast.expr, depth: int) -> Node:
        text = self._text(tree)
        match tree:
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                return Node("tuple", text, tuple(self._comparable(item, depth) for item in items))
            case ast.Call(ast.Name("range"), arguments, []) if 1 <= len(arguments) <= 3:
                parts = [self.number(argument, depth) for argument in arguments]
                if len(parts) == 1:
                    parts.insert(0, Node("number", "0"))
                if len(parts) == 2:
                    parts.append(Node("number", "1", number=1))
                if parts[2].kind != "number" or parts[2].number < 1:
                    raise self._refusal(tree, "needs a constant step of at least 1")
                return Node("range", text, tuple(parts))
        raise self._refusal(
            tree, "cannot follow `in`; write (0, 2), or (0,) for one number, or range(3)"
        )


def _bits(node: Node) -> int:
    """About how many binary digits the value can have."""
    match node.kind, node.parts:
        case "number", _:
            return node.number.bit_length()
        case "heap", _:
            return _HEAP_BITS
        case "*", (left, right):
            return _bits(left) + _bits(right)
        case "**", (base, exponent):
            return max(1, _bits(base) - (base.kind == "number")) * exponent.number
        case "<<" | ">>", (shifted, places):
            return _bits(shifted) + places.number
    return max(map(_bits, node.parts), default=0)
