# SPDX-License-Identifier: GPL-3.0-or-later
"""The live editor: what it runs, what it survives, and what it never loses."""

import os
import re
from pathlib import Path

import pytest
from PIL import Image
from pixels import assert_shows, words_of

RAN = re.compile(r"^Ran in")
KERNEL = """kernel void paint (read_only image2d_t in, write_only image2d_t out,
                   float red /* 0..1 = 0.2 */) {
  int2 at = (int2) (get_global_id (0), get_global_id (1));
  float4 colour = (float4) (red, 0.0f, 0.0f, 1.0f);
%s
  write_imagef (out, at, colour);
}
"""


@pytest.fixture
def kernel(tmp_path):
    path = tmp_path / "a&b <i>.cl"
    path.write_text(KERNEL % "")
    return path


@pytest.fixture
def shows(tmp_path):
    def check(window, *colour):
        Image.new("RGB", (96, 64), colour).save(tmp_path / "expected.png")
        assert_shows(window, tmp_path / "expected.png")

    return check


def add(window, path):
    window.act(f"add-kernel(b'{path}')")
    window.find(RAN)


def type_statement(window, statement):
    """Replaces line 5."""
    window.keys("ctrl+End", *["Up"] * 3, "End", "shift+Home")
    window.type(statement)


def test_an_example_becomes_a_step_and_its_draft_is_kept(window, picture, apply):
    window.keys("ctrl+k")
    window.press("Vignette")
    window.slide("Strength", 0.5)
    draft = Path(os.environ["XDG_DATA_HOME"], "halation/kernels/vignette.cl")
    assert_shows(window, apply(picture, "kernel", f"file={draft}", "strength=0.5"))

    window.type("// mine")
    window.keys("Return")
    window.wait(lambda: "// mine\n" in draft.read_text(), "the draft to be saved")
    window.act("undo")
    window.find(re.compile("^Undone"))
    window.press("Add Another Kernel")
    window.find("vignette.cl", "button")
    assert "// mine\n" in draft.read_text()


def test_a_textbook_kernel_is_copied(window, picture, apply):
    window.act("path::textbook")
    window.act("add-step::grey")
    window.settle()
    window.keys("ctrl+u")
    window.press("Edit a Copy")
    window.find(RAN)
    window.act("remove-step(uint32 2)")
    assert_shows(window, apply(picture, "bloom", "grey", "--path", "textbook"))


def test_typing_rebuilds_and_an_error_keeps_the_last_picture(window, kernel, shows):
    add(window, kernel)
    shows(window, 51, 0, 0)
    type_statement(window, "colour.y = 1;")
    shows(window, 51, 255, 0)

    type_statement(window, "colour.y = green;")
    window.find(re.compile("^Line 5: .*green"))
    shows(window, 51, 255, 0)
    window.keys("ctrl+Home", "F4", *["Delete"] * 5)
    window.type("red")
    shows(window, 51, 51, 0)

    assert kernel.read_text() == KERNEL % ""
    window.keys("ctrl+s")
    window.wait(lambda: kernel.read_text() == KERNEL % "colour.y = red;")


def test_another_editor_is_followed_but_never_replaces_edits(window, kernel, shows):
    add(window, kernel)
    window.act("tool::")
    kernel.with_suffix(".new").write_text(KERNEL % "colour.y = 1;")
    kernel.with_suffix(".new").replace(kernel)
    shows(window, 51, 255, 0)

    window.press(f"Edit {kernel.name}")
    window.find(RAN)
    type_statement(window, "colour.y = red;")
    shows(window, 51, 51, 0)
    kernel.write_text(KERNEL % "")
    window.find("Reload", "button")
    shows(window, 51, 51, 0)
    window.press("Reload")
    shows(window, 51, 0, 0)


def test_a_file_without_a_kernel_is_mended_and_saved_elsewhere(window, kernel, shows):
    kernel.write_text((KERNEL % "").removeprefix("kernel"))
    window.act(f"add-kernel(b'{kernel}')")
    window.find(re.compile("^Line 1: There is no kernel"))
    window.type("kernel")
    shows(window, 51, 0, 0)

    copy = kernel.with_name("copy.cl")
    window.press("Save Kernel As…")
    window.choose("Save Kernel", copy)
    window.find("Edit copy.cl")
    assert copy.read_text() == KERNEL % ""
    assert kernel.read_text().startswith(" void")


def test_a_recipe_runs_no_kernel_unasked(window, kernel, picture, shows):
    recipe = kernel.with_name("steps.recipe")
    recipe.write_text(f"kernel file='{kernel.name}'\n")

    def answer(response):
        window.act(f"open-uri::{recipe.as_uri()}")
        window.find(re.compile(re.escape(str(kernel))))
        window.press(response, dialog="Run This Recipe’s Kernels?")
        window.wait_until_active()

    answer("Cancel")
    assert words_of(window) == "bloom rotate"
    answer("Keep Switched Off")
    assert_shows(window, picture)
    answer("Run")
    shows(window, 51, 0, 0)


def test_a_crash_costs_a_message_and_closing_asks(window, kernel, shows):
    add(window, kernel)
    type_statement(window, "*(volatile global int *) (size_t) 8 = 1;")
    window.find(re.compile("crashed"))
    # The editor goes on to examine the kernel, and marks its findings on the picture.
    window.act("tool::")
    shows(window, 51, 0, 0)
    window.press(f"Edit {kernel.name}")
    window.find(re.compile("^Line 5: .* leads into no buffer"))
    type_statement(window, "colour.y = 1;")
    shows(window, 51, 255, 0)

    window.keys("ctrl+w")
    window.press("Save", dialog="Save the Kernel?")
    window.press("OK", dialog="Kernel Saved")
    window.find("Don’t Save")
    assert kernel.read_text() == KERNEL % "colour.y = 1;"
    window.press("Cancel")
    window.gone("Don’t Save")


@pytest.mark.plain_only
def test_an_endless_kernel_is_stopped(launch, picture, kernel):
    kernel.write_text(KERNEL % "for (volatile int i = 1; i;) {}")
    window = launch(picture, kernel, env={"HALATION_KERNEL_SECONDS": "1"})
    window.find(re.compile("was stopped after 1 s"))
    window.act("tool::")
    window.act("reset")
    window.gone(re.compile("was stopped"))


def test_mending_an_endless_kernel_does_not_wait_for_the_limit(launch, picture, kernel, shows):
    window = launch(picture, env={"HALATION_KERNEL_SECONDS": "3600"})
    window.wait(lambda: window.title == picture.name)
    add(window, kernel)
    type_statement(window, "for (volatile int i = 1; i;) {}")
    window.find("Running…")
    type_statement(window, "colour.y = 1;")
    shows(window, 51, 255, 0)
    window.keys("ctrl+s")
    window.gone("Save Kernel")


@pytest.mark.plain_only
def test_starting_from_an_example_again_makes_a_new_draft(window):
    def start():
        window.act("new-kernel::swirl")
        window.find(RAN)
        return Path(re.search("file=(.*)", words_of(window))[1])

    first = start()
    untouched = first.read_text()
    window.act("remove-step(uint32 0)")
    second = start()
    window.type("// mine")
    window.keys("Return")
    window.wait(lambda: "// mine\n" in second.read_text(), "the draft to be saved")
    assert first.read_text() == untouched


@pytest.mark.parametrize(
    "head",
    [
        "// 高斯模糊\r\n".encode("gbk"),
        "\ufeff// Gauß\n".encode(),
        b"// padding\n" * 1000 + "// 高斯\n".encode("gbk"),
    ],
    ids=["gbk", "utf-8 with a mark", "gbk after 8 kB"],
)
def test_saving_changes_only_the_bytes_that_were_edited(window, kernel, shows, head):
    kernel.write_bytes(head + (KERNEL % "").encode())
    original = kernel.read_bytes()
    add(window, kernel)
    for statement in ("colour.y = red;", "colour.y = 1;"):
        type_statement(window, statement)
        window.keys("ctrl+s")
        edited = head + (KERNEL % statement).encode()
        window.wait(lambda edited=edited: kernel.read_bytes() == edited)
    shows(window, 51, 255, 0)
    assert [path.read_bytes() for path in kernel.parent.glob("*~")] == [original]


def test_saving_over_another_editors_version_asks_and_keeps_it(window, kernel, shows):
    add(window, kernel)
    type_statement(window, "colour.y = 1;")
    shows(window, 51, 255, 0)
    kernel.write_text(KERNEL % "// theirs")
    window.keys("ctrl+s")
    window.press("Replace", dialog="Replace the Changed File?")
    window.toast(re.compile("^Kernel saved.*kept as"))
    assert kernel.read_text() == KERNEL % "colour.y = 1;"
    assert Path(f"{kernel}~").read_text() == KERNEL % "// theirs"


@pytest.mark.plain_only
def test_a_change_that_sends_no_file_event_is_noticed(window, kernel, shows):
    """Writing through a hard link tells only the link's folder."""
    link = kernel.parent / "elsewhere/link.cl"
    link.parent.mkdir()
    os.link(kernel, link)
    add(window, kernel)
    link.write_text(KERNEL % "colour.y = 1;")
    shows(window, 51, 255, 0)


@pytest.mark.parametrize("answer, green", [("Earlier Version", 0), ("Latest Version", 255)])
def test_a_command_after_an_undo_runs_what_is_shown(window, kernel, shows, answer, green):
    add(window, kernel)
    kernel.write_text(KERNEL % "colour.y = 1;")
    shows(window, 51, 255, 0)
    window.act("undo")
    shows(window, 51, 0, 0)

    window.act("copy-command")
    window.press(answer, dialog="Which Version of the Kernel?")
    if answer == "Earlier Version":
        window.press("Save", dialog="Save the Kernel?")
        window.press("OK", dialog="Kernel Saved")
    window.toast("Copied the command")
    shows(window, 51, green, 0)
    assert ("colour.y" in kernel.read_text()) == bool(green)
