# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs `kernel` steps on a picture of noise."""

import json
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

HERE = Path(__file__).parent


@dataclass
class Run:
    pixels: np.ndarray
    remarks: str
    report: dict

    @property
    def words(self):
        """What the last `kernel` step ran with."""
        return dict(word.split("=", 1) for word in shlex.split(self.report["bindings"][-1]))

    def check(self, expected, *, tolerance=0, remark=""):
        """Asserts an opaque picture, from grey or RGB levels, with this remark or none."""
        expected = np.clip(np.atleast_3d(expected), 0, 255)
        assert self.pixels.shape[:2] == expected.shape[:2]
        assert np.abs(self.pixels[..., :3] - expected).max() <= tolerance
        assert self.pixels[..., 3].min() == 255
        assert remark in self.remarks if remark else self.remarks == ""


@pytest.fixture
def rgb(tmp_path):
    """The pixels of in.png. No usual group size divides either side."""
    pixels = np.random.default_rng(2).integers(0, 256, (37, 53, 3), np.uint8)
    Image.fromarray(pixels).save(tmp_path / "in.png")
    return pixels.astype(int)


@pytest.fixture
def grey(rgb):
    return (rgb @ [299, 587, 114] + 500) // 1000


def expand(steps):
    """A file of this folder stands for a step, as in `opencl/passes.cl:scan data=@bins`."""
    for word in shlex.split(steps):
        if match := re.fullmatch(r"(\w+/[\w-]+\.c[lu])(?::(\w+))?", word):
            yield from ("kernel", f"file={HERE / match[1]}")
            yield from [f"entry-point={match[2]}"] if match[2] else []
        else:
            yield word


@pytest.fixture
def run(cli, tmp_path, rgb):
    def run(steps):
        done = cli("apply", "in.png", "out.png", "--json", *expand(steps))
        pixels = np.asarray(Image.open(tmp_path / "out.png").convert("RGBA")).astype(int)
        return Run(pixels, done.stderr, json.loads(done.stdout))

    return run


@pytest.fixture
def refuse(cli, tmp_path, rgb):
    """The message of a run that must fail and write nothing."""

    def refuse(steps, status=1):
        done = cli("apply", "in.png", "refused.png", *expand(steps), status=status)
        assert not (tmp_path / "refused.png").exists()
        return done.stderr

    return refuse
