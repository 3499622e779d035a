# SPDX-License-Identifier: GPL-3.0-or-later
"""Cropping and straightening on the canvas."""

import re
import shlex

from pixels import assert_shows, read, words_of


def get_zoom(window):
    """That of the whole 96 × 64 picture, which a crop does not change."""
    left, top, right, bottom = window.box(window.canvas)
    return min((right - left) // 96, (bottom - top) // 64)


def locate(window, x, y):
    """Where a point of the whole picture lies on the screen, while it is being cropped."""
    left, top, right, bottom = window.box(window.canvas)
    # Only newer GTKs count the room for the handles into that box, so it does not give the zoom.
    [zoom] = [int(text[:-1]) // 100 for text in window.labels() if re.fullmatch(r"\d+%", text)]
    return (left + right) // 2 + zoom * (x - 48), (top + bottom) // 2 + zoom * (y - 32)


def wait_for_frame(window, text):
    window.wait(lambda: text in window.canvas.description, f"a frame of {text}")


def test_a_frame_is_dragged_applied_found_again_and_undone_at_once(window, picture, apply):
    window.keys("c")
    wait_for_frame(window, "96 × 64 at 0, 0")
    window.gone("Kernels", "label")
    window.settle()
    window.drag(locate(window, 0, 0), locate(window, 24, 16))
    wait_for_frame(window, "72 × 48 at 24, 16")
    window.keys("ctrl+Left", "ctrl+shift+Up", "Return")
    window.gone("Straightening angle", "slider")
    words = words_of(window)
    assert words.startswith("crop left=0.23958 top=0.25 right=0.98958 bottom=0.98438 bloom")
    window.find("Kernels", "label")
    assert_shows(window, apply(picture, *shlex.split(words)), get_zoom(window))

    window.press("Adjust the Frame")
    wait_for_frame(window, "72 × 47 at 23, 16")
    window.act("crop-ratio::1:1")
    wait_for_frame(window, "48 × 48")
    # The first Escape may only dismiss a toast.
    window.keys("Escape", "Escape")
    window.gone("Straightening angle", "slider")
    assert words_of(window) == words

    window.act("undo")
    assert not window.state("undo")


def test_straightening_leaves_no_empty_corner(window, picture, apply):
    window.act("turn(1)")
    window.act("crop")
    window.slide("Straightening angle", 5)
    window.press("Apply")
    window.gone("Straightening angle", "slider")
    words = words_of(window)
    result = read(apply(picture, *shlex.split(words)))
    assert words.startswith("rotate angle=5 sampling=cubic crop ")
    assert result.shape[0] > result.shape[1] > 48
    assert result[..., 3].min() == 255
