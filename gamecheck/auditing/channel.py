"""What the child process tells its parent, through files that outlive a crash or a kill."""

import mmap
import pickle
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

_HEADER = struct.Struct("<QI")
_SIZE = 1 << 20


class Channel:
    def __init__(self, folder: Path) -> None:
        self._messages = folder / "messages"
        self._messages.touch()
        self._received: list[tuple[str, Any]] = []
        self._bytes_read = 0
        current = folder / "current"
        if not current.exists():  # Windows cannot resize a file that the parent has mapped
            current.write_bytes(bytes(_SIZE))
        with current.open("r+b") as file:
            self._current = mmap.mmap(file.fileno(), _SIZE)

    def close(self) -> None:
        self._current.close()

    def send(self, kind: str, content: object) -> None:
        with self._messages.open("ab") as file:
            pickle.dump((kind, content), file)

    def received(self) -> list[tuple[str, Any]]:
        """All so far. One that is only half written is left for the next time."""
        with self._messages.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
            file.seek(self._bytes_read)
            while True:
                self._received.append(pickle.load(file))
                self._bytes_read = file.tell()
        return self._received

    def announce(self, case: object) -> None:
        data = pickle.dumps(case)
        self._current[_HEADER.size : _HEADER.size + len(data)] = data
        _HEADER.pack_into(self._current, 0, self._ticks, len(data))

    @property
    def announced(self) -> Any:
        _, length = _HEADER.unpack_from(self._current)
        return pickle.loads(self._current[_HEADER.size : _HEADER.size + length]) if length else None

    @property
    def _ticks(self) -> int:
        return int(_HEADER.unpack_from(self._current)[0])

    @contextmanager
    def in_users_code(self) -> Iterator[None]:
        struct.pack_into("<Q", self._current, 0, self._ticks + 1)
        try:
            yield
        finally:
            struct.pack_into("<Q", self._current, 0, self._ticks + 1)

    @property
    def running_call(self) -> int | None:
        """A number that stays the same for as long as one call of the user's code lasts."""
        ticks = self._ticks
        return ticks if ticks % 2 else None
