# SPDX-License-Identifier: GPL-3.0-or-later
"""A kernel that was written for another host: its card, its words, and its name elsewhere."""

import re
import shutil

from PIL import Image
from pixels import assert_shows, words_of

RAN = re.compile(r"^Ran in")
PLANES = """__kernel void invert_planes (__global const uchar *in, __global uchar *out) {
  int w = get_global_size (0), h = get_global_size (1);
  int i = get_global_id (0) + w * get_global_id (1) + w * h * get_global_id (2);
  out[i] = 255 - in[i];
}
__kernel void broken (__global const uchar *in, __global uchar *out) { out[0] = missing; }
"""
PASSES = """#include "level.h"
__global__ void count (const uchar4 *in, unsigned *histogram, int width, int height) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < width * height) atomicAdd (&histogram[in[i].x], 1);
}
__global__ void lift (const uchar4 *in, uchar4 *out, int width, int height, int offset) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  uchar4 p = in[y * width + x];
  out[y * width + x] = make_uchar4 (level (p.x + offset), p.y, BLUE, 255);
}
"""
LEVEL = "__device__ int level (int value) { return %s; }\n"
HALVES = """kernel void halves (read_only image2d_t a, read_only image2d_t b,
                    write_only image2d_t top, write_only image2d_t other) {
  int2 at = (int2) (get_global_id (0), get_global_id (1));
  write_imagef (top, at, read_imagef (b, at));
  write_imagef (other, at, read_imagef (a, at).zyxw);
}
"""


def wait_for_words(window, pattern):
    window.wait(lambda: re.search(pattern, words_of(window)), pattern)


def add(window, path, text):
    path.write_text(text)
    window.act(f"add-kernel(b'{path}')")


def test_a_kernel_goes_by_its_own_name_storage_and_size(window, tmp_path):
    add(window, tmp_path / "planes.cl", PLANES[: PLANES.index("__kernel void broken")])
    window.find(RAN)
    window.act("path::textbook")
    for _ in range(4):
        window.act("step-zoom(1)")
    window.settle()
    window.find("buffers · 96 × 64", "label")

    window.act("tool::source")
    window.find(re.compile("^Global size 96 × 64 × 3 "), "label")
    (tmp_path / "planes.cl").write_text(PLANES[PLANES.index("__kernel void broken") :])
    window.find("This kernel did not run", "label")
    window.find("broken", "label")
    window.act("undo")

    window.act("page::profile")
    window.act("race::1")
    window.find("Runs", "spin").set_value(1)
    window.press(re.compile("Start$"))
    window.find("invert_planes: kernel time on each path", "image")
    window.find("invert_planes (buffers)", "label")


def test_the_textbook_path_says_why_a_cpu_loses_to_c(window):
    window.act("path::textbook")
    window.find(re.compile("a CPU emulates images$"), "label")


def test_a_cuda_file_gets_the_words_that_it_lacks(window, picture, apply, tmp_path):
    path, header = tmp_path / "passes.CU", tmp_path / "level.h"
    path.write_text(PASSES)
    header.write_text(LEVEL % "max (value, 0)")
    window.act(f"open-uri::{path.as_uri()}")
    window.find(re.compile("^Line 2: “histogram” is not a picture"), "label")
    window.enter("histogram", "histogram=@bins:256")
    window.find(re.compile("^@bins: 256 numbers, from 0 to"), "image")

    window.click(window.point(window.find("Kernel to run", "button")))
    window.keys("Down", "Return")
    window.find(re.compile("^Line 10: .*BLUE"), "label")
    window.enter("Set a macro or constant", "BLUE=7")
    window.find(re.compile("^Line 6: “offset” has no value"), "label")
    window.enter("Offset, typed", "-40")
    window.wait(lambda: window.value("Offset") == -40, "a slider that has grown")

    window.find("rgba → rgba · WxH · 16x16", "label")
    window.press("Bindings")
    window.enter("Global size", "wide")
    window.find(re.compile("^global-size .*wide"), "label")
    window.enter("Global size", "")
    window.enter("Local size", "8x4")
    window.enter("Output layout", "bgra")
    window.find("rgba → bgra · WxH · 8x4", "label")
    window.enter("Output layout", "")
    for tool in ("source", "inspector", "editor"):
        window.act(f"tool::{tool}")
    words = ["kernel", f"file={path}", "entry-point=lift", "offset=-40", "BLUE=7", "local-size=8x4"]
    wait_for_words(window, re.escape(" ".join(words)) + "$")
    assert_shows(window, apply(picture, *words))

    window.press("As OpenCL")
    text = window.find("Translation to OpenCL C", "text")
    assert "kernel void lift" in text.text.split("\n")[5]

    for half_typed, sign in (
        (PASSES[: PASSES.index("__global__ void lift")], "histogram"),
        (PASSES.replace("offset", "off"), "Off, typed"),
    ):
        path.write_text(half_typed)
        window.find(sign, "text")
    path.write_text(PASSES)
    wait_for_words(window, re.escape(" ".join(words)) + "$")

    header.write_text(LEVEL % "nothing")
    window.find(re.compile("^level.h, line 1: .*nothing"), "label")
    assert not window.find_all("Go to the Next Problem", "button")
    header.write_text(LEVEL % "99")
    assert_shows(window, apply(picture, *words))


def test_a_reference_follows_its_step(window, picture, apply, tmp_path):
    window.act("add-step::grey")
    add(window, tmp_path / "halves.cl", HALVES)
    window.find(RAN)
    window.act("tool::")
    window.act("remove-step(uint32 0)")
    window.press("Bindings")
    window.enter("Output size", "Wx0.5H")
    window.find(re.compile("Wx0.5H$"), "label")
    window.enter("b", "@2")
    wait_for_words(window, "^rotate grey kernel .* b=@2")

    window.act("move-step((uint32 1, uint32 0))")
    wait_for_words(window, "^grey rotate kernel .* b=@1")
    window.act("remove-step(uint32 0)")
    window.toast(re.compile("^“halves” reads this step as @1"))
    window.act("move-step((uint32 0, uint32 2))")
    window.find(re.compile("@3 does not come before"), "label")
    window.act("undo")
    window.press("Apply Grey", "check box")
    window.find(re.compile("^Step 1 is switched off"), "label")
    window.act("undo")

    window.act("split")
    window.act("stages")
    window.find(re.compile("other"), "button")
    window.settle()
    window.act("split")
    window.act("save-as")
    window.choose("Save As", tmp_path / "saved.png")
    window.wait((tmp_path / "saved.png").exists)
    expected = Image.open(picture).crop((0, 0, 96, 32))
    expected.save(tmp_path / "top.png")
    saved, grey = (
        Image.open(tmp_path / "saved.png"),
        Image.open(apply(tmp_path / "top.png", "grey")),
    )
    assert saved.convert("RGB").tobytes() == grey.convert("RGB").tobytes()


def test_a_recipe_brings_its_draft_along(window, picture, apply, tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    here.mkdir()
    (here / "cuda.cu").write_text("someone else’s")
    window.act("new-kernel::cuda")
    window.find(RAN)
    window.act("save-recipe")
    window.choose("Save Recipe", here / "look.recipe")
    window.toast(re.compile("beside it, as “cuda-2.cu”"))

    shutil.move(here, there)
    assert (there / "look.recipe").read_text() == "kernel file=cuda-2.cu gain=1.5\n"
    assert (there / "cuda.cu").read_text() == "someone else’s"
    assert_shows(window, apply(picture, "--recipe", there / "look.recipe"))


def test_a_kernel_on_the_command_line_sees_the_opened_picture(launch, picture, tmp_path):
    (tmp_path / "planes.cl").write_text(PLANES[: PLANES.index("__kernel void broken")])
    Image.open(picture).point(lambda level: 255 - level).save(tmp_path / "negative.png")
    window = launch(tmp_path / "planes.cl", picture)
    window.wait(lambda: window.title == picture.name)
    assert_shows(window, tmp_path / "negative.png")
