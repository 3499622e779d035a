# SPDX-License-Identifier: GPL-3.0-or-later
"""Photos with every kind of metadata, in each place where a format keeps it. Fuzzers start here."""

import base64
import hashlib
import struct
import zlib

from builders import pillow, png, png_chunk, tiff
from samples import RAMP, RGB, jpeg

MAKE, ARTIST, EXIF_IFD, GPS_IFD, MAKER_NOTE, INTEROP_IFD = 271, 315, 0x8769, 0x8825, 0x927C, 0xA005
ASCII, SHORT, LONG, RATIONAL, UNDEFINED = 2, 3, 4, 5, 7
XMP_PREFIX = b"http://ns.adobe.com/xap/1.0/\0"

PREVIEW = jpeg(RGB)
PREVIEW_PIXELS = PREVIEW[-60:-20]
LATITUDE = struct.pack("<6I", 48, 1, 51, 1, 2960, 100)
SERIAL = b"serial 12345678\0"


class Block:
    """A little-endian EXIF block, built from the inside out."""

    def __init__(self):
        self.data = bytearray(b"II*\0\0\0\0\0")

    def add(self, data):
        self.data += bytes(len(self.data) % 2) + data
        return len(self.data) - len(data)

    def entries(self, tags, following=0):
        """A tag's value is its bytes, or a count and the offset at which they already are."""
        table = struct.pack("<H", len(tags))
        for tag, (kind, value) in sorted(tags.items()):
            if isinstance(value, int):
                value = (1, value)
            elif isinstance(value, bytes):
                inline = int.from_bytes(value[:4], "little")
                count = len(value) // (8 if kind == RATIONAL else 1)
                value = (count, self.add(value) if len(value) > 4 else inline)
            table += struct.pack("<HHII", tag, kind, *value)
        return table + struct.pack("<I", following)

    def directory(self, tags, following=0):
        return self.add(self.entries(tags, following))

    def finish(self, tags, following=0):
        self.data[4:8] = struct.pack("<I", self.directory(tags, following))
        return bytes(self.data)


def camera_block(make=b"Maker\0", first=None, photo=None):
    """The maker note counts its offsets from the block's start, and holds a preview."""
    block = Block()
    block.add(bytes(300))
    start = len(block.data)
    serial = start + 2 + 4 * 12 + 4
    preview = serial + len(SERIAL)
    note = {
        1: (ASCII, (len(SERIAL), serial)),
        0x88: (LONG, preview),
        0x89: (LONG, len(PREVIEW)),
        0x100: (LONG, 7),
    }
    note = block.entries(note) + SERIAL + PREVIEW
    block.add(note)
    thumbnail = {513: (LONG, block.add(PREVIEW)), 514: (LONG, len(PREVIEW))}
    photo = {MAKER_NOTE: (UNDEFINED, (len(note), start)), **(photo or {})}
    tags = {
        MAKE: (ASCII, make),
        ARTIST: (ASCII, b"The author\0"),
        EXIF_IFD: (LONG, block.directory(photo)),
        GPS_IFD: (LONG, block.directory({1: (ASCII, b"N\0"), 2: (RATIONAL, LATITUDE)})),
    }
    return block.finish(tags | (first or {}), block.directory(thumbnail))


def xmp(properties):
    spaces = {
        "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
        "dc": "http://purl.org/dc/elements/1.1/",
        "xmp": "http://ns.adobe.com/xap/1.0/",
        "xmpGImg": "http://ns.adobe.com/xap/1.0/g/img/",
        "xmpNote": "http://ns.adobe.com/xmp/note/",
        "exif": "http://ns.adobe.com/exif/1.0/",
        "tiff": "http://ns.adobe.com/tiff/1.0/",
        "GCamera": "http://ns.google.com/photos/1.0/camera/",
        "hdrgm": "http://ns.adobe.com/hdr-gain-map/1.0/",
        "own": "http://example.org/own/",
    }
    names = " ".join(f'xmlns:{name}="{uri}"' for name, uri in spaces.items() if name != "rdf")
    return (
        f'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="{spaces["rdf"]}">'
        f'<rdf:Description rdf:about="" {names}>{properties}</rdf:Description>'
        "</rdf:RDF></x:xmpmeta>"
    ).encode()


KEYWORDS = "<dc:subject><rdf:Bag><rdf:li>harbour</rdf:li></rdf:Bag></dc:subject>"
PREVIEW_TEXT = base64.b64encode(PREVIEW).decode()
XMP = xmp(
    f"{KEYWORDS}<xmp:Rating>4</xmp:Rating><own:Setting>kept</own:Setting>"
    "<exif:GPSLatitude>48,51.49N</exif:GPSLatitude><own:GpsLongtitude>2.2945</own:GpsLongtitude>"
    '<xmp:Thumbnails><rdf:Alt><rdf:li rdf:parseType="Resource">'
    f"<xmpGImg:image>{PREVIEW_TEXT}</xmpGImg:image></rdf:li></rdf:Alt></xmp:Thumbnails>"
    f"<own:Picture>{PREVIEW_TEXT}</own:Picture><GCamera:MotionPhoto>1</GCamera:MotionPhoto>"
    "<hdrgm:Version>1.0</hdrgm:Version>"
)


def dataset(number, value):
    return struct.pack(">BBBH", 0x1C, 2, number, len(value)) + value


def resource(number, value):
    return b"8BIM" + struct.pack(">HHI", number, 0, len(value)) + value + bytes(len(value) % 2)


CAPTION = dataset(120, b"A caption")
IPTC = CAPTION + dataset(202, b"raw preview")
RESOURCES = resource(1028, IPTC) + resource(1036, bytes(28) + PREVIEW)


def marker(code, data):
    return struct.pack(">BBH", 0xFF, code, 2 + len(data)) + data


def jpeg_with(*markers, pixels=RAMP, **options):
    plain = jpeg(pixels, **options)
    return plain[:2] + b"".join(markers) + plain[2:]


def exif_marker(block):
    return marker(0xE1, b"Exif\0\0" + block)


def extended_xmp(standard, extension):
    digest = hashlib.md5(extension).hexdigest().upper()
    standard += f"<xmpNote:HasExtendedXMP>{digest}</xmpNote:HasExtendedXMP>"
    markers = marker(0xE1, XMP_PREFIX + xmp(standard))
    for at in range(0, len(extension), 65000):
        head = b"http://ns.adobe.com/xmp/extension/\0" + digest.encode()
        head += struct.pack(">II", len(extension), at)
        markers += marker(0xE1, head + extension[at : at + 65000])
    return markers


def raw_profile(name, data):
    text = f"\n{name}\n{len(data):8}\n{data.hex()}\n".encode()
    return png_chunk(b"zTXt", f"Raw profile type {name}\0\0".encode() + zlib.compress(text))


def tiff_with_block():
    """The block is the start of the file, and a new first directory describes the pixels."""
    block = Block()
    block.data = bytearray(camera_block())
    first = int.from_bytes(block.data[4:8], "little")
    kept = [struct.unpack_from("<HHII", block.data, first + 2 + 12 * i) for i in range(4)]
    height, width, _ = RGB.shape
    shorts = {256: width, 257: height, 258: 8, 262: 2, 277: 3}
    tags = {tag: (SHORT, value) for tag, value in shorts.items()}
    tags |= {273: (LONG, block.add(RGB.tobytes())), 279: (LONG, RGB.size)}
    tags |= {700: (1, XMP), 33723: (UNDEFINED, IPTC), 34377: (1, RESOURCES)}
    return block.finish(tags | {tag: (kind, (count, at)) for tag, kind, count, at in kept})


def gif_with(extensions):
    plain = pillow(RGB, "GIF")
    return plain[:-1] + extensions + plain[-1:]


TAGGED = {
    "jpeg": jpeg_with(
        exif_marker(camera_block()),
        marker(0xE1, XMP_PREFIX + XMP),
        marker(0xED, b"Photoshop 3.0\0" + RESOURCES),
    ),
    "png": png(
        RGB,
        after=png_chunk(b"eXIf", camera_block())
        + png_chunk(b"iTXt", b"XML:com.adobe.xmp\0\1\0\0\0" + zlib.compress(XMP))
        + raw_profile("8bim", RESOURCES),
    ),
    "png-raw": png(
        RGB,
        after=raw_profile("APP1", b"Exif\0\0" + camera_block())
        + raw_profile("xmp", XMP)
        + raw_profile("iptc", IPTC),
    ),
    "tiff": tiff_with_block(),
    "webp": pillow(RGB, "WEBP", exif=camera_block(), xmp=XMP),
}

WORDS = "Größe <b> & lang=de"
COMMENTED = {
    "jpeg": jpeg_with(marker(0xFE, WORDS.encode())),
    "png-latin": png(RGB, after=png_chunk(b"tEXt", b"Comment\0" + WORDS.encode("latin-1"))),
    "png-zipped": png(RGB, after=png_chunk(b"zTXt", b"Note\0\0" + zlib.compress(WORDS.encode()))),
    "png-copyright": png(RGB, after=png_chunk(b"iTXt", b"Copyright\0\0\0de\0\0" + WORDS.encode())),
    "gif": gif_with(b"!\xfe" + bytes([len(WORDS.encode())]) + WORDS.encode() + b"\0"),
    "gif-xmp": gif_with(
        b"!\xff\x0bXMP DataXMP"
        + xmp("<own:Note>Größe &lt;b&gt; &amp; lang=de</own:Note>")
        + bytes([1, *range(255, -1, -1), 0])
    ),
    "pnm": b"P5\n# " + WORDS.encode() + b"\n1 1 255\n\0",
    "big-tiff": tiff(RGB, 2, big=True, tags={270: WORDS.encode() + b"\0"}),
}
