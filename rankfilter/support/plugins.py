from functools import cache
from importlib.metadata import EntryPoint, entry_points


@cache
def entries(group: str) -> dict[str, EntryPoint]:
    """Our own come first, and no other package can take their names."""
    found: dict[str, EntryPoint] = {}
    for entry in sorted(entry_points(group=group), key=lambda entry: not is_built_in(entry)):
        found.setdefault(entry.name, entry)
    return found


def is_built_in(entry: EntryPoint) -> bool:
    return entry.module.startswith("rankfilter.")
