"""What passes between the scheduler and a worker process."""

from dataclasses import dataclass, field

from ..._runtime.user_imports import Sources
from ..evidence import Finding
from ..settings import Settings
from ..sweeps import Shard, SizeRange


@dataclass(frozen=True)
class Briefing:
    """What a worker process is told once. `sources` holds the users' files, by their targets."""

    settings: Settings
    sources: dict[str, Sources]


@dataclass(frozen=True)
class Address:
    """A check by name, since one that holds Z3 terms cannot be pickled."""

    source: str
    claim_id: str
    method: str
    ordinal: int


@dataclass(frozen=True)
class Cut:
    """Asks how these sizes divide into shards. The answer may cover only the first of them."""

    first: int
    last: int


@dataclass(frozen=True)
class Task:
    """Without a `step`, the whole check."""

    address: Address
    step: Cut | Shard | None
    seconds: float
    is_proved: bool = False


@dataclass(frozen=True)
class Outcome:
    """`code` is what the worker started with, and `reads` has the digest of each file that a
    user's code depends on. It is `traceable` if it is known to depend on those alone.
    """

    value: Finding | list[SizeRange]
    seconds: float = 0
    code: dict[str, str] | None = None
    reads: dict[str, str] = field(default_factory=dict)
    traceable: bool = False
    lost: bool = False
