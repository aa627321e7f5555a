"""Finds out why Qt could not start, before Qt aborts the process, and says how to cure it."""

import ctypes
import importlib
import os
import shutil
import socket
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ldaviz.text.i18n import tr
from ldaviz.text.notices import DataError


class SetupError(DataError):
    """This machine cannot run Qt. The message gives the cure."""


class Library(NamedTuple):
    file: str
    apt: str
    dnf: str


# What PySide6's wheels link against on Linux and do not carry.
_FOR_QT = (
    Library("libEGL.so.1", "libegl1", "libglvnd-egl"),
    Library("libGL.so.1", "libgl1", "libglvnd-glx"),
    Library("libX11.so.6", "libx11-6", "libX11"),
    Library("libdbus-1.so.3", "libdbus-1-3", "dbus-libs"),
    Library("libfontconfig.so.1", "libfontconfig1", "fontconfig"),
    Library("libfreetype.so.6", "libfreetype6", "freetype"),
    Library("libglib-2.0.so.0", "libglib2.0-0", "glib2"),
    Library("libxkbcommon.so.0", "libxkbcommon0", "libxkbcommon"),
    Library("libzstd.so.1", "libzstd1", "libzstd"),
)
_FOR_PLATFORM = {
    "xcb": (
        Library("libX11-xcb.so.1", "libx11-xcb1", "libX11-xcb"),
        Library("libxcb-cursor.so.0", "libxcb-cursor0", "xcb-util-cursor"),
        Library("libxcb-icccm.so.4", "libxcb-icccm4", "xcb-util-wm"),
        Library("libxcb-image.so.0", "libxcb-image0", "xcb-util-image"),
        Library("libxcb-keysyms.so.1", "libxcb-keysyms1", "xcb-util-keysyms"),
        Library("libxcb-randr.so.0", "libxcb-randr0", "libxcb"),
        Library("libxcb-render.so.0", "libxcb-render0", "libxcb"),
        Library("libxcb-render-util.so.0", "libxcb-render-util0", "xcb-util-renderutil"),
        Library("libxcb-shape.so.0", "libxcb-shape0", "libxcb"),
        Library("libxcb-shm.so.0", "libxcb-shm0", "libxcb"),
        Library("libxcb-sync.so.1", "libxcb-sync1", "libxcb"),
        Library("libxcb-util.so.1", "libxcb-util1", "xcb-util"),
        Library("libxcb-xfixes.so.0", "libxcb-xfixes0", "libxcb"),
        Library("libxcb-xkb.so.1", "libxcb-xkb1", "libxcb"),
        Library("libxkbcommon-x11.so.0", "libxkbcommon-x11-0", "libxkbcommon-x11"),
    ),
    "wayland": (
        Library("libwayland-client.so.0", "libwayland-client0", "libwayland-client"),
        Library("libwayland-cursor.so.0", "libwayland-cursor0", "libwayland-cursor"),
    ),
}

_x_connections: list[ctypes.c_void_p] = []


def check(needs_display: bool) -> None:
    """Raise `SetupError` unless Qt can start: on a screen if `needs_display`, or else offscreen."""
    platforms = _platforms(needs_display)
    announced = [platform for platform in platforms if _is_announced(platform)]
    if not announced:
        raise _no_display(platforms)
    failures = {platform: _load_failure(platform) for platform in announced}
    if any(failure is None and _answers(platform) for platform, failure in failures.items()):
        return
    for platform, failure in failures.items():
        if failure is not None:
            raise _cannot_load(platform, failure)
    raise _no_display(announced)


def draw_without_display() -> None:
    """Choose the platform for pictures that only go to files, and check that Qt can start on it."""
    if sys.platform == "win32":
        # Offscreen, Qt would skip the .ttc files that hold Chinese, and know no default font.
        os.environ.update(QT_QPA_PLATFORM="windows", QT_ENABLE_HIGHDPI_SCALING="0")
    else:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    check(needs_display=False)


def missing_libraries(needs_display: bool) -> list[Library]:
    """The system libraries that Qt lacks for the platform it would try first."""
    platform = next(filter(_is_announced, _platforms(needs_display)), "offscreen")
    return [] if _load_failure(platform) is None else _missing(platform)


def install_commands(libraries: Sequence[Library]) -> list[list[str]]:
    """The commands that install these libraries, where the package manager is apt or dnf."""
    if not libraries:
        return []
    if shutil.which("apt-get"):
        packages = [library.apt for library in libraries]
        commands = [["apt-get", "update"], ["apt-get", "install", "-y", "--no-install-recommends", *packages]]
    elif shutil.which("dnf"):
        commands = [["dnf", "install", "-y", *dict.fromkeys(library.dnf for library in libraries)]]
    else:
        return []
    return commands if os.geteuid() == 0 else [["sudo", *command] for command in commands]


def install_line(libraries: Sequence[Library]) -> str:
    """`install_commands` as one line for a shell. It is empty for other package managers."""
    return " && ".join(" ".join(words) for words in install_commands(libraries))


def _platforms(needs_display: bool) -> list[str]:
    """Qt's platform plugins, in the order in which it will try them."""
    if not needs_display:
        return ["offscreen"]
    if sys.platform != "linux":
        return ["native"]
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        names = [entry.partition(":")[0].lower() for entry in chosen.split(";") if entry]
        return ["wayland" if name.startswith("wayland") else name for name in names]
    on_wayland = "WAYLAND_DISPLAY" in os.environ or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    return ["wayland", "xcb"] if on_wayland else ["xcb"]


def _is_announced(platform: str) -> bool:
    if platform == "wayland":
        return "WAYLAND_SOCKET" in os.environ or _wayland_socket().exists()
    return platform != "xcb" or bool(os.environ.get("DISPLAY"))


def _answers(platform: str) -> bool:
    if platform == "wayland":
        return "WAYLAND_SOCKET" in os.environ or _wayland_answers()
    return platform != "xcb" or _x_answers()


def _wayland_socket() -> Path:
    return Path(os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("WAYLAND_DISPLAY") or "wayland-0")


def _wayland_answers() -> bool:
    with socket.socket(socket.AF_UNIX) as connection:
        return connection.connect_ex(str(_wayland_socket())) == 0


def _x_answers() -> bool:
    """Connect as Qt will, so that authorization and forwarded displays count too."""
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # The newest connection stays open: a server that loses its last client resets, and may refuse Qt.
    while _x_connections:
        xcb.xcb_disconnect(_x_connections.pop())
    _x_connections.append(connection)
    return not xcb.xcb_connection_has_error(connection)


def _load_failure(platform: str) -> str | None:
    """The loader's complaint about Qt or its plugin. Qt loads both anyway, so this takes no extra time."""
    try:
        importlib.import_module("PySide6.QtWidgets")
        if platform in _FOR_PLATFORM:
            from PySide6.QtCore import QLibraryInfo

            plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
            for plugin in plugins.glob(f"platforms/libq{platform}.so"):
                ctypes.CDLL(str(plugin))
    except ModuleNotFoundError:
        raise
    except (ImportError, OSError) as error:
        return str(error)
    return None


def _missing(platform: str) -> list[Library]:
    needed = _FOR_QT + _FOR_PLATFORM.get(platform, ()) if sys.platform == "linux" else ()
    return [library for library in needed if not _loads(library.file)]


def _loads(file: str) -> bool:
    try:
        ctypes.CDLL(file)
    except OSError:
        return False
    return True


def _cannot_load(platform: str, failure: str) -> SetupError:
    missing = _missing(platform)
    if not missing:
        return SetupError(tr("Qt cannot be loaded: {reason}", reason=failure))
    names = ", ".join(library.file for library in missing)
    command = install_line(missing)
    if not command:
        return SetupError(
            tr("Qt needs system libraries that are missing. Install these: {names}", names=names)
        )
    return SetupError(
        tr(
            "Qt needs system libraries that are missing: {names}.\nInstall them with:\n    {command}",
            names=names,
            command=command,
        )
    )


def _no_display(platforms: Sequence[str]) -> SetupError:
    if "xcb" not in platforms:
        cause = tr("No Wayland display answers at “{path}”. Check WAYLAND_DISPLAY.", path=_wayland_socket())
    elif display := os.environ.get("DISPLAY"):
        cause = tr(
            "The display “{display}” does not answer, or refuses access. Check DISPLAY.", display=display
        )
    else:
        cause = tr("There is no display for the window. Start from a desktop, use “ssh -X”, or set DISPLAY.")
    advice = tr("Without a display, “ldaviz render” draws a picture and “ldaviz report” prints the numbers.")
    return SetupError(f"{cause}\n{advice}")
