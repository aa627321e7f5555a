import errno
import os
import stat
import subprocess
import sys

import pytest

from ldaviz import cli
from ldaviz.core.support.progress import Cancelled, Progress, watched
from ldaviz.export.files import replacing, sources_of
from ldaviz.export.scores import write_scores
from ldaviz.model.changes.edits import start
from ldaviz.model.derive.snapshot import analysis_of
from ldaviz.text.notices import DataError

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


def write(path, text="new", sources=()):
    with replacing(path, sources) as temporary:
        temporary.write_text(text)


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.csv"
    path.write_text("old")
    return path


def test_the_old_file_stands_until_the_new_one_is_complete(old):
    with replacing(old) as temporary:
        temporary.write_text("new")
        assert (temporary.parent, temporary.suffix, old.read_text()) == (old.parent, ".csv", "old")
    assert (old.read_text(), list(old.parent.iterdir())) == ("new", [old])


@pytest.mark.parametrize(
    ("error", "seen", "words"),
    [
        (OSError(errno.ENOSPC, "No space"), DataError, "old.csv.*the disk is full"),
        (Cancelled(), Cancelled, None),
        (KeyboardInterrupt(), KeyboardInterrupt, None),
    ],
)
def test_a_failure_leaves_the_old_file_and_nothing_else(old, error, seen, words):
    with pytest.raises(seen, match=words), replacing(old) as temporary:
        temporary.write_text("half")
        raise error
    assert (old.read_text(), list(old.parent.iterdir())) == ("old", [old])


def test_a_cancelled_job_replaces_nothing(old):
    with pytest.raises(Cancelled), watched(Progress(cancelled=True)):
        write(old)
    assert old.read_text() == "old"


@posix
def test_permissions_are_kept_and_new_files_get_the_usual_ones(old):
    usual = old.stat().st_mode
    old.chmod(0o640)
    write(old)
    write(old.with_name("fresh.csv"))
    assert stat.S_IMODE(old.stat().st_mode) == 0o640
    assert old.with_name("fresh.csv").stat().st_mode == usual


@posix
def test_a_link_stays_a_link(old):
    link = old.with_name("link.csv")
    link.symlink_to(old)
    write(link)
    assert link.is_symlink() and old.read_text() == "new"


@posix
@pytest.mark.parametrize("make", ["symlink_to", "hardlink_to"])
def test_a_source_is_refused_by_any_name(old, make):
    other = old.with_name("other.csv")
    getattr(other, make)(old)
    for target, source in ((old, old), (other, old), (old, other)):
        with pytest.raises(DataError, match="where the data came from"):
            write(target, sources=[old.with_name("gone.csv"), source])
    assert old.read_text() == "old"


def test_files_without_numbers_are_told_apart_by_name(old, monkeypatch):
    def on_a_network_drive(path, **options):
        mode, _, *rest = os.stat(path, **options)  # noqa: PTH116
        return os.stat_result((mode, 0, *rest))

    source = old.with_name("source.csv")
    source.touch()
    monkeypatch.setattr(type(old), "stat", on_a_network_drive)
    write(old, sources=[source])
    with pytest.raises(DataError, match="where the data came from"):
        write(source, sources=[source])
    assert (old.read_text(), source.read_text()) == ("new", "")


def test_a_read_only_file_is_refused(old, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write to anything
    with pytest.raises(DataError, match="permission"):
        write(old)


def test_impossible_places_are_named(tmp_path):
    with pytest.raises(DataError, match="folder or a device"):
        write(tmp_path)
    with pytest.raises(DataError, match=r"a\.csv.*no such file or folder"):
        write(tmp_path / "missing" / "a.csv")


def test_the_longest_name_works(tmp_path):
    write(path := tmp_path / ("a" * 250 + ".csv"))
    assert path.read_text() == "new"


def test_built_in_data_has_no_source():
    assert sources_of(start("iris")) == []


STALLS = """
import pathlib, sys
from ldaviz.export.files import replacing
with replacing(pathlib.Path(sys.argv[1])):
    print(flush=True)
    sys.stdin.read()
"""


@posix
def test_the_next_write_removes_what_a_killed_process_left_but_not_what_a_live_one_writes(old):
    command = [sys.executable, "-c", STALLS, old.with_name("big.ldaviz")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        write(old)
        assert len(list(old.parent.iterdir())) == 2
        process.kill()
    write(old)
    assert list(old.parent.iterdir()) == [old]


def test_a_temporary_file_of_another_computer_is_removed_after_a_day(old):
    theirs, other = old.with_name(".ldaviz-0123456789ab.csv"), old.with_name(".ldaviz-notes.csv")
    theirs.touch()
    other.touch()
    write(old)
    assert theirs.exists()
    for path in (theirs, other):
        os.utime(path, (0, 0))
    write(old)
    assert not theirs.exists() and other.exists()


@pytest.mark.parametrize(
    "content",
    [
        b"PK\x03\x04\xff\0 a workbook",
        b"x,y,kind\n1,2,a\n",
        b"row,x,y,class,set\n1,2,3,a,train\n",
        b"\xef\xbb\xbfrow,class,LD1,PC1,predicted,set,my notes\r\n",
        b"\n\nrow,class,set\n",
        b"x" * 200_000,
    ],
    ids=["workbook", "table", "look-alike", "annotated scores", "blank lines", "one long line"],
)
def test_scores_replace_no_other_kind_of_file(old, capsys, content):
    old.write_bytes(content)
    assert cli.main(["report", "iris", "--scores", str(old)]) == 2
    assert "holds something other than scores" in capsys.readouterr().err
    assert (old.read_bytes(), list(old.parent.iterdir())) == (content, [old])


def test_scores_replace_an_empty_file_and_earlier_scores(old, full_state):
    old.write_text("")
    write_scores(analysis_of(full_state), old)
    assert cli.main(["report", "iris", "--scores", str(old)]) == 0
    assert len(old.read_bytes().splitlines()) == 151
