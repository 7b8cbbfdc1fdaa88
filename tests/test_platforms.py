"""What differs between systems, imitated on this one. `.ci/wheel` tests a real installation."""

import re
import shlex
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import pytest
from support import ROOT, gamecheck

from gamecheck._runtime import extras, shell
from gamecheck._runtime.user_code import split_reference
from gamecheck.checking.memory import file_stem
from gamecheck.teaching.worksheets.students import file_stems

SOURCES = [path for top in ("gamecheck", "theorems") for path in (ROOT / top).rglob("*.py")]
# pytest imports its own plugins, and dask[distributed] is how `distributed` is installed.
DISTRIBUTIONS = {
    "markdown_it": "markdown-it-py",
    "mdit_py_plugins": "mdit-py-plugins",
    "yaml": "pyyaml",
    "z3": "z3-solver",
}
DECLARED_OTHERWISE = {"gamecheck", "pytest", "distributed"}


def imported_by(path):
    lines = re.findall(r"^ *(import [\w.]+$|from \w[\w.]* import )", path.read_text("utf-8"), re.M)
    return {re.split(r"[ .]", line)[1] for line in lines}


def test_every_imported_package_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    optional = project["optional-dependencies"]
    lines = project["dependencies"] + [x for e in get_args(extras.Extra) for x in optional[e]]
    declared = {re.match(r"[\w-]+", line)[0] for line in lines}
    imported = set().union(*map(imported_by, SOURCES)) - sys.stdlib_module_names
    names = {DISTRIBUTIONS.get(module, module) for module in imported}
    assert "z3-solver" in names
    assert names - DECLARED_OTHERWISE - declared == set()


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\Users\Zoë\claims.py:mine", r"C:\Users\Zoë\claims.py:mine"),
        (r"C:\My games\claims.py", r'"C:\My games\claims.py"'),
        ("cvc5>=1.4", '"cvc5>=1.4"'),
        ("R&D", '"R&D"'),
        ("My games\\", r'"My games\\"'),
        ('say "no"', '"say ""no"""'),
        ("", '""'),
    ],
)
def test_commands_for_windows_have_double_quotes(word, quoted, monkeypatch):
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="win32"))
    assert shell.command_line("gamecheck", word) == f"gamecheck {quoted}"


def test_the_install_line_names_this_python(monkeypatch):
    python = "/Zoë's $HOME (old)/python"
    monkeypatch.setattr(shell, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(extras, "sys", SimpleNamespace(executable=python))
    found = [word.partition(">=")[0] for word in shlex.split(extras.install_line("verify"))]
    assert found == [python, "-m", "pip", "install", "cvc5"]


@pytest.mark.parametrize("name", ["", "solve"])
@pytest.mark.parametrize("file", [r"C:\work\mine.py", "C:mine.py", r"\\server\share\mine.py"])
def test_a_drive_letter_is_not_taken_for_a_file(file, name):
    assert split_reference(f"{file}:{name}" if name else file) == (Path(file), name)


def test_students_files_have_names_that_the_system_can_spell(monkeypatch):
    monkeypatch.setattr(sys, "getfilesystemencoding", lambda: "ascii")
    assert file_stems(["Zoë Lee", "李", "王"]) == ["zo-lee", "student", "student-2"]


def test_a_check_needs_neither_utf_8_nor_a_cache(tmp_path):
    (tmp_path / "home").touch()
    done = gamecheck(
        *("check", "false.misere-xor", "--effort", "quick", "--jobs", "1"),
        cwd=tmp_path,
        GAMECHECK_CACHE=str(tmp_path / "home" / "cache"),
        LC_ALL="C",
        PYTHONCOERCECLOCALE="0",
        PYTHONIOENCODING="ascii",
        PYTHONUTF8="0",
        PYTHONWARNDEFAULTENCODING="1",
    )
    assert done.returncode == 0
    assert "cannot be kept" in done.stderr
    assert "EncodingWarning" not in done.stderr
    report = (tmp_path / "reports" / "partial" / "report.html").read_bytes()
    assert not report.isascii()
    assert "\r" not in report.decode("utf-8")


def test_no_claim_is_saved_under_a_name_that_windows_keeps_for_a_device():
    assert list(map(file_stem, ["aux.lemma", "CON", "concave"])) == [
        "_aux.lemma",
        "_CON",
        "concave",
    ]
