"""What the rows need: generated games, compiled baselines and the peers' packages."""

import shlex
import shutil
import subprocess
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from measuring import Failure, Skip
from ternary import write_game

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]


@dataclass
class Supplies:
    """`versions` gains each peer and compiler as it is used."""

    folder: Path
    peer_python: str
    versions: dict[str, str] = field(default_factory=dict)

    def game(self, depth):
        """The file, and the game's value."""
        path = self.folder / f"ternary-{depth}.efg"
        return str(path), write_game(path, depth)

    def walker(self, package):
        """The command that solves an .efg file with this package."""
        ask = f"from importlib.metadata import version; print(version({package!r}))"
        asked = subprocess.run([self.peer_python, "-c", ask], capture_output=True, text=True)
        if asked.returncode:
            project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
            extra = project["project"]["optional-dependencies"]["benchmark"]
            (wanted,) = (line for line in extra if line.startswith(package))
            install = f'{shlex.quote(self.peer_python)} -m pip install "{wanted}"'
            raise Skip(f"{package} is not installed. Give --peer-python, or run: {install}")
        self.versions[package] = asked.stdout.strip()
        return [self.peer_python, str(HERE / "peers" / f"walk_{package}.py")]

    def baseline(self, name):
        source = HERE / "baselines" / f"{name}.c"
        if not (gcc := shutil.which("gcc")):
            raise Skip("gcc is not installed. On Debian or Ubuntu, run: apt-get install gcc")
        program = self.folder / f"{name}.exe"
        built = subprocess.run([gcc, "-O2", source, "-o", program], capture_output=True, text=True)
        if built.returncode:
            raise Failure(f"{source.name} did not compile: {' '.join(built.stderr.split())}")
        version = subprocess.check_output([gcc, "--version"], text=True)
        self.versions["gcc -O2"] = version.splitlines()[0]
        return str(program)
