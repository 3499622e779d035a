#!/usr/bin/python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Measures the window from outside, under Xvfb: the time from a slider to its frame on a large
photo against a small one, what painting costs, idle processor time, and memory; and then the same
for every slider of a whole look, on a large photo of 8 and of 16 bits."""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT / "tests/window"))
from desktop import Desktop  # noqa: E402
from driver import Window  # noqa: E402
from widget import Widget  # noqa: E402

# The program prints a line like this for each frame that it paints; times are in microseconds.
PAINTED = re.compile(r"painted \w+: delay=(\d+) paint=(\d+) kernels=(\d+) readback=(\d+)\n")
COLUMNS = ("delay", "paint", "kernels", "readback")
# The recipe, the slider and the value that its moves start from.
CASES = {
    "bloom": ("bloom\nrotate", re.compile("loom threshold$"), 120),
    "soft bloom": ("soft-bloom\nrotate", re.compile("loom threshold$"), 120),
    "rotation": ("bloom\nrotate", re.compile("^Rotation angle$"), 5),
}
VIEWS = {"fitted": "zoom(0.0)", "100 %": "zoom(1.0)"}
LOOK = """rotate angle=2 sampling=cubic
crop left=0.05 top=0.05 right=0.95 bottom=0.95
adjust exposure=0.3 contrast=0.2 saturation=0.1
halation
soft-bloom
streaks
vignette amount=0.5
grain amount=0.3
sharpen
"""
PARTS = ("course", "look", "deep")
WARM_UP = 5
REST_SECONDS = 0.05  # longer than a frame of the screen

Times = dict[str, float]


def use_recipe(window: Window, text: str) -> None:
    path = window.desktop.home / "bench.recipe"
    path.write_text(text)
    window.act(f"open-uri::{path.as_uri()}")
    window.settle()


def time_moves(
    window: Window, slider: Widget, values: list[float], rest: float = 0
) -> list[list[float]]:
    """Moves a slider again once each frame is painted, as a drag does. Gives COLUMNS for each."""
    frames = []
    with window.log.open() as log:
        log.seek(0, os.SEEK_END)
        for value in values:
            time.sleep(rest)
            slider.set_value(value)
            deadline = time.monotonic() + 30
            text = ""  # A line may arrive in pieces.
            while not (found := PAINTED.search(text := text + log.read())):
                assert time.monotonic() < deadline, window.output()[-2000:]
                time.sleep(0.002)
            frames.append([int(us) / 1000 for us in found.groups()])
    return frames


def move(window: Window, name: re.Pattern[str], start: int, count: int, rest: float = 0) -> Times:
    """Gives median ms."""
    slider = window.find(name, "slider")
    values = [start + 1.0 + index % 60 for index in range(WARM_UP + count)]
    columns = zip(*time_moves(window, slider, values, rest)[WARM_UP:], strict=True)
    slider.set_value(start)
    window.settle()
    return dict(zip(COLUMNS, map(statistics.median, columns), strict=True))


def wiggle(window: Window, slider: Widget, count: int) -> float:
    """Moves any slider to and fro by a sixth of its range, and back. Gives median ms to frame."""
    start = slider.value
    low, high = slider.range
    step = (high - low) / 6 * (1 if start < (low + high) / 2 else -1)
    values = [start + step * (1 + index % 2) for index in range(count)]
    return statistics.median(frame[0] for frame in time_moves(window, slider, [*values, start])[1:])


def megabytes(window: Window, field: str) -> float:
    status = Path(f"/proc/{window.process.pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6


def processor_ms(window: Window) -> float:
    user, system = Path(f"/proc/{window.process.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) * 1000 / os.sysconf("SC_CLK_TCK")


def idle_ms(window: Window, seconds: int) -> float:
    window.find(re.compile(r"^[\d.]+×$"), "label")  # the speed-up is the last work to end
    time.sleep(4)  # and toasts and scroll bars have faded
    before = processor_ms(window)
    time.sleep(seconds)
    return processor_ms(window) - before


def measure_sliders(window: Window, count: int) -> dict[tuple[str, str], Times]:
    results = {}
    for case, (recipe, slider, start) in CASES.items():
        for view, action in VIEWS.items():
            window.act(action)
            use_recipe(window, recipe)
            results[case, view] = move(window, slider, start, count)
    window.act(VIEWS["fitted"])
    return results


def launch(desktop: Desktop, program: Path, picture: Path) -> Window:
    shutil.rmtree(desktop.snapshots, ignore_errors=True)  # or the last run's work is offered back
    window = Window(desktop, str(program), picture)
    window.settle()
    return window


def measure_course(desktop: Desktop, options: argparse.Namespace, small: Path, large: Path) -> None:
    _, slider, start = CASES["bloom"]

    window = launch(desktop, options.program, small)
    try:
        left, top, right, bottom = window.box(window.canvas)
        print(f"Canvas {right - left} × {bottom - top}, drawn by Cairo under Xvfb; median ms\n")
        on_small = measure_sliders(window, options.moves)
        use_recipe(window, CASES["bloom"][0])
        single = move(window, slider, start, options.moves, REST_SECONDS)["delay"]
        move(window, slider, start, options.long_run // 2)
        before = megabytes(window, "VmRSS")
        move(window, slider, start, options.long_run)
        after = megabytes(window, "VmRSS")
    finally:
        window.kill()

    window = launch(desktop, options.program, large)
    try:
        use_recipe(window, "bloom\nrotate angle=5\nblur")
        for action in reversed(VIEWS.values()):
            window.act(action)
            move(window, slider, start, options.moves)
        idle = idle_ms(window, 5)
        resident, peak = megabytes(window, "VmRSS"), megabytes(window, "VmHWM")
        on_large = measure_sliders(window, options.moves)
    finally:
        window.kill()

    print("| slider | view | small: to frame | paint | kernels + read-back ", end="")
    print("| large: to frame | paint | kernels + read-back | large ÷ small |\n" + "|---" * 9 + "|")
    for key, little in on_small.items():
        cells = list(key)
        for times in (little, on_large[key]):
            device = times["kernels"] + times["readback"]
            cells += [f"{ms:.1f}" for ms in (times["delay"], times["paint"], device)]
        print("|", " | ".join(cells), f"| {on_large[key]['delay'] / little['delay']:.2f} |")
    print(f"\nA single move after a rest, small picture: {single:.1f} ms to frame")
    print(f"{options.long_run} moves, small picture: {before:.1f} MB before, {after:.1f} after")
    print(f"Large picture, three steps: {resident:.0f} MB resident, {peak:.0f} MB at the peak")
    print(f"Idle for 5 s: {idle:.0f} ms of processor time")


def measure_look(desktop: Desktop, options: argparse.Namespace, picture: Path) -> None:
    window = launch(desktop, options.program, picture)
    try:
        use_recipe(window, LOOK)
        for button in window.find_all(re.compile("^All Settings of "), "button"):
            button.activate()
        window.find("Sharpening sigma", "slider")
        sliders = window.find_all(role="slider")
        print(f"\nA whole look on {picture.name}, {len(sliders)} sliders; median ms to frame")
        for view, action in VIEWS.items():
            window.act(action)
            window.settle()
            before = processor_ms(window)
            times = sorted((wiggle(window, s, options.look_moves), s.name) for s in sliders)
            work = (processor_ms(window) - before) / (len(sliders) * (options.look_moves + 1))
            window.settle()
            print(
                f"{view}: {times[0][0]:.0f} for the quickest, {times[len(times) // 2][0]:.0f} for",
                f"the middle one, {times[-1][0]:.0f} for {times[-1][1]};",
                f"{work:.0f} of processor time a move; peak {megabytes(window, 'VmHWM'):.0f} MB;",
                f"load {os.getloadavg()[0]:.1f}",
                flush=True,
            )
        window.act("save")
        window.choose("Save As", desktop.home / f"saved{picture.suffix}")
        window.wait(lambda: not window.title.startswith("•"), "the save")
        print(f"Peak after a save: {megabytes(window, 'VmHWM'):.0f} MB")
    finally:
        window.kill()


def run(desktop: Desktop, options: argparse.Namespace) -> None:
    sample = Image.open(ROOT / "data/sample.jpg")
    small, large, deep = options.small, options.large, desktop.home / "large-16-bit.tif"
    if not small:
        sample.resize((512, 512)).save(small := desktop.home / "small.bmp")
    if not large:
        sample.resize((6000, 4000)).save(large := desktop.home / "large.jpg", quality=92)

    if "course" in options.parts:
        measure_course(desktop, options, small, large)
    if "look" in options.parts:
        measure_look(desktop, options, large)
    if "deep" in options.parts:
        cli = options.program.parent.parent / "cli/halation-cli"
        subprocess.run([cli, "apply", large, deep, "flip", "--depth", "16"], check=True)
        measure_look(desktop, options, deep)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "_build/src/app/halation")
    parser.add_argument("--small", type=Path, help="default: the sample at 512 × 512")
    parser.add_argument("--large", type=Path, help="default: the sample at 6000 × 4000")
    parser.add_argument("--moves", type=int, default=40, help="for each median")
    parser.add_argument("--look-moves", type=int, default=7, help="for each slider of the look")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--long-run", type=int, default=2000, help="moves, for memory growth")
    options = parser.parse_args()
    desktop = Desktop()
    try:
        run(desktop, options)
    finally:
        desktop.close()


if __name__ == "__main__":
    main()
