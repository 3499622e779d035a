# SPDX-License-Identifier: GPL-3.0-or-later
"""The kernels in cuda/ against NumPy."""

import numpy as np
import pytest


def shift(picture, dx, dy, mode="edge"):
    height, width = picture.shape[:2]
    padded = np.pad(picture, [(2, 2), (2, 2)] + [(0, 0)] * (picture.ndim - 2), mode)
    return padded[2 + dy : 2 + dy + height, 2 + dx : 2 + dx + width]


def test_grey(run, grey):
    run("cuda/grey.cu").check(grey, tolerance=1)


def test_sharpen(run, rgb):
    around = shift(rgb, 1, 0) + shift(rgb, -1, 0) + shift(rgb, 0, 1) + shift(rgb, 0, -1)
    run("cuda/sharpen.cu kernel='0 -1 0 -1 5 -1 0 -1 0' gain=1").check(5 * rgb - around)


def test_sobel(run, rgb):
    level, taps = rgb @ [1, 2, 1] // 4, ((-1, 1), (0, 2), (1, 1))
    across = sum(w * (shift(level, 1, k) - shift(level, -1, k)) for k, w in taps)
    down = sum(w * (shift(level, k, 1) - shift(level, k, -1)) for k, w in taps)
    edge = abs(across) + abs(down) - 40
    run("cuda/sobel.cu").check(np.where(edge < 0, level // 4, edge))


def test_mosaic(run, rgb):
    expected = rgb.copy()
    for y, x in np.ndindex(5, 7):
        tile = expected[8 * y : 8 * y + 8, 8 * x : 8 * x + 8]
        tile[:] = [tile[..., 0].max(), *tile.mean((0, 1))[1:]]
    run("cuda/mosaic.cu").check(expected, tolerance=1)


def test_equalise(run, rgb):
    sums = np.bincount(rgb[..., 1].ravel(), minlength=256).cumsum()
    step = "cuda/equalise.cu"
    done = run(f"{step}:count bins=@bins:256 {step}:scan bins=@bins {step}:map bins=@bins")
    done.check(255 * sums[rgb[..., 1]] // sums[-1])


def test_tone(run, rgb):
    y, x = np.mgrid[-18:19, -26:27]
    gain = 1 + 0.2 * np.cos(np.pi * np.hypot(x, y) / np.sqrt(x.size))
    red, green = np.minimum(rgb[..., 0] / 255 * gain, 1), rgb[..., 1] / 255 * gain
    red = (red + 3 * red**2 - 2 * red**3) / 2
    expected = np.dstack([255 * red**0.8, 255 * green**0.8, rgb[..., 2] - 20.5])
    run("cuda/tone.cu gamma=0.8").check(expected, tolerance=0.6)


def test_a_texture_object_takes_its_mode_from_the_host(run, rgb):
    means = sum(shift(rgb, dx, dy, "wrap") for dx in (0, 1) for dy in (0, 1)) / 4
    run("cuda/zoom.cu").check(np.tile(means, (2, 2, 1))[::2, ::2], tolerance=0.6)


def test_a_texture_reference_and_the_word_for_its_mode(run, grey):
    for words, mode in (("", "constant"), ("picture-mode=edge", "edge")):
        slope = shift(grey, 1, 1, mode) - shift(grey, -1, -1, mode)
        run(f"cuda/texture-reference.cu {words}").check(128 + np.trunc(slope / 2))


def test_a_thread_may_return_before_a_barrier(run, grey):
    expected = grey[:, ::8].repeat(8, 1)[:, :53]
    expected[:, ::8] = 255 - grey[:, ::8]
    run("cuda/groups.cu:early").check(expected)


def test_overlapping_blocks_get_a_longer_range(run, grey):
    run("cuda/groups.cu:overlap").check(shift(grey, 2, 2))


@pytest.mark.parametrize(
    ("name", "group"), [("fixed", "32x4"), ("blocks", "1x1"), ("lines", "256"), ("whole", "16x16")]
)
def test_the_launch_suits_the_kernel(run, grey, name, group):
    done = run(f"cuda/groups.cu:{name}")
    done.check(255 - grey)
    assert done.words["local-size"] == group
