# SPDX-License-Identifier: GPL-3.0-or-later
"""The batch command itself."""

import os
import subprocess

import numpy as np
import pytest
from builders import pillow
from PIL import Image
from samples import RGB, SAMPLES

PNG = pillow(RGB, "PNG")


def test_each_file_gets_its_own_result(batch):
    pictures = {f"{n}.bmp": RGB[:, : n + 1] for n in range(12)}
    files = {name: pillow(pixels, "BMP") for name, pixels in pictures.items()}
    entries = batch.convert(files, steps="flip", path="tuned")
    for name, pixels in pictures.items():
        expected = {"input": name, "output": f"out/{name}", "ok": True, "error": None}
        assert entries[name] == {**expected, "remarks": []}
        assert (np.asarray(Image.open(batch.out / name)) == pixels[:, ::-1]).all()


def test_bad_files_are_reported_and_the_rest_go_on(batch):
    wide = pillow(np.zeros((1, 3000), "u1"), "PNG")
    gif = SAMPLES["gif-animated"].data
    batch.write({"cut.png": PNG[:99], "wide.png": wide, "blocked.png": PNG, "good.gif": gif})
    (batch.out / "blocked.png").mkdir(parents=True)
    names = ["cut.png", "gone.png", "wide.png", "blocked.png", "good.gif"]
    result = batch.run(*names, steps="enlarge factor=16")
    assert result.returncode == 1
    assert result.stdout == "Saved 1 of 5 files in “out”\n"
    for words in (
        "“cut.png”: The file is cut off",
        "“gone.png”: No such file",
        "Cannot process “wide.png”",
        "“out/blocked.png”: It is a folder",
        "good.gif: The file has several frames",
    ):
        assert words in result.stderr
    assert sorted(os.listdir(batch.out)) == ["blocked.png", "good.png"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["a.png", "other/a.png"], "“a.png” and “other/a.png” would both be saved as “out/a.png”"),
        (["a.png", "a.gif"], "would both be saved"),
        (["a.png", "a.bmp", "--format", "jpg"], "would both be saved"),
        (["a.png", "out/b.png"], "would replace the input “out/b.png”"),
        (["a.png", "link.png", "b.gif"], "would replace the input “link.png”"),
        (["a.png", "--format", "gif"], "must end in one of"),
        (["a.png", "--format", "png/../../a.png"], "takes an extension"),
        (["a.png", "--quality", "101"], "100"),
        ([], "batch"),
    ],
)
def test_refusals_come_before_any_work(batch, arguments, words):
    batch.write(dict.fromkeys(["a.png", "a.gif", "a.bmp", "other/a.png", "out/b.png"], PNG))
    (batch.folder / "link.png").symlink_to("out/b.png")
    result = batch.run(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr
    assert os.listdir(batch.out) == ["b.png"]
    assert (batch.out / "b.png").read_bytes() == PNG


def test_the_recipe_and_the_folder_are_required():
    command = [os.environ["HALATION_CLI"], "batch", "a.png"]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert result.returncode == 2
    assert "--recipe FILE or --look NAME, and --out-dir DIR" in result.stderr


def test_odd_names_stay_text(batch):
    names = ["a b 'c' \"d\".png", "<b>&.png", "%s%n.png", os.fsdecode(b"\xff.png")]
    entries = batch.convert(dict.fromkeys(names, SAMPLES["png-animated"].data))
    assert [entry["input"] for entry in entries.values()] == [*names[:3], "\ufffd.png"]
    assert sorted(os.listdir(batch.out)) == sorted(names)
