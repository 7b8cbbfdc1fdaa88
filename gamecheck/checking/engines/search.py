"""Cases grown by mutation, for as long as the predicate stays cheap.

A case is kept if it takes a new branch of the predicate, or brings a comparison nearer to going the
other way. The search shares its steps among the sizes, and among those comparisons.
"""

import time
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from ..claims import Check
from ..deadline import OUT_OF_TIME, OutOfTime, deadline
from ..domains.variation import Scale
from ..evidence import Finding, Status
from ..predicates import BrokenCheckError, Predicate
from ..settings import Bound, Settings
from ..watching.meter import Branch, Distance
from ..watching.trials import Result, Trials, Watch, trials

STEPS = (600_000, 8_000_000, 150_000_000)
BUILT_IN_STEPS = (25_000, 60_000, 3_000_000)

# Near the size of the memory they rise slowly, as a table of that length is made in one step.
_BITS = (
    2,
    3,
    4,
    5,
    6,
    7,
    8,
    10,
    12,
    14,
    16,
    18,
    *range(20, 29),
    30,
    33,
    40,
    54,
    65,
    80,
    130,
    260,
    1100,
)
_LARGEST = [2**bits for bits in _BITS]
_MOST = (4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 512)
_SAFE = 2**20
_TRIALS_PER_LEVEL = 10
_SECONDS_PER_STEP, _SPARE_SECONDS = 5e-6, 5
_MOST_KEPT = 3000
_TINY = 2.0**-70


class Level(NamedTuple):
    """Places in `_LARGEST` and `_MOST`."""

    numbers: int = 0
    parts: int = 0


class Kept(NamedTuple):
    case: Any
    level: Level
    gaps: tuple[int, ...] = ()


@dataclass
class Rung:
    """One level of one of the two ways to grow. The next opens once this has proved cheap."""

    axis: int
    height: int
    last: Kept
    spent: float = 0
    repeats: int = 0
    tried: int = 0
    costly: int = 0


@dataclass
class Goal:
    """To make a test go the other way. `best` came nearest."""

    branch: Branch
    best: Kept
    nearness: tuple[bool, Distance]
    length: int
    spent: float = 0
    repeats: int = 0
    gains: int = 0


@dataclass
class Search(Check):
    method = "search"
    seeded = grows = True

    predicate: Predicate
    steps: Bound = STEPS

    def plan(self, settings: Settings) -> str:
        return "cases that grow for as long as the predicate stays cheap"

    def run(self, settings: Settings) -> Finding:
        steps, search = settings.effort_of_growth.bound(self.steps), None
        try:
            with (
                deadline(settings.seconds_per_check) as limit,
                trials(self.predicate, settings.effort, limit, Watch.BRANCHES) as runs,
            ):
                search = _Growth(runs, Random(settings.seed), steps)
                return search.finding()
        except OutOfTime:
            if search is None:
                return Finding(Status.UNKNOWN, self.plan(settings), detail=OUT_OF_TIME)
            return search.out_of_time()


@dataclass
class _Growth:
    runs: Trials
    random: Random
    steps: int
    kept: list[Kept] = field(default_factory=list)
    goals: dict[Branch, Goal] = field(default_factory=dict)
    features: set[Hashable] = field(default_factory=set)
    seen: set[int] = field(default_factory=set)
    reached: Level = field(default_factory=Level)
    failing: Kept | None = None
    size_to_beat: int | None = None

    def __post_init__(self) -> None:
        self.domain = self.runs.predicate.domain
        self.constants = self.runs.reach.constants
        self.steps_per_case = max(self.steps // 25, min(self.steps // 4, 20_000))
        start = Kept(self.domain.simplest(), Level())
        self.kept.append(start)
        self.ladders = [[Rung(axis, 0, start)] for axis in range(2)]
        self.is_blocked = [False, False]

    def finding(self) -> Finding:
        end = time.thread_time() + _SPARE_SECONDS + self.steps * _SECONDS_PER_STEP
        repeats, note, steps, best = 0, "", self.steps, []
        # A small domain is soon used up.
        while self.runs.spent < steps and repeats < 2000:
            repeats = 0 if self._advance() else repeats + 1
            if failing := self.failing:
                if not self.domain.contains(failing.case):
                    raise BrokenCheckError("the search left the claim's domain")
                best = [self.runs.shrunk(failing.case, self.steps_per_case)]
                steps = min(steps, self.runs.spent + self.steps // 8)
                self._look_below(failing.level, best[0])
            if time.thread_time() > end:
                note = "the clock ended it early, as the predicate works mostly in other libraries"
                break
        if best:
            return self.runs.refuted(best[0], self.scope, minimal=False)
        if not self.runs.cases:
            return Finding.declining("it met no case that was both cheap and within the hypotheses")
        return self.runs.survived(Status.SAMPLED, self.runs.with_shortcuts(self.scope), note)

    def _look_below(self, level: Level, shrunk: Any) -> None:
        """Shrinking may stick far above the smallest counterexample."""
        self.failing, self.size_to_beat = None, self.domain.size(shrunk)
        self.is_blocked = [True, True]
        for ladder, height in zip(self.ladders, level, strict=True):
            del ladder[height + 1 :]
        self.kept += [Kept(shrunk, Level())] * (len(self.kept) // 2)

    def out_of_time(self) -> Finding:
        return self.runs.last_failure(self.scope) or self.runs.undecided(self.scope, OUT_OF_TIME)

    @property
    def scope(self) -> str:
        grown = self.domain.grown_scope(_LARGEST[self.reached.numbers], _MOST[self.reached.parts])
        return f"a guided search among {grown}"

    def _advance(self) -> bool:
        """Tries one more case, unless it has been tried."""
        rungs = [rung for ladder in self.ladders for rung in ladder]
        before = self.runs.spent
        arm: Rung | Goal
        if self.goals and sum(goal.spent for goal in self.goals.values()) < before / 2:
            arm = min(self.goals.values(), key=self._due)
            parent = arm.best
            level = Level(
                *(
                    self._open(axis, parent.level[axis] + self.random.choice([0, 0, 1, 3]))
                    for axis in range(2)
                )
            )
        else:
            arm = min(rungs, key=lambda rung: rung.spent / self._share(rung))
            level, parent = self._start_for(arm)
        result, child = self._try(self._varied(parent, level), level)
        arm.spent += self.runs.spent - before
        # One that has used up its cases soon makes way for the others.
        arm.repeats = 0 if result else arm.repeats + 1
        arm.spent += arm.spent / 10 * (arm.repeats > 10)
        if isinstance(arm, Rung) and level[1 - arm.axis] == 0:
            self._climb(arm, child, result)
        return result is not None

    def _share(self, rung: Rung) -> float:
        """Small cases are cheap and hold most counterexamples."""
        axis = (
            self.domain.share_for_numbers if rung.axis == 0 else 1 - self.domain.share_for_numbers
        )
        return (
            axis / len(self.ladders[rung.axis]) * (3 if 1 <= rung.height <= 3 and rung.axis else 1)
        )

    def _due(self, goal: Goal) -> float:
        """A way that has never been taken matters most, and then one that is getting nearer."""
        site, way = goal.branch
        weight = 1 if (site, not way) in self.goals else 6
        return goal.spent / (weight * (1 + min(goal.gains, 5)))

    def _open(self, axis: int, height: int) -> int:
        return min(height, len(self.ladders[axis]) - 1)

    def _start_for(self, rung: Rung) -> tuple[Level, Kept]:
        heights = len(self.ladders[1 - rung.axis])
        other = min(self.random.choices(range(heights), k=2)) * self.random.randrange(2)
        level = Level(rung.height, other) if rung.axis == 0 else Level(other, rung.height)
        choices = [*[self.kept[0]] * 3, rung.last, rung.last, *self.random.choices(self.kept, k=3)]
        fitting = [each for each in choices if all(map(int.__le__, each.level, level))]
        return level, self.random.choice(fitting)

    def _varied(self, parent: Kept, level: Level) -> Any:
        shortcuts, case = self.runs.shortcuts, parent.case
        scale = Scale(
            self.random,
            _LARGEST[level.numbers],
            _MOST[level.parts],
            self.constants,
            parent.gaps,
            shortcuts.replies if shortcuts else lambda _: (),
        )
        for _ in range(self.random.choice([1, 1, 1, 1, 2, 3])):
            case = self.domain.varied(case, scale)
        return case

    def _try(self, case: Any, level: Level) -> tuple[Result | None, Kept]:
        text, child = repr(case), Kept(case, level)
        # Making and printing a case is work too.
        self.runs.spent += 40 + len(text) // 5
        if hash(text) in self.seen:
            return None, child
        self.seen.add(hash(text))
        if self.size_to_beat is not None and self.domain.size(case) >= self.size_to_beat:
            return None, child
        result = self.runs.attempt(child.case, self.steps_per_case)
        distances = (noted[1] for noted in self.runs.branches.values())
        child = child._replace(gaps=tuple(d for d in distances if type(d) is int and d)[-8:])
        if self.runs.was_slow:
            for axis, height in enumerate(child.level):
                self.is_blocked[axis] |= height + 1 == len(self.ladders[axis])
        if result is not Result.COSTLY:
            self.reached = Level(*map(max, self.reached, child.level))
            self._learn(child, len(text), is_met=result is not Result.UNMET)
        if result is Result.FAILS:
            self.failing = child
        return result, child

    def _learn(self, child: Kept, length: int, *, is_met: bool) -> None:
        known = len(self.features)
        self.features.update((is_met, *feature) for feature in self._features())
        if len(self.features) > known and len(self.kept) < _MOST_KEPT:
            self.kept.append(child)
        for branch, (_, distance, _) in self.runs.branches.items():
            nearness = not is_met, distance
            if (goal := self.goals.get(branch)) is None:
                spent = min((goal.spent for goal in self.goals.values()), default=0)
                self.goals[branch] = Goal(branch, child, nearness, length, spent)
            elif nearness < goal.nearness:
                goal.best, goal.nearness, goal.length = child, nearness, length
                goal.gains += 1
            elif nearness == goal.nearness and length <= goal.length * self.random.choice(
                [1, 1, 1.2]
            ):
                goal.best, goal.length = child, length

    def _features(self) -> Iterator[tuple[Any, ...]]:
        yield "steps", self.runs.steps.bit_length()
        yield "path", hash(frozenset(self.runs.branches))
        for branch, (times, distance, number) in self.runs.branches.items():
            yield "times", branch, _bucket(times)
            yield "distance", branch, _bucket(distance)
            yield "number", branch, _bucket(number)

    def _climb(self, rung: Rung, child: Kept, result: Result | None) -> None:
        rung.tried += 1
        rung.costly += result is Result.COSTLY
        if result in (Result.HOLDS, Result.UNMET):
            rung.last = child
        ladder = self.ladders[rung.axis]
        top = len((_LARGEST, _MOST)[rung.axis]) - 1
        if rung is not ladder[-1] or rung.height == top or self.is_blocked[rung.axis]:
            return
        is_risky = rung.axis == 0 and _LARGEST[rung.height] >= _SAFE
        costly = sum(each.costly for each in ladder[-3:]) * 20 if is_risky else rung.costly * 3
        if rung.tried >= _TRIALS_PER_LEVEL and costly < rung.tried:
            ladder.append(Rung(rung.axis, rung.height + 1, rung.last))


def _bucket(number: Any) -> int:
    """Small numbers are told apart exactly, and others by their order of magnitude."""
    size = min(max(abs(number), _TINY), 1 / _TINY) if number == number else 1 / _TINY
    if size < 1:
        return -int(1 / size).bit_length()
    return int(size) if size < 12 else 8 + int(size).bit_length()
