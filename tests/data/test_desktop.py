# SPDX-License-Identifier: GPL-3.0-or-later
"""What the desktop and software stores read."""

import configparser
import json
import re
import subprocess
from xml.etree import ElementTree

from PIL import Image

APP_ID = "org.halation.Halation"


def find_faults(metainfo):
    """Errors and warnings; what the validator calls hints changes with every version."""
    done = subprocess.run(
        ["appstreamcli", "validate", "--no-net", metainfo], capture_output=True, text=True
    )
    faults = set(re.findall(r"^[EW]: \S+ (\S+)", done.stdout, re.MULTILINE))
    assert faults or done.returncode == 0, done.stdout + done.stderr
    return faults


def test_desktop_file(prefix, run):
    path = prefix / f"share/applications/{APP_ID}.desktop"
    run("desktop-file-validate", path)

    parser = configparser.ConfigParser(interpolation=None)
    parser.read(path)
    entry = parser["Desktop Entry"]
    assert entry["Exec"].endswith('/bin/halation" %f')
    assert (prefix / "bin/halation").is_file()
    assert {"image/bmp", "image/jpeg", "image/png"} <= set(entry["MimeType"].split(";"))
    for icon in "scalable/apps/{}.svg", "symbolic/apps/{}-symbolic.svg":
        root = ElementTree.parse(prefix / "share/icons/hicolor" / icon.format(entry["Icon"]))
        assert root.getroot().tag == "{http://www.w3.org/2000/svg}svg"


def test_metainfo(prefix):
    assert find_faults(prefix / f"share/metainfo/{APP_ID}.metainfo.xml") <= {"url-homepage-missing"}


def test_metainfo_with_a_website(source, tmp_path):
    values = {"website": "https://example.org", "version": "1", "web_begin": "", "web_end": ""}
    template = (source / f"data/{APP_ID}.metainfo.xml.in.in").read_text()
    path = tmp_path / f"{APP_ID}.metainfo.xml"
    path.write_text(re.sub(r"@(\w+)@", lambda match: values[match[1]], template))
    assert find_faults(path) == set()

    images = ElementTree.parse(path).findall("screenshots/screenshot/image")
    assert images
    for image in images:
        with Image.open(image.text.replace(values["website"], str(source / "data"))) as picture:
            assert picture.width >= 620  # the least that stores show


def test_schema(prefix, run):
    folder = prefix / "share/glib-2.0/schemas"
    run("glib-compile-schemas", "--strict", folder)
    assert "device" in run("gsettings", "--schemadir", folder, "list-keys", APP_ID).split()


def test_flatpak_asks_for_a_display_and_a_gpu_only(source):
    manifest = json.loads((source / f"flatpak/{APP_ID}.json").read_text())
    assert manifest["id"] == APP_ID
    assert set(manifest["finish-args"]) == {
        "--device=dri",
        "--share=ipc",
        "--socket=fallback-x11",
        "--socket=wayland",
    }


def test_lessons_are_installed_with_their_kernels(source, prefix):
    def names(folder):
        return sorted(path.name for path in folder.iterdir())

    assert names(prefix / "share/halation/lessons") == names(source / "kernels/lessons")
