# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes files byte by byte, in the variants that no imaging library will write."""

import io
import struct
import zlib

import numpy as np
from PIL import Image

ICC_TAG = 34675


def pillow(image, kind, **options):
    stream = io.BytesIO()
    image = image if isinstance(image, Image.Image) else Image.fromarray(image)
    image.save(stream, kind, **options)
    return stream.getvalue()


def pack_bits(row, bits):
    return np.packbits(np.unpackbits(row.astype("u1")[:, None], axis=1)[:, 8 - bits :]).tobytes()


def bmp_rows(rows, top_down=False):
    return b"".join(row + bytes(-len(row) % 4) for row in (rows if top_down else rows[::-1]))


def bmp(size, bits, pixels, header=40, compression=0, masks=(), palette=(), profile=b""):
    if header == 12:
        info = struct.pack("<IHHHH", 12, *size, 1, bits)
    else:
        fields = (header, *size, 1, bits, compression, len(pixels), 0, 0, len(palette), 0)
        info = struct.pack(f"<IiiHHIIiiII{len(masks)}I", *fields, *masks)
        info = info[:header] if header < 40 else info.ljust(header, b"\0")
    info += b"".join(bytes(colour[2::-1]) + bytes(header != 12) for colour in palette)
    if profile:
        place = struct.pack("<II", len(info) + len(pixels), len(profile))
        info = info[:56] + b"DEBM" + info[60:112] + place + info[120:]
    offset = 14 + len(info)
    return b"BM" + struct.pack("<III", offset + len(pixels), 0, offset) + info + pixels + profile


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(samples, interlaced=False, size=None, before=b"", after=b""):
    height, width, channels = samples.shape
    adam7 = ["0088", "4088", "0448", "2044", "0224", "1022", "0112"]
    stored = samples.astype(samples.dtype.newbyteorder(">"))
    data = b""
    for x, y, across, down in (map(int, step) for step in (adam7 if interlaced else ["0011"])):
        data += b"".join(b"\0" + row.tobytes() for row in stored[y::down, x::across] if row.size)
    kind = (8 * samples.itemsize, [0, 4, 2, 6][channels - 1], 0, 0, interlaced)
    return (
        b"\x89PNG\r\n\x1a\n"
        + png_chunk(b"IHDR", struct.pack(">II5B", *(size or (width, height)), *kind))
        + before
        + png_chunk(b"IDAT", zlib.compress(data))
        + after
        + png_chunk(b"IEND", b"")
    )


def tiff(samples, photometric, order="<", planar=False, tiled=False, big=False, tags=None):
    """`tags` maps further tag numbers to lists of numbers, or to text or a profile."""
    height, width, channels = samples.shape
    stored = samples.astype(samples.dtype.newbyteorder(order))
    if tiled:
        stored = np.pad(stored, ((0, -height % 16), (0, -width % 16), (0, 0)))
    across, down = (16, 16) if tiled else (width, 4)
    blocks = [
        plane[y : y + down, x : x + across].astype(stored.dtype).tobytes()
        for plane in (stored.transpose(2, 0, 1) if planar else [stored])
        for y in range(0, height, down)
        for x in range(0, width, across)
    ]
    lengths = [len(block) for block in blocks]
    offsets = list(16 + np.cumsum([0, *lengths[:-1]]))
    entries = {
        256: [width],
        257: [height],
        258: [8 * samples.itemsize] * channels,
        262: [photometric],
        277: [channels],
        284: [1 + planar],
        339: [1 + "uif".index(samples.dtype.kind)] * channels,
        **({322: [16], 323: [16]} if tiled else {278: [down]}),
        **({324: offsets, 325: lengths} if tiled else {273: offsets, 279: lengths}),
        **(tags or {}),
    }
    word, word_size = ("Q", 8) if big else ("I", 4)
    body, directory = b"".join(blocks), b""
    for tag, values in sorted(entries.items()):
        is_text = isinstance(values, bytes)
        kind = 7 if tag == ICC_TAG else 2 if is_text else 4
        value = values if is_text else struct.pack(f"{order}{len(values)}I", *values)
        if len(value) > word_size:
            value, body = struct.pack(order + word, 16 + len(body)), body + value
        directory += struct.pack(f"{order}HH{word}", tag, kind, len(values))
        directory += value.ljust(word_size, b"\0")
    version = (43, 8, 0) if big else (42,)
    head = struct.pack(f"{order}{len(version)}H{word}", *version, 16 + len(body))
    count = struct.pack(order + ("Q" if big else "H"), len(entries))
    mark = b"II" if order == "<" else b"MM"
    return (mark + head).ljust(16, b"\0") + body + count + directory + bytes(word_size)


def _fixed(*values):
    return struct.pack(f">{len(values)}i", *(round(65536 * value) for value in values))


def _profile(kind, space, connection, tags):
    white = _fixed(0.9642, 1, 0.8249)
    tags = {b"wtpt": b"XYZ \0\0\0\0" + white, **tags}
    table, body = struct.pack(">I", len(tags)), b""
    for name, data in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    head = struct.pack(">III", 128 + len(table + body), 0, 0x02400000) + kind + space + connection
    head = (head + bytes(12) + b"acsp").ljust(68, b"\0") + white
    return head.ljust(128, b"\0") + table + body


def display_p3(linear=False):
    level = np.linspace(0, 1, 256)
    light = np.where(level <= 0.04045, level / 12.92, ((level + 0.055) / 1.055) ** 2.4)
    curve = b"curv" + struct.pack(">II", 0, 256) + np.rint(65535 * light).astype(">u2").tobytes()
    curve = b"curv" + bytes(8) if linear else curve
    primaries = {
        b"r": (0.5151, 0.2412, -0.0011),
        b"g": (0.2920, 0.6922, 0.0419),
        b"b": (0.1571, 0.0666, 0.7841),
    }
    tags = {name + b"XYZ": b"XYZ \0\0\0\0" + _fixed(*xyz) for name, xyz in primaries.items()}
    return _profile(b"mntr", b"RGB ", b"XYZ ", tags | {name + b"TRC": curve for name in primaries})


def linear_grey():
    return _profile(b"mntr", b"GRAY", b"XYZ ", {b"kTRC": b"curv" + bytes(8)})


def grey_press():
    """A CMYK profile in which cyan prints as a grey of L* = 50, where a guess would be cyan."""
    corners = [(0 if i & 1 else 128 if i & 8 else 255, 128, 128) for i in range(16)]
    table = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + _fixed(1, 0, 0, 0, 1, 0, 0, 0, 1)
    table += bytes(range(256)) * 4 + np.array(corners, "u1").tobytes() + bytes(range(256)) * 3
    return _profile(b"prtr", b"CMYK", b"Lab ", {b"A2B0": table})
