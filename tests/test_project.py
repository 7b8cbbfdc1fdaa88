import re

from support import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_ci_runs_the_readmes_test_command():
    (command,) = re.findall(r"^python3 .*pytest.*$", README, re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")


def test_the_readmes_counterexample_is_a_real_one():
    picture = re.search(r"```text\n.*?```", README, re.DOTALL)[0]
    assert picture in (ROOT / "reports" / "counterexamples.md").read_text(encoding="utf-8")
