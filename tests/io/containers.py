# SPDX-License-Identifier: GPL-3.0-or-later
"""HEIC, AVIF, JPEG XL and OpenEXR files. Their own tools compress; the rest is built here."""

import struct
import subprocess
import tempfile
import zlib
from pathlib import Path

import numpy as np


def tool(command, **files):
    """Runs a command among `files`, as in in_png=…, and returns the file that it calls out.*."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name.replace("_", ".")).write_bytes(data)
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
        return next(Path(folder).glob("out.*")).read_bytes()


def box(kind, *parts):
    data = b"".join(parts)
    return struct.pack(">I4s", 8 + len(data), kind.encode()) + data


def full_box(kind, *parts, version=0, flags=0):
    return box(kind, struct.pack(">I", version << 24 | flags), *parts)


def find_box(data, kind):
    start = data.index(kind.encode()) - 4
    return data[start : start + int.from_bytes(data[start : start + 4], "big")]


def ispe(width, height):
    return full_box("ispe", struct.pack(">II", width, height))


def nclx(primaries, transfer):
    return box("colr", b"nclx", struct.pack(">HHHB", primaries, transfer, 6, 0x80))


class Heif:
    """Items are numbered from 1, and the first is the main picture."""

    def __init__(self, brand):
        self.brand, self.items, self.references = brand, [], []
        self.links_apart = False  # against the standard

    def add(self, kind, data, *properties, content=b"", **references):
        self.items.append((kind, data, properties, content))
        for name, targets in references.items():
            numbers = [len(self.items), len(targets), *targets]
            self.references.append(box(name, struct.pack(f">{len(numbers)}H", *numbers)))
        return self

    def picture(self, coded, *properties, **references):
        """Takes the pixels of `coded`, a file of one item."""
        kind, setup = ("av01", "av1C") if self.brand == "avif" else ("hvc1", "hvcC")
        own = [find_box(coded, name) for name in (setup, "ispe")]
        return self.add(kind, find_box(coded, "mdat")[8:], *own, *properties, **references)

    def auxiliary(self, coded, name):
        return self.picture(coded, full_box("auxC", name.encode() + b"\0"), auxl=[1])

    def head(self, offset):
        places, names, links, properties = [], [], [], []
        for number, (kind, data, own, content) in enumerate(self.items, 1):
            places.append(struct.pack(">HHHII", number, 0, 1, offset, len(data)))
            name = struct.pack(">HH4sx", number, 0, kind.encode()) + content
            names.append(full_box("infe", name, version=2))
            essential = [p[4:8] in b"av1C hvcC irot imir clap" for p in own]
            indices = [len(properties) + i + 1 | flag << 7 for i, flag in enumerate(essential)]
            links.append(struct.pack(">HB", number, len(own)) + bytes(indices))
            properties += own
            offset += len(data)
        count = struct.pack(">H", len(self.items))
        groups = [[link] for link in links] if self.links_apart else [links]
        lists = [full_box("ipma", struct.pack(">I", len(group)), *group) for group in groups]
        return box("ftyp", self.brand.encode(), bytes(4), b"mif1", self.brand.encode()) + full_box(
            "meta",
            full_box("hdlr", bytes(4), b"pict", bytes(13)),
            full_box("pitm", b"\0\1"),
            full_box("iloc", b"\x44\0", count, *places),
            full_box("iinf", count, *names),
            full_box("iref", *self.references) if self.references else b"",
            box("iprp", box("ipco", *properties), *lists),
        )

    def finish(self):
        return self.head(len(self.head(0)) + 8) + box("mdat", *(item[1] for item in self.items))


def exr(channels, origin=(0, 0), shown=None, **attributes):
    """Uncompressed. A channel of half the size is subsampled; attributes are (type, bytes)."""
    height, width = max(plane.shape for plane in channels.values())
    left, top = origin
    window = (left, top, left + width - 1, top + height - 1)
    planes = [(name, plane, width // plane.shape[1]) for name, plane in sorted(channels.items())]
    listing = b"".join(
        name.encode() + struct.pack("<xi4xii", plane.itemsize // 2, step, step)
        for name, plane, step in planes
    )
    attributes |= {
        "channels": ("chlist", listing + b"\0"),
        "compression": ("compression", b"\0"),
        "dataWindow": ("box2i", struct.pack("<4i", *window)),
        "displayWindow": ("box2i", struct.pack("<4i", *(shown or window))),
        "lineOrder": ("lineOrder", b"\0"),
        "pixelAspectRatio": ("float", struct.pack("<f", 1)),
        "screenWindowCenter": ("v2f", bytes(8)),
        "screenWindowWidth": ("float", struct.pack("<f", 1)),
    }
    head = b"\x76\x2f\x31\x01\2\0\0\0"
    for name, (kind, value) in attributes.items():
        head += f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value
    table, chunks = b"", b""
    for y in range(height):
        row = b"".join(plane[y // step].tobytes() for _, plane, step in planes if y % step == 0)
        table += struct.pack("<Q", len(head) + 1 + 8 * height + len(chunks))
        chunks += struct.pack("<ii", top + y, len(row)) + row
    return head + b"\0" + table + chunks


def read_exr(data):
    """The attributes and the channels of a file as Halation writes it."""
    attributes, rest = {}, data[8:]
    while rest[0]:
        name, _, rest = rest.split(b"\0", 2)
        end = 4 + int.from_bytes(rest[:4], "little")
        attributes[name.decode()], rest = rest[4:end], rest[end:]
    names, kind = attributes["channels"][:-1:18].decode(), f"<f{2 * attributes['channels'][2]}"
    width, height = (side + 1 for side in struct.unpack("<8xii", attributes["dataWindow"]))
    stride, samples = width * len(names) * np.dtype(kind).itemsize, b""
    for (offset,) in struct.iter_unpack("<Q", rest[1 : 1 + 8 * -(-height // 16)]):
        y, length = struct.unpack_from("<ii", data, offset)
        chunk = data[offset + 8 : offset + 8 + length]
        if length < stride * min(16, height - y):
            steps = np.frombuffer(zlib.decompress(chunk), "u1").astype(int) - 128
            chunk = (steps.cumsum() + 128).astype("u1").reshape(2, -1).T.tobytes()
        samples += chunk
    planes = np.frombuffer(samples, kind).reshape(height, len(names), width)
    return attributes, {name: planes[:, i] for i, name in enumerate(names)}
