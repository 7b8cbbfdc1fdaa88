"""Writes the lists in `docs/api.md` from the source: each public name, its signature, a line."""

import re
from importlib import import_module
from pathlib import Path

import griffe

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "api.md"
_GENERATED = re.compile(r"(<!-- names of ([\w.]+) -->\n).*?(<!-- end -->)", re.DOTALL)
_UNDOCUMENTED = ("self", "remarks", "progress", "spell")
_MARKS = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}
MADE_BY_THE_LIBRARY = ("Binder", "Defined", "Expr", "Reason", "Script", "Sort")


def _parameters(parameters):
    written, is_starred = [], False
    shown = [x for x in parameters if x.name not in _UNDOCUMENTED and x.name[0] != "_"]
    for each, following in zip(shown, [*shown[1:], None], strict=False):
        mark = _MARKS.get(each.kind, "")
        if each.kind is griffe.ParameterKind.keyword_only and not is_starred:
            written.append("*")
        is_starred = is_starred or mark == "*" or each.kind is griffe.ParameterKind.keyword_only
        annotation = f": {each.annotation}" if each.annotation else ""
        value = re.sub(r"^\(lambda: (.*)\)\(\)$", r"\1", str(each.default))
        default = f" = {value}" if each.default and not mark else ""
        written.append(f"{mark}{each.name}{annotation}{default}")
        if each.kind is griffe.ParameterKind.positional_only and (
            following is None or following.kind is not each.kind
        ):
            written.append("/")
    return ", ".join(written)


def _signature(name, member, results):
    if member.is_function:
        return f"{name}({_parameters(member.parameters)}) -> {member.returns}"
    if not member.is_class:
        value = str(member.value)
        return f"{name} = {value}" if member.value and len(value) < 50 else name
    bases = ", ".join(map(str, member.bases))
    if name in (*results, *MADE_BY_THE_LIBRARY) or re.search("Error|Enum|Exception", bases):
        return f"class {name}({bases})" if re.search("Error|Enum", bases) else f"class {name}"
    if bases == "NamedTuple":
        fields = (
            f"{x.name}: {x.annotation}"
            for x in member.attributes.values()
            if not x.labels & {"property"}
        )
        return f"{name}({', '.join(fields)})"
    if bases and not member.parameters:
        return f"class {name}"
    return f"{name}({_parameters(member.parameters)})"


def _summary(member):
    if not member.docstring:
        raise SystemExit(f"{member.path} is public, so give it a docstring")
    return re.split(r"(?<=[.?])\s+(?=[A-Z`])", " ".join(member.docstring.value.split()))[0]


def page_text():
    text = PAGE.read_text(encoding="utf-8")
    results = re.findall(r"^\| `([A-Z]\w+)` \|", text, re.MULTILINE)
    package = griffe.load("gamecheck", search_paths=[ROOT], allow_inspection=False)

    def names(found):
        module = import_module(found[2])
        lines = []
        for name in sorted(module.__all__, key=str.lower):
            member = _defined(package, found[2], name)
            lines.append(f"- `{_signature(name, member, results)}`  \n  {_summary(member)}\n")
        return found[1] + "".join(lines) + found[3]

    return _GENERATED.sub(names, text)


def _defined(package, module, name):
    """A name such as `play` is also that of its module."""
    member = package.modules_collection[f"{module}.{name}"]
    member = member[name] if member.is_module else member
    return member.final_target if member.is_alias else member


if __name__ == "__main__":
    PAGE.write_bytes(page_text().encode())
