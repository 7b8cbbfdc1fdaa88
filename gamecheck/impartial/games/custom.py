"""The user's own game: a function from a position to its options."""

import ast
import re
import sys
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from typing import Any, Self, cast

from ..._runtime.user_code import describe_exception, function_in, load_module, split_reference
from ...errors import InputError
from ...games.impartial import LimitError
from ...games.numbers import MAX_DIGITS
from ..rules import Rules
from ..search import MoveRule
from ..typed_numbers import TOO_LARGE, parse_natural, quoted, split_items

_DEEPEST_NESTING = 100


class Custom(Rules):
    word, example_argument = "FILE.py", "NAME"
    place_in_lists = 100
    may_be_endless = True

    def __init__(self, reference: str) -> None:
        path, name = split_reference(reference)
        if not name:
            raise InputError(
                f"{reference}: name the function too, such as {path.name.rstrip(':')}:options"
            )
        self.name, self._function_name = reference, name
        self._function: MoveRule = function_in(load_module(path), path, name)

    @classmethod
    def parse(cls, text: str) -> Self | None:
        return cls(text) if re.search(r"\.py(:\w*)?$", text) else None

    def options(self, position: Hashable) -> Iterator[Hashable]:
        """The function's faults become bad input, with the position at which they happened."""
        name = self._function_name
        try:
            found = self._function(position)
            if isinstance(found, str) or not isinstance(found, Iterable):
                raise InputError(
                    f"{name}({position!r}) returned {found!r}, not the positions one move away. "
                    "Return a list of them, empty if there is no move"
                )
            yield from map(_frozen, found)
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            raise InputError(f"{name}({position!r}) failed: {describe_exception(error)}") from error

    def parse_position(self, text: str) -> Hashable:
        """Heaps, a Python literal, or else the text itself."""
        try:
            heaps = tuple(map(parse_natural, split_items(text)))
        except InputError:
            try:
                literal = ast.literal_eval(text.strip())
            except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                return text
            return _frozen(literal)
        is_lone_number = len(heaps) == 1 and not set(text) & set(",([{")
        return self._one_heap(heaps[0]) if is_lone_number else heaps

    def position_text(self, position: Hashable) -> str:
        """Exactly as the function gets it."""
        return repr(position)

    def picture(self, position: Hashable, winning: Sequence[Hashable]) -> None:
        return None

    def takes_a_number(self) -> bool:
        return self._one_heap(1) == 1

    def function_to_read(self) -> MoveRule:
        return self._function

    def _one_heap(self, size: int) -> Hashable:
        """The number itself, unless the function refuses its type and takes a tuple of one heap."""
        for position in (size, (size,)):
            try:
                with redirect_stdout(sys.stderr):
                    next(self.options(position), None)
            except InputError as refusal:
                if isinstance(refusal.__cause__, TypeError | AttributeError):
                    continue
            return position
        return size


def _frozen(position: Any, depth: int = 0) -> Hashable:
    """Lists and sets are welcome as positions, though a table needs them unchangeable."""
    if isinstance(position, int):
        if abs(position) >= TOO_LARGE:
            raise LimitError(f"a position has a number over the limit of {MAX_DIGITS:,} digits")
        return position
    if isinstance(position, list) or type(position) is tuple:
        if depth == _DEEPEST_NESTING:
            raise LimitError(f"a position is nested beyond the limit of {depth} levels")
        return tuple([_frozen(part, depth + 1) for part in position])
    if isinstance(position, set):
        return frozenset(position)
    try:
        hash(position)
    except TypeError:
        raise InputError(
            f"{quoted(repr(position))} cannot be a position: use numbers, text or tuples"
        ) from None
    return cast(Hashable, position)
