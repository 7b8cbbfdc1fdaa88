"""Puts the kernel's queries to Z3, and to cvc5 for a second opinion."""

from collections import deque

import z3

from .._runtime.z3_calls import decide, one_thread_at_a_time

# Freed only once the next is made, or its memory goes back to the system and is slow to get again.
_LAST_CONTEXT = deque[z3.Context](maxlen=1)


def _milliseconds(seconds: float) -> int:
    return max(1, int(min(seconds, 10**6) * 1000))


def z3_solver(query: str, seconds: float) -> z3.Solver:
    # A context of its own, so that no query sees another's names.
    solver = z3.SimpleSolver(z3.Context())
    _LAST_CONTEXT.append(solver.ctx)
    solver.set(timeout=_milliseconds(seconds))
    solver.from_string(query)
    return solver


@one_thread_at_a_time()
def ask_z3(query: str, seconds: float) -> str:
    return str(decide(z3_solver(query, seconds)))


def ask_cvc5(query: str, seconds: float) -> str:
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("tlimit-per", str(_milliseconds(seconds)))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, query, "step")
    answer = ""
    try:
        while not (command := parser.nextCommand()).isNull():
            answer += command.invoke(solver, parser.getSymbolManager())
    except RuntimeError as error:
        return f"with an error: {error}"
    return answer.strip()
