"""What a parsed condition on n says: lists, congruences and progressions, spelt out in full."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

from ....errors import InputError
from ....impartial.formulas.parsing import parse_formula
from ....impartial.typed_numbers import quoted
from .parsing import Term, is_arithmetic, items_of, natural, value_of

_HEAP = Term("letters", (), ("n",))
_COMPARISONS = {"=": "==", "≡": "==", "∈": "==", "<": "<", "≤": "<=", ">": ">", "≥": ">="}
_DENIALS = {"≠": "=", "∉": "∈"}
_LEAST = {"integers": None, "naturals": 0, "positives": 1}
_MOST_MEMBERS = 200
_HEAPS_COMPARED = 200


@dataclass
class _Statement:
    """Some subject stands in the relation `sign` to some member. `link` joins it to the last."""

    link: str
    subjects: list[Term]
    sign: str
    members: list[Term]


@dataclass
class _Letters:
    """What is said of the letters other than n: a few values each, or a least one."""

    values: dict[str, list[Term]] = field(default_factory=dict)
    least: dict[str, int | None] = field(default_factory=dict)


def formulas_of(group: Term) -> list[str]:
    """One for each way of taking what was left unsaid: the least k, and a loose `and`."""
    return list(
        dict.fromkeys(
            _formula(group, _Letters(), least, loose)
            for least, loose in product((0, None), ("and", "or"))
        )
    )


def _formula(group: Term, outer: _Letters, least: int | None, loose: str) -> str:
    letters = _Letters(dict(outer.values), dict(outer.least))
    statements = [each for each in _statements(group) if not _declares(each, letters)]
    if not statements:
        raise InputError("there is no condition in it")
    _share_moduli(statements)
    is_a_list = any(each.link == "," for each in statements[1:])
    conditions: list[list[str]] = []
    for at, each in enumerate(statements):
        if each.sign in ("group", "negation"):
            inner = _formula(
                Term("group", each.members[0].parts, each.members[0].signs), letters, least, loose
            )
            text = f"not ({inner})" if each.sign == "negation" else inner
        else:
            text = _spelt(each, letters, least)
        link = each.link if at else "where"
        if link not in ("or", "where"):
            are_cases = {statements[at - 1].sign, each.sign} <= {"=", "≡", "∈", "|"}
            if _overlap(conditions[-1][-1], text):
                link = loose if are_cases and link != "and" else "and"
            else:
                link = "or" if link != "and" or is_a_list else loose if are_cases else "and"
            if link == "and" and each.link != "and":
                link = "where"
        if link == "where":
            conditions.append([text])
        elif link == "or":
            conditions[-1].append(text)
        else:
            conditions[-1][-1] = f"({conditions[-1][-1]}) and ({text})"
    cases = [" or ".join(each) for each in conditions]
    return cases[0] if len(cases) == 1 else " and ".join(f"({each})" for each in cases)


def _overlap(one: str, other: str) -> bool:
    both = parse_formula(f"({one}) and ({other})")
    return any(both.holds((heap,)) for heap in range(_HEAPS_COMPARED))


def _statements(group: Term) -> list[_Statement]:
    """In `n mod 6 = 0 or 1`, the 1 is a further member. In `n or n - 1 is …`, n is a subject."""
    found: list[_Statement] = []
    subjects: list[Term] = []
    first_link = ""
    for link, item, after in zip(["", *group.signs], group.parts, [*group.signs, ""], strict=False):
        if _is_a_condition(item) and item.kind == "group" and "n" not in item.letters():
            found += _statements(item)
            continue
        if item.kind == "relation" and item.parts[0] == _HEAP and _is_a_condition(item.parts[-1]):
            item = item.parts[-1]
        if item.kind == "elliptic" and _is_a_condition(item.parts[0]):
            item = item.parts[0]
        link = first_link or link
        if _is_a_condition(item):
            found.append(_Statement(link, [], item.kind, [item]))
        elif item.kind == "relation":
            for at, sign in enumerate(item.signs):
                left, right = item.parts[at : at + 2]
                found.append(_Statement("and" if at else link, [*subjects, left], sign, [right]))
        elif item.kind == "elliptic":
            about = found[-1].subjects if found and found[-1].subjects else [_HEAP]
            found.append(_Statement(link, about, item.signs[0], [*item.parts]))
        elif "n" in item.letters() and not (found and found[-1].sign == "|"):
            if item != _HEAP or after in (",", "or"):
                subjects, first_link = [*subjects, item], link or "where"
            continue
        elif item.kind == "letters" or (item.signs and item.signs[0] in _LEAST):
            continue
        elif subjects or not found or link == "where" or not _takes_more(found[-1], item, link):
            found.append(_Statement(link, subjects or [_HEAP], "=", [item]))
        else:
            found[-1].members.append(item)
        subjects, first_link = [], ""
    if [each for each in subjects if each != _HEAP]:
        raise InputError(f"nothing is said about {subjects[-1]}")
    return found


def _is_a_condition(term: Term) -> bool:
    is_stated = any(each.kind in ("relation", "negation") for each in items_of(term))
    return term.kind in ("group", "negation") and is_stated


def _takes_more(statement: _Statement, item: Term, link: str) -> bool:
    """In `n is even and a multiple of 3`, the `and` is meant."""
    if link == "and" and _modulus(item) and all(map(_modulus, statement.members)):
        return False
    return statement.sign in ("=", "≡", "∈", "≠", "∉", "|")


def _declares(statement: _Statement, letters: _Letters) -> bool:
    """Takes note of `k ≥ 0`, `k = 0, 1, 2, …` or `r ∈ {0, 2}`."""
    members = [each for member in statement.members for each in items_of(member)]
    if [each.kind for each in statement.subjects] != ["letters"]:
        return False
    name, sign, first = statement.subjects[0].signs[0], statement.sign, (members or [_HEAP])[0]
    if first.kind == "constant" and first.signs[0] in _LEAST:
        letters.least[name] = _LEAST[first.signs[0]]
        return name != "n" or first.signs[0] != "positives"
    if name == "n" or any(each.letters() for each in members):
        return False
    if sign in ("≥", ">") or (sign in ("=", "∈") and members[-1].signs == ("…",)):
        least = natural(value_of(first)) + (sign == ">")
        if any(value_of(each) != value for value, each in enumerate(members[1:-1], least + 1)):
            return False
        letters.least[name] = least
    elif sign in ("=", "∈") and all(map(is_arithmetic, members)):
        letters.values[name] = members
    else:
        return False
    return True


def _modulus(term: Term) -> tuple[Term, Term] | None:
    """The residue and the modulus of `2 mod 12`, or of `a multiple of 12 plus 2`."""
    zero = Term("number", (), ("0",))
    match term:
        case Term("remainder", (residue, modulus)) if "n" not in residue.letters():
            return residue, modulus
        case Term("operation", (Term("number") as residue, Term("number") as modulus), ("%",)):
            return residue, modulus
        case Term("multiple", (modulus,)):
            return zero, modulus
        case Term("operation", (Term("multiple", (modulus,)), residue), ("+" | "-" as sign,)):
            return (residue if sign == "+" else Term("negative", (residue,), ("-",))), modulus
        case Term("operation", (residue, Term("multiple", (modulus,))), ("+",)):
            return residue, modulus
    return None


def _share_moduli(statements: Sequence[_Statement]) -> None:
    """One `(mod 12)` serves a whole list, and the like statements before it."""
    later: tuple[str, Term] | None = None
    for each in reversed(statements):
        own = [found[1] for member in each.members if (found := _modulus(member))]
        is_alike = later and later[0] == each.sign and each.subjects == [_HEAP]
        modulus = own[-1] if own else later[1] if later and is_alike else None
        _share_progression(each.members)
        for at, member in reversed(list(enumerate(each.members))):
            if found := _modulus(member):
                modulus = found[1]
            elif modulus and not member.letters():
                each.members[at] = Term("remainder", (member, modulus))
        is_written = own and each.subjects == [_HEAP] and each.members[-1].kind == "remainder"
        later = (
            (each.sign, own[-1])
            if is_written and each.link != "where"
            else later
            if is_alike
            else None
        )


def _share_progression(members: list[Term]) -> None:
    """`12k + 0, 2 or 4`."""
    general = [each for each in members if each.letters()]
    if len(general) == 1 and general[0].kind == "operation" and general[0].signs == ("+",):
        step = next(part for part in general[0].parts if part.letters())
        members[:] = [
            each if each.letters() else Term("operation", (step, each), ("+",)) for each in members
        ]


def _cases(term: Term, letters: _Letters) -> list[Term]:
    """Each value of a term that holds a list, a range or a letter with a few values."""
    match term:
        case Term("group"):
            found = [case for part in term.parts for case in _cases(part, letters)]
        case Term("letters", _, (name,)) if name in letters.values:
            found = letters.values[name]
        case Term("span", (low, high)):
            span = range(natural(value_of(low)), natural(value_of(high)) + 1)
            found = [Term("number", (), (str(x),)) for x in span[: _MOST_MEMBERS + 1]]
        case Term("operation", (Term("number") as low, Term("number") as high), ("-",)) if value_of(
            low
        ) < value_of(high):
            found = _cases(Term("span", (low, high)), letters)
        case _:
            choices = product(*(_cases(part, letters) for part in term.parts))
            found = [term._replace(parts=parts) for parts in choices]
    if len(found) > _MOST_MEMBERS:
        raise InputError(f"it lists more than {_MOST_MEMBERS} cases")
    return found


def _spelt(statement: _Statement, letters: _Letters, least: int | None) -> str:
    sign = _DENIALS.get(statement.sign, statement.sign)
    subjects, members = (
        _cases(Term("group", tuple(terms)), letters)
        for terms in (statement.subjects, statement.members)
    )
    cases = [_case(left, sign, right, letters, least) for left, right in product(subjects, members)]
    text = " or ".join(dict.fromkeys(cases)) or "0 == 1"
    return f"not ({text})" if statement.sign in _DENIALS else text


def _case(left: Term, sign: str, right: Term, letters: _Letters, least: int | None) -> str:
    if sign == "|":
        return f"{_python(right)} % {_python(left)} == 0"
    if sign not in _COMPARISONS:
        raise InputError(f"{quoted(sign)} is not understood where it stands")
    comparison = _COMPARISONS[sign]
    if left.signs == ("/",) and right.kind == "constant" and right.signs[0] in _LEAST:
        return _case(left.parts[1], "|", left.parts[0], letters, least)
    if sign == "≡" and left.kind == "remainder" and not _modulus(right):
        right = Term("remainder", (right, left.parts[1]))
    if found := _modulus(right):
        residue, modulus = map(_python, found)
        reduced = f"{residue} % {modulus}" if comparison == "==" else residue
        return f"{_python(left)} % {modulus} {comparison} {reduced}"
    others = sorted((left.letters() | right.letters()) - {"n"})
    if not others:
        if sign == "≡":
            raise InputError("the congruence has no modulus")
        return f"{_python(left)} {comparison} {_python(right)}"
    form = _linear(Term("operation", (left, right), ("-",)))
    if comparison != "==" or len(others) > 1 or not form.get("n") or not form.get(others[0]):
        raise InputError("call the heap n")
    step, start = (-form.get(name, Fraction(0)) / form["n"] for name in (others[0], ""))
    if start.denominator != 1:
        raise InputError("the progression is not of whole numbers")
    text = f"n % {natural(step)} == {start % step}"
    first = letters.least.get(others[0], least)
    if first is not None and start + step * first >= step:
        return f"(n >= {start + step * first} and {text})"
    return text


def _linear(term: Term) -> dict[str, Fraction]:
    """The factor of each letter, and the constant under the empty name."""
    match term:
        case _ if is_arithmetic(term):
            return {"": value_of(term)}
        case Term("letters", _, (name,)):
            return {name: Fraction(1)}
        case Term("operation", parts, ("+" | "-" as sign,)):
            left, right = map(_linear, parts)
            factor = 1 if sign == "+" else -1
            return {x: left.get(x, Fraction(0)) + factor * right.get(x, 0) for x in left | right}
        case Term("operation", parts, ("*",)) if any(map(is_arithmetic, parts)):
            rest, constant = sorted(parts, key=is_arithmetic)
            return {x: value * value_of(constant) for x, value in _linear(rest).items()}
    raise InputError(
        "call the heap n"
        if term.kind == "remainder" or "%" in term.signs
        else f"{quoted(str(term))} is not understood"
    )


def _python(term: Term) -> str:
    match term:
        case Term("number"):
            return str(natural(value_of(term)))
        case Term("letters", _, ("n",)):
            return "n"
        case Term("letters"):
            raise InputError("call the heap n")
        case Term("negative", (inner,)):
            return f"(-{_python(inner)})"
        case Term("remainder", (inner, modulus)):
            return f"({_python(inner)} % {_python(modulus)})"
        case Term("operation", (left, right), ("+" | "-" as sign,)) if found := _modulus(right):
            # Nobody writes n - 2 % 12 for n - 2.
            return f"(({_python(left)} {sign} {_python(found[0])}) % {_python(found[1])})"
        case Term("operation", (left, right), (sign,)) if sign != "/":
            spelt = {"^": "**", "xor": "^"}.get(sign, sign)
            return f"({_python(left)} {spelt} {_python(right)})"
    raise InputError(f"{quoted(str(term))} is not understood")
