"""Why a step failed: values that satisfy its reasons but not the step."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import z3

from .._runtime.z3_calls import decide
from . import kernel
from .kernel import Term, builtin
from .printing import Printer, calls_in, show
from .running import Machine, NotRunnable, term_for
from .solvers import z3_solver
from .vocabulary import KERNEL, short

_MOST_CALLS_SHOWN = 12


@dataclass(frozen=True)
class Countermodel:
    """`really_false` is what running the definitions at these values says, if they can be run."""

    variables: dict[str, str]
    calls: dict[str, str]
    really_false: bool | None

    def lines(self) -> list[str]:
        verdict = {
            True: "Running the definitions confirms that the step is false there.",
            False: "By the definitions the step is true there, so a reason may be missing.",
            None: "Either the step is false, or a reason is missing.",
        }[self.really_false]
        values = [f"    {name} = {value}" for name, value in (self.variables | self.calls).items()]
        return ["Its reasons allow this countermodel:", *values, verdict] if values else [verdict]


def find_countermodel(
    goal: Term, premises: Sequence[Term], abbreviations: Mapping[Term, str], seconds: float
) -> Countermodel | None:
    variables = sorted(kernel.variables(goal), key=lambda variable: variable.name)
    calls = calls_in(goal)[:_MOST_CALLS_SHOWN]
    found = model_of(builtin("not", goal), premises, [*variables, *calls], seconds)
    if found is None:
        return None
    texts = {term: _text(value, term.sort) for term, value in found.items()}
    really_false = None
    with suppress(NotRunnable):
        machine = Machine(most_calls=20_000)
        values = {variable: python_value(found[variable]) for variable in variables}
        really_false = not machine.value(goal, values)
        # The solver's values for calls may be any that the reasons allow. The true ones say more.
        for call in calls if really_false else ():
            with suppress(NotRunnable, ValueError, RecursionError):
                texts[call] = show(term_for(machine.value(call, values), call.sort))
    plain, printer = Printer([goal]), Printer([goal], abbreviations)
    return Countermodel(
        {plain.term(variable): texts[variable] for variable in variables},
        {printer.term(call): texts[call] for call in calls},
        really_false,
    )


def model_of(
    formula: Term, premises: Sequence[Term], wanted: Sequence[Term], seconds: float
) -> dict[Term, z3.ExprRef] | None:
    """Values of the wanted terms that make the formulas true, with small integers if possible."""
    probes = {term: kernel.variable(f"probe.{n}", term.sort) for n, term in enumerate(wanted)}
    equations = [builtin("=", probe, term) for term, probe in probes.items()]
    query = KERNEL.query(builtin("not", formula), [*premises, *equations])
    solver = z3_solver(query, min(seconds, 10))
    if decide(solver) != z3.sat:
        return None
    model = solver.model()
    constants = {declared.name(): declared() for declared in model.decls() if not declared.arity()}
    values = {term: constants[f"?{probe.name}"] for term, probe in probes.items()}
    numbers = [values[t] for t in wanted if t.kind == "variable" and t.sort == kernel.INT]
    for limit in (1, 3, 9, 99) if numbers else ():
        if decide(solver, [z3.And(-limit <= n, n <= limit) for n in numbers]) == z3.sat:
            model = solver.model()
            break
    return {term: model.eval(probe, model_completion=True) for term, probe in values.items()}


def python_value(value: z3.ExprRef) -> Any:
    if z3.is_true(value) or z3.is_false(value):
        return z3.is_true(value)
    if z3.is_int_value(value):
        return value.as_long()
    if z3.is_rational_value(value):
        return Fraction(value.as_fraction())
    if z3.is_app(value) and value.decl().kind() == z3.Z3_OP_DT_CONSTRUCTOR:
        return (short(value.decl().name()), *map(python_value, value.children()))
    raise NotRunnable(f"{value} is not a number or a datatype's value")


def _text(value: z3.ExprRef, sort: kernel.Sort) -> str:
    try:
        return show(term_for(python_value(value), sort))
    except NotRunnable:
        return re.sub(r"\$(\w+\.)+|!val", "", " ".join(str(value).split()))
