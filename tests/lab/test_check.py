# SPDX-License-Identifier: GPL-3.0-or-later
"""How `check` finds files and thresholds, and what it reports."""

import zipfile

import numpy as np
import pytest
from student import BT601, HONEST, Student, changed, photograph, save

SOURCE = photograph(61, 44)
RIGHT = Student().hand_in(SOURCE)
BLOOM = ("Task4a", "Task4b", "Task4c", "Task4d")


@pytest.fixture
def source(tmp_path):
    save(SOURCE, tmp_path / "source.png")
    return tmp_path / "source.png"


def test_one_level_is_right_and_two_are_wrong(check):
    x, y = 7, 5
    flipped = RIGHT["Task1a"]
    nudge = np.where(flipped[y, x] < 128, 1, -1)
    two_off = changed(changed(flipped, (y, x), flipped[y, x] + 2 * nudge), (y + 1, 0), (1, 2, 3))

    assert check(SOURCE, {"Task1a": changed(flipped, (y, x), flipped[y, x] + nudge)})["Task1a"][
        "ok"
    ]
    verdict = check(SOURCE, {"Task1a": two_off})["Task1a"]

    assert not verdict["ok"]
    assert verdict["differing_pixels"] == 2
    assert verdict["max_error"] == np.abs(two_off - flipped).max()
    assert verdict["first_difference"] == {
        "x": x,
        "y": y,
        "found": two_off[y, x].tolist(),
        "expected": flipped[y, x].tolist(),
    }


def test_files_are_known_by_name_in_any_case_and_format(cli, check_files, source, tmp_path):
    save(RIGHT["Task2"], tmp_path / "TASK2.BMP")
    save(RIGHT["Task1a"], tmp_path / "task2.png")
    save(RIGHT["Task1b"], tmp_path / "Task1b.ppm")
    for name in ("Task3d.pdf", "Task2.cl", "Task2.old.bmp", "notes.txt"):
        (tmp_path / name).write_text("text")

    verdicts = check_files(source, tmp_path)
    remarks = cli("check", source, tmp_path).stderr

    assert [(name, verdict["ok"]) for name, verdict in verdicts.items()] == [
        ("Task1b.ppm", True),
        ("TASK2.BMP", True),
        ("task2.png", False),
    ]
    assert "Task3d.pdf" in remarks
    assert "Missing: Task1a, Task1c, Task3a" in remarks


def test_a_wrong_size_and_an_unreadable_file_are_verdicts(check_files, source, tmp_path):
    save(RIGHT["Task1a"][1:], tmp_path / "Task1a.bmp")
    save(RIGHT["Task4a"], tmp_path / "Task4a.bmp")
    save(RIGHT["Task4b"], tmp_path / "Task4b.bmp")
    (tmp_path / "Task4a.bmp").write_bytes((tmp_path / "Task4a.bmp").read_bytes()[:999])

    small, cut, right = check_files(source, tmp_path).values()

    assert (small["ok"], small["max_error"], small["causes"]) == (False, None, [])
    assert "61 × 43" in small["diagnosis"] and "61 × 44" in small["diagnosis"]
    assert (cut["ok"], cut["causes"]) == (False, [])
    assert "Task4a.bmp" in cut["diagnosis"]
    assert right["ok"]


def test_a_single_stage_is_read_in_the_light_of_its_neighbours(check_files, source, tmp_path):
    for name, image in Student(threshold=99, grey_glow=True).hand_in(SOURCE).items():
        save(image, tmp_path / f"{name}.bmp")

    verdicts = check_files(source, tmp_path / "Task4c.bmp")

    assert list(verdicts) == ["Task4c.bmp"]
    assert verdicts["Task4c.bmp"]["causes"] == ["inherited"]
    assert "Task4b.bmp" in verdicts["Task4c.bmp"]["diagnosis"]


@pytest.mark.parametrize("threshold", [127.5, 203])
def test_the_threshold_is_recovered(cli, check, tmp_path, threshold):
    work = Student(threshold=threshold).hand_in(SOURCE)

    assert all(verdict["ok"] for verdict in check(SOURCE, work).values())
    assert f"is {threshold}," in cli("check", tmp_path / "source.bmp", tmp_path).stderr


def test_another_threshold_than_the_given_one_is_wrong(check):
    work = Student(threshold=127.5).hand_in(SOURCE)

    assert all(verdict["ok"] for verdict in check(SOURCE, work, "--threshold", "127,5").values())
    verdict = check(SOURCE, work, "--threshold", "180")["Task4a"]

    assert (verdict["ok"], verdict["causes"]) == (False, ["wrong-threshold"])
    assert "127.5, not 180" in verdict["diagnosis"]


@pytest.mark.parametrize(("colour", "ok"), [((180, 180, 180), True), ((180, 180, 179), False)])
def test_only_a_pixel_on_the_threshold_may_fall_either_way(check, colour, ok):
    source = changed(SOURCE, (20, 30), colour)
    student = Student()
    bright = changed(source * (source @ BT601 > 180.001)[..., None], (20, 30), colour)
    horizontal, vertical = student.two_passes(bright)
    stages = (bright, horizontal, vertical, student.write(source + vertical))

    verdicts = check(source, dict(zip(BLOOM, stages, strict=True)), "--threshold", "180")

    assert [verdict["ok"] for verdict in verdicts.values()] == [ok] * 4


def test_the_text_names_the_cause_and_the_first_pixel(cli, source, tmp_path):
    save(Student(off_by_one=True).hand_in(SOURCE)["Task1a"], tmp_path / "Task1a.bmp")

    done = cli("check", source, tmp_path / "Task1a.bmp")

    assert done.returncode == 1
    assert "Task1a.bmp: Wrong (shifted)" in done.stdout
    assert "x = 0, y = 0, is (0, 0, 0)" in done.stdout


def test_names_in_a_zip_cannot_command_the_terminal(cli, source, tmp_path):
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        for name in ("Task2.bmp", "stray.bmp"):
            archive.writestr(f"\x1b[2J/{name}", b"no picture")
    done = cli("check", source, tmp_path / "work.zip")
    assert "?[2J/Task2.bmp: Wrong" in done.stdout
    assert "?[2J/stray.bmp" in done.stderr
    assert "\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["."], 1, "nothing to check"),
        (["absent"], 1, "No such file"),
        (["source.png"], 1, "nothing to check"),
        ([".", "--threshold=256"], 2, "0..255"),
    ],
)
def test_refusals(cli, source, tmp_path, words, status, message):
    done = cli("check", source, tmp_path / words[0], *words[1:], "--json")

    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr


def test_the_summary_counts_what_is_missing(cli, check_files, source, tmp_path):
    save(RIGHT["Task2"], tmp_path / "Task2.bmp")

    for path in (tmp_path, tmp_path / "Task2.bmp"):
        assert cli("check", source, path).stdout.endswith("1 of 11 images right, 10 missing\n")
        assert [verdict["ok"] for verdict in check_files(source, path).values()] == [True]


@pytest.mark.parametrize("threshold", [255, 0])
def test_passing_all_or_nothing_is_no_bloom_unless_it_is_asked_for(check, threshold):
    work = Student(threshold=threshold).hand_in(SOURCE)
    bloom = {name: work[name] for name in BLOOM}

    causes = [verdict["causes"] for verdict in check(SOURCE, bloom).values() if not verdict["ok"]]

    assert causes == [["threshold-scale"], ["inherited"], ["inherited"], ["inherited"]]
    assert all(v["ok"] for v in check(SOURCE, bloom, f"--threshold={threshold}").values())


def test_a_lone_result_may_drop_a_pixel_just_above_the_threshold(check):
    colours = np.mgrid[150:210, 150:210, 150:210].reshape(3, -1).T
    source = changed(SOURCE, (20, 30), colours[colours @ (299, 587, 114) == 180001][0])
    result = Student(threshold=180.005).hand_in(source)["Task4d"]

    verdict = check(source, {"Task4d": result}, "--threshold=180")["Task4d"]

    assert verdict["ok"] and verdict["max_error"] > 1


@pytest.mark.parametrize("task", BLOOM)
def test_a_lone_stage_may_have_any_threshold(check, task):
    assert check(SOURCE, {task: Student(threshold=127.5).hand_in(SOURCE)[task]})[task]["ok"]


@pytest.mark.parametrize("tasks", [BLOOM[2:], BLOOM[3:]])
@pytest.mark.parametrize(
    "student",
    [
        Student(threshold=200, truncates=True),
        Student(threshold=100, truncates=True, addressing="constant"),
        Student(threshold=0.65 * 255),
        Student(threshold=150, weights=(0.3, 0.59, 0.11)),
    ],
)
def test_honest_variants_are_right_without_the_first_stages(check, student, tasks):
    work = student.hand_in(SOURCE)

    assert all(v["ok"] for v in check(SOURCE, {task: work[task] for task in tasks}).values())


@pytest.mark.parametrize(("threshold", "causes"), [(230, []), (30, []), (255, ["unchanged"])])
def test_one_pixel_of_a_large_picture_settles_a_hidden_threshold(check, threshold, causes):
    source = np.clip(photograph(400, 300), 50, 200)
    source[101, 203], source[202, 51] = 240, 28
    student = Student()
    bright = source * (source @ BT601 > threshold)[..., None]
    result = student.write(source + student.two_passes(bright)[1])

    verdict = check(source, {"Task4d": result})["Task4d"]

    assert (verdict["ok"], verdict["causes"]) == (not causes, causes)


@pytest.mark.plain_only
def test_two_thresholds_in_one_image_are_wrong(check):
    other = Student(threshold=120).hand_in(SOURCE)["Task4d"]

    verdicts = check(SOURCE, {"Task4d": np.vstack([RIGHT["Task4d"][:22], other[22:]])})

    assert not verdicts["Task4d"]["ok"]


@pytest.mark.plain_only
@pytest.mark.parametrize("threshold", [180, 219])
@pytest.mark.parametrize("stages", [(), BLOOM[:3]])
def test_the_input_as_the_result_is_unchanged(check, stages, threshold):
    work = Student(threshold=threshold).hand_in(SOURCE)

    verdicts = check(SOURCE, {task: work[task] for task in stages} | {"Task4d": SOURCE})

    assert verdicts["Task4d"]["causes"] == ["unchanged"]


def test_any_threshold_is_right_on_a_picture_with_nothing_above_the_usual_one(check):
    dark = SOURCE // 2

    assert all(
        verdict["ok"] for verdict in check(dark, Student(threshold=70).hand_in(dark)).values()
    )


@pytest.mark.parametrize("habit", HONEST)
def test_honest_variants_are_right(check, habit):
    source = photograph(62, 45)

    verdicts = check(source, HONEST[habit].hand_in(source))

    assert [verdict for verdict in verdicts.values() if not verdict["ok"]] == []


def test_a_mistake_at_half_size_is_still_one(check):
    work = Student(halves="mean", weights=BT601[::-1]).hand_in(SOURCE)

    verdicts = check(
        SOURCE, {name: work[name] for name in BLOOM} | {"Task2": work["Task2"][::2, ::2]}
    )

    assert [(verdict["ok"], verdict["causes"]) for verdict in verdicts.values()] == [
        (False, []),
        (False, ["red-blue-swapped"]),
        *[(False, ["inherited"])] * 3,
    ]


def test_a_small_difference_in_a_dark_picture_is_not_taken_for_a_turn(check):
    lights = changed(SOURCE * 0, (slice(20, 24), slice(28, 33)), 250)
    grey = Student().hand_in(lights)["Task2"]
    frayed = changed(changed(grey, (20, 28), 90), (23, 32), 170)

    assert check(lights, {"Task2": frayed})["Task2"]["causes"] == []


def test_stages_that_were_halved_only_to_be_saved(check):
    """Only a pixel that the halving drops tells this threshold from 127.5."""
    near = np.abs(SOURCE @ BT601 - 128)[..., None] < 2
    source = changed(np.where(near, 60, SOURCE), (20, 31), (128, 128, 127))
    work = Student(threshold=128).hand_in(source)
    work |= {name: work[name][1::2, :-1:2] for name in BLOOM[:3]}

    assert all(verdict["ok"] for verdict in check(source, work).values())


def test_a_right_result_keeps_its_threshold_beside_a_wrong_first_stage(check):
    work = {"Task4a": SOURCE * 0, "Task4d": Student(threshold=150).hand_in(SOURCE)["Task4d"]}

    assert [verdict["ok"] for verdict in check(SOURCE, work).values()] == [False, True]


@pytest.mark.plain_only
@pytest.mark.parametrize("threshold", [255, 0])
def test_a_lone_result_has_to_glow_somewhere_but_not_everywhere(check, threshold):
    result = Student(threshold=threshold).hand_in(SOURCE)["Task4d"]

    assert not check(SOURCE, {"Task4d": result})["Task4d"]["ok"]


def test_deep_files_are_judged_as_rounded_to_8_bits(check_files, save_deep, tmp_path):
    def save_nudged(levels, name):
        nudges = np.random.default_rng(1).uniform(-0.45, 0.45, levels.shape)
        save_deep(levels + nudges, tmp_path / f"{name}.ppm")

    save_nudged(SOURCE, "source")
    for task in ("Task1a", "Task2", *BLOOM):
        save_nudged(RIGHT[task], task)
    save_nudged(RIGHT["Task1a"], "Task1b")

    verdicts = check_files(tmp_path / "source.ppm", tmp_path)

    assert len(verdicts) == 7
    assert [name for name, verdict in verdicts.items() if not verdict["ok"]] == ["Task1b.ppm"]
    assert verdicts["Task1a.ppm"]["max_error"] == verdicts["Task4a.ppm"]["max_error"] == 0
