# SPDX-License-Identifier: GPL-3.0-or-later

import json
import os
import subprocess
from pathlib import Path

import pytest
from student import save


@pytest.fixture(scope="session")
def cli():
    """cli(*words) runs halation-cli, and insists that it neither crashes nor trips a sanitizer."""

    def run(*words, env=None):
        command = [os.environ["HALATION_CLI"], *map(str, words)]
        done = subprocess.run(
            command, capture_output=True, text=True, env=os.environ | (env or {}), check=False
        )
        assert done.returncode in (0, 1, 2), done.stderr
        return done

    return run


@pytest.fixture
def check_files(cli):
    """check_files(source, file or folder, *options) is the verdicts, by the files' names."""

    def run(*words):
        done = cli("check", "--json", *words)
        verdicts = json.loads(done.stdout)
        assert done.returncode == (not all(verdict["ok"] for verdict in verdicts))
        return {verdict["file"]: verdict for verdict in verdicts}

    return run


@pytest.fixture
def check(check_files, tmp_path):
    """check(source, {task: image}, *options) is the verdicts on these arrays, by task."""

    def run(source, work, *options):
        save(source, tmp_path / "source.bmp")
        for task, image in work.items():
            save(image, tmp_path / f"{task}.bmp")
        verdicts = check_files(tmp_path / "source.bmp", tmp_path, *options)
        return {Path(name).stem: verdict for name, verdict in verdicts.items()}

    return run
