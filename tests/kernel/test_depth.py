# SPDX-License-Identifier: GPL-3.0-or-later
"""What a user's kernel gets of a deep picture, and what becomes of its result."""

import json

import numpy as np
import pytest
from conftest import expand

STEP = "opencl/depth.cl:"
DOUBLE = f"{STEP}scale gain='2 2 2 1'"
PROBE = f"{STEP}probe in=@input seen=@seen:WH"


@pytest.fixture
def deep(save_deep, tmp_path):
    """The levels of in.ppm."""
    return save_deep(np.random.default_rng(3).uniform(0, 255, (11, 19, 3)), tmp_path / "in.ppm")


@pytest.fixture
def see(cli, deep):
    """The levels that some steps leave, with alpha; their remarks; the kernels that were timed."""

    def see(steps):
        done = cli(
            "apply", "in.ppm", "out.tif", "--depth=float", "--json", *expand(f"{steps} {PROBE}")
        )
        report = json.loads(done.stdout)
        levels = 255 * np.reshape(report["buffers"]["seen"], (*deep.shape[:2], 4))
        return levels, done.stderr, [kernel["name"] for kernel in report["kernels"]][:-1]

    return see


def assert_levels(levels, expected):
    assert np.abs(levels[..., :3] - np.atleast_3d(expected)).max() < 1e-3
    assert np.all(levels[..., 3] == 255)


def test_image_objects_keep_fractions_and_values_beyond_black_and_white(see, deep):
    levels, remarks, timed = see(f"{STEP}scale gain='3 -1 0.01 1' {STEP}subtract other=@source")

    assert_levels(levels, deep * [2, -2, -0.99])
    assert (remarks, timed) == ("", ["scale", "subtract"])


def test_a_buffer_of_floats_does_too(see, deep):
    levels, remarks, _ = see(f"{DOUBLE} {STEP}divide by=0.5 input-layout=grey")

    assert_levels(levels, 4 * deep @ [0.299, 0.587, 0.114])
    assert remarks == ""


def test_results_are_made_finite_and_an_unmeant_alpha_opaque(see, deep):
    levels, _, _ = see(f"{STEP}scale gain='1 0 1e30 0.999' {STEP}divide by=0 input-layout=green")
    assert_levels(levels, 0)

    levels, _, _ = see(f"{STEP}scale gain='1 0 1e30 0.999'")
    assert_levels(levels, deep * [1, 0, 0] + [0, 0, 255 * 65504])

    levels, _, _ = see(f"{STEP}divide by=0 input-layout=red")
    assert_levels(levels, 255)


@pytest.mark.parametrize(
    "kernel", ["copy_levels", "copy_words input-layout=packed output-layout=packed"]
)
def test_whole_numbers_are_rounded_timed_and_remarked_on(see, deep, kernel):
    levels, remarks, timed = see(f"{DOUBLE} {STEP}{kernel}")

    assert_levels(levels, np.minimum(2 * deep, 255).round())
    assert remarks.count("“in” holds whole numbers, so the picture loses its depth here") == 1
    assert timed == ["scale", "to_bytes", kernel.split()[0], "to_floats"]


def test_sixteen_bits_can_be_asked_for(see, deep):
    levels, remarks, _ = see(f"{STEP}copy_words input-layout=red full-scale=65535")

    assert_levels(levels, deep[..., 0])
    assert remarks == ""


def test_examine_observes_float_images(cli, deep):
    def examine(steps, status):
        done = cli("examine", "in.ppm", "--json", *expand(steps), status=status)
        return [finding["kind"] for finding in json.loads(done.stdout)["findings"]]

    assert examine(f"{DOUBLE} {STEP}copy_levels bloom", 0) == []
    assert examine(f"{STEP}divide by=0 input-layout=red", 1) == ["not-a-number"]
