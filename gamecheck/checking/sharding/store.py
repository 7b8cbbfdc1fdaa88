"""Finished shards, kept between runs. Only passes are kept: a failure is always found afresh."""

import json
import sqlite3
import sys
import time
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from ..._runtime.provenance import digest_of_input, running_code
from ..evidence import SUPPORTING, Finding, Status
from ..sweeps import SizeRange
from .tasks import Briefing, Outcome, Task

_KEPT_SECONDS = 30 * 24 * 3600
_DAMAGED = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR)
_SCHEMA = "CREATE TABLE IF NOT EXISTS shards (key TEXT PRIMARY KEY, source, stored, outcome)"


class Store:
    """With `fresh`, it is written but not read. If it fails, the run goes on without it."""

    def __init__(self, folder: Path, briefing: Briefing, *, fresh: bool = False) -> None:
        self.code = running_code()
        self._briefing, self._fresh = briefing, fresh
        self._digests = {name: sources.digests for name, sources in briefing.sources.items()}
        self._digest_of = cache(digest_of_input)
        self._working_folder = str(Path.cwd()) if briefing.sources else ""
        self._path = folder / "shards.sqlite"
        self._database: sqlite3.Connection | None = None
        self._rebuilt = False
        self._open()

    def _open(self) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(self._path, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            self._give_up(error)
        self._execute("PRAGMA journal_mode = WAL")
        self._execute("PRAGMA synchronous = NORMAL")
        self._execute(_SCHEMA)
        self._execute("DELETE FROM shards WHERE stored < ?", time.time() - _KEPT_SECONDS)

    def _rebuild(self) -> None:
        self.close()
        self._rebuilt = True
        for ending in ("", "-wal", "-shm"):
            with suppress(OSError):
                Path(f"{self._path}{ending}").unlink()
        self._open()

    def find(self, task: Task) -> Outcome | None:
        if self._fresh:
            return None
        for (text,) in self._execute("SELECT outcome FROM shards WHERE key = ?", self._key(task)):
            try:
                outcome = _decoded(json.loads(text))
            except (ValueError, TypeError, KeyError, AttributeError):
                return None
            if all(self._digest_of(name) == d for name, d in outcome.reads.items()):
                # A shard that needed longer than it is now allowed must not pass for free.
                return outcome if outcome.seconds <= task.seconds else None
        return None

    def keep(self, task: Task, outcome: Outcome) -> None:
        value = outcome.value
        passed = isinstance(value, list) or value.result in SUPPORTING
        traced = outcome.traceable and outcome.code == self.code
        # Nothing in the key tells one game file from another.
        if passed and traced and not self._briefing.settings.games:
            row = self._key(task), self._source(task.address.source), time.time()
            text = json.dumps(asdict(outcome))
            self._execute("INSERT OR REPLACE INTO shards VALUES (?, ?, ?, ?)", *row, text)

    def forget_users_claims(self) -> None:
        """They may depend on what no digest shows, such as the time, so their shards serve
        only to resume.
        """
        for source in self._briefing.sources:
            self._execute("DELETE FROM shards WHERE source = ?", self._source(source))

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _source(self, source: str) -> str:
        users = self._briefing.sources.get(source)
        return ascii(Path(users.folder, users.main)) if users else source

    def _key(self, task: Task) -> str:
        address, settings = task.address, self._briefing.settings
        whole = task.step is None
        parts = (
            self.code,
            self._source(address.source),
            self._digests.get(address.source),
            # In another folder, the name of a data file means another file.
            address.source in self._digests and self._working_folder,
            (address.claim_id, address.method, address.ordinal, task.step, task.is_proved),
            (settings.effort, whole and settings.seed, whole and settings.time_limit),
            bool(settings.games),
        )
        return sha256(ascii(parts).encode()).hexdigest()

    def _execute(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._database.execute(statement, values).fetchall() if self._database else []
        except sqlite3.Error as error:
            if self._rebuilt or getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGED:
                self._give_up(error)
            else:
                self._rebuild()
            return []

    def _give_up(self, error: Exception) -> None:
        self.close()
        print(f"Finished shards cannot be kept in {self._path}: {error}", file=sys.stderr)


def _decoded(data: dict[str, Any]) -> Outcome:
    value = data.pop("value")
    if isinstance(value, list):
        return Outcome([SizeRange(**size_range) for size_range in value], **data)
    return Outcome(Finding(**value | {"result": Status(value["result"])}), **data)
