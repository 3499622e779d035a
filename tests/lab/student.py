# SPDX-License-Identifier: GPL-3.0-or-later
"""A student who does the assignment in numpy, and makes the mistakes that we ask for.

Images are (height, width, 3) arrays of levels. Each kernel stores 8 bits, as a real one does.
"""

from dataclasses import dataclass, field, replace

import numpy as np
from PIL import Image

TAPS = np.array([0.00598, 0.060626, 0.241843, 0.383103, 0.241843, 0.060626, 0.00598])
BT601 = (0.299, 0.587, 0.114)
BT709 = (0.2126, 0.7152, 0.0722)
MEAN = (1 / 3, 1 / 3, 1 / 3)


def photograph(width, height, seed=1):
    """Soft colours, hard-edged patches and grain."""
    dice = np.random.default_rng(seed)
    coarse = Image.fromarray(dice.integers(40, 256, (5, 6, 3), dtype=np.uint8))
    image = np.asarray(coarse.resize((width, height), Image.BICUBIC), dtype=float)
    for _ in range(20):
        x, y = dice.integers(width), dice.integers(height)
        image[y : y + 1 + height // 6, x : x + 1 + width // 6] = dice.integers(20, 256, 3)
    return store(image + dice.normal(0, 6, image.shape))


def store(image):
    return np.clip(np.floor(image + 0.5), 0, 255)


def save(image, path):
    Image.fromarray(image.astype(np.uint8)).save(path)


def changed(table, index, value):
    table = table.copy()
    table[index] = value
    return table


def restride(image, stored, fetched):
    """Lays the rows out as a BMP does, with one stride, and reads them back with another."""
    height, width = image.shape[:2]
    rows = image[::-1, :, ::-1].reshape(height, -1)
    stream = np.pad(rows, ((0, 0), (0, stored - 3 * width))).ravel()
    stream = np.pad(stream, (0, height * fetched + 3 * width))
    rows = [stream[y * fetched : y * fetched + 3 * width] for y in range(height)]
    return np.reshape(rows, image.shape)[::-1, :, ::-1]


@dataclass
class Student:
    threshold: float = 180
    weights: tuple = BT601
    taps: np.ndarray = field(default_factory=TAPS.copy)
    table: np.ndarray = None
    addressing: str = "edge"
    off_by_one: bool = False
    first_offset: int = -3
    linear: bool = False
    second_pass: str = "right"
    grey_glow: bool = False
    overflow: str = "clamp"
    truncates: bool = False
    frame: str = None
    halves: str = None
    enlarges: int = Image.NEAREST
    loads: object = None
    saves: object = None

    def but(self, **changes):
        return replace(self, **changes)

    def write(self, values):
        values = np.floor(values + (1e-3 if self.truncates else 0.5))
        if self.overflow == "wrap":
            return values % 256
        if self.overflow == "white":
            return np.where(values.max(2, keepdims=True) > 255, 255, values)
        return np.minimum(values, 255)

    def read(self, image, dx=0, dy=0):
        """Its y runs upwards, as a BMP's rows do."""
        height, width = image.shape[:2]
        padded = np.pad(image, ((8, 8), (8, 8), (0, 0)), self.addressing)
        corners = [(0, 0), (1, 0), (0, 1), (1, 1)] if self.linear else [(0, 0)]
        return sum(padded[8 - dy + j :, 8 + dx - i :][:height, :width] for i, j in corners) / len(
            corners
        )

    def flip(self, image, across, down):
        image = self.read(image)[:: -1 if down else 1, :: -1 if across else 1]
        if self.off_by_one:
            height, width = image.shape[:2]
            image = np.pad(image, ((0, down), (across, 0), (0, 0)))[-height:, :width]
        return self.write(image)

    def window(self, image):
        table = np.outer(self.taps, self.taps) if self.table is None else self.table
        first = self.first_offset
        cells = np.ndenumerate(table)
        total = sum(w * self.read(image, first + x, first + y) for (y, x), w in cells)
        return self.framed(self.write(total), image, True, True)

    def framed(self, result, image, across, down):
        """A kernel that returns early where its window would leave the image."""
        if self.frame is None:
            return result
        inner = slice(3, -3) if down else slice(None), slice(3, -3) if across else slice(None)
        return changed(image * (self.frame == "kept"), inner, result[inner])

    def halve(self, image, *ways):
        height, width = (side // 2 for side in image.shape[:2])
        blocks = image[-2 * height :, : 2 * width].reshape(height, 2, width, 2, 3)
        if self.halves not in ways:
            return image
        return blocks[:, 1, :, 0] if self.halves == "nearest" else blocks.mean((1, 3))

    def enlarge(self, image, like):
        height, width = image.shape[:2]
        if image.shape == like.shape:
            return image
        large = Image.fromarray(image.astype(np.uint8)).resize(
            (2 * width, 2 * height), self.enlarges
        )
        spare = (0, len(like) - 2 * height), (0, like.shape[1] - 2 * width), (0, 0)
        return np.pad(np.asarray(large), spare, "edge")

    def one_pass(self, image, across):
        offsets = enumerate(self.taps, self.first_offset)
        total = sum(w * self.read(image, k * across, k * (not across)) for k, w in offsets)
        return self.framed(self.write(total), image, across, not across)

    def two_passes(self, image):
        first = self.one_pass(image, True)
        again = image if self.second_pass == "reads-original" else first
        return first, self.one_pass(again, self.second_pass == "same-direction")

    def hand_in(self, source):
        image = self.loads(source) if self.loads else source
        colour = self.read(image)
        luminance = np.dstack([colour @ self.weights] * 3)
        small = self.halve(colour, "nearest", "mean")
        grey = np.dstack([small @ self.weights] * 3)
        bright = (grey if self.grey_glow else small) * (grey > self.threshold + 1e-6)
        bright = self.write(self.halve(bright, "afterwards"))
        horizontal, vertical = self.two_passes(bright)
        work = {
            "Task1a": self.flip(image, 1, 0),
            "Task1b": self.flip(image, 0, 1),
            "Task1c": self.flip(image, 1, 1),
            "Task2": self.write(luminance),
            "Task3a": self.window(image),
            "Task3b": self.two_passes(image)[1],
            "Task3c": self.window(image),
            "Task4a": bright,
            "Task4b": horizontal,
            "Task4c": vertical,
            "Task4d": self.write(colour + self.read(self.enlarge(vertical, colour))),
        }
        return {name: self.saves(made) if self.saves else made for name, made in work.items()}


HONEST = {
    "rounds down": Student(truncates=True),
    "rounds down, at half of full scale": Student(truncates=True, threshold=127.5),
    "keeps what is on the threshold": Student(threshold=179.9999),
    "a high threshold": Student(threshold=219),
    "a fraction of full scale": Student(threshold=0.65 * 255),
    "weights to two places": Student(weights=(0.3, 0.59, 0.11)),
    "weights in 256ths": Student(weights=(77 / 256, 150 / 256, 29 / 256), threshold=150),
    "three digits in the table": Student(taps=TAPS.round(3)),
    "mirrors beyond the edge": Student(addressing="symmetric", threshold=150),
    "zero beyond the edge, rounding down": Student(addressing="constant", truncates=True),
    "leaves the frame as it was": Student(frame="kept"),
    "leaves the frame black": Student(frame="black"),
    "half size by the nearest": Student(halves="nearest"),
    "half size by the mean": Student(halves="mean", threshold=140, enlarges=Image.BILINEAR),
    "half size after the threshold": Student(halves="afterwards", threshold=200),
}
