# SPDX-License-Identifier: GPL-3.0-or-later
"""One desktop for all window tests, and one run of the program for as many as can share it."""

import itertools
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from desktop import Desktop
from driver import Window
from PIL import Image

NUMBERS = itertools.count()
PARTS = ("first-half", "second-half", "own-launch")


def pytest_addoption(parser):
    parser.addoption("--part", choices=PARTS, help="run only this part of the window's tests")


def pytest_collection_modifyitems(config, items):
    """The tests that share a window come first, since any other would end it."""
    ours = [item for item in items if item.path.parent == Path(__file__).parent]
    shared = [item for item in ours if "window" in item.fixturenames]
    own = [item for item in ours if item not in shared]
    half = len(shared) // 2
    parts = dict(zip(PARTS, (shared[:half], shared[half:], own), strict=True))
    chosen = parts.get(config.getoption("part", None), shared + own)
    items[:] = [item for item in items if item not in ours] + chosen


class Runs:
    """The program allows one instance on a desktop, so a new run ends the one before it."""

    def __init__(self, desktop):
        self.desktop = desktop
        self.current = None
        self.shared = False

    def start(self, *arguments, env=None, shared=False, asking=None):
        self.end()
        self.current = Window(
            self.desktop, os.environ["HALATION"], *arguments, env=env or {}, asking=asking
        )
        self.shared = shared
        return self.current

    def end(self, cleanly=True):
        window, self.current, self.shared = self.current, None, False
        if window:
            try:
                if cleanly:
                    window.close()
            finally:
                window.kill()
                shutil.rmtree(self.desktop.snapshots, ignore_errors=True)

    def wait_for_end(self):
        """What the program has left behind stays for the next run."""
        window, self.current = self.current, None
        window.wait_for_exit()


@pytest.fixture(scope="session")
def desktop():
    desktop = Desktop()
    yield desktop
    desktop.close()


@pytest.fixture(scope="session")
def runs(desktop):
    runs = Runs(desktop)
    yield runs
    runs.end()


@pytest.fixture
def launch(runs, request):
    """launch(*arguments, env={…}) starts the program afresh. It is closed after the test."""
    failed_before = request.session.testsfailed
    yield runs.start
    failed = request.session.testsfailed > failed_before
    if failed or not runs.shared:
        runs.end(cleanly=not failed)
    else:
        runs.current.check_output()


@pytest.fixture
def picture(tmp_path):
    """An opaque 96 × 64 PNG: seeded noise on a gradient, with a white square for a light."""
    y, x = np.mgrid[:64, :96]
    noise = np.random.default_rng(1).integers(0, 40, (64, 96, 3))
    pixels = (np.dstack([2 * x, 3 * y, 150 - x]) + noise).astype(np.uint8)
    pixels[20:28, 30:38] = 255
    path = tmp_path / f"picture-{next(NUMBERS)}.png"
    Image.fromarray(pixels).save(path)
    return path


@pytest.fixture
def window(runs, launch, picture):
    """The shared window, settled, with `picture` and the starting steps. A test closes the
    dialogs that it opens, and leaves the window as large as it was."""
    if not runs.shared:
        launch(shared=True).open(picture)
        return runs.current

    window = runs.current
    window.desktop.xdotool("mouseup", 1)
    for action in ("page::editor", "tool::", "reset"):
        window.act(action)
    if window.state("path") != "tuned":
        window.act("path::tuned")
    for toggle in ("split", "stages"):
        if window.state(toggle):
            window.act(toggle)
    window.open(picture)
    window.forget_toasts()
    # Keys should go to the canvas, and not to a field that an earlier test typed in.
    window.click(window.point(window.canvas, 0.02, 0.98), button=2)
    return window


@pytest.fixture
def cli():
    return os.environ["HALATION_CLI"]


@pytest.fixture
def apply(cli, tmp_path):
    """apply(source, *words) is the path of what `halation-cli apply` writes."""

    def run(source, *words, suffix=".png"):
        target = tmp_path / f"applied-{next(NUMBERS)}{suffix}"
        subprocess.run([cli, "apply", source, target, *words], check=True)
        return target

    return run
