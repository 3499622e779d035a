# SPDX-License-Identifier: GPL-3.0-or-later
"""What is saved, as another program (Pillow) sees it."""

import io
import struct

import numpy as np
import pytest
from builders import bmp, display_p3, linear_grey, pillow, png_chunk, tiff
from PIL import Image, ImageCms, ImageOps, JpegImagePlugin
from samples import RAMP, RGB, RGBA, SAMPLES, jpeg
from tagged import ASCII, EXIF_IFD, GPS_IFD, INTEROP_IFD, LONG, SHORT, Block, exif_marker, jpeg_with

RICH, PLAIN = ["jpg", "png", "tif", "webp"], ["bmp", "ppm"]
ORIENTATION, X_RESOLUTION, Y_RESOLUTION = 274, 282, 283
CREDITS = {271: "Maker", 272: "Model 1", 306: "2020:01:02 03:04:05", 33432: "(c) The owner"}
TAKEN, PIXELS_ACROSS, LATITUDE_SIDE = 0x9003, 0xA002, 1
ORANGE_IN_P3, ORANGE_IN_SRGB = (200, 120, 60), (213, 115, 42)


def camera_exif():
    data = Image.Exif()
    data.update({**CREDITS, ORIENTATION: 6, GPS_IFD: {LATITUDE_SIDE: "N"}})
    data[EXIF_IFD] = {TAKEN: "2019:12:31 23:59:58", PIXELS_ACROSS: 19}
    return data.tobytes()


def assert_camera_tags(image):
    tags = image.getexif()
    assert {tag: tags[tag] for tag in CREDITS} == CREDITS
    assert tags[ORIENTATION] == 1
    assert tags.get_ifd(EXIF_IFD)[TAKEN] == "2019:12:31 23:59:58"
    assert tags.get_ifd(EXIF_IFD)[PIXELS_ACROSS] == image.width == 7
    assert tags.get_ifd(GPS_IFD)[LATITUDE_SIDE] == "N"
    dpi = image.info.get("dpi") or (tags[X_RESOLUTION], tags[Y_RESOLUTION])
    assert dpi == pytest.approx((150, 300), abs=0.02)
    assert image.info["icc_profile"] == display_p3()


PHOTO = jpeg(RAMP, exif=camera_exif(), icc_profile=display_p3(), dpi=(300, 150))


def save(batch, data, extension, *options, **settings):
    entry = batch.convert({"a": data}, "--format", extension, *options, **settings)["a"]
    assert entry["error"] is None
    return Image.open(io.BytesIO((batch.out / f"a.{extension}").read_bytes())), entry["remarks"]


def as_seen(image):
    """The first pixel in sRGB, as a viewer that honours profiles shows it."""
    if profile := image.info.get("icc_profile"):
        image = ImageCms.profileToProfile(
            image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
        )
    return image.getpixel((0, 0))


@pytest.mark.parametrize("extension", RICH)
def test_metadata_survives_there_and_back(batch, extension):
    image, remarks = save(batch, PHOTO, extension)
    assert_camera_tags(image)
    assert remarks == []
    again, remarks = save(batch, (batch.out / f"a.{extension}").read_bytes(), "jpg")
    assert_camera_tags(again)
    assert again.info["jfif_density"] == (150, 300)
    assert remarks == []


@pytest.mark.parametrize("extension", RICH)
def test_strip_leaves_nothing(batch, extension):
    image, remarks = save(batch, PHOTO, extension, "--strip")
    assert not {*CREDITS, EXIF_IFD, GPS_IFD, X_RESOLUTION} & set(image.getexif())
    assert not image.info.get("icc_profile")
    assert remarks == []


@pytest.mark.parametrize("extension", ["bmp", "png"])
def test_resolution_in_metres_comes_back_whole(batch, extension):
    image, _ = save(batch, PHOTO, extension)
    assert image.info["dpi"] == pytest.approx((150, 300), abs=0.02)
    again, _ = save(batch, (batch.out / f"a.{extension}").read_bytes(), "tif")
    assert again.info["dpi"] == (150, 300)


def test_a_big_tiff_keeps_its_credits(batch):
    image, _ = save(batch, tiff(RGB, 2, ">", big=True, tags={33432: b"The owner\0"}), "jpg")
    assert image.getexif()[33432] == "The owner"


def test_a_turned_photo_is_not_turned_twice(batch):
    files = {name: sample.data for name, sample in SAMPLES.items() if "jpeg-turned" in name}
    assert len(batch.convert(files, "--format", "jpg", "--quality", "100")) == 8
    for name in files:
        shown = np.asarray(ImageOps.exif_transpose(Image.open(batch.out / f"{name}.jpg")), int)
        assert shown == pytest.approx(RGB[:2, :3], abs=6)


@pytest.mark.plain_only
@pytest.mark.parametrize(
    ("extension", "options"), [*((name, []) for name in RICH + PLAIN), ("png", ["--strip"])]
)
def test_display_p3_looks_the_same_in_any_viewer(batch, extension, options):
    photo = jpeg(Image.new("RGB", (8, 8), ORANGE_IN_P3), icc_profile=display_p3())
    image, remarks = save(batch, photo, extension, "--quality", "100", *options, steps="flip")
    assert as_seen(image) == pytest.approx(ORANGE_IN_SRGB, abs=3)
    assert any("converted to sRGB" in remark for remark in remarks) == (extension in PLAIN)


@pytest.mark.parametrize("extension", ["png", "bmp"])
def test_a_grey_profile_is_honoured(batch, extension):
    photo = pillow(Image.new("L", (2, 2), 55), "PNG", icc_profile=linear_grey())
    assert as_seen(save(batch, photo, extension)[0]) == pytest.approx((128,) * 3, abs=1)


def declared(*chunks, colour=(100, 100, 100)):
    data = pillow(Image.new("RGB", (2, 2), colour), "PNG")
    return data[:33] + b"".join(png_chunk(*chunk) for chunk in chunks) + data[33:]


def marked_adobe_rgb():
    block = Block()
    rules = block.directory({1: (ASCII, b"R03\0")})
    photo = block.directory({0xA001: (SHORT, 0xFFFF), INTEROP_IFD: (LONG, rules)})
    marker = exif_marker(block.finish({EXIF_IFD: (LONG, photo)}))
    return jpeg_with(marker, pixels=Image.new("RGB", (8, 8), (110, 160, 80)), quality=100)


def calibrated_bmp():
    data = bmp((1, 1), 24, bytes([100] * 4), 108)
    ends = [round(value * 2**30) for value in (0.64, 0.33, 0.03, 0.3, 0.6, 0.1, 0.15, 0.06, 0.79)]
    return data[:74] + struct.pack("<12I", *ends, *[round(1.8 * 65536)] * 3) + data[122:]


GAMMA_18, GAMMA_22 = ((b"gAMA", struct.pack(">I", value)) for value in (55556, 45455))
P3 = (0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06)
CHROMATICITIES = (b"cHRM", struct.pack(">8I", *(round(value * 1e5) for value in P3)))
# Each with the sRGB colour that it stands for.
DECLARED = {
    "gamma": (declared(GAMMA_18), (119,) * 3),
    "gamma-of-srgb": (declared(GAMMA_22), (100,) * 3),
    "srgb-first": (declared(GAMMA_18, (b"sRGB", b"\0")), (100,) * 3),
    "chromaticities": (declared(CHROMATICITIES, colour=ORANGE_IN_P3), ORANGE_IN_SRGB),
    "codes": (declared(GAMMA_18, (b"cICP", b"\x0c\x0d\0\1"), colour=ORANGE_IN_P3), ORANGE_IN_SRGB),
    "linear-codes": (declared((b"cICP", b"\1\x08\0\1"), colour=(55,) * 3), (128,) * 3),
    "pq-white": (declared((b"cICP", b"\x09\x10\0\1"), colour=(148,) * 3), (255,) * 3),
    "hlg-half": (declared((b"cICP", b"\x09\x12\0\1"), colour=(128,) * 3), (137,) * 3),
    "camera-mark": (marked_adobe_rgb(), (79, 161, 73)),
    "bmp": (calibrated_bmp(), (119,) * 3),
    "tiff": (
        pillow(Image.new("RGB", (2, 2), ORANGE_IN_P3), "TIFF", tiffinfo={318: P3[:2], 319: P3[2:]}),
        ORANGE_IN_SRGB,
    ),
}


@pytest.mark.parametrize("extension", ["png", "bmp"])
def test_a_colour_space_counts_however_it_is_declared(batch, extension):
    batch.convert({name: data for name, (data, _) in DECLARED.items()}, "--format", extension)
    for name, (data, colour) in DECLARED.items():
        image = Image.open(batch.out / f"{name}.{extension}")
        assert as_seen(image) == pytest.approx(colour, abs=2), name
        if extension == "png" and not name.startswith(("pq", "hlg")):
            assert image.getpixel((0, 0)) == Image.open(io.BytesIO(data)).getpixel((0, 0))


@pytest.mark.parametrize("extension", ["png", "tif", "webp"])
def test_what_was_erased_cannot_be_recovered(batch, extension):
    erased = RGBA.copy()
    erased[2:5, :, 3] = 0
    pixels = np.asarray(save(batch, pillow(erased, "PNG"), extension, "--quality", "100")[0])
    erased[2:5] = 0
    assert (pixels == erased).all()


@pytest.mark.parametrize("extension", ["jpg", "bmp"])
def test_the_background_looks_as_it_was_named(batch, extension):
    clear = pillow(Image.new("RGBA", (8, 8), (1, 2, 3, 0)), "PNG", icc_profile=display_p3())
    image, _ = save(batch, clear, extension, "--background", bytes(ORANGE_IN_SRGB).hex())
    assert as_seen(image) == pytest.approx(ORANGE_IN_SRGB, abs=3)
    result = batch.run("a", "--background", "whte")
    assert (result.returncode, "“whte”" in result.stderr) == (2, True)


def test_an_srgb_profile_changes_no_pixel(batch):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    image, remarks = save(batch, pillow(RGB, "PNG", icc_profile=srgb), "bmp")
    assert (np.asarray(image) == RGB).all()
    assert remarks == []


@pytest.mark.parametrize("extension", ["jpg", *PLAIN])
def test_lost_alpha_is_remarked_on(batch, extension):
    (remark,) = save(batch, pillow(RGBA, "PNG"), extension)[1]
    assert "flattened onto black" in remark


def test_lost_exif_is_remarked_on(batch):
    (remark,) = save(batch, jpeg(RAMP, exif=camera_exif()), "bmp")[1]
    assert "EXIF" in remark


def test_bmp_has_the_header_that_course_code_expects(batch):
    save(batch, pillow(RGB[:2, :1], "PNG"), "bmp")
    header = struct.pack("<IIIIiiHHII16x", 62, 0, 54, 40, 1, 2, 1, 24, 0, 8)
    rows = bytes([*RGB[1, 0, ::-1], 0, *RGB[0, 0, ::-1], 0])
    assert (batch.out / "a.bmp").read_bytes() == b"BM" + header + rows


BANDED = np.random.default_rng(2).integers(1, 256, (300, 2051, 4), dtype="u1")


@pytest.mark.plain_only
@pytest.mark.parametrize("extension", ["png", "tif"])
def test_joined_bands_are_lossless(batch, extension):
    assert (np.asarray(save(batch, pillow(BANDED, "TIFF"), extension)[0]) == BANDED).all()


@pytest.mark.parametrize(("quality", "subsampling"), [(89, 2), (90, 0)])
def test_joined_jpeg_bands_equal_one_pass(batch, quality, subsampling):
    image, _ = save(batch, pillow(BANDED[..., :3], "PPM"), "jpg", "--quality", str(quality))
    one_pass = jpeg(BANDED[..., :3], quality=quality, subsampling=subsampling)
    assert JpegImagePlugin.get_sampling(image) == subsampling
    assert image.tobytes() == Image.open(io.BytesIO(one_pass)).tobytes()
