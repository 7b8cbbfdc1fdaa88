"""The chapter in which a theorem is found and proved from a game's rules."""

from collections.abc import Callable, Sequence
from functools import cache
from inspect import getsource

from ...games.words import listed
from ...impartial.conjecture import ConjectureResult, check_conjecture
from ...impartial.conjecture.findings import picture_of
from ...impartial.patterns.samples import Sample
from ...logic.certificates import deductions
from ...proving.automata.learning import learned
from ...proving.automata.tables import BINARY
from ...proving.clock import Clock
from ...reporting.drawing.svg import scene_svg
from ...reporting.pages.blocks import (
    Block,
    Figure,
    Paragraph,
    Styled,
    Table,
    Text,
    Verbatim,
    badge,
    code,
)
from .edition import Edition

_SECONDS, _HEAPS_SHOWN = 300, 16


def options(n: int) -> range:
    return range((n + 1) // 2, n)


@cache
def _result() -> ConjectureResult:
    return check_conjecture(options, time_limit=_SECONDS)


def _sample() -> Sample:
    found = _result().discovery
    assert found is not None
    return found.sample


def the_rules(_: Edition) -> list[Block]:
    return [Verbatim(getsource(options).rstrip())]


def small_heaps(_: Edition) -> list[Block]:
    labels = _sample().labels
    rows = [range(start, start + _HEAPS_SHOWN // 2) for start in (0, _HEAPS_SHOWN // 2)]
    kinds: list[list[Text]] = [
        [Styled("mark", "P") if labels[n,] else "N" for n in row] for row in rows
    ]
    lost = listed(n for (n,), is_p in labels.items() if is_p)
    return [
        *(
            Table(["Heap", *map(str, row)], [["Kind", *own]], grid=True)
            for row, own in zip(rows, kinds, strict=True)
        ),
        Paragraph(f"This run labelled {len(labels)} heaps. The P-positions among them are {lost}."),
    ]


def the_automaton(_: Edition) -> list[Block]:
    sample = _sample()
    automaton = learned(BINARY, 1, sample.labels, sample.side, Clock(_SECONDS))
    if not (scene := automaton and picture_of(_result().game, automaton)):
        return [Paragraph("In this run, no automaton was found.", "note")]
    return [Figure([scene_svg(scene)], "The automaton that these heaps suggest.")]


def the_guess(_: Edition) -> list[Block]:
    if (formula := _result().formula) is None:
        return [Paragraph("In this run, no formula was found.", "note")]
    meaning = ", where & keeps the binary digits that two numbers share."
    return [Paragraph(["The shortest that fits is ", code(formula.text), meaning])]


def the_proof(_: Edition) -> list[Block]:
    result = _result()
    steps = len(deductions(result.lemma.proof)) if result.lemma else 0
    words = f"In this run the kernel checked {steps} steps of that argument, and the formula is "
    return [Paragraph([words, badge(result.status), "."])]


FINDINGS: dict[str, Callable[[Edition], Sequence[Block]]] = {
    "the-rules": the_rules,
    "small-heaps": small_heaps,
    "the-automaton": the_automaton,
    "the-guess": the_guess,
    "the-proof": the_proof,
}
