# SPDX-License-Identifier: GPL-3.0-or-later
"""`mark`, and assignment files."""

import base64
import csv
import io
import json
import os
import re
import struct
import zipfile
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image
from student import BT601, Student, photograph, save

SOURCE = photograph(61, 44)
RIGHT = Student().hand_in(SOURCE)
SWAPPED = Student(weights=BT601[::-1]).hand_in(SOURCE)
SOFT = "[Grey]\nsteps=grey\n\n[Soft]\nsteps=grey blur\nmarks=2.5\n"


def encode(image, kind="BMP"):
    buffer = io.BytesIO()
    Image.fromarray(image.astype(np.uint8)).save(buffer, kind)
    return buffer.getvalue()


def files_of(work):
    return {f"{task}.bmp": encode(image) for task, image in work.items()}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def patched(archive, local, central, value):
    """Overwrites a field of a zip's only entry, at its offset in each of the two headers."""
    data = bytearray(archive)
    for start in (local, archive.rindex(b"PK\1\2") + central):
        data[start : start + len(value)] = value
    return bytes(data)


@pytest.fixture
def mark(cli, tmp_path):
    """mark({name: a zip's bytes, or a folder's files}, *options) is the rows, by name."""
    save(SOURCE, tmp_path / "in.png")

    def run(submissions, *options, env=None):
        for name, content in submissions.items():
            files = content if isinstance(content, dict) else {"": content}
            for inner, data in files.items():
                path = tmp_path / name / inner
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(data)
        paths = [tmp_path / name for name in submissions]
        done = cli("mark", tmp_path / "in.png", *paths, "--json", *options, env=env)
        assert done.returncode == 0, done.stderr
        rows = json.loads(done.stdout)
        assert len(rows) == len(submissions)
        return {row["submission"]: row for row in rows}

    return run


def faults(row):
    return {t["name"]: (t["status"], *t["causes"]) for t in row["tasks"] if t["status"] != "right"}


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.text, self.tags, self.pictures = "", set(), []
        self.feed(path.read_text())

    def handle_data(self, data):
        self.text += data

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            data = base64.b64decode(dict(attributes)["src"].split(",")[1])
            self.pictures.append(np.asarray(Image.open(io.BytesIO(data)).convert("RGB"), int))


def test_folders_and_zips_as_students_hand_them_in(mark):
    names = [
        "task 1a.BMP",
        "TASK_1B.bmp",
        "a/b/Task-1c.bmp.bmp",
        "Task2 (1).bmp",
        "Ｔａｓｋ３ａ.bmp",
    ]
    files = files_of(RIGHT)
    renamed = dict(zip([*names, *list(files)[5:]], files.values(), strict=True))
    litter = {"__MACOSX/a/._Task2.bmp": b"x", "._Task2.bmp": b"x", ".vs/Task2.bmp": b"x"}

    rows = mark(
        {
            "folder": renamed | litter,
            "张伟.ZIP": zipped({f"作业/{name}": data for name, data in (renamed | litter).items()}),
            "zip in a folder": {"work.zip": zipped({"inner.zip": zipped(files)})},
            "swapped.zip": zipped(files_of(SWAPPED)),
            "again/folder": {"Task2.png": encode(RIGHT["Task2"], "PNG"), "grey.bmp": b""},
        },
        env={"LC_ALL": "C"},
    )

    assert [(name, row["marks"], row["out_of"]) for name, row in rows.items()] == [
        ("folder", 11, 11),
        ("张伟", 11, 11),
        ("zip in a folder", 11, 11),
        ("swapped", 6, 11),
        ("folder (2)", 1, 11),
    ]
    assert rows["张伟"]["tasks"][0]["file"] == "作业/task 1a.BMP"
    assert faults(rows["swapped"])["Task2"] == ("wrong", "red-blue-swapped")
    assert faults(rows["folder (2)"])["Task1a"] == ("missing",)
    assert "grey.bmp" in " ".join(rows["folder (2)"]["remarks"])


def test_a_namesake_is_not_given_the_name_of_another_submission(mark):
    files = list(files_of(RIGHT).items())
    paths = ("a/Lab", "b/Lab", "c/Lab", "a/lab (2)", "b/lab (2)")

    rows = mark({path: dict(files[:count]) for count, path in enumerate(paths, 1)})

    assert {name: row["marks"] for name, row in rows.items()} == {
        "Lab": 1,
        "Lab (3)": 2,
        "Lab (4)": 3,
        "lab (2)": 4,
        "lab (2) (2)": 5,
    }


def test_a_bad_submission_says_what_happened_and_the_others_go_on(mark, tmp_path):
    one = zipped({"Task2.bmp": encode(RIGHT["Task2"])})
    huge = bytearray(encode(RIGHT["Task2"]))
    huge[18:26] = struct.pack("<ii", 16000, 16000)
    (tmp_path / "link").mkdir()
    (tmp_path / "link/Task2.bmp").symlink_to(tmp_path / "good/Task2.bmp")
    os.mkfifo(tmp_path / "link/Task1a.bmp")
    unreadable = {
        "cut.zip": (one[:-30], "cut off"),
        "sum.zip": (patched(one, 14, 16, b"\0\0\0\0"), "damaged"),
        "locked.zip": (patched(one, 6, 8, b"\1"), "encrypted"),
        "large.zip": (patched(one, 22, 24, struct.pack("<I", 257 << 20)), "limit of 256"),
        "liar.zip": (patched(one, 22, 24, struct.pack("<I", 99)), "damaged"),
        "work.rar": (b"Rar!", "not a zip"),
        "many.zip": (zipped({f"{n}/Task2.bmp": b"" for n in range(9)}), "more than 8 files"),
    }

    rows = mark(
        {name: content for name, (content, _) in unreadable.items()}
        | {
            "absent": {},
            "link": {},
            "twins": {"a/Task2.bmp": encode(RIGHT["Task2"]), "b/Task2.bmp": encode(SOURCE)},
            "part": {"old.zip": one[:-30], "Task2.bmp": bytes(huge)}
            | files_of({"Task1a": RIGHT["Task1a"]}),
            "good": files_of(RIGHT),
        }
    )

    for (_, reason), row in zip(unreadable.values(), rows.values(), strict=False):
        assert row["marks"] == 0 and reason in row["error"], row
    assert "No such file" in rows["absent"]["error"]
    assert rows["link"]["marks"] == 0 and "link" in rows["link"]["remarks"][0]
    assert faults(rows["twins"])["Task2"] == ("wrong", "unchanged")
    assert "a/Task2.bmp, b/Task2.bmp" in rows["twins"]["remarks"][0]
    assert rows["part"]["marks"] == 1 and rows["part"]["remarks"][0].startswith("old.zip: ")
    assert (rows["good"]["marks"], rows["good"]["error"]) == (11, None)


def test_the_csv_and_the_feedback_keep_names_as_text_and_students_apart(mark, tmp_path):
    formula, markup = '=SUM(1,"2")', "<script>&"
    noise = photograph(61, 44, seed=7)
    submissions = {
        formula: files_of(RIGHT | {"Task2": noise}),
        markup: {"<b>/Task2.bmp": encode(SWAPPED["Task2"])},
        "torn.zip": b"",
    }

    mark(submissions, "--csv", tmp_path / "out/marks.csv", "--feedback", tmp_path / "out")

    with (tmp_path / "out/marks.csv").open() as file:
        first, second, torn = csv.DictReader(file)
    assert (first["submission"], first["marks"], first["out_of"]) == (f"'{formula}", "10", "11")
    assert (first["Task1a"], first["Task2"]) == ("1", "0")
    assert second["causes"] == "Task2: red-blue-swapped" and "Missing: Task1a" in second["remarks"]
    assert "not a zip" in torn["remarks"] and "not a zip" in Page(tmp_path / "out/torn.html").text

    page = Page(tmp_path / f"out/{markup}.html")
    expected, yours, difference = page.pictures
    error = np.abs(yours - expected)
    assert np.abs(expected - RIGHT["Task2"]).max() <= 1 and (yours == SWAPPED["Task2"]).all()
    assert (difference == error * (255 // error.max())).all()
    assert not page.tags & {"script", "b"}
    assert all(words in page.text for words in (markup, "<b>/Task2.bmp", "red and blue", "0 of 11"))
    assert "SUM" not in page.text and str(tmp_path) not in page.text


def test_the_text_lists_the_commonest_mistakes(cli, mark, tmp_path):
    work = {"a": SWAPPED, "b": SWAPPED, "c": Student(off_by_one=True).hand_in(SOURCE)}
    mark({name: files_of(images) for name, images in work.items()})

    text = cli("mark", tmp_path / "in.png", *(tmp_path / name for name in work)).stdout

    assert re.findall(r"^ +(\d)  (.*)", text, re.MULTILINE) == [
        ("2", "Red and blue swapped (Task2, Task4a)"),
        ("1", "Shifted (Task1a, Task1b, Task1c)"),
    ]


@pytest.mark.parametrize(
    "saved",
    [
        SOFT.encode(),
        SOFT.replace("=", " = ").replace(".", ",").replace("\n", " \r\n").encode("utf-8-sig"),
        f"[Halation Assignment]\nversion=1\ntitle=Lab 2\n{SOFT}".encode("utf-16"),
    ],
    ids=["plain", "typed on Windows", "with a header, in UTF-16"],
)
def test_a_lecturers_own_assignment(mark, check_files, tmp_path, saved):
    (tmp_path / "lab.assignment").write_bytes(saved)
    option = f"--assignment={tmp_path}/lab.assignment"
    works = [{"grey": w["Task2"], "SOFT": Student().window(w["Task2"])} for w in (RIGHT, SWAPPED)]

    rows = mark({"a": files_of(works[0]), "b": files_of(works[1])}, option)

    assert (rows["a"]["marks"], rows["b"]["marks"], rows["b"]["out_of"]) == (3.5, 0, 3.5)
    assert faults(rows["b"]) == {
        "Grey": ("wrong", "red-blue-swapped"),
        "Soft": ("wrong", "inherited"),
    }
    assert list(check_files(tmp_path / "in.png", tmp_path / "a", option)) == [
        "grey.bmp",
        "SOFT.bmp",
    ]


def test_a_tasks_stage_threshold_and_tolerance_are_its_own(mark, tmp_path):
    (tmp_path / "a").write_text(
        "[Fixed]\nsteps=bloom threshold=150\nstage=bright\n"
        "[Free]\nsteps=bloom\nstage=bright\nany-threshold=true\n"
        "[Loose]\nsteps=flip\ntolerance=3\n[Strict]\nsteps=flip\ntolerance=0\n"
    )
    bright = Student(threshold=140).hand_in(SOURCE)["Task4a"]
    work = {"Fixed": bright, "Free": bright, "Loose": RIGHT["Task1a"].astype(int) ^ 3}
    work["Strict"] = RIGHT["Task1a"].astype(int) ^ 1

    row = mark({"s": files_of(work)}, "--assignment", tmp_path / "a")["s"]

    assert faults(row) == {"Fixed": ("wrong", "wrong-threshold"), "Strict": ("wrong",)}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1 to 100 tasks"),
        ("steps=grey", "group"),
        ("[A]\nmarks=1", "[A]: Say what makes"),
        ("[A]\nsteps=blom", "bloom"),
        ("[A]\nsteps=grey\nmark=2", "Did you mean “marks”"),
        ("[A]\nsteps=grey\nmarks=1,000", "two decimals"),
        ("[A]\nsteps=bloom\nstage=brigth", "Did you mean “bright”"),
        ("[A]\nsteps=grey\n[A]\nsteps=blur", "Line 3: “[A]” is there a second time"),
        ("[A]\nsteps=grey\nsteps=blur", "Line 3: “steps”"),
        ("[Task 1]\nsteps=grey\n[task_1]\nsteps=blur", "could not be told from those of [Task 1]"),
        ("[Halation Assignment]\nversion=2\nnew=1", "newer Halation"),
    ],
)
def test_a_faulty_assignment_is_refused(cli, tmp_path, text, message):
    (tmp_path / "lab.assignment").write_text(text)

    done = cli("mark", "in.png", tmp_path, "--assignment", tmp_path / "lab.assignment")

    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr and "lab.assignment" in done.stderr
