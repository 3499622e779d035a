# SPDX-License-Identifier: GPL-3.0-or-later
"""A small file of every variant that is read, with its pixels. The fuzzers start from these too."""

from typing import NamedTuple

import numpy as np
from builders import (
    ICC_TAG,
    bmp,
    bmp_rows,
    display_p3,
    grey_press,
    linear_grey,
    pack_bits,
    pillow,
    png,
    png_chunk,
    tiff,
)
from PIL import Image

SIZE = WIDTH, HEIGHT = 19, 7
FRAMES, CMYK, CLIPPED = "only the first", "CMYK", "clipped"

_random = np.random.default_rng(1)
RGBA = _random.integers(1, 256, (HEIGHT, WIDTH, 4), dtype="u1")
RGB, GREY, GREY_ALPHA = RGBA[..., :3], RGBA[..., :1], RGBA[..., :2]
PALETTE = _random.integers(0, 256, (16, 3), dtype="u1")
INDICES = RGBA[..., 0] % 16
PICTURE = PALETTE[INDICES]
RAMP = np.fromfunction(lambda y, x, c: 40 + 3 * x + 2 * y + 50 * c, RGB.shape).astype("u1")

# For each EXIF orientation, how an upright picture is stored.
STORED = {
    1: lambda upright: upright,
    2: np.fliplr,
    3: lambda upright: np.rot90(upright, 2),
    4: np.flipud,
    5: lambda upright: upright.swapaxes(0, 1),
    6: np.rot90,
    7: lambda upright: np.rot90(upright, 2).swapaxes(0, 1),
    8: lambda upright: np.rot90(upright, -1),
}


class Sample(NamedTuple):
    data: bytes
    pixels: np.ndarray  # grey, grey and alpha, RGB or RGBA
    tolerance: int = 0
    remark: str = ""


def widen(pixels):
    if pixels.shape[2] % 2:
        pixels = np.dstack([pixels, np.full(pixels.shape[:2], 255)])
    return (pixels[..., [0, 0, 0, 1]] if pixels.shape[2] == 2 else pixels).astype(int)


def deepen(pixels):
    """Sixteen bits that round to `pixels`, though their high bytes may be one less."""
    return (pixels.astype("u2") * 257 - 128).astype("u2")


def exif(tags):
    data = Image.Exif()
    data.update(tags)
    return data.tobytes()


def rows(samples, top_down=False):
    return bmp_rows([row.tobytes() for row in samples], top_down)


def bit_fields(fields, **options):
    """`fields` has a width and a shift for each channel."""
    tops = np.array([(1 << width) - 1 for width, _ in fields])
    shifts = np.array([shift for _, shift in fields])
    values = RGBA[..., : len(fields)] * tops // 255
    bits = 16 if (tops << shifts).max() < 1 << 16 else 32
    words = (values << shifts).sum(axis=2).astype(f"<u{bits // 8}")
    data = bmp(SIZE, bits, rows(words), **{"compression": 3, "masks": tops << shifts, **options})
    return Sample(data, np.rint(values * 255 / tops))


def run_lengths(bits):
    """Two rows: a run and a list; then a jump over one pixel, a run and an early end."""
    expected = widen(PALETTE[np.array([[0, 5, 5, 0, 0], [1, 1, 2, 3, 4]])])
    expected[0, [0, 3, 4]] = 0

    def code(*indices):
        values = np.array(indices)
        return PALETTE[values, ::-1].tobytes() if bits == 24 else pack_bits(values, bits)

    def run(index):
        return b"\2" + code(*[index] * (2 if bits == 4 else 1))

    listed = code(2, 3, 4) + bytes(len(code(2, 3, 4)) % 2)
    data = run(1) + b"\0\3" + listed + b"\0\0" + b"\0\2\1\0" + run(5) + b"\0\1"
    palette = PALETTE if bits < 24 else ()
    return Sample(bmp((5, 2), bits, data, 64, {8: 1, 4: 2, 24: 4}[bits], (), palette), expected)


def bmp_samples():
    for bits in (1, 2, 4, 8):
        palette = PALETTE[: 1 << bits]
        indices = INDICES % len(palette)
        data = bmp_rows([pack_bits(row, bits) for row in indices])
        for header in (12, 16, 40, 124):
            file = bmp(SIZE, bits, data, header, palette=palette)
            yield f"palette{bits}-{header}", Sample(file, palette[indices])

    bgr, bgrx = PICTURE[..., ::-1], np.dstack([PICTURE[..., ::-1], RGBA[..., 3]])
    masks = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)
    light = np.array([[[0, 1768, 8192, 4096], [-5, 20000, 0, 8192]]], "<i2")
    variants = {
        "24": bmp(SIZE, 24, rows(bgr)),
        "24-v5": bmp(SIZE, 24, rows(bgr), 124, profile=display_p3()),
        "24-unpadded-end": bmp(SIZE, 24, rows(bgr))[:-3],
        "top-down": bmp((WIDTH, -HEIGHT), 24, rows(bgr, True)),
        "32-spare-byte": bmp(SIZE, 32, rows(bgrx)),
        "32-fields": bmp(SIZE, 32, rows(bgrx), 40, 3, masks[:3]),
        "32-zero-alpha": bmp(SIZE, 32, rows(bgrx * np.uint8([1, 1, 1, 0])), 124, 3, masks),
        "png-inside": bmp(SIZE, 0, png(PICTURE), compression=5),
    }
    yield from ((name, Sample(data, PICTURE)) for name, data in variants.items())
    yield "jpeg-inside", Sample(bmp(SIZE, 0, jpeg(RAMP), compression=4), RAMP, 3)
    yield "555", bit_fields([(5, 10), (5, 5), (5, 0)], compression=0, masks=())
    yield "565", bit_fields([(5, 11), (6, 5), (5, 0)], palette=PALETTE)
    yield "4444", bit_fields([(4, 8), (4, 4), (4, 0), (4, 12)], header=56)
    yield "8888", bit_fields([(8, 24), (8, 16), (8, 8), (8, 0)], compression=6)
    yield "1010102", bit_fields([(10, 20), (10, 10), (10, 0), (2, 30)], header=108)
    levels = np.array([[[255, 128, 0, 128], [0, 255, 0, 255]]])
    yield "64", Sample(bmp((2, 1), 64, rows(light)), levels)
    yield from ((f"runs{bits}", run_lengths(bits)) for bits in (4, 8, 24))


def indexed():
    image = Image.fromarray(INDICES, "P")
    image.putpalette(PALETTE.tobytes())
    return image


def frames(kind, **options):
    others = [Image.fromarray(PICTURE[::-1])]
    data = pillow(PICTURE, kind, save_all=True, append_images=others, **options)
    return Sample(data, PICTURE, remark=FRAMES)


KEYED = np.dstack([PICTURE, 255 * (INDICES != 3)])


def png_samples():
    for channels in (1, 2, 3, 4):
        pixels = RGBA[..., :channels]
        yield f"8x{channels}", Sample(png(pixels), pixels)
        yield f"16x{channels}-interlaced", Sample(png(deepen(pixels), True), pixels)
    yield "palette", Sample(pillow(indexed(), "PNG", transparency=3), KEYED)
    bright = png(np.uint16([[[0], [38055], [65535]]]), before=png_chunk(b"cICP", b"\1\x10\0\1"))
    yield "pq", Sample(bright, np.array([[[0], [255], [255]]]), remark=CLIPPED)
    yield "animated", frames("PNG")
    yield "grey-profile", Sample(pillow(GREY[..., 0], "PNG", icc_profile=linear_grey()), GREY)
    yield "bad-profile", Sample(pillow(RGB, "PNG", icc_profile=bytes(200)), RGB, remark="profile")
    late_exif = png_chunk(b"eXIf", exif({274: 6})[6:])
    yield "turned", Sample(png(STORED[6](RGB), after=late_exif), RGB)


def jpeg(pixels, **options):
    return pillow(pixels, "JPEG", **{"quality": 100, "subsampling": 0, **options})


def jpeg_samples():
    inks = Image.new("CMYK", SIZE, (255, 0, 51, 0))
    cyan = Image.new("CMYK", SIZE, (255, 0, 0, 0))
    yield "baseline", Sample(jpeg(RAMP), RAMP, 3)
    yield "progressive-420", Sample(jpeg(RAMP, progressive=True, subsampling=2), RAMP, 4)
    yield "grey", Sample(jpeg(GREY[..., 0]), GREY, 2)
    yield "no-end-marker", Sample(jpeg(RAMP)[:-2], RAMP, 3)
    yield "film-appended", Sample(jpeg(RAMP) + b"ftypmp42", RAMP, 3)
    yield "stray-data", Sample(jpeg(RAMP)[:-2] + bytes(64) + b"\xff\xd9", RAMP, 3, "stray data")
    yield "bad-ending", Sample(jpeg(RAMP)[:-2] + b"\xff\xd8", RAMP, 3, "stray data")
    yield "cmyk", Sample(jpeg(inks), np.full(RGB.shape, (0, 255, 204)), 1, CMYK)
    yield "press", Sample(jpeg(cyan, icc_profile=grey_press()), np.full(RGB.shape, 119), 2, CMYK)
    yield "wrong-profile", Sample(jpeg(RAMP, icc_profile=grey_press()), RAMP, 3, "profile")
    yield "bad-exif", Sample(jpeg(RAMP, exif=b"Exif\0\0" + bytes(99)), RAMP, 3, "EXIF")
    upright = RGB[:2, :3]
    for number, store in STORED.items():
        yield f"turned{number}", Sample(jpeg(store(upright), exif=exif({274: number})), upright, 4)


def tiff_samples():
    straight = {338: [2]}
    halved = np.dstack([RGB // 2, np.full(RGB.shape[:2], 128)]).astype("u1")
    light = np.array([[[0, 0.2159, 1], [-1, 7, -np.inf]]])
    levels = np.array([[[0, 128, 255], [0, 255, 0]]])
    inks = np.full((2, 2, 4), (255, 0, 51, 0), "u1")
    for compression in ("raw", "tiff_lzw", "tiff_adobe_deflate", "packbits"):
        yield compression, Sample(pillow(RGBA, "TIFF", compression=compression), RGBA)
    yield "jpeg", Sample(pillow(RAMP, "TIFF", compression="jpeg", quality=100), RAMP, 3)
    yield "palette", Sample(pillow(indexed(), "TIFF"), PICTURE)
    yield "fax", Sample(pillow(INDICES > 7, "TIFF", compression="group4"), 255 * (GREY % 16 > 7))
    yield "pages", frames("TIFF")
    yield "tiles", Sample(tiff(RGBA, 2, tiled=True, tags=straight), RGBA)
    yield "planes-big", Sample(tiff(RGBA, 2, planar=True, big=True, tags=straight), RGBA)
    yield "16-motorola", Sample(tiff(deepen(RGB), 2, ">", True, True), RGB)
    yield "16-grey", Sample(tiff(deepen(GREY_ALPHA), 1, tags=straight), GREY_ALPHA)
    yield "signed", Sample(tiff((GREY.astype(int) - 128).astype("i1"), 1), GREY)
    yield "white-is-zero", Sample(tiff(255 - GREY, 0), GREY)
    for size in (2, 4, 8):
        yield f"float{8 * size}", Sample(tiff(light.astype(f"f{size}"), 2), levels, remark=CLIPPED)
    packed = tiff(
        np.uint8([[[0x00], [0x08], [0x00], [0xFF], [0xF0]]]), 1, tags={256: [3], 258: [12]}
    )
    alphas = np.array([[[1], [0.5], [0.1]]], "f4")
    veiled_light = np.dstack([alphas * 0.2] * 3 + [alphas])
    for planar in (False, True):
        data = tiff(veiled_light, 2, planar=planar, tags={338: [1]})
        yield (
            f"float-associated-{planar}",
            Sample(data, np.array([[[124, 255], [124, 128], [124, 26]]])),
        )
    linear = tiff(np.uint16([[[0], [14146], [65535]]]), 1, tags={ICC_TAG: linear_grey()})
    yield "16-linear", Sample(linear, np.array([[[0], [128], [255]]]))
    yield "32-bit", Sample(tiff(RGB.astype("u4") * 0x01010101, 2), RGB)
    yield "16-white-is-zero", Sample(tiff(65535 - deepen(GREY), 0), GREY)
    yield "16-turned", Sample(tiff(STORED[6](deepen(RGB)), 2, tags={274: [6]}), RGB)
    deep_inks = tiff(np.uint16([[[255, 0, 51, 0, 77]]]) * 257, 5, tags=straight)
    yield "16-cmyk", Sample(deep_inks, np.array([[[0, 255, 204, 77]]]), remark=CMYK)
    lab = np.array([[[50, 0, 0], [54.29, 80.81, 69.89], [29.57, 68.3, -112.03]]])
    lab = np.rint(lab * [655.35, 256, 256]).astype(int).astype("u2")
    yield "16-lab", Sample(tiff(lab, 8), np.array([[[119] * 3, [255, 0, 0], [0, 0, 255]]]), 1)
    yield "12-bit", Sample(packed, np.array([[[0], [128], [255]]]))
    colours = list(np.pad(PALETTE, ((0, 240), (0, 0))).T.flatten().astype(int) * 257)
    keyed = tiff(np.dstack([INDICES, RGBA[..., 3]]), 3, tags={320: colours, **straight})
    yield "palette-alpha", Sample(keyed, np.dstack([PICTURE, RGBA[..., 3]]))
    veiled = tiff(np.uint8([[[255, 0, 51, 0, 77]]]), 5, tags=straight)
    yield "cmyk-alpha", Sample(veiled, np.array([[[0, 255, 204, 77]]]), remark=CMYK)
    yield "ycbcr", Sample(pillow(Image.fromarray(RAMP).convert("YCbCr"), "TIFF"), RAMP, 3)
    yield "premultiplied", Sample(tiff(halved, 2, tags={338: [1]}), halved * [2, 2, 2, 1], 1)
    yield "selection", Sample(tiff(RGBA, 2, tags={338: [0]}), RGB)
    yield "cmyk", Sample(tiff(inks, 5), np.full((2, 2, 3), (0, 255, 204)), remark=CMYK)
    for number, store in STORED.items():
        yield f"turned{number}", Sample(tiff(store(RGB), 2, tags={274: [number]}), RGB)
    turned = indexed().transpose(Image.ROTATE_180)
    yield "palette-turned", Sample(pillow(turned, "TIFF", tiffinfo={274: 3}), PICTURE)


def webp_samples():
    yield "lossless", Sample(pillow(RGBA, "WEBP", lossless=True), RGBA)
    translucent = np.dstack([RAMP, RGBA[..., 3]])
    yield "lossy-alpha", Sample(pillow(translucent, "WEBP", quality=99), translucent, 5)
    yield "animated", frames("WEBP", lossless=True)
    yield "turned", Sample(pillow(STORED[8](RGB), "WEBP", lossless=True, exif=exif({274: 8})), RGB)


def gif_samples():
    yield "plain", Sample(pillow(indexed(), "GIF"), PICTURE)
    yield "transparent", Sample(pillow(indexed(), "GIF", transparency=3), KEYED)
    yield "no-trailer", Sample(pillow(indexed(), "GIF")[:-1], PICTURE)
    yield "animated", frames("GIF")


def pnm_samples():
    def text(samples, separator=" "):
        return (separator.join(map(str, samples.flat)) + "\n").encode()

    size, bits = b" # a comment\n%d\t%d\n" % SIZE, GREY % 2
    blanks = np.full_like(RGB, ord("\n"))
    yield "p1", Sample(b"P1" + size + text(bits, ""), 255 - 255 * bits)
    yield "p2", Sample(b"P2" + size + b"15\n" + text(INDICES), 17 * (GREY % 16))
    yield "p3", Sample(b"P3" + size + b"255\r\n" + text(RGB), RGB)
    yield "p4", Sample(b"P4" + size + np.packbits(bits, axis=1).tobytes(), 255 - 255 * bits)
    deep = deepen(GREY).astype(">u2").tobytes()
    yield "p5", Sample(b"P5" + size + b"65535\n" + deep, GREY)
    yield "p3-10-bit", Sample(b"P3" + size + b"1020\n" + text(4 * RGB.astype(int)), RGB)
    light = np.array([[[0, 0.2159, 1]], [[np.nan, 7, -np.inf]]])
    levels = np.array([[[0, 255, 0]], [[0, 128, 255]]])
    yield (
        "floats",
        Sample(b"PF\n1 2\n-1.0\n" + light.astype("<f4").tobytes(), levels, remark=CLIPPED),
    )
    greys = light[..., 1].astype(">f4").tobytes()
    yield "grey-floats", Sample(b"Pf\n1 2\n1\n" + greys, levels[..., 1:2], remark=CLIPPED)
    yield "p6-of-blanks", Sample(b"P6" + size + b"255\n" + blanks.tobytes(), blanks)
    yield "p6-twice", Sample(2 * pillow(RGB, "PPM"), RGB, remark=FRAMES)


SAMPLES = {
    f"{source.__name__.split('_')[0]}-{name}": sample
    for source in (
        bmp_samples,
        png_samples,
        jpeg_samples,
        tiff_samples,
        webp_samples,
        gif_samples,
        pnm_samples,
    )
    for name, sample in source()
}
