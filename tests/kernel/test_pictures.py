# SPDX-License-Identifier: GPL-3.0-or-later
"""How pictures reach a kernel and come back: layouts, sizes, ranges and alpha."""

import numpy as np
import pytest
from PIL import Image

FILE = "opencl/pictures.cl"


def test_the_first_kernel_runs_and_the_others_are_named(run, refuse, rgb):
    done = run(FILE)
    done.check(np.dstack([255 - rgb[..., 0], rgb[..., 1], 0 * rgb[..., 2]]), remark="blue_first, ")
    guesses = {"entry-point": "triples", "input-layout": "rgb", "numRows": "37", "numCols": "53"}
    assert guesses.items() <= done.words.items()
    assert "no kernel “absent”, but these: triples, " in refuse(f"{FILE}:absent", status=2)


def test_a_layout_is_corrected_with_a_word(run, refuse, rgb):
    red, green, blue = np.moveaxis(rgb, 2, 0)
    run(f"{FILE}:triples input-layout=bgr").check(np.dstack([0 * red, green, 255 - blue]))
    run(f"{FILE}:triples in-layout=rgb output-layout=bgr").check(
        np.dstack([0 * red, green, 255 - red])
    )
    assert "cannot hold the layout packed" in refuse(f"{FILE}:each input-layout=packed", status=2)


def test_the_names_of_variables_tell_that_blue_comes_first(run, rgb):
    run(f"{FILE}:blue_first").check(rgb[..., 0])


def test_floats_in_place_with_a_count_of_channels(run, rgb):
    run(f"{FILE}:quads").check(255 - rgb)


@pytest.mark.parametrize(("name", "size"), [("planes", "WxHxC"), ("flat_planes", "WHC")])
def test_planar(run, rgb, name, size):
    done = run(f"{FILE}:{name}")
    done.check(rgb >> [0, 1, 2])
    assert (done.words["input-layout"], done.words["global-size"]) == ("planar", size)


def test_three_named_planes_make_one_picture(run, rgb):
    run(f"{FILE}:named_planes").check(rgb[..., [1, 2, 0]])


def test_packed(run, rgb):
    run(f"{FILE}:packed").check(rgb ^ [255, 0, 0])


def test_grey_is_remarked_on_where_colour_would_do_too(run, rgb, grey):
    run(f"{FILE}:each").check(255 - grey, remark="“in” gets the picture in grey")
    run(f"{FILE}:each input-layout=grey").check(255 - grey)
    run(f"{FILE}:each input-layout=green").check(255 - rgb[..., 1])
    run(f"{FILE}:each input-layout=rgb").check(255 - rgb)
    run(f"{FILE}:each input-layout=bgra global-size=WHC output-alpha=opaque").check(255 - rgb)


def test_a_work_item_for_each_row(run, grey):
    done = run(f"{FILE}:rows")
    done.check(grey[:, ::-1])
    assert (done.words["global-size"], done.words["pitch"]) == ("H", "53")


def test_id_0_may_be_the_row(run, grey):
    done = run(f"{FILE}:row_first")
    done.check(grey[::-1])
    assert done.words["global-size"] == "HxW"


def test_floats_that_run_to_255(run, rgb, grey):
    run(f"{FILE}:levels").check(grey + 40)
    run(f"{FILE}:truncate").check(grey)
    run(f"{FILE}:levels full-scale=100").check(grey + 102)
    done = run(f"{FILE}:widen")
    done.check(rgb[..., 1])
    assert done.words["full-scale"] == "255"


def test_alpha(run, tmp_path, rgb):
    def get_alpha(words):
        return set(run(f"{FILE}:integers {words}").pixels[..., 3].flat)

    run(f"{FILE}:integers alpha=0").check(255 - rgb)
    assert get_alpha("alpha=0 output-alpha=keep") == {0}
    assert get_alpha("alpha=100") == {100}
    assert get_alpha("alpha=100 output-alpha=opaque") == {255}
    Image.fromarray(np.dstack([rgb, rgb[..., 0]]).astype(np.uint8)).save(tmp_path / "in.png")
    assert get_alpha("alpha=0") == {0}


def test_an_output_of_another_size(run, rgb):
    doubled = rgb.repeat(2, 0).repeat(2, 1)
    run(f"{FILE}:enlarge output-size=2Wx2H").check(doubled)
    run(f"{FILE}:enlarge output-size=0.5Wx40").check(doubled[:40, :26])


def test_several_inputs_and_outputs(run, tmp_path, rgb):
    mirrored, turned = rgb[:, ::-1], rgb[::-1, ::-1]
    run(f"flip {FILE}:pair --stages=stages").check(np.maximum(rgb, mirrored))
    (darker,) = (tmp_path / "stages").glob("*darker*")
    assert np.array_equal(Image.open(darker).convert("RGB"), np.minimum(rgb, mirrored))
    run(f"flip flip axis=vertical {FILE}:pair first=@1 second=@input").check(
        np.maximum(mirrored, turned)
    )


def test_a_required_group_rounds_the_range_up(run, refuse):
    run(f"{FILE}:required").check(np.tile([[16, 16, x] for x in range(53)], (37, 1, 1)))
    assert "local size of 16 × 16 × 1" in refuse(f"{FILE}:required local-size=8x8", status=2)


def test_rows_of_the_height_swap_the_sides(run, rgb):
    run(f"{FILE}:transpose").check(rgb[..., 0].T)


@pytest.mark.parametrize("name", ["every_value", "local_channel"])
def test_a_work_item_for_each_channel(run, rgb, name):
    run(f"{FILE}:{name}").check(255 - rgb)
