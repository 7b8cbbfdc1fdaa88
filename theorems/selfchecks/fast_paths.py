"""The fast paths of `analyse` and `period`, each compared with the plain solver.

A kernel is checked as it is written and, where numba is installed, compiled as well. It is run in
short chunks, so that it must stop and go on many times.
"""

from gamecheck import Fails, claim
from gamecheck._runtime.extras import is_installed
from gamecheck.checking.answers import Answer
from gamecheck.checking.domains.fast_paths import ChompBars, OctalRuns
from gamecheck.checking.domains.rules import Amounts, SubtractionSets
from gamecheck.fast.chomp_sieve import Sieve
from gamecheck.fast.chomp_values import ChompValues
from gamecheck.fast.kernels import Pace
from gamecheck.fast.octal import OctalValues
from gamecheck.fast.subtraction import SubtractionValues
from gamecheck.games import ImpartialGame, chomp, subtraction
from gamecheck.games.chomp import Rows
from gamecheck.games.heaps import octal_digits

from ..periodicity.claims import SUBTRACTION_HEAPS, octal_values

SAMPLES = (10, 25, 500)
CHUNK = 200


def paces() -> list[Pace]:
    return [Pace(compiled, CHUNK) for compiled in (False, True)[: 1 + is_installed("fast")]]


def kernel_text(pace: Pace) -> str:
    return "the compiled kernel" if pace.compiled else "the uncompiled kernel"


def reachable(bar: Rows) -> list[Rows]:
    """By the move rule, and not by the fast paths' own list of positions."""
    found, pending = {bar}, [bar]
    while pending:
        new = set(chomp(pending.pop())) - found
        found |= new
        pending += new
    return sorted(found)


def same_values(fast: OctalValues | SubtractionValues, plain: list[int], name: str) -> Answer:
    while len(fast.values) < len(plain):
        fast.advance(len(plain))
    for heap, (found, value) in enumerate(zip(fast.values, plain, strict=True)):
        if found != value:
            return Fails(f"g({heap}) is {value}, but {name} gives {found}.")
    return True


@claim("fast.chomp", over=ChompBars(can_be_compiled=True), samples=SAMPLES)
def chomp_outcomes(bar: Rows) -> Answer:
    """The sieve of bits gives the plain solver's outcome at every Chomp position within a bar,
    under normal and misère play.

    Proof. In dictionary order each position follows its options, so it is P unless some bite leads
    to a P-position already found. A bite in a row is the shortest bite in that row, or else leaves
    what a bite in that row leaves after the shortest. So the positions with a winning bite in a row
    follow from those in which that row is one square shorter.
    """
    positions = reachable(bar)
    for misere in (False, True):
        plain = ImpartialGame(chomp, misere=misere)
        for pace in paces():
            sieve = Sieve(bar, misere, pace)
            for rows in positions:
                if sieve.outcome(rows) != plain.outcome(rows):
                    return Fails(
                        f"Under {'misère' if misere else 'normal'} play {rows} is"
                        f" {plain.outcome(rows)}, but {kernel_text(pace)} says otherwise."
                    )
    return True


@claim("fast.chomp-values", over=ChompBars(can_be_compiled=False), samples=SAMPLES)
def chomp_values(bar: Rows) -> Answer:
    """The table of Chomp's Grundy values has the plain solver's at every position within a bar.

    Proof. The values after a bite in a row are the value after the shortest bite in that row, and
    the values after a bite in that row of what is left. The table keeps that set for each row, and
    takes the least number that is in none of them.
    """
    plain, table = ImpartialGame(chomp), ChompValues(limit=10**6)
    for rows in reversed(reachable(bar)):
        if table.value(rows) != plain.grundy(rows):
            return Fails(f"g{rows} is {plain.grundy(rows)}, but the table has {table.value(rows)}.")
    return True


@claim("fast.octal", over=OctalRuns(), samples=SAMPLES)
def rare_values(code: str, largest_heap: int) -> Answer:
    """In an octal game, the rare-values method gives each heap the mex of the values of all the
    options that the plain rule lists.

    Proof. Call a value common if it has an odd number of the bits of a mask, and otherwise rare. A
    nim-sum is common only if one part is rare. So once the splits with a rare part and the moves
    that do not split are tried, no common value that is missing can appear. The other splits are
    tried until the least missing value is common, or none is left: either way it is the mex.
    """
    plain = octal_values(code, largest_heap)
    for pace in paces():
        answer = same_values(OctalValues(octal_digits(code), pace), plain, kernel_text(pace))
        if answer is not True:
            return answer
    return True


@claim(
    "fast.subtraction",
    over=SubtractionSets(largest_heap=SUBTRACTION_HEAPS, up_to=(4, 6, 12)),
    samples=SAMPLES,
)
def subtraction_values(amounts: Amounts) -> Answer:
    """In a subtraction game, the list of the heaps' values has the plain solver's, under normal and
    misère play.

    Proof. By induction on the heap. Its options stand in the list, each as far from the end as the
    amount that is taken.
    """
    for misere in (False, True):
        game = ImpartialGame(subtraction(amounts), misere=misere)
        plain = [game.grundy((heap,)) for heap in range(SUBTRACTION_HEAPS + 1)]
        name = "the misère list" if misere else "the list"
        if (answer := same_values(SubtractionValues(amounts, misere), plain, name)) is not True:
            return answer
    return True
