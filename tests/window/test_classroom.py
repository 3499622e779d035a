# SPDX-License-Identifier: GPL-3.0-or-later
"""The stages, the histogram, the inspector, the source view and presentation mode."""

import re
import subprocess

import numpy as np
import pytest
from PIL import Image
from pixels import assert_shows, read, words_of

TIME = re.compile(r"\d.ms$")
WEIGHTS = [0.00598, 0.060626, 0.241843, 0.383103, 0.241843, 0.060626, 0.00598]


@pytest.fixture
def stages(cli, picture, tmp_path):
    """The files of bloom's stages, from the command line."""
    words = [picture, tmp_path / "out.png", "bloom", "--stages", tmp_path]
    subprocess.run([cli, "apply", *words], check=True)
    names = ("bright", "horizontal", "vertical", "result")
    return {name: tmp_path / f"1-bloom-{name}.png" for name in names}


@pytest.fixture(autouse=True)
def close_the_strip(window):
    yield
    if window.state("stages"):
        window.act("stages")


def on_pixel(window, x, y):
    """The point on the screen of a pixel of the fitted 96 × 64 picture."""
    left, top, right, bottom = window.box(window.canvas)
    zoom = min((right - left) // 96, (bottom - top) // 64)
    return (
        round((left + right) / 2 + (x - 47.5) * zoom),
        round((top + bottom) / 2 + (y - 31.5) * zoom),
    )


def channels(window):
    """The inspector's rows, as 0..255."""
    rows = window.find_all(re.compile(r"\d\n.* \d\.\d{3}$"), "label")
    return [[int(word) for word in row.name.split()[:4]] for row in rows]


def wait_for_channels(window, expected):
    expected = [[int(value) for value in pixel] for pixel in expected]
    window.wait(lambda: channels(window)[: len(expected)] == expected, f"channels {expected}")


def open_steps(window, folder, text):
    (folder / "steps.recipe").write_text(text)
    window.act(f"open-uri::{(folder / 'steps.recipe').as_uri()}")


def inspect(window, x, y):
    window.act("tool::inspector")
    window.find("Pin Pixel")
    window.settle()
    window.click(on_pixel(window, x, y))


def sum_under(window, heading):
    """The decimal numbers on each line of the inspector's sum."""
    lines = window.find(re.compile(f"^{heading}")).name.splitlines()[1:]
    return [[float(word) for word in re.findall(r"\d+\.\d+", line)] for line in lines]


def test_page_keys_and_clicks_show_each_stage(window, picture, stages):
    window.keys("ctrl+t")
    window.find("Stage: Source")
    # A clicker must work although a slider has the focus.
    window.click(window.point(window.find("Rotation angle", "slider"), 0.8))
    window.wait(lambda: window.value("Rotation angle") != 0)
    window.act("reset")
    for path in (picture, *stages.values()):
        window.keys("Page_Down")
        assert_shows(window, path)
    window.keys("Page_Up")
    assert_shows(window, stages["vertical"])
    assert window.value("Rotation angle") == 0

    window.press("Stage: Bright")
    assert_shows(window, stages["bright"])
    assert window.find("Stage: Bright").has_state("pressed")


def test_no_stage_stays_up_unseen_or_hides_an_edit(window, picture, stages, apply):
    window.keys("Page_Down")
    assert_shows(window, picture)
    window.keys("ctrl+t")
    assert_shows(window, stages["result"])

    window.keys("Page_Down")
    assert_shows(window, picture)
    window.slide("Bloom threshold", 90)
    assert_shows(window, apply(picture, "bloom", "threshold=90"))

    window.press("Stage: Bright")
    window.slide("Bloom threshold", 180)
    assert_shows(window, stages["bright"])
    window.slide("Rotation angle", 180)
    assert_shows(window, apply(picture, "bloom", "rotate", "angle=180"))


def test_a_stage_is_saved(window, stages, tmp_path):
    window.act("stages")
    window.press("Stage: Horizontal")
    assert_shows(window, stages["horizontal"])
    window.press("Save This Stage…")
    window.choose("Save Stage", tmp_path / "stage.png")
    window.wait((tmp_path / "stage.png").exists)
    assert np.array_equal(read(tmp_path / "stage.png"), read(stages["horizontal"]))


def test_thumbnails_and_times_are_live(window):
    window.act("stages")
    bright = window.find("Stage: Bright")

    def light():
        return np.asarray(window.screenshot(bright).convert("L"))[12:40, 12:-12].mean()

    window.wait(lambda: bright.description == "fused" and light() < 50)
    window.slide("Bloom threshold", 0)
    window.wait(lambda: light() > 80, "the thumbnail to follow")
    window.act("path::textbook")
    window.wait(lambda: TIME.search(bright.description), "a time of its own")
    window.act("add-step::grey")
    window.find("Stage: Grey")


def test_the_histogram_counts_the_pixels_that_reach_the_threshold(window, picture):
    luminance = read(picture)[..., :3].astype(int) @ [299, 587, 114]
    for threshold in (180, 90):
        window.slide("Bloom threshold", threshold)
        window.find(f"{100 * np.mean(luminance > 1000 * threshold):.1f} % of pixels pass")
    window.slide("Bloom threshold", 255)
    window.find("0 % of pixels pass")

    window.slide("Bloom threshold", 90)
    window.act("add-step::channel")
    window.act("move-step((uint32 2, uint32 0))")
    window.find(f"{100 * np.mean(read(picture)[..., 0] > 90):.1f} % of pixels pass")


def test_a_deep_picture_shows_its_depth_its_fractions_and_its_light(window, save_deep, tmp_path):
    levels = np.full((64, 96, 3), [100.4, 20.2, 0.0])
    levels[:16] = [200.2, 50.0, 10.0]
    save_deep(levels, tmp_path / "deep.ppm")
    window.open(tmp_path / "deep.ppm")
    window.find("96 × 64 · 16-bit")
    open_steps(window, tmp_path, "flip\n")
    inspect(window, 70, 40)
    window.find(re.compile(r"100\.4  20\.2   0\.0 255\.0"))

    # A sharp filter overshoots at the edge of a light.
    levels[:16] = 255
    save_deep(levels, tmp_path / "light.ppm")
    window.open(tmp_path / "light.ppm")
    open_steps(window, tmp_path, "bloom threshold=200\n")
    window.find("25.0 % of pixels pass")
    open_steps(window, tmp_path, "resize width=192 filter=lanczos\nbloom threshold=255\n")
    window.find(re.compile(r"^([\d.]+) % of pixels pass\n\1 % are above white$"))


def test_the_inspector_follows_the_pointer_then_the_arrow_keys(window, picture, stages):
    images = [read(path) for path in (picture, *stages.values())]
    window.keys("ctrl+i")
    window.find("Pin Pixel")
    window.settle()
    window.desktop.xdotool("mousemove", *on_pixel(window, 70, 40))
    wait_for_channels(window, [image[40, 70] for image in images])

    window.click(on_pixel(window, 30, 20))
    window.desktop.xdotool("mousemove", *on_pixel(window, 5, 5))
    window.keys("Left", "Down")
    wait_for_channels(window, [image[21, 29] for image in images])
    window.find(re.compile(" ".join(f"{value / 255:.3f}" for value in images[0][21, 29])))

    window.keys("Page_Up", "Page_Up", "Page_Up")
    numbers = sum_under(window, "Across")
    assert np.array_equal([line[:3] for line in numbers[:7]], images[1][21, 26:33, :3])
    assert np.allclose([line[3] for line in numbers[:7]], WEIGHTS, atol=1e-4)
    assert np.allclose(numbers[7], images[2][21, 29, :3], atol=1)


def test_the_inspector_follows_a_pixel_back_and_explains_a_wide_blur(window, tmp_path, apply):
    noise = np.random.default_rng(2).integers(0, 256, (64, 96, 4), np.uint8)
    Image.fromarray(noise).save(tmp_path / "noise.png")
    window.open(tmp_path / "noise.png")
    open_steps(window, tmp_path, "blur sigma=2\nflip axis=both\n")
    inspect(window, 94, 30)

    blurred = read(apply(tmp_path / "noise.png", "blur", "sigma=2"))[33, 1]
    wait_for_channels(window, [noise[33, 1], blurred, blurred])
    window.find("Source\n(1, 33)")
    total = window.find(re.compile("divide by alpha")).name.splitlines()[-1]
    assert np.allclose([float(word) for word in total.split()[1:]], blurred[:3], atol=2)


def test_the_inspector_explains_what_really_ran(window, picture, tmp_path, apply):
    source = read(picture)
    blurred = read(apply(picture, "blur", "method=window", "--path", "textbook"))[40, 70]
    window.act("path::textbook")
    open_steps(window, tmp_path, "blur method=window\n")
    inspect(window, 70, 40)
    wait_for_channels(window, [source[40, 70], blurred])
    *taps, total = sum_under(window, "Window")
    assert np.array_equal(np.array(taps)[:, :3], source[37:44, 67:74, :3].reshape(49, 3))
    assert np.allclose(np.array(taps)[:, 3], np.outer(WEIGHTS, WEIGHTS).flat, atol=1e-5)
    assert np.allclose(total, blurred[:3], atol=1)

    window.act("add-step::grey")
    *weights, (total,) = sum_under(window, "Red, green and blue")
    assert weights == [[0.299], [0.587], [0.114]]
    assert total == pytest.approx(blurred[:3] @ [0.299, 0.587, 0.114])

    # A step with no sum of its own does not borrow an earlier step's.
    window.act("add-step::channel")
    window.gone(re.compile("× weights"))


def test_the_inspector_follows_a_pixel_back_through_a_resize(window, tmp_path):
    Image.new("RGB", (192, 128), (10, 20, 30)).save(tmp_path / "double.png")
    window.open(tmp_path / "double.png")
    open_steps(window, tmp_path, "resize width=96\n")
    inspect(window, 70, 40)
    window.find("Source\n(141, 81)")


def test_far_zoomed_in_the_canvas_shows_the_grid_and_the_values(window, tmp_path):
    Image.new("RGB", (96, 64), (10, 20, 30)).save(tmp_path / "flat.png")
    window.open(tmp_path / "flat.png")

    def look(zoom):
        window.act(f"zoom({zoom}.0)")
        window.settle()
        return np.asarray(window.screenshot(window.canvas))[60:220, 60:220, 0]

    assert np.all(look(12) == 10)
    assert 40 < look(24).max() < 100
    assert look(64).max() > 200


def test_the_source_view_shows_what_ran_and_tries_a_local_size(window):
    window.keys("ctrl+u")
    window.find("With these values the step changes nothing, so it is not run")
    source = window.find("Kernel source", "text")
    assert "\nrotate_nearest (" in source.text
    window.slide("Rotation angle", 180)
    window.find("The tuned kernel made this stage")
    assert re.match(r"(?s)/\*.*?\*/\nkernel void\nrotate_nearest .*get_global_id", source.text)
    window.press("With C")
    assert "hl_loop_gather (" in window.find("Sequential C", "text").text
    window.press("Tuned")
    window.wait(lambda: "rotate_pick (" in source.text)
    window.press("Textbook")
    window.press("Run the Textbook Path")
    window.act("undo")
    window.keys("Page_Down", "Page_Down")
    window.find("Bloom: Bright")
    window.find(re.compile("^Global size 96 × 64"))
    assert re.search(r"kernel void\s+bloom_bright", source.text)

    window.keys("alt+l")
    window.type("5x3")
    window.keys("Return")
    window.find(re.compile("^Global size 100 × 66 · local size 5 × 3 · .*ms"))
    assert not window.title.startswith("•")
    window.type("4096x4096")
    window.keys("Return")
    window.find(re.compile(r"4096 × 4096 is too large.* at most \d+ work-items"))
    window.find(re.compile("local size 5 × 3"))

    window.act("tool::")
    window.wait(lambda: not window.state("undo"), "the local size to be forgotten")


def test_your_own_kernel_keeps_its_local_size(window, tmp_path):
    def set_local_size(text):
        window.keys("ctrl+u")
        window.find(re.compile("Local size", re.I), "text")
        window.keys("alt+l", "ctrl+a")
        window.type(text)
        window.keys("Return")

    (tmp_path / "k.cl").write_text(
        "kernel void k (read_only image2d_t from, write_only image2d_t to) {\n"
        "  write_imagef (to, (int2) (get_global_id (0), get_global_id (1)),\n"
        "                (float4) (get_local_size (0) / 255.0f, 0, 0, 1));\n}"
    )
    window.act(f"add-kernel(b'{tmp_path / 'k.cl'}')")
    window.find(re.compile("^Ran in"))
    set_local_size("3x2")
    window.find(re.compile("local size 3 × 2"))
    window.act("tool::")
    window.gone("Kernel source", "text")
    window.settle()
    Image.new("RGB", (96, 64), (3, 0, 0)).save(tmp_path / "expected.png")
    assert_shows(window, tmp_path / "expected.png")

    Image.new("RGB", (100, 64)).save(tmp_path / "wider.png")
    window.open(tmp_path / "wider.png")
    window.find(re.compile("rounded up to whole groups"), "label")
    set_local_size("4x2")
    window.find(re.compile("local size 4 × 2"))


@pytest.mark.plain_only
def test_a_tool_opens_from_a_value_field_and_its_code_has_a_scroll_bar(window):
    window.slide("Rotation angle", 180)
    window.click(window.point(window.find("Bloom threshold, typed", "text")))
    window.keys("ctrl+u")
    source = window.find("Kernel source", "text")
    assert window.value("Bloom threshold") == 180

    def look():
        return np.asarray(window.screenshot(source))[:, :-20]

    def find_bar():
        left, _, right, _ = window.box(source)
        bars = window.find_all(role="scroll bar")
        return next((bar for bar in bars if left < window.point(bar)[0] < right), None)

    # The kernel's helpers follow it.
    window.act("code::tuned")
    bar = window.wait(find_bar, "a scroll bar")
    window.wait(lambda: np.ptp(look(), axis=2).max() > 150, "the kernel, which is in colour")
    window.drag(window.point(bar, y=0.03), window.point(bar, y=1))
    window.wait(lambda: np.ptp(look(), axis=2).max() < 50, "the rest, which is grey")
    window.act("code::textbook")


def test_a_presentation_by_keyboard(window):
    window.act("add-step::flip")
    window.keys("F11")
    window.gone("Main Menu")
    window.find("Stage: Vertical")
    sliders = [slider.name for slider in window.find_all(role="slider")]
    assert sliders == ["Bloom threshold", "Rotation angle"]

    window.keys("Left", "Left", "Page_Down", "Page_Down")
    window.wait(lambda: window.value("Bloom threshold") == 178)
    window.find("Bloom: Bright")
    window.act("remove-step(uint32 2)")
    window.act("split")
    window.keys("r")
    window.gone("Bloom: Bright")
    assert not window.state("split")
    assert words_of(window) == "bloom rotate flip"

    window.keys("Escape")
    window.find("Main Menu")
    assert not window.state("stages")


@pytest.mark.plain_only
def test_a_presentation_has_tools_zooms_and_goes_back_to_its_own_values(window, tmp_path):
    open_steps(window, tmp_path, "bloom threshold=120\nrotate angle=3\n")
    window.act("zoom(2.0)")
    window.keys("F11")
    window.gone("Main Menu")
    window.keys("plus")
    window.find("400%", "label")
    assert window.value("Bloom threshold") == 120

    window.keys("Left")
    window.wait(lambda: window.value("Bloom threshold") == 119)
    window.keys("ctrl+u")
    window.find("Kernel source", "text")
    window.keys("r")
    window.wait(lambda: words_of(window) == "bloom threshold=120 rotate angle=3")
    window.keys("Escape")
    window.find("Main Menu")


def test_a_presentation_fills_the_screen_and_keeps_a_way_back(window):
    def size(node):
        left, top, right, bottom = window.box(node)
        return right - left, bottom - top

    before = size(window.frame)
    window.keys("F11")
    window.wait(lambda: 1260 < size(window.frame)[0] <= 1280)
    full = size(window.frame)
    window.wait(lambda: size(window.canvas)[0] > 0.6 * full[0], "a wide picture to get the room")
    window.find(f"{100 * size(window.canvas)[0] / 96:.0f}%", "label")
    window.press("Glowing")
    window.wait(lambda: words_of(window) == "bloom threshold=200 intensity=1.5 sigma=8 rotate")

    window.keys("ctrl+u")
    source = window.find("Kernel source", "text")
    narrow = window.wait(lambda: size(source)[0])
    window.keys("ctrl+plus")
    window.wait(lambda: size(source)[0] > 1.1 * narrow, "larger code")
    window.press("Close Panel")
    window.act("page::profile")
    window.press("Back")
    assert size(window.frame) == full
    # Newer GTKs name a button by its label.
    window.press(re.compile(r"^Leave (Presentation|\(Esc\))$"))
    window.wait(lambda: size(window.frame) == before, "the window to be as it was")


def test_stages_side_by_side_and_as_a_figure(window, stages, tmp_path):
    window.act("side-by-side")
    figure = window.find("Stages side by side")
    window.wait(lambda: figure.description == "Source, Bright, Horizontal, Vertical, Bloom")
    window.act("save-figure")
    window.choose("Save Figure", tmp_path / "figure.png")
    window.toast("Saved the figure")
    window.act("side-by-side")

    # The first row has the source and then Bright, with a white gap between them.
    saved = read(tmp_path / "figure.png")[..., :3]
    gap = np.flatnonzero((saved[0] == 255).all(axis=1))
    width, left = gap[0], gap[np.argmax(np.diff(gap, append=2**30) > 1)] + 1
    tile = Image.fromarray(saved[: width * 2 // 3, left : left + width])
    bright = np.asarray(tile.resize((96, 64), Image.NEAREST))
    assert np.mean(bright == read(stages["bright"])[..., :3]) > 0.98


def test_the_headline_is_the_sum_of_bars_that_each_have_a_name(window):
    names = ["bloom_bright", "blur_pass · Horizontal · step 1", "blur_pass · Vertical · step 1"]
    names += ["bloom_add", "rotate_nearest", "blur_pass ×2 · step 3"]
    window.act("path::textbook")
    window.find("bloom_add")
    window.slide("Rotation angle", 180)
    window.act("add-step::blur")
    window.find(names[-1])
    window.find(re.compile(r"^\d+ cores? · a CPU emulates images|texture units$"))

    def adds_up():
        labels = window.labels()
        times = [labels[labels.index(name) + 1] for name in names]
        times.append(labels[labels.index("Kernels") - 1])
        *bars, headline = [float(re.search(r"[\d.]+", time)[0]) for time in times]
        return headline == pytest.approx(sum(bars), rel=0.02)

    window.wait(adds_up, "the bars to add up")


def test_steps_that_are_left_out_or_fused_say_so(window, tmp_path):
    def time_of(name):
        labels = window.labels()
        return name in labels and labels[labels.index(name) + 1]

    open_steps(window, tmp_path, "halation\nadjust\nsoft-bloom\nvignette\n")
    for name in ("Halation: glow", "Soft Bloom: glow", "halation+soft_bloom+vignette"):
        window.wait(lambda name=name: TIME.search(time_of(name) or ""), name)
    window.find("no change", "label")

    window.act("stages")
    for stage, time in (("Halation", "fused"), ("Adjust", "no change"), ("Vignette", "ms")):
        tile = window.find(f"Stage: {stage}")
        window.wait(lambda tile=tile, time=time: tile.description.endswith(time), stage)

    open_steps(window, tmp_path, "rotate\n")
    window.find("Nothing to run", "label")
