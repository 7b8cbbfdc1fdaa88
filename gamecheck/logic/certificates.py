"""Proofs as files that another solver can check. `docs/trust.md` has the format."""

import json
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from .._runtime.files import make_folder
from .._runtime.outputs import Outputs
from ..errors import InputError
from . import kernel
from .definitions import defined_named
from .kernel import Proof, Term
from .lemmas import Lemma
from .printing import Printer, statement_terms
from .steps import NAMES
from .vocabulary import KERNEL

FORMAT, VERSION = "gamecheck certificates", 1
MANIFEST = "manifest.json"


def _proofs_under(*proofs: Proof) -> list[Proof]:
    """Each once, and after its premises."""
    ordered: dict[Proof, None] = {}
    pending = [(proof, False) for proof in reversed(proofs)]
    while pending:
        proof, ready = pending.pop()
        if ready:
            ordered[proof] = None
        elif proof not in ordered:
            pending += [(proof, True), *((premise, False) for premise in reversed(proof.premises))]
    return list(ordered)


def deductions(*proofs: Proof) -> list[Proof]:
    """The steps that a solver decides."""
    return [proof for proof in _proofs_under(*proofs) if proof.rule == "deduce"]


def step_file(name: str, query: str) -> str:
    return f"; {json.dumps(name)}\n{query}"


def certificate_outputs(folder: Path, *, force: bool = False) -> Outputs:
    """Refuses at once if certificates could not be written after the proof."""
    outputs = Outputs(folder, "certificates", force=force)
    outputs.allow(MANIFEST, *_step_files(folder))
    make_folder(folder)
    return outputs


def _step_files(folder: Path) -> list[str]:
    return [f"steps/{path.name}" for path in folder.glob("steps/[0-9][0-9][0-9][0-9]*.smt2")]


def withdraw_certificates(outputs: Outputs) -> bool:
    """Removes those of an earlier result, and says whether there were any."""
    held_some = (outputs.folder / MANIFEST).is_file()
    outputs.remove([MANIFEST], forced=outputs.force)
    outputs.remove(_step_files(outputs.folder))
    return held_some


def write_certificates(outputs: Outputs, theorems: Sequence[tuple[str, Lemma]]) -> int:
    """Writes a manifest, and one SMT-LIB file for each deduction. Returns the number of those."""
    proofs, names = _with_definitions([lemma.proof for _, lemma in theorems])
    manifest = _Manifest(proofs)
    steps = list(map(manifest.step, proofs))
    files: dict[str, str] = {}
    for proof, step in zip(proofs, steps, strict=True):
        if proof.rule == "deduce":
            step |= {"name": NAMES.get(proof, ""), "file": f"steps/{len(files) + 1:04}.smt2"}
            query = KERNEL.query(proof.formula, [premise.formula for premise in proof.premises])
            files[step["file"]] = step_file(step["name"], query)
    sections: dict[str, Sequence[object]] = {
        "theorems": [manifest.theorem(claim_id, lemma) for claim_id, lemma in theorems],
        "declarations": _declarations(names),
        "definitions": manifest.groups,
        "steps": steps,
        "terms": manifest.terms,
    }
    outputs.write(files | {MANIFEST: _one_entry_a_line(sections)})
    outputs.remove(set(_step_files(outputs.folder)) - set(files))
    return len(files)


def read_manifest(folder: Path) -> dict[str, Any]:
    path, hint = (
        folder / MANIFEST,
        "`check` and `conjecture` write one with --certificates DIR, if they find a proof",
    )
    if folder.is_file():
        raise InputError(f"{folder} is a file, not a folder of certificates. {hint}")
    try:
        manifest = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: cannot read it: {error.strerror}. {hint}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: this is not JSON: {error}") from None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise InputError(f"{path}: this is not a manifest of gamecheck certificates")
    version = manifest.get("version")
    if type(version) is not int or version < 1:
        raise InputError(f"{path}: its version must be a whole number from 1, not {version!r}")
    if version > VERSION:
        raise InputError(
            f"{path}: these certificates have version {version}, and this gamecheck reads up to"
            f" version {VERSION}. Upgrade gamecheck"
        )
    return manifest


def _with_definitions(theorems: list[Proof]) -> tuple[list[Proof], frozenset[str]]:
    """The proofs to replay, with every definition that they mention, in the kernel's own order."""
    names: frozenset[str] = frozenset()
    while True:
        defined = (name for name in list(KERNEL.definitions) if name in names)
        proofs = _proofs_under(*(defined_named(name).laws[0] for name in defined), *theorems)
        mentioned = KERNEL.names_under(*(term for proof in proofs for term in _terms_of(proof)))
        mentioned |= {
            name for p in proofs if p.rule == "interpret" for d in p.details for name in d
        }
        if mentioned == names:
            return proofs, names
        names = mentioned


def _terms_of(proof: Proof) -> Iterable[Term]:
    yield from statement_terms(proof)
    if proof.rule == "interpret":
        for name, (parameters, body) in proof.details[1].items():
            old = KERNEL.functions[name]
            yield from (*parameters, body, old(*(kernel.variable("x", s) for s in old.domain)))
    elif proof.rule == "induct":
        yield from (term for goal in proof.details[0] for term in goal)
    elif proof.rule == "instantiate":
        yield from proof.details.values()


def sort_data(sort: kernel.Sort) -> object:
    return [sort.name, *map(sort_data, sort.arguments)] if sort.arguments else sort.name


def _declarations(names: frozenset[str]) -> list[dict[str, Any]]:
    abstract = names.difference(KERNEL.functions, KERNEL.families)
    declarations: list[dict[str, Any]] = [{"sort": name} for name in sorted(abstract)]
    for family in dict.fromkeys(f for name, f in KERNEL.families.items() if name in names):
        datatypes = {
            name: {
                constructor.make.name: {f.name: sort_data(f.result) for f in constructor.fields}
                for constructor in KERNEL.constructors[name]
            }
            for name in family
        }
        declarations.append({"datatypes": datatypes})
    for function in (KERNEL.functions[name] for name in sorted(names & KERNEL.functions.keys())):
        if function.kind in ("abstract", "defined"):
            signature = {
                "domain": list(map(sort_data, function.domain)),
                "result": sort_data(function.result),
            }
            declarations.append({"function": function.name, "kind": function.kind, **signature})
    return declarations


class _Manifest:
    """Terms, definitions and steps refer to one another by their places in the lists."""

    def __init__(self, proofs: Sequence[Proof]) -> None:
        self.terms: list[object] = []
        self.groups: list[object] = []
        self._steps = {proof: place for place, proof in enumerate(proofs)}
        self._terms: dict[Term, int] = {}
        self._groups: dict[object, int] = {}

    def term(self, term: Term) -> int:
        if term not in self._terms:
            arguments = list(map(self.term, term.arguments))
            self._terms[term] = len(self.terms)
            self.terms.append([term.kind, term.name, arguments, sort_data(term.sort)])
        return self._terms[term]

    def _values(self, values: Mapping[Term, Term]) -> list[list[int]]:
        return [[self.term(old), self.term(new)] for old, new in values.items()]

    def _group(self, group: tuple[kernel.Definition, ...]) -> int:
        if group not in self._groups:
            self._groups[group] = len(self.groups)
            self.groups.append(
                [
                    {
                        "function": definition.function.name,
                        "parameters": list(map(self.term, definition.parameters)),
                        "binder": definition.binder,
                        "bound": list(map(self.term, definition.bound)),
                        "body": self.term(definition.body),
                        "measure": definition.measure and self.term(definition.measure),
                    }
                    for definition in group
                ]
            )
        return self._groups[group]

    def step(self, proof: Proof) -> dict[str, Any]:
        step: dict[str, Any] = {
            "rule": proof.rule,
            "formula": self.term(proof.formula),
            "premises": [self._steps[premise] for premise in proof.premises],
        }
        match proof.rule, proof.details:
            case "instantiate", values:
                step["values"] = self._values(values)
            case "define", (group, name, law):
                step |= {"definitions": self._group(group), "function": name, "law": law}
            case "induct", (goals, uses, goal):
                step["goals"] = [list(map(self.term, each)) for each in goals]
                step["uses"] = [[[n, self._values(at)] for n, at in each] for each in uses]
                step["goal"] = goal
            case "interpret", (sorts, functions):
                step["sorts"] = {name: sort_data(sort) for name, sort in sorts.items()}
                step["functions"] = {
                    name: [list(map(self.term, parameters)), self.term(body)]
                    for name, (parameters, body) in functions.items()
                }
        return step

    def theorem(self, claim_id: str, lemma: Lemma) -> dict[str, Any]:
        proof = lemma.proof
        printer = Printer(statement_terms(proof))
        return {
            "id": claim_id,
            "step": self._steps[proof],
            "formula": self.term(proof.formula),
            "assumptions": [
                self.term(each) for each in sorted(proof.assumptions, key=printer.term)
            ],
            "comment": printer.statement(proof.formula, proof.assumptions),
        }


def _one_entry_a_line(sections: Mapping[str, Sequence[object]]) -> str:
    parts = [f'"format": "{FORMAT}"', f'"version": {VERSION}']
    for name, entries in sections.items():
        lines = ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in entries)
        parts.append(f'"{name}": [\n{lines}\n]')
    return "{\n" + ",\n".join(parts) + "\n}\n"
