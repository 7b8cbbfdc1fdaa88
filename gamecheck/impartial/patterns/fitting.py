"""The shortest formula found that gives every label of a sample."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from operator import eq
from random import Random

from ...proving.clock import Clock
from ..formulas.expressions import Formula
from ..formulas.parsing import parse_formula
from .covering import Coverer, mask_of, weight
from .periodic import periodic_condition
from .samples import Sample
from .terms import Quantity

_MOST_FITTED, _MOST_REFITS, _MOST_PIECES, _LONGEST = 2500, 3, 10, 3000
_SHORT_ENOUGH = 24
_HALVES = (("+", 1, "//", 2), ("-", 1, "//", 2), ("//", 2, "-", 1), ("//", 2, "+", 1))

Fit = Callable[[Coverer, Sequence[int]], str | None]


def for_outcomes(sample: Sample, clock: Clock) -> list[Formula]:
    """The shortest first."""
    periodic = periodic_condition(sample)
    texts = [periodic] if periodic and len(periodic) <= _LONGEST else []
    if not periodic or len(periodic) > _SHORT_ENOUGH:
        texts += _fitted(sample, _condition, clock)
    return [
        parse_formula(text, sample.names)
        for text in sorted(set(texts), key=lambda x: (weight(x), x))
    ]


def for_values(sample: Sample, clock: Clock) -> list[Formula]:
    texts = _fitted(sample, _by_pieces, clock)
    if len(sample.names) > 1 and not any(len(text) <= 2 * _SHORT_ENOUGH for text in texts):
        texts += _as_a_sum(sample, clock)
    return [parse_formula(text, sample.names) for text in sorted(texts, key=weight)]


def _fitted(sample: Sample, fit: Fit, clock: Clock) -> list[str]:
    """To some positions at first, and then also to those that it got wrong."""
    everything = list(sample.labels)
    chosen = set(everything[: _MOST_FITTED // 4])
    for label in (0, 1):
        alike = [at for at in everything if (sample.labels[at] == 0) != label]
        chosen.update(Random(0).sample(alike, min(len(alike), _MOST_FITTED // 2)))
    for _ in range(_MOST_REFITS if everything else 0):
        positions = [at for at in everything if at in chosen or len(everything) <= _MOST_FITTED]
        text = fit(Coverer(sample, positions, clock), [sample.labels[at] for at in positions])
        if text is None:
            break
        formula = parse_formula(text, sample.names)
        if not (wrong := [at for at in everything if formula.value(at) != sample.labels[at]]):
            return [text]
        chosen.update(wrong[:: len(wrong) // 200 + 1])
    return []


def _condition(coverer: Coverer, labels: Sequence[int]) -> str | None:
    lost = mask_of(labels)
    won = coverer.everything ^ lost
    found = coverer.condition(lost, won)
    if (found and len(found) <= 3 * _SHORT_ENOUGH) or 10 * lost.bit_count() < won.bit_count():
        return found
    opposite = coverer.condition(won, lost)
    return min(filter(None, [found, opposite and f"not ({opposite})"]), key=weight, default=None)


def _by_pieces(coverer: Coverer, labels: Sequence[int]) -> str | None:
    """Each piece is the quantity that gives the most of the values that are left."""
    quantities = coverer.quantities
    shifted = (
        x.by(sign, n) for x in quantities.sizes for sign, n in (("+", 1), ("-", 1), ("//", 2))
    )
    parts = (x.by("//", m) for x in quantities.heaps for m in quantities.moduli)
    halves = (x.by(a, m).by(b, n) for x in quantities.heaps for a, m, b, n in _HALVES)
    constants = (
        Quantity(str(n), (n,) * len(labels)) for n, _ in Counter(labels).most_common(_MOST_PIECES)
    )
    every = (
        *constants,
        *quantities.sizes,
        *shifted,
        *parts,
        *halves,
        *quantities.remainders(),
        *quantities.nim_sums(),
    )
    matches = {x.text: mask_of(list(map(eq, x.values, labels))) for x in every}
    pieces, left = list[tuple[str, int]](), coverer.everything
    while left and len(pieces) < _MOST_PIECES:
        best = max(matches, key=lambda text: ((matches[text] & left).bit_count(), -len(text)))
        pieces.append((best, matches[best] & left))
        left &= ~matches[best]
    if left:
        return None
    (text, served), *others = pieces
    for own, needed in others:
        if (condition := coverer.condition(needed, served & ~matches[own])) is None:
            return None
        text = own if condition == "True" else f"{own} if {condition} else {text}"
        served |= needed
    return text


def _as_a_sum(sample: Sample, clock: Clock) -> list[str]:
    """The nim-sum of a formula for each heap alone."""
    texts: list[str] = []
    for at, name in enumerate(sample.names):
        alone = {p[at : at + 1]: value for p, value in sample.labels.items() if p[at] == sum(p)}
        own = replace(sample, names=(name,), labels=alone)
        texts += (f"({text})" for text in _fitted(own, _by_pieces, clock))
    if len(texts) < len(sample.names):
        return []
    formula = parse_formula(" ^ ".join(texts), sample.names)
    return [formula.text] * all(formula.value(at) == value for at, value in sample.labels.items())
