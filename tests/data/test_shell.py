# SPDX-License-Identifier: GPL-3.0-or-later
"""The installed command line, its manual and its completion."""

import re

import pytest
from PIL import Image

COMPLETE = """
source /usr/share/bash-completion/bash_completion
source "$1"
COMP_LINE=$2 COMP_POINT=${#2} COMP_WORDS=("${@:3}") COMP_CWORD=$(($# - 3))
_halation_cli 2>/dev/null
printf '%s\\n' "${COMPREPLY[@]}"
"""


def test_installed_program_has_its_kernels(cli, run, tmp_path):
    Image.frombytes("L", (2, 1), b"\x10\x20").save(tmp_path / "in.png")
    run(cli, "apply", "in.png", "out.png", "flip", "--path", "textbook", cwd=tmp_path)
    assert Image.open(tmp_path / "out.png").convert("L").tobytes() == b"\x20\x10"


@pytest.mark.parametrize("program", ["halation", "halation-cli"])
def test_manual_is_well_formed(prefix, run, program):
    assert run("groff", "-man", "-ww", "-z", prefix / f"share/man/man1/{program}.1") == ""


def test_manual_has_the_commands_and_options_of_the_help(prefix, cli, run):
    manual = (prefix / "share/man/man1/halation-cli.1").read_text().replace("\\-", "-")
    commands = re.findall(r"^  ([a-z-]+) ", run(cli, "--help"), re.MULTILINE)
    helps = "".join(run(cli, command, "--help") for command in commands)
    options = re.findall(r"^  (?:-\w, )?(--[a-z-]+)", helps, re.MULTILINE)
    listed = manual.partition(".SH STEPS")[0]
    entries = re.findall(r"^\.TP\n\.B\w? ([a-z-]+)", listed, re.MULTILINE)
    assert set(entries) == {*commands, *options, "--version"}


def test_manual_has_the_steps_and_the_looks(source, prefix, cli, run):
    manual = (prefix / "share/man/man1/halation-cli.1").read_text().replace("\\-", "-")
    section = manual.partition(".SH STEPS")[2].partition(".SH")[0]
    steps = re.findall(r"^([a-z-]+): ", run(cli, "steps"), re.MULTILINE)
    assert re.findall(r"^\.TP\n\.B (.*)", section, re.MULTILINE) == steps

    named = re.search(r"steps of a look.*\n\.BR (.*)", manual)[1]
    looks = (source / "data/looks").iterdir()
    assert set(re.findall(r"\w+", named)) == {look.stem for look in looks}


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("ap", "apply"),
        ("apply --pa", "--path"),
        ("apply --path t", "textbook tuned"),
        ("apply --device=", "cpu gpu"),
        ("apply --depth ", "16 8 float source"),
        ("apply --stages ", "folder"),
        ("apply b", "bright.png"),
        ("apply --path tuned in.png b", "bright.png"),
        ("apply in.png out.png bl", "bloom blur"),
        ("bench in.png --json ro", "rotate"),
        ("bench in.png rotate bloom in", "intensity="),
        ("bench in.png bloom rotate in", ""),
        ("bench in.png rotate angle=3 canvas=", "crop expand same"),
        ("bench in.png flip enabled=f", "false"),
        ("bench in.png kernel file=", "edges.cl folder sobel.cu"),
        ("bench in.png lut file=", "folder warm.CUBE"),
        ("bench in.png crop aspect=", "free"),
        ("batch --look ci", "cinema"),
        ("apply --look=s", "silver"),
        ("batch --look cinema b", "bright.png"),
        ("sweep in.png --ov", "--over"),
        ("sweep in.png blur --chart b", "bright.png"),
        ("host-code in.png folder ro", "rotate"),
        ("devices ", ""),
    ],
)
def test_completion(prefix, cli, run, tmp_path, line, offers):
    (tmp_path / "folder").mkdir()
    (tmp_path / "bright.png").touch()
    (tmp_path / "edges.cl").touch()
    (tmp_path / "sobel.cu").touch()
    (tmp_path / "warm.CUBE").touch()
    script = prefix / "share/bash-completion/completions/halation-cli"
    words = re.findall(r"=|[^ =]+|(?<= )$", line)  # as the shell splits them
    output = run("bash", "-c", COMPLETE, "-", script, f"{cli} {line}", cli, *words, cwd=tmp_path)
    assert sorted(set(output.split())) == offers.split()
