"""What users may rely on, one fact a line. Run this file to put the new facts on record."""

import dataclasses
import enum
import inspect
import json
import re
import shlex
import shutil
import typing
from contextlib import chdir
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import typer
from api_page import MADE_BY_THE_LIBRARY
from typer.testing import CliRunner

import gamecheck
from gamecheck import logic, pytest_plugin
from gamecheck.catalogue import catalogue, formal_statements
from gamecheck.checking.domains import Domain
from gamecheck.cli import app
from gamecheck.logic.fingerprints import RELEASED, present_fingerprint, released_fingerprints

ROOT = Path(__file__).resolve().parent.parent
RECORD = ROOT / "tests" / "data" / "released" / "promises.txt"
MODULES = ["gamecheck", "gamecheck.games", "gamecheck.games.examples"]
MODULES += ["gamecheck.generators", "gamecheck.logic"]
API_PAGE = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
PROOFS_PAGE = (ROOT / "docs" / "proofs.md").read_text(encoding="utf-8")

JSON_RUNS = """
check false.unique-outcome --effort quick --method enumeration --jobs 1
check bouton.theorem induction.exists --game examples/market-entry.yaml --jobs 1
list nimsum
show examples/my_proof.py
solve examples/market-entry.yaml --steps --table --profile "out, fight"
solve examples/price-war.yaml --nash
solve examples/bargaining.yaml
solve examples/rule_games.py:chase
convert examples/market-entry.yaml game.efg
draw nim 1,2
analyse nim 4,6,5
analyse chomp 3x4
analyse subtraction:1,2 0..5
period subtraction:1,3,4
conjecture subtraction:1,2 "n % 2 == 0"
conjecture subtraction:1,2 --grundy
list --mentions xor
conjecture subtraction:1,2 "n % 3 == 0" --certificates proofs
verify proofs
audit backward-induction class/ann.py:solve --effort quick
audit backward-induction class:solve --effort quick
exercises 1 --seed 1 --kinds moves
grade worksheets/students
grade answers.txt
"""


def exports():
    for module in map(import_module, MODULES):
        yield from ((f"{module.__name__}.{n}", getattr(module, n)) for n in module.__all__)


def result_attributes():
    """The API page's table of results, by the class of each."""
    table = API_PAGE.partition("| Result | Attributes |")[2].partition("\n\n")[0]
    for row in table.splitlines()[2:]:
        name, *attributes = re.findall(r"`(\w+)`", row)
        source = getattr(gamecheck, name, None) or getattr(logic, name)
        kind = source if inspect.isclass(source) else typing.get_type_hints(source)["return"]
        yield name, kind, attributes


def signature_facts(name, function):
    parameters = [
        p
        for p in inspect.signature(function).parameters.values()
        if p.name != "self" and not p.name.startswith("_")
    ]
    starred = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    required = sum(p.default is p.empty and p.kind not in starred for p in parameters)
    yield f"{name} needs {required} arguments"
    for place, p in enumerate(parameters):
        plain = isinstance(p.default, int | float | str | tuple | None)
        default = "" if p.default is p.empty else f" = {p.default!r}" if plain else " = …"
        if p.kind in starred:
            yield f"{name} takes {p.kind.description} arguments"
        if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD):
            yield f"{name} takes at place {place}: {p.name}{default}"
        if p.kind in (p.KEYWORD_ONLY, p.POSITIONAL_OR_KEYWORD):
            yield f"{name} takes by name: {p.name}{default}"


def members(kind):
    fields = [f.name for f in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    own = (base for base in kind.__mro__ if base.__module__.startswith("gamecheck"))
    source = "".join(inspect.getsource(base) for base in own)
    names = {*fields, *(n for n in dir(kind) if f"def {n}(" in source or f"    {n}:" in source)}
    names |= {
        n
        for each in re.findall(r"^ +(self\..*?) = ", source, re.M)
        for n in re.findall(r"self\.(\w+)", each)
    }
    return {name for name in names if not name.startswith("_")}


def python_facts():
    results = {kind for _, kind, _ in result_attributes()}
    for name, kind, attributes in result_attributes():
        yield from (f"result {name} has {each}" for each in attributes if each in members(kind))
    for name, value in exports():
        yield f"{name} exists"
        if inspect.isfunction(value):
            yield from signature_facts(name, value)
        elif not inspect.isclass(value) or not value.__module__.startswith("gamecheck"):
            continue
        elif issubclass(value, enum.Enum):
            yield from (f"{name} has {each.name} = {each.value!r}" for each in value)
        elif issubclass(value, Exception):
            yield from (f"{name} is a {base.__name__}" for base in value.__mro__[1:-2])
        else:
            yield from class_facts(name, value, constructed=value not in results)


def class_facts(name, kind, *, constructed):
    if constructed and name.removeprefix("gamecheck.logic.") not in MADE_BY_THE_LIBRARY:
        yield from signature_facts(name, kind)
    public = members(kind) if constructed and not issubclass(kind, Domain) else set()
    if name.startswith("gamecheck.logic."):
        public = members(kind) & set(re.findall(r"\.(\w+)", PROOFS_PAGE))
    for member in public:
        yield f"{name} has {member}"
        if inspect.isfunction(method := getattr(kind, member, None)):
            yield from signature_facts(f"{name}.{member}", method)


def command_facts():
    main = typer.main.get_command(app)
    for name, command in {"gamecheck": main, **main.commands}.items():
        yield f"command {name} exists"
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        yield f"command {name} needs {sum(p.required for p in command.params)} arguments"
        yield from (f"command {name} takes argument {n + 1}" for n in range(len(arguments)))
        for option in (p for p in command.params if p not in arguments):
            kind = "flag" if option.is_flag else "option"
            yield from (
                f"command {name} has {kind} {o}" for o in option.opts + option.secondary_opts
            )
    for option in re.findall(
        r'"(--gamecheck-\w+|gamecheck_files)"', inspect.getsource(pytest_plugin)
    ):
        yield f"pytest has {option}"


def claim_facts():
    return (f"claim {claim.id} {claim.expected}" for claim in catalogue())


def key_paths(data, path=""):
    """A game's moves and names, and a case's, are the user's own, so their keys end a path."""
    if isinstance(data, list):
        for item in data:
            yield from key_paths(item, f"{path}[]")
    elif isinstance(data, dict):
        for key, value in data.items():
            yield f"{path}.{key}"
            if key not in ("value", "options", "parameters"):
                yield from key_paths(value, f"{path}.{key}")


def json_facts():
    with TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(ROOT / "examples", "examples")
        Path("class").mkdir()
        shutil.copy("examples/my_solver.py", "class/ann.py")
        for line in JSON_RUNS.strip().splitlines():
            command, *arguments = shlex.split(line)
            if "answers.txt" in arguments:
                shutil.copy(next(Path("worksheets/students").rglob("*.txt")), "answers.txt")
            done = CliRunner().invoke(app, [command, *arguments, "--json"], catch_exceptions=False)
            yield from (f"json {command} has {path}" for path in key_paths(json.loads(done.stdout)))


def recorded():
    return set(RECORD.read_text(encoding="utf-8").splitlines())


def new_fingerprints():
    stated = {claim.id: formal_statements(claim.id) for claim in catalogue()}
    present = {name: present_fingerprint(lemmas) for name, lemmas in stated.items() if lemmas}
    return {name: new for name, new in present.items() if new not in released_fingerprints(name)}


if __name__ == "__main__":
    facts = {*recorded(), *python_facts(), *command_facts(), *claim_facts(), *json_facts()}
    RECORD.write_bytes("".join(f"{fact}\n" for fact in sorted(facts)).encode())
    with (ROOT / "gamecheck" / "logic" / RELEASED).open(
        "a", encoding="utf-8", newline="\n"
    ) as file:
        file.writelines(f"{new} {name}\n" for name, new in new_fingerprints().items())
