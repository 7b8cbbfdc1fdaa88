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
        with (folder / "current").open("a+b") as file:
            file.truncate(_SIZE)
            self._current = mmap.mmap(file.fileno(), _SIZE)

    def close(self) -> None:
        self._current.close()

    def send(self, kind: str, content: object) -> None:
        with self._messages.open("ab") as file:
            pickle.dump((kind, content), file)

    def received(self) -> list[tuple[str, Any]]:
        messages = []
        with self._messages.open("rb") as file, suppress(EOFError, pickle.UnpicklingError):
            while True:
                messages.append(pickle.load(file))
        return messages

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
