"""Files that are known, but cannot be read: each is refused by name, with what to do."""

import re

from ldaviz.text.i18n import mark, tr
from ldaviz.text.notices import DataError

_R = mark("It is R data. In R, save the table with write.csv.")
_PANDAS = mark("It is a {format} file. Read it in Python, and pass it to ldaviz.analyze or save it as CSV.")
_EXPORT = mark("It is a {format} file. Export the table from its program as CSV or as an Excel workbook.")
_PACKED = mark("It is a {format} archive. Unpack it, and open the table inside.")
_WEB = mark("It is a web page or XML. Download the raw file, or copy the table and paste it here.")
_POINTER = mark("It only points to a file in Git LFS. Download that file.")

# The format, how its files begin, the suffixes of its binary files, and the message.
_FORMATS = (
    ("R", rb"RD[XAB][23]\n|[XA]\n\0\0\0[\x02\x03]", ".rdata .rda .rds", _R),
    ("Parquet", rb"PAR1\x15", ".parquet", _PANDAS),
    ("Arrow", rb"ARROW1\0|FEA1\0", ".feather .arrow", _PANDAS),
    ("MATLAB", rb"MATLAB \d\.\d MAT-file", ".mat", _EXPORT),
    ("HDF5", rb"\x89HDF", "", _PANDAS),
    ("NumPy", rb"\x93NUMPY", ".npz", _PANDAS),
    ("pickle", rb"\x80[\x04\x05]\x95", ".pkl .pickle", _PANDAS),
    ("SQLite", rb"SQLite format 3\0", "", _EXPORT),
    ("JSON", rb'\s*(\[\s*\[|(\[\s*)?\{\s*")', "", _PANDAS),
    ("HTML", rb"(?i)\s*<(!doctype html|html|table|\?xml)", "", _WEB),
    ("Git LFS", rb"version \S+git-lfs", "", _POINTER),
    ("PDF", rb"%PDF-", "", _EXPORT),
    ("JCAMP-DX", rb"##TITLE=", "", _EXPORT),
    ("JMP", None, ".jmp", _EXPORT),
    ("Minitab", None, ".mtw .mpj .mwx .mpx", _EXPORT),
    ("Statistica", None, ".sta", _EXPORT),
    ("jamovi", None, ".omv", _EXPORT),
    ("JASP", None, ".jasp", _EXPORT),
    ("SPSS Viewer", None, ".spv", _EXPORT),
    ("Numbers", None, ".numbers", _EXPORT),
    ("Word", None, ".doc .docx", _EXPORT),
    ("Access", None, ".mdb .accdb", _EXPORT),
    ("ZIP", None, ".zip", _PACKED),
    ("gzip", rb"\x1f\x8b", "", _PACKED),
    ("bzip2", rb"BZh\d1AY", "", _PACKED),
    ("xz", rb"\xfd7zXZ", "", _PACKED),
    ("7z", rb"7z\xbc\xaf", "", _PACKED),
    ("RAR", rb"Rar!\x1a", "", _PACKED),
)


def refuse_foreign(head: bytes, suffix: str) -> None:
    """`head` is the start of the file. A suffix counts only if that is not text."""
    head = head.removeprefix(b"\xef\xbb\xbf")
    is_binary = re.search(rb"[\x00-\x08]", head)
    for name, signature, suffixes, message in _FORMATS:
        if (signature and re.match(signature, head)) or (is_binary and suffix.lower() in suffixes.split()):
            raise DataError(tr(message, format=name))
