# SPDX-License-Identifier: GPL-3.0-or-later
"""No command destroys a file that is not its own."""

import os
import subprocess

import pytest
from builders import pillow
from PIL import Image
from samples import RGB, RGBA, SAMPLES

PNG = pillow(RGB, "PNG")
FAST = ("--path", "reference")


@pytest.fixture(autouse=True)
def picture(tmp_path):
    (tmp_path / "in.png").write_bytes(PNG)


def names(folder):
    return sorted(path.name for path in folder.iterdir() if path.name != "in.png")


def test_someone_elses_file_is_kept_and_our_own_is_replaced(cli, tmp_path):
    out = tmp_path / "out.png"
    out.write_bytes(b"first")
    assert "kept as “out.png~”" in cli("apply", "in.png", "out.png", *FAST).stderr
    assert cli("apply", "in.png", "out.png", "flip", *FAST).stderr == ""
    assert names(tmp_path) == ["out.png", "out.png~"]

    with out.open("ab") as changed:
        changed.write(b"second")
    assert "kept as “out.png.~2~”" in cli("apply", "in.png", "out.png", *FAST).stderr
    assert (tmp_path / "out.png~").read_bytes() == b"first"
    assert (tmp_path / "out.png.~2~").read_bytes().endswith(b"second")


def test_a_result_that_was_renamed_is_kept(cli, tmp_path):
    cli("apply", "in.png", "out.png", *FAST)
    (tmp_path / "out.png").rename(tmp_path / "best.png")
    cli("apply", "in.png", "best.png", "flip", *FAST)
    assert names(tmp_path) == ["best.png", "best.png~"]


def test_no_backup(cli, tmp_path):
    assert cli("apply", "in.png", "in.png", "flip", "--no-backup", *FAST).stderr == ""
    assert names(tmp_path) == []


def test_a_file_saved_over_itself_keeps_its_pages_and_attributes(cli, tmp_path):
    scan = tmp_path / "scan.tif"
    scan.write_bytes(SAMPLES["tiff-pages"].data)
    scan.chmod(0o640)
    os.setxattr(scan, "user.xdg.tags", b"holiday")
    assert "further frames or pages" in cli("apply", "scan.tif", "scan.tif", *FAST).stderr
    assert (tmp_path / "scan.tif~").read_bytes() == SAMPLES["tiff-pages"].data
    assert (os.getxattr(scan, "user.xdg.tags"), scan.stat().st_mode & 0o777) == (b"holiday", 0o640)


def test_batch_stages_and_coursework_keep_what_is_in_their_way(cli, tmp_path):
    others = ["1-bloom-bright.png", "Task1a.bmp", "Task3d.pdf", "in.jpg"]
    for name in others:
        (tmp_path / name).write_text(name)
    (tmp_path / "recipe").touch()
    said = cli("batch", "--recipe", "recipe", "--out-dir", ".", "--format", "jpg", "in.png").stderr
    said += cli("apply", "in.png", "out.png", "bloom", "--stages", ".", *FAST).stderr
    said += cli("coursework", "in.png", ".", "--runs", "1").stderr
    for name in others:
        assert (tmp_path / f"{name}~").read_text() == name
        assert f"“{name}~”" in said


def test_a_stage_never_replaces_the_input(cli, tmp_path):
    stage = (tmp_path / "in.png").rename(tmp_path / "1-bloom-bright.png")
    said = cli("apply", stage.name, "out.png", "bloom", "--stages", ".", *FAST, status=2).stderr
    assert "is the input" in said
    assert names(tmp_path) == [stage.name]
    assert stage.read_bytes() == PNG


@pytest.mark.parametrize("redirection", ["2>&-", ">&- 2>&- <&-", "2>&1 | head -1"])
def test_a_batch_outlives_its_streams(tmp_path, redirection):
    for number in range(40):
        (tmp_path / f"{number}.png").write_bytes(pillow(RGBA, "PNG"))
    command = '"$HALATION_CLI" batch --recipe /dev/null --out-dir out --format jpg [0-9]*.png'
    subprocess.run(
        f"{command} --path reference {redirection}", shell=True, cwd=tmp_path, check=False
    )
    results = {path.read_bytes() for path in (tmp_path / "out").iterdir()}
    assert (len(names(tmp_path / "out")), len(results)) == (40, 1)
    assert Image.open(tmp_path / "out/0.jpg").size == RGB.shape[1::-1]


def test_a_huge_image_in_a_pipe_is_refused_from_its_header(tmp_path):
    command = [os.environ["HALATION_CLI"], "apply", "/dev/stdin", tmp_path / "out.png", *FAST]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0) as run:
        run.stdin.write(b"P6 40000 40000 255\n" + bytes(8000))
        assert b"too large" in run.stderr.read()
