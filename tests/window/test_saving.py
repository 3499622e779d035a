# SPDX-License-Identifier: GPL-3.0-or-later
"""What a save replaces, keeps and leaves out."""

import re

import numpy as np
import pytest
from pixels import read, words_of

CHANGED = "Replace the Changed File?"


def save_as(window, path, replacing=False):
    window.act("save-as")
    window.choose("Save As", path)
    if replacing:
        window.press("Replace")
    saved(window, path.name)


def saved(window, name):
    label = window.find(re.compile(f"^Saved “{re.escape(name)}"), "label")
    window.wait_until_active()
    return label.get_name()


def backups(folder):
    return sorted(path.name for path in folder.glob("*~"))


@pytest.fixture
def rewritten(window, tmp_path):
    """A result that was saved and then changed by another program. The question about it holds a
    save up for as long as a test needs."""
    result = tmp_path / "result.png"
    save_as(window, result)
    result.write_text("theirs")
    window.slide("Bloom threshold", 120)
    return result


def test_replace_is_consent_except_for_the_opened_file(window, picture, tmp_path):
    other = tmp_path / "other.png"
    other.write_text("mine")
    original = picture.read_bytes()
    save_as(window, other, replacing=True)
    assert backups(tmp_path) == []

    save_as(window, picture, replacing=True)
    assert f"“{picture.name}~”" in saved(window, picture.name)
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
    window.find(re.compile(f"kept as “{name}~”"), "label")
    assert (tmp_path / f"{name}~").read_text() == "mine"


def test_through_a_portal_a_name_without_an_extension_is_confirmed_whole(window):
    folder = window.desktop.home / "doc/1a2b"
    folder.mkdir(parents=True)
    window.act("save-as")
    window.choose("Save As", folder / "result", then="Confirm the Whole Name")
    assert list(folder.iterdir()) == []
    window.choose("Confirm the Whole Name", folder / "result.png")
    saved(window, "result.png")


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
    assert window.process.wait(60) == 0
