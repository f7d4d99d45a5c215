"""A workspace is a folder with the database and the settings."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Self

import platformdirs
import tomli_w

from rankfilter.errors import RankfilterError
from rankfilter.store import Store
from rankfilter.store.collection import Collections
from rankfilter.support.files import write_whole
from rankfilter.workspace.settings import Settings
from rankfilter.workspace.variables import Variables

DATABASE = "rankfilter.db"


def locate(folder: str | os.PathLike[str] | None) -> Path:
    """Return the workspace's folder: the given one, else RANKFILTER_WORKSPACE, else the user's default."""
    chosen = folder or os.environ.get("RANKFILTER_WORKSPACE") or platformdirs.user_data_dir("rankfilter")
    return Path(chosen).expanduser().resolve()


class Workspace:
    """An open folder, with its store, collections, settings and keys. A new folder is set up as needed."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = locate(folder)
        self.settings_file = self.folder / "rankfilter.toml"
        self.store = Store(self.folder / DATABASE)
        self.collections = Collections(self.folder / "collections")
        self.variables = Variables(self.folder)
        self._tried: Settings | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.close()

    @contextmanager
    def unrecorded(self) -> Iterator[Self]:
        """Yield a copy of this workspace whose runs leave no trace."""
        twin = copy(self)
        twin.store = self.store.unrecorded()
        with twin:
            yield twin

    def trying(self, settings: Settings) -> Self:
        """Return a copy of this workspace that uses these settings without saving them."""
        twin = copy(self)
        twin._tried = settings
        return twin

    def settings(self) -> Settings:
        """Return the settings that are being tried, or else read them afresh from the file."""
        if self._tried:
            return self._tried
        return Settings.from_file(self.settings_file) if self.settings_file.exists() else Settings()

    def save_settings(self, settings: Settings) -> None:
        try:
            write_whole(
                self.settings_file, tomli_w.dumps(settings.model_dump(exclude_defaults=True)).encode()
            )
        except OSError as error:
            raise RankfilterError(
                f"Cannot write {self.settings_file} ({error.strerror}); check the folder's space and rights."
            ) from error

    def write_outside(self, path: Path, content: bytes) -> None:
        """Write a file for the user, unless it would replace one of the workspace's own."""
        self.check_outside(path)
        try:
            write_whole(path, content)
        except OSError as error:
            raise RankfilterError(f"Cannot write {path} ({error.strerror}); choose another place.") from error

    def check_outside(self, path: Path) -> None:
        """Raise RankfilterError if the path is one of the workspace's own files."""
        target = path.resolve()
        own = target.parent == self.folder and target.name.startswith((DATABASE, "rankfilter.toml"))
        if own or target.parent == self.folder / "collections":
            raise RankfilterError(f"{path} is part of the workspace itself; choose another file.")
