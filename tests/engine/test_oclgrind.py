# SPDX-License-Identifier: GPL-3.0-or-later
"""The kernels on a simulator that watches every access."""

import os
import subprocess


def simulate(options, arguments):
    """What it reports. A log file would hold only what the last context did."""
    command = ["oclgrind", "--data-races", "--check-api", *options]
    command += [os.environ["TEST_PARITY"], "--small", *arguments]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout[-2000:] + run.stderr[-2000:]
    assert "\nok 1 " in run.stdout
    return run.stderr


def test_no_stray_access_or_race():
    assert simulate([], ["-r", "/local"]) == ""


def test_none_in_the_first_and_last_groups_of_a_wide_step():
    # Its grid has a million texels whatever the picture, which would take the simulator minutes.
    assert simulate(["--quick"], ["--unchecked", "-r", "/wide"]) == ""


def test_scatter_races_and_strays_nowhere():
    log = simulate([], ["--racing", "-r", "/local/rotate"])
    assert "data race" in log
    assert "Invalid" not in log
