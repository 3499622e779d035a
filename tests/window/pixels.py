# SPDX-License-Identifier: GPL-3.0-or-later
"""What the window shows, and what it would hand to the command line."""

import shlex

import numpy as np
from PIL import Image


def read(path):
    return np.asarray(Image.open(path).convert("RGBA"))


def shown(window, size, zoom=None):
    """The middle of each screen square of a picture that lies centred in the canvas. By default it
    is fitted, which enlarges a small one by a whole factor."""
    screen = np.asarray(window.screenshot(window.canvas))
    (width, height), (room_y, room_x) = size, screen.shape[:2]
    zoom = zoom or min(room_x // width, room_y // height)
    left, top = (room_x - zoom * width) // 2, (room_y - zoom * height) // 2
    return screen[top + zoom // 2 :: zoom, left + zoom // 2 :: zoom][:height, :width]


def assert_shows(window, path, zoom=None):
    """Waits for exactly this file's pixels, leaving out the rims, where captions and toasts lie."""
    expected = read(path)[..., :3]
    height, width = expected.shape[:2]
    rows = slice(height // 8, height * 3 // 4)
    window.wait(
        lambda: np.array_equal(shown(window, (width, height), zoom)[rows], expected[rows]),
        f"the pixels of {path.name}",
    )


def words_of(window):
    """The steps, from Copy as Command."""
    window.act("copy-command")
    return " ".join(shlex.split(window.desktop.read_clipboard().decode())[4:])
