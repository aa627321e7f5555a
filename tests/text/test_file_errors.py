import errno
import io

import pytest

from ldaviz import cli
from ldaviz.text.file_errors import cause_of


def test_windows_says_permission_denied_of_a_locked_file_and_of_a_folder(tmp_path):
    locked, folder = (OSError(errno.EACCES, "Permission denied", str(path)) for path in ("a.csv", tmp_path))
    assert "another program has it open" in cause_of(locked)
    assert cause_of(folder) == "it is a folder"


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx", "t.ldaviz", "t.toml"])
def test_every_kind_of_source_says_that_it_may_be_open_elsewhere(tmp_path, monkeypatch, capsys, name):
    def locked(path, *arguments, **options):
        if str(path).endswith(name):
            raise OSError(errno.EACCES, "Permission denied", str(path))
        return usual(path, *arguments, **options)

    (tmp_path / name).touch()
    usual = io.open
    monkeypatch.setattr(io, "open", locked)
    assert cli.main(["report", str(tmp_path / name)]) == 2
    assert "another program has it open" in capsys.readouterr().err
