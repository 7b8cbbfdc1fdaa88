"""cvc5, as a second opinion on the kernel's queries."""

from ..errors import InputError


def ask_cvc5(query: str, seconds: float) -> str:
    try:
        import cvc5
    except ImportError:
        raise InputError(
            'this needs cvc5. In the gamecheck folder, run: pip install ".[verify]"'
        ) from None
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("tlimit-per", str(max(1, int(min(seconds, 10**6) * 1000))))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, query, "step")
    answer = ""
    while not (command := parser.nextCommand()).isNull():
        answer += command.invoke(solver, parser.getSymbolManager())
    return answer.strip()
