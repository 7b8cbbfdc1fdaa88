import pytest

from gamecheck.errors import InputError
from gamecheck.impartial.games import parse_rules


@pytest.mark.parametrize(
    ("typed", "name", "parameters"),
    [
        (" Nim ", "nim", {}),
        ("moore:2", "moore:2", {"at_most": 2}),
        ("Moore(3)", "moore:3", {"at_most": 3}),
        ("subtraction:4,1,3,3", "subtraction:1,3,4", {"amounts": (1, 3, 4)}),
        ("subtraction: {1, 3, 4}", "subtraction:1,3,4", {"amounts": (1, 3, 4)}),
        ("subtraction 1 3 4", "subtraction:1,3,4", {"amounts": (1, 3, 4)}),
        ("{1, 3, 4}", "subtraction:1,3,4", {"amounts": (1, 3, 4)}),
        ("subtraction:1-3,7", "subtraction:1,2,3,7", {"amounts": (1, 2, 3, 7)}),
        ("subtraction:1..12", "subtraction:1..12", {"amounts": tuple(range(1, 13))}),
        (".77", "octal:0.77", {"digits": (0, 7, 7)}),
        ("octal:.770", "octal:0.77", {"digits": (0, 7, 7)}),
        ("Dawson's chess", "octal:0.137", {"digits": (0, 1, 3, 7)}),
        ("4.024", "octal:4.024", {"digits": (4, 0, 2, 4)}),
        ("octal:4", "octal:4.0", {"digits": (4,)}),
    ],
)
def test_rules_are_read_as_typed(typed, name, parameters):
    rules = parse_rules(typed)
    assert rules.name == name
    assert parameters.items() <= vars(rules).items()
    assert parse_rules(rules.name) == rules


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "there are no rules"),
        ("wythof", "Did you mean 'wythoff'"),
        ("nim:3", "nothing follows nim"),
        ("moore", "needs one number"),
        ("moore:0", "at least one heap"),
        ("subtraction:", "needs the amounts"),
        ("subtraction:0,1", "at least 1"),
        ("subtraction:1,-2", "negative"),
        ("subtraction:1,,2", "missing"),
        ("subtraction:5..2", "backwards"),
        ("subtraction:1..10^50", "limit of 10,000 amounts"),
        ("octal:0.78", "not an octal code"),
        ("octal:1.7", "0 or 4"),
        ("0." + "7" * 101, "limit of 100 places"),
        ("game.py", "name the function"),
    ],
)
def test_bad_rules_get_the_cause_and_an_example(typed, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        parse_rules(typed)
    assert any(lead in str(refusal.value) for lead in ("Example", "such as"))


@pytest.mark.parametrize(
    ("rules", "typed", "position"),
    [
        *(("nim", typed, (4, 6, 5)) for typed in ("4,6,5", "4 6 5", "(4, 6, 5)", " [4,6,5,] ")),
        *(("nim", typed, (10**100,)) for typed in ("10^100", "10**100", "1e100", str(10**100))),
        ("nim", "10 ^ 100 + 1, 3*2^64 - 1 1_000", (10**100 + 1, 3 * 2**64 - 1, 1000)),
        *(("chomp", typed, (3, 3)) for typed in ("2x3", "2×3", "2 X 3", "2*3", "2 by 3", "3,3,0")),
        ("chomp", "2x10**100", (10**100, 10**100)),
    ],
)
def test_positions_are_read_as_typed(rules, typed, position):
    assert parse_rules(rules).parse_position(typed) == position


@pytest.mark.parametrize(
    ("rules", "typed", "cause"),
    [
        ("nim", "", "no number"),
        ("nim", "4 -6", "negative"),
        ("nim", "1.5", "not a whole number"),
        ("nim", "²", "not a whole number"),
        ("nim", "1,000,000", "commas separate heaps"),
        ("nim", "9^999999999999", "limit of 1,000 digits"),
        ("nim", "1" * 5000, "limit of 1,000 digits"),
        ("wythoff", "1,2,3", "two heaps"),
        ("chomp", "2,3", "longest first"),
        ("chomp", "0x4", "poisoned square"),
        ("chomp", "2x3x4", "two sides"),
        ("chomp", "10^100x2", "on its side"),
    ],
)
def test_bad_positions_get_the_cause_and_an_example(rules, typed, cause):
    with pytest.raises(InputError, match=f"{cause}.*Example"):
        parse_rules(rules).parse_position(typed)


@pytest.mark.parametrize(
    ("body", "typed", "position"),
    [
        ("range(p)", "5", 5),
        ("[(n,) for n in range(p[0])]", "5", (5,)),
        ("[]", "5,", (5,)),
        ("[]", "4 6", (4, 6)),
        ("[]", "([1, -2], 'a')", ((1, -2), "a")),
        ("[]", "++-+", "++-+"),
    ],
)
def test_the_users_game_gets_the_position_that_it_takes(tmp_path, body, typed, position):
    (tmp_path / "game.py").write_text(f"def options(p): return {body}")
    assert parse_rules(f"{tmp_path}/game.py:options").parse_position(typed) == position
