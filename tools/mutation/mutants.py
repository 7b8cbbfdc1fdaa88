"""The mutants of one file, from mutmut's operators."""

import ast
from collections import Counter
from dataclasses import dataclass, replace
from difflib import unified_diff
from functools import cache

import libcst
from mutmut.mutation.file_mutation import MutationVisitor
from mutmut.mutation.mutators import mutation_operators
from mutmut.mutation.pragma_handling import get_ignored_lines


@dataclass(frozen=True)
class Mutant:
    """`key` has no line number, so it lasts until the mutated line itself is edited.

    `statement` and `body` are the lines of the mutated statement, and of the function or method
    around it. Outside a function's body, `body` is empty.
    """

    key: str
    file: str
    function: str
    statement: range
    body: range
    source: str


class _Visitor(MutationVisitor):
    def _skip_node_and_children(self, node):
        # mutmut spares decorated functions for the sake of its trampolines, which are not used.
        if isinstance(node, libcst.FunctionDef):
            return False
        return isinstance(node, libcst.Decorator) or super()._skip_node_and_children(node)


def name_of(path):
    return f"{path.parent.name}/{path.name}"


def mutants_of(path):
    source = path.read_text(encoding="utf-8")
    wrapper = libcst.MetadataWrapper(libcst.parse_module(source))
    visitor = _Visitor(mutation_operators, get_ignored_lines(path.name, source, wrapper, None))
    wrapper.visit(visitor)

    syntax = ast.parse(source)
    statements = [node for node in ast.walk(syntax) if isinstance(node, ast.stmt)]
    code = cache(wrapper.module.code_for_node)
    sources, changes = {source}, Counter()
    for mutation in visitor.mutations:
        line = mutation.source_span.start_line
        around = [s for s in statements if s.lineno <= line <= s.end_lineno]
        if _names_a_type(around[0]) or any(map(_draws_for_a_notebook, around)):
            continue
        top = wrapper.module.body[syntax.body.index(around[0])]
        changed = top.deep_replace(mutation.original_node, mutation.mutated_node)
        mutated = source.replace(code(top), wrapper.module.code_for_node(changed), 1)
        if mutated in sources:
            continue
        sources.add(mutated)
        scopes = [s for s in around if isinstance(s, ast.FunctionDef | ast.ClassDef)]
        outer = next((s for s in scopes if isinstance(s, ast.FunctionDef)), None)
        scopes = scopes[: scopes.index(outer) + 1] if outer else scopes
        function = ".".join(scope.name for scope in scopes) or "<module>"
        inside = outer and outer is not around[-1]
        body = range(outer.body[0].lineno, outer.end_lineno + 1) if inside else range(0)
        change = f"{name_of(path)} {function}: {_change(source, mutated)}"
        changes[change] += 1
        key = change if changes[change] == 1 else f"{change} ({changes[change]})"
        lines = range(around[-1].lineno, around[-1].end_lineno + 1)
        yield Mutant(key, name_of(path), function, lines, body, mutated)


def sabotaged(mutant, original):
    """A control: the mutant's function, or else its file, raises as soon as it is entered."""
    lines = original.splitlines()
    at = mutant.body.start - 1 if mutant.body else len(lines)
    indent = len(lines[at]) - len(lines[at].lstrip()) if mutant.body else 0
    lines.insert(at, " " * indent + "raise RuntimeError")
    return replace(mutant, source="\n".join(lines))


def _names_a_type(statement):
    """Constants are in capitals; a module's other assignments are aliases and type variables."""
    if not isinstance(statement, ast.Assign):
        return False
    name = ast.unparse(statement.targets[0])
    return not name.isupper() or len(name) == 1


def _draws_for_a_notebook(statement):
    return isinstance(statement, ast.FunctionDef) and statement.name.startswith("_repr_")


def _change(source, mutated):
    lines = list(unified_diff(source.splitlines(), mutated.splitlines(), n=0))[2:]
    old, new = (" ".join(x[1:].strip() for x in lines if x[0] == sign) for sign in "-+")
    return f"{old} ⟶ {new or 'nothing'}"
