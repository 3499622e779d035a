# SPDX-License-Identifier: GPL-3.0-or-later
"""apply, bench, devices and steps, as a script would use them."""

import json
import os
import subprocess

import numpy as np
import pytest
from PIL import Image

PIXELS = np.random.default_rng(1).integers(0, 256, (13, 17, 3), dtype=np.uint8)


@pytest.fixture
def source(tmp_path):
    Image.fromarray(PIXELS).save(tmp_path / "in.png")
    return "in.png"


def read(path):
    return np.asarray(Image.open(path).convert("RGB"))


def test_recipe_comes_before_typed_steps(cli, source, tmp_path):
    (tmp_path / "turn.txt").write_bytes(b"\xef\xbb\xbfRotate angle = 90 canvas=expand\r\n")
    run = cli("apply", source, "out.bmp", "flip", "--recipe", "turn.txt", "--json")
    assert (read(tmp_path / "out.bmp") == PIXELS.transpose(1, 0, 2)).all()
    assert [kernel["step"] for kernel in json.loads(run.stdout)["kernels"]] == [1, 2]


def test_the_step_limit_counts_a_recipe_and_words_together(cli, source, tmp_path):
    (tmp_path / "long.recipe").write_text("flip\n" * 1999)
    cli("apply", source, "out.png", "--recipe", "long.recipe", "flip", "axis=vertical")
    assert (read(tmp_path / "out.png") == PIXELS[::-1, ::-1]).all()
    run = cli("apply", source, "no.png", "--recipe", "long.recipe", "flip", "flip", status=2)
    assert "Too many steps" in run.stderr


def test_stages(cli, source, tmp_path):
    cli("apply", source, "out.png", "flip", "enabled=false", "bloom", "--stages", "a/b")
    names = [f"2-bloom-{stage}.png" for stage in ("bright", "horizontal", "result", "vertical")]
    assert sorted(os.listdir(tmp_path / "a/b")) == names
    bright = PIXELS * (PIXELS @ np.array([299, 587, 114]) > 180000)[..., None]
    assert (read(tmp_path / "a/b" / names[0]) == bright).all()
    assert (read(tmp_path / "a/b" / names[2]) == read(tmp_path / "out.png")).all()


@pytest.mark.parametrize(
    ("path", "storage"), [("reference", "host"), ("textbook", "images"), ("tuned", "buffers")]
)
def test_bench(cli, source, path, storage):
    run = cli("bench", source, "flip", "--runs", "3", "--path", path, "--device", "cpu", "--json")
    result = json.loads(run.stdout)
    assert (result["width"], result["height"], result["runs"]) == (17, 13, 3)
    assert (result["path"], result["storage"], result["device"]["type"]) == (path, storage, "CPU")
    assert 0 < result["kernel_ms"]["min"] <= result["kernel_ms"]["median"]
    assert result["kernel_ms"]["median"] <= result["kernel_ms"]["p95"]
    assert result["kernel_ms"]["mean"] <= result["wall_ms"]["mean"]
    assert {"upload_ms", "readback_ms"} <= result.keys()


def test_bench_lists_a_step_that_changes_nothing(cli, source):
    assert "rotate" in cli("bench", source, "rotate", "--runs", "1").stdout.split("last run")[1]


def test_a_sweep_over_a_steps_size_is_told_to_name_the_step(cli, source):
    run = cli("sweep", source, "halation", "--over", "size=0.5 1", status=2)
    assert "halation.size" in run.stderr


def test_lists(cli):
    steps = {step["name"]: step for step in json.loads(cli("steps", "--json").stdout)}
    threshold = {"name": "threshold", "kind": "integer", "default": 180, "min": 0, "max": 255}
    assert steps["bloom"]["parameters"][0] == threshold
    assert all(f"{name}: " in cli("steps").stdout for name in ("bloom", "resize"))
    listed = json.loads(cli("devices", "--json").stdout)
    assert listed["devices"][listed["default"]]["name"] in cli("devices").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("aply", 2, "“apply”"),
        ("apply in.png", 2, "Usage"),
        ("apply in.png out.png blom", 2, "“bloom”"),
        ("apply in.png out.png bloom threshold=300", 2, "0..255"),
        ("apply in.png out.png --path fast", 2, "tuned"),
        ("apply in.png out.png --device best", 2, "cpu, gpu"),
        ("apply in.png out.png --colour", 2, "--help"),
        ("apply in.png out.jpg --quality 0", 2, "1..100"),
        ("apply in.png out.xyz", 2, "png"),
        ("bench in.png --runs many", 2, "whole number"),
        ("bench in.png --runs 1,000", 2, "ambiguous"),
        ("apply in.png out.jpg --quality 1.000", 2, "ambiguous"),
        ("apply in.png out.png resize width=1,000", 2, "ambiguous"),
        ("apply in.png out.png --device 99", 1, "device 99"),
        ("apply absent.png out.png", 1, "absent.png"),
        ("apply in.png out.png --recipe absent.txt", 1, "absent.txt"),
        ("apply in.png out.png --recipe in.png", 2, "not a text file"),
        ("apply in.png absent/out.png", 1, "absent"),
        ("apply in.png out.png resize width=32768", 1, "268 megapixels"),
    ],
)
def test_refusals(cli, source, tmp_path, arguments, status, words):
    run = cli(*arguments.split(), status=status)
    assert words in run.stderr
    assert run.stdout == ""
    assert os.listdir(tmp_path) == [source]


def test_without_a_device(cli, source, tmp_path):
    (tmp_path / "none").mkdir()
    bare = {"OCL_ICD_VENDORS": str(tmp_path / "none"), "OCL_ICD_FILENAMES": ""}
    run = cli("apply", source, "out.png", "flip", "--json", env=bare)
    assert json.loads(run.stdout)["path"] == "reference"
    assert "pocl-opencl-icd" in run.stderr and "reference path" in run.stderr
    assert (read(tmp_path / "out.png") == PIXELS[:, ::-1]).all()
    for option in ("--path=tuned", "--device=gpu"):
        run = cli("apply", source, "no.png", option, env=bare, status=1)
        assert "Install" in run.stderr and "1001" not in run.stderr
    assert json.loads(cli("devices", "--json", env=bare).stdout)["devices"] == []


def test_decimal_comma_locale(cli, source, tmp_path):
    subprocess.run(
        ["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8"], check=True
    )
    german = {"LOCPATH": str(tmp_path), "LC_ALL": "de_DE.UTF-8"}
    cli("apply", source, "c.bmp", "rotate", "angle=12.5")
    for angle in ("12.5", "12,5"):
        cli("apply", source, "de.bmp", "rotate", f"angle={angle}", env=german)
        assert (tmp_path / "de.bmp").read_bytes() == (tmp_path / "c.bmp").read_bytes()
    bench = ["bench", source, "rotate", "angle=12,5", "--runs=1"]
    assert " 0," in cli(*bench, env=german).stdout
    assert json.loads(cli(*bench, "--json", env=german).stdout)["steps"] == "rotate angle=12.5"
