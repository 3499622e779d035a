# SPDX-License-Identifier: GPL-3.0-or-later
"""A kernel that was written for another host: its card, its words, and its name elsewhere."""

import re

RAN = re.compile(r"^Ran in")
PLANES = """__kernel void invert_planes (__global const uchar *in, __global uchar *out) {
  int w = get_global_size (0), h = get_global_size (1);
  int i = get_global_id (0) + w * get_global_id (1) + w * h * get_global_id (2);
  out[i] = 255 - in[i];
}
__kernel void broken (__global const uchar *in, __global uchar *out) { out[0] = missing; }
"""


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
    window.act("race::3")
    window.find("Runs", "spin").set_current_value(1)
    window.press(re.compile("Start$"))
    window.find("invert_planes: kernel time on each path", "image")
    window.find("invert_planes (buffers)", "label")


def test_the_textbook_path_says_why_a_cpu_loses_to_c(window):
    window.act("path::textbook")
    window.find("A CPU emulates images", "label")
