# SPDX-License-Identifier: GPL-3.0-or-later
"""The lessons that ship: every scene runs, and what the captions claim is so."""

import configparser
import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

FOLDER = Path(__file__).resolve().parents[2] / "kernels/lessons"
LESSONS = sorted(path.stem for path in FOLDER.glob("*.lesson"))


def read_scenes(name):
    lesson = configparser.ConfigParser(interpolation=None)
    lesson.read(FOLDER / f"{name}.lesson", encoding="utf-8")
    return {group: lesson[group] for group in lesson.sections() if group != "Halation Lesson"}


def words_of(line):
    return [word.replace("file=", f"file={FOLDER}/") for word in shlex.split(line)]


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """Neither square nor a multiple of any group, so that no slip can hide."""
    path = tmp_path_factory.mktemp("lessons") / "source.png"
    Image.fromarray(np.random.default_rng(5).integers(0, 256, (43, 70, 3), np.uint8)).save(path)
    return path


@pytest.fixture(scope="module")
def render(cli, source):
    """render(steps) is their result, or None if they fail. Many scenes share their steps."""
    results = {}

    def run(steps, path="tuned"):
        if (steps, path) not in results:
            target = source.with_name(f"{len(results)}.png")
            done = cli("apply", source, target, *words_of(steps), "--path", path)
            good = done.returncode == 0
            assert not good or done.stderr == "" or "bug-" in steps, done.stderr
            results[steps, path] = (
                np.asarray(Image.open(target).convert("RGBA"), int) if good else None
            )
        return results[steps, path]

    return run


@pytest.fixture
def examine(cli, source):
    return lambda steps, picture=source: json.loads(
        cli("examine", picture, *words_of(steps), "--json").stdout
    )


@pytest.mark.plain_only
@pytest.mark.parametrize("name", LESSONS)
def test_every_scene_runs(name, render, cli, source):
    for group, scene in read_scenes(name).items():
        result = render(scene["steps"], scene.get("path", "tuned"))
        # That bug writes past its buffer, which fails the step.
        assert (result is None) == ("bug-guard" in scene["steps"]), group
        if "sweep" in scene:
            lines = shlex.split(scene["sweep"].partition("--over")[0])
            lines = [shlex.join(words_of(line)) for line in lines]
            done = cli("sweep", source, *lines, "--over", "size=32", "--runs", 1, "--json")
            points = [line["points"][0] for line in json.loads(done.stdout)["lines"]]
            assert len(points) == len(lines) and all("kernel_ms" in point for point in points)


def test_grey_is_the_same_in_every_language(render):
    scenes = read_scenes("loop-to-kernel")
    for group in ("Buffers", "CUDA"):
        assert np.array_equal(render(scenes[group]["steps"]), render("grey")), group


@pytest.mark.plain_only
def test_the_ladder_makes_one_picture_with_the_counts_that_it_states(render, examine, tmp_path):
    scenes = read_scenes("faster-blur")
    steps = [scenes[group]["steps"] for group in ("Window", "Swap", "Passes", "Tile", "Fusion")]
    for rung in steps:
        assert np.abs(render(rung) - render(steps[0])).max() <= 1, rung

    Image.new("RGB", (96, 64)).save(tmp_path / "whole-groups.png")
    reports = [examine(rung, tmp_path / "whole-groups.png") for rung in steps]
    assert [report["findings"] for report in reports] == [[]] * 5
    reads = [sum(launch["reads_per_item"] for launch in report["launches"]) for report in reports]
    assert reads == pytest.approx([81, 81, 18, 3, 2.25])
    strided, coalesced = (report["launches"][0]["sectors_per_warp"] for report in reports[:2])
    assert 30 < strided <= 32 and 4 <= coalesced <= 5


@pytest.mark.parametrize(
    ("bug", "kind"), [("Guard", "out-of-bounds"), ("Shared", "race"), ("Barrier", "race")]
)
def test_each_bug_is_found_until_it_is_mended(render, examine, bug, kind):
    scenes = read_scenes("find-the-bug")
    assert kind in [finding["kind"] for finding in examine(scenes[bug]["steps"])["findings"]]
    assert examine(scenes[f"{bug} mended"]["steps"])["findings"] == []
    mended = render(scenes[f"{bug} mended"]["steps"])
    assert np.array_equal(mended, render(scenes[f"{bug} compared"]["compare"]))


def test_the_black_pixels_are_the_scatters_holes(render):
    scenes = read_scenes("gather-and-scatter")
    middle = np.s_[12:31, 25:45]
    hits, scattered, gathered = (
        render(scenes[group]["steps"])[middle] for group in ("Collisions", "Holes", "Whole")
    )
    holes = scattered[..., 3] == 0
    assert holes.any() and np.array_equal(hits[..., 0] == 0, holes)
    assert (hits[..., 0] == 255).any() and gathered[..., 3].all()
