"""What holds in every group, and two examples."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import mul

from gamecheck.logic import (
    TRUE,
    And,
    Assumption,
    Binder,
    Bool,
    Example,
    Expr,
    ForAll,
    Implies,
    Int,
    Interpretation,
    Neighbour,
    Not,
    Real,
    Script,
    abstract_function,
    abstract_sort,
    constant,
    define,
    lemma,
)

# A group is the members of some larger set, so that the naturals can be one within the integers.
Thing = abstract_sort("Thing")
member = abstract_function("member", Thing, returns=Bool)
times = abstract_function("times", Thing, Thing, returns=Thing)
inverse = abstract_function("inverse", Thing, returns=Thing)
one = abstract_function("one", returns=Thing)
a, b, c, f = Thing.variables("a b c f")


def members(*things: Expr) -> Expr:
    return And(*map(member, things))


closed = Assumption("closure", Implies(members(a, b), member(times(a, b))))
associative = Assumption(
    "associativity", Implies(members(a, b, c), times(times(a, b), c) == times(a, times(b, c)))
)
has_one = Assumption("that there is an identity", member(one()))
neutral = Assumption(
    "identity", Implies(member(a), And(times(one(), a) == a, times(a, one()) == a))
)
invertible = Assumption(
    "inverses",
    Implies(
        member(a),
        And(member(inverse(a)), times(inverse(a), a) == one(), times(a, inverse(a)) == one()),
    ),
)
GROUP = (closed, associative, has_one, neutral, invertible)

INTEGERS = Interpretation(
    {
        Thing: Int,
        member: lambda _: TRUE,
        times: lambda x, y: x + y,
        inverse: lambda x: -x,
        one: lambda: 0,
    }
)


@lemma(
    assuming=GROUP,
    given=[members(a, b, c), times(a, b) == times(a, c)],
    then=b == c,
    witness=Example({"a": 1, "b": 2, "c": 2}, interpretation=INTEGERS),
    neighbour=Neighbour(
        "a·b = a·c gives a = c",
        then=a == c,
        false_at=Example({"a": 1, "b": 2, "c": 2}, interpretation=INTEGERS),
    ),
)
def cancellation(proof: Script) -> None:
    undo = inverse(a)
    (
        proof.chain("multiply by the inverse", b)
        .equals(times(times(undo, a), b), by=[invertible.at(), neutral.at(a=b)])
        .equals(times(undo, times(a, b)), by=[associative, invertible.at()])
        .equals(times(undo, times(a, c)))
        .equals(times(times(undo, a), c), by=[associative, invertible.at()])
        .equals(c, by=[invertible.at(), neutral.at(a=c)])
    )


@define(Thing, returns=Bool)
def is_identity(e: Expr) -> Binder:
    return ForAll(a, Implies(member(a), And(times(e, a) == a, times(a, e) == a)))


@lemma(
    assuming=GROUP,
    given=member(f),
    then=is_identity(f) == (f == one()),
    witness=Example({"f": 0}, interpretation=INTEGERS),
    neighbour=lambda itself: Neighbour(
        "a group has no identity",
        then=Not(is_identity(f)),
        false_at=Example(
            {"f": one()},
            by=[has_one, itself.at(f=one())],
            interpretation=INTEGERS,
        ),
    ),
)
def unique_identity(proof: Script) -> None:
    proof.step("one is an identity", is_identity(one()), by=[is_identity, neutral])
    with proof.case("f is an identity", is_identity(f)):
        (
            proof.chain("multiply the two", f)
            .equals(times(f, one()), by=neutral.at(a=f))
            .equals(one(), by=[has_one, is_identity.at(f, using=one())])
        )


@lemma(
    assuming=GROUP,
    given=members(a, b),
    then=And(times(a, b) == one(), times(b, a) == one()) == (b == inverse(a)),
    witness=Example({"a": 1, "b": -1}, interpretation=INTEGERS),
    neighbour=Neighbour(
        "each element is its own inverse",
        then=And(times(a, b) == one(), times(b, a) == one()) == (b == a),
        false_at=Example({"a": 1, "b": 1}, interpretation=INTEGERS),
    ),
)
def unique_inverse(proof: Script) -> None:
    proof.qed(by=[invertible.at(), cancellation.at(c=inverse(a))])


def group_laws(
    inside: Callable[[Expr], Expr],
    operation: Callable[[Expr, Expr], Expr],
    identity: Expr,
    undo: Callable[[Expr], Expr],
    elements: Sequence[Expr],
) -> Expr:
    x, y, z = elements
    return And(
        inside(operation(x, y)),
        operation(operation(x, y), z) == operation(x, operation(y, z)),
        inside(identity),
        operation(identity, x) == x,
        operation(x, identity) == x,
        inside(undo(x)),
        operation(undo(x), x) == identity,
        operation(x, undo(x)) == identity,
    )


i, j, k = Int.variables("i j k")


@lemma(
    then=And((i + j) + k == i + (j + k), 0 + i == i, i + 0 == i, -i + i == 0, i + -i == 0),
    neighbour=Neighbour(
        "subtraction is associative",
        then=(i - j) - k == i - (j - k),
        false_at=Example({"i": 0, "j": 0, "k": 1}),
    ),
)
def integers(proof: Script) -> None:
    proof.qed()


x, y, z = Real.variables("x y z")
REAL_LAWS = group_laws(lambda r: r != 0, mul, constant(Fraction(1)), lambda r: 1 / r, (x, y, z))


@lemma(
    given=[x != 0, y != 0, z != 0],
    then=REAL_LAWS,
    neighbour=Neighbour(
        "0 has an inverse too", given=[y != 0, z != 0], false_at=Example({"x": 0, "y": 1, "z": 1})
    ),
)
def non_zero_reals(proof: Script) -> None:
    proof.qed()
