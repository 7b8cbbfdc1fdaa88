"""A claim on a game that the user brings."""

from dataclasses import dataclass

from ...games import Game, count_profiles
from ...games.words import count_text
from ..answers import UnmetError
from ..claims import Check
from ..deadline import OUT_OF_TIME, OutOfTime, deadline
from ..evidence import Finding, Status
from ..predicates import Predicate
from ..settings import Settings
from ..tally import Tally

_MOST_PROFILES = (10_000, 100_000, 5_000_000)


@dataclass
class OnGameFile(Check):
    method = "game-file"

    predicate: Predicate
    name: str
    game: Game

    def plan(self, settings: Settings) -> str:
        return f"the game in {self.name}"

    def run(self, settings: Settings) -> Finding:
        scope = self.plan(settings)
        tally = Tally(self.predicate)
        try:
            cases = self.predicate.domain.cases_from(self.game)
            limit = settings.effort.pick(_MOST_PROFILES)
            if (
                self.predicate.domain.brute_force
                and (profiles := count_profiles(self.game)) > limit
            ):
                return tally.undecided(
                    scope,
                    f"the check may list every profile, and this game has {count_text(profiles)};"
                    f" the limit at {settings.effort} effort is {limit}",
                )
            with deadline(settings.seconds_per_check):
                for case in cases:
                    tally.cases += 1
                    if self.predicate.failure(case) is not None:
                        return tally.refuted(case, scope, minimal=False)
        except UnmetError as unmet:
            return Finding.declining(str(unmet))
        except OutOfTime:
            tally.cases = max(tally.cases - 1, 0)
            return tally.undecided(scope, OUT_OF_TIME)
        return tally.survived(Status.SAMPLED, scope)
