# SPDX-License-Identifier: GPL-3.0-or-later
"""Sample files in HEIC, AVIF, JPEG XL and OpenEXR. Fuzzers start from these too."""

import struct
from functools import cache

import numpy as np
from builders import png
from containers import Heif, box, exr, ispe, nclx, tool
from tagged import SHORT, XMP, camera_block

ORIENTATION = 274
RAMP = np.fromfunction(lambda y, x, c: 30 + (2 - c) * x + c * y + 20 * c, (64, 96, 3)).astype("u1")
FADE = np.broadcast_to(np.linspace(64, 255, 96).astype("u1")[:, None], (64, 96, 1))
NOISE = np.random.default_rng(1).integers(1, 65536, (16, 24, 4), dtype="u2")
BYTES = (NOISE >> 8 | 1).astype("u1")
LIGHT = (4 * (RAMP / 255) ** 2).astype("f2")
PICTURES = {
    "ramp": RAMP,
    "upturned": RAMP[::-1],
    "fade": FADE,
    "faded": (RAMP * (FADE / 255)).round().astype("u1"),
    "deep": RAMP.astype("u2") * 257,
    "three-quarters": np.full((64, 64, 3), 49152, "u2"),
}
BRANDS = ["heic", "avif"]
ALPHA = "urn:mpeg:mpegB:cicp:systems:auxiliary:alpha"
CROP = box("clap", struct.pack(">8i", 40, 1, 20, 1, -18, 1, 8, 1))
TURNED = camera_block(first={ORIENTATION: (SHORT, 6)})


@cache
def coded(brand, picture="ramp"):
    command = {
        "heic": "heif-enc -q 90 -p preset=ultrafast -b 10 in.png -o out.heic",
        "avif": "avifenc -s 10 --min 0 --max 0 in.png out.avif" + " -y 400" * (picture == "fade"),
    }
    return tool(command[brand], in_png=png(PICTURES[picture]))


def heif(brand, *properties, picture="ramp", **references):
    return Heif(brand).picture(coded(brand, picture), nclx(1, 13), *properties, **references)


def tagged_heif(brand, *properties):
    file = heif(brand, *properties).add("Exif", b"\0\0\0\6Exif\0\0" + TURNED, cdsc=[1])
    return file.add("mime", XMP, content=b"application/rdf+xml\0", cdsc=[1])


def jxl(samples, options="-d 0", **files):
    return tool(f"cjxl -e 3 {options} in.png out.jxl", **({"in_png": png(samples)} | files))


def brotli(data):
    """One block that is stored as it is, and an empty last one."""
    return ((len(data) - 1) << 4 | 1 << 20).to_bytes(3, "little") + data + b"\3"


def boxed_jxl(*before, after=b""):
    head = box("JXL ", b"\r\n\x87\n") + box("ftyp", b"jxl \0\0\0\0jxl ")
    return head + b"".join(before) + box("jxlc", jxl(RAMP)) + after


def rgb_exr(light=LIGHT, layer="", more=None, **settings):
    channels = {layer + name: light[..., i] for i, name in enumerate("RGBA"[: light.shape[2]])}
    return exr(channels | (more or {}), **settings)


def grid(brand):
    layout = struct.pack(">4B2H", 0, 0, 1, 0, 90, 120)
    file = Heif(brand).add("grid", layout, ispe(90, 120), nclx(1, 13), dimg=[2, 3])
    return file.picture(coded(brand), nclx(1, 13)).picture(coded(brand, "upturned"), nclx(1, 13))


def seeds():
    for brand in BRANDS:
        yield tagged_heif(brand, CROP, box("irot", b"\1"), box("imir", b"\0")).finish()
        yield grid(brand).finish() + box("mpvd", bytes(20))
        translucent = heif(brand, picture="deep").auxiliary(coded(brand, "fade"), ALPHA)
        translucent.links_apart = brand == "avif"
        yield translucent.finish()
    yield jxl(NOISE)
    yield jxl(BYTES, "-d 1")
    yield boxed_jxl(box("Exif", bytes(4), TURNED), after=box("brob", b"xml ", brotli(XMP)))
    small = rgb_exr(BYTES[:8, :8].astype("f2") / 255, owner=("string", b"The author"))
    yield small
    yield rgb_exr(LIGHT[:4, :6].astype("f4"), layer="Combined.", origin=(-2, 1), shown=(0, 0, 7, 7))
    for compression in ("zip", "piz", "dwaa"):
        yield tool(f"exrmaketiled -m -t 4 4 -z {compression} in.exr out.exr", in_exr=small)
