# SPDX-License-Identifier: GPL-3.0-or-later
"""HEIC, AVIF, JPEG XL and OpenEXR, as other programs write and read them."""

import io
import struct

import numpy as np
import pytest
from builders import display_p3, pillow, png
from containers import Heif, box, exr, find_box, ispe, nclx, read_exr, tool
from optional import (
    ALPHA,
    BRANDS,
    BYTES,
    CROP,
    FADE,
    LIGHT,
    NOISE,
    ORIENTATION,
    PICTURES,
    RAMP,
    TURNED,
    boxed_jxl,
    brotli,
    coded,
    grid,
    heif,
    jxl,
    rgb_exr,
    tagged_heif,
)
from PIL import Image, ImageCms
from tagged import LATITUDE, PREVIEW_PIXELS, SERIAL, TAGGED, XMP

# What a value of 0.75 stands for, where 203 nits is 1.
HDR = {16: 983 / 203, 18: 1}


def convert(batch, files, kind, *options):
    """Each file's result, and the remarks on it."""
    entries = batch.convert(files, "--format", kind, *options)
    assert [entry["error"] for entry in entries.values()] == [None] * len(files)
    return [((batch.folder / e["output"]).read_bytes(), e["remarks"]) for e in entries.values()]


def opened(batch, data):
    return Image.open(io.BytesIO(convert(batch, {"in": data}, "png")[0][0]))


def light_of(batch, data):
    _, planes = read_exr(convert(batch, {"in": data}, "exr")[0][0])
    return np.dstack([planes[name] for name in "RGBYA" if name in planes])


def assert_near(image, expected, tolerance=4):
    actual = np.atleast_3d(image).astype(float)
    assert actual.shape == expected.shape
    assert np.abs(actual - expected).max() <= tolerance


def refusal(batch, data):
    return batch.convert({"in": data})["in"]["error"]


@pytest.mark.parametrize("brand", BRANDS)
def test_turns_and_mirrors_are_applied_once(batch, brand):
    files, expected = {}, []
    for turns in range(4):
        for axis in None, 0, 1:
            mirror = [] if axis is None else [box("imir", bytes([axis]))]
            file = tagged_heif(brand, box("irot", bytes([turns])), *mirror)
            files[f"{turns}-{axis}"] = file.finish()
            expected.append(np.flip(np.rot90(RAMP, turns), () if axis is None else axis))
    for (data, _), pixels in zip(convert(batch, files, "png"), expected, strict=True):
        image = Image.open(io.BytesIO(data))
        assert_near(image, pixels)
        assert image.getexif()[ORIENTATION] == 1


@pytest.mark.parametrize("brand", BRANDS)
def test_a_crop_comes_before_the_turn(batch, brand):
    file = heif(brand, CROP, box("irot", b"\1"))
    assert_near(opened(batch, file.finish()), np.rot90(RAMP[30:50, 10:50]), 6)


@pytest.mark.parametrize("brand", BRANDS)
def test_a_grid_is_one_picture(batch, brand):
    [(data, remarks)] = convert(batch, {"in": grid(brand).finish()}, "png")
    assert_near(Image.open(io.BytesIO(data)), np.vstack([RAMP, RAMP[::-1]])[:120, :90])
    assert remarks == []


@pytest.mark.parametrize("brand", BRANDS)
def test_alpha_is_straight(batch, brand):
    for file in heif(brand), heif(brand, picture="faded", prem=[2]):
        data = file.auxiliary(coded(brand, "fade"), ALPHA).finish()
        assert_near(opened(batch, data), np.dstack([RAMP, FADE]), 12)


def test_avif_may_list_the_properties_of_its_alpha_apart(batch):
    file = heif("avif").auxiliary(coded("avif", "fade"), ALPHA)
    file.links_apart = True
    assert file.finish().count(b"ipma") == 2
    assert_near(opened(batch, file.finish()), np.dstack([RAMP, FADE]), 12)


@pytest.mark.parametrize("brand", BRANDS)
def test_grey_and_deep_files_stay_so(batch, brand):
    files = {"grey": coded(brand, "fade"), "deep": coded(brand, "deep")}
    (grey, _), (deep, _) = convert(batch, files, "avif")
    assert find_box(grey, "pixi")[12:] == b"\1\x08"
    assert find_box(deep, "pixi")[12:] == b"\3" + bytes([10 if brand == "heic" else 12] * 3)
    assert_near(opened(batch, deep).convert("RGB"), RAMP, 6)


@pytest.mark.parametrize("transfer", HDR)
def test_hdr_has_its_white_at_203_nits(batch, transfer):
    space = {16: "PeQ", 18: "HLG"}[transfer]
    pixels = b"P6 64 64 65535\n" + PICTURES["three-quarters"].astype(">u2").tobytes()
    files = [Heif(b).picture(coded(b, "three-quarters"), nclx(9, transfer)) for b in BRANDS]
    command = f"cjxl -e 3 -d 0.1 -x color_space=RGB_D65_202_Rel_{space} in.ppm out.jxl"
    for data in [file.finish() for file in files] + [tool(command, in_ppm=pixels)]:
        assert light_of(batch, data) == pytest.approx(np.full((64, 64, 3), HDR[transfer]), 0.02)


def test_avif_of_constant_luminance_opens(batch):
    grey = png(PICTURES["three-quarters"])
    usual = tool("avifenc -s 10 --cicp 1/13/9 in.png out.avif", in_png=grey)
    codes = b"nclx\0\1\0\x0d\0"
    assert codes + b"\x09" in usual
    file = usual.replace(codes + b"\x09", codes + b"\x0a")
    assert_near(opened(batch, file).convert("RGB"), np.full((64, 64, 3), 191), 2)


def shown(image):
    profile = io.BytesIO(image.info["icc_profile"])
    return ImageCms.profileToProfile(image, profile, ImageCms.createProfile("sRGB"))


def test_a_colour_space_is_kept_however_it_is_declared(batch):
    tagged = pillow(Image.fromarray(RAMP), "PNG", icc_profile=display_p3())
    files = [jxl(RAMP, f"-d {distance}", in_png=tagged) for distance in (0, 0.1)]
    for brand in BRANDS:
        files.append(heif(brand, box("colr", b"prof", display_p3())).finish())
        files.append(Heif(brand).picture(coded(brand), nclx(12, 13)).finish())
    for kind in "avif", "jxl":
        files.append(convert(batch, {"tagged": tagged}, kind)[0][0])
    for data in files:
        image = opened(batch, data)
        assert_near(image, RAMP, 8)
        assert_near(shown(image), np.array(shown(Image.open(io.BytesIO(tagged)))), 24)


@pytest.mark.parametrize("brand", BRANDS)
def test_a_save_names_what_it_cannot_hold(batch, brand):
    grey = coded(brand, "fade")
    files = {
        "frames or pages": heif(brand).picture(coded(brand)).finish(),
        "gain map": heif(brand).auxiliary(grey, "urn:com:apple:photo:2020:aux:hdrgainmap").finish(),
        "depth map": heif(brand).auxiliary(grey, ALPHA.replace("alpha", "depth")).finish(),
        "masks": heif(brand).auxiliary(grey, "urn:com:apple:photo:2018:aux:matte").finish(),
        "video": heif(brand).finish() + box("mpvd", bytes(20)),
        "thumbnail": heif(brand).picture(coded(brand), thmb=[1]).finish(),
    }
    for name, (_, remarks) in zip(files, convert(batch, files, "png"), strict=True):
        named = [name in remark for remark in remarks if "not in this file" in remark]
        assert named == [True] * (name != "thumbnail")


@pytest.mark.parametrize("kind", ["png", "avif", "jxl", "exr"])
def test_metadata_is_kept_without_previews_and_the_position(batch, kind):
    files = {brand: tagged_heif(brand).finish() for brand in BRANDS} | {
        "boxes": boxed_jxl(box("Exif", bytes(4), TURNED), after=box("xml ", XMP)),
        "brotli": boxed_jxl(
            box("brob", b"xml ", brotli(XMP)), after=box("brob", b"Exif", brotli(bytes(4) + TURNED))
        ),
    }
    results = convert(batch, files, kind)
    assert all(remarks == ["The GPS position was left out."] for _, remarks in results)
    saved = {str(i): data for i, (data, _) in enumerate(results)}
    for data, _ in results + convert(batch, saved, "png", "--keep-location"):
        assert all(kept in data for kept in (b"The author", SERIAL, b"harbour"))
        assert not any(gone in data for gone in (LATITUDE, b"48,51", PREVIEW_PIXELS))
    assert opened(batch, results[-1][0]).size == (96, 64)


@pytest.mark.parametrize("kind", ["avif", "jxl", "exr"])
def test_a_save_names_the_iptc_data_that_it_leaves_out(batch, kind):
    [(_, remarks)] = convert(batch, {"in": TAGGED["jpeg"]}, kind)
    assert any("no room for the IPTC data" in remark for remark in remarks)


def test_jpeg_xl_is_turned_once(batch):
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    photo = pillow(Image.fromarray(RAMP), "JPEG", quality=98, subsampling=0, exif=exif)
    assert_near(opened(batch, tool("cjxl in.jpg out.jxl", in_jpg=photo)), np.rot90(RAMP, -1))


def test_an_animation_opens_at_its_first_frame(batch):
    first, second = (Image.fromarray(np.full((8, 8), level, "u1")) for level in (50, 200))
    film = tool(
        "cjxl in.gif out.jxl",
        in_gif=pillow(first, "GIF", save_all=True, append_images=[second], duration=100),
    )
    [(data, remarks)] = convert(batch, {"in": film}, "png")
    assert Image.open(io.BytesIO(data)).convert("L").getpixel((4, 4)) == 50
    assert "only the first" in remarks[0]
    assert "cut off" in refusal(batch, film[: len(film) // 2])


@pytest.mark.parametrize(
    "samples", [BYTES, BYTES[..., :1], BYTES[..., :2], NOISE[..., :3], NOISE[..., :1]]
)
def test_lossless_jpeg_xl_stays_lossless(batch, samples):
    source = jxl(samples)
    [(saved, _)] = convert(batch, {"in": source}, "jxl")
    before, after = (tool("djxl in.jxl out.png", in_jxl=data) for data in (source, saved))
    assert after[16:26] == before[16:26], "the size, the depth and the channels"
    assert after[after.index(b"IDAT") :] == before[before.index(b"IDAT") :]


def test_the_alpha_of_a_lossy_jpeg_xl_does_not_overshoot(batch):
    samples = NOISE.copy()
    samples[..., 3] = 65535 * (samples[..., 3] > 30000)
    alpha = light_of(batch, jxl(samples, "-m 1 -d 3"))[..., 3]
    assert (alpha.min(), alpha.max()) == (0, 1)


def test_jpeg_xl_holds_sixteen_bits_with_alpha(batch):
    [(saved, _)] = convert(batch, {"in": png(NOISE)}, "jxl", "--quality", "100")
    assert tool("djxl in.jxl out.pam", in_jxl=saved).endswith(NOISE.astype(">u2").tobytes())


@pytest.mark.parametrize(
    ("samples", "options"),
    [(BYTES, ""), (BYTES[..., :1], "-y 400"), (NOISE[..., :3], "-d 10"), (NOISE, "-d 12")],
)
def test_lossless_avif_stays_lossless(batch, samples, options):
    source = tool(f"avifenc -s 10 -l {options} in.png out.avif", in_png=png(samples))
    [(saved, _)] = convert(batch, {"in": source}, "avif")
    before, after = (tool("avifdec in.avif out.png", in_avif=data) for data in (source, saved))
    assert after[after.index(b"IDAT") :] == before[before.index(b"IDAT") :]


@pytest.mark.parametrize(("kind", "decoder"), [("avif", "avifdec"), ("jxl", "djxl")])
def test_quality_sets_the_size_and_spares_alpha(batch, kind, decoder):
    sizes = []
    for quality in "30", "90", "100":
        [(data, _)] = convert(batch, {"in": png(BYTES)}, kind, "--quality", quality)
        image = Image.open(io.BytesIO(tool(f"{decoder} in out.png", **{"in": data})))
        # Before 0.9, libjxl rounds alpha at low qualities.
        assert_near(image.getchannel("A"), BYTES[..., 3:], 8 * ((kind, quality) == ("jxl", "30")))
        sizes.append(len(data))
    assert sizes[0] < sizes[1] < sizes[2]
    assert_near(image, BYTES, 0)


@pytest.mark.parametrize("kind", ["f2", "f4"])
def test_every_compression_of_openexr(batch, kind):
    light = LIGHT.astype(kind)
    loss = dict.fromkeys(["none", "rle", "zip", "piz", "pxr24"], 1e-5)
    loss |= dict.fromkeys(["b44", "b44a", "dwaa", "dwab"], 0.05)
    files = {
        name: tool(f"exrmaketiled -m -t 40 24 -z {name} in.exr out.exr", in_exr=rgb_exr(light))
        for name in loss
    }
    for name, (data, _) in zip(files, convert(batch, files, "exr"), strict=True):
        planes = read_exr(data)[1]
        assert planes["R"].dtype == kind
        assert_near(np.dstack([planes[c] for c in "RGB"]), light, loss[name])


def test_openexr_shows_its_display_window(batch):
    file = rgb_exr(origin=(-6, 10), shown=(0, 0, 99, 49))
    expected = np.zeros((50, 100, 3))
    expected[10:, :90] = LIGHT[:40, 6:]
    assert_near(light_of(batch, file), expected, 0)
    assert_near(
        light_of(batch, tool("exrmaketiled -z dwaa in out.exr", **{"in": file})), expected, 0.05
    )


def test_openexr_has_grey_chroma_and_layers(batch):
    grey, none = np.full((32, 32), 2, "f2"), np.zeros((16, 16), "f2")
    assert_near(light_of(batch, exr({"Y": grey})), grey[..., None], 0)
    # Red is half as much again as the luminance, and green makes up for it.
    coloured = exr({"Y": grey, "RY": none + 0.5, "BY": none})
    assert_near(light_of(batch, coloured), np.full((32, 32, 3), [3, 1.703, 2]), 0.01)
    layers = rgb_exr(layer="View.Combined.", more={"View.AO.R": LIGHT[..., 2]})
    assert_near(light_of(batch, layers), LIGHT, 0)
    assert "layers" in convert(batch, {"in": layers}, "exr")[0][1][0]
    assert "no channels of colour" in refusal(batch, exr({"U": grey, "V": grey}))


def test_openexr_multiplies_colour_by_alpha(batch):
    light = np.array([[[0.25, 0.125, 0, 0.25], [0.001, 0, 0, 0], [np.nan, np.inf, -1, 1]]], "f2")
    cleaned = np.array([[light[0, 0], [0, 0, 0, 0], [0, 65504, -1, 1]]])
    assert_near(light_of(batch, rgb_exr(light)), cleaned, 0)
    assert opened(batch, rgb_exr(light)).convert("RGBA").getpixel((0, 0))[:2] == (255, 188)


def test_openexr_keeps_light_that_covers_nothing(batch):
    edge, flame, haze, nothing = [0.25, 0.25, 0, 0.5], [4, 2, 1, 0], [0.2158, 0, 0, 0], [0] * 4
    light = np.array([[edge, flame, haze, nothing]], "f2")
    assert_near(light_of(batch, rgb_exr(light))[..., :3], light[..., :3], 0.001)
    assert list(opened(batch, rgb_exr(light)).getchannel("A").getdata()) == [128, 255, 128, 0]
    assert "alpha was raised" in convert(batch, {"in": rgb_exr(light)}, "exr")[0][1][0]

    unfilled = light[:, 1:]
    assert_near(light_of(batch, rgb_exr(unfilled)), unfilled[..., :3], 0)
    bright_edge = np.array([[[4, 2, 1, 0.5], nothing]], "f2")
    assert_near(light_of(batch, rgb_exr(bright_edge)), bright_edge, 0)


def test_openexr_keeps_its_primaries_and_words(batch):
    primaries = (0.708, 0.292, 0.170, 0.797, 0.131, 0.046, 0.3127, 0.3290)
    file = rgb_exr(
        chromaticities=("chromaticities", struct.pack("<8f", *primaries)),
        comments=("string", b"At dawn"),
        owner=("string", b"The author"),
        preview=("preview", struct.pack("<II", 1, 1) + bytes(4)),
    )
    attributes, planes = read_exr(convert(batch, {"in": file}, "exr")[0][0])
    assert struct.unpack("<8f", attributes["chromaticities"]) == pytest.approx(primaries, abs=1e-3)
    assert (planes["R"] == LIGHT[..., 0]).all()
    assert attributes["comments"] == b"At dawn"
    assert b"The author" in attributes["xmp"]
    assert "preview" not in attributes


def test_light_above_white_passes_through_jpeg_xl(batch):
    for quality, tolerance in ("100", 1e-5), ("99", 0.1):
        [(data, _)] = convert(batch, {"in": rgb_exr()}, "jxl", "--quality", quality)
        assert_near(light_of(batch, data), LIGHT, tolerance)


@pytest.mark.parametrize("kind", ["png", "avif", "jxl", "exr"])
def test_a_save_names_the_light_that_it_clips(batch, kind):
    files = {"bright": rgb_exr(), "dim": rgb_exr(LIGHT / 4)}
    files["pq"] = Heif("avif").picture(coded("avif", "three-quarters"), nclx(9, 16)).finish()
    named = [["clipped" in remark for remark in said] for _, said in convert(batch, files, kind)]
    assert named == [[True] * (kind in ("png", "avif")), [], [True] * (kind != "exr")]


@pytest.mark.parametrize("kind", ["avif", "jxl", "exr"])
def test_stripping_leaves_nothing_and_a_foreign_file_is_kept(batch, kind):
    batch.write({f"out/in.{kind}": b"someone else's"})
    [(data, _)] = convert(batch, {"in": tagged_heif("heic").finish()}, kind, "--strip")
    assert not any(gone in data for gone in (b"The author", SERIAL, b"harbour", LATITUDE))
    assert (batch.out / f"in.{kind}~").read_bytes() == b"someone else's"


def test_a_file_is_refused_wherever_it_is_cut(batch):
    small = rgb_exr(LIGHT[:8, :8])
    wholes = [tagged_heif(brand).finish() for brand in BRANDS]
    wholes += [jxl(RAMP), jxl(RAMP, "-d 1"), boxed_jxl(box("xml ", XMP)), small]
    wholes += [tool(f"exrmaketiled -m -z {z} in out.exr", **{"in": small}) for z in ("zip", "dwaa")]
    files = {
        f"{i}-{length}": data[:length]
        for i, data in enumerate(wholes)
        for length in [*range(12, len(data), len(data) // 23), len(data) - 1]
    }
    files |= {
        brand: data[: data.index(b"mdat") - 4] for brand, data in zip(BRANDS, wholes, strict=False)
    }
    entries = batch.convert(files)
    assert {n: e["error"] for n, e in entries.items() if "cut off" not in str(e["error"])} == {}


def test_a_huge_picture_is_refused_from_its_header(batch):
    files = [coded(b).replace(ispe(96, 64), ispe(30000, 20000)) for b in BRANDS]
    files.append(rgb_exr(shown=(0, 0, 29999, 19999)))
    # A height and a width of 18 bits each, and defaults for the rest.
    size = 2 << 1 | 19999 << 3 | 2 << 24 | 29999 << 26 | 3 << 44
    files.append(b"\xff\x0a" + size.to_bytes(32, "little"))
    for data in files:
        assert "30000 × 20000" in refusal(batch, data).replace(",", "")


def test_heic_is_only_read(batch):
    entries = batch.convert({"photo.heic": coded("heic")})
    assert entries["photo.heic"]["output"] == "out/photo.png"
    result = batch.run("--format", "heic", "photo.heic")
    assert result.returncode == 2
    assert "only reads HEIC" in result.stderr
    assert ".avif" in result.stderr
