# SPDX-License-Identifier: GPL-3.0-or-later
"""Opening, saving and the clipboard."""

import io
import os
import re

import numpy as np
import pytest
from dropping import drop
from PIL import Image
from pixels import assert_shows, read, words_of


def test_saving_asks_once_and_writes_what_the_command_line_writes(window, picture, apply):
    source = picture.with_name("photo.bmp")
    Image.open(picture).save(source)
    untouched = source.read_bytes()
    window.keys("ctrl+o")
    window.choose("Open Picture", source)
    window.wait(lambda: window.title == "photo.bmp")

    window.slide("Bloom threshold", 120)
    window.slide("Rotation angle", 30)
    window.keys("ctrl+s")
    window.choose("Save As")
    window.wait(lambda: window.title == "photo.bmp")
    saved = source.with_name("photo-halation.bmp")
    words = ["bloom", "threshold=120", "rotate", "angle=30"]
    assert saved.read_bytes() == apply(source, *words, suffix=".bmp").read_bytes()

    window.act("add-step::grey")
    window.keys("ctrl+s")
    window.wait(lambda: window.title == "photo.bmp")
    assert saved.read_bytes() == apply(source, *words, "grey", suffix=".bmp").read_bytes()
    assert source.read_bytes() == untouched


def test_camera_data_is_kept_unless_it_is_to_be_left_out(window, picture, tmp_path):
    exif = Image.Exif()
    exif[0x0110] = "Model 7"
    Image.open(picture).save(tmp_path / "camera.jpg", exif=exif)
    window.open(tmp_path / "camera.jpg")

    def save(name):
        window.act("save-as")
        window.wait_until_active("Save As")
        window.click(window.point(window.find(re.compile("^Leave out"), "check")))
        window.choose("Save As", tmp_path / name)
        window.wait((tmp_path / name).exists)
        return Image.open(tmp_path / name).getexif().get(0x0110)

    assert save("stripped.jpg") is None
    assert save("kept.jpg") == "Model 7"


def test_a_failed_save_names_the_cause_and_keeps_the_edits(window, tmp_path):
    window.slide("Rotation angle", 30)
    window.act("save")
    window.choose("Save As", tmp_path / "result.xyz")
    window.find(re.compile("xyz.*png", re.S), "label")
    window.dismiss("Could Not Save")
    assert window.title.startswith("•")
    assert not (tmp_path / "result.xyz").exists()


@pytest.mark.parametrize("kind", ["missing", "text", "cut off"])
def test_a_bad_file_is_named_and_the_picture_stays(window, picture, tmp_path, kind):
    bad = tmp_path / "<b>bad & %s.png"
    if kind != "missing":
        bad.write_bytes(b"hello" if kind == "text" else picture.read_bytes()[:5000])
    window.slide("Rotation angle", 30)
    window.act(f"open-uri::{bad.as_uri()}")
    window.find(re.compile(re.escape(bad.name)), "label")
    window.dismiss("Could Not Open the Picture")
    assert window.title == f"• {picture.name}"
    assert window.value("Rotation angle") == 30


def test_a_name_that_is_not_utf8_opens(window, picture, apply):
    odd = picture.rename(picture.with_name(os.fsdecode(b"caf\xe9 <i>.png")))
    window.open(odd)
    assert_shows(window, apply(odd, "bloom"))


def test_what_was_dropped_on_reading_is_remarked_on(window, tmp_path):
    path = tmp_path / "moving.gif"
    first, second = (Image.new("RGB", (8, 8), colour) for colour in ("red", "blue"))
    first.save(path, save_all=True, append_images=[second])
    window.act(f"open-uri::{path.as_uri()}")
    window.toast(re.compile("first"))


def test_the_result_is_copied_and_a_picture_is_pasted(window, picture, apply):
    window.act("add-step::flip")
    window.act("copy-command")
    window.keys("ctrl+c")
    window.wait(lambda: b"image/png" in window.desktop.read_clipboard("TARGETS"))
    copied = io.BytesIO(window.desktop.read_clipboard("image/png"))
    assert np.array_equal(read(copied), read(apply(picture, "bloom", "flip")))

    window.act("undo")
    other = apply(picture, "grey")
    window.desktop.write_clipboard(other.read_bytes(), "image/png")
    window.keys("ctrl+v")
    window.wait(lambda: window.title == "• Pasted Picture")
    assert_shows(window, apply(other, "bloom"))
    window.keys("ctrl+q")
    window.dismiss("Save Changes?")


def test_a_file_that_was_copied_in_a_file_manager_is_pasted(window, picture):
    other = picture.rename(picture.with_name("two words.png"))
    drop(window, other)
    window.wait(lambda: window.title == other.name)


def test_of_several_files_the_first_is_opened_with_a_remark(window, picture):
    other = picture.rename(picture.with_name("first.png"))
    drop(window, other, other.with_name("second.png"))
    window.wait(lambda: window.title == other.name)
    window.toast(re.compile("one file at a time"))


def test_closing_with_changes_asks_and_can_be_cancelled(window):
    window.slide("Rotation angle", 30)
    window.keys("ctrl+w")
    window.dismiss("Save Changes?")
    assert words_of(window) == "bloom rotate angle=30"


def test_the_look_carries_over_to_another_picture_but_the_geometry_does_not(window, picture):
    window.slide("Bloom threshold", 120)
    window.slide("Rotation angle", 3)
    for step in ("flip", "grey", "resize"):
        window.act(f"add-step::{step}")
    window.act("turn(1)")
    window.open(picture.rename(picture.with_name("next.png")))
    assert words_of(window) == "bloom threshold=120 rotate grey"
