"""A proof by the three P/N rules, and induction on the size of the position."""

from collections.abc import Sequence
from functools import cache

from ...logic import And, Bool, Expr, Implies, Lemma, Not, Or, Reason, Script, define, lemma
from ...logic.kernel import Term
from ...theorems.positions.proofs import forcing
from ..formulas.clock import Clock
from ..formulas.encoding import needs_bits
from ..formulas.nim_sums import nim_sum_laws
from ..formulas.theorem import conjectured
from ..formulas.translation import Translation, total
from .formal import formal_game, new_name
from .game import Game
from .residues import after_moving
from .search import later_heaps
from .winning_moves import Move


@cache
def _facts_of_play(game: Game, names: tuple[Term, ...], later: tuple[Term, ...]) -> list[Lemma]:
    formal, x, y = formal_game(game), list(map(Expr, names)), list(map(Expr, later))
    move, play, here, there = formal.move, formal.play, formal.position(x), formal.position(y)

    @lemma(given=move(here, there), then=And(game.rules.is_position(y), total(y) < total(x)))
    def moves_lower_the_size(proof: Script) -> None:
        proof.qed(by=move)

    @lemma(
        given=game.rules.is_position(x), then=game.rules.is_terminal(x) == Not(play.can_move(here))
    )
    def terminal_positions(proof: Script) -> None:
        tried = map(formal.position, game.rules.surest_moves(x))
        proof.qed(
            by=[play.can_move.at(here), *(play.can_move.at(here, using=to) for to in tried), move]
        )

    return [moves_lower_the_size, terminal_positions]


def by_the_rules(game: Game, formula: Translation, moves: Sequence[Move], clock: Clock) -> Lemma:
    formal, x, y = formal_game(game), formula.heaps, later_heaps(formula)
    move, play, here, there = formal.move, formal.play, formal.position(x), formal.position(y)
    position, terminal = game.rules.is_position(x), game.rules.is_terminal(x)
    options = [formal.position(to) for to in moves]
    lowering, terminal_positions = _facts_of_play(
        game, tuple(heap.term for heap in x), tuple(heap.term for heap in y)
    )

    @define(play.position, returns=Bool, name=f"{new_name('formula')}.says_p")
    def says_p(at: Expr) -> Expr:
        return formula.at(formal.heaps_of(at))

    def unfolded(*positions: Sequence[Expr]) -> list[Reason]:
        written = And(*map(formula.at, positions))
        return [*(says_p.at(formal.position(at)) for at in positions), *nim_sum_laws(written)]

    def as_residues() -> Lemma:
        said = [after_moving(formula, to) for to in moves]

        @lemma(then=And(*(says_p(to) == is_p for to, is_p in zip(options, said, strict=True))))
        def the_options_by_remainders(proof: Script) -> None:
            for to, is_p in zip(options, said, strict=True):
                with clock.limiting_steps():
                    proof.step("the remainders go down", says_p(to) == is_p, by=says_p)

        return the_options_by_remainders

    lists_moves = game.rules.lists_its_moves and not needs_bits(formula.holds)
    at_options = [says_p.at(here), as_residues().at()] if lists_moves else unfolded(x, *moves)

    @lemma(given=[position, terminal], then=Not(says_p(here)) if game.misere else says_p(here))
    def first_rule(proof: Script) -> None:
        """A terminal position is P, or N in misère play."""
        proof.qed(by=unfolded(x))

    @lemma(given=[says_p(here), move(here, there)], then=Not(says_p(there)))
    def second_rule(proof: Script) -> None:
        """Every move from P leads to N."""
        if lists_moves:
            listed = [(is_open, formal.position(to)) for is_open, to in game.rules.listed_moves(x)]
            made = (And(is_open, there == to) for is_open, to in listed)
            proof.step("the move is in the list", Or(*made), by=move)
            barred = (Not(And(is_open, says_p(to))) for is_open, to in listed)
            proof.step("none of them reaches P", And(*barred), by=at_options)
            proof.qed(by=lowering.at())
        else:
            proof.qed(by=[move, *unfolded(x, y)])

    @lemma(
        given=[position, Not(says_p(here)), Not(terminal)],
        then=Or(*(And(move(here, to), says_p(to)) for to in options)),
    )
    def third_rule(proof: Script) -> None:
        """Some move from N leads to P."""
        proof.qed(by=[*(move.at(here, to) for to in options), *at_options])

    def named(variables: Sequence[Expr], values: Sequence[Expr]) -> dict[str, Expr]:
        return {old.term.name: new for old, new in zip(variables, values, strict=True)}

    @lemma(given=position, then=says_p(here) == Not(play.is_n(here)), induction_on=total(x))
    def the_rules_decide(proof: Script) -> None:
        def labelled_rightly(to: Sequence[Expr]) -> list[Reason]:
            return [lowering.at(**named(y, to)), proof.hypothesis().at(**named(x, to))]

        ends = [first_rule.at(), terminal_positions.at()]
        best = formal.heaps_of(play.is_n.witness(here))
        proof.step(
            "from P no move wins",
            Implies(says_p(here), Not(play.is_n(here))),
            by=[
                play.is_n.at(here),
                second_rule.at(**named(y, best)),
                *labelled_rightly(best),
                *ends,
            ],
        )
        proof.step(
            "from N some move wins",
            Or(says_p(here), play.is_n(here)),
            by=[
                third_rule.at(),
                *(play.is_n.at(here, using=to) for to in (here, *options)),
                *(reason for to in moves for reason in labelled_rightly(to)),
                *ends,
            ],
        )

    @conjectured(formula, position, play, here)
    def the_conjecture(proof: Script) -> None:
        """The formula obeys the three P/N rules, and they have one solution."""
        laws = nim_sum_laws(formula.fault)
        proof.qed(by=[the_rules_decide.at(), forcing(play).at(x=here), says_p.at(here), *laws])

    clock.prove_in_turn(first_rule, second_rule, third_rule, the_rules_decide)
    return the_conjecture
