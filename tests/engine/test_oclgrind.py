# SPDX-License-Identifier: GPL-3.0-or-later
"""The kernels on a simulator that watches every access."""

import os
import subprocess


def simulate(tmp_path, options, arguments):
    log = tmp_path / "oclgrind.log"
    command = ["oclgrind", "--data-races", "--check-api", "--log", log, *options]
    command += [os.environ["TEST_PARITY"], "--small", *arguments]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout[-2000:] + run.stderr[-2000:]
    assert "\nok 1 " in run.stdout
    return log.read_text()


def test_no_stray_access_or_race(tmp_path):
    assert simulate(tmp_path, [], ["-r", "/local"]) == ""


def test_none_in_the_first_and_last_groups_of_a_wide_step(tmp_path):
    # Its grid has a million texels whatever the picture, which would take the simulator minutes.
    assert simulate(tmp_path, ["--quick"], ["--unchecked", "-r", "/wide"]) == ""


def test_scatter_races_and_strays_nowhere(tmp_path):
    log = simulate(tmp_path, [], ["--racing", "-r", "/local/rotate"])
    assert "data race" in log
    assert "Invalid" not in log
