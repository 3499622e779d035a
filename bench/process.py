#!/usr/bin/python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Times whole processes, from file to file, against GEGL, libvips and OpenCV.

Each contender runs once to warm its caches; then they take turns, and the medians count. A peer
that is not installed is left out. The inputs are made from the sample picture.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PHOTO, HUGE_PHOTO = (6000, 4000), (18974, 12649)
BATCH_FILES = 20
QUALITY = 92

# The same bloom, quality and chroma as Halation's, without a spare copy.
OPENCV_BLOOM = f"""
import sys, cv2
image = cv2.imread(sys.argv[1])
mask = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
cv2.threshold(mask, 180, 255, cv2.THRESH_BINARY, mask)
bright = cv2.copyTo(image, mask)
glow = cv2.GaussianBlur(bright, (7, 7), 1, borderType=cv2.BORDER_REPLICATE)
cv2.add(image, glow, image)
assert cv2.imwrite(sys.argv[2], image, [cv2.IMWRITE_JPEG_QUALITY, {QUALITY},
    cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444])
"""

# GEGL's program does not tell its version.
GEGL_VERSION = """
import ctypes
parts = [ctypes.c_int() for _ in range(3)]
ctypes.CDLL("libgegl-0.4.so.0").gegl_get_version(*map(ctypes.byref, parts))
print(*(part.value for part in parts), sep=".")
"""

Command = list[str]


@dataclass
class Cost:
    name: str
    seconds: float
    peak_mb: float
    output_mb: float


@dataclass
class Contender:
    name: str
    commands: list[Command]  # run one after another; they write to the folder "out"

    def run(self) -> Cost:
        shutil.rmtree("out", ignore_errors=True)
        Path("out").mkdir()
        peak_kb, start = 0, time.perf_counter()
        for command in self.commands:
            with tempfile.TemporaryFile() as log:
                child = subprocess.Popen(command, stdout=log, stderr=log)
                _, child.returncode, usage = os.wait4(child.pid, 0)
                if child.returncode != 0:
                    log.seek(0)
                    sys.exit(f"{self.name} failed:\n{log.read().decode(errors='replace')}")
            peak_kb = max(peak_kb, usage.ru_maxrss)
        seconds = time.perf_counter() - start
        written = sum(path.stat().st_size for path in Path("out").iterdir())
        if written == 0:
            sys.exit(f"{self.name} wrote nothing")
        return Cost(self.name, seconds, peak_kb * 1024 / 1e6, written / 1e6)


def draw_photo(size: tuple[int, int], path: str) -> None:
    """The sample with a sensor's grain, repeated to `size`, saved as a camera would."""
    import numpy as np
    from PIL import Image

    smooth = np.asarray(Image.open(ROOT / "data" / "sample.jpg").resize(PHOTO, Image.BICUBIC))
    grain = np.random.default_rng(1).integers(-5, 6, (*smooth.shape[:2], 1), dtype=np.int16)
    tile = Image.fromarray((smooth + grain).clip(0, 255).astype(np.uint8))
    photo = Image.new("RGB", size)
    for y in range(0, size[1], PHOTO[1]):
        for x in range(0, size[0], PHOTO[0]):
            photo.paste(tile, (x, y))
    photo.save(path, quality=QUALITY)


def photo(size: tuple[int, int] = PHOTO) -> str:
    path = f"{size[0]}x{size[1]}.jpg"
    if not Path(path).exists():
        # A child's peak memory starts from its parent's, so this process has to stay small.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(draw_photo, size, path).result()
    return path


@dataclass
class Races:
    cli: str
    device: str
    python: str

    def apply(self, name: str, source: str, output: str, *steps: str) -> Contender:
        command = [self.cli, "apply", source, f"out/{output}", *steps, "--device", self.device]
        return Contender(name, [command])

    def soft_bloom(self) -> list[Contender]:
        gegl = ["gegl", photo(), "-o", "out/a.jpg", "--", "bloom", "radius=150"]
        return [self.apply("Halation", photo(), "a.jpg", "soft-bloom"), Contender("GEGL", [gegl])]

    def look(self) -> list[Contender]:
        steps = "adjust exposure=0.3 soft-bloom vignette amount=0.5 sharpen"
        operations = "exposure exposure=0.3 bloom radius=150 vignette unsharp-mask"
        gegl = ["gegl", photo(), "-o", "out/a.jpg", "--", *operations.split()]
        return [self.apply("Halation", photo(), "a.jpg", *steps.split()), Contender("GEGL", [gegl])]

    def png(self) -> list[Contender]:
        vips = Contender("libvips", [["vips", "copy", photo(), "out/a.png"]])
        return [self.apply("Halation, with soft-bloom", photo(), "a.png", "soft-bloom"), vips]

    def bloom(self) -> list[Contender]:
        opencv = Contender("OpenCV", [[self.python, "-c", OPENCV_BLOOM, photo(), "out/a.jpg"]])
        return [self.apply("Halation", photo(), "a.jpg", "bloom"), opencv]

    def batch(self) -> list[Contender]:
        names = [shutil.copy(photo(), f"{number}.jpg") for number in range(BATCH_FILES)]
        Path("recipe").write_text("blur\n")
        ours = [self.cli, "batch", "--recipe", "recipe", "--out-dir", "out", *names]
        # The smaller amplitude gives libvips the same seven taps.
        loop = [
            ["vips", "gaussblur", name, f"out/{name}[Q={QUALITY}]", "1", "--min-ampl", "0.01"]
            for name in names
        ]
        return [
            Contender("Halation", [[*ours, "--device", self.device]]),
            Contender("libvips", loop),
        ]

    def growth(self) -> list[Contender]:
        return [
            self.apply("24 megapixels", photo(), "a.jpg", "soft-bloom"),
            self.apply("240 megapixels", photo(HUGE_PHOTO), "a.jpg", "soft-bloom"),
        ]


# For each race: how to set it up, and the peer that it needs.
RACES: dict[str, tuple[Callable[[Races], list[Contender]], str]] = {
    "soft-bloom": (Races.soft_bloom, "GEGL"),
    "look": (Races.look, "GEGL"),
    "png": (Races.png, "libvips"),
    "bloom": (Races.bloom, "OpenCV"),
    "batch": (Races.batch, "libvips"),
    "growth": (Races.growth, "Halation"),
}


def find_versions(races: Races) -> dict[str, str]:
    questions = {
        "Halation": [races.cli, "--version"],
        "GEGL": [sys.executable if shutil.which("gegl") else "gegl", "-c", GEGL_VERSION],
        "libvips": ["vips", "--version"],
        "OpenCV": [races.python, "-c", "import cv2; print(cv2.__version__)"],
    }
    versions = {}
    for name, question in questions.items():
        if shutil.which(question[0]):
            answer = subprocess.run(question, capture_output=True, text=True, check=False)
            if answer.returncode == 0:
                versions[name] = answer.stdout.strip().partition("\n")[0]
    return versions


def race(contenders: list[Contender], runs: int) -> list[Cost]:
    rounds = [[contender.run() for contender in contenders] for _ in range(1 + runs)][1:]
    return [
        Cost(
            costs[0].name,
            statistics.median(cost.seconds for cost in costs),
            statistics.median(cost.peak_mb for cost in costs),
            costs[0].output_mb,
        )
        for costs in zip(*rounds, strict=True)
    ]


def print_rows(name: str, costs: list[Cost]) -> None:
    first = costs[0]
    for cost in costs:
        print(
            f"| {name} | {cost.name} | {cost.seconds:.2f} | {cost.seconds / first.seconds:.2f} "
            f"| {cost.peak_mb:.0f} | {cost.peak_mb / first.peak_mb:.2f} | {cost.output_mb:.1f} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cli", type=Path, default=ROOT / "_build/src/cli/halation-cli")
    parser.add_argument("--device", default="cpu", help="as for halation-cli (default: cpu)")
    parser.add_argument("--python", default=sys.executable, help="a Python that has OpenCV")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", nargs="+", choices=RACES, default=list(RACES))
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    python = os.path.abspath(shutil.which(options.python) or options.python)
    races = Races(str(options.cli.resolve()), options.device, python)
    versions, cores = find_versions(races), len(os.sched_getaffinity(0))
    if "Halation" not in versions:
        parser.error(f"{options.cli} does not run; build it first")
    if options.runs < 1:
        parser.error("--runs must be at least 1")

    if not options.json:
        print("; ".join(f"{name}: {version}" for name, version in versions.items()), end="; ")
        print(f"{cores} cores; median of {options.runs}\n")
        print("| race | program | s | × first | peak MB | × first | output MB |")
        print("|---|---|--:|--:|--:|--:|--:|")
    results = {}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in options.only:
            set_up, peer = RACES[name]
            if peer not in versions:
                print(f"{name}: left out, since {peer} is not installed", file=sys.stderr)
                continue
            costs = race(set_up(races), options.runs)
            results[name] = [asdict(cost) for cost in costs]
            if not options.json:
                print_rows(name, costs)
    if options.json:
        print(json.dumps({"versions": versions, "cores": cores, "races": results}, indent=2))


if __name__ == "__main__":
    main()
