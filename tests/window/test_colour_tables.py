# SPDX-License-Identifier: GPL-3.0-or-later
"""Adding a .cube file as a step."""

import re
import signal

import pytest
from PIL import Image
from pixels import assert_shows, words_of

OFFER = "Restore Unsaved Work?"


@pytest.fixture
def negative(tmp_path):
    path = tmp_path / "negative.cube"
    path.write_text("LUT_1D_SIZE 2\n1 1 1\n0 0 0\n")
    return path


def test_a_table_is_chosen_replaced_and_dropped(window, picture, negative, apply, tmp_path):
    window.act("add-step::lut")
    window.choose("Colour Table", negative)
    window.find("negative.cube", "label")
    assert_shows(window, apply(picture, "bloom", "lut", f"file={negative}"))

    other = tmp_path / "OTHER.CUBE"
    other.write_text("LUT_1D_SIZE 2\n0 0 0\n1 0 0\n")
    window.slide("Colour table amount", 0.5)
    window.press("Choose Another File…")
    window.choose("Colour Table", other)
    window.find("OTHER.CUBE", "label")
    window.wait_until_active()
    steps = f"bloom rotate lut file={other} amount=0.5"
    assert words_of(window) == steps

    # Pasted files take the same way as dropped ones.
    window.desktop.write_clipboard(f"{negative.as_uri()}\r\n".encode(), "text/uri-list")
    window.wait(lambda: window.act("paste") or window.find_all("negative.cube", "label"))
    assert words_of(window).startswith(f"{steps} lut file={negative}")


def test_a_bad_table_gives_its_line_and_adds_nothing(window, tmp_path):
    bad = tmp_path / "<b>bad.cube"
    bad.write_text("LUT_1D_SIZE 2\n0 0 0\n1 one 1\n")
    window.act(f"open-uri::{bad.as_uri()}")
    window.find(re.compile("<b>bad.cube.*ine 3"), "label", dialog="Could Not Use the File")
    window.dismiss("Could Not Use the File")
    assert not window.state("undo")


def test_a_table_follows_a_photos_own_steps_and_survives_a_kill(launch, runs, picture, negative):
    photo = picture.with_name("photo.png")
    Image.open(picture).resize((288, 192)).save(photo)
    window = launch(negative, photo)
    window.slide("Colour table amount", 0.25)
    steps = window.wait(lambda: "amount=0.25" in (words := words_of(window)) and words)
    assert re.fullmatch(f"soft-bloom .* lut file={negative} amount=0.25", steps)
    snapshots = window.desktop.snapshots
    window.wait(lambda: any("0.25" in path.read_text() for path in snapshots.glob("*.snapshot")))
    window.process.send_signal(signal.SIGKILL)
    runs.wait_for_end()

    window = launch(asking=OFFER)
    window.press("Restore", dialog=OFFER)
    window.wait(lambda: window.title == "• photo.png")
    assert words_of(window) == steps
