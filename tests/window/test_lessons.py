# SPDX-License-Identifier: GPL-3.0-or-later
"""Giving a lesson with a clicker, and making one."""

import re

import pytest
from PIL import Image
from pixels import read, words_of

KERNEL = """kernel void red (read_only image2d_t from, write_only image2d_t to) {
  write_imagef (to, (int2) (get_global_id (0), get_global_id (1)), (float4) (1, 0, 0, 1));
}"""


@pytest.fixture(autouse=True)
def leave_the_presentation(request):
    window = request.getfixturevalue("window") if "window" in request.fixturenames else None
    yield
    if window and window.state("present"):
        window.act("present")
        window.find("Main Menu")


def open_lesson(window, folder, text):
    (folder / "week.lesson").write_text(text)
    window.act(f"open-uri::{(folder / 'week.lesson').as_uri()}")


def test_a_clicker_moves_through_scenes_and_past_faulty_ones(window, picture, tmp_path):
    Image.new("RGB", (40, 30)).save(tmp_path / "other.png")
    open_lesson(
        window,
        tmp_path,
        "[One]\ncaption=<b>a & b\nsteps=bloom sigma=3\nstage=bright\nsliders=sigma\nzoom=800%\n"
        "[Typo]\nsteps=blurr\n"
        "[Lost]\npicture=missing.png\n"
        "[Other]\npicture=other.png\nsteps=flip\n"
        "[Last]\nsteps=grey\npath=textbook\npanel=inspector\nat=25% 50%\n",
    )
    for name in ("1 of 5", "<b>a & b", "Bloom: Bright", "800%"):
        window.find(name, "label")
    assert [slider.name for slider in window.find_all(role="slider")] == ["Bloom sigma"]
    window.slide("Bloom sigma", 0)
    window.wait(lambda: words_of(window) != "bloom sigma=3")
    window.keys("Page_Up", "r")
    window.wait(lambda: words_of(window) == "bloom sigma=3")

    window.keys("Page_Down")
    window.find(re.compile("^Line 8: .*“blurr”"), "label")
    window.keys("Right")
    window.find(re.compile("missing.png"), "label")
    window.keys("Page_Down")
    window.wait(lambda: window.title.endswith("other.png") and words_of(window) == "flip")
    window.keys("Page_Down", "Page_Down")
    window.find("5 of 5")
    assert window.title.endswith(picture.name) and window.state("path") == "textbook"
    window.find(re.compile(" ".join(f"{value / 255:.3f}" for value in read(picture)[32, 24])))

    window.keys("Escape")
    window.find("Main Menu")
    window.keys("F5")
    window.find("5 of 5")


def test_a_mistake_names_its_line_and_kernels_need_consent(window, tmp_path):
    open_lesson(window, tmp_path, "[One]\nsteps=grey\nand so on\n")
    window.find(re.compile("^Line 3: "))
    window.dismiss("Could Not Open the Lesson")

    (tmp_path / "red.cl").write_text(KERNEL)
    for answer in ("Keep Switched Off", "Run"):
        open_lesson(window, tmp_path, "[One]\n[Two]\nsteps=kernel file=red.cl\n")
        window.press(answer, dialog="Run This Lesson’s Kernels?")
        window.find("1 of 2")
        window.wait_until_active()
        window.keys("Page_Down")
        window.find("red" if answer == "Run" else re.compile("kernels are switched off"), "label")
        assert words_of(window).endswith("enabled=false") == (answer != "Run")


def test_scenes_are_made_from_the_window(window, tmp_path):
    path = tmp_path / "made.lesson"

    def add(title):
        window.keys("ctrl+shift+a")
        window.wait_until_active("Add as a Scene")
        window.type(title)
        window.keys("Return")

    window.slide("Bloom threshold", 90)
    add("First")
    window.choose("New Lesson", path)
    window.wait(path.exists)
    window.wait_until_active()
    window.act("tool::source")
    window.act("previous-stage")
    window.act("zoom(4.0)")
    add("Second")
    window.wait(lambda: "Second" in path.read_text())
    _, first, second = path.read_text().split("\n\n")
    assert first == "[Scene 1]\ntitle=First\nsteps=bloom threshold=90 rotate"
    assert "rotate\nstage=1.result\npanel=source\nzoom=400%\n" in second


def test_the_start_page_gives_a_lesson_whose_kernels_need_no_consent(launch):
    window = launch()
    for title in ("From a Loop to a Kernel", "Bloom", "Gather and Scatter", "A Faster Blur"):
        window.find(title, "button")
    window.press("Find the Bug")
    window.find("1 of 13")
    window.keys("Page_Down")
    window.find("Bug 1: Too Many Work-Items")
    code = window.find("Kernel code", "text")
    window.find(re.compile(r"^Line \d+: "), "label")

    # The clicker works from within the editor, and an edit outlasts a change of scene.
    window.click(window.point(code))
    window.keys("ctrl+End")
    window.type("// mine")
    window.find("Save Kernel")
    window.keys("Page_Down")
    window.find("3 of 13")
    window.keys("Page_Up")
    window.find("Save Kernel")
    window.keys("r")
    window.gone("Save Kernel")


def test_a_lesson_follows_its_picture_on_the_command_line(launch, picture, tmp_path):
    (tmp_path / "Week.LESSON").write_text("[Mirror]\r\nsteps=flip\r\n", encoding="utf-16")
    window = launch(picture, tmp_path / "Week.LESSON")
    window.find("Mirror", "label")
    assert window.title.endswith(picture.name) and words_of(window) == "flip"
