# SPDX-License-Identifier: GPL-3.0-or-later
"""The Class page."""

import csv
import re
import shutil

from dropping import drop
from PIL import Image, ImageOps


def test_a_class_is_marked_opened_and_saved(window, picture, tmp_path):
    source = Image.open(picture)
    work = {"a <b> & c": ImageOps.mirror(source), "s2": source, "s10": source}
    for name, image in work.items():
        (tmp_path / "class" / name / "out").mkdir(parents=True)
        image.save(tmp_path / "class" / name / "out/task 1a.BMP")
    shutil.make_archive(tmp_path / "class/s10", "zip", tmp_path / "class/s10")
    shutil.rmtree(tmp_path / "class/s10")
    (tmp_path / "class/torn.zip").write_text("PK")

    drop(window, tmp_path / "class")
    window.find("4 submissions, with a mean of 0.2 of 11 marks; 1 could not be read", "label")
    window.find("a <b> & c, Task1a: Right")
    window.find("s2, Task2: Missing")
    window.find("Flipped wrongly", "label")

    window.click(window.point(window.find("s10, Task1a: Wrong")))
    window.find("s10 · out/task 1a.BMP", "label")
    window.find(re.compile("^It is the same way up as its input"), "label")
    window.find(re.compile("^Difference"), "image")
    assert (
        window.box(window.find("Expected", "image"))[0]
        < window.box(window.find("Yours", "image"))[0]
    )
    window.click(window.point(window.find("torn, Task1a: Unreadable")))
    window.find(re.compile("^It is not a zip"), "label")

    (tmp_path / "mine.assignment").write_text("[Task1a]\nsteps=flip flip\nmarks=5\n")
    window.act("choose-assignment")
    window.choose("Open Assignment", tmp_path / "mine.assignment")
    window.find("s10, Task1a: Right")

    window.act("save-marks")
    window.choose("Save Marks", tmp_path / "marks.csv")
    window.wait((tmp_path / "marks.csv").exists, "the marks")
    with (tmp_path / "marks.csv").open() as file:
        marks = [(row["submission"], row["marks"]) for row in csv.DictReader(file)]
    assert marks == [("a <b> & c", "0"), ("s2", "5"), ("s10", "5"), ("torn", "0")]

    (tmp_path / "pages").mkdir()
    window.act("save-feedback")
    window.choose("Folder for the Feedback", tmp_path / "pages")
    window.toast("Saved 4 pages of feedback")
    assert "Marks: 5 of 5" in (tmp_path / "pages/s10.html").read_text()
    window.act("built-in-assignment")
    window.find("s10, Task1a: Wrong")


def test_marking_can_be_cancelled(window, picture, tmp_path):
    # Nothing explains noise, so each of these takes the whole search.
    (tmp_path / "one").mkdir()
    for task in ("3a", "3b", "3c", "4b", "4c", "4d"):
        Image.effect_noise((96, 64), 60).save(tmp_path / f"one/Task{task}.png")
    (tmp_path / "class").mkdir()
    for number in range(500):
        (tmp_path / f"class/{number}").symlink_to(tmp_path / "one")

    drop(window, tmp_path / "class")
    window.find("Marking the class", "progress")
    window.press(re.compile("Cancel$"))
    window.find("The marking was cancelled", "label")
    assert not window.state("save-marks")


def test_an_assignment_asks_before_it_runs_a_kernel(window, tmp_path):
    (tmp_path / "k.cl").write_text(
        "kernel void k (read_only image2d_t a, write_only image2d_t b) {}"
    )
    (tmp_path / "k.assignment").write_text("[Mine]\nsteps=kernel file=k.cl\n")

    window.act("choose-assignment")
    window.choose("Open Assignment", tmp_path / "k.assignment")
    window.find(re.compile(r"k\.cl$"), "label", dialog="Run This Assignment’s Kernels?")
    window.dismiss("Run This Assignment’s Kernels?")

    assert not window.state("built-in-assignment")
