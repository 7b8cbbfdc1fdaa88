"""Makes each claim and method a pytest test.

pytest loads this in every project where gamecheck is installed, so it imports nothing more until
a claim turns up, and uses nothing that an old pytest or pluggy lacks.
"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("gamecheck")
    group.addoption(
        "--gamecheck-effort",
        choices=["quick", "standard", "deep"],
        default="standard",
        help="How far the searches go.",
    )
    group.addoption("--gamecheck-seed", type=int, default=0, help="The seed for random cases.")
    group.addoption(
        "--gamecheck-report", metavar="DIR", help="Write the counterexample report and JSON here."
    )
    group.addoption(
        "--gamecheck-force",
        action="store_true",
        help="Let the report replace files that gamecheck did not write.",
    )
    parser.addini(
        "gamecheck_files",
        "Patterns for the files of claims to collect, besides the test files.",
        type="args",
        default=["*claims*.py", "*proof*.py"],
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("gamecheck_report") and not hasattr(config, "workerinput"):
        from .report import Reporter

        config.pluginmanager.register(Reporter(config))


def _collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Module | None:
    def matches(option: str) -> bool:
        return any(map(file_path.match, parent.config.getini(option)))

    if file_path.suffix != ".py" or not matches("gamecheck_files"):
        return None
    collected_anyway = matches("python_files") or parent.session.isinitpath(file_path)
    if collected_anyway or b"gamecheck" not in file_path.read_bytes():
        return None
    return pytest.Module.from_parent(parent, path=file_path)


# pytest 6 would refuse the argument `file_path`.
if hasattr(pytest, "version_tuple"):
    pytest_collect_file = _collect_file


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(
    collector: pytest.Module | pytest.Class, name: str, obj: object
) -> list[pytest.Item] | None:
    if "gamecheck.logic" not in sys.modules or not isinstance(collector, pytest.Module):
        return None
    from .items import items_for

    return items_for(collector, name, obj)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_finish(session: pytest.Session) -> None:
    """Only now is it known what `-k`, `--deselect` and `--lf` have left."""
    if f"{__name__}.items" in sys.modules:
        from .items import repeated

        if repeats := repeated(session.items):
            dropped = set(repeats)
            session.items[:] = [item for item in session.items if item not in dropped]
            session.config.hook.pytest_deselected(items=repeats)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: pytest.Item, call: pytest.CallInfo[None]) -> Any:
    outcome = yield
    if call.when == "call" and f"{__name__}.items" in sys.modules:
        from .items import RESULT

        if hasattr(item, RESULT):
            setattr(outcome.get_result(), RESULT, getattr(item, RESULT))
