# SPDX-License-Identifier: GPL-3.0-or-later

import os
import subprocess

import pytest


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
