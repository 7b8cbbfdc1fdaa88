"""Natural numbers and Nim positions as 64-bit words."""

from collections.abc import Callable
from functools import reduce
from operator import add

import z3

from ...games.words import counted
from .base import Formula, Instance, OnePerSize, Term

BITS = 64
# The spare bits stay clear, so Z3's signed `<` and wrapping `+` mean what they do for integers.
_WIDTH = BITS + 8


def word(name: str) -> Term:
    return z3.BitVec(name, _WIDTH)


def is_word(number: Term) -> Formula:
    return z3.And(number >= 0, number < 2**BITS)


def digit_sum(*numbers: Term | int) -> Term:
    """The nim-sum by its definition: each column of digits is added modulo 2."""
    words = [z3.BitVecVal(n, _WIDTH) if isinstance(n, int) else n for n in numbers or [0]]
    columns = ([z3.Extract(place, place, w) for w in words] for place in reversed(range(_WIDTH)))
    return z3.Concat(*(reduce(add, digits) for digits in columns))


def has_top_bit_of(number: Term, other: Term) -> Formula:
    """Whether `number` has a 1 in the highest place where `other` has one."""
    answer = z3.BoolVal(False)
    for place in range(BITS):
        one_there = z3.Extract(place, place, number) == 1
        answer = z3.If(z3.Extract(place, place, other) == 1, one_there, answer)
    return answer


def _instance(
    subject: object, numbers: list[Term], shape: Callable[[list[int]], object]
) -> Instance:
    def decode(model: z3.ModelRef) -> object:
        return shape([model.eval(n, model_completion=True).as_long() for n in numbers])

    return Instance(subject, decode, list(map(is_word, numbers)))


class Words(OnePerSize):
    """Named natural numbers below 2⁶⁴."""

    in_order_of_size = False
    size_limit = 0

    def __init__(self, *names: str) -> None:
        super().__init__(up_to=0)
        self.names = names

    def instance(self, member: int) -> Instance:
        words = {name: word(name) for name in self.names}
        return _instance(words, list(words.values()), lambda n: dict(zip(words, n, strict=True)))

    def scope(self, size: int) -> str:
        return f"all {', '.join(self.names)} below 2^{BITS}"


class WordHeaps(OnePerSize):
    """Tuples of heaps below 2⁶⁴, by the number of heaps."""

    in_order_of_size = False

    def instance(self, member: int) -> Instance:
        heaps = [word(f"heap{index}") for index in range(member)]
        return _instance(tuple(heaps), heaps, tuple)

    def scope(self, size: int) -> str:
        return f"up to {counted(size, 'heap')}, each below 2^{BITS}"
