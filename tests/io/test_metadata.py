# SPDX-License-Identifier: GPL-3.0-or-later
"""What a save keeps of a photo's metadata, and what it leaves out."""

import html
import re
import struct
import zlib

import numpy as np
import pytest
from builders import pillow, png, png_chunk, tiff
from PIL import Image
from samples import RGB, SAMPLES
from tagged import (
    ARTIST,
    CAPTION,
    COMMENTED,
    EXIF_IFD,
    GPS_IFD,
    KEYWORDS,
    LATITUDE,
    MAKER_NOTE,
    PREVIEW_PIXELS,
    PREVIEW_TEXT,
    SERIAL,
    TAGGED,
    UNDEFINED,
    WORDS,
    XMP_PREFIX,
    camera_block,
    exif_marker,
    extended_xmp,
    jpeg_with,
    marker,
    raw_profile,
    xmp,
)

RICH = ["jpg", "png", "tif", "webp"]
NO_GPS = "The GPS position was left out."


def unpacked(path):
    """The file, with any block that a PNG has compressed and spelt in hexadecimal after it."""
    data = path.read_bytes()
    for found in re.finditer(rb"zTXtRaw profile type \w+\0\0", data):
        text = zlib.decompressobj().decompress(data[found.end() :])
        data += bytes.fromhex(text.split(maxsplit=2)[2].decode())
    return data


def exif_block(path):
    block = path.read_bytes() if path.suffix == ".tif" else Image.open(path).info["exif"]
    return block.removeprefix(b"Exif\0\0")


@pytest.fixture(scope="module", params=RICH)
def saved(request, module_batch):
    entries = module_batch.convert(TAGGED, "--format", request.param, steps="flip")
    return {
        name: (module_batch.folder / entry["output"], entry["remarks"])
        for name, entry in entries.items()
    }


@pytest.mark.parametrize("source", TAGGED)
def test_credits_keywords_and_captions_are_kept(saved, source):
    path, remarks = saved[source]
    data = unpacked(path)
    assert Image.open(path).getexif()[ARTIST] == "The author"
    assert re.search(rb'Rating="4"', data)
    assert b"<rdf:li>harbour<" in data
    assert b'own:Setting="kept"' in data
    no_room = path.suffix == ".webp" and source != "webp"
    assert (CAPTION in data) == (path.suffix != ".webp" and source != "webp")
    assert remarks == ["WebP has no room for the IPTC data, so it was left out."] * no_room + [
        NO_GPS
    ]


@pytest.mark.parametrize("source", TAGGED)
def test_a_maker_note_still_finds_its_values(saved, source):
    path, _ = saved[source]
    note = Image.open(path).getexif().get_ifd(EXIF_IFD)[MAKER_NOTE]
    entries = {
        tag: (count, value) for tag, _, count, value in struct.iter_unpack("<HHII", note[2:50])
    }
    count, offset = entries.pop(1)
    assert exif_block(path)[offset : offset + count] == SERIAL
    assert entries == {0x88: (1, 0), 0x89: (1, 0), 0x100: (1, 7)}


@pytest.mark.parametrize("source", TAGGED)
def test_previews_pointers_and_the_position_are_gone(saved, source):
    path, _ = saved[source]
    data = unpacked(path)
    assert GPS_IFD not in Image.open(path).getexif()
    for secret in (PREVIEW_PIXELS, PREVIEW_TEXT[-60:].encode(), b"raw preview", LATITUDE):
        assert secret not in data
    assert not re.search(rb"48,51|2\.2945|Thumbnails|MotionPhoto|hdrgm:Version", data)


def test_the_position_stays_on_request_and_in_the_original(cli, tmp_path):
    (tmp_path / "a.jpg").write_bytes(TAGGED["jpeg"])
    assert cli("apply", "a.jpg", "b.jpg", "--keep-location", "--stages", "s", "bloom").stderr == ""
    assert NO_GPS not in cli("apply", "a.jpg", "a.jpg", "flip").stderr
    for name in ("a.jpg", "b.jpg"):
        assert Image.open(tmp_path / name).getexif().get_ifd(GPS_IFD)[2] == (48, 51, 29.6)
        assert b"48,51.49N" in (tmp_path / name).read_bytes()
        assert PREVIEW_PIXELS not in (tmp_path / name).read_bytes()
    stages = list((tmp_path / "s").iterdir())
    assert stages
    assert [Image.open(stage).info for stage in stages] == [{}] * len(stages)


def test_a_position_among_texts_is_left_out(batch):
    text = png_chunk(b"tEXt", b"exif:GPSLatitude\0 48/1") + png_chunk(b"tEXt", b"Title\0Sea")
    assert batch.convert({"a.png": png(RGB, after=text)})["a.png"]["remarks"] == [NO_GPS]
    assert Image.open(batch.out / "a.png").info == {"Title": "Sea"}


@pytest.mark.parametrize("extension", RICH)
def test_strip_drops_every_block(batch, extension):
    files = TAGGED | {f"words-{name}": data for name, data in COMMENTED.items()}
    for entry in batch.convert(files, "--format", extension, "--strip").values():
        assert not re.search(
            rb"author|harbour|caption|serial|lang=de", unpacked(batch.folder / entry["output"])
        )


@pytest.mark.parametrize("extension", RICH)
def test_an_authors_text_is_kept_as_text(batch, extension):
    for name, entry in batch.convert(COMMENTED, "--format", extension).items():
        data = (batch.folder / entry["output"]).read_bytes()
        assert WORDS in html.unescape(data.decode(errors="replace")) + data.decode("latin-1"), name
        assert entry["remarks"] == []


def test_a_pngs_copyright_becomes_xmps_rights(batch):
    batch.convert({"a": COMMENTED["png-copyright"]}, "--format", "jpg")
    assert re.search(rb"<dc:rights>.*>Gr", (batch.out / "a.jpg").read_bytes(), re.DOTALL)


def test_a_plain_format_names_all_that_it_cannot_hold(batch):
    entries = batch.convert({"a": TAGGED["jpeg"], "b": COMMENTED["jpeg"]}, "--format", "bmp")
    assert [re.search(r"for (.*?),", text)[1] for text in entries["a"]["remarks"]] == [
        f"the {kind} data" for kind in ("EXIF", "XMP", "IPTC")
    ]
    assert entries["b"]["remarks"] == ["BMP has no room for comments, so they were left out."]


def test_what_follows_a_jpeg_is_named(batch):
    plain = jpeg_with()
    files = {
        "HDR gain map": plain + jpeg_with(marker(0xE1, XMP_PREFIX + xmp(""))),
        "video": plain + b"\0\0\0\x18ftypmp42",
        "further frames": plain + jpeg_with(marker(0xE2, b"MPF\0II*\0")),
    }
    entries = batch.convert(files | {"preview": plain + plain}, "--format", "jpg")
    assert entries.pop("preview")["remarks"] == []
    for name, entry in entries.items():
        assert name in entry["remarks"][-1]


def test_an_orientation_in_xmp_alone_is_obeyed_once(batch):
    packet = png_chunk(
        b"tEXt", b"XML:com.adobe.xmp\0" + xmp("<tiff:Orientation>6</tiff:Orientation>")
    )
    batch.convert({"a.png": png(np.rot90(RGB), after=packet)})
    assert (np.asarray(Image.open(batch.out / "a.png")) == RGB).all()
    assert b'Orientation="1"' in (batch.out / "a.png").read_bytes()


@pytest.mark.parametrize(("angle", "dpi"), [(90, (98, 204)), (180, (204, 98))])
@pytest.mark.parametrize("extension", ["jpg", "tif", "webp"])
def test_the_resolution_turns_with_the_picture(batch, extension, angle, dpi):
    ratios = {tag: (5, struct.pack("<II", value, 1)) for tag, value in ((282, 204), (283, 98))}
    fax = jpeg_with(exif_marker(camera_block(first=ratios)))
    batch.convert({"a": fax}, "--format", extension, steps=f"rotate angle={angle} canvas=expand")
    tags = Image.open(batch.out / f"a.{extension}").getexif()
    assert (tags[282], tags[283]) == dpi


def test_long_exif_is_only_cut_where_it_must_be(batch):
    large = bytes(range(200)) * 400
    block = camera_block(photo={0xC000: (UNDEFINED, large)})
    photo = png(RGB, after=png_chunk(b"eXIf", block))
    for extension in RICH:
        remarks = batch.convert({"a": photo}, "--format", extension)["a"]["remarks"]
        tags = Image.open(batch.out / f"a.{extension}").getexif()
        assert tags[ARTIST] == "The author"
        assert (tags.get_ifd(EXIF_IFD).get(0xC000) == large) == (extension != "jpg")
        assert any("64 kB" in remark for remark in remarks) == (extension == "jpg")


def test_long_exif_may_be_big_endian(batch):
    tags = Image.Exif()
    tags.endian, tags[ARTIST], tags[0xC000] = ">", "The author", bytes(range(200)) * 400
    batch.convert({"a": png(RGB, after=png_chunk(b"eXIf", tags.tobytes()[6:]))}, "--format", "png")
    assert dict(Image.open(batch.out / "a.png").getexif()) == dict(tags)


def test_a_jpegs_word_on_tiff_layout_does_not_reach_a_tiff(batch):
    stray = {280: (2, b"odd\0"), 322: (4, 16), 32997: (4, 9)}
    batch.convert({"a": jpeg_with(exif_marker(camera_block(first=stray)))}, "--format", "tif")
    tags = Image.open(batch.out / "a.tif").getexif()
    assert (tags[ARTIST], set(stray) & set(tags)) == ("The author", set())


def test_long_xmp_goes_through_a_jpegs_extension(batch):
    history = "step " * 30000 + "end"
    photo = jpeg_with(extended_xmp(KEYWORDS, xmp(f"<own:History>{history}</own:History>")))
    batch.convert({"a.jpg": photo})
    markers = [data for _, data in Image.open(batch.out / "a.jpg").applist]
    assert [b"harbour" in data for data in markers if data.startswith(XMP_PREFIX)] == [True]
    batch.convert({"b": (batch.out / "a.jpg").read_bytes()}, "--format", "png")
    packet = Image.open(batch.out / "b.png").info["XML:com.adobe.xmp"]
    assert history in packet
    assert "harbour" in packet
    assert "HasExtendedXMP" not in packet


def test_a_big_tiffs_camera_tags_are_kept(batch):
    entries = struct.pack("<QHHQIIHHQQ", 2, 0x829A, 5, 1, 1, 250, 0x8827, 3, 1, 400) + bytes(8)
    size = len(tiff(RGB, 2, big=True, tags={EXIF_IFD: [0]}))
    batch.convert(
        {"a": tiff(RGB, 2, big=True, tags={EXIF_IFD: [size]}) + entries}, "--format", "jpg"
    )
    assert Image.open(batch.out / "a.jpg").getexif().get_ifd(EXIF_IFD) == {
        0x829A: 0.004,
        0x8827: 400,
    }


def test_unreadable_blocks_are_named_and_the_picture_opens(batch):
    bomb = png_chunk(b"zTXt", b"Note\0\0" + zlib.compress(bytes(80 << 20)))
    files = {
        "EXIF": jpeg_with(exif_marker(b"junk" * 20)),
        "XMP": jpeg_with(marker(0xE1, XMP_PREFIX + xmp("<exif:GPSLatitude>48"))),
        "too many": png(
            RGB, after=raw_profile("xmp", xmp("".join(f"<own:p{n}/>" for n in range(10001))))
        ),
        "text": png(RGB, after=bomb),
    }
    for name, entry in batch.convert(files, "--format", "png").items():
        assert [f"{name} " in text and "cannot be read" in text for text in entry["remarks"]] == [
            True
        ]
        assert Image.open(batch.out / f"{name}.png").info == {}


def test_a_lossless_webp_stays_lossless(batch):
    batch.convert({"a.webp": SAMPLES["webp-lossless"].data, "b.webp": pillow(RGB, "WEBP")})
    assert (np.asarray(Image.open(batch.out / "a.webp")) == SAMPLES["webp-lossless"].pixels).all()
    assert b"VP8L" not in (batch.out / "b.webp").read_bytes()


@pytest.mark.parametrize(("source", "options", "result"), [(60, [], 92), (98, ["--strip"], 98)])
def test_a_jpeg_gets_at_least_its_sources_quality(batch, source, options, result):
    def tables(path):
        return np.array(list(Image.open(path).quantization.values()))

    batch.write({"wanted.jpg": jpeg_with(quality=result)})
    batch.convert({"a.jpg": jpeg_with(quality=source, subsampling=0)}, *options)
    assert (tables(batch.out / "a.jpg") == tables(batch.folder / "wanted.jpg")).all()
    batch.convert({"a.jpg": jpeg_with(quality=100)}, "--quality", str(result))
    assert (tables(batch.out / "a.jpg") == tables(batch.folder / "wanted.jpg")).all()
