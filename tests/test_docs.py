"""Every example in the docs runs, and every link leads somewhere."""

import doctest
import os
import re
import shutil
import subprocess
import sysconfig

import pytest
from support import ROOT

from gamecheck.checking.runner import check

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)

NOT_RUN_HERE = {
    r"python3 -m venv|pip install|--install-completion|\.ci/": "installs something: see .ci",
    r"^gamecheck book": "test_book.py builds the whole book",
    r"--scheduler": "test_cluster.py has a cluster",
    r"^python tools/(benchmarks|mutation)/": "takes up to an hour",
}


def shell_lines(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)
    lines = (line for block in blocks for line in block.splitlines() if line.strip())
    return [line for line in lines if not any(re.search(skip, line) for skip in NOT_RUN_HERE)]


@pytest.mark.skipif(os.name != "posix", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", list(filter(shell_lines, PAGES)), ids=lambda page: page.name)
def test_the_shell_examples_run(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    for line in shell_lines(page):
        done = subprocess.run(
            line, shell=True, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True
        )
        expected = re.search(r"# exits (\d)", line)
        assert done.returncode == (int(expected[1]) if expected else 0), (line, done.stderr)
        assert b"Traceback" not in done.stderr, line


@each_page
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.failed == 0


def test_the_theorem_that_the_contributors_page_adds_holds():
    page, names = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8"), {"__name__": "page"}
    exec(re.search(r"```py\n(.*?)```", page, re.S)[1], names)
    assert check(names["twins_lose"], effort="quick").status == "bounded"


@each_page
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in slugs, f"{file}#{anchor}"
