# SPDX-License-Identifier: GPL-3.0-or-later
"""`coursework` writes the twelve files, and `check` passes them."""

import json
import re
import subprocess

import numpy as np
import pytest
from PIL import Image
from student import Student, photograph, save

SOURCE = photograph(61, 44)


@pytest.fixture
def source(tmp_path):
    save(SOURCE, tmp_path / "source.bmp")
    return tmp_path / "source.bmp"


def test_the_twelve_files(cli, source, tmp_path):
    folder = tmp_path / "new" / "a <b> & 100%s"
    expected = Student(threshold=150).hand_in(SOURCE)

    report = json.loads(
        cli("coursework", source, folder, "--threshold=150", "--runs=7", "--json").stdout
    )

    assert sorted(report["files"]) == sorted(map(str, folder.iterdir()))
    assert len(report["files"]) == 12
    for name, image in expected.items():
        path = folder / f"{name}.bmp"
        tolerance = 0 if name[4] == "1" or name == "Task4a" else 1
        assert np.abs(np.asarray(Image.open(path)) - image).max() <= tolerance, name
        assert path.stat().st_size == 54 + 44 * (3 * 61 + 1)

    text = subprocess.check_output(["pdftotext", folder / "Task3d.pdf", "-"], text=True)
    text = " ".join(text.split())
    device = f"{report['device']['name']} ({report['device']['type']})"
    for words in (" ".join(device.split()), "61 × 44 pixels", "7 runs", "time (ms)", "Two passes"):
        assert words in text
    shown = sorted(float(value) for value in re.findall(r"([\d.]+) ms", text))
    means = sorted(blur["kernel_ms"]["mean"] for blur in report["blurs"])
    assert shown == pytest.approx(means, rel=0.01)


@pytest.mark.parametrize(
    ("width", "height", "translucent", "threshold"),
    [(1, 1, False, 0), (17, 13, False, 255), (50, 37, True, 90), (33, 70, False, 180)],
)
def test_check_passes_it(cli, check_files, tmp_path, width, height, translucent, threshold):
    pixels = np.random.default_rng(width).integers(0, 256, (height, width, 3 + translucent))
    save(pixels, tmp_path / "noise.png")
    words = [tmp_path / "noise.png", tmp_path]

    assert cli("coursework", *words, "--threshold", threshold, "--runs=1").returncode == 0

    # To pass all pixels or none is right only where that is asked for.
    for options in [["--threshold", threshold], []][: 1 + (0 < threshold < 255)]:
        verdicts = check_files(*words, *options).values()
        assert [(verdict["ok"], verdict["causes"]) for verdict in verdicts] == [(True, [])] * 11


@pytest.mark.parametrize(
    ("option", "valid"),
    [(f"--threshold={text}", "0..255") for text in ("256", "-1", "nan", "high", "127.5", "")]
    + [("--runs=0", "100000")],
)
def test_a_bad_number_is_refused_before_anything_is_written(cli, source, tmp_path, option, valid):
    done = cli("coursework", source, tmp_path / "out", option)

    assert done.returncode == 2
    assert valid in done.stderr
    assert not (tmp_path / "out").exists()


def test_the_input_is_not_replaced(cli, source, tmp_path):
    source = source.rename(tmp_path / "Task4d.bmp")

    done = cli("coursework", source, tmp_path, "--runs=1")

    assert done.returncode == 1
    assert "is the input" in done.stderr
    assert list(tmp_path.iterdir()) == [source]


def test_a_chart_that_cannot_be_written_is_refused_first(cli, source, tmp_path):
    (tmp_path / "out" / "Task3d.pdf").mkdir(parents=True)

    done = cli("coursework", source, tmp_path / "out")

    assert done.returncode == 1
    assert "Task3d.pdf" in done.stderr
    assert not list(tmp_path.glob("out/*.bmp"))


def test_only_check_works_without_opencl(cli, source, tmp_path):
    (tmp_path / "none").mkdir()
    save(Student().hand_in(SOURCE)["Task3a"], tmp_path / "Task3a.bmp")
    env = {"OCL_ICD_VENDORS": str(tmp_path / "none")}

    done = cli("coursework", source, tmp_path / "out", env=env)

    assert done.returncode == 1
    assert "OpenCL" in done.stderr
    assert not (tmp_path / "out").exists()
    assert cli("check", source, tmp_path, env=env).returncode == 0


def test_a_deep_source_is_rounded_first(cli, save_deep, tmp_path):
    save_deep(SOURCE + 0.45, tmp_path / "deep.ppm")
    expected = Student(threshold=150).hand_in(SOURCE)

    cli("coursework", tmp_path / "deep.ppm", tmp_path, "--threshold=150", "--runs=1")

    for name in ("Task1a", "Task4a"):
        assert np.array_equal(Image.open(tmp_path / f"{name}.bmp"), expected[name])
