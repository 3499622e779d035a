# SPDX-License-Identifier: GPL-3.0-or-later
"""Looks, and the other photos in the folder."""

import re
import shutil

import numpy as np
import pytest
from driver import has_state
from PIL import Image
from pixels import assert_shows, read, words_of


@pytest.fixture
def album(picture, tmp_path):
    """Two pictures that are large enough to be photos, with a damaged file between them."""
    folder = tmp_path / "album"
    folder.mkdir()
    photo = Image.open(picture).resize((288, 192))
    photo.save(folder / "8.png")
    (folder / "9.png").write_text("damaged")
    photo.rotate(180).save(folder / "10.png")
    return folder


@pytest.fixture
def own_looks(desktop):
    folder = desktop.home / "data/halation/looks"
    yield folder
    shutil.rmtree(folder, ignore_errors=True)


def test_a_look_goes_to_the_next_photo_and_the_whole_folder(window, album, apply, tmp_path):
    assert not window.find_all("Look: Dream")
    window.open(album / "8.png")
    window.wait(lambda: has_state(window.find("Look: Auto"), "pressed"))
    window.slide("Rotation angle", 5)
    straightened = window.wait(lambda: "angle=5" in (words := words_of(window)) and words)
    window.press("Look: Dream")
    window.wait(lambda: words_of(window).startswith("rotate angle=5 canvas=crop "))
    window.act("undo")
    assert words_of(window) == straightened
    window.act("redo")

    window.find("1 of 3", "label")
    window.keys("n")
    window.press("Don’t Save")
    window.wait(lambda: window.title == "10.png")
    window.wait_until_active()
    assert not window.state("next-picture")
    assert_shows(window, apply(album / "10.png", "--look", "dream"))

    (tmp_path / "results").mkdir()
    window.act("apply-to-folder")
    window.choose("Choose a Folder for the Results", tmp_path / "results")
    window.find(re.compile("9.png"), "label", dialog="Saved 2 of 3 Pictures")
    window.dismiss("Saved 2 of 3 Pictures")
    expected = read(apply(album / "8.png", "--look", "dream"))
    assert np.array_equal(read(tmp_path / "results/8-halation.png"), expected)


def test_the_users_own_looks(window, album, own_looks):
    window.open(album / "8.png")
    window.act("add-step::grey")
    window.act("save-look")
    window.wait_until_active("Save as Look")
    window.type("<b>Mine & co\n")
    window.wait(lambda: has_state(window.find("Look: <b>Mine & co"), "pressed"))
    window.wait_until_active()

    (own_looks / "k.cl").write_text("kernel void k(global uchar4 *a, global uchar4 *b) {}")
    (own_looks / "program.recipe").write_text("kernel file=k.cl\n")
    (own_looks / "broken.recipe").write_text("grey\nblom\n")
    window.press("Look: broken")
    window.find(re.compile("Line 2.*blom"), "label", dialog="Could Not Open the Look")
    window.dismiss("Could Not Open the Look")
    window.press("Look: program")
    window.press("Keep Switched Off")
    window.wait(lambda: words_of(window).endswith("k.cl enabled=false"))
    window.wait_until_active()
