"""The worked examples and figures of this chapter."""

from gamecheck.games import nim_sum
from gamecheck.reporting.drawing.diagrams import binary_svg
from gamecheck.reporting.pages.blocks import Figure

from ..groups.examples import table_svg
from ..illustrations import Illustration, example, shown


@example("nimsum.is-xor")
def is_xor() -> Illustration:
    a, b = 12, 10
    return shown(
        f"By digits, ${a} ⊕ {b} = {nim_sum(a, b)}$. Python evaluates `{a} ^ {b}` to {a ^ b}.",
        binary_svg(a, b),
    )


@example("nimsum.closure")
def closure() -> Illustration:
    numbers = 1, 2, 4, 1
    return shown(
        "Each column gives a digit, so the result is again a number in binary:"
        f" ${' ⊕ '.join(map(str, numbers))} = {nim_sum(*numbers)}$.",
        binary_svg(*numbers),
    )


@example("nimsum.associative")
def associative() -> Illustration:
    a, b, c = 3, 5, 9
    ab, bc = nim_sum(a, b), nim_sum(b, c)
    return shown(
        f"$({a} ⊕ {b}) ⊕ {c} = {ab} ⊕ {c} = {nim_sum(ab, c)}$, and"
        f" ${a} ⊕ ({b} ⊕ {c}) = {a} ⊕ {bc} = {nim_sum(a, bc)}$.",
        binary_svg(ab, c),
        binary_svg(a, bc),
    )


@example("nimsum.commutative")
def commutative() -> Illustration:
    a, b = 3, 6
    return shown(
        f"${a} ⊕ {b} = {nim_sum(a, b)}$ and ${b} ⊕ {a} = {nim_sum(b, a)}$: the table is its own"
        " mirror image in the diagonal.",
        table_svg(range(8), nim_sum, lambda x, y: {x, y} == {a, b}),
    )


@example("nimsum.identity")
def zero() -> Illustration:
    return shown(f"A row of zeros flips no digit: $13 ⊕ 0 = {nim_sum(13, 0)}$.", binary_svg(13, 0))


@example("nimsum.inverse")
def own_inverse() -> Illustration:
    return shown(
        f"Every column holds two ones or none: $13 ⊕ 13 = {nim_sum(13, 13)}$.", binary_svg(13, 13)
    )


@example("nimsum.cancellation")
def cancel() -> Illustration:
    a, total = 5, 3
    x = nim_sum(a, total)
    return shown(
        f"To solve ${a} ⊕ x = {total}$, add {a} to both sides: $x = {a} ⊕ {total} = {x}$.",
        table_svg(range(8), nim_sum, lambda row, b: row == a and nim_sum(a, b) == total),
    )


@example("a-nim-sum")
def a_nim_sum() -> Illustration:
    return [Figure([binary_svg(11, 6)], f"11 ⊕ 6 = {nim_sum(11, 6)}.")]
