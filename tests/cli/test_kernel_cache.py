# SPDX-License-Identifier: GPL-3.0-or-later
"""PoCL's folder of compiled kernels, on its bad days."""

import json
import os
import resource
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

PIXELS = np.random.default_rng(1).integers(0, 256, (13, 17, 3), np.uint8)
TEMPLATE = Path(__file__).parents[2] / "kernels/examples/template.cl"
MIB = 1 << 20


@pytest.fixture
def env(tmp_path):
    Image.fromarray(PIXELS).save(tmp_path / "in.png")
    return {
        "OCL_ICD_VENDORS": "pocl.icd",
        "POCL_CACHE_DIR": "",
        "XDG_CACHE_HOME": str(tmp_path / "cache"),
        "XDG_RUNTIME_DIR": str(tmp_path / "runtime"),
    }


@pytest.fixture
def flip(cli, env, tmp_path):
    """Flips the picture, checks the result, and returns the path taken and what was remarked."""

    def flip():
        done = cli("apply", "in.png", "out.png", "flip", "--json", env=env)
        assert np.array_equal(Image.open(tmp_path / "out.png").convert("RGB"), PIXELS[:, ::-1])
        (tmp_path / "out.png").unlink()
        return json.loads(done.stdout)["path"], done.stderr

    return flip


def plant(path, size=0, age=0):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.truncate(size)
    for dated in (path, path.parent):
        os.utime(dated, (path.stat().st_atime, dated.stat().st_mtime - age))
    return path


def test_damaged_files_are_built_again_and_whole_ones_are_kept(flip, tmp_path):
    assert flip() == ("tuned", "")
    files = [path for path in tmp_path.glob("cache/**/*") if path.suffix in (".so", ".bc")]
    assert {path.suffix for path in files} == {".so", ".bc"}

    dates = [path.stat().st_mtime_ns for path in files if path.suffix == ".so"]
    flip()
    assert dates == [path.stat().st_mtime_ns for path in files if path.suffix == ".so"]

    for path in files:
        os.truncate(path, path.stat().st_size // 2)
    assert flip() == ("tuned", "")


def test_damage_of_any_extent_is_found(cli, env, tmp_path):
    cli("devices", env=env)
    copies = tmp_path / "cache/halation/pocl-steps/AA/AAAA"
    copies.mkdir(parents=True)
    for suffix in (".so", ".bc"):
        whole = next(tmp_path.glob(f"cache/**/*{suffix}")).read_bytes()
        (copies / f"whole{suffix}").write_bytes(whole)
        for kept in [*range(70), *range(70, len(whole) - 64, 52)]:
            (copies / f"cut-{kept}{suffix}").write_bytes(whole[:kept])
            (copies / f"zeros-{kept}{suffix}").write_bytes(whole[:kept].ljust(len(whole), b"\0"))
        (copies / f"nearly{suffix}").write_bytes(whole[:-1])
    cli("devices", env=env)
    assert sorted(os.listdir(copies)) == ["whole.bc", "whole.so"]


def test_an_unwritable_cache_gives_way_to_the_runtime_folder(flip, tmp_path):
    (tmp_path / "cache").touch()
    assert flip() == ("tuned", "")
    assert list(tmp_path.glob("runtime/halation/**/*.so"))


def test_with_nowhere_to_write_the_cause_is_named(flip, tmp_path):
    (tmp_path / "cache").touch()
    (tmp_path / "runtime").touch()
    path, remarks = flip()
    assert path == "reference"
    assert f"{tmp_path}/cache/halation/pocl-steps”: Not a directory" in remarks
    assert "Install" not in remarks


def test_with_no_room_the_cause_is_named(env, tmp_path):
    done = subprocess.run(
        [os.environ["HALATION_CLI"], "apply", "in.png", "out.png", "flip", "--path=tuned"],
        cwd=tmp_path,
        env=os.environ | env,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 1
    assert "PoCL cannot compile kernels in" in done.stderr


def test_the_oldest_programs_go_and_nothing_of_anyone_else(cli, env, tmp_path):
    chosen = tmp_path / "chosen"
    own = chosen / "halation/pocl-user"
    # These just fit, until the run adds programs of its own.
    sizes = {"D": 10 * MIB, "C": 10 * MIB, "B": 10 * MIB, "A": 2 * MIB - 32_000}
    programs = [
        plant(own / f"AB/{name}/log", sizes[name], 100 * (1 + age))
        for age, name in enumerate(sizes)
    ]
    scratch = [plant(own / "tempfile_new"), plant(own / "tempfile_old", age=3600)]
    others = [
        plant(chosen / "AB/CD/program.bc", 40 * MIB, 9999),
        plant(tmp_path / "cache/pocl/kcache/AB/CD/program.bc", 40 * MIB, 9999),
        plant(own / "notes/old/cut.so", 40 * MIB, 9999),
        plant(own / "notes.txt", age=9999),
    ]
    (own / "CD").symlink_to(chosen / "AB")
    (own / "AB/A/link").symlink_to(chosen / "AB")
    os.utime(own / "AB/A", (0, 0))

    env["POCL_CACHE_DIR"] = str(chosen)
    cli("apply", "in.png", "out.png", "kernel", f"file={TEMPLATE}", env=env)
    assert [path.parent.exists() for path in programs] == [True, True, True, False]
    assert [path.exists() for path in scratch] == [True, False]
    assert all(path.exists() for path in others)
    assert len(list(own.glob("*/*/*/*/*.so"))) == 2, "the self-test and the kernel"
