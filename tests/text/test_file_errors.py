import errno

from ldaviz.text.file_errors import cause_of


def test_windows_says_permission_denied_of_a_locked_file_and_of_a_folder(tmp_path):
    locked, folder = (OSError(errno.EACCES, "Permission denied", str(path)) for path in ("a.csv", tmp_path))
    assert "another program has it open" in cause_of(locked)
    assert cause_of(folder) == "it is a folder"
