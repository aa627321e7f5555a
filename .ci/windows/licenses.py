"""`licenses.py PYTHON_FOLDER` prints the license of everything in that folder, before it is trimmed."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

from fontTools.ttLib import TTFont

# They come with conda-forge's Python, and are left out of the bundle.
NOT_BUNDLED = {
    "ca-certificates",
    "libsqlite",
    "packaging",
    "pip",
    "setuptools",
    "tk",
    "tzdata",
    "ucrt",
    "vc",
    "wheel",
}
LICENSE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
FONT_COPYRIGHT, FONT_LICENSE, FONT_LICENSE_ADDRESS = 0, 13, 14
QT = """\
Qt and Qt for Python (PySide6, Shiboken6) are copyright The Qt Company Ltd. and other contributors. They
are used here, unchanged, under the GNU Lesser General Public License, version 3. You may replace them:
they are the folders PySide6 and shiboken6 in runtime\\Lib\\site-packages.
Their source: https://download.qt.io/official_releases/
The code of others within Qt: https://doc.qt.io/qt-6/licenses-used-in-qt.html"""

Section = tuple[str, list[str]]


def read(files: Iterable[Path]) -> list[str]:
    return [file.read_text(encoding="utf-8", errors="replace") for file in sorted(files) if file.is_file()]


def of_python(folder: Path) -> Iterator[Section]:
    for record in sorted(folder.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if package["name"] not in NOT_BUNDLED:
            files = Path(package["extracted_package_dir"], "info/licenses").rglob("*")
            texts = read(file for file in files if file.suffix.lower() not in (".docx", ".rtf"))
            yield f"{package['name']} {package['version']}", texts


def of_wheels(folder: Path) -> Iterator[Section]:
    for wheel in sorted(distributions(path=[str(folder)]), key=lambda wheel: wheel.name.lower()):
        title, about = f"{wheel.name} {wheel.version}", wheel.metadata
        if wheel.name == "ldaviz":
            yield "The data sets of ldaviz", read(folder.glob("ldaviz/_resources/datasets/README.md"))
        elif wheel.name.lower().startswith(("pyside6", "shiboken6")):  # they carry only the commercial terms
            yield title, [QT]
        elif texts := read(Path(file.locate()) for file in wheel.files if LICENSE_FILE.search(str(file))):
            yield title, texts
        else:
            name = about["License-Expression"] or about["License"]
            author = about["Author"] or about["Author-email"]
            if not name:
                sys.exit(f"{title} names no license.")
            yield title, [f"By {author}. License: {name}. The package carries no text of it."]


def of_fonts(folder: Path) -> Iterator[Section]:
    for file in sorted(folder.rglob("*.[ot]tf")):
        names = TTFont(file)["name"]
        texts = map(names.getDebugName, (FONT_COPYRIGHT, FONT_LICENSE, FONT_LICENSE_ADDRESS))
        yield f"The font {file.name}", list(filter(None, texts))


def main(python: Path) -> None:
    packages = python / "Lib/site-packages"
    gnu = [(f"GNU {name}", read([Path("/usr/share/common-licenses", name)])) for name in ("LGPL-3", "GPL-3")]
    sys.stdout.reconfigure(encoding="utf-8", newline="\r\n")
    print("ldaviz comes with the following work of others.")
    for title, texts in [*of_python(python), *of_wheels(packages), *of_fonts(packages), *gnu]:
        if not texts:
            sys.exit(f"No license was found for {title}.")
        print(f"\n{'=' * 100}\n{title}\n{'=' * 100}", *texts, sep="\n\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
