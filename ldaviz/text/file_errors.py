"""Why a file cannot be used, in the user's words."""

import errno
import os

from ldaviz.text.i18n import tr


def cause_of(error: OSError) -> str:
    """The end of a sentence that says why a file cannot be used."""
    causes: dict[int | None, str] = {
        errno.ENOENT: tr("there is no such file or folder"),
        errno.EISDIR: tr("it is a folder"),
        errno.ENOSPC: tr("the disk is full"),
        errno.EROFS: tr("the disk is read-only"),
        errno.EACCES: tr("you do not have permission, or another program has it open"),
    }
    # Windows denies access to a folder that is opened as a file.
    is_folder = error.errno == errno.EACCES and os.path.isdir(error.filename or "")  # noqa: PTH112 (never raises)
    return causes.get(errno.EISDIR if is_folder else error.errno) or error.strerror or str(error)
