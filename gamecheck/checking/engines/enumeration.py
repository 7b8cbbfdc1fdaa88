"""Every case in order of size, so that the first failure is a smallest one."""

from dataclasses import dataclass

from ..deadline import OUT_OF_TIME, OutOfTime, deadline
from ..evidence import Finding
from ..predicates import Predicate
from ..settings import Settings
from ..sweeps import Shard, Sweep
from ..tally import Tally


@dataclass
class Enumeration(Sweep):
    method = "enumeration"

    predicate: Predicate

    def bound(self, settings: Settings) -> int:
        return self.predicate.domain.at(settings.effort).largest_size(settings.effort)

    @property
    def size_limit(self) -> int | None:
        return self.predicate.domain.size_limit

    def scope(self, size: int, settings: Settings) -> str:
        return self.predicate.domain.at(settings.effort).scope_up_to(size)

    def places(self, size: int, settings: Settings) -> int:
        return self.predicate.domain.at(settings.effort).places(size)

    @property
    def places_per_shard(self) -> int:
        return self.predicate.domain.places_per_shard

    def sweep(self, shard: Shard, settings: Settings, seconds: float) -> Finding:
        domain = self.predicate.domain.at(settings.effort)
        tally = Tally(self.predicate)
        try:
            with deadline(seconds):
                for size in shard.sizes:
                    for case in domain.cases_between(size, shard.start, shard.stop):
                        if tally.fails(case):
                            return tally.refuted(case, domain.scope_up_to(size), minimal=True)
        except OutOfTime:
            return tally.undecided("", OUT_OF_TIME)
        return tally.swept()
