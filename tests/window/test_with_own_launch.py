# SPDX-License-Identifier: GPL-3.0-or-later
"""What depends on how the program starts or ends."""

import os
import re
import subprocess

import numpy as np
import pytest
from driver import TRACE_LEAKS
from pixels import assert_shows, read


def test_without_a_device_it_says_what_to_install_and_goes_on(launch, picture, apply, tmp_path):
    (tmp_path / "vendors").mkdir()
    window = launch(picture, env={"OCL_ICD_VENDORS": str(tmp_path / "vendors"), **TRACE_LEAKS})
    window.find(re.compile("pocl", re.I), "label")
    window.slide("Bloom threshold", 100)
    expected = apply(picture, "bloom", "threshold=100", "--path", "reference")
    assert_shows(window, expected)
    assert window.state("path") == "reference"

    # Under the sanitizers this run traces leaks, so it takes in the other kinds of action too.
    for action in (
        "add-step::soft-bloom",
        "split",
        "turn(1)",
        "copy",
        "copy-command",
        "undo",
        "undo",
    ):
        window.act(action)

    window.keys("ctrl+w")
    window.press("Save", dialog="Save Changes?")
    window.choose("Save As", tmp_path / "last")
    assert window.wait_for_exit() == 0
    assert np.array_equal(read(tmp_path / "last.png"), read(expected))


@pytest.mark.both_builds
def test_the_sample_opens_and_the_size_and_device_are_remembered(launch, tmp_path):
    keyfile = {"GSETTINGS_BACKEND": "keyfile", "XDG_CONFIG_HOME": str(tmp_path)}
    window = launch(env=keyfile)
    assert not window.state("save")
    window.press("Try the Sample")
    window.wait(lambda: window.title == "sample.jpg")
    window.settle()
    window.act("device::0")
    window.desktop.xdotool("windowsize", window.id, 1024, 600)
    window.wait(lambda: window.screenshot().width <= 1024 and window.screenshot().height <= 600)
    size = window.screenshot().size

    window = launch(env=keyfile)
    assert window.screenshot().size == size
    window.wait(lambda: window.state("device") == "0")


@pytest.mark.plain_only
def test_quick_messages_share_one_toast_while_it_slides_in(launch, picture, tmp_path):
    # Animations are on without the desktop's settings, and freed memory is spoilt.
    window = launch(picture, env={"XDG_CONFIG_HOME": str(tmp_path), "MALLOC_PERTURB_": "165"})
    window.wait(lambda: window.state("copy-command"))
    # A toast stays for as long as the pointer is on it.
    window.desktop.xdotool("mousemove", 0, 0)
    for _ in range(3):
        window.act("copy-command")
    assert len(window.find_all("Copied the command", "label")) <= 1
    window.gone("Copied the command", "label")


def test_a_question_goes_with_its_window(launch, picture, tmp_path):
    window = launch(picture)
    other = tmp_path / "other.png"
    other.write_bytes(picture.read_bytes())
    subprocess.run([os.environ["HALATION"], other], check=True)
    window.wait_until_active(other.name)
    window.keys("ctrl+r")
    window.wait(lambda: f"• {other.name}" in window.dialogs(), "a change in the second window")
    window.act(f"open-uri::{(tmp_path / 'missing.png').as_uri()}")
    window.wait(lambda: "Could Not Open the Picture" in window.dialogs(), "an error in the first")

    window.act_on_application("quit")
    window.wait(lambda: window.dialogs() == {f"• {other.name}", "Save Changes?"})
    window.press("Don’t Save")
    window.wait_for_exit()


def test_a_kernel_cache_that_turns_unwritable_costs_no_edit(launch, picture, apply, tmp_path):
    cache = tmp_path / "kernels"
    window = launch(picture, env={"POCL_CACHE_DIR": str(cache), "OCL_ICD_VENDORS": "pocl.icd"})
    window.slide("Bloom threshold", 100)
    assert_shows(window, apply(picture, "bloom", "threshold=100"))
    cache.rename(tmp_path / "gone")
    cache.touch()
    # Flip needs a new program. Blur shares bloom's, and is only compiled as it is launched.
    refusal = re.compile("PoCL cannot compile kernels in")
    for step in ("flip", "blur"):
        window.act(f"add-step::{step}")
        window.find(refusal, "label")
        window.act("undo")
        window.gone(refusal, "label")

    cache.unlink()
    window.act("redo")
    assert_shows(window, apply(picture, "bloom", "threshold=100", "blur"))
