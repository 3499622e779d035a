# SPDX-License-Identifier: GPL-3.0-or-later
"""Looks, and the other photos in the folder."""

import re
import shutil

import numpy as np
import pytest
from PIL import Image
from pixels import assert_shows, read, words_of

# It never ends on a picture that is 300 pixels wide.
STUCK = """kernel void stuck (read_only image2d_t from, write_only image2d_t to) {
  int2 at = (int2) (get_global_id (0), get_global_id (1));
  for (volatile int width = get_image_width (from); width == 300;) {}
  write_imagef (to, at, read_imagef (from, at));
}"""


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
    window.gone("Look: Dream")
    window.open(album / "8.png")
    window.wait(lambda: window.find("Look: Auto").has_state("pressed"))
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
    window.type("<b>Mine & co")
    window.keys("Return")
    window.wait(lambda: window.find("Look: <b>Mine & co").has_state("pressed"))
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


@pytest.mark.plain_only
def test_thumbnails_show_each_look_on_the_open_picture(window, album):
    def colour_of(name):
        return window.screenshot(window.find(f"Look: {name}")).getpixel((30, 30))

    Image.new("RGB", (300, 200), (40, 80, 160)).save(album / "blue.png")
    Image.new("RGB", (300, 200), (160, 80, 40)).save(album / "brown.png")
    window.open(album / "blue.png")
    window.wait(lambda: colour_of("None") == (40, 80, 160))
    window.wait(lambda: np.ptp(colour_of("Silver")) < 16)
    window.open(album / "brown.png")
    window.wait(lambda: colour_of("None") == (160, 80, 40))


def test_a_look_keeps_the_crop_and_stays_marked(window, album):
    window.open(album / "8.png")
    window.act("crop")
    window.act("crop-ratio::1:1")
    window.slide("Straightening angle", 2)
    window.act("apply-crop")
    frame, _, _ = words_of(window).partition(" soft-bloom")
    assert "crop " in frame
    window.wait(lambda: window.find("Look: Auto").has_state("pressed"))
    window.press("Look: None")
    window.wait(lambda: words_of(window) == frame)


def test_a_folder_loses_no_file_and_can_be_cancelled(window, album, tmp_path):
    def apply_to_folder(answer):
        window.act("apply-to-folder")
        window.choose("Choose a Folder for the Results", album)
        window.press(answer, dialog="Replace Earlier Results?")

    def list_files():
        return {path.name: path.read_bytes() for path in album.iterdir()}

    for name in ("9.png", "10.png"):
        (album / name).unlink()
    (album / "8-halation.png").write_text("mine")
    photo = (album / "8.png").read_bytes()
    window.open(album / "8.png")
    apply_to_folder("Replace")
    window.dismiss("Saved 1 of 1 Picture")
    files = list_files()
    assert files.pop("8-halation.png").startswith(b"\x89PNG")
    assert files == {"8.png": photo, "8-halation.png~": b"mine"}

    Image.new("RGB", (300, 200)).save(album / "9.png")
    files = list_files()
    (tmp_path / "stuck.cl").write_text(STUCK)
    window.act(f"add-kernel(b'{tmp_path / 'stuck.cl'}')")
    window.find(re.compile("^Ran in"))
    apply_to_folder("Skip Those")
    window.find("Saving 1 picture…")
    window.press("Cancel")
    window.dismiss("Saved 0 of 1 Picture")
    assert list_files() == files
