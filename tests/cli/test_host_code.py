# SPDX-License-Identifier: GPL-3.0-or-later
"""halation-cli host-code: the written program is built, run, and compared with `apply`."""

import json
import os
import shlex
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

CUDA = Path(__file__).parents[1] / "kernel" / "cuda"

# Its arguments are called as things in the host program are.
OPENCL = """
#include "gain.h"
constant int offset = 0;

kernel void shade(global const float *in, global uchar *out, int width, int height, int channels)
{
    int i = get_global_id(0);
    if (i < width * height * channels)
        out[i] = convert_uchar_sat(200 * in[i] + i % 7);
}

kernel void swap(global uchar *red, global uchar *green, global uchar *blue, int width, int height)
{
    int i = get_global_id(0);
    if (i < width * height) {
        uchar first = red[i];
        red[i] = green[i], green[i] = blue[i], blue[i] = first;
    }
}

kernel void widen(global const uchar4 *in, global float4 *out, int width, int height)
{
    int i = get_global_id(0);
    if (i < width * height)
        out[i] = convert_float4(in[i].zxyw);
}

kernel void tally(global const uchar4 *in, global uint *bins, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height)
        atomic_inc(&bins[in[y * width + x].x / 64]);
}

kernel void mix_all(read_only image2d_t create, read_only image2d_t source, write_only image2d_t cl,
                    sampler_t status, constant float *queue, global const float *bins,
                    local float *tile, float2 shift)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    int own = get_local_id(1) * get_local_size(0) + get_local_id(0);

    // Each work-item takes its neighbour's weight.
    tile[own] = queue[own % 3];
    barrier(CLK_LOCAL_MEM_FENCE);
    float4 pixel = GAIN * tile[own ^ 1] * read_imagef(create, status, convert_float2(at) + shift)
        + bins[own % 4] / 4000 * read_imagef(source, status, convert_float2(at - -offset));
    if (at.x < get_image_width(cl) && at.y < get_image_height(cl))
        write_imagef(cl, at, (float4)(pixel.xyz, 0));
}
"""

SHIFT = """// Kept as it is.
kernel void shift(global const uchar *in, global uchar *out, int width, int height, int by)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width - 1 && y < height)
        out[y * width + x] = in[y * width + x + by];
}
"""
SHIFT_STEP = "kernel file=shift.cl input-layout=grey output-layout=grey global-size=WxH"

OWN = "kernel file=own.cl entry-point="
CHAINS = {
    "every step": (
        "adjust exposure=0.3 halation streaks vignette grain lut file=t.cube sharpen crop left=0.1 "
        "rotate angle=20 canvas=crop rotate angle=10 sampling=nearest resize width=40 "
        "filter=linear soft-bloom enlarge blur method=window-1d flip bloom enabled=false "
        "rotate angle=90 sampling=scatter canvas=expand bloom grey channel"
    ),
    "floats between two photo steps": (
        f"soft-bloom {OWN}shade global-size=WHC input-layout=bgr output-layout=planar {OWN}swap "
        f"{OWN}widen {OWN}tally bins=@bins:4 {OWN}mix_all bins=@bins source=@source "
        "queue='0.5 1 0.75' shift=0 local-size=8x4 soft-bloom"
    ),
}

# Its rows need padding in a BMP, and it fills no whole number of groups.
PICTURE = Image.fromarray(np.random.default_rng(1).integers(0, 256, (23, 37, 3), np.uint8))

# The host builds the same kernels as Halation does. With Halation's folder and options, PoCL does
# not compile them a second time.
CACHE = os.getenv("POCL_CACHE_DIR") or os.getenv("XDG_CACHE_HOME") or Path.home() / ".cache"
SHARED_CACHE = {"POCL_CACHE_DIR": f"{CACHE}/halation/pocl-steps", "POCL_EXTRA_BUILD_FLAGS": "-w"}


def run(folder, *command, **env):
    subprocess.run(command, cwd=folder, env=os.environ | env, check=True)


def write_host(folder, steps):
    run(folder, os.environ["HALATION_CLI"], "host-code", "in.bmp", "code", *shlex.split(steps))
    run(folder / "code", *shlex.split("cc -Wall -Wextra -Werror host.c -lOpenCL -lm -o host"))


def assert_same_pixels(folder, steps):
    words = [*shlex.split(steps), "--path", "textbook"]
    run(folder, os.environ["HALATION_CLI"], "apply", "in.bmp", "wanted.bmp", *words)
    run(folder / "code", "./host", "../in.bmp", "../got.bmp", **SHARED_CACHE)
    wanted, got = (np.asarray(Image.open(folder / f"{n}.bmp")) for n in ("wanted", "got"))
    assert len(np.unique(wanted)) > 20
    assert np.array_equal(wanted, got)


@pytest.fixture(autouse=True)
def picture(tmp_path):
    PICTURE.save(tmp_path / "in.bmp")


@pytest.fixture
def check(tmp_path):
    def write_and_compare(steps):
        write_host(tmp_path, steps)
        assert_same_pixels(tmp_path, steps)

    return write_and_compare


@pytest.fixture(scope="module", params=CHAINS)
def chain(request, tmp_path_factory):
    """A folder with the built host of a chain, and its steps."""
    folder = tmp_path_factory.mktemp("chain")
    PICTURE.save(folder / "in.bmp")
    (folder / "t.cube").write_text("LUT_1D_SIZE 3\n0 0 0.1\n0.6 0.5 0.4\n1 1 1\n")
    (folder / "own.cl").write_text(OPENCL)
    (folder / "gain.h").write_text("#define GAIN 1\n")
    write_host(folder, CHAINS[request.param])
    return folder, CHAINS[request.param]


@pytest.mark.plain_only
@pytest.mark.parametrize("steps", ["bloom threshold=120", "rotate angle=30 canvas=expand"])
def test_a_step_gives_the_same_pixels(check, steps):
    check(steps)


def test_the_chain_has_every_step(cli):
    built_in = {step["name"] for step in json.loads(cli("steps", "--json").stdout)} - {"kernel"}
    assert built_in <= set(CHAINS["every step"].split())


def test_a_host_holds_floats_only_for_a_users_kernel(chain):
    folder, steps = chain
    assert ("DeepPixel" in (folder / "code" / "host.c").read_text()) == (OWN in steps)


@pytest.mark.plain_only
def test_a_chain_gives_the_same_pixels(chain):
    assert_same_pixels(*chain)


def test_every_kind_of_argument_gives_the_same_pixels(check, tmp_path):
    (tmp_path / "a*").mkdir()
    name = '*??"\\\né.cl'
    (tmp_path / "a*" / name).write_text(OPENCL)
    (tmp_path / "a*" / "gain.h").write_text("#define GAIN 1\n")
    step = f"kernel file={shlex.quote('a*/' + name)} 'GAIN=0.9f /* less */' offset=2 entry-point="
    layouts = [("rgba", "bgra"), ("bgr", "planar"), ("planar", "rgb")]
    check(
        " ".join(
            f"{step}shade global-size=WHC input-layout={given} output-layout={made}"
            for given, made in layouts
        )
        + f" {step}swap {step}widen flip {step}tally bins=@bins:4 {step}mix_all bins=@bins "
        "source=@1 status='linear clamp' queue='0.5 1/3 0.75' shift='0.25 1.5' local-size=8x4 "
        "rotate angle=20 canvas=crop"
    )
    host = (tmp_path / "code" / "host.c").read_text()
    assert "p->g = green_data[i];" in host
    assert "/ 255.0" in host
    (written,) = (tmp_path / "code").glob("_*.cl")
    assert "// Each work-item takes" in written.read_text()


def test_a_deep_picture_gets_the_program_for_its_8_bits(cli, save_deep, tmp_path):
    save_deep(np.asarray(Image.open(tmp_path / "in.bmp")) + 0.4, tmp_path / "deep.ppm")

    assert "rounded to 8 bits" in cli("host-code", "deep.ppm", "deep", "bloom").stderr
    assert cli("host-code", "in.bmp", "plain", "bloom").stderr == ""

    deep, plain = ((tmp_path / name / "host.c").read_text() for name in ("deep", "plain"))
    assert "deeper than a BMP" in deep
    assert deep.endswith(plain[plain.index("/* Send the pixels") :])


def test_cuda_gives_the_same_pixels(check):
    check(f"kernel file={shlex.quote(str(CUDA / 'sobel.cu'))}")


def test_what_a_host_cannot_repeat_is_refused(cli, check, tmp_path):
    (tmp_path / "shift.cl").write_text(SHIFT)
    check(f"{SHIFT_STEP} by=1")
    assert (tmp_path / "code" / "shift.cl").read_text() == SHIFT

    for steps, status, message in (
        (f"{SHIFT_STEP} by=9", 1, "shift.cl:6"),
        (f"{SHIFT_STEP} by=1 flip", 1, "“shift” leaves pixels unwritten"),
        ("flip --path tuned", 2, "“tuned”"),
        ("flip enabled=false", 2, "needs a step"),
    ):
        assert message in cli("host-code", "in.bmp", "no", *steps.split(), status=status).stderr
    assert not (tmp_path / "no").exists()


def test_no_file_of_the_users_is_lost(cli, tmp_path):
    (tmp_path / "host.c").write_text("mine")
    assert "host.c~" in cli("host-code", "in.bmp", ".", "flip").stderr
    assert (tmp_path / "host.c~").read_text() == "mine"

    own = f"#if 1\n{SHIFT}#endif\n"
    (tmp_path / "shift.cl").write_text(own)
    refusal = cli("host-code", "in.bmp", ".", *SHIFT_STEP.split(), status=2).stderr
    assert "is your kernel" in refusal
    assert (tmp_path / "shift.cl").read_text() == own
