# SPDX-License-Identifier: GPL-3.0-or-later
"""The steps in the sidebar, and their history."""

import re
import shlex
import subprocess

import pytest
from PIL import Image
from pixels import assert_shows, read, words_of


@pytest.mark.both_builds
def test_the_picture_follows_both_sliders_to_their_last_values(window, picture, apply):
    threshold, angle = (window.find(n, "slider") for n in ("Bloom threshold", "Rotation angle"))
    assert (threshold.value, angle.value) == (180, 0)
    for value in range(250, 89, -10):
        threshold.set_value(value)
    angle.set_value(180)
    assert_shows(window, apply(picture, "bloom", "threshold=90", "rotate", "angle=180"))
    assert window.title == f"• {picture.name}"


def test_a_drag_is_one_step_of_history_and_shows_a_grid(window):
    slider = window.find("Rotation angle", "slider")
    window.drag(window.point(slider), window.point(slider, 0.7), release=False)
    window.wait(lambda: slider.value > 60)
    window.settle()
    margin = (0, 0, 600, 200)
    held = window.screenshot(window.canvas).crop(margin)
    window.desktop.xdotool("mouseup", 1)
    window.wait(lambda: window.screenshot(window.canvas).crop(margin) != held, "the grid to go")
    dragged = slider.value

    window.keys("ctrl+z")
    window.wait(lambda: slider.value == 0)
    assert not window.state("undo")
    assert not window.title.startswith("•")
    window.keys("ctrl+shift+z")
    window.wait(lambda: slider.value == pytest.approx(dragged, abs=0.06))


def test_typed_values_are_taken_or_refused_with_their_range(window):
    window.click(window.point(window.find("Bloom threshold, typed")))
    window.keys("ctrl+a", "3", "0", "0", "Return")
    window.find(re.compile("0.*255"), "label")
    assert window.value("Bloom threshold") == 180

    window.click(window.point(window.find("Rotation angle, typed")))
    window.keys("ctrl+a", "1", "2", "comma", "2", "5", "Return")
    window.wait(lambda: window.value("Rotation angle") == 12.25)
    window.gone(re.compile("0.*255"), "label")
    assert words_of(window) == "bloom rotate angle=12.25"


def test_a_value_typed_after_enter_replaces_the_one_before(window):
    field = window.find("Rotation angle, typed")
    window.click(window.point(field))
    window.keys("ctrl+a", "4", "Return")
    window.wait(lambda: window.value("Rotation angle") == 4)
    window.keys("2", "Return")
    window.wait(lambda: window.value("Rotation angle") != 4)
    assert window.value("Rotation angle") == 2
    # So it does after an undo, and after a refusal.
    window.keys("ctrl+z")
    window.wait(lambda: window.value("Rotation angle") == 4 and field.has_selection)
    window.keys("q", "Return")
    window.find(re.compile("“q”"), "label")
    window.keys("3", "Return")
    window.wait(lambda: window.value("Rotation angle") == 3)


def test_undo_and_copying_work_from_inside_a_field(window):
    window.click(window.point(window.find("Bloom threshold, typed")))
    window.keys("ctrl+a", "9", "0", "Return")
    window.wait(lambda: window.value("Bloom threshold") == 90)
    # The first takes back only the digit that was not entered.
    window.keys("7", "ctrl+z", "ctrl+z")
    window.wait(lambda: window.value("Bloom threshold") == 180)
    window.keys("ctrl+shift+z")
    window.wait(lambda: window.value("Bloom threshold") == 90)

    window.keys("ctrl+a", "5", "5")
    window.wait(lambda: words_of(window) == "bloom threshold=55 rotate")


def test_a_picture_that_the_steps_fail_on_replaces_the_one_before(window, picture, tmp_path):
    other = tmp_path / "other.png"
    Image.fromarray(255 - read(picture)[..., :3]).save(other)
    (tmp_path / "k.cl").write_text(
        "kernel void k (read_only image2d_t from, write_only image2d_t to) { nonsense; }"
    )
    window.find(re.compile("pixels pass"), "label")
    window.act(f"add-kernel(b'{tmp_path / 'k.cl'}')")
    window.find(re.compile("nonsense"), "label")
    window.act("tool::")
    window.open(other)
    assert_shows(window, other)
    assert window.find_all(re.compile("nonsense"), "label")
    assert not window.find_all(re.compile("pixels pass"), "label")


def test_sliders_and_choices_work_by_keyboard(window):
    window.click(window.point(window.find("Rotation angle, typed")))
    window.keys("Tab", "Right", "Right", "Tab", "Tab", "space")
    window.find("Crop", "label")
    window.keys("Down", "Return")
    window.wait(lambda: words_of(window) == "bloom rotate angle=2 canvas=expand")


def test_steps_are_added_moved_switched_off_removed_and_brought_back(window, picture, apply):
    window.act("add-step::flip")
    window.wait(lambda: window.find("Apply Flip", "check").has_state("focused"))
    window.keys("alt+Up")
    window.wait(lambda: words_of(window) == "bloom flip rotate")
    window.press("Apply Bloom", "check")
    assert_shows(window, apply(picture, "flip"))
    window.keys("Delete")
    window.wait(lambda: words_of(window) == "bloom enabled=false rotate")
    for _ in range(4):
        window.act("undo")
    assert words_of(window) == "bloom rotate"


def test_a_step_is_dragged_by_its_title(window):
    start, end = (window.point(window.find(name, "label")) for name in ("Rotate", "Bloom"))
    window.drag(start, end, release=False)
    window.drag(end, (end[0] + 16, end[1]))
    window.wait(lambda: words_of(window) == "rotate bloom")


def test_a_drag_ends_when_its_card_goes(window):
    start, end = (window.point(window.find(name, "label")) for name in ("Rotate", "Bloom"))
    window.drag(start, end, release=False)
    window.keys("s")
    window.wait(lambda: window.state("split"))
    window.act("remove-step(uint32 1)")
    window.drag(end, (end[0] + 16, end[1]))
    assert words_of(window) == "bloom"


def test_a_flicked_card_moves_or_stays_and_leaves_nothing_behind(window):
    def flick(start, end):
        # The release follows the only motion at once.
        press, release = ("mousedown", 1), ("mouseup", 1)
        window.desktop.xdotool("mousemove", *start, *press, "mousemove", *end, *release)

    card = window.find("Apply Rotate", "check").parent.parent
    window.find(re.compile("pixels pass"), "label")
    before = window.screenshot(card)
    x, y = window.point(window.find("Rotate", "label"))
    flick((x, y), (x, y + 30))
    # The key is handled after the flick.
    window.keys("s")
    window.wait(lambda: window.state("split"))
    window.desktop.xdotool("mousemove", *window.point(window.canvas))
    window.wait(lambda: window.screenshot(card) == before, "the card to be as it was")
    assert not window.state("undo")

    flick((x, y), window.point(window.find("Bloom", "label")))
    window.wait(lambda: words_of(window) == "rotate bloom")


def test_soft_bloom_is_one_click_away_and_reset_undoes_a_slider(window):
    window.slide("Bloom threshold", 150)
    window.press("Switch to Soft Bloom")
    window.wait(lambda: words_of(window) == "soft-bloom threshold=150 rotate")
    window.press("Reset Soft Bloom")
    window.wait(lambda: words_of(window) == "soft-bloom rotate")


def test_quarter_turns_add_up_apart_from_the_slider(window):
    window.slide("Rotation angle", 5)
    window.keys("ctrl+r")
    window.find("64 × 96", "label")
    assert words_of(window) == "bloom rotate angle=5 rotate angle=90 canvas=expand"
    window.keys("ctrl+r")
    window.find("Turn by 180°", "label")
    window.keys("ctrl+shift+r", "ctrl+shift+r")
    window.wait(lambda: words_of(window) == "bloom rotate angle=5")


def test_a_step_past_the_limits_is_a_message_until_it_is_undone(window, tmp_path):
    recipe = tmp_path / "huge.recipe"
    recipe.write_text("enlarge factor=16\n" * 3)
    window.act(f"open-uri::{recipe.as_uri()}")
    window.find(re.compile("32.?768"), "label")
    window.act("undo")
    window.gone(re.compile("32.?768"), "label")


def test_a_recipe_is_saved_and_opened_again(window, tmp_path):
    recipe = tmp_path / "my look.recipe"
    window.slide("Rotation angle", -12.5)
    window.act("save-recipe")
    window.choose("Save Recipe", recipe)
    window.wait(recipe.exists)
    window.act("reset")
    window.act(f"open-uri::{recipe.as_uri()}")
    assert window.value("Rotation angle") == -12.5


@pytest.mark.parametrize(
    ("text", "cause"),
    [("flip\nblom\n", "2.*blom.*bloom"), ("flip\n" * 2001, "Too many steps.*2000")],
    ids=["typo", "too long"],
)
def test_a_mistake_in_a_recipe_is_named_and_changes_nothing(window, tmp_path, text, cause):
    recipe = tmp_path / "bad.recipe"
    recipe.write_text(text)
    window.act(f"open-uri::{recipe.as_uri()}")
    window.find(re.compile(cause), "label")
    window.press("Close", dialog="Could Not Open the Recipe")
    assert words_of(window) == "bloom rotate"


def test_the_copied_command_runs_whatever_the_file_is_called(window, picture, tmp_path, cli):
    odd = picture.rename(tmp_path / "it's $HOME & <b>%s.png")
    window.open(odd)
    window.act("add-step::flip")
    window.act("copy-command")
    command = window.desktop.read_clipboard().decode()
    subprocess.run(command.replace("halation-cli", shlex.quote(cli), 1), shell=True, cwd=tmp_path)
    result = tmp_path / "it's $HOME & <b>%s-halation.png"
    assert read(result).shape == (64, 96, 4)
    assert_shows(window, result)
