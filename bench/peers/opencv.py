# SPDX-License-Identifier: GPL-3.0-or-later
"""OpenCV as a peer of bench/run. Outputs are made beforehand, and the better of three and four
channels counts."""

import statistics
import sys
import time
from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
Job = Callable[[], object]


def make_bloom(image: Pixels, settings: dict[str, str]) -> Job:
    bright, glow, result = image.copy(), image.copy(), image.copy()
    down, up = conversions(image)
    mask = cv2.cvtColor(image, down)

    def run() -> None:
        cv2.cvtColor(image, down, dst=mask)
        cv2.threshold(mask, int(settings["threshold"]), 255, cv2.THRESH_BINARY, dst=mask)
        cv2.bitwise_and(cv2.cvtColor(mask, up, dst=bright), image, dst=bright)
        cv2.GaussianBlur(bright, (7, 7), 1, dst=glow, borderType=cv2.BORDER_REPLICATE)
        cv2.add(image, glow, dst=result)

    return run


def conversions(image: Pixels) -> tuple[int, int]:
    if image.shape[2] == 3:
        return cv2.COLOR_BGR2GRAY, cv2.COLOR_GRAY2BGR
    return cv2.COLOR_BGRA2GRAY, cv2.COLOR_GRAY2BGRA


def make_resize(image: Pixels, width: int, method: int) -> Job:
    size = width, round(image.shape[0] * width / image.shape[1])
    result = cv2.resize(image, size)
    return lambda: cv2.resize(image, size, dst=result, interpolation=method)


def make_job(image: Pixels, name: str, settings: dict[str, str]) -> Job | None:
    height, width = image.shape[:2]
    result = image.copy()
    match name:
        case "bloom":
            return make_bloom(image, settings)
        case "blur":
            sigma = int(settings.get("sigma", 1))
            window, border = (6 * sigma + 1, 6 * sigma + 1), cv2.BORDER_REPLICATE
            return lambda: cv2.GaussianBlur(image, window, sigma, dst=result, borderType=border)
        case "rotate":
            centre = width / 2 - 0.5, height / 2 - 0.5
            matrix = cv2.getRotationMatrix2D(centre, -float(settings["angle"]), 1)
            return lambda: cv2.warpAffine(image, matrix, (width, height), dst=result)
        case "resize":
            method = cv2.INTER_LINEAR if "filter" in settings else cv2.INTER_AREA
            return make_resize(image, int(settings["width"]), method)
        case "enlarge":
            return make_resize(image, 2 * width, cv2.INTER_NEAREST)
        case "flip":
            return lambda: cv2.flip(image, 1, dst=result)
        case "grey":
            down, up = conversions(image)
            grey = cv2.cvtColor(image, down)
            return lambda: cv2.cvtColor(cv2.cvtColor(image, down, dst=grey), up, dst=result)
    return None


def time_job(job: Job) -> float:
    times: list[float] = []
    while len(times) < 5 or (len(times) < 31 and sum(times) < 0.5):
        started = time.perf_counter()
        job()
        times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times[1:])


def main() -> None:
    if len(sys.argv) < 3:
        print("OpenCV", cv2.__version__)
        return
    name, *words = sys.argv[2].split()
    settings = dict(word.split("=") for word in words)
    three = cv2.imread(sys.argv[1])
    images = three, cv2.cvtColor(three, cv2.COLOR_BGR2BGRA)
    times = [time_job(job) for image in images if (job := make_job(image, name, settings))]
    print(min(times, default=""))


if __name__ == "__main__":
    main()
