"""Strategy stealing, in any game that obeys the P/N rules."""

from gamecheck.logic import (
    And,
    Assumption,
    Bool,
    Example,
    Implies,
    Int,
    Interpretation,
    Neighbour,
    Not,
    Script,
    abstract_function,
    abstract_sort,
    lemma,
)

NAMESPACE = "stealing"  # since Chomp has a `move` of its own


Position = abstract_sort("Position")
move = abstract_function("move", Position, Position, returns=Bool)
mover_wins = abstract_function("mover_wins", Position, returns=Bool)
winning_move = abstract_function("winning_move", Position, returns=Position)
harmless = abstract_function("harmless", Position, Position, returns=Bool)
x, y, z = Position.variables("x y z")

winner_has_a_move = Assumption(
    "that a winner has a move to a lost position",
    Implies(mover_wins(x), And(move(x, winning_move(x)), Not(mover_wins(winning_move(x))))),
)
such_a_move_wins = Assumption(
    "that a move to a lost position wins",
    Implies(And(move(x, y), Not(mover_wins(y))), mover_wins(x)),
)
harmless_is_legal = Assumption("that a harmless move is legal", Implies(harmless(x, y), move(x, y)))
replies_were_available = Assumption(
    "that any reply to a harmless move was available at once",
    Implies(And(harmless(x, y), move(y, z)), move(x, z)),
)

ONE_HEAP_OF_NIM = Interpretation(
    {
        Position: Int,
        move: lambda heap, left: And(left >= 0, left < heap),
        mover_wins: lambda heap: heap > 0,
        winning_move: lambda _: 0,
        harmless: lambda heap, left: And(left >= 0, left == heap - 1),
    }
)
TAKE_ONE_OF_TWO = Example({"x": 2, "y": 1}, interpretation=ONE_HEAP_OF_NIM)


@lemma(
    assuming=[winner_has_a_move, such_a_move_wins, harmless_is_legal, replies_were_available],
    given=harmless(x, y),
    then=mover_wins(x),
    witness=TAKE_ONE_OF_TWO,
    neighbour=Neighbour(
        "the harmless move itself wins", then=Not(mover_wins(y)), false_at=TAKE_ONE_OF_TWO
    ),
)
def strategy_stealing(proof: Script) -> None:
    """Whoever has a harmless move can win."""
    with proof.case("the harmless move leaves a lost position", Not(mover_wins(y))):
        proof.step("make it", mover_wins(x), by=[harmless_is_legal.at(), such_a_move_wins.at()])
    with proof.case("the opponent has a winning reply", mover_wins(y)):
        reply = proof.let("reply", winning_move(y))
        available = proof.step(
            "that reply was available at once",
            And(move(x, reply), Not(mover_wins(reply))),
            by=[winner_has_a_move.at(x=y), replies_were_available.at(z=reply)],
        )
        proof.step("steal it", mover_wins(x), by=[available, such_a_move_wins.at(y=reply)])
