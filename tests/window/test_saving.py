# SPDX-License-Identifier: GPL-3.0-or-later
"""What a save replaces, keeps and leaves out."""

import io
import re
import shlex
import subprocess

import numpy as np
import pytest
from PIL import Image
from pixels import read, words_of

CHANGED = "Replace the Changed File?"
GPS, MODEL = 0x8825, 0x0110


def save_as(window, path, replacing=False):
    """Changes the picture first, so that the title tells when the save is over."""
    window.slide("Bloom threshold", window.value("Bloom threshold") - 1)
    window.act("save-as")
    window.choose("Save As", path)
    if replacing:
        window.press("Replace")
    window.wait(lambda: not window.title.startswith("•"), "the save")
    window.wait_until_active()


def backups(folder):
    return sorted(path.name for path in folder.glob("*~"))


def choices(window):
    """The labels of the open save dialog's own controls."""
    window.wait_until_active("Save As")
    found = window.find_all(re.compile("quality$|^Depth$|background$|^Leave out|GPS"), "label")
    return {node.name for node in found}


@pytest.fixture
def rewritten(window, tmp_path):
    """A result that was saved and then changed by another program. The question about it holds a
    save up for as long as a test needs."""
    result = tmp_path / "result.png"
    save_as(window, result)
    result.write_text("theirs")
    window.slide("Bloom threshold", 120)
    return result


@pytest.fixture
def located(window, picture):
    exif = Image.Exif()
    exif[MODEL] = "Model 7"
    exif[GPS] = {1: "N", 2: (51.0, 30.0, 0.0), 3: "W", 4: (0.0, 7.0, 0.0)}
    path = picture.with_name("located.jpg")
    Image.open(picture).save(path, exif=exif)
    window.open(path)
    return path


@pytest.mark.both_builds
def test_replace_is_consent_except_for_the_opened_file(window, picture, tmp_path):
    other = tmp_path / "other.png"
    other.write_text("mine")
    original = picture.read_bytes()
    save_as(window, other, replacing=True)
    assert backups(tmp_path) == []

    save_as(window, picture, replacing=True)
    window.toast(re.compile(f"kept as “{picture.name}~”"))
    window.slide("Bloom threshold", 120)
    window.act("save")
    window.wait(lambda: window.title == picture.name)
    assert backups(tmp_path) == [f"{picture.name}~"]
    assert (tmp_path / f"{picture.name}~").read_bytes() == original


@pytest.mark.parametrize(
    ("action", "title", "name"),
    [("save-as", "Save As", "notes.png"), ("save-recipe", "Save Recipe", "notes.recipe")],
)
def test_an_added_extension_destroys_no_file(window, tmp_path, action, title, name):
    (tmp_path / name).write_text("mine")
    window.act(action)
    window.choose(title, tmp_path / "notes")
    window.toast(re.compile(f"kept as “{name}~”"))
    assert (tmp_path / f"{name}~").read_text() == "mine"


def test_through_a_portal_a_name_without_an_extension_is_confirmed_whole(window):
    folder = window.desktop.home / "doc/1a2b"
    folder.mkdir(parents=True)
    window.act("save-as")
    window.choose("Save As", folder / "result", then="Confirm the Whole Name")
    assert list(folder.iterdir()) == []
    window.choose("Confirm the Whole Name", folder / "result.png")
    window.wait((folder / "result.png").exists)


def test_a_file_that_another_program_changed_gets_a_question(window, rewritten, picture, apply):
    window.keys("ctrl+s")
    window.dismiss(CHANGED)
    window.keys("ctrl+s")
    window.press("Save As…", dialog=CHANGED)
    window.dismiss("Save As")
    assert rewritten.read_text() == "theirs"

    window.keys("ctrl+s")
    window.press("Replace", dialog=CHANGED)
    window.wait(lambda: window.title == picture.name)
    assert np.array_equal(read(rewritten), read(apply(picture, "bloom", "threshold=120")))
    assert backups(rewritten.parent) == []


def test_a_slider_moved_during_the_save_of_a_closing_window_is_asked_about(window, rewritten):
    window.keys("ctrl+w")
    window.press("Save", dialog="Save Changes?")
    window.wait_until_active(CHANGED)
    window.slide("Bloom threshold", 90)
    window.press("Replace", dialog=CHANGED)
    window.dismiss("Save Changes?")
    assert words_of(window) == "bloom threshold=90 rotate"


def test_a_picture_that_is_opened_during_a_save_waits_for_it(window, rewritten, picture, apply):
    other = apply(picture, "grey")
    window.act("save")
    window.wait_until_active(CHANGED)
    window.act(f"open-uri::{other.as_uri()}")
    window.press("Replace", dialog=CHANGED)
    window.wait(lambda: window.title == other.name)
    assert not window.dialogs()
    assert np.array_equal(read(rewritten), read(apply(picture, "bloom", "threshold=120")))


def test_a_closing_window_shows_the_remarks_of_its_save(launch, picture):
    window = launch(picture)
    window.slide("Bloom threshold", 120)
    window.keys("ctrl+w")
    window.press("Save", dialog="Save Changes?")
    window.choose("Save As", picture.with_suffix(""))
    window.find(re.compile(f"kept as “{picture.name}~”"), "label")
    window.press("OK")
    assert window.wait_for_exit() == 0


def test_a_background_is_offered_only_for_transparency(window, picture, tmp_path):
    window.act("save-as")
    assert choices(window) == {"Compression quality", "Depth", "Leave out all metadata"}
    window.dismiss("Save As")

    window.slide("Rotation angle", 30)
    window.act("save-as")
    assert "JPEG and BMP background" in choices(window)
    window.pick("JPEG and BMP background", 2)
    window.pick("Compression quality", 3)
    window.choose("Save As", tmp_path / "white.jpg")
    window.wait(lambda: window.title == picture.name)
    assert read(tmp_path / "white.jpg")[0, 0].min() > 240

    window.act("copy-command")
    command = shlex.split(window.desktop.read_clipboard().decode())
    assert command[-4:] == ["--quality", "90", "--background", "ffffff"]


def test_the_chosen_depth_is_saved_and_copied(window, picture, tmp_path):
    window.act("save-as")
    window.pick("Depth", 2)
    window.choose("Save As", tmp_path / "deep.png")
    window.toast(re.compile("^Saved"))
    assert (tmp_path / "deep.png").read_bytes()[24] == 16

    window.act("copy-command")
    assert shlex.split(window.desktop.read_clipboard().decode())[-2:] == ["--depth", "16"]


def test_the_position_is_left_out_unless_its_box_is_ticked(window, located, cli, tmp_path):
    save_as(window, tmp_path / "without.jpg")
    window.toast(re.compile("^Saved.*GPS"))
    assert not Image.open(tmp_path / "without.jpg").getexif().get_ifd(GPS)

    window.slide("Bloom threshold", 120)
    window.act("save-as")
    assert "Keep GPS position" in choices(window)
    window.click(window.point(window.find("Keep GPS position", "check")))
    window.choose("Save As", tmp_path / "with.jpg")
    window.wait(lambda: window.title == located.name)
    assert Image.open(tmp_path / "with.jpg").getexif().get_ifd(GPS)[1] == "N"

    window.act("copy-command")
    command = shlex.split(window.desktop.read_clipboard().decode())
    subprocess.run([cli, *command[1:]], cwd=tmp_path, check=True)
    assert (tmp_path / command[3]).read_bytes() == (tmp_path / "with.jpg").read_bytes()

    window.open(tmp_path / "with.jpg")
    assert "--keep-location" not in words_of(window)


def test_a_stage_has_no_camera_data(window, located, tmp_path):
    window.act("stages")
    window.act("save-stage")
    window.choose("Save Stage", tmp_path / "stage.jpg")
    window.wait((tmp_path / "stage.jpg").exists)
    assert MODEL not in Image.open(tmp_path / "stage.jpg").getexif()


def test_the_clipboard_gets_no_hidden_colour_and_no_camera_data(window, picture):
    exif = Image.Exif()
    exif[MODEL] = "Model 7"
    pixels = read(picture).copy()
    pixels[:20, :, 3] = 0
    erased = picture.with_name("erased.png")
    Image.fromarray(pixels).save(erased, exif=exif)
    window.open(erased)
    window.act("remove-step(uint32 0)")
    window.act("copy-command")
    window.act("copy")
    window.wait(lambda: b"image/png" in window.desktop.read_clipboard("TARGETS"))
    copied = window.desktop.read_clipboard("image/png")
    assert not read(io.BytesIO(copied))[:20].any()
    assert b"Model 7" not in copied


def test_a_command_names_the_original_after_a_save_over_it(window, picture, cli, tmp_path):
    def copy_command():
        window.act("copy-command")
        return shlex.split(window.desktop.read_clipboard().decode())

    picture.with_name(f"{picture.name}~").write_text("an older backup")
    save_as(window, picture, replacing=True)
    command = copy_command()
    assert command[2] == f"{picture}.~2~"
    subprocess.run([cli, *command[1:]], cwd=tmp_path, check=True)
    assert np.array_equal(read(tmp_path / command[3]), read(picture))

    (tmp_path / command[2]).unlink()
    assert copy_command()[2] == "IMAGE"
    window.toast(re.compile("has changed since it was opened"))
