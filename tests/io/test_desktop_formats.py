# SPDX-License-Identifier: GPL-3.0-or-later
"""What Halation has no decoder for opens through GdkPixbuf, within the same limits."""

import struct

import numpy as np
import pytest
from builders import pillow, png
from PIL import Image
from samples import RGB, RGBA, widen

ICON = np.random.default_rng(1).integers(1, 256, (16, 16, 4), dtype="u1")
TGA = pillow(Image.fromarray(RGB), "TGA")
PACKED_TGA = pillow(Image.fromarray(RGBA), "TGA", compression="tga_rle")
ICO = pillow(Image.fromarray(ICON), "ICO", bitmap_format="bmp")
ORANGE = np.full((2, 3, 3), (255, 128, 0))


def svg(width, height, content='<rect width="3" height="2" fill="#ff8000"/>'):
    start = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
    return f"{start}{content}</svg>".encode()


OPENED = {
    "plain.tga": (TGA, RGB),
    "packed.TGA": (PACKED_TGA, RGBA),
    "icon.ico": (ICO, ICON),
    "drawing.svg": (svg(3, 2), ORANGE),
    "misnamed.png": (svg(3, 2), ORANGE),
    "portable.tga": (png(RGB), RGB),
}
REFUSED = {
    "huge.tga": (TGA[:12] + struct.pack("<HH", 30000, 20000) + TGA[16:] * 20, "too large", "TGA"),
    "vast.svg": (svg(30000, 20000), "30000 × 20000 pixels is too large", "SVG"),
    "cut.tga": (TGA[: len(TGA) // 2], "damaged", "TGA"),
    "cut-packed.tga": (PACKED_TGA[: len(PACKED_TGA) // 2], "damaged", "TGA"),
    "cut-icon.ico": (ICO[: len(ICO) // 2], "cut off", "ICO"),
    "cut-drawing.svg": (svg(3, 2)[:-9], "damaged", "SVG"),
    # GdkPixbuf would show the rows that are there.
    "ours.tga": (pillow(Image.fromarray(RGB), "JPEG")[:-20], "cut off", "JPEG"),
}


@pytest.fixture(scope="module")
def entries(module_batch):
    files = {name: data for name, (data, *_) in (OPENED | REFUSED).items()}
    return module_batch.convert(files, "--format", "png")


@pytest.mark.parametrize("name", OPENED)
def test_opening(module_batch, entries, name):
    assert (entries[name]["error"], entries[name]["remarks"]) == (None, [])
    image = Image.open(module_batch.folder / entries[name]["output"])
    assert np.array_equal(image.convert("RGBA"), widen(OPENED[name][1]))


@pytest.mark.parametrize("name", REFUSED)
def test_refusal(entries, name):
    _, cause, title = REFUSED[name]
    assert cause in entries[name]["error"]
    assert entries[name]["error"].endswith(f"Its format is {title}")


def test_a_drawing_does_not_bring_in_other_files(batch):
    batch.write({"private.png": png(RGB)})
    link = f'<image width="19" height="7" href="file://{batch.folder}/private.png"/>'
    assert batch.convert({"a.svg": svg(19, 7, link)})["a.svg"]["output"] == "out/a.png"
    assert not np.asarray(Image.open(batch.out / "a.png")).any()
