"""Terms, definitions and theorems in mathematical notation."""

from collections import Counter
from collections.abc import Iterable, Mapping

from . import kernel
from .formulas import KERNEL, Expr, floored, short
from .kernel import BOOL, Definition, Kernel, Proof, Term, subterms

# The sign and its precedence. Only + − · chain without brackets, and only on the left.
_INFIX = {
    "=>": ("→", 2),
    "or": ("∨", 3),
    "and": ("∧", 4),
    "=": ("=", 6),
    "<": ("<", 6),
    "<=": ("≤", 6),
    "+": ("+", 7),
    "-": ("−", 7),
    "*": ("·", 8),
    "/": ("/", 8),
    "div": ("div", 8),
    "mod": ("mod", 8),
}
_ATOM = 10


class Printer:
    """Names are shortened, unless that would make two of those under `terms` look alike."""

    def __init__(
        self,
        terms: Iterable[Term],
        abbreviations: Mapping[Term, str] | None = None,
        vocabulary: Kernel = KERNEL,
    ) -> None:
        self.vocabulary = vocabulary
        self.abbreviations = {} if abbreviations is None else abbreviations
        terms = list(terms)
        self.names = vocabulary.names_under(*terms)
        visible = (n for n in self.names if self._kind(n) not in ("selector", "tester", "witness"))
        self._uses = Counter(map(short, visible))
        self._uses.update({variable.name for variable in kernel.variables(*terms)})

    def _kind(self, name: str) -> str:
        function = self.vocabulary.functions.get(name)
        return function.kind if function else "sort"

    def name(self, name: str) -> str:
        if self._kind(name) == "witness":
            return f"{self.name(name.rpartition('.')[0])}.{short(name)}"
        if self._uses[short(name)] <= 1:
            return short(name)
        within_module = name.partition(".")[2]
        namesakes = sum(other.partition(".")[2] == within_module for other in self.names)
        return within_module if "." in within_module and namesakes == 1 else name

    def sort(self, sort: kernel.Sort) -> str:
        if sort.arguments:
            return f"Map[{', '.join(map(self.sort, sort.arguments))}]"
        return self.name(sort.name)

    def typed(self, variables: Iterable[Term]) -> str:
        by_sort: dict[kernel.Sort, list[str]] = {}
        for variable in variables:
            by_sort.setdefault(variable.sort, []).append(variable.name)
        return "; ".join(f"{', '.join(names)}: {self.sort(s)}" for s, names in by_sort.items())

    def term(self, term: Term, within: int = 0) -> str:
        text, level = self._written(term)
        return f"({text})" if level < within else text

    def _written(self, term: Term) -> tuple[str, int]:
        if term in self.abbreviations:
            return self.abbreviations[term], _ATOM
        if term.kind == "function":
            return self._application(term), _ATOM
        if term.kind == "builtin":
            return self._operation(term)
        is_atom = term.name.isalnum() or term.kind == "variable"
        return term.name.replace("-", "−"), _ATOM if is_atom else 7

    def _application(self, term: Term) -> str:
        if self._kind(term.name) == "selector":
            return f"{self.term(term.arguments[0], _ATOM)}.{short(term.name)}"
        if self._kind(term.name) == "tester":
            return f"{self.term(term.arguments[0], _ATOM)}.is_{short(term.name.rpartition('.')[0])}"
        arguments = ", ".join(map(self.term, term.arguments))
        return self.name(term.name) + (f"({arguments})" if arguments else "")

    def _operation(self, term: Term) -> tuple[str, int]:
        show = self.term
        match term.name, term.arguments:
            case "not", [Term(kind="builtin", name="=", arguments=[a, b])] if a.sort != BOOL:
                return f"{show(a, 7)} ≠ {show(b, 7)}", 6
            case "not", [a]:
                return f"¬{show(a, 9)}", 9
            case "=", [a, b] if a.sort == BOOL:
                return f"{show(a, 3)} ↔ {show(b, 3)}", 1
            case "-", [Term(kind="literal", name="0"), a]:
                return f"−{show(a, 9)}", 7
            case "ite", [_, Term(kind="builtin", name="div" | "mod") as plain, _] if (
                term is floored(plain.name, *map(Expr, plain.arguments)).term
            ):
                sign = "//" if plain.name == "div" else "%"
                return f"{show(plain.arguments[0], 8)} {sign} {show(plain.arguments[1], 9)}", 8
            case "ite", [condition, a, b]:
                return f"if {show(condition, 1)} then {show(a, 1)} else {show(b)}", 0
            case "select", [table, key]:
                return f"{show(table, _ATOM)}[{show(key)}]", _ATOM
            case "store", [table, key, value]:
                return f"{show(table, _ATOM)}[{show(key)} ↦ {show(value)}]", _ATOM
            case "to_real", [a]:
                return self._written(a)
        sign, level = _INFIX[term.name]
        first, *rest = term.arguments
        inner = 5 if term.name == "or" else level + 1
        parts = [show(first, level if level >= 7 else inner), *(show(x, inner) for x in rest)]
        return f" {sign} ".join(parts), level

    def closed(self, formula: Term) -> str:
        variables = sorted(kernel.variables(formula), key=lambda variable: variable.name)
        return (f"∀ {self.typed(variables)}. " if variables else "") + self.term(formula)

    def statement(self, formula: Term, assumptions: Iterable[Term]) -> list[str]:
        supposed = sorted(f"Suppose {self.closed(each)}" for each in assumptions)
        return [*supposed, ("Then " if supposed else "") + self.closed(formula)]

    def definition(self, definition: Definition) -> str:
        function, parameters, body, binder, bound, _ = definition
        head = self.name(function.name)
        if parameters:
            head += f"({', '.join(self.typed([parameter]) for parameter in parameters)})"
        if binder == "map":
            return f"{head}[{self.typed(bound)}] := {self.term(body)}"
        sign = {"": "", "exists": "∃", "forall": "∀"}[binder]
        return f"{head} := {f'{sign} {self.typed(bound)}. ' if sign else ''}{self.term(body)}"

    def vocabulary_lines(self) -> list[str]:
        """Every sort and function that the terms rest on, each after those that it uses."""
        sorts, functions = [], []
        for name in sorted(self.names, key=self._depth):
            if name in self.vocabulary.definitions:
                functions.append(self.definition(self.vocabulary.definitions[name]))
            elif name in self.vocabulary.constructors:
                made = map(self._constructor, self.vocabulary.constructors[name])
                sorts.append(f"{self.name(name)} := {' | '.join(made)}")
            elif self._kind(name) == "sort":
                sorts.append(f"{self.name(name)}: any non-empty set")
            elif self._kind(name) in ("abstract", "defined"):
                function = self.vocabulary.functions[name]
                arrow = f"function {' × '.join(map(self.sort, function.domain))} → "
                kind = arrow * bool(function.domain) + self.sort(function.result)
                functions.append(f"{self.name(name)}: any {kind}")
        return sorts + functions

    def _depth(self, name: str) -> tuple[int, str]:
        definition = self.vocabulary.definitions.get(name)
        return len(self.vocabulary.names_under(definition.body)) if definition else 0, name

    def _constructor(self, constructor: kernel.Constructor) -> str:
        fields = ", ".join(f"{short(f.name)}: {self.sort(f.result)}" for f in constructor.fields)
        return short(constructor.make.name) + (f"({fields})" if fields else "")


def show(term: Term, abbreviations: Mapping[Term, str] | None = None) -> str:
    return Printer([term], abbreviations).term(term)


def statement_terms(*proofs: Proof) -> list[Term]:
    return [term for proof in proofs for term in (proof.formula, *proof.assumptions)]


def calls_in(*terms: Term) -> list[Term]:
    """The applications of functions that are not part of a datatype."""
    return [
        part
        for part in subterms(*terms)
        if part.kind == "function"
        and KERNEL.functions[part.name].kind in ("defined", "abstract", "witness")
    ]
