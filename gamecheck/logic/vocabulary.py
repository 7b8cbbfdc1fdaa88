"""The kernel that holds every declared name, and what formulas and their printer both need."""

from .kernel import Kernel, Term, builtin, literal

KERNEL = Kernel()
"""The one kernel, with Z3 as its solver, whose proofs earn a claim the status `proved`."""


def short(name: str) -> str:
    return name.rpartition(".")[2]


def floor_division(name: str, a: Term, b: Term) -> Term:
    """Python's // or %. SMT-LIB's div and mod are those only for a positive divisor."""
    plain, zero = builtin(name, a, b), literal(0)
    if b.kind == "literal" and int(b.name) > 0:
        return plain
    mirrored = builtin(name, builtin("-", zero, a), builtin("-", zero, b))
    otherwise = mirrored if name == "div" else builtin("-", zero, mirrored)
    return builtin("ite", builtin("<=", zero, b), plain, otherwise)
