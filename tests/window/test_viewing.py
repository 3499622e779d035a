# SPDX-License-Identifier: GPL-3.0-or-later
"""The canvas, the timings and the windows beside the main one."""

import os
import re

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageGrab
from pixels import assert_shows, read, shown


def figure(window, title):
    """What the timings show beside this title."""
    labels = window.labels()
    return labels[labels.index(title) - 1]


def colour_at(window, point):
    left, top, _, _ = window.box(window.canvas)
    return window.screenshot(window.canvas).getpixel((point[0] - left, point[1] - top))


def test_keys_zoom_to_crisp_pixels_and_back(window, picture, apply):
    result = apply(picture, "bloom")
    window.keys("1")
    window.wait(lambda: np.array_equal(shown(window, (96, 64), 1), read(result)[..., :3]))
    window.keys("plus", "plus")
    assert_shows(window, result, zoom=4)
    window.keys("0")
    assert_shows(window, result)


def test_the_wheel_zooms_at_the_pointer_and_a_drag_pans(window):
    window.act("zoom(12.0)")
    window.settle()
    middle = window.point(window.canvas)
    point = (middle[0] + 5 * 12 + 6, middle[1] - 3 * 12 - 6)
    colour = colour_at(window, point)

    window.click(point, button=4)
    window.wait(lambda: "1500%" in window.labels())
    window.settle()
    assert colour_at(window, point) == colour

    end = (point[0] - 200, point[1] + 120)
    assert colour_at(window, end) != colour
    window.drag(point, end)
    window.wait(lambda: colour_at(window, end) == colour, "the picture to follow the pointer")


def test_the_original_shows_while_a_key_is_held(window, picture, apply):
    window.act("add-step::flip")
    window.desktop.xdotool("keydown", "o")
    try:
        assert_shows(window, picture)
    finally:
        window.desktop.xdotool("keyup", "o")
    assert_shows(window, apply(picture, "bloom", "flip"))


def test_the_split_follows_its_divider(window, picture, apply):
    before, after = read(picture)[..., :3], read(apply(picture, "bloom", "grey"))[..., :3]

    def divided_at(column):
        now = shown(window, (96, 64))[12:48]
        left, right = np.s_[:, : column - 5], np.s_[:, column + 5 :]
        return np.array_equal(now[left], before[12:48][left]) and np.array_equal(
            now[right], after[12:48][right]
        )

    # The closed panel's handle lay where the divider does.
    window.act("tool::source")
    window.find("Kernel source", "text")
    window.act("tool::")
    window.act("add-step::grey")
    window.keys("s")
    window.wait(lambda: divided_at(48))
    window.drag(window.point(window.canvas), window.point(window.canvas, 0.25))
    window.wait(lambda: divided_at(22))
    window.drag(window.point(window.canvas, 0.25), window.point(window.canvas))
    window.wait(lambda: divided_at(48))


@pytest.mark.parametrize(
    "moves",
    [
        "rotate angle=10 canvas=crop",
        "rotate angle=90 canvas=expand",
        "flip\nenlarge factor=2",
        "resize width=48 height=64",
    ],
)
def test_the_halves_of_the_split_meet_whatever_moves_the_pixels(
    window, picture, apply, tmp_path, moves
):
    (tmp_path / "steps.recipe").write_text(f"grey\n{moves}\n")
    window.act(f"open-uri::{(tmp_path / 'steps.recipe').as_uri()}")
    window.act("split")
    window.act("zoom(4.0)")
    before, after = (read(apply(picture, *f"{look} {moves}".split())) for look in ("", "grey"))
    height, width = after.shape[:2]
    left, right = np.s_[4:-4, : width // 2 - 8, :3], np.s_[4:-4, width // 2 + 8 :, :3]

    def meet():
        now = shown(window, (width, height), 4)
        return np.array_equal(now[left], before[left]) and np.array_equal(now[right], after[right])

    window.wait(meet, "both halves in the result's place")


def test_a_black_picture_has_an_edge(window, tmp_path):
    Image.new("RGB", (96, 64), (27, 27, 29)).save(tmp_path / "night.png")
    window.open(tmp_path / "night.png")
    window.act("zoom(1.0)")
    window.settle()
    screen = np.asarray(window.screenshot(window.canvas))[..., 0]
    for line, side in ((screen[len(screen) // 2], 96), (screen[:, screen.shape[1] // 2], 64)):
        first, last = np.flatnonzero(line[8:-8] > 80)
        assert last - first == side + 1


def test_transparency_shows_as_a_checkerboard(window, tmp_path):
    path = tmp_path / "clear.png"
    Image.new("RGBA", (96, 64), (255, 0, 0, 0)).save(path)
    window.open(path)
    colours = np.unique(shown(window, (96, 64))[8:48].reshape(-1, 3), axis=0)
    assert len(colours) == 2
    assert all(red == green == blue for red, green, blue in colours)


def test_a_colour_profile_is_honoured_on_screen(window, tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    path = tmp_path / "red is blue.png"
    Image.new("RGB", (96, 64), (200, 100, 50)).save(path, icc_profile=swapped)
    window.open(path)
    assert np.abs(shown(window, (96, 64))[8:48] - np.array([50, 100, 200])).max() <= 1


def test_the_timings_name_what_ran_and_follow_the_path(window):
    window.act("path::textbook")
    window.slide("Bloom threshold", 120)
    window.find("Textbook", "label")
    window.find(re.compile("^Image objects · 96 × 64$", re.I), "label")
    window.slide("Rotation angle", 30)
    window.find(re.compile(r"^cached, \d"), "label")
    window.find(re.compile(r"^\d+(\.\d+)?×$"), "label")
    labels = window.labels()
    assert {"Read-back", "Upload, once"} <= set(labels)
    assert {"CPU", "GPU"} & set(labels)
    kernels = [label for label in labels if "_" in label]
    passes = ["blur_pass · Horizontal", "blur_pass · Vertical"]
    assert kernels == ["bloom_bright", *passes, "bloom_add", "rotate_linear"]

    window.act("path::reference")
    window.gone("Read-back")
    assert {"bloom", "rotate"} <= set(window.labels())


def test_an_empty_figure_says_what_will_fill_it(window):
    window.find("Move a slider", "label")
    window.slide("Bloom threshold", 120)
    window.gone("Move a slider", "label")
    assert figure(window, "Slider to frame").endswith("ms")
    for _ in range(2):
        window.act("remove-step(uint32 0)")
    window.find("Add a step", "label")


def test_the_wait_of_a_hidden_canvas_is_no_delay(window):
    window.find("Move a slider", "label")
    window.act("page::profile")
    window.gone("Picture", "image")
    window.act("add-step::grey")
    window.act("page::editor")
    window.find(re.compile("^grey_"), "label")
    window.settle()
    window.find(re.compile(r"^\d+(\.\d+)?×$"), "label")
    assert figure(window, "Slider to frame") == "–"


@pytest.mark.plain_only
def test_every_control_has_a_name(window):
    def read_controls():
        """It starts again if one goes meanwhile, such as a toast's button."""
        widgets = list(window.frame.walk())
        # The item in a drop-down's button says that it takes the focus, but never gets it.
        boxes = [widget for widget in widgets if widget.role == "combo box"]
        inner = {widget for box in boxes for widget in box.walk() if widget.role == "panel"}
        controls = [widget for widget in widgets if widget.has_state("focusable")]
        return [(control.role, control.name) for control in controls if control not in inner]

    controls = window.wait(read_controls, "the controls to hold still")
    assert len(controls) > 20
    window.find("Rotation sampling", "combo box")
    assert [role for role, name in controls if not name.strip()] == []


def test_a_second_window_comes_and_goes(window):
    window.keys("ctrl+n")
    window.press("Try the Sample", dialog="Halation")
    window.wait_until_active("sample.jpg")
    window.keys("ctrl+w")
    window.wait(lambda: not window.dialogs())
    window.slide("Rotation angle", 10)
    window.settle()


def test_help_shortcuts_and_about_open_and_close(window):
    window.keys("F1")
    window.find("Slider to frame", "list item")
    window.dismiss("Help")
    window.keys("ctrl+question")
    window.find("Turn clockwise")
    window.dismiss("Shortcuts")
    window.act("about")
    window.find("Troubleshooting")
    window.dismiss("About")


@pytest.mark.plain_only
def test_hidden_panels_stay_hidden(launch, picture, tmp_path):
    keyfile = {"GSETTINGS_BACKEND": "keyfile", "XDG_CONFIG_HOME": str(tmp_path)}
    window = launch(picture, env=keyfile)
    window.find("Slider to frame", "label")
    window.keys("shift+F9", "F9")
    window.gone("Bloom threshold", "slider")

    window = launch(picture, env=keyfile)
    window.settle()
    assert not {"Slider to frame", "Bloom"} & set(window.labels())
    window.keys("shift+F9")
    window.find("Slider to frame", "label")


@pytest.mark.plain_only
def test_at_100_percent_a_scaled_screen_shows_each_pixel_once(launch, tmp_path):
    y, x = np.mgrid[:64, :96]
    pixels = np.dstack([(x + y) % 2 * 170, x, 0 * y + 201]).astype(np.uint8)
    Image.fromarray(pixels).save(tmp_path / "fine.png")
    window = launch(tmp_path / "fine.png", env={"GDK_SCALE": "2"})
    window.settle()
    window.act("zoom(1.0)")

    def found():
        screen = np.asarray(ImageGrab.grab(xdisplay=os.environ["DISPLAY"]))
        corners = np.argwhere(np.all(screen == pixels[0, 0], axis=2))[:1]
        return any(np.array_equal(screen[y : y + 64, x : x + 96], pixels) for y, x in corners)

    window.wait(found, "the picture's own pixels")
