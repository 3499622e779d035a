# SPDX-License-Identifier: GPL-3.0-or-later
"""The `examine` command."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def picture(tmp_path):
    pixels = np.random.default_rng(3).integers(0, 256, (32, 32, 3), np.uint8)
    Image.fromarray(pixels).save(tmp_path / "in.png")


@pytest.fixture
def examine(cli):
    def examine(*words, status=0):
        return json.loads(cli("examine", "in.png", *words, "--json", status=status).stdout)

    return examine


def kernel(name, *words):
    return "kernel", f"file={HERE / 'slips.cl'}", f"entry-point={name}", *words


def kinds(report):
    return [(finding["kind"], finding["step"], finding["line"]) for finding in report["findings"]]


def test_a_textbook_blur_is_counted_and_traced(examine):
    report = examine("grey", "blur", "method=window-1d", "--at", "9,20")
    launch = report["launches"][1]
    assert report["findings"] == report["unobserved"] == []
    assert (launch["step"], launch["global"], launch["local"]) == (2, [1024], [256])
    assert (launch["reads_per_item"], launch["writes_per_item"]) == (49, 1)
    assert launch["sectors_per_warp"] is None
    trace = launch["trace"]
    assert (trace["item"], trace["group"], trace["writes"]) == ([649], [2], [[9, 20]])
    assert trace["reads"] == [[x, y] for y in range(17, 24) for x in range(6, 13)]


def test_the_textbook_scatter_is_a_fault(cli):
    text = cli("examine", "in.png", "rotate", "angle=30", "sampling=scatter", status=1).stdout
    assert ": race: " in text and ": unwritten: " in text and "No fault" not in text


def test_slips_are_warnings_on_their_lines(examine):
    report = examine(*kernel("slips"))
    assert kinds(report) == [("warning", 1, 8), ("warning", 1, 10), ("warning", 1, 12)]
    for finding, words in zip(report["findings"], ("(int2) (x, y)", "compiler", "=="), strict=True):
        assert words in finding["message"]


def test_a_square_picture_is_cut(examine):
    report = examine(*kernel("swapped"), status=1)
    assert kinds(report) == [("unwritten", 1, 24)]
    assert "On a cut of 32 × 16" in report["findings"][0]["message"]


def test_a_kernel_for_one_size_is_not_cut(examine):
    report = examine(*kernel("swapped", "output-size=32x32"))
    assert report["findings"] == [] and "made for this size" in report["unobserved"][0]


def test_a_step_that_fails_has_its_findings(examine):
    report = examine(*kernel("shifted"), "flip", status=1)
    assert sorted(kinds(report)) == [("out-of-bounds", 1, 32), ("unwritten", 1, 32)]
    assert "steps after it were not examined" in report["unobserved"][0]


def test_what_is_beyond_the_observer_is_not_called_clean(cli):
    text = cli("examine", "in.png", *kernel("shuffled")).stdout
    assert "cannot follow “shuffle” on line 41" in text and "not known to be right" in text


def test_cuda_is_examined_on_its_own_lines(examine, tmp_path):
    (tmp_path / "count.cu").write_text(
        "__global__ void count (const unsigned char *in, int *bins, int n) {\n"
        "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
        "  if (i < n) bins[in[i]]++;\n}\n"
    )
    report = examine("kernel", "file=count.cu", "bins=@bins:256", status=1)
    assert kinds(report) == [("race", 1, 3)]
    assert "atomicAdd" in report["findings"][0]["message"]
    assert report["launches"][0]["sectors_per_warp"] == 1


def test_a_bound_that_is_off_by_one_shows_though_whole_groups_hide_it(examine, tmp_path):
    (tmp_path / "fill.cu").write_text(
        "__global__ void fill (uchar4 *out, int width, int height, int slack /* 0..1 */) {\n"
        "  int x = blockIdx.x * blockDim.x + threadIdx.x;\n"
        "  int y = blockIdx.y * blockDim.y + threadIdx.y;\n"
        "  if (x < width + slack && y < height)\n"
        "    out[y * width + x] = make_uchar4 (x, y, 0, 255);\n}\n"
    )
    report = examine("kernel", "file=fill.cu", "slack=1")
    assert kinds(report) == [("warning", 1, 5)]
    assert "31 × 31: Work-item (31, 30) writes element 961" in report["findings"][0]["message"]
    report = examine("kernel", "file=fill.cu", "slack=0")
    assert report["findings"] == report["unobserved"] == []


def test_a_wrong_pixel_is_refused(cli):
    assert "such as 9,9" in cli("examine", "in.png", "grey", "--at", "9", status=2).stderr


def test_apply_remarks_on_an_unset_value(cli):
    done = cli("apply", "in.png", "out.png", *kernel("unset"))
    assert "slips.cl:53: Work-item (0, 0) reads “from” before it is set" in done.stderr
