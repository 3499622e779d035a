# SPDX-License-Identifier: GPL-3.0-or-later
"""Files go through `halation-cli batch` in these tests, since one process then serves many."""

import json
import os
import subprocess

import pytest


class Batch:
    def __init__(self, folder):
        self.folder = folder
        self.out = folder / "out"

    def write(self, files):
        for name, data in files.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_bytes(data)

    def run(self, *arguments, steps="", path="reference"):
        self.write({"recipe": steps.encode()})
        command = [os.environ["HALATION_CLI"], "batch", "--recipe", "recipe", "--out-dir", "out"]
        return subprocess.run(
            [*command, "--path", path, *arguments],
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    def convert(self, files, *options, **settings):
        """Returns each file's entry in the JSON output."""
        self.write(files)
        result = self.run("--json", *options, *files, **settings)
        assert result.stdout, result.stderr
        entries = json.loads(result.stdout)
        assert result.returncode == (0 if all(entry["ok"] for entry in entries) else 1)
        return dict(zip(files, entries, strict=True))


@pytest.fixture
def batch(tmp_path):
    return Batch(tmp_path)


@pytest.fixture(scope="module")
def module_batch(tmp_path_factory):
    return Batch(tmp_path_factory.mktemp("batch"))
