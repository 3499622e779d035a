# SPDX-License-Identifier: GPL-3.0-or-later
"""Depth, linear light and single channels, from file to file."""

import io
import os
import subprocess
import zlib

import numpy as np
import pytest
from builders import ICC_TAG, display_p3, linear_grey, pillow, png, png_chunk, tiff
from PIL import Image, ImageCms
from readers import read
from samples import GREY, RGB, SAMPLES, jpeg

WORDS = np.random.default_rng(3).integers(1, 65536, (9, 301, 4), dtype="u2")
EVERY_WORD = np.arange(65536, dtype="u2").reshape(256, 256, 1)
STRAIGHT, ASSOCIATED, ARTIST = {338: [2]}, {338: [1]}, {315: b"The artist\0"}
EXACT = 0x100  # Little CMS takes no short cuts
P3_TO_SRGB = np.array([[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]])
RED = b"""kernel void red (read_only image2d_t in, write_only image2d_t out) {
  int2 p = (int2) (get_global_id (0), get_global_id (1));
  float4 c = read_imagef (in, p);
  write_imagef (out, p, (float4) (c.y, 0, 0, 1));
}"""


def to_light(values):
    return np.where(values <= 0.04045, values / 12.92, ((abs(values) + 0.055) / 1.055) ** 2.4)


def to_srgb(light):
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * abs(light) ** (1 / 2.4) - 0.055)


def icc_chunk(profile):
    return png_chunk(b"iCCP", b"a\0\0" + zlib.compress(profile))


def as_tiff(samples, order="<", profile=None, tags=None, **layout):
    channels = samples.shape[2]
    own = ({} if channels % 2 else STRAIGHT) | ({ICC_TAG: profile} if profile else {})
    return tiff(samples, 1 if channels < 3 else 2, order, tags=own | (tags or {}), **layout)


def convert(batch, data, extension, *options, clips=False, **settings):
    entry = batch.convert({"a": data}, "--format", extension, *options, **settings)["a"]
    assert entry["error"] is None
    assert ["clipped" in remark for remark in entry["remarks"]] == [True] * clips
    return read(batch.out / f"a.{extension}")


def as_seen(path):
    """In sRGB, as a viewer that honours profiles shows an 8-bit file."""
    image = Image.open(path)
    if profile := image.info.get("icc_profile"):
        srgb = ImageCms.createProfile("sRGB")
        image = ImageCms.profileToProfile(image, io.BytesIO(profile), srgb, 0, "RGB", flags=EXACT)
    return np.asarray(image.convert("RGB"), int)


@pytest.mark.parametrize("extension", ["png", "tif"])
def test_sixteen_bits_come_through_a_flip_bit_for_bit(batch, extension):
    cases = {}
    for channels in (1, 2, 3, 4):
        words = WORDS[..., :channels]
        linear = linear_grey() if channels < 3 else display_p3(linear=True)
        cases[f"png{channels}"] = png(words, interlaced=channels % 2), words, None
        cases[f"motorola{channels}"] = as_tiff(words, ">", tags=ARTIST), words, None
        cases[f"linear{channels}"] = as_tiff(words, "<", linear, planar=True), words, linear
    cases["p3"] = png(WORDS, before=icc_chunk(display_p3())), WORDS, display_p3()
    cases["every"] = as_tiff(EVERY_WORD, "<", linear_grey(), tiled=True), EVERY_WORD, linear_grey()

    files = {name: data for name, (data, _, _) in cases.items()}
    entries = batch.convert(files, "--format", extension, steps="flip")
    for name, (_, words, profile) in cases.items():
        stored = read(batch.out / f"{name}.{extension}")
        assert np.array_equal(stored.samples, words[:, ::-1]), name
        assert (stored.profile, entries[name]["remarks"]) == (profile, []), name


@pytest.mark.parametrize("extension", ["png", "tif", "ppm"])
def test_deep_bands_join_up(batch, extension):
    words = np.random.default_rng(4).integers(0, 65536, (150, 2051, 3), dtype="u2")
    data = as_tiff(words, tags=ARTIST if extension == "tif" else None)
    assert np.array_equal(convert(batch, data, extension).samples, words)


@pytest.mark.parametrize("kind", ["f2", "f4", "f8"])
def test_floats_stay_linear_and_unclipped(batch, kind):
    light = np.array([[[0, 0.18, 1], [-0.25, 16, 5000], [1e-6, np.nan, np.inf]]], kind)
    stored = convert(batch, as_tiff(light, ">", tags=ARTIST), "tif", steps="flip")
    assert stored.profile is None
    finite = np.nan_to_num(light.astype("f4"), posinf=65504)
    assert stored.samples == pytest.approx(finite[:, ::-1], rel=1e-5)


def test_integer_files_encode_light_and_clip_it(batch):
    light = np.array([[[0.001, 0.18, 1], [-0.25, 16, 0.5]]], "f4")
    stored = convert(batch, as_tiff(light), "png", clips=True)
    assert stored.samples == pytest.approx(65535 * to_srgb(light.clip(0, 1)), abs=0.6)


def test_associated_alpha_is_divided_out_before_the_curve(batch):
    alpha = np.array([[[1], [0.5], [0.1]]], "f4")
    data = tiff(np.dstack([0.2 * alpha] * 3 + [alpha]), 2, tags=ASSOCIATED)
    assert (convert(batch, data, "png", "--depth", "8").samples[..., :3] == 124).all()
    assert convert(batch, data, "tif").samples[0, 2] == pytest.approx([0.2, 0.2, 0.2, 0.1])


@pytest.mark.parametrize(
    ("extension", "options"),
    [
        ("png", ["--depth", "8"]),
        ("png", ["--depth", "8", "--strip"]),
        ("bmp", []),
        ("webp", ["--quality", "100"]),
    ],
)
def test_a_linear_file_keeps_its_darkest_levels(batch, extension, options):
    levels = np.arange(64).reshape(1, 64, 1).repeat(3, axis=2)
    words = np.rint(65535 * to_light(levels / 255)).astype("u2")
    data = as_tiff(words, profile=display_p3(linear=True))
    assert batch.convert({"a": data}, "--format", extension, *options)["a"]["ok"]
    assert abs(as_seen(batch.out / f"a.{extension}") - levels).max() <= 1
    assert len(np.unique(Image.open(batch.out / f"a.{extension}"))) == 64


def test_a_wide_gamut_keeps_its_meaning_at_every_depth(batch):
    words = np.uint16([[[50000, 30000, 15000]]])
    light = to_light(words / 65535)
    data = png(words, before=icc_chunk(display_p3()))
    stripped = convert(batch, data, "png", "--strip")
    assert stripped.profile is None
    assert stripped.samples == pytest.approx(65535 * to_srgb(light @ P3_TO_SRGB.T), abs=40)
    stripped = convert(batch, data, "tif", "--strip", "--depth", "float")
    assert stripped.samples == pytest.approx(light @ P3_TO_SRGB.T, abs=5e-4)

    assert convert(batch, data, "tif", "--depth", "float").samples == pytest.approx(light, rel=1e-4)
    convert(batch, (batch.out / "a.tif").read_bytes(), "png", "--depth", "8")
    assert as_seen(batch.out / "a.png") == pytest.approx(255 * to_srgb(stripped.samples), abs=1.5)


@pytest.mark.parametrize(
    ("codes", "values", "nits"),
    [
        (b"\1\x10\0\1", [0.508078, 0.580689, 0.751827, 1], [100, 203, 1000, 10000]),
        (b"\1\x10\0\0", [4096 / 65535, 36653 / 65535, 60160 / 65535], [0, 203, 10000]),
        (b"\1\x12\0\1", [0, 0.75, 1], [0, 203, 1000]),
    ],
)
def test_hdr_keeps_its_light_above_white(batch, codes, values, nits):
    words = np.rint(65535 * np.array(values)).astype("u2").reshape(1, -1, 1)
    data, light = png(words, before=png_chunk(b"cICP", codes)), np.array(nits) / 203
    stored = convert(batch, data, "tif", "--depth", "float")
    assert stored.samples[0, :, 0] == pytest.approx(light, rel=2e-3, abs=1e-6)
    stored = convert(batch, data, "png", clips=True)
    assert stored.profile is None
    assert stored.samples[0, :, 0] / 65535 == pytest.approx(to_srgb(light.clip(0, 1)), abs=1e-3)


def test_erased_deep_pixels_cannot_be_recovered(batch):
    words = np.uint16([[[9, 9, 9, 0], [9, 9, 9, 1]]])
    assert convert(batch, png(words), "png").samples.tolist() == [[[0] * 4, [9, 9, 9, 1]]]
    assert not convert(batch, png(words), "tif", "--depth", "float").samples[0, 0].any()
    assert not convert(batch, png(words[..., 2:] * 100), "png", "--depth", "8").samples.any()


def test_a_deep_picture_is_flattened_at_its_depth(batch):
    data = png(np.uint16([[[1000, 2000, 3000, 13107]]]))
    stored = convert(batch, data, "ppm", "--background", "ff0000")
    assert stored.samples.tolist() == [[[52628, 400, 600]]]


@pytest.mark.parametrize("extension", ["png", "tif", "jpg"])
def test_grey_stays_one_channel_while_it_is_grey(batch, extension):
    files = {
        "scan": pillow(GREY[..., 0], "TIFF"),
        "jpeg": jpeg(GREY[..., 0]),
        "palette": pillow(GREY[..., 0], "BMP"),
        "profile": pillow(GREY[..., 0], "PNG", icc_profile=linear_grey()),
        "gamma": png(GREY, before=png_chunk(b"gAMA", (100000).to_bytes(4, "big"))),
        "rgb": png(GREY.repeat(3, axis=2)),
    }
    batch.convert(files, "--format", extension, "--quality", "100", steps="flip")
    for name in files:
        path = batch.out / f"{name}.{extension}"
        assert Image.open(path).mode == ("RGB" if name == "rgb" else "L")
        stored = np.asarray(Image.open(path).convert("L"), int)
        assert abs(stored - GREY[:, ::-1, 0]).max() <= 2 * ("jp" in path.name)
        shown = 255 * to_srgb(stored / 255) if name in ("profile", "gamma") else stored
        assert abs(as_seen(path)[..., 1] - shown).max() <= 2, name


def test_a_grey_that_gains_colour_gets_three_channels(batch):
    veiled = png(np.uint8([[[100, 128]]]))
    batch.convert({"a": veiled}, "--format", "jpg", "--background", "red")
    assert Image.open(batch.out / "a.jpg").getpixel((0, 0)) == pytest.approx((177, 50, 50), abs=2)
    batch.write({"red.cl": RED})
    stored = convert(batch, png(GREY), "png", steps="kernel file=red.cl", path="tuned")
    assert np.array_equal(stored.samples, GREY * [1, 0, 0])
    assert convert(batch, png(GREY), "png", "--depth", "8").samples.shape[2] == 3


def test_asking_for_depth_keeps_the_steps_from_rounding(batch):
    data = png(np.uint8([[[0, 0, 0], [1, 1, 1]]]))
    stored = convert(batch, data, "png", "--depth", "16", steps="resize width=1 filter=area")
    assert stored.samples == pytest.approx(128.5, abs=0.5)


def test_a_depth_that_the_format_lacks_is_named(batch):
    files = {"a.png": png(WORDS[..., :3]), "b.bmp": SAMPLES["bmp-24"].data}
    entries = batch.convert(files, "--depth", "float")
    assert [entry["remarks"] for entry in entries.values()] == [
        ["PNG is not saved with 32-bit floats, so this file has 16-bit integers."],
        ["BMP is not saved with 32-bit floats, so this file has 8-bit integers."],
    ]
    result = batch.run("a.png", "--depth", "12")
    assert (result.returncode, "8, 16 or float, not “12”" in result.stderr) == (2, True)


def test_stages_are_as_deep_as_the_result(tmp_path):
    (tmp_path / "a.png").write_bytes(png(RGB))
    words = "apply a.png b.tif flip --depth float --stages stages --path reference"
    command = [os.environ["HALATION_CLI"], *words.split()]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stderr == b""
    (stage,) = (tmp_path / "stages").iterdir()
    assert np.array_equal(read(stage).samples, 257 * RGB[:, ::-1].astype(int))
    assert read(tmp_path / "b.tif").samples == pytest.approx(to_light(RGB[:, ::-1] / 255), rel=1e-5)
