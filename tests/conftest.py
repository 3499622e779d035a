# SPDX-License-Identifier: GPL-3.0-or-later
"""What all suites share. With --tap, pytest prints TAP on stdout, and its report on stderr."""

import os
import subprocess
import sys

import pytest


class TapReporter:
    """Prints one line a test, once its set-up, call and teardown have all been heard of."""

    def __init__(self):
        self.count = 0
        self.phases = []

    def print_result(self, name, reports):
        failures = [report for report in reports if report.failed]
        skipped = not failures and any(report.skipped for report in reports)
        self.count += 1
        verdict = "not ok" if failures else "ok"
        # In TAP, a hash starts a directive.
        name = name.replace("#", "%23")
        print(f"{verdict} {self.count} {name}{' # SKIP' if skipped else ''}")
        for report in failures:
            for line in report.longreprtext.splitlines():
                print("#", line)
        sys.stdout.flush()

    def pytest_collectreport(self, report):
        if not report.passed:
            self.print_result(report.nodeid, [report])

    def pytest_runtest_logreport(self, report):
        self.phases.append(report)
        if report.when == "teardown":
            self.print_result(report.nodeid, self.phases)
            self.phases = []

    def pytest_sessionfinish(self):
        print(f"1..{self.count}", flush=True)


def pytest_addoption(parser):
    parser.addoption("--tap", action="store_true", help="print TAP on stdout")


@pytest.hookimpl(trylast=True)
def pytest_configure(config):
    if config.getoption("tap"):
        plugins = config.pluginmanager
        terminal = plugins.unregister(name="terminalreporter")
        plugins.register(type(terminal)(config, sys.stderr), "terminalreporter")
        plugins.register(TapReporter())


@pytest.fixture
def cli(tmp_path):
    """Runs halation-cli in the test's own folder, and asserts its exit status."""

    def run(*arguments, status=0, env=None):
        result = subprocess.run(
            [os.environ["HALATION_CLI"], *arguments],
            cwd=tmp_path,
            env=os.environ | (env or {}),
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert result.returncode == status, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def save_deep():
    """save_deep(levels, path) writes RGB levels, which may have fractions, as a 16-bit PPM. It
    returns the levels that the file holds."""

    def save(levels, path):
        samples = (levels * 257.0).round().clip(0, 65535).astype(">u2")
        height, width, _ = samples.shape
        path.write_bytes(b"P6 %d %d 65535\n" % (width, height) + samples.tobytes())
        return samples / 257

    return save
