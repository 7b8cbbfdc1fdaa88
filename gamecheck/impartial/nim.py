"""Nim, misère Nim and Moore's Nim, by their binary columns."""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations
from operator import xor

from ..games.heaps import Heaps, with_heap
from .verdict import Verdict, outcome_of

_MOST_COLUMNS = 32
_LONGEST_LABEL = 24


def nim_verdict(heaps: Heaps) -> Verdict:
    total = reduce(xor, heaps)
    why = [*_nim_columns(heaps), "", *_bouton_text(total)]
    cites = ["bouton.theorem", "bouton.winning-move", "grundy.sum"] if total else ["bouton.theorem"]
    return Verdict(outcome_of(total), total, _balancing_moves(heaps, total), why, cites)


def misere_nim_verdict(heaps: Heaps) -> Verdict:
    total = reduce(xor, heaps)
    large = [index for index, heap in enumerate(heaps) if heap > 1]
    ones = heaps.count(1)
    cites = ["misere-nim.theorem"]
    if not large:
        why = [
            "No heap is over 1, so each move takes a whole heap, and who takes the last loses.",
            f"That is P exactly when the heaps of 1 are odd in number; there are {ones}.",
        ]
        takes = (with_heap(heaps, index, 0) for index, heap in enumerate(heaps) if heap)
        return Verdict("P" if total else "N", None, () if total else takes, why, cites)
    if len(large) == 1:
        left = 1 - ones % 2
        why = [
            f"Only one heap is over 1. Cutting it to {left} leaves an odd number of heaps of 1,",
            "so the opponent takes the last counter.",
        ]
        return Verdict("N", None, [with_heap(heaps, large[0], left)], why, cites)
    why = [*_nim_columns(heaps), "", "Two heaps or more are over 1, so play is as in normal Nim."]
    moves = _balancing_moves(heaps, total)
    return Verdict(outcome_of(total), None, moves, [*why, *_bouton_text(total)], cites)


def moore_verdict(heaps: Heaps, at_most: int) -> Verdict:
    modulus = at_most + 1
    sums = [total % modulus for total in _column_sums(heaps)]
    why = [*_columns(heaps, sums, f"sum mod {modulus}"), ""]
    if not any(sums):
        why.append(f"Every column sums to a multiple of {modulus}, and any move spoils that.")
        return Verdict("P", 0, (), why, ["moore.theorem"])
    why.append(f"Not every column sums to a multiple of {modulus}. A winning move makes them all.")
    value = sum(heaps) if len(heaps) - heaps.count(0) <= at_most else None
    if value:
        why.append("One move can leave any smaller total, so the total is the Grundy value.")
    return Verdict("N", value, _moore_moves(heaps, at_most), why, ["moore.theorem"])


def _balancing_moves(heaps: Heaps, total: int) -> Iterator[Heaps]:
    return (with_heap(heaps, at, h ^ total) for at, h in enumerate(heaps) if h ^ total < h)


def _bouton_text(total: int) -> list[str]:
    if not total:
        return ["The nim-sum is 0: every column is even, and any move makes some column odd."]
    return [
        f"The nim-sum z is {total}, not 0. A winning move makes every column even:",
        "it takes a heap h with a 1 in the leftmost odd column down to h ⊕ z.",
    ]


def _moore_moves(heaps: Heaps, at_most: int) -> Iterator[Heaps]:
    """Settles the columns from the left. By Moore's proof, every start can be completed."""
    width = max(heaps).bit_length()
    choices = [_settle_column(heaps, heaps, width - 1, at_most)]
    while choices:
        partial = next(choices[-1], None)
        if partial is None:
            choices.pop()
        elif len(choices) == width:
            yield partial
        else:
            choices.append(_settle_column(heaps, partial, width - len(choices) - 1, at_most))


def _settle_column(heaps: Heaps, partial: Heaps, column: int, at_most: int) -> Iterator[Heaps]:
    """A heap that is already cut may take either digit. Another may drop a 1, and so be cut."""
    bit = 1 << column
    cut = [at for at, heap in enumerate(heaps) if partial[at] != heap]
    ones = [at for at, heap in enumerate(heaps) if partial[at] == heap and heap & bit]
    for drops in range(min(at_most - len(cut), len(ones)) + 1):
        raises = (drops - len(ones)) % (at_most + 1)
        if raises > len(cut):
            continue
        for dropped in combinations(ones, drops):
            for raised in combinations(cut, raises):
                settled = list(partial)
                for at in dropped:
                    settled[at] &= -2 * bit
                for at in raised:
                    settled[at] |= bit
                yield tuple(settled)


def _column_sums(heaps: Heaps) -> list[int]:
    width = max(max(heaps).bit_length(), 1)
    return [column.count("1") for column in zip(*(f"{h:0{width}b}" for h in heaps), strict=True)]


def _nim_columns(heaps: Heaps) -> list[str]:
    return _columns(heaps, [total % 2 for total in _column_sums(heaps)], "nim-sum")


def _columns(heaps: Heaps, sums: Sequence[int], title: str) -> list[str]:
    """The heaps in binary, over their sums. Of many columns, those where the sums first fail."""
    width = len(sums)
    first_failure = next((at for at, total in enumerate(sums) if total), 0)
    start = max(min(first_failure, width - _MOST_COLUMNS), 0)
    stop = min(start + _MOST_COLUMNS, width)
    rows: list[tuple[str, Sequence[object]]] = [(_label(h), f"{h:0{width}b}") for h in heaps]
    rows.append((title, sums))
    margin, cell = max(len(label) for label, _ in rows), len(str(max(sums)))
    before, after = "… " if start else "", " …" if stop < width else ""
    lines = [
        f"  {label:>{margin}}  {before}{' '.join(f'{d:>{cell}}' for d in row[start:stop])}{after}"
        for label, row in rows
    ]
    lines.insert(-1, " " * (margin + 4) + "─" * (len(lines[0]) - margin - 4))
    if stop - start < width:
        lines.append(f"  (columns {start + 1} to {stop} of {width})")
    return lines


def _label(heap: int) -> str:
    digits = str(heap)
    return digits if len(digits) <= _LONGEST_LABEL else f"{digits[:8]}…{digits[-8:]}"
