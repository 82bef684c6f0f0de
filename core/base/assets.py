"""Where the product's data, lessons and icon are."""

from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]
_INSTALLED = _ROOT / "boostgui" / "assets"

# The wheel moves the folder, to keep a name as common as `assets` out of site-packages.
ASSETS = _INSTALLED if _INSTALLED.is_dir() else _ROOT / "assets"
