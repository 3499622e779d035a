# SPDX-License-Identifier: GPL-3.0-or-later
"""halation-cli sweep."""

import csv
import json
import subprocess

import pytest
from PIL import Image

# Each argument and macro decides whether the kernel reads outside its buffer.
KERNEL = """
#define SKIP 0
kernel void shift(global const uchar4 *in, global uchar4 *out, int width, int height, int by)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height)
        out[y * width + x + by + SKIP] = in[y * width + x];
}
"""


@pytest.fixture
def sweep(cli, tmp_path):
    Image.effect_noise((48, 32), 60).convert("RGB").save(tmp_path / "in.bmp")

    def run(over, *words, status=0):
        done = cli(
            "sweep", "in.bmp", *words, "--over", over, "--runs", "2", "--json", status=status
        )
        return json.loads(done.stdout)["lines"] if status == 0 else done.stderr

    return run


def which_ran(line):
    assert all(("error" in point) != ("kernel_ms" in point) for point in line["points"])
    return [point["value"] for point in line["points"] if "kernel_ms" in point]


def test_a_value_that_cannot_run_leaves_the_rest(sweep, tmp_path):
    files = ("--csv", "t.csv", "--chart", "t.pdf")
    blur, plain, grey = sweep("sigma=1, 999 =2+2 2", "blur", "path=reference blur", "grey", *files)

    assert (blur["steps"], blur["path"], plain["path"]) == ("blur", "tuned", "reference")
    assert which_ran(blur) == which_ran(plain) == ["1", "2"]
    assert "sigma" in blur["points"][1]["error"]
    assert len(which_ran(grey)) == 4
    point = blur["points"][0]
    assert point["gb_per_s"] == pytest.approx(2 * 4 * 48 * 32 / 1e6 / point["kernel_ms"]["median"])
    assert point["copy_gb_per_s"] > 0

    rows = list(csv.DictReader((tmp_path / "t.csv").read_text().splitlines()))
    assert [row["value"] for row in rows] == ["1", "999", "'=2+2", "2"] * 3
    assert float(rows[0]["median_ms"]) == pytest.approx(point["kernel_ms"]["median"], abs=1e-6)
    assert (rows[1]["median_ms"], rows[1]["error"]) == ("", blur["points"][1]["error"])
    text = subprocess.check_output(["pdftotext", tmp_path / "t.pdf", "-"], text=True)
    assert "Kernel time against sigma" in text
    assert "path=reference blur (Sequential C)" in text


def test_size_scales_the_input_and_compares_with_sequential_c(sweep):
    plain, device = sweep("size=3 96 0", "path=reference grey", "device=cpu path=textbook grey")

    assert [(point["width"], point["height"]) for point in device["points"][:2]] == [
        (3, 2),
        (96, 64),
    ]
    assert which_ran(device) == ["3", "96"]
    assert plain["points"][0]["upload_ms"] == 0 < device["points"][0]["upload_ms"]
    assert "overtakes_at" in device
    assert "overtakes_at" not in plain


def test_a_step_may_need_the_swept_value(sweep):
    (line,) = sweep("resize.width=24 96", "resize grey", "--path", "reference")
    sizes = [point["gb_per_s"] * point["kernel_ms"]["median"] * 1e6 / 4 for point in line["points"]]
    assert sizes == pytest.approx([48 * 32 + 24 * 16, 48 * 32 + 96 * 64])


def test_a_local_size_goes_to_the_textbook_kernels(sweep):
    (line,) = sweep("local-size=32x8 4096x4096", "grey")
    assert (line["path"], which_ran(line)) == ("textbook", ["32x8"])


@pytest.mark.parametrize("over", ["by=0 100000", "SKIP=0 100000", "local-size=8x8 4096x4096"])
def test_the_values_reach_a_users_kernel(sweep, tmp_path, over):
    (tmp_path / "my kernel.cl").write_text(KERNEL)
    (line,) = sweep(over, "kernel file='my kernel.cl' by=0")
    assert which_ran(line) == over.partition("=")[2].split()[:1]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["sigmo=1 2", "blur"], "Did you mean “sigma”"),
        (["sigma", "blur"], "sigma=1 2 4"),
        (["sigma=1", "blur", "path=fast blur"], "Line 2: “fast” is not a path"),
        (["local-size=8x8", "path=tuned blur"], "path=textbook"),
        (["sigma=1", "blur", "--chart", "t.doc"], ".pdf, .svg or .png"),
        (["sigma=1", "blur", "--csv", "in.bmp"], "is an input"),
    ],
)
def test_a_mistake_is_named_before_anything_is_timed(sweep, words, message):
    assert message in sweep(*words, status=2)
