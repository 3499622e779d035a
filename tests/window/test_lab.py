# SPDX-License-Identifier: GPL-3.0-or-later
"""The Profile page, Export Coursework and the Check panel."""

import csv
import itertools
import re
import subprocess

import numpy as np
import pytest
from dropping import drop
from PIL import Image, ImageOps

BLURS = "Gaussian blur: kernel time of three methods"
START = re.compile("Start$")


def start_race(window, choice, runs):
    window.act("page::profile")
    window.act(f"race::{choice}")
    window.find("Runs", "spin").set_value(runs)
    window.press(START)


def export(window, path):
    window.act(f"export-profile::{path.suffix[1:]}")
    window.choose("Export Profile", path)
    window.wait(path.exists, path.name)


def export_times(window, path):
    export(window, path)
    with path.open() as file:
        return list(csv.DictReader(file))


def colour_on_canvas(window):
    picture = window.screenshot(window.canvas)
    return picture.getpixel((picture.width // 2, picture.height // 2))[:3]


def test_a_step_races_on_every_path(window, tmp_path):
    window.slide("Bloom threshold", 99)
    start_race(window, 1, 3)
    window.find("Bloom: kernel time on each path", "image")
    window.find(START, "button")

    assert {"Throughput", "Speed-up", "Upload", "1.0×"} <= set(window.labels())
    rows = export_times(window, tmp_path / "times.csv")
    assert [(row["path"], row["run"]) for row in rows[:9]] == [
        (path, run) for path in ("reference", "textbook", "tuned") for run in "123"
    ]
    assert {(row["step"], row["width"]) for row in rows} == {("bloom threshold=99", "96")}
    assert all(0 < float(row["kernel_ms"]) <= float(row["wall_ms"]) for row in rows)

    export(window, tmp_path / "chart.pdf")
    text = subprocess.check_output(["pdftotext", tmp_path / "chart.pdf", "-"], text=True)
    assert "96 × 64 pixels, mean of 3 runs each" in text


def test_a_sweep_is_charted_and_asks_before_a_strange_kernel(window, tmp_path):
    window.act("sweep::blur 'path=reference blur' --over 'sigma=1 2 999' --runs 2")
    window.find("Kernel time against sigma", "image")
    window.find(re.compile("“blur” cannot run with sigma=999"), "label")
    window.find(START, "button")
    rows = export_times(window, tmp_path / "sweep.csv")
    assert [(row["path"], row["value"], row["runs"]) for row in rows] == [
        (path, value, runs)
        for path in ("tuned", "reference")
        for value, runs in (("1", "2"), ("2", "2"), ("999", ""))
    ]
    window.act("against-copy")
    window.find("Throughput against sigma", "image")

    window.act("sweep::blur --over 'size=64 2048' --runs 100000")
    window.find("Time against size", "image")
    window.press(re.compile("Cancel$"))
    window.find(START, "button")

    window.act("sweep::blur --over sigmo=1")
    window.find(re.compile("Did you mean “sigma”"))

    (tmp_path / "k.cl").write_text("kernel void k (write_only image2d_t to) {}")
    window.act(f"sweep::'kernel file={tmp_path / 'k.cl'}' --over size=8")
    window.press(re.compile("Cancel$"), dialog="Run This Sweep’s Kernels?")
    window.wait(lambda: not window.dialogs(), "the dialog to close")
    assert not [label for label in window.labels() if label.startswith("kernel file=")]
    window.act("race::blurs")


def test_host_code_is_shown_beside_its_events(window, tmp_path):
    window.slide("Rotation angle", 30)
    window.act("page::host-code")
    window.find(re.compile("^Read rotate_image: queued at"))
    rows = [row.name for row in window.find_all(re.compile(": queued at"), "list item")]
    assert [row.partition(":")[0] for row in rows][:5] == [
        "Write source_image",
        "bloom_bright",
        "blur_pass",
        "blur_pass",
        "bloom_add",
    ]
    units = {"ms": 1, "s": 1000}
    moments = [
        [float(number) * units[unit] for number, unit in re.findall(r"at ([\d.]+)\s(m?s)", row)]
        for row in rows
    ]
    assert all(queued <= started <= ended for queued, started, ended in moments)
    assert all(before[2] <= after[1] for before, after in itertools.pairwise(moments))
    assert moments[0][0] == 0 < moments[-1][2]

    window.press(re.compile("Save Program…$"))
    window.choose("Save Host Code", tmp_path)
    window.wait((tmp_path / "rotate.cl").exists, "the kernels")
    assert "read_bmp (argv[1], 96, 64)" in (tmp_path / "host.c").read_text()


@pytest.mark.plain_only
def test_enter_starts_the_race_on_the_page_that_has_just_opened(window):
    window.act("page::profile")
    window.find("Runs", "spin").set_value(100000)
    window.act("page::editor")
    window.click(window.point(window.find("Rotation angle, typed")))
    window.keys("ctrl+shift+p")
    window.find(START, "button")
    window.wait(lambda: "Profile" in window.labels())
    window.keys("Return")
    window.press(re.compile("Cancel$"))
    window.find(START, "button")
    assert not window.dialogs()


def test_the_editor_works_during_a_race_and_cancel_keeps_the_runs(window, tmp_path):
    start_race(window, "blurs", 100000)
    window.find(re.compile("(minute|second)s? left"), "label")
    window.find(BLURS, "image")

    window.act("page::editor")
    window.settle()
    before = window.screenshot(window.canvas)
    window.slide("Rotation angle", 45)
    window.wait(lambda: window.screenshot(window.canvas) != before, "the turned picture")

    window.keys("ctrl+shift+p")
    window.find(re.compile("Cancel$"), "button")
    window.keys("space")
    window.find(START, "button")
    steps = [row["step"] for row in export_times(window, tmp_path / "times.csv")]
    counts = {steps.count(f"blur method={name}") for name in ("window", "two-pass", "window-1d")}
    assert counts == {len(steps) // 3}
    assert 0 < len(steps) < 300000


def test_a_kernel_that_was_declined_cannot_be_raced(window, tmp_path):
    (tmp_path / "k.cl").write_text(
        "kernel void k (read_only image2d_t from, write_only image2d_t to) {}"
    )
    (tmp_path / "k.recipe").write_text("kernel file=k.cl\nflip\n")
    window.act(f"open-uri::{(tmp_path / 'k.recipe').as_uri()}")
    window.press(re.compile("Keep Switched Off$"))
    window.wait(lambda: window.title.startswith("•"), "the recipe")

    window.act("race::2")
    assert window.state("race") == "2"
    window.act("race::1")
    assert window.state("race") == "blurs"


def test_coursework_is_exported_by_keyboard_and_keeps_what_was_there(
    window, cli, picture, tmp_path
):
    folder = tmp_path / "a <b> & c"
    folder.mkdir()
    (folder / "Task2.bmp").write_text("mine")
    window.slide("Bloom threshold", 140)

    window.keys("ctrl+shift+e")
    window.wait_until_active("Export Coursework")
    window.keys("alt+r", "ctrl+a", "2", "alt+f")
    window.choose("Folder for the Coursework", folder)
    window.toast(re.compile("^Exported the coursework to “a <b> & c”.*“Task2.bmp~”"))

    assert (folder / "Task2.bmp~").read_text() == "mine"
    assert len(list(folder.iterdir())) == 13
    subprocess.run([cli, "check", picture, folder, "--threshold=140"], check=True)
    text = subprocess.check_output(["pdftotext", folder / "Task3d.pdf", "-"], text=True)
    assert "mean of 2 runs" in text


def test_an_export_refuses_a_bad_threshold_and_asks_before_closing(window, tmp_path):
    window.keys("ctrl+shift+e")
    window.wait_until_active("Export Coursework")
    for text in ("300", "127.5"):
        window.keys("alt+t", "ctrl+a")
        window.type(text)
        window.keys("Return")
        window.find(re.compile(f"0..255, not “{text}”"), "label", dialog="Export Coursework")
    window.keys("ctrl+a", "9", "alt+r", "ctrl+a", *"99999", "Return")
    window.choose("Folder for the Coursework", tmp_path)
    window.wait(lambda: not window.state("export-coursework"))

    window.wait_until_active()
    window.keys("ctrl+w")
    window.dismiss("Stop the Export?")
    assert not window.state("export-coursework")
    window.press("Cancel")
    window.wait(lambda: window.state("export-coursework"))


def test_a_dropped_folder_is_checked_and_watched(window, picture, tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    source = Image.open(picture)
    pixels = np.array(ImageOps.mirror(source))
    pixels[..., 1] ^= 4
    Image.fromarray(pixels).save(folder / "Task1a.bmp")
    ImageOps.flip(source).save(folder / "Task1b.png")
    source.save(folder / "Task1c.bmp")
    (folder / "Task2.bmp").write_text("not a picture")

    drop(window, folder)
    window.find("1 of 11 images right, 7 missing", "label")
    window.find("Task2.bmp: Wrong")
    window.find(re.compile("^It is the same way up as its input"), "label")
    window.find(
        re.compile(r"^6144 pixels differ, by up to 4 levels\. The first, at x = 0"), "label"
    )
    window.find("Task1a.bmp: Difference × 63", "label")
    window.wait(lambda: colour_on_canvas(window) == (0, 4 * 63, 0), "the difference")
    window.find("Expected", "image")
    window.find("Yours", "image")

    # Writing through a hard link sends the folder no file event, as in a Flatpak.
    (tmp_path / "link.bmp").hardlink_to(folder / "Task1a.bmp")
    ImageOps.mirror(source).save(tmp_path / "link.bmp")
    window.find("2 of 11 images right, 7 missing", "label")
    window.wait(lambda: colour_on_canvas(window) == (0, 0, 0), "no difference")

    threshold = window.find("Threshold of the checked bloom", "text")
    threshold.set_text("300")
    window.find(re.compile(r"0\.\.255, not “300”"), "label")
    threshold.set_text("")
    window.find("Task1a.bmp: Difference × 31", "label")

    window.find("Task1c.bmp: Wrong").parent.select_child(2)
    window.find("Task1c.bmp: Difference", "label")
    for key, caption in (("y", "Yours"), ("e", "Expected"), ("d", "Difference")):
        window.keys(f"alt+{key}")
        window.find(f"Task1c.bmp: {caption}", "label")
    window.press("Zoom to the First Wrong Pixel")
    window.find("4800%", "label")  # near enough for the values to be drawn

    window.act("tool::")
    window.gone("Task1c.bmp: Difference", "label")


@pytest.mark.plain_only
def test_the_whole_score_shows_in_a_narrow_panel(launch, cli, picture, tmp_path):
    subprocess.run([cli, "coursework", picture, tmp_path / "mine", "--runs=1"], check=True)
    # Many desktops have a wider font than the one that the other tests use.
    (tmp_path / "gtk-4.0").mkdir()
    (tmp_path / "gtk-4.0/settings.ini").write_text("[Settings]\ngtk-font-name=DejaVu Sans 11\n")
    window = launch(picture, env={"XDG_CONFIG_HOME": str(tmp_path)})
    window.settle()
    drop(window, tmp_path / "mine")
    score = window.find("11 of 11 images right", "label")

    def ink_with_panel(change):
        left, top, _, _ = window.box(window.canvas)
        window.drag((left - 1, top + 50), (left + change, top + 50))
        window.wait(lambda: window.box(window.canvas)[0] != left, "the panel's new width")
        window.settle()
        return np.sum(np.asarray(window.screenshot(score).convert("L")) < 128)

    window.settle()
    wide = ink_with_panel(200)
    assert ink_with_panel(-400) == pytest.approx(wide, rel=0.02)
