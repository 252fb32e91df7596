"""Saying in plain words why Qt cannot start, before it aborts the process with a riddle."""

import builtins
import ctypes
import os
import sys
from importlib import import_module
from pathlib import Path

from rules.errors import HeadlongError

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon0 fonts-dejavu-core libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-image0 libxcb-render-util0 libxcb-shape0 libxcb-randr0 "
    "libxcb-xkb1 libxkbcommon-x11-0"
)


def require_qt() -> None:
    try:
        import_module("PySide6.QtWidgets")
        if sys.platform == "linux":
            _require_display()
    except (ImportError, OSError) as error:
        remedy = "Installing Headlong again should bring it back."
        if sys.platform == "linux":
            remedy = (
                f"On Debian or Ubuntu, this installs all it needs:\n  sudo apt-get install {DEBIAN_PACKAGES}"
            )
        raise HeadlongError(f"the window needs a library that is missing ({error}).\n{remedy}") from error
    # PySide reads the source of each module imported after it, for a feature that is not used here.
    # That is slow, and it trips over pydantic's lazy imports.
    vars(builtins)["__import__"] = getattr(builtins, "__orig_import__", builtins.__import__)


def _require_display() -> None:
    from PySide6.QtCore import QLibraryInfo

    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    if platform != "xcb":
        return
    if not os.environ.get("DISPLAY"):
        raise HeadlongError("there is no screen to open the window on: DISPLAY is not set.")
    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
