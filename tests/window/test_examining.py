# SPDX-License-Identifier: GPL-3.0-or-later
"""What the window draws of a kernel's work, its faults and its differences from another."""

import re

import numpy as np
import pytest
from PIL import Image
from pixels import assert_shows, shown, words_of

SIZE = (96, 64)
# One kernel for many faults, since each new one has to be compiled. Its pixels are nearly black.
DIM = """kernel void dim (global const uchar4 *in, global uchar4 *out, int width, int height,
                 int down /* 0..1 = 0 */, int skip /* 0..1 = 0 */, int stray /* 0..1 = 0 */) {
  int i = get_global_id (0), x = i % width, y = i / width;
  uchar4 p = in[down ? i % height * width + i / height : i];
  if (skip && x == 40 && y == 30) return;
  out[i + stray * width] = (uchar4) (p.xyz / (uchar) 16, 255);
}
"""
SLIPS = """kernel void slips (read_only image2d_t in, write_only image2d_t out) {
  int2 p = (int2) (get_global_id (0), get_global_id (1));
  float w[3] = { 0.25f, 0.5f, 0.25f };
  float4 sum;
  sum += read_imagef (in, p);
  sum *= w[3];
  int2 q = (p.x, p.y);
  if (q.x = 0) sum = 0.0f;
  write_imagef (out, p, sum);
}
"""


@pytest.fixture
def add(window, tmp_path):
    def add(text):
        path = tmp_path / "mine.cl"
        path.write_text(text)
        window.act(f"add-kernel(b'{path}')")
        window.find(re.compile("^Ran in"))
        return path

    return add


def examine(window, words):
    window.act(f"examine('{words}')")


def is_yellow(r, g, b):
    return (r > 150) & (g > 150) & (b < 120)


def is_blue(r, g, b):
    return (b > r + 40) & (g > r + 20)


def is_pink(r, g, b):
    return (r > 100) & (b > 90) & (r > g + 35) & (r > b)


def is_orange(r, g, b):
    return (r > 200) & (g < 110) & (b < 10)


def marked(window, is_ink):
    """The (x, y) of each pixel that has this ink in its middle."""
    rows, columns = np.nonzero(is_ink(*np.moveaxis(shown(window, SIZE).astype(int), 2, 0)))
    return set(zip(columns.tolist(), rows.tolist(), strict=True))


def assert_marked(window, is_ink, expected):
    window.wait(lambda: marked(window, is_ink) == expected, f"{is_ink.__name__} at {expected}")


def box(left, top, right, bottom):
    return {(x, y) for x in range(left, right) for y in range(top, bottom)}


def on_screen(window, x, y):
    left, top, right, bottom = window.box(window.canvas)
    zoom = min((right - left) // SIZE[0], (bottom - top) // SIZE[1])
    return (
        (left + right - zoom * SIZE[0]) // 2 + zoom * x + zoom // 2,
        (top + bottom - zoom * SIZE[1]) // 2 + zoom * y + zoom // 2,
    )


def test_a_built_in_step_shows_its_groups_and_its_halo(window, tmp_path):
    recipe = tmp_path / "dark.recipe"
    recipe.write_text("grey\nblur method=window\n")
    window.act(f"open-uri::{recipe.as_uri()}")
    window.find("Blur", "label")
    examine(window, "show=groups at=40,30")
    window.find("No faults found in the textbook version")
    window.find("(40, 30)", "label")
    labels = window.labels()
    group, size, local = (
        np.array(re.findall(r"\d+", labels[labels.index(name) + 1]), int)
        for name in ("Group id", "Local size", "Local id")
    )
    assert list(group * size + local) == [40, 30] and all(local < size)
    assert_marked(window, is_orange, {(40, 30)})

    window.press("Reads")
    window.find("Work-item (40, 30) reads 49 pixels")
    own, window_read = box(*group * size, *(group + 1) * size), box(37, 27, 44, 34)
    tile = box(*group * size - 3, *(group + 1) * size + 3) & box(0, 0, *SIZE)
    window.find(f"Its group reads {len(tile)} pixels, in {49 * len(own)} reads")
    assert_marked(window, is_yellow, window_read - {(40, 30)})
    outline = box(*group * size - 1, *(group + 1) * size + 1) - own
    assert marked(window, is_blue) - outline == tile - own - outline - window_read

    window.click(on_screen(window, 60, 40))
    window.find("Pixel (60, 40)")
    window.keys("Right", "shift+Up")
    window.find(f"Pixel (61, {40 - size[1]})")
    window.click(window.point(window.find("Pin Pixel", "button")))
    window.desktop.xdotool("mousemove", *on_screen(window, 0, 33))
    window.find("Work-item (0, 33) reads 28 pixels")

    examine(window, "step=1 show=reads")
    window.find("Work-item (0, 33) reads 1 pixel")
    examine(window, "show=everything")
    window.toast(re.compile("and not “everything”"))


def test_a_warp_a_replay_and_faults_in_one_dimension(window, add, picture, apply):
    path = add(DIM)
    examine(window, "show=warp at=40,30 access=1")
    window.find("4 sectors: 128 of 128 bytes are used")
    assert_marked(window, is_yellow, box(32, 30, 64, 31) - {(40, 30)})
    window.slide("Down", 1)
    window.find("32 sectors: 128 of 1024 bytes are used")
    window.find("Sectors per access, over all warps: 18")
    window.slide("Access", 2)
    window.find("Line 6 writes 32 pixels at once")
    window.slide("Down", 0)

    examine(window, "show=replay")
    window.find(re.compile("only one of the possible orders"))
    window.slide("Replay", 0.5)
    window.find("Play", "button")
    window.wait(lambda: len(marked(window, is_yellow)) >= 256, "a running group")
    running = {(y * SIZE[0] + x) // 256 for x, y in marked(window, is_yellow)}
    assert 0 < len(running) < 24
    window.slide("Replay", 1)
    assert_marked(window, is_yellow, set())

    window.slide("Skip", 1)
    examine(window, "show=findings")
    window.find("Unwritten pixels, line 6")
    assert_marked(window, is_pink, {(40, 30)})
    examine(window, "show=groups")
    window.find("Pixel (40, 30): no work-item writes it")

    window.slide("Skip", 0)
    window.slide("Stray", 1)
    examine(window, "show=findings")
    window.find(re.compile("^This step fails on the device"))
    window.find("Original", "label")
    window.find("2 faults found")
    window.click(on_screen(window, 20, 63))
    window.find(re.compile(r"writes .*“out”"), "label")
    window.wait(lambda: 63 in {y for _, y in marked(window, is_pink)}, "the stray row")

    window.slide("Stray", 0)
    window.find("No faults found")
    window.act("tool::")
    assert_shows(window, apply(picture, "kernel", f"file={path}"))


def test_a_click_joins_line_and_pixel_in_the_editor(window, add):
    add(DIM)
    window.slide("Skip", 1)
    window.find(re.compile("^Line 6: No work-item writes 1 pixel"))
    window.wait(lambda: (40, 30) in marked(window, is_pink), "the unwritten pixel")

    def is_pointed_at():
        return (np.asarray(window.screenshot(window.canvas)) == 255).all(2)[:-60].any()

    window.keys("F4")
    window.wait(is_pointed_at, "the pixel's frame")
    window.keys("ctrl+Home")
    window.wait(lambda: not is_pointed_at(), "the frame to go")
    window.click(on_screen(window, 40, 30))
    code = window.find("Kernel code", "text")
    window.wait(lambda: code.caret == DIM.index("  out["), "the cursor on line 6")


def test_slips_are_marked_on_their_lines(window, add):
    path = add(SLIPS)
    window.find(re.compile("^Line 5: .* “sum” before it is set"))
    window.keys("ctrl+Home", "F4")
    for said in ("^Line 6: Work-item .* index 3 in “w”", r"^Line 7: .*\(int2\)", "^Line 8: .*=="):
        window.keys("F4")
        window.find(re.compile(said))

    window.keys("ctrl+Home", "F4", "Up", "End", "Left")
    window.type(" = 0.0f")
    window.find(re.compile("^Line 6: Work-item .* index 3 in “w”"))
    window.keys("ctrl+s")
    window.wait(lambda: "sum = 0.0f;\n  sum +=" in path.read_text(), "the mended kernel")


def test_compare_shows_where_why_and_how_fast(window, add, picture, apply, tmp_path):
    path = add(DIM)
    window.slide("Skip", 1)
    window.keys("ctrl+d")
    window.enter("Steps to compare with", f"kernel file={path}")
    window.find(re.compile("^1 pixel differs.*x = 40, y = 30"))
    window.find(re.compile("^Yours (is|takes) [0-9.]+× as"))
    assert_marked(window, is_yellow, {(40, 30)})
    window.press("Other")
    assert_shows(window, apply(picture, "kernel", f"file={path}"))
    window.press("Difference")
    window.slide("Skip", 0)
    window.find("The same")
    assert_shows(window, apply(picture, "kernel", f"file={path}"))

    window.enter("Steps to compare with", "blurr")
    window.find(re.compile("“blur”"), "label")
    window.gone("The same")


def test_compare_draws_a_difference_beyond_white(window, tmp_path):
    pixels = np.zeros(SIZE[::-1], np.uint16)
    pixels[30, 40] = 65535
    Image.fromarray(pixels).save(tmp_path / "deep.png")
    window.open(tmp_path / "deep.png")
    (tmp_path / "bright.recipe").write_text("adjust exposure=4\n")
    window.act(f"open-uri::{(tmp_path / 'bright.recipe').as_uri()}")
    window.wait(lambda: words_of(window) == "adjust exposure=4")
    window.act("compare-with('flip flip')")
    window.find(re.compile(r"^1 pixel differs, by [5-9]\d\d levels"))
    assert_marked(window, is_yellow, {(40, 30)})


def test_compare_names_a_cause_and_asks_before_a_recipe_s_kernel(window, tmp_path):
    recipe = tmp_path / "blur.recipe"
    recipe.write_text("blur sigma=2\n")
    window.act(f"open-uri::{recipe.as_uri()}")
    window.find("Blur", "label")
    window.act("compare-with('blur sigma=1')")
    window.find("Another filter")

    (tmp_path / "theirs.cl").write_text(DIM)
    recipe.write_text("kernel file=theirs.cl\n")
    window.act(f"compare-with('{recipe}')")
    window.find(re.compile("theirs.cl"), dialog="Run These Kernels?")
    window.dismiss("Run These Kernels?")
    window.find(re.compile("^Hold your result"))
