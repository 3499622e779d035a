# SPDX-License-Identifier: GPL-3.0-or-later

import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def source():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def run():
    """Runs a command that must succeed, and gives what it printed."""

    def run(*command, **options):
        done = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
        )
        assert done.returncode == 0, done.stdout
        return done.stdout

    return run


@pytest.fixture(scope="session")
def prefix(run, tmp_path_factory):
    """A fresh installation."""
    folder = tmp_path_factory.mktemp("installed")
    build = os.environ["HALATION_BUILD"]
    run("meson", "install", "-C", build, "--no-rebuild", "--destdir", folder)
    return folder / os.environ["HALATION_PREFIX"].lstrip("/")


@pytest.fixture(scope="session")
def cli(prefix):
    return prefix / "bin/halation-cli"
