# SPDX-License-Identifier: GPL-3.0-or-later
"""Steps that share a buffer, and what --json and recipes keep of them."""

import json
import shlex

import numpy as np

FILE = "opencl/passes.cl"
COUNT = f"{FILE}:count hist=@bins:256"
EQUALISE = f"{COUNT} {FILE}:scan data=@bins {FILE}:map cdf=@bins"


def count(levels, length=256):
    return np.bincount(levels.ravel(), minlength=length)


def test_a_kernel_without_a_picture_passes_its_input_on(run, rgb, grey):
    done = run(COUNT)
    done.check(rgb)
    assert done.report["buffers"] == {"bins": list(count(grey))}


def test_equalising(run, grey):
    done = run(EQUALISE)
    sums = count(grey).cumsum()
    done.check(255 * sums[grey] // grey.size)
    assert done.report["buffers"] == {"bins": list(sums)}
    assert "global-size=256" in done.report["bindings"][1]


def test_the_bindings_are_a_recipe_that_runs_the_same(run, tmp_path):
    first = run(EQUALISE)
    (tmp_path / "again").write_text(
        "".join(f"kernel {words}\n" for words in first.report["bindings"])
    )
    again = run("--recipe again")
    assert np.array_equal(again.pixels, first.pixels)
    assert again.words == first.words


def test_a_long_scan_is_one_group(run, grey):
    done = run(f"{FILE}:count hist=@bins:512 {FILE}:scan data=@bins")
    assert done.report["buffers"]["bins"] == list(count(grey, 512).cumsum())


def test_the_range_fits_the_buffer_that_is_written(run, grey):
    done = run(f"{COUNT} {FILE}:coarsen fine=@bins coarse=@halves:128")
    assert done.report["buffers"]["halves"] == list(count(grey // 2, 128) / 2)


def test_a_missing_buffer_says_what_to_type(refuse):
    assert "hist=@hist:256" in refuse(f"{FILE}:count")
    assert "No earlier step makes @bins" in refuse(f"{FILE}:map cdf=@bins", status=2)


def test_every_word_survives_a_recipe(cli, run, tmp_path, rgb):
    (tmp_path / "my k.cl").write_text(
        "kernel void k (global uchar *a, global uchar *b, constant int *t, local int *l, int2 v,\n"
        "               sampler_t s, global int *seen) {\n"
        "  const int i = get_global_id (0);\n"
        "  b[i] = a[i] / t[1] + v.y + EXTRA;\n"
        "}"
    )
    words = (
        "file='my k.cl' entry-point=k input-layout=bgr b-layout=rgb output-size=WxH global-size=WHC"
        " output-alpha=opaque full-scale=255 a=@1 b=@output t='1 2' l=7 v='3 4' s='linear clamp'"
        " seen=@seen:2 EXTRA=5"
    )
    first = run(f"flip flip kernel {words}")
    first.check(rgb[:, ::-1, ::-1] // 2 + 9)
    done = cli(
        "bench", "in.png", "flip", "flip", "kernel", *shlex.split(words), "--runs=1", "--json"
    )
    (tmp_path / "again").write_text(json.loads(done.stdout)["steps"])
    again = run("--recipe again")
    assert np.array_equal(again.pixels, first.pixels)
    assert again.words == first.words
    given = dict(word.split("=", 1) for word in shlex.split(words)[1:])
    assert given.items() <= again.words.items()


def test_a_kernel_with_local_memory_gets_a_group_that_suits_it(run, grey):
    step = "opencl/passes.cl"
    buffers = run(f"{step}:count_locally hist=@h:256 {step}:add_up total=@t:1").report["buffers"]
    assert buffers["h"] == np.bincount(grey.ravel(), minlength=256).tolist()
    assert buffers["t"] == [grey.sum()]


def test_a_channel_that_is_left_out_gets_a_remark(run, rgb):
    run("opencl/passes.cl:forget_blue").check(rgb[..., 2:] * [1, 1, 0], remark="colour channel")
