# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads the samples of the deep files that Halation writes, which Pillow would cut to 8 bits."""

import io
import struct
import zlib
from typing import NamedTuple

import numpy as np
from builders import ICC_TAG
from PIL import TiffImagePlugin


class Stored(NamedTuple):
    samples: np.ndarray  # rows, columns and channels
    profile: bytes | None = None


def undo_paeth(rows, step):
    """Takes a whole diagonal at a time, since a pixel needs those to its left and above."""
    height, width = len(rows), rows.shape[1] // step
    out = np.pad(rows.reshape(height, width, step).astype(int), ((1, 0), (1, 0), (0, 0)))
    for total in range(2, height + width + 1):
        y = np.arange(max(1, total - width), min(height, total - 1) + 1)
        x = total - y
        near = np.array([out[y, x - 1], out[y - 1, x], out[y - 1, x - 1]])
        best = abs(near[0] + near[1] - near[2] - near).argmin(axis=0)
        out[y, x] = (out[y, x] + best.choose(near)) % 256
    return out[1:, 1:].astype("u1")


def read_png(data):
    chunks, at = {}, 8
    while at < len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        chunks[kind] = chunks.get(kind, b"") + data[at + 8 : at + 8 + length]
        at += 12 + length
    _, height, bits, colour = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    rows = np.frombuffer(zlib.decompress(chunks[b"IDAT"]), "u1").reshape(height, -1)
    assert (rows[:, 0] == 4).all()
    assert b"cICP" not in chunks
    step = {0: 1, 4: 2, 2: 3, 6: 4}[colour] * bits // 8
    samples = undo_paeth(rows[:, 1:], step).view(f">u{bits // 8}").astype(f"u{bits // 8}")
    profile = chunks.get(b"iCCP")
    return Stored(samples, profile and zlib.decompress(profile.split(b"\0\0", 1)[1]))


def read_tiff(data):
    tags = TiffImagePlugin.ImageFileDirectory_v2(data[:8])
    stream = io.BytesIO(data)
    stream.seek(tags.next)
    tags.load(stream)
    height, width, channels, size = tags[257], tags[256], tags[277], tags[258][0] // 8
    places = zip(tags[273], tags[279], strict=True)
    strips = b"".join(zlib.decompress(data[at : at + length]) for at, length in places)
    kind = "u1" if size == 4 else f"{'<' if data[:2] == b'II' else '>'}u{size}"
    samples = np.frombuffer(strips, kind).reshape(height, -1, channels)
    samples = samples.cumsum(axis=1, dtype=kind[-2:])
    if size == 4:
        assert (tags[317], set(tags[339])) == (3, {3})
        samples = samples.reshape(height, 4, -1).swapaxes(1, 2).copy().view(">f4").astype("f4")
    return Stored(samples.reshape(height, width, channels), tags.get(ICC_TAG))


def read_ppm(data):
    _, size, top, pixels = data.split(b"\n", 3)
    width, height = map(int, size.split())
    kind = {b"255": "u1", b"65535": ">u2"}[top]
    return Stored(np.frombuffer(pixels, kind).reshape(height, width, 3).astype(kind[-2:]))


def read(path):
    return {".png": read_png, ".tif": read_tiff, ".ppm": read_ppm}[path.suffix](path.read_bytes())
