"""Checks certificates: a new kernel replays the manifest, and cvc5 decides each step's file."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from ..errors import InputError
from . import kernel
from .certificates import FORMAT, MANIFEST, VERSION, deductions, step_file
from .definitions import admit
from .formulas import KERNEL
from .kernel import Kernel, Proof, Refused, Term
from .lemmas import Lemma
from .printing import Printer
from .second_solver import ask_cvc5

_MALFORMED = (
    Refused,
    LookupError,
    TypeError,
    ValueError,
    AttributeError,
    ArithmeticError,
    RecursionError,
)


@dataclass(frozen=True)
class Replayed:
    """A theorem of the manifest. It is `confirmed` if cvc5 confirmed every step under it."""

    id: str
    statement: list[str]
    definitions: list[str]
    confirmed: bool
    built_in: bool


@dataclass
class Verification:
    checked: int = 0
    failed: list[str] = field(default_factory=list)
    undecided: list[str] = field(default_factory=list)
    theorems: list[Replayed] = field(default_factory=list)


def verify(
    folder: Path,
    *,
    seconds: float = 60,
    built_in: Callable[[str], Sequence[Lemma] | None] = lambda _: None,
    progress: Callable[[int, int, str], None] = lambda *_: None,
) -> Verification:
    """`built_in` gives the formal statements that an id stands for, if the id is one of ours."""
    manifest, result = _read_manifest(folder), Verification()
    replay = _Replay(manifest)
    try:
        proofs = replay.all()
    except _MALFORMED as error:
        result.failed.append(f"{MANIFEST}, {replay.place}: {error or type(error).__name__}")
        return result

    confirmed = set()
    for done, (proof, (file, text)) in enumerate(replay.files.items(), 1):
        if fault := _file_fault(folder, file, text):
            result.failed.append(f"{file}: {fault}")
        elif (answer := ask_cvc5(text, seconds)) == "unsat":
            confirmed.add(proof)
        elif answer == "sat":
            result.failed.append(f"{file}: cvc5 finds that the step does not follow")
        else:
            result.undecided.append(f"{file}: cvc5 answered {answer}")
        progress(done, len(replay.files), file)
    result.checked = len(confirmed)

    # A definition that did not terminate would spoil even the theorems that never unfold it.
    definitions = [proof for proof in replay.steps if proof.rule == "define"]
    for claim_id, stated in proofs.items():
        lemmas = built_in(claim_id)
        ours = lemmas is not None and replay.states(stated, lemmas)
        if impostor := lemmas is not None and not ours:
            result.failed.append(
                f"{claim_id}: what is proved is not gamecheck's theorem of that id"
            )
        printer = Printer(_statement_terms(stated), vocabulary=replay.kernel)
        lines = [line for p in stated for line in printer.statement(p.formula, p.assumptions)]
        whole = confirmed.issuperset(deductions(*stated, *definitions)) and not impostor
        result.theorems.append(Replayed(claim_id, lines, printer.vocabulary_lines(), whole, ours))
    return result


def _statement_terms(proofs: Sequence[Proof]) -> list[Term]:
    return [term for proof in proofs for term in (proof.formula, *proof.assumptions)]


def _read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
    except OSError as error:
        hint = "`gamecheck check --certificates DIR` writes one"
        raise InputError(f"{path}: cannot read it: {error.strerror}. {hint}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: this is not JSON: {error}") from None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise InputError(f"{path}: this is not a manifest of gamecheck certificates")
    if manifest.get("version") != VERSION:
        raise InputError(f"{path}: version {manifest.get('version')} needs a later gamecheck")
    return manifest


def _file_fault(folder: Path, file: str, expected: str) -> str | None:
    if not (folder / file).resolve().is_relative_to(folder.resolve()):
        return "it lies outside the folder"
    try:
        found = (folder / file).read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        return f"cannot read it: {error.strerror}"
    return None if found == expected else "it is not the step that the manifest calls for"


def _entry(items: Sequence[Any], place: object) -> Any:
    if type(place) is not int or not 0 <= place < len(items):
        raise ValueError(f"{place!r} is not the number of an earlier entry")
    return items[place]


def _sort(data: Any) -> kernel.Sort:
    if isinstance(data, str):
        return kernel.Sort(data)
    name, *arguments = data
    return kernel.Sort(str(name), tuple(map(_sort, arguments)))


class _Replay:
    """Its kernel takes each deduction on trust and notes the query, so its proofs never leave this
    module: a theorem counts only once cvc5 has confirmed the queries under it.
    """

    def __init__(self, manifest: dict[str, Any]) -> None:
        self._manifest = manifest
        self.kernel = Kernel(self._note)
        self.place = "at the start"
        self.steps: list[Proof] = []
        self.files: dict[Proof, tuple[str, str]] = {}
        self._terms: list[Term] = []
        self._laws: dict[int, dict[str, list[Proof]]] = {}

    def _note(self, query: str, _: float) -> str:
        self._query = query
        return "unsat"

    def all(self) -> dict[str, list[Proof]]:
        theorems: dict[str, list[Proof]] = {}
        readers: dict[str, Callable[[Any], None]] = {
            "declarations": self._declare,
            "terms": lambda entry: self._terms.append(self._read_term(*entry)),
            "steps": self._step,
            "theorems": lambda entry: theorems.setdefault(str(entry["id"]), []).append(
                self._theorem(entry)
            ),
        }
        for section, read in readers.items():
            self.place = section
            for number, entry in enumerate(self._manifest[section]):
                self.place = f"entry {number} of {section}"
                read(entry)
        if not theorems:
            raise ValueError("there are none")
        return theorems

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
            term = kernel.Function(name, tuple(a.sort for a in arguments), sort, "defined")(
                *arguments
            )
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

    def _theorem(self, entry: Any) -> Proof:
        proof: Proof = _entry(self.steps, entry["step"])
        assumptions = set(map(self._term, entry["assumptions"]))
        if proof.formula is not self._term(entry["formula"]) or proof.assumptions != assumptions:
            raise ValueError(f"the steps do not add up to {entry['id']}")
        return proof

    def states(self, proofs: Sequence[Proof], lemmas: Sequence[Lemma]) -> bool:
        """Whether these are proofs of the lemmas: the same formulas, over the same definitions."""
        if [proof.formula for proof in proofs] != [lemma.formula for lemma in lemmas]:
            return False
        for proof, lemma in zip(proofs, lemmas, strict=True):
            if not proof.assumptions <= {assumption.formula for assumption in lemma.assuming}:
                return False
        admit(*_statement_terms(proofs))
        return all(
            _meaning(self.kernel, name) == _meaning(KERNEL, name)
            for name in KERNEL.names_under(*_statement_terms(proofs))
        )


def _meaning(vocabulary: Kernel, name: str) -> object:
    tables = vocabulary.functions, vocabulary.definitions, vocabulary.constructors
    return [table.get(name) for table in tables]
