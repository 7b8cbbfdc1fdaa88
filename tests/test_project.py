import re
import tomllib

from support import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_every_package_is_listed_for_the_wheel():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    found = {
        ".".join(("gamecheck", *init.parent.relative_to(ROOT).parts)).replace(".gamecheck", "")
        for top in ("gamecheck", "theorems")
        for init in (ROOT / top).rglob("__init__.py")
    }
    assert set(project["tool"]["setuptools"]["packages"]) == found


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest.*$", README, re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


def test_the_readmes_counterexample_is_a_real_one():
    picture = re.search(r"```text\n.*?```", README, re.DOTALL)[0]
    assert picture in (ROOT / "reports" / "counterexamples.md").read_text(encoding="utf-8")
