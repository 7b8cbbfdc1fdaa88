"""Chomp: every bar by stealing, square bars by mirroring, and two rows in full."""

from gamecheck.logic import (
    And,
    Binder,
    Bool,
    Example,
    Exists,
    Expr,
    ForAll,
    If,
    Int,
    Interpretation,
    Neighbour,
    Not,
    Operand,
    Or,
    Script,
    define,
    lemma,
)

from ..lists import Numbers, item, listing
from ..positions.proofs import forcing
from . import stealing
from .definitions import (
    CHOMP,
    bar,
    bite,
    can_bite,
    mirroring_wins,
    move,
    square_bitten,
    squares,
    the_bar_shrinks,
)

x, y, z = Numbers.variables("x y z")
a, b, c, d, i, m, n, r, s = Int.variables("a b c d i m n r s")
can_force_a_win, winning_move = CHOMP.can_force_a_win, CHOMP.is_n.witness


def least(one: Expr, other: Expr) -> Expr:
    return If(one < other, one, other)


@lemma(
    given=can_force_a_win(x),
    then=And(move(x, winning_move(x)), Not(can_force_a_win(winning_move(x)))),
)
def a_winner_has_a_move(proof: Script) -> None:
    proof.qed(by=[forcing(CHOMP), CHOMP.is_n.at(x)])


@lemma(given=[move(x, y), Not(can_force_a_win(y))], then=can_force_a_win(x))
def a_move_to_a_lost_position_wins(proof: Script) -> None:
    proof.qed(by=[forcing(CHOMP), CHOMP.is_n.at(x, using=y)])


@lemma(given=[can_bite(x, r, c), Not(can_force_a_win(bite(x, r, c)))], then=can_force_a_win(x))
def a_bite_to_a_lost_position_wins(proof: Script) -> None:
    left = bite(x, r, c)
    proof.qed(by=[a_move_to_a_lost_position_wins.at(y=left), move.at(x, left, using=[r, c])])


@lemma(then=item(bar(m, n), i) == If(And(i >= 0, i < m), n, 0), induction_on=m)
def rows_of_a_bar(proof: Script) -> None:
    proof.qed(by=[bar.at(m, n), item.at(bar(m, n), i), proof.hypothesis().at(m=m - 1, i=i - 1)])


@lemma(
    given=c >= 0,
    then=item(bite(x, r, c), i) == If(i >= r, least(c, item(x, i)), item(x, i)),
    induction_on=x,
)
def rows_after_a_bite(proof: Script) -> None:
    later = proof.hypothesis().at(x=x.tail, r=r - 1, i=i - 1)
    proof.qed(by=[bite.at(x, r, c), item.at(x, i), item.at(bite(x, r, c), i), later])


# Every bar


@lemma(given=[r <= s, c <= d], then=bite(bite(x, s, d), r, c) == bite(x, r, c), induction_on=x)
def a_nearer_bite_takes_a_further_one(proof: Script) -> None:
    later = proof.hypothesis().at(x=x.tail, r=r - 1, s=s - 1)
    proof.qed(by=[bite.at(x, s, d), bite.at(x, r, c), bite.at(bite(x, s, d), r, c), later])


A_BAR, NOT_JUST_THE_POISON = And(m >= 1, n >= 1), Not(And(m == 1, n == 1))


@define(Numbers, Numbers, returns=Bool)
def nibbles(at: Expr, to: Expr) -> Binder:
    """A whole bar loses just its far corner."""
    return Exists(
        [m, n], And(A_BAR, NOT_JUST_THE_POISON, at == bar(m, n), to == bite(at, m - 1, n - 1))
    )


ROWS, COLUMNS = nibbles.witness(x, y, of="m"), nibbles.witness(x, y, of="n")


@lemma(given=nibbles(x, y), then=move(x, y))
def nibbling_is_legal(proof: Script) -> None:
    corner = [ROWS - 1, COLUMNS - 1]
    last_row = rows_of_a_bar.at(m=ROWS, n=COLUMNS, i=ROWS - 1)
    proof.qed(by=[nibbles, move.at(x, y, using=corner), can_bite, last_row])


@lemma(given=[nibbles(x, y), move(y, z)], then=move(x, z))
def any_reply_was_available(proof: Script) -> None:
    row, column = square_bitten(y, z)
    on_the_bar = proof.step(
        "the square of the reply was on the bar",
        And(can_bite(x, row, column), row < ROWS, column < COLUMNS),
        by=[
            nibbles,
            move.at(y, z),
            can_bite,
            rows_after_a_bite.at(r=ROWS - 1, c=COLUMNS - 1, i=row),
            rows_of_a_bar.at(m=ROWS, n=COLUMNS, i=row),
        ],
    )
    proof.step(
        "biting it takes the far corner too",
        z == bite(x, row, column),
        by=[
            on_the_bar,
            nibbles,
            move.at(y, z),
            a_nearer_bite_takes_a_further_one.at(r=row, c=column, s=ROWS - 1, d=COLUMNS - 1),
        ],
    )
    proof.qed(by=move.at(x, z, using=[row, column]))


NIBBLING_IS_HARMLESS = Interpretation(
    {
        stealing.Position: Numbers,
        stealing.move: move,
        stealing.mover_wins: can_force_a_win,
        stealing.winning_move: winning_move,
        stealing.harmless: nibbles,
    },
    by=[
        a_winner_has_a_move.at(),
        a_move_to_a_lost_position_wins.at(),
        nibbling_is_legal.at(),
        any_reply_was_available.at(),
    ],
)


@lemma(then=Not(can_force_a_win(bar(1, 1))))
def the_poison_alone_is_lost(proof: Script) -> None:
    proof.qed(by=[a_winner_has_a_move.at(x=bar(1, 1)), move, can_bite, rows_of_a_bar])


@lemma(
    given=[A_BAR, NOT_JUST_THE_POISON],
    then=can_force_a_win(bar(m, n)),
    witness=Example({"m": 3, "n": 4}),
    neighbour=Neighbour(
        "the first player wins on 1×1 too",
        given=[A_BAR],
        false_at=Example({"m": 1, "n": 1}, by=[the_poison_alone_is_lost.at()]),
    ),
)
def first_player_wins(proof: Script) -> None:
    whole = bar(m, n)
    nibbled = proof.let("nibbled", bite(whole, m - 1, n - 1))
    proof.step(
        "the far corner is not the poison",
        nibbles(whole, nibbled),
        by=nibbles.at(whole, nibbled, using=[m, n]),
    )
    proof.qed(by=stealing.strategy_stealing.under(NIBBLING_IS_HARMLESS).at(x=whole, y=nibbled))


# Two rows


def pair(long: Operand, short: Operand) -> Expr:
    return listing([long, short])


@lemma(
    then=And(
        can_bite(pair(a, b), r, c) == Or(And(r == 0, c >= 1, c < a), And(r == 1, c >= 0, c < b)),
        bite(pair(a, b), r, c) == pair(If(r <= 0, least(c, a), a), If(r <= 1, least(c, b), b)),
    )
)
def bites_of_two_rows(proof: Script) -> None:
    proof.qed(by=[can_bite, *[item, bite] * 3])


@lemma(
    given=[a >= b, b >= 0, a >= 1],
    then=Not(can_force_a_win(pair(a, b))) == (a == b + 1),
    induction_on=a + b,
    witness=Example({"a": 4, "b": 3}),
    neighbour=lambda itself: Neighbour(
        "equal rows are lost, as two equal heaps are in Nim",
        then=Not(can_force_a_win(pair(a, b))) == (a == b),
        false_at=Example({"a": 2, "b": 2}, by=[itself.at(a=2, b=2)]),
    ),
)
def two_rows(proof: Script) -> None:
    rows, later = pair(a, b), proof.hypothesis()
    with proof.case("the gap is one", a == b + 1):
        left = winning_move(rows)
        row, column = square_bitten(rows, left)
        proof.step(
            "any bite closes the gap or widens it",
            Not(can_force_a_win(rows)),
            by=[
                a_winner_has_a_move.at(x=rows),
                move.at(rows, left),
                bites_of_two_rows.at(r=row, c=column),
                later.at(a=column, b=column),
                later.at(b=column),
            ],
        )
    with proof.case("the gap is wider", a > b + 1):
        proof.step(
            "bite the long row down",
            can_force_a_win(rows),
            by=[
                a_bite_to_a_lost_position_wins.at(x=rows, r=0, c=b + 1),
                bites_of_two_rows.at(r=0, c=b + 1),
                later.at(a=b + 1),
            ],
        )
    with proof.case("the rows are equal", a == b):
        proof.step(
            "bite the far corner",
            can_force_a_win(rows),
            by=[
                a_bite_to_a_lost_position_wins.at(x=rows, r=1, c=b - 1),
                bites_of_two_rows.at(r=1, c=b - 1),
                later.at(b=b - 1),
            ],
        )


# Square bars


@define(Numbers, Int, Int, returns=Bool)
def is_hook(at: Expr, across: Expr, down: Expr) -> Binder:
    """One row and one column, of these lengths, which meet in the poison."""
    return ForAll(i, item(at, i) == If(i == 0, across, If(And(i > 0, i < down), 1, 0)))


IN_THE_ROW, IN_THE_COLUMN = And(r == 0, c >= 1, c < a), And(c == 0, r >= 1, r < b)


@lemma(given=is_hook(x, a, b), then=can_bite(x, r, c) == Or(IN_THE_ROW, IN_THE_COLUMN))
def bites_of_a_hook(proof: Script) -> None:
    proof.qed(by=[can_bite, is_hook.at(x, a, b, using=r)])


@lemma(
    given=[is_hook(x, a, b), Or(IN_THE_ROW, IN_THE_COLUMN)],
    then=is_hook(bite(x, r, c), If(r == 0, c, a), If(r == 0, b, r)),
)
def a_bite_shortens_one_arm(proof: Script) -> None:
    shorter = bite(x, r, c), If(r == 0, c, a), If(r == 0, b, r)
    row = is_hook.witness(*shorter)
    proof.qed(by=[is_hook.at(*shorter), is_hook.at(x, a, b, using=row), rows_after_a_bite])


@lemma(given=is_hook(x, a, a), then=mirroring_wins(x), induction_on=a)
def equal_arms_can_be_mirrored(proof: Script) -> None:
    row, column = mirroring_wins.witness(x, of="r"), mirroring_wins.witness(x, of="c")
    bitten = proof.let("bitten", bite(x, row, column))
    mirrored = proof.let("mirrored", bite(bitten, column, row))
    across, down, arm = If(row == 0, column, a), If(row == 0, a, row), row + column
    second = {"x": bitten, "a": across, "b": down, "r": column, "c": row}
    with proof.case("the opponent bites", can_bite(x, row, column)):
        shortened = proof.step(
            "one arm is shorter",
            And(is_hook(bitten, across, down), Or(row == 0, column == 0), arm >= 1, arm < a),
            by=[bites_of_a_hook, a_bite_shortens_one_arm],
        )
        equal = proof.step(
            "the mirror image is legal, and makes the arms equal",
            And(can_bite(bitten, column, row), is_hook(mirrored, arm, arm)),
            by=[shortened, bites_of_a_hook.at(**second), a_bite_shortens_one_arm.at(**second)],
        )
        proof.step("and so on", mirroring_wins(mirrored), by=[shortened, equal, proof.hypothesis()])
    proof.qed(by=mirroring_wins.at(x))


@lemma(given=mirroring_wins(x), then=Not(can_force_a_win(x)), induction_on=squares(x))
def who_is_mirrored_loses(proof: Script) -> None:
    bitten = proof.let("bitten", winning_move(x))
    row, column = square_bitten(x, bitten)
    mirrored = proof.let("mirrored", bite(bitten, column, row))
    with proof.case("the mover has a winning bite", can_force_a_win(x)):
        answered = proof.step(
            "it can be mirrored",
            And(move(x, bitten), move(bitten, mirrored), mirroring_wins(mirrored)),
            by=[
                a_winner_has_a_move.at(),
                move.at(x, bitten),
                mirroring_wins.at(x, using=[row, column]),
                move.at(bitten, mirrored, using=[column, row]),
            ],
        )
        proof.step(
            "which wins for the other player",
            can_force_a_win(bitten),
            by=[answered, the_bar_shrinks, proof.hypothesis(), a_move_to_a_lost_position_wins],
        )
    proof.qed(by=a_winner_has_a_move.at())


def diagonal_bite_wins(whole: Expr) -> Expr:
    left = bite(whole, 1, 1)
    return And(can_bite(whole, 1, 1), mirroring_wins(left), Not(can_force_a_win(left)))


@lemma(
    given=n >= 2,
    then=diagonal_bite_wins(bar(n, n)),
    witness=Example({"n": 3}),
    neighbour=Neighbour(
        "the same bite wins on a bar that is one column wider",
        then=diagonal_bite_wins(bar(n, n + 1)),
        false_at=Example({"n": 2}, by=[two_rows.at(a=3, b=1), *[bar, bite] * 3]),
    ),
)
def square(proof: Script) -> None:
    left = proof.let("left", bite(bar(n, n), 1, 1))
    proof.step("the bite is legal", can_bite(bar(n, n), 1, 1), by=[can_bite, rows_of_a_bar])
    proof.step(
        "it leaves a row and a column of equal length",
        is_hook(left, n, n),
        by=[is_hook, rows_after_a_bite, rows_of_a_bar],
    )
    proof.qed(by=[equal_arms_can_be_mirrored.at(x=left, a=n), who_is_mirrored_loses.at(x=left)])
