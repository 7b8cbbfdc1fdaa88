"""A user's file of claims with the neighbours that it imports, ready to go to another machine."""

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Self

from ..._runtime.files import digest_of
from ..._runtime.user_imports import users_files


@dataclass(frozen=True)
class Sources:
    folder: str
    main: str
    files: tuple[tuple[str, bytes], ...]

    @classmethod
    def of(cls, file: str) -> Self:
        """The file must have been loaded."""
        main = Path(file).resolve()
        paths = users_files()
        beside = {path for path in paths if path.is_relative_to(main.parent) and path.is_file()}
        files = tuple(
            (path.relative_to(main.parent).as_posix(), path.read_bytes())
            for path in sorted({main, *beside})
        )
        return cls(str(main.parent), main.name, files)

    @property
    def digests(self) -> dict[str, str]:
        return {name: sha256(content).hexdigest() for name, content in self.files}

    def locate(self, scratch: Path) -> Path:
        """The user's own file if this machine has the very same ones, and otherwise a copy."""
        if all(digest_of(Path(self.folder, name)) == d for name, d in self.digests.items()):
            return Path(self.folder, self.main)
        copy = scratch / sha256(self.folder.encode(errors="replace")).hexdigest()[:12]
        for name, content in self.files:
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_bytes(content)
        return copy / self.main
