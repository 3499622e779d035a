# SPDX-License-Identifier: GPL-3.0-or-later
"""Unsaved work comes back after the program was ended from outside."""

import fcntl
import os
import re
import signal
import subprocess

import pytest
from pixels import assert_shows, words_of

OFFER = "Restore Unsaved Work?"
KERNEL = """kernel void dim (read_only image2d_t in,
  write_only image2d_t out
) {
  int2 at = (int2) (get_global_id (0), get_global_id (1));
  write_imagef (out, at, read_imagef (in, at));
}
"""


def snapshots(desktop):
    return list(desktop.snapshots.glob("*.snapshot"))


def wait_for_snapshot(window, text):
    window.wait(lambda: any(text in path.read_text() for path in snapshots(window.desktop)))


@pytest.mark.parametrize(
    "number",
    [pytest.param(signal.SIGKILL, marks=pytest.mark.plain_only), signal.SIGTERM],
    ids=["kill", "term"],
)
def test_steps_and_kernel_text_come_back(launch, runs, picture, apply, number):
    kernel = picture.with_name("dim.cl")
    kernel.write_text(KERNEL)
    window = launch(picture)
    window.slide("Bloom threshold", 120)
    window.act(f"add-kernel(b'{kernel}')")
    window.find(re.compile("^Ran in"))
    window.keys("ctrl+Home", "Down", "End")
    window.type(", float gain")
    window.slide("Gain", 0.75)
    window.act("remove-step(uint32 1)")
    window.press("Bindings")
    window.enter("Alpha", "keep")
    window.find(re.compile("output-alpha=keep$"), "label")
    window.act("turn(1)")
    # Only a signal that can be caught leaves time for the very last change.
    if number == signal.SIGKILL:
        wait_for_snapshot(window, "expand")
    window.process.send_signal(number)
    runs.wait_for_end()

    window = launch(asking=OFFER)
    window.find(re.compile(re.escape(picture.name)), "label", dialog=OFFER)
    window.press("Restore", dialog=OFFER)
    window.wait(lambda: window.title == f"• {picture.name}")
    assert kernel.read_text() == KERNEL
    window.act("turn(-1)")
    window.act("copy-command")
    window.press("Save", dialog="Save the Kernel?")
    window.press("OK")
    window.wait_until_active()
    assert kernel.read_text() == KERNEL.replace("out\n", "out, float gain\n")
    assert (
        words_of(window) == f"bloom threshold=120 kernel file={kernel} output-alpha=keep gain=0.75"
    )
    assert_shows(window, apply(picture, "bloom", "threshold=120"))

    window.close()
    assert list(window.desktop.snapshots.iterdir()) == []


def test_work_waits_for_later_and_for_its_picture(launch, runs, picture):
    window = launch(picture)
    window.slide("Bloom threshold", 120)
    window.process.send_signal(signal.SIGHUP)
    runs.wait_for_end()
    moved = picture.rename(picture.with_name("moved.png"))

    window = launch(asking=OFFER)
    window.dismiss(OFFER)
    window.close()
    runs.wait_for_end()

    window = launch(asking=OFFER)
    window.press("Restore", dialog=OFFER)
    window.dismiss("Could Not Open the Picture")
    window.close()
    runs.wait_for_end()

    moved.rename(picture)
    window = launch(asking=OFFER)
    window.press("Restore", dialog=OFFER)
    window.wait(lambda: window.title == f"• {picture.name}")
    assert window.value("Bloom threshold") == 120


def test_live_work_is_not_offered_and_damaged_work_is_named(launch, picture, desktop):
    window = launch(picture)
    window.slide("Bloom threshold", 120)
    wait_for_snapshot(window, "120")
    (own,) = snapshots(desktop)
    of_another_process = desktop.snapshots / "other.snapshot"
    of_another_process.write_text(own.read_text())
    damaged = desktop.snapshots / "damaged.snapshot"
    damaged.write_text(own.read_text()[:40])

    with open(f"{of_another_process}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        subprocess.run([os.environ["HALATION"]], check=True)
        window.find(re.compile(":\n\nA damaged record$"), "label", dialog=OFFER)
        window.press("Restore", dialog=OFFER)
        window.find(re.compile(re.escape(str(damaged))), "label")
    assert set(snapshots(desktop)) == {own, of_another_process, damaged}

    subprocess.run([os.environ["HALATION"]], check=True)
    window.press("Discard", dialog=OFFER)
    window.wait(lambda: snapshots(desktop) == [own])
    window.act_on_application("quit")
    window.press("Don’t Save")
    window.wait_for_exit()
