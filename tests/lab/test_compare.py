# SPDX-License-Identifier: GPL-3.0-or-later
"""`compare` holds one pipeline against another."""

import json

import numpy as np
import pytest
from PIL import Image
from student import photograph, save

# One kernel for all cases, since each costs a second to compile.
BOX = """
constant sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE;
kernel void box (read_only image2d_t input, write_only image2d_t output,
                 int halo /* 0..1 = 1 */, int framed /* 0..1 = 0 */, int squared /* 0..1 = 0 */,
                 float alpha /* 0..1 = 1 */)
{
  int2 at = (int2) (get_global_id (0), get_global_id (1));
  int2 size = get_image_dim (output), tile = (int2) (16, 8);
  float4 sum = 0;
  if (any (at >= size))
    return;
  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      if (halo || all ((at + (int2) (x, y) + tile) / tile == at / tile + 1))
        sum += read_imagef (input, edge, at + (int2) (x, y)) / 9;
  if (squared)
    sum *= sum;
  if (framed && any (at == 0 || at == size - 1))
    sum = 0;
  write_imagef (output, at, (float4) (sum.xyz, alpha));
}
"""

GAIN = """
kernel void lift (global const float4 *in, global float4 *out, int width, int height, float gain)
{
  int i = get_global_id (0);
  if (i < width * height)
    out[i] = (float4) (gain * in[i].xyz, 1);
}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compare")
    save(photograph(120, 90), folder / "in.png")
    (folder / "box.cl").write_text(BOX)
    return folder


@pytest.fixture
def compare(cli, folder):
    def run(first, second, *options):
        sides = [side.replace("box", f"kernel file='{folder}/box.cl'") for side in (first, second)]
        path = [] if "box" in first + second else ["--path=reference"]
        done = cli("compare", folder / "in.png", *sides, "--runs=2", "--json", *path, *options)
        result = json.loads(done.stdout)
        assert done.returncode == (not result["same"])
        return result

    return run


def slow(*case):
    return pytest.param(*case, marks=pytest.mark.plain_only)


@pytest.mark.parametrize(
    ("first", "second", "causes", "advice"),
    [
        ("box halo=0", "box", "tile-seams", "16 × 8"),
        ("box alpha=0.5", "box", "alpha", "fourth channel"),
        ("box squared=1 framed=1", "box squared=1", "border", "a frame of 1 pixel"),
        ("box", "blur", "wrong-filter", "within 3 × 3, add up to 1.00 and give it 0.11"),
        ("box flip axis=vertical", "box", "upside-down", "top to bottom"),
        ("blur sigma=4", "blur sigma=3", "wrong-filter", "other weights"),
        ("channel show=green blur", "grey blur", "wrong-weights", "0.00 R + 1.00 G + 0.00 B"),
        ("grey", "grey blur", "wrong-stage", "Grey"),
        ("", "soft-bloom", "unchanged", "the input"),
        ("soft-bloom flip", "soft-bloom", "turned", "left to right"),
        ("rotate angle=90 canvas=expand", "flip", "turned", "a quarter clockwise"),
        ("rotate angle=-12.5", "rotate angle=12.5", "turned", "12.5° anticlockwise"),
        ("rotate angle=30 sampling=nearest", "rotate angle=30", "wrong-sampling", "nearest"),
        slow("bloom threshold=150", "bloom", "wrong-threshold", "150, not 180"),
        slow("bloom threshold=231", "bloom", "wrong-threshold", "231, not 180"),
        slow("", "bloom", "unchanged", "the input"),
        ("grey", "grey bloom threshold=140", "wrong-stage", "Grey"),
        ("blur blur", "blur", "wrong-filter", "other weights"),
        ("bloom intensity=0.5", "bloom", "gain", "0.50 times"),
    ],
)
def test_causes_for_any_steps(compare, first, second, causes, advice):
    result = compare(first, second)

    assert " ".join(result["causes"]) == causes
    assert advice in result["diagnosis"]


@pytest.mark.plain_only
def test_no_cause_for_what_none_explains(compare):
    result = compare("soft-bloom", "bloom")

    assert (result["same"], result["causes"], result["diagnosis"]) == (False, [], None)


def test_the_same_with_times_from_steps_or_a_file(compare, folder):
    (folder / "twice.recipe").write_text("flip\nflip\nblur\n")

    result = compare("blur", str(folder / "twice.recipe"))

    assert (result["same"], result["max_error"], result["first_difference"]) == (True, 0, None)
    assert (result["a"]["runs"], result["b"]["steps"]) == (2, "flip flip blur")
    a, b = (result[side]["kernel_ms"]["median"] for side in "ab")
    assert result["speed_up"] == pytest.approx(b / a)


def test_the_difference_is_measured_and_scaled_to_fit(cli, compare, folder):
    for name, weights in (("a", "luminosity"), ("b", "bt601")):
        cli("apply", folder / "in.png", folder / f"{name}.png", "grey", f"weights={weights}")
    result = compare("grey weights=luminosity", "grey", "--difference", folder / "d.png")
    a, b, drawn = (np.asarray(Image.open(folder / f"{n}.png").convert("L"), int) for n in "abd")
    error = np.abs(a - b)

    assert (result["max_error"], result["differing_pixels"]) == (error.max(), (error > 1).sum())
    assert (drawn == error * (255 // error.max())).all()
    assert compare("grey weights=luminosity", "grey", f"--tolerance={error.max()}")["same"]


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["blom", "blur"], 2, "bloom"),
        (["blur", "absent.recipe"], 1, "No such file"),
        (["blur", "blur", "--tolerance=256"], 2, "0..255"),
        (["blur", "grey", "--difference", "IN"], 2, "is an input"),
    ],
)
def test_refusals(cli, folder, words, status, message):
    done = cli(
        "compare", folder / "in.png", *(folder / "in.png" if w == "IN" else w for w in words)
    )

    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr


def test_deep_results_are_compared_unrounded_and_unclipped(cli, save_deep, tmp_path):
    def compare(levels, first, second):
        save_deep(levels, tmp_path / "deep.ppm")
        return json.loads(cli("compare", tmp_path / "deep.ppm", first, second, *options).stdout)

    options = ["--runs=1", "--json", "--tolerance=0", f"--difference={tmp_path}/difference.png"]
    source = photograph(40, 30) * 0.99
    assert compare(source, "flip blur", "blur flip")["same"]
    assert compare(source, "flip", "flip flip")["causes"] != []

    gain = tmp_path / "gain.cl"
    gain.write_text(GAIN)
    white = np.full((8, 8, 3), 255)
    result = compare(white, f"kernel file='{gain}' gain=4", f"kernel file='{gain}' gain=2")
    assert (result["same"], result["max_error"]) == (False, 510)
    assert result["first_difference"]["found"] == [1020] * 3
    assert np.all(np.asarray(Image.open(tmp_path / "difference.png").convert("L")) == 255)
