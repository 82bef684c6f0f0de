"""What a course platform hands over, and the scratch copy of each submission."""

import io
import os
import stat
import zipfile

import pytest

from core.base.errors import InputError
from core.grading import copying
from core.grading.copying import Refused, ScratchCopy
from core.grading.download import read_download


def zipped(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def copied(source):
    copy, target = ScratchCopy(), source.parent / "scratch"
    copy.add(source, target / source.name)
    files = [path.relative_to(target).as_posix() for path in target.rglob("*") if path.is_file()]
    return sorted(files), copy.left_out


def test_each_platform_s_files_are_put_together_by_student(tmp_path):
    attempt = "HW 3_jdoe_attempt_2025-03-01-23-59-10"
    names = [
        "müllerzoë_LATE_40112_9000317_train-1.m",
        "müllerzoë_LATE_40112_9000318_AdaBoost.m",
        "lilei_40113_9000319_hw-3.tar.gz",
        f"{attempt}.txt",
        f"{attempt}_my_boost.py",
        "李 雷_7712_assignsubmission_file_stump.py",
        "李 雷_7712_assignsubmission_file_boost.py",
        "Ann O'Neil_7713_assignsubmission_file_",
        "hw_2025_001_ann.py",
        "hw_2025_002_bob.py",
        ".DS_Store",
    ]
    for name in names:
        (tmp_path / name).touch()
    download = read_download(tmp_path)
    assert [(each.name, each.student, sorted(each.parts)) for each in download.submissions] == [
        (names[7], "Ann O'Neil", [names[7]]),
        (names[4], "jdoe", [names[3], "my_boost.py"]),
        (names[8], "", [names[8]]),
        (names[9], "", [names[9]]),
        (names[2], "lilei", ["hw-3.tar.gz"]),
        ("müllerzoë_LATE_40112", "müllerzoë", ["AdaBoost.m", "train.m"]),
        ("李 雷_7712", "李 雷", ["boost.py", "stump.py"]),
    ]
    assert download.note == "Left out, as no submission: .DS_Store."


@pytest.mark.parametrize("out", [".", "ann", "ann/feedback"])
def test_the_feedback_may_not_go_into_a_submission(tmp_path, out):
    (tmp_path / "ann").mkdir()
    (tmp_path / "ann" / "boost.py").touch()
    with pytest.raises(InputError, match="a folder of its own"):
        read_download(tmp_path, tmp_path / out)


def test_archives_are_unpacked_wherever_they_are_and_the_rest_is_named(tmp_path):
    inner = zipped({"code\\boost.py": "", "__MACOSX/code/._boost.py": "", "old.rar": ""})
    # As macOS writes a name: in UTF-8, without the flag that says so.
    outer = zipped({"ZoXX/inner.ZIP": inner, "ZoXX/.DS_Store": ""}).replace(b"ZoXX", "Zoë".encode())
    (folder := tmp_path / "ann").mkdir()
    (folder / "hw.zip").write_bytes(outer)
    assert copied(folder) == (
        ["ann/hw/Zoë/inner/code/boost.py", "ann/hw/Zoë/inner/old.rar"],
        ["old.rar is not unpacked: only zip archives are."],
    )
    assert list(folder.iterdir()) == [folder / "hw.zip"]


@pytest.mark.skipif(os.name == "nt", reason="a link takes an administrator, and there are no named pipes")
def test_links_and_pipes_in_a_folder_are_not_followed(tmp_path):
    (folder := tmp_path / "ann").mkdir()
    (folder / "all").symlink_to(tmp_path)
    os.mkfifo(folder / "pipe.py")
    assert copied(folder) == ([], ["all is a link, which is not followed.", "pipe.py is no ordinary file."])


def link():
    member = zipfile.ZipInfo("up")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return member


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {"a.py": ""})


REFUSED = {
    "dots": (zipped({"a/../../../out.py": ""}), "outside its own folder"),
    "backslashes": (zipped({"..\\..\\out.py": ""}), "outside its own folder"),
    "absolute": (zipped({"/out.py": ""}), "outside its own folder"),
    "drive": (zipped({"C:\\out.py": ""}), "outside its own folder"),
    "link": (zipped({link(): "..", "up/out.py": ""}), "holds a link"),
    "large": (zipped({"a": bytes(2_000_000)}), "limit of 1 MB"),
    "large together": (zipped(dict.fromkeys(("a.zip", "b.zip"), zipped({"a": bytes(600_000)}))), "1 MB"),
    "many": (zipped(dict.fromkeys(map(str, range(30)), "")), "limit of 20 files"),
    "nested": (nested(4), "archives within archives"),
    "deep": (zipped({"a/" * 50 + "a.py": ""}), "folders within folders"),
    "unbounded": (zipped({"a.py": ""}, zipfile.ZIP_BZIP2), "not Deflate"),
    "cut short": (zipped({"a.py": "x"})[:-30], "cannot be unpacked"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_an_archive_is_refused(tmp_path, monkeypatch, case):
    monkeypatch.setattr(copying, "MOST_BYTES", 10**6)
    monkeypatch.setattr(copying, "MOST_FILES", 20)
    data, words = REFUSED[case]
    (tmp_path / "ann.zip").write_bytes(data)
    with pytest.raises(Refused, match=words):
        copied(tmp_path / "ann.zip")
    assert not list(tmp_path.rglob("out.py"))
    assert sum(path.stat().st_size for path in tmp_path.rglob("*") if path.is_file()) < 10**6
