# SPDX-License-Identifier: GPL-3.0-or-later
"""Every variant opens to the right pixels, and what cannot be opened is refused in clear words."""

import struct

import numpy as np
import pytest
from builders import bmp, png, tiff
from PIL import Image
from samples import FRAMES, PALETTE, RGB, SAMPLES, SIZE, widen

JPEG, PNG, GIF = (SAMPLES[name].data for name in ("jpeg-baseline", "png-8x3", "gif-plain"))
WEBP, LZW = SAMPLES["webp-lossless"].data, SAMPLES["tiff-tiff_lzw"].data
LOSSY = SAMPLES["tiff-jpeg"].data
FRAME = JPEG.index(b"\xff\xc0")


def patch(data, offset, new):
    return data[:offset] + new + data[offset + len(new) :]


def canon_raw():
    """Its first directory, straight after its mark, is a preview that looks like any picture."""
    data = tiff(RGB, 2)
    return patch(data, 4, b"\x10\0\0\0CR\2\0\0\0\0\0" + data[int.from_bytes(data[4:8], "little") :])


REFUSED = {
    "wide-bmp": (bmp((32769, 1), 24, b""), "32769 × 1 pixels is too large"),
    "deep-bmp": (bmp((1, -(2**31)), 24, b""), "1 × 2147483648 pixels is too large"),
    "huge-png": (png(RGB, size=(16385, 16384)), "16385 × 16384 pixels is too large"),
    "huge-jpeg": (patch(JPEG, FRAME + 5, struct.pack(">HH", 20000, 20000)), "too large"),
    "huger-jpeg": (patch(JPEG, FRAME + 5, b"\xff" * 4), "65535 × 65535 pixels is too large"),
    "huge-gif": (patch(GIF, 6, b"\xff" * 4), "65535 × 65535 pixels is too large"),
    "huge-tiff": (tiff(RGB, 2, tags={256: [40000]}), "40000 × 7 pixels is too large"),
    "huge-pnm": (b"P5 1 99999999999999999999 255 ", "too large"),
    "hollow-bmp": (bmp((16384, 16384), 24, b""), "cut off"),
    "hollow-jpeg": (patch(JPEG, FRAME + 5, struct.pack(">HH", 16000, 16000)), "damaged"),
    "empty-bmp": (bmp((0, 5), 24, b""), "empty"),
    "huffman-bmp": (bmp(SIZE, 1, bytes(99), 64, 3, palette=PALETTE[:2]), "Huffman"),
    "7-bit-bmp": (bmp(SIZE, 7, bytes(999)), "at a depth of 7"),
    "gappy-bmp": (bmp(SIZE, 16, bytes(999), 40, 3, (0x500, 0xF0, 0xF)), "mask has gaps"),
    "bare-bmp": (bmp(SIZE, 8, bytes(999)), "palette is missing"),
    "overrun-bmp": (bmp(SIZE, 8, b"\x63\0\0\1", 40, 1, palette=PALETTE), "longer than its row"),
    "flipped-png": (patch(PNG, len(PNG) - 40, b"?"), "damaged"),
    "12-bit-jpeg": (patch(JPEG, FRAME + 4, b"\x0c"), "JPEG file is not supported"),
    "holed-jpeg": (JPEG[:-60] + JPEG[-2:], "damaged"),
    "garbled-tiff": (patch(LZW, 20, b"\xff" * 99), "damaged"),
    "holed-tiff": (patch(LOSSY, LOSSY.index(b"\xff\xda") + 30, b"\xff\xd9"), "damaged"),
    "2000-tiff": (tiff(RGB, 2, tags={259: [34712]}), "compression type 34712"),
    "raw-tiff": (tiff(RGB, 2, tags={254: [1], 330: [8]}), "raw file"),
    "mosaic-tiff": (tiff(RGB[..., :1], 32803), "raw file"),
    "canon-tiff": (canon_raw(), "raw file"),
    "sony.arw": (tiff(RGB, 2, tags={257: []}), "raw file"),
    "nikon.NEF": (tiff(RGB, 2), "raw file; develop it"),
    "phase-one.iiq": (tiff(RGB, 2), "raw file"),
    "canon.cr3": (b"\0\0\0\x18ftypcrx \0\0\0\1crx isom" + bytes(99), "raw file"),
    "fuji": (b"FUJIFILMCCD-RAW 0201" + bytes(99), "raw file"),
    "olympus": (b"IIRO\x08\0\0\0" + bytes(99), "raw file"),
    "panasonic": (b"IIU\0\x18\0\0\0" + bytes(99), "raw file"),
    "named-otherwise.jpg": (PNG[:99], "Its format is PNG"),
    "paper.png": (b"%PDF-1.4\n", "PDF document"),
    "24-bit-tiff": (tiff(RGB, 2, tags={258: [24] * 3}), "TIFF file is not supported"),
    "garbled-webp": (patch(WEBP, 26, b"\xff" * 99), "damaged"),
    "loud-pnm": (b"P2 1 1 15 16\n", "out of range"),
    "wordy-pnm": (b"P3 1 1 255 red\n", "number was expected"),
}

CUTS = {
    f"{name}-{tenths}": (name, sample.data[: len(sample.data) * tenths // 10])
    for name, sample in SAMPLES.items()
    for tenths in (5, 7, 9)
}


@pytest.fixture(scope="module")
def entries(module_batch):
    files = {name: sample.data for name, sample in SAMPLES.items()}
    files |= {name: data for name, (data, _) in REFUSED.items()}
    files |= {name: data for name, (_, data) in CUTS.items()}
    return module_batch.convert(files, "--format", "png", "--depth", "8")


def difference(folder, name, expected):
    actual = np.asarray(Image.open(folder / f"{name}.png").convert("RGBA")).astype(int)
    expected = widen(expected)
    assert actual.shape == expected.shape
    visible = (actual[..., 3] > 0) | (expected[..., 3] > 0)
    return abs(actual - expected)[visible].max()


@pytest.mark.both_builds
@pytest.mark.parametrize("name", SAMPLES)
def test_variant(module_batch, entries, name):
    sample, entry = SAMPLES[name], entries[name]
    assert entry["error"] is None
    assert difference(module_batch.out, name, sample.pixels) <= sample.tolerance
    remarks = [remark for remark in entry["remarks"] if "not in this file" not in remark]
    assert [sample.remark in remark for remark in remarks] == [True] * bool(sample.remark)
    assert (remarks != entry["remarks"]) == (sample.remark == FRAMES or "film" in name)


@pytest.mark.parametrize("name", REFUSED)
def test_refusal(module_batch, entries, name):
    assert entries[name]["error"].startswith(f"Cannot open “{name}”: ")
    assert REFUSED[name][1] in entries[name]["error"]
    assert not (module_batch.out / f"{name}.png").exists()


@pytest.mark.parametrize("kind", ["bmp", "png", "jpeg", "tiff", "webp", "gif", "pnm"])
def test_a_cut_file_is_refused_unless_no_pixel_is_lost(module_batch, entries, kind):
    refusals = 0
    for name, (whole, _) in CUTS.items():
        if name.startswith(kind) and entries[name]["ok"]:
            sample = SAMPLES[whole]
            assert difference(module_batch.out, name, sample.pixels) <= sample.tolerance, name
        elif name.startswith(kind):
            assert "cut off" in entries[name]["error"]
            refusals += 1
    assert refusals > 0


def test_the_extension_does_not_matter(batch):
    assert batch.convert({"a.bmp": PNG}, "--format", "png")["a.bmp"]["ok"]
    assert difference(batch.out, "a", RGB) == 0
