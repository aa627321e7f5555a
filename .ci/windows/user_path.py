"""`user_path.py add|remove FOLDER` edits the user's PATH. NSIS would cut a long one short."""

import sys
import winreg


def edit_path(action: str, folder: str) -> None:
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
        try:
            path, kind = winreg.QueryValueEx(key, "Path")
        except FileNotFoundError:
            path, kind = "", winreg.REG_EXPAND_SZ
        entries = [entry for entry in path.split(";") if entry and entry.lower() != folder.lower()]
        if action == "add":
            entries.append(folder)
        winreg.SetValueEx(key, "Path", 0, kind, ";".join(entries))


if __name__ == "__main__":
    edit_path(*sys.argv[1:])
