# SPDX-License-Identifier: GPL-3.0-or-later
"""`check` names the mistakes that were made, alone and combined, and no others."""

import numpy as np
import pytest
from student import BT601, BT709, MEAN, TAPS, Student, changed, photograph, restride, store

WIDTH, HEIGHT = 97, 70
ROW = 3 * WIDTH
SOURCE = photograph(WIDTH, HEIGHT)
TABLE = np.outer(TAPS, TAPS)
SWAPPED = BT601[::-1]
FOLLOWS = {"4b 4c 4d": "inherited"}


def blacken(rows=slice(None), columns=slice(None)):
    return lambda image: changed(image, (rows, columns), 0)


def cut_short(image):
    """A 1-D range rounded down to whole groups."""
    pixels = changed(image[::-1].reshape(-1, 3), slice(WIDTH * HEIGHT // 1024 * 1024, None), 0)
    return pixels.reshape(image.shape)[::-1]


def slide(image):
    return np.array([np.roll(row, y, axis=0) for y, row in enumerate(image)])


def each(cause):
    return {"1a 1b 1c 2 3a 3b 3c 4a 4d": cause, "4b 4c": "inherited"}


# What a student does, and the causes for each file. A file that is not named is right.
CASES = {
    "no mistake": (Student(), {}),
    "swapped weights": (Student(weights=SWAPPED), {"2 4a": "red-blue-swapped"} | FOLLOWS),
    "swapped channels": (
        Student(saves=lambda i: i[..., ::-1]),
        each("red-blue-swapped") | {"2": ""},
    ),
    "mean": (Student(weights=MEAN), {"2 4a": "wrong-weights"} | FOLLOWS),
    "Rec. 709": (Student(weights=BT709), {"2 4a": "wrong-weights"} | FOLLOWS),
    "Rec. 709, swapped": (
        Student(weights=BT709[::-1]),
        {"2 4a": "red-blue-swapped wrong-weights"} | FOLLOWS,
    ),
    "width − x": (Student(off_by_one=True), {"1a 1b 1c": "shifted"}),
    "window from 0": (Student(first_offset=0), {"3a 3b 3c 4b 4c": "shifted", "4d": "inherited"}),
    "upside down": (Student(saves=np.flipud), each("upside-down")),
    "reads the original": (
        Student(second_pass="reads-original"),
        {"3b 4c": "one-pass", "4d": "inherited"},
    ),
    "same direction": (
        Student(second_pass="same-direction"),
        {"3b 4c": "one-pass", "4d": "inherited"},
    ),
    "too bright": (Student(taps=TAPS * 1.03), {"3a 3b 3c 4b 4c": "gain", "4d": "inherited"}),
    "typo in the table": (Student(table=changed(TABLE, (2, 4), 0.0924)), {"3a 3c": "gain"}),
    "typo in the taps": (
        Student(taps=changed(TAPS, 1, 0.60626)),
        {"3a 3b 3c 4b 4c": "gain", "4d": "inherited"},
    ),
    "zero beyond the edge": (Student(addressing="constant"), {"3a 3b 3c 4b 4c 4d": "border"}),
    "repeats beyond the edge": (Student(addressing="wrap"), {"3a 3b 3c 4b 4c 4d": "border"}),
    "linear sampler": (Student(linear=True), {"1a 1b 1c 2 3a 3b 3c 4a 4b 4c 4d": "linear-sampler"}),
    "grey glow": (Student(grey_glow=True), {"4a": "grey-glow"} | FOLLOWS),
    "threshold too high": (
        Student(threshold=180 * 255),
        {"4a": "threshold-scale"} | FOLLOWS,
    ),
    "threshold too low": (Student(threshold=180 / 255), {"4a": "threshold-scale"} | FOLLOWS),
    "wraps": (Student(overflow="wrap"), {"4d": "overflow"}),
    "turns white": (Student(overflow="white"), {"4d": "overflow"}),
    "loads with too much padding": (
        Student(loads=lambda i: restride(i, ROW + 1, ROW + 9)),
        each("sheared"),
    ),
    "saves without padding": (
        Student(saves=lambda i: restride(i, ROW, ROW + 1)),
        {"1a 1b 1c 2 3a 3b 3c 4a 4b 4c 4d": "sheared"},
    ),
    "rows slide": (Student(saves=slide), {"1a 1b 1c 2 3a 3b 3c 4a 4b 4c 4d": "sheared"}),
    "right strip": (
        Student(saves=blacken(columns=slice(48, None))),
        {"1a 1b 1c 2 3a 3b 3c 4a 4b 4d": "unwritten", "4c": "inherited"},
    ),
    "all black": (
        Student(saves=blacken()),
        {"1a 1b 1c 2 3a 3b 3c 4d": "unwritten", "4a": "threshold-scale", "4b 4c": "inherited"},
    ),
    "a real student": (
        Student(
            off_by_one=True,
            weights=SWAPPED,
            grey_glow=True,
            table=changed(changed(TABLE, (4, 4), 0.0926), (3, 0), 0.0015),
        ),
        {
            "1a 1b 1c": "shifted",
            "2": "red-blue-swapped",
            "3a 3c": "gain",
            "4a": "grey-glow red-blue-swapped",
        }
        | FOLLOWS,
    ),
    "a wrong stage on a wrong stage": (
        Student(weights=MEAN, second_pass="same-direction", overflow="wrap"),
        {"2 4a": "wrong-weights", "3b 4c": "one-pass", "4b": "inherited", "4d": "overflow"},
    ),
}

SANITIZED = [
    "a real student",
    "all black",
    "grey glow",
    "reads the original",
    "rows slide",
    "same direction",
    "saves without padding",
    "swapped channels",
    "threshold too low",
    "turns white",
    "typo in the taps",
    "upside down",
    "width − x",
    "window from 0",
    "wraps",
    "zero beyond the edge",
]

# The same for a single file.
COMBINED = [
    ("1a", Student(off_by_one=True, saves=np.flipud), "shifted upside-down"),
    ("1c", Student(off_by_one=True, saves=blacken(rows=slice(20, 30))), "shifted unwritten"),
    ("2", Student(saves=cut_short), "unwritten"),
    (
        "2",
        Student(weights=MEAN, saves=lambda i: restride(i, ROW, ROW + 3)),
        "sheared wrong-weights",
    ),
    ("2", Student(weights=SWAPPED, linear=True), "linear-sampler red-blue-swapped"),
    ("3a", Student(taps=TAPS * 1.05, first_offset=-2), "gain shifted"),
    ("3a", Student(loads=lambda i: np.roll(i, (3, 3), (0, 1))), "shifted"),
    ("3a", Student(taps=TAPS * 1.1, overflow="wrap"), "gain overflow"),
    ("3a", Student(table=changed(TABLE, (2, 3), 0.15), saves=np.flipud), "gain upside-down"),
    ("3a", Student(taps=TAPS * 0.97, addressing="constant"), "border gain"),
    ("3a", Student(first_offset=-2, addressing="constant"), "shifted"),
    ("3a", Student(taps=TAPS * 1.05, saves=slide), "gain sheared"),
    ("3b", Student(second_pass="reads-original", taps=TAPS * 1.1), "gain one-pass"),
    ("3b", Student(second_pass="same-direction", first_offset=-2), "one-pass shifted"),
    ("3c", Student(linear=True, saves=cut_short), "linear-sampler unwritten"),
    ("4a", Student(grey_glow=True, threshold=99), "grey-glow wrong-threshold"),
    ("4c", Student(weights=SWAPPED, grey_glow=True), "grey-glow red-blue-swapped"),
    ("4d", Student(overflow="wrap", saves=np.flipud), "overflow upside-down"),
]


def summarise(verdict):
    causes = " ".join(sorted(verdict["causes"]))
    assert verdict["ok"] == (causes in ("", "border")), verdict
    return causes


def sanitizing(cases, names):
    """All of `cases`, of which `names` reach every part of the search that any does."""
    assert set(names) <= set(cases)
    return [c if c in names else pytest.param(c, marks=pytest.mark.plain_only) for c in cases]


@pytest.mark.parametrize("case", sanitizing(CASES, SANITIZED))
def test_a_whole_folder(check, case):
    student, causes = CASES[case]
    work = student.hand_in(SOURCE)
    expected = dict.fromkeys(work, "")
    expected |= {f"Task{task}": cause for tasks, cause in causes.items() for task in tasks.split()}

    verdicts = check(SOURCE, work, "--threshold", "180")

    assert {name: summarise(verdict) for name, verdict in verdicts.items()} == expected


@pytest.mark.plain_only
@pytest.mark.parametrize(("task", "student", "causes"), COMBINED, ids=[c[2] for c in COMBINED])
def test_mistakes_combined_in_one_file(check, task, student, causes):
    name = f"Task{task}"

    verdicts = check(SOURCE, {name: student.hand_in(SOURCE)[name]}, "--threshold", "180")

    assert summarise(verdicts[name]) == causes


def test_a_strip_that_both_passes_left_out(check):
    student, short = Student(), blacken(rows=slice(None, 6))
    blurred = short(student.one_pass(short(student.one_pass(SOURCE, True)), False))

    assert summarise(check(SOURCE, {"Task3b": blurred})["Task3b"]) == "unwritten"


def test_the_gain_is_measured(check):
    work = Student(table=changed(TABLE, (3, 3), TABLE[3, 3] + 0.05)).hand_in(SOURCE)

    assert "add up to 1.050" in check(SOURCE, {"Task3a": work["Task3a"]})["Task3a"]["diagnosis"]


def test_rounding_that_adds_up_over_the_stages_is_allowed(check):
    work = Student(truncates=True).hand_in(SOURCE)
    bloom = {name: work[name] for name in work if name.startswith("Task4")}

    assert all(verdict["ok"] for verdict in check(SOURCE, bloom).values())


DAMAGE = {
    "noise": lambda i: store(i + np.random.default_rng(2).normal(0, 3, i.shape)),
    "one pixel": lambda i: changed(i, (35, 48), (i[35, 48] + 100) % 256),
    "one pixel at the edge": lambda i: changed(i, (2, 48), (i[2, 48] + 100) % 256),
    "brighter by three": lambda i: store(i + 3),
    "gamma": lambda i: store(255 * (i / 255) ** 0.8),
    "negative": lambda i: 255 - i,
    "a grey square": lambda i: changed(i, (slice(20, 40), slice(30, 50)), 90),
    "another picture": lambda i: photograph(WIDTH, HEIGHT, seed=9),
}


@pytest.mark.parametrize("damage", sanitizing(DAMAGE, ["one pixel at the edge", "negative"]))
def test_damage_that_no_mistake_explains(check, damage):
    work = Student(saves=DAMAGE[damage]).hand_in(SOURCE)
    some = {name: work[name] for name in ("Task1a", "Task2", "Task3a", "Task4a")}

    for verdict in check(SOURCE, some, "--threshold", "180").values():
        assert (verdict["ok"], verdict["causes"]) == (False, []), verdict


SQUARE = photograph(80, 80, seed=4)
RIGHT = Student().hand_in(SQUARE)
LUMINANCE = np.dstack([SQUARE @ BT601] * 3)
LOPSIDED = np.random.default_rng(5).dirichlet(np.ones(25)).reshape(5, 5)


def without_halo(image, width, height):
    """Each tile is blurred by itself. The tiles start at the bottom, as a BMP's rows do."""
    result = image.copy()
    for y in range(len(image), 0, -height):
        for x in range(0, image.shape[1], width):
            tile = slice(max(y - height, 0), y), slice(x, x + width)
            result[tile] = Student().window(image[tile])
    return result


def made(task, **habits):
    return task, Student(**habits).hand_in(SQUARE)[task]


def blurred(**habits):
    return "Task3a", Student(**habits).window(SQUARE)


# A task and its image, the causes, and words that the advice must have.
FAMILIES = {
    "box": (blurred(taps=np.full(7, 1 / 7)), "wrong-filter", "within 7 × 7, add up to 1.00"),
    "bright box": (blurred(taps=np.full(7, 1 / 6.5)), "wrong-filter", "add up to 1.16"),
    "binomial": (
        blurred(taps=np.array([1, 2, 1]) / 4, first_offset=-1),
        "wrong-filter",
        "within 3 × 3",
    ),
    "lopsided": (blurred(table=LOPSIDED, first_offset=-2), "wrong-filter", "other weights"),
    "wide": (blurred(taps=np.full(13, 1 / 13), first_offset=-6), "wrong-filter", "13 × 13"),
    "W[i]": (blurred(taps=TAPS[:4], first_offset=0), "wrong-filter", "index i + r"),
    "no halo": (("Task3a", without_halo(SQUARE, 16, 12)), "tile-seams", "16 × 12"),
    "not blurred": (("Task3a", SQUARE), "unchanged", "the input, unchanged"),
    "not flipped": (("Task1a", SQUARE), "upside-down", "same way up"),
    "any weights": (made("Task2", weights=(0.5, 0.1, 0.4)), "wrong-weights", "0.50 R + 0.10 G"),
    "any weights, kept": (made("Task4a", weights=(0.5, 0.4, 0.1)), "wrong-weights", "0.50 R"),
    "0.114 × c.x": (made("Task2", weights=SWAPPED), "red-blue-swapped", "whichever channel"),
    "× 255": (("Task2", store(LUMINANCE * 255)), "gain", "multiplied by 255"),
    "× 255, wrapped": (("Task2", np.floor(LUMINANCE * 255) % 256), "gain overflow", "wrap"),
    "in an int": (("Task2", SQUARE * 0), "unwritten", "several things give: a value of 0..1"),
    "one colour": (("Task2", SQUARE * 0 + 77), "one-colour", "normalised sampler"),
    "inverted": (("Task4a", SQUARE * (LUMINANCE < 180)), "threshold-inverted", "dark pixels"),
    "no green": (("Task1a", RIGHT["Task1a"] * (1, 0, 1)), "wrong-channels", "Its green"),
    "a quarter": (("Task3a", np.rot90(RIGHT["Task3a"])), "turned", "a quarter anticlockwise"),
    "transposed": (("Task1c", SQUARE.swapaxes(0, 1)), "turned", "main diagonal"),
    "mirrored": (("Task2", np.fliplr(RIGHT["Task2"])), "turned", "left to right"),
    "far off": (("Task2", np.roll(RIGHT["Task2"], 11, axis=1)), "shifted", "by 11 pixels"),
    "an earlier stage": (("Task4d", RIGHT["Task4c"]), "wrong-stage", "Vertical"),
    "another task": (("Task3a", RIGHT["Task2"]), "wrong-stage", "Task2"),
}


@pytest.mark.parametrize("case", FAMILIES)
def test_families_of_mistakes(check, case):
    (task, image), causes, advice = FAMILIES[case]

    verdict = check(SQUARE, {task: image})[task]

    assert summarise(verdict) == causes
    assert advice in verdict["diagnosis"]
    assert "CLK_FILTER_NEAREST" not in verdict["diagnosis"]
    assert "global size" not in verdict["diagnosis"]
    assert "first channel" not in verdict["diagnosis"]
