# SPDX-License-Identifier: GPL-3.0-or-later
"""The kernels that ship as examples."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

EXAMPLES = Path(__file__).parents[2] / "kernels/examples"
# Both sides are prime, so no usual group size divides them.
PIXELS = np.random.default_rng(1).integers(0, 256, (13, 17, 4), np.uint8)


@pytest.fixture(autouse=True)
def picture(tmp_path):
    Image.fromarray(PIXELS).save(tmp_path / "in.png")


@pytest.fixture
def apply(cli, tmp_path):
    def apply(file, *words):
        assert cli("apply", "in.png", "out.png", "kernel", f"file={file}", *words).stderr == ""
        return np.asarray(Image.open(tmp_path / "out.png").convert("RGBA")).astype(int)

    return apply


def shifted(dx, dy):
    padded = np.pad(PIXELS[..., :3].astype(float), ((2, 2), (2, 2), (0, 0)), "edge")
    return padded[2 + dy : 15 + dy, 2 + dx : 19 + dx]


def assert_colours(actual, expected):
    assert np.abs(actual[..., :3] - np.clip(expected, 0, 255)).max() <= 0.6
    assert np.array_equal(actual[..., 3], PIXELS[..., 3])


@pytest.mark.parametrize("path", ["reference", "textbook", "tuned"])
def test_the_template_runs_on_every_path_and_among_other_steps(apply, path):
    actual = apply(EXAMPLES / "template.cl", "flip", "--path", path)
    assert_colours(actual[:, ::-1], 255 - PIXELS[..., :3])


def test_edges(apply):
    taps = ((-1, 1), (0, 2), (1, 1))
    across = sum(w * (shifted(1, k) - shifted(-1, k)) for k, w in taps)
    down = sum(w * (shifted(k, 1) - shifted(k, -1)) for k, w in taps)
    assert_colours(apply(EXAMPLES / "edges.cl", "gain=0,25"), np.hypot(across, down) / 4)


def test_emboss(apply):
    slope = (shifted(2, 2) - shifted(-2, -2)) @ [0.299, 0.587, 0.114]
    assert_colours(apply(EXAMPLES / "emboss.cl", "REACH=2"), (127.5 + 2 * slope)[..., None])


def test_vignette(apply):
    y, x = np.mgrid[-6:7, -8:9]
    t = np.clip((np.hypot(x, y) / np.hypot(8.5, 6.5) - 0.3) / 0.7, 0, 1)[..., None]
    expected = PIXELS[..., :3] * (1 - 0.8 * t * t * (3 - 2 * t))
    assert_colours(apply(EXAMPLES / "vignette.cl"), expected)


def test_swirl(apply):
    # One pixel from the centre, this is a quarter turn.
    actual = apply(EXAMPLES / "swirl.cl", f"angle={90 / (1 - 1 / 6.5) ** 2}")
    assert np.abs(actual[7, 8] - PIXELS[6, 9]).max() <= 2
    assert np.array_equal(actual[:, 0], PIXELS[:, 0])
