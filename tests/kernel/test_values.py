# SPDX-License-Identifier: GPL-3.0-or-later
"""The words for a kernel's own arguments, and the remarks on them."""

import math
from pathlib import Path

import numpy as np
import pytest

FILE = "opencl/values.cl"
SOURCE = (Path(__file__).parent / FILE).read_text().splitlines()


def find_line(text):
    return next(number for number, line in enumerate(SOURCE, 1) if text in line)


def convolve(picture, weights):
    rows, columns = weights.shape
    padded = np.pad(picture, ((rows // 2,), (columns // 2,)), "edge")
    return (np.lib.stride_tricks.sliding_window_view(padded, weights.shape) * weights).sum((2, 3))


def test_numbers_of_any_size_by_their_exact_names_first(run, refuse):
    done = run(f"{FILE}:numbers CHOICE=7 sin_theta=-0.5 lit=true shift='3 4' a=2 A=1")
    assert list(done.pixels[0, 0]) == [127, 51, 12, 255]
    assert "has no value" not in done.remarks
    assert "shift takes 2 numbers" in refuse(f"{FILE}:numbers shift='1 2 3'", status=2)
    assert "“nowhere”" in refuse(f"{FILE}:numbers nowhere=1", status=2)


def test_a_missing_value_is_0_with_a_remark_unless_it_is_never_used(run):
    done = run(f"{FILE}:numbers")
    assert list(done.pixels[0, 0]) == [0, 100, 0, 255]
    assert f"values.cl:{find_line('int choice')}: “choice” has no value" in done.remarks
    assert "“shift”" in done.remarks and "spare" not in done.remarks


def test_macros_and_constants(run):
    assert list(run(f"{FILE}:constants red=9 greens='5 6'").pixels[1, 2]) == [9, 6, 3, 255]


def test_samplers(run, rgb):
    left = np.concatenate([rgb[:, :1], rgb[:, :-1]], 1)
    shifted = f"{FILE}:sample scale=1 offset='-0.5 0.5'"
    run(shifted).check(left, remark="“mode” has no value")
    run(f"{shifted} mode=clamp").check(left * (np.arange(53) > 0)[:, None])
    run(f"{FILE}:sample scale=1 offset='0 0.5' mode=linear").check((left + rgb) / 2, tolerance=0.6)
    beside = f"{FILE}:sample scale='1/53 1/37' offset='1.005 0.005'"
    run(f"{beside} mode='normalized repeat'").check(rgb)
    run(f"{beside} mode='normalized mirror'").check(rgb[:, ::-1])


GAUSSIAN = np.diff([math.erf((i - 0.5) / math.sqrt(2)) for i in range(-3, 5)])
GAUSSIAN /= GAUSSIAN.sum()


@pytest.mark.parametrize(
    ("word", "weights"),
    [
        ("'-1 0 2'", np.array([[-1, 0, 2]])),
        ("box:3x3", np.full((3, 3), 1 / 9)),
        ("gaussian:7", GAUSSIAN[None]),
        ("gaussian:7x7", np.outer(GAUSSIAN, GAUSSIAN)),
    ],
)
def test_tables(run, grey, word, weights):
    lines, width = weights.shape
    done = run(f"{FILE}:convolve filter={word} filterWidth={width} lines={lines}")
    done.check(convolve(grey, weights), tolerance=0.51)


def test_a_missing_table_says_what_to_type(refuse):
    assert "filter='1 2 1', filter=gaussian:7x7" in refuse(f"{FILE}:convolve")


def test_local_memory(run, refuse, rgb):
    steps = f"{FILE}:reverse local-size=53"
    run(f"{steps} gap=0").check(rgb[:, ::-1])
    run(f"{steps} gap=2 row=55").check(rgb[:, ::-1])
    assert "of “row”, which has 53. Check the index, or give" in refuse(f"{steps} gap=2")
    assert "needs 400000000 bytes of local memory, and" in refuse(f"{steps} row=100000000")


def test_a_stray_write_fails_and_a_stray_read_is_a_remark(run, refuse):
    place = f"values.cl:{find_line('X + to')}:"
    message = refuse(f"{FILE}:shift from=0 to=1")
    assert place in message and "wrote to element 1961 of “out”, which has 1961" in message
    remarks = run(f"{FILE}:shift from=-1 to=0").remarks
    assert place in remarks and "read element -1 of “in”" in remarks
    assert ", 37), outside the image of 53 × 37" in refuse(f"{FILE}:below")


def test_unwritten_pixels_stay_transparent(run):
    done = run(f"{FILE}:shift from=0 to=0 rows=35")
    assert done.pixels[:35, :, 3].min() == 255 and done.pixels[35:].max() == 0
    assert "106 pixels of “out” were not written" in done.remarks


def test_a_barrier_after_a_return_is_remarked_on(run):
    line = find_line("barrier (CLK_GLOBAL")
    assert f"values.cl:{line}: Some of a group may not" in run(f"{FILE}:leave_early").remarks


@pytest.mark.parametrize(
    ("encoding", "space", "line_end"), [("utf-16", " ", "\r\n"), ("utf-8", "\xa0", "\r")]
)
def test_a_file_as_editors_save_it(run, tmp_path, rgb, encoding, space, line_end):
    text = "#define X get_global_id (0) // the pixel\n"
    text += "kernel void k (global uchar4 *p) {\n  p[X].xyz ^= (uchar) 255;\n}"
    (tmp_path / "k.cl").write_bytes(
        text.replace(" ", space).replace("\n", line_end).encode(encoding)
    )
    run("kernel file=k.cl").check(255 - rgb)


def test_a_tile_that_is_too_large(refuse, tmp_path):
    (tmp_path / "k.cl").write_text(
        "kernel void k (global uchar4 *p) {\n"
        "  local uchar4 tile[10000][10000];\n"
        "  p[get_global_id (0)] = tile[0][get_local_id (0)];\n"
        "}"
    )
    assert "needs 400000000 bytes of local memory, and" in refuse("kernel file=k.cl")
