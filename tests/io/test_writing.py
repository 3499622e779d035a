# SPDX-License-Identifier: GPL-3.0-or-later
"""What is saved, as another program (Pillow) sees it."""

import io
import struct

import numpy as np
import pytest
from builders import display_p3, linear_grey, pillow, png, png_chunk, tiff
from PIL import Image, ImageCms, ImageOps, JpegImagePlugin
from samples import RAMP, RGB, RGBA, SAMPLES, jpeg

RICH, PLAIN = ["jpg", "png", "tif", "webp"], ["bmp", "ppm"]
ORIENTATION, X_RESOLUTION, Y_RESOLUTION, EXIF_IFD, GPS_IFD = 274, 282, 283, 0x8769, 0x8825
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
    assert (tags[X_RESOLUTION], tags[Y_RESOLUTION]) == (150, 300)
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
            image, io.BytesIO(profile), ImageCms.createProfile("sRGB")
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


def jpeg_with(marker, data):
    return PHOTO[:2] + struct.pack(">HH", marker, 2 + len(data)) + data + PHOTO[2:]


def test_captions_and_keywords_are_not_left_out_in_silence(batch):
    xmp = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"></x:xmpmeta>'
    iptc = b"\x1c\x02\x78\0\x03Sea"
    photoshop = b"Photoshop 3.0\08BIM\x04%c\0\0\0\0\0\x08" + iptc
    captioned = {
        "jpeg-xmp": jpeg_with(0xFFE1, b"http://ns.adobe.com/xap/1.0/\0" + xmp),
        "jpeg-iptc": jpeg_with(0xFFED, photoshop % 0x04),
        "png": png(RGB, after=png_chunk(b"iTXt", b"XML:com.adobe.xmp" + bytes(5) + xmp)),
        "png-plain": png(RGB, after=png_chunk(b"tEXt", b"XML:com.adobe.xmp\0" + xmp)),
        "png-raw": png(RGB, after=png_chunk(b"zTXt", b"Raw profile type iptc\0\0")),
        "tiff-xmp": tiff(RGB, 2, tags={700: xmp}),
        "tiff-iptc": tiff(RGB, 2, tags={33723: iptc}),
        "webp": pillow(RGB, "WEBP", xmp=xmp),
    }
    others = {
        "jpeg-guides": jpeg_with(0xFFED, photoshop % 0x08),
        "png-text": png(RGB, after=png_chunk(b"iTXt", b"XML")),
    }
    entries = batch.convert(captioned | others, "--format", "jpg")
    said = {name: "XMP or IPTC" in "".join(entry["remarks"]) for name, entry in entries.items()}
    assert said == {name: name in captioned for name in captioned | others}
    assert all(entry["ok"] for entry in entries.values())
    assert save(batch, captioned["jpeg-xmp"], "jpg", "--strip")[1] == []


@pytest.mark.parametrize("extension", ["bmp", "png"])
def test_resolution_in_metres_comes_back_whole(batch, extension):
    image, _ = save(batch, PHOTO, extension)
    assert image.info["dpi"] == pytest.approx((150, 300), abs=0.02)
    again, _ = save(batch, (batch.out / f"a.{extension}").read_bytes(), "tif")
    assert again.info["dpi"] == (150, 300)


def test_the_thumbnail_is_dropped(batch):
    thumbnail = b"\xff\xd8 a stale thumbnail \xff\xd9"
    first = struct.pack("<HHHI4sI", 1, 271, 2, 4, b"Abc\0", 26)
    second = struct.pack("<H" + "HHII" * 2 + "I", 2, 513, 4, 1, 56, 514, 4, 1, len(thumbnail), 0)
    image, _ = save(
        batch, jpeg(RAMP, exif=b"Exif\0\0II*\0\x08\0\0\0" + first + second + thumbnail), "jpg"
    )
    assert image.getexif()[271] == "Abc"
    assert thumbnail not in image.info["exif"]


def test_a_big_tiff_keeps_its_credits(batch):
    image, _ = save(batch, tiff(RGB, 2, ">", big=True, tags={33432: b"The owner\0"}), "jpg")
    assert image.getexif()[33432] == "The owner"


def test_a_turned_photo_is_not_turned_twice(batch):
    files = {name: sample.data for name, sample in SAMPLES.items() if "jpeg-turned" in name}
    assert len(batch.convert(files, "--format", "jpg", "--quality", "100")) == 8
    for name in files:
        shown = np.asarray(ImageOps.exif_transpose(Image.open(batch.out / f"{name}.jpg")), int)
        assert shown == pytest.approx(RGB[:2, :3], abs=6)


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


BANDED = np.random.default_rng(2).integers(0, 256, (300, 2051, 4), dtype="u1")


@pytest.mark.parametrize("extension", ["png", "tif"])
def test_joined_bands_are_lossless(batch, extension):
    assert (np.asarray(save(batch, pillow(BANDED, "TIFF"), extension)[0]) == BANDED).all()


@pytest.mark.parametrize(("quality", "subsampling"), [(89, 2), (90, 0)])
def test_joined_jpeg_bands_equal_one_pass(batch, quality, subsampling):
    image, _ = save(batch, pillow(BANDED[..., :3], "PPM"), "jpg", "--quality", str(quality))
    one_pass = jpeg(BANDED[..., :3], quality=quality, subsampling=subsampling)
    assert JpegImagePlugin.get_sampling(image) == subsampling
    assert image.tobytes() == Image.open(io.BytesIO(one_pass)).tobytes()
