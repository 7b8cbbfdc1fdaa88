"""Gathers the tests' evidence into one report, in the process that controls the run."""

import base64
import pickle
from dataclasses import replace
from pathlib import Path

import pytest

from .._runtime.files import make_folder
from ..checking.evidence import Record, Run
from ..errors import InputError
from ..reporting.saving import report_outputs, write_reports
from .items import RESULT, settings_from


class Reporter:
    def __init__(self, config: pytest.Config) -> None:
        self._settings = settings_from(config)
        self._folder = Path(config.getoption("gamecheck_report")).absolute()
        self._results: dict[str, Record] = {}
        try:
            self._outputs = report_outputs(
                self._folder,
                force=config.getoption("gamecheck_force"),
                force_option="--gamecheck-force",
            )
            make_folder(self._folder)
        except InputError as error:
            raise pytest.UsageError(str(error)) from None

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if hasattr(report, RESULT):
            self._results[report.nodeid] = pickle.loads(base64.b64decode(getattr(report, RESULT)))

    def pytest_sessionfinish(self) -> None:
        merged: dict[str, Record] = {}
        # Workers finish in any order, and the report must not depend on it.
        for _, record in sorted(self._results.items()):
            earlier = merged[record.target].evidence if record.target in merged else ()
            merged[record.target] = replace(record, evidence=earlier + record.evidence)
        try:
            write_reports(self._outputs, Run(self._settings, list(merged.values()), []))
        except InputError as error:
            pytest.exit(f"gamecheck: {error}", pytest.ExitCode.USAGE_ERROR)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        terminalreporter.write_line(f"gamecheck wrote its report in {self._folder}")
