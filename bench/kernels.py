#!/usr/bin/python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Times edits of a user's kernel, and `examine` against Oclgrind, on PoCL."""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from PIL import Image

HERE = Path(__file__).resolve().parent
BLUR = ["blur", "method=window"]


def measure(command: list[str | Path]) -> tuple[float, float]:
    """The seconds by the wall clock, and the most memory in MB."""
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def time_examining(cli: Path, image: Path, folder: Path) -> None:
    command: list[str | Path] = [cli, "examine", image, *BLUR, "--device", "cpu"]
    first, _ = measure(command)
    ours = statistics.median(measure(command)[0] for _ in range(5))
    print(f"\nExamining a 7 × 7 blur: {ours:.2f} s, or {first:.2f} s with an empty kernel cache.")
    if shutil.which("oclgrind"):
        peer: list[str | Path] = ["oclgrind", "--data-races", cli, "apply"]
        theirs, _ = measure([*peer, image, folder / "out.bmp", *BLUR, "--path", "textbook"])
        print(f"Oclgrind: {theirs:.1f} s, which is {theirs / ours:.0f} times as long.")

    large = folder / "large.jpg"
    Image.open(image).convert("RGB").resize((6000, 4000)).save(large)
    seconds, memory = measure([cli, "examine", large, *BLUR, "--device", "cpu"])
    _, plain = measure([cli, "apply", large, folder / "out.jpg", *BLUR, "--path", "textbook"])
    print(f"On 6000 × 4000: {seconds:.1f} s and {memory:.0f} MB; `apply` takes {plain:.0f} MB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=HERE.parent / "_build")
    parser.add_argument("--image", type=Path, help="by default the sample, at 512 × 512")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["POCL_CACHE_DIR"] = str(folder / "cache")
        image = options.image or folder / "small.bmp"
        if options.image is None:
            Image.open(HERE.parent / "data/sample.jpg").resize((512, 512)).save(image)
        subprocess.run([options.build / "bench/bench-edit", "cpu", image], check=True)
        time_examining(options.build / "src/cli/halation-cli", image, folder)


if __name__ == "__main__":
    main()
