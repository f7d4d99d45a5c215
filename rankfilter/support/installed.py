"""What was installed: the app and its data, and other packages' plugins.

The app is inside the package in a wheel, and beside it in a checkout.
"""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent

APP_SCRIPT = _ROOT / "app.py"
DATA = _ROOT / "data"


@cache
def entries(group: str) -> dict[str, EntryPoint]:
    """Return a group's entry points by name.

    The built-in ones come first, and no other package can take their names.
    """
    found: dict[str, EntryPoint] = {}
    for entry in sorted(entry_points(group=group), key=lambda entry: not is_built_in(entry)):
        found.setdefault(entry.name, entry)
    return found


def is_built_in(entry: EntryPoint) -> bool:
    return entry.module.startswith("rankfilter.")
