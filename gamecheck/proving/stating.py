"""Lemmas that a program states, each proved in one step from instances that it names."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from ..logic import Expr, Lemma, Reason, Script, lemma
from ..logic.definitions import defined_named
from ..logic.kernel import Term, variables
from ..logic.reasons import Instance
from .clock import Clock
from .reading.terms import TRUE, ZERO, apply


def naturals(terms: Iterable[Term]) -> list[Term]:
    return [apply("<=", ZERO, each) for each in terms]


def unfolded(call: Term, using: Sequence[Term] = ()) -> Reason:
    defined = defined_named(call.name)
    return Instance(defined, "", lambda: defined.unfolded(call, using))


def witnesses(call: Term) -> list[Term]:
    _ = (defined := defined_named(call.name)).laws
    return defined.witnesses_at(call)


def cited(known: Lemma, values: Mapping[Term, Term] | None = None) -> Reason:
    own = set(variables(known.formula))
    chosen = {old: new for old, new in (values or {}).items() if old in own}
    return Instance(known, "", lambda: [known.instance(chosen)])


def stated(
    name: str,
    given: Sequence[Term],
    then: Term,
    by: Callable[[], Iterable[Reason]],
    clock: Callable[[], Clock],
    induction: tuple[Term, Sequence[Mapping[Term, Term]]] | None = None,
) -> Lemma:
    """`induction` has the measure, and the values at which the hypothesis is used."""

    def script(proof: Script) -> None:
        reasons = list(by())
        for reason in reasons:  # proves them first, so that this step gets the time that is left
            list(reason.premises())
        if induction:
            assumed, smaller = proof.hypothesis(), induction[1]
            reasons.append(
                Instance(assumed, "", lambda: [assumed.instance(dict(x)) for x in smaller])
            )
        with clock().limiting_steps():
            proof.qed(by=reasons)

    hypotheses = [Expr(each) for each in given if each is not TRUE]
    measure = Expr(induction[0]) if induction else None
    return lemma(given=hypotheses, then=Expr(then), induction_on=measure, name=name)(script)
