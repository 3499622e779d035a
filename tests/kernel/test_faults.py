# SPDX-License-Identifier: GPL-3.0-or-later
"""A kernel that crashes, hangs, floods or strays costs only a message."""

import json

import numpy as np
import pytest
from PIL import Image

# Both sides are prime, so no usual group size divides them.
PIXELS = np.random.default_rng(1).integers(0, 256, (13, 17, 4), np.uint8)
KERNEL = """kernel void k (read_only image2d_t in, write_only image2d_t out, int n /* 0..9 */) {
  int2 at = (int2) (get_global_id (0), get_global_id (1));
  %s
  write_imagef (out, at, read_imagef (in, at));
}
"""


@pytest.fixture(autouse=True)
def picture(tmp_path):
    Image.fromarray(PIXELS).save(tmp_path / "in.png")


@pytest.fixture
def fail(cli, tmp_path):
    """The message of a run that must fail and write nothing."""

    def fail(statement, *words, status=1, **env):
        (tmp_path / "k.cl").write_text(KERNEL % statement)
        done = cli(
            "apply", "in.png", "out.png", "kernel", "file=k.cl", *words, status=status, env=env
        )
        assert not (tmp_path / "out.png").exists()
        return done.stderr

    return fail


def test_a_kernel_is_timed_and_may_print(cli, tmp_path):
    statement = 'if (at.x == 3 && at.y == 2) printf ("n is %d\\n", n);'
    (tmp_path / "k.cl").write_bytes((KERNEL % statement).replace("\n", "\r\n").encode("utf-8-sig"))
    done = cli("bench", "in.png", "kernel", "file=k.cl", "n=7", "--runs", "2", "--json")
    figures = json.loads(done.stdout)
    assert 0 < figures["kernel_ms"]["mean"] < figures["wall_ms"]["mean"]
    assert "n is 7" in done.stderr


def test_a_compiler_error_names_its_line(fail):
    assert "k.cl:3:10: error: use of undeclared identifier 'nothing'" in fail("at.x = nothing;")


def test_an_endless_kernel_is_stopped(fail):
    assert "stopped after 1 s" in fail("for (volatile int i = 1; i;);", HALATION_KERNEL_SECONDS="1")


def test_a_crash_is_reported(fail):
    assert "kernel in “k.cl” crashed" in fail("*(volatile global int *) (size_t) 8 = n;")


def test_a_compiler_crash_is_reported(fail):
    assert "compiler crashed" in fail("\n#pragma clang __debug crash")


def test_a_stray_write_names_its_pixel(fail):
    message = fail("if (at.x == 16 && at.y == 4) at.x++;")
    assert "pixel (17, 4), outside the image of 17 × 13" in message


@pytest.mark.parametrize(
    ("size", "chatter"),
    [
        ((17, 13), 'printf ("%c", 0);'),
        ((17, 13), 'printf ("pixel %d, %d is on its way\\n", at.x, at.y);'),
        # More than a driver's buffer holds.
        ((512, 512), 'printf ("%400d\\n", at.x);'),
    ],
)
def test_printing_hides_no_stray_write(fail, tmp_path, size, chatter):
    Image.new("RGB", size).save(tmp_path / "in.png")
    message = fail(chatter + f"if (at.x == 5 && at.y == {size[1] - 1}) at.y++;")
    assert f"pixel (5, {size[1]}), outside the image" in message


def test_a_flood_is_cut_short_and_the_picture_is_right(cli, tmp_path):
    (tmp_path / "k.cl").write_text(KERNEL % 'at.x--; printf ("%99d\\n", at.x++);')
    done = cli("apply", "in.png", "out.png", "kernel", "file=k.cl")
    assert done.stderr.count("more that is left out") == 1 and len(done.stderr) < 5000
    assert np.array_equal(Image.open(tmp_path / "out.png"), PIXELS)


def test_wrong_settings_are_refused(fail):
    assert "0..9" in fail("", "n=10", status=2)
    assert "“n”" in fail("", "m=1", status=2)


def test_without_a_device_it_says_what_to_install(fail, tmp_path):
    assert "needs an OpenCL device" in fail("", OCL_ICD_VENDORS=str(tmp_path))


def test_a_local_size_reaches_the_kernel(cli, fail, tmp_path):
    (tmp_path / "size.cl").write_text(
        "kernel void k (read_only image2d_t in, write_only image2d_t out) {\n"
        "  write_imagef (out, (int2) (get_global_id (0), get_global_id (1)),\n"
        "                (float4) (get_local_size (0), get_local_size (1),\n"
        "                          get_global_id (0), 255) / 255);\n}"
    )
    assert "rounded up to whole groups" in fail("", "local-size=4x4")
    assert "such as 16x16, not “big”" in fail("", "local-size=big", status=2)
    cli("apply", "in.png", "out.png", "kernel", "file=size.cl", "local-size=1x13")
    assert np.all(np.asarray(Image.open(tmp_path / "out.png"))[..., :2] == [1, 13])
