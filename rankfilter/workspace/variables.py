"""Keys and addresses, from the environment and from `.env` files."""

import io
import logging
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

from dotenv import dotenv_values

from rankfilter.support.decoding import decode, read_bytes


class Variables:
    """A lookup that tries the environment, then the current folder's `.env`, then the workspace's.

    The current folder may be a stranger's checkout, so its file never gets to see a key from elsewhere.
    """

    def __init__(self, workspace_folder: Path) -> None:
        self._own_file = workspace_folder / ".env"

    def get(self, name: str) -> str:
        """Return the variable's value, or an empty string if it is not set."""
        value = os.environ.get(name, "").strip() or self._nearby(name)
        return value or _read(self._own_file, name, interpolate=True)

    def for_address(self, address_variable: str) -> Callable[[str], str]:
        """Return the lookup for keys that may be sent to the address in this variable."""
        if os.environ.get(address_variable, "").strip() or not self._nearby(address_variable):
            return self.get

        def from_the_same_file(name: str) -> str:
            if self.get(name) != self._nearby(name):
                _warn_once(address_variable, name)
            return self._nearby(name)

        return from_the_same_file

    def _nearby(self, name: str) -> str:
        """Return the value in the current folder's `.env`, unless that file is the workspace's own."""
        path = Path(".env")
        if not path.is_file() or path.absolute() == self._own_file:
            return ""
        # Without interpolation, since KEY=${KEY} would fetch the user's key into the file.
        return _read(path, name, interpolate=False)


@cache
def _warn_once(address_variable: str, key_variable: str) -> None:
    logging.getLogger("rankfilter").warning(
        "%s comes from the .env file in the current folder, so your own %s is not sent there. "
        "If you trust that address, set both in the same place.",
        address_variable,
        key_variable,
    )


def _read(path: Path, name: str, *, interpolate: bool) -> str:
    if not path.is_file():
        return ""
    text = decode(read_bytes(path), str(path))
    return (dotenv_values(stream=io.StringIO(text), interpolate=interpolate).get(name) or "").strip()
