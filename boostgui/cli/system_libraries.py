"""On Linux, Qt aborts without a display or some system libraries. Say what is missing instead."""

import ctypes
import os
import sys

from core.base.errors import InputError

# Each library with its package on Debian and Ubuntu.
ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
}
FONTS = "fonts-dejavu-core"


def missing_packages(libraries: dict[str, str]) -> list[str]:
    missing = []
    for library, package in libraries.items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return [*missing, FONTS] if missing else []


def require_qt_libraries(needing: str = "Drawing the views", libraries: dict[str, str] = ALWAYS) -> None:
    if sys.platform == "linux" and (missing := missing_packages(libraries)):
        raise InputError(
            f"{needing} needs system libraries that are not installed. On Debian or Ubuntu:\n"
            f"  sudo apt-get install {' '.join(missing)}\n"
            "boostgui run works without them."
        )


def require_qt() -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    require_qt_libraries("The window", ALWAYS | FOR_X11 if platform == "xcb" else ALWAYS)
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        raise InputError("There is no display to open the window on. boostgui run works without one.")


if __name__ == "__main__":
    # For the set-up script.
    print(*missing_packages(ALWAYS | FOR_X11))
