"""A proof by the three P/N rules, or by the rule of the mex, and induction on the measure."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from ...logic import Expr, Lemma, Reason
from ...logic.kernel import INT, Term, builtin, substitute, variable
from ...proving.automata.machines import defined
from ...proving.reading.terms import TRUE, ZERO, apply, both, call, is_a, negation
from ...proving.stating import cited, unfolded, witnesses
from ...theorems.grundy.definitions import Grundy
from ...theorems.grundy.proofs import differs, option_worth
from ...theorems.positions.proofs import forcing
from ..formulas.translation import Translation
from .formal import FormalGame
from .obligations import Obligation
from .options import Options


class Argument(ABC):
    """The formula is right just if it has a value everywhere and meets the `obligations`."""

    obligations: list[Obligation]
    options: Options

    def __init__(self, formal: FormalGame, formula: Translation) -> None:
        self.formal, self.formula = formal, formula
        self.has_a_value = Obligation(
            "has_a_value", [formal.is_position], [negation(formula.fault.term)]
        )

    @abstractmethod
    def theorem(self, shown: Sequence[Lemma]) -> Lemma:
        """From the lemmas for the obligations, with that for `has_a_value` last."""

    def _defined(self, name: str, body: Term, *extra: Term) -> Term:
        parameters = [*self.formal.heaps, *extra]
        return call(defined(name, parameters, body), *parameters)

    def _concluded(self, is_right: Term, reasons: Sequence[Reason]) -> Lemma:
        then = both(negation(self.formula.fault.term), is_right)
        given = self.formal.is_position
        return self.formal.lemma(
            "the_conjecture", given.arguments if is_a("and", given) else [given], then, reasons
        )


class ByOutcomes(Argument):
    def __init__(self, formal: FormalGame, formula: Translation) -> None:
        super().__init__(formal, formula)
        position = formal.is_position
        self.says_p = says_p = self._defined("says_p", both(position, formula.holds.term))
        self.options = options = Options(formal, "reaches_p", says_p)
        self.moving = moving = Options(formal, "can_move_so", TRUE) if formal.game.misere else None
        may_move = [moving.some] if moving else []
        self.obligations = [
            *([Obligation("first_rule", [position, says_p], moving.ways)] if moving else []),
            Obligation("second_rule", [position, says_p, options.some], [], says_p),
            Obligation("third_rule", [position, negation(says_p), *may_move], options.ways, says_p),
        ]

    def theorem(self, shown: Sequence[Lemma]) -> Lemma:
        formal, play, here = self.formal, self.formal.play, self.formal.here
        is_n, can_move = call(play.is_n, here), call(play.can_move, here)
        (best,), (chosen, is_a_move) = witnesses(is_n), self.options.to_a_move({})
        reasons = [
            *map(cited, shown[:-1]),
            *(unfolded(is_n, using) for using in ([], [chosen])),
            self.options.from_a_move(best, {}),
            is_a_move,
            *map(formal.lowered_to, (best, chosen)),
        ]
        if self.moving:
            some, is_some = self.moving.to_a_move({})
            reasons += [unfolded(can_move), unfolded(can_move, [some]), is_some]
            reasons.append(self.moving.from_a_move(witnesses(can_move)[0], {}))
        is_right = apply("=", self.says_p, negation(is_n))
        decides = formal.lemma(
            "the_rules_decide", [formal.is_position], is_right, reasons, [best, chosen]
        )
        is_lost = negation(call(play.can_force_a_win, here))
        return self._concluded(
            builtin("=", self.formula.holds.term, is_lost),
            [
                cited(decides),
                forcing(play).at(x=Expr(here)),
                unfolded(self.says_p),
                cited(shown[-1]),
            ],
        )


class ByValues(Argument):
    def __init__(self, formal: FormalGame, formula: Translation) -> None:
        super().__init__(formal, formula)
        position, value = formal.is_position, formula.value.term
        self._v = v = variable("worth", INT)
        is_natural = apply("<=", ZERO, v)
        self._says = says = self._defined(
            "is_worth", both(position, is_natural, apply("=", value, v)), v
        )
        self.options = options = Options(formal, "reaches_the_value", says, [v])
        self.obligations = [
            Obligation("values_are_natural", [position], [apply("<=", ZERO, value)]),
            Obligation(
                "no_move_keeps_the_value", [position, is_natural, says, options.some], [], says
            ),
            Obligation(
                "smaller_values_are_reached",
                [position, is_natural, apply("<", v, value)],
                options.ways,
                says,
            ),
        ]

    def theorem(self, shown: Sequence[Lemma]) -> Lemma:
        formal, v, claimed = self.formal, self._v, self.formula.value.term
        grundy, here = Grundy(formal.play), Expr(formal.here)
        real = grundy.value(here).term
        same, why = option_worth(grundy, here, Expr(claimed))
        chosen, is_a_move = self.options.to_a_move({v: real})
        says = [
            substitute(self._says, {v: claimed}),
            formal.at(same.term, self._says),
            formal.at(chosen, self._says),
        ]
        reasons = [
            *why,
            differs(grundy, here, Expr(chosen)),
            is_a_move,
            self.options.from_a_move(same.term, {v: claimed}),
            cited(shown[0]),
            cited(shown[1], {v: claimed}),
            cited(shown[2], {v: real}),
            *(
                unfolded(substitute(x, {v: y}))
                for x, y in zip(says, (claimed, claimed, real), strict=True)
            ),
            *map(formal.lowered_to, (same.term, chosen)),
        ]
        is_right = apply("=", real, claimed)
        decides = formal.lemma(
            "the_mex_decides", [formal.is_position], is_right, reasons, [same.term, chosen]
        )
        return self._concluded(is_right, [cited(decides), cited(shown[-1])])


def argument_for(formal: FormalGame, formula: Translation) -> Argument:
    return (ByValues if formal.game.grundy else ByOutcomes)(formal, formula)
