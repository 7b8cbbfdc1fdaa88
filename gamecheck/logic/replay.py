"""Puts a manifest's declarations and steps through a new kernel."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from . import kernel
from .certificates import step_file
from .kernel import Kernel, Proof, Refused, Term

_MALFORMED = (
    Refused,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    ArithmeticError,
    RecursionError,
)


class Malformed(Exception):
    """The message gives the place in the manifest, and the cause."""


def _entry(items: Sequence[Any], place: object) -> Any:
    if type(place) is not int or not 0 <= place < len(items):
        raise ValueError(f"{place!r} is not the number of an earlier entry")
    return items[place]


def _sort(data: Any) -> kernel.Sort:
    if isinstance(data, str):
        return kernel.Sort(data)
    name, *arguments = data
    return kernel.Sort(str(name), tuple(map(_sort, arguments)))


class Replay:
    """Its kernel takes each deduction on trust, and notes in `files` the name and text of the file
    that must hold its query. So a theorem counts only once a solver has confirmed those under it.
    """

    def __init__(self, manifest: dict[str, Any]) -> None:
        self.kernel = Kernel(self._note)
        self.steps: list[Proof] = []
        self.files: dict[Proof, tuple[str, str]] = {}
        self.theorems: dict[str, list[Proof]] = {}
        self._manifest = manifest
        self._terms: list[Term] = []
        self._laws: dict[int, dict[str, list[Proof]]] = {}
        self._read("declarations", self._declare)
        self._read("terms", lambda entry: self._terms.append(self._read_term(*entry)))
        self._read("steps", self._step)
        self._read("theorems", self._theorem)
        if not self.theorems:
            raise Malformed("theorems: there are none")

    def _note(self, query: str, _: float) -> str:
        self._query = query
        return "unsat"

    def _read(self, section: str, read: Callable[[Any], None]) -> None:
        place = section
        try:
            for number, entry in enumerate(self._manifest[section]):
                place = f"entry {number} of {section}"
                read(entry)
        except KeyError as error:
            raise Malformed(f"{place}: {error} is missing") from None
        except _MALFORMED as error:
            raise Malformed(f"{place}: {error}") from None

    def _declare(self, entry: Any) -> None:
        if "sort" in entry:
            self.kernel.abstract_sort(entry["sort"])
        elif "datatypes" in entry:
            self.kernel.datatypes(
                {
                    name: {
                        c: {f: _sort(s) for f, s in fields.items()} for c, fields in made.items()
                    }
                    for name, made in entry["datatypes"].items()
                }
            )
        else:
            domain, result = list(map(_sort, entry["domain"])), _sort(entry["result"])
            self.kernel.declare(
                entry["function"], domain, result, abstract=entry["kind"] == "abstract"
            )

    def _term(self, place: object) -> Term:
        term: Term = _entry(self._terms, place)
        return term

    def _read_term(self, kind: str, name: str, places: list[int], sort_data: Any) -> Term:
        arguments, sort = tuple(map(self._term, places)), _sort(sort_data)
        if kind == "variable":
            term = kernel.variable(name, sort)
        elif kind == "builtin":
            term = kernel.builtin(name, *arguments)
        elif kind == "function":
            domain = tuple(argument.sort for argument in arguments)
            term = kernel.Function(name, domain, sort, "defined")(*arguments)
        elif sort == kernel.BOOL:
            term = kernel.literal(name == "true")
        else:
            term = kernel.literal(
                int(name) if sort == kernel.INT else Fraction(*map(int, name.split("/")))
            )
        if (term.kind, term.name, term.arguments, term.sort) != (kind, name, arguments, sort):
            raise ValueError("the term is malformed")
        return term

    def _values(self, pairs: Any) -> dict[Term, Term]:
        return {self._term(old): self._term(new) for old, new in pairs}

    def _step(self, step: Any) -> None:
        formula = self._term(step["formula"])
        proof = self._apply_rule(step, formula, [_entry(self.steps, p) for p in step["premises"]])
        if proof.formula is not formula:
            raise ValueError(f"the rule {proof.rule} does not give the formula that is listed")
        self.steps.append(proof)

    def _apply_rule(self, step: Any, formula: Term, premises: list[Proof]) -> Proof:
        match step["rule"], premises:
            case "assume", []:
                return self.kernel.assume(formula)
            case "discharge", [proof, lemma]:
                return self.kernel.discharge(proof, lemma)
            case "instantiate", [proof]:
                return self.kernel.instantiate(proof, self._values(step["values"]))
            case "deduce", _:
                deduced = self.kernel.deduce(formula, premises)
                self.files[deduced] = str(step["file"]), step_file(step["name"], self._query)
                return deduced
            case "interpret", [proof]:
                sorts = {name: _sort(sort) for name, sort in step["sorts"].items()}
                functions = {
                    name: (tuple(map(self._term, parameters)), self._term(body))
                    for name, (parameters, body) in step["functions"].items()
                }
                return self.kernel.interpret(proof, sorts, functions)
            case "induct", _:
                goals = [kernel.Goal(*map(self._term, goal)) for goal in step["goals"]]
                uses = [[(n, self._values(at)) for n, at in each] for each in step["uses"]]
                concluded: Proof = _entry(self.kernel.induct(goals, uses, premises), step["goal"])
                return concluded
            case "define", [] | [_]:
                if (number := step["definitions"]) not in self._laws:
                    group = map(self._definition, _entry(self._manifest["definitions"], number))
                    self._laws[number] = self.kernel.define(list(group), next(iter(premises), None))
                law: Proof = _entry(self._laws[number][step["function"]], step["law"])
                return law
        raise ValueError(f"there is no rule {step['rule']!r} with {len(premises)} premises")

    def _definition(self, entry: Any) -> kernel.Definition:
        return kernel.Definition(
            self.kernel.functions[entry["function"]],
            tuple(map(self._term, entry["parameters"])),
            self._term(entry["body"]),
            entry["binder"],
            tuple(map(self._term, entry["bound"])),
            None if entry["measure"] is None else self._term(entry["measure"]),
        )

    def _theorem(self, entry: Any) -> None:
        proof: Proof = _entry(self.steps, entry["step"])
        assumptions = set(map(self._term, entry["assumptions"]))
        if proof.formula is not self._term(entry["formula"]) or proof.assumptions != assumptions:
            raise ValueError(f"the steps do not add up to {entry['id']}")
        self.theorems.setdefault(str(entry["id"]), []).append(proof)
