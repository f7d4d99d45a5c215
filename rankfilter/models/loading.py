"""Fetching a model once, with progress, and loading it offline afterwards."""

import errno
import io
import threading
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar, cast

from huggingface_hub import (
    constants,
    get_hf_file_metadata,
    hf_hub_download,
    hf_hub_url,
    try_to_load_from_cache,
)
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from tqdm import tqdm

from rankfilter.errors import RankfilterError, Unavailable
from rankfilter.support.progress import Progress

Model = TypeVar("Model")

_DISK_ERRORS = (
    errno.EACCES,
    errno.EPERM,
    errno.EROFS,
    errno.ENOSPC,
    errno.EDQUOT,
    errno.ENOTDIR,
    errno.EEXIST,
)

_loaded: dict[str, object] = {}
_loading: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)


def loaded_once(name: str, load: Callable[[], Model], progress: Progress, build: str = "") -> Model:
    """Return the named model, calling `load` only the first time.

    A model stays in memory for the next run, and two runs at once share it.
    """
    key = f"{name} {build}"
    with _loading[key]:
        if key not in _loaded:
            progress(f"Loading {name}", 0, 0)
            _loaded[key] = load()
        return cast(Model, _loaded[key])


def by_name(open_model: Callable[..., Model], name: str, progress: Progress) -> Model:
    """Open a sentence-transformers model from a folder or this computer's cache, or else download it."""
    try:
        return open_model(name, local_files_only=True)
    except Exception:  # not on this computer yet
        progress(f"Downloading {name}, once only", 0, 0)
        require_hub(name)
        try:
            return open_model(name)
        except Exception as error:
            raise cannot_fetch(name, error) from error


@dataclass(frozen=True)
class HubModel:
    """A HubModel names the files of a model on the Hugging Face hub.

    It is pinned to a revision, so that cached scores and tuned thresholds keep their meaning.
    """

    repository: str
    revision: str
    files: tuple[str, ...]

    def is_here(self) -> bool:
        """Return True if all of the model's files are already on this computer."""
        found = (try_to_load_from_cache(self.repository, name, revision=self.revision) for name in self.files)
        return all(isinstance(path, str) for path in found)

    def fetch(self, progress: Progress) -> Path:
        """Download any files that are missing, and return the folder that holds them all."""
        paths = [self._file(name, progress) for name in self.files]
        return paths[0].parents[self.files[0].count("/")]

    def load(self, open_folder: Callable[[Path], Model], progress: Progress, build: str = "") -> Model:
        """Return the model that `open_folder` makes from the files, fetching and opening them only once."""

        def fetch_and_open() -> Model:
            folder = self.fetch(progress)
            progress(f"Loading {self.repository}", 0, 0)
            try:
                return open_folder(folder)
            except RankfilterError:
                raise
            except Exception as error:
                raise RankfilterError(
                    f"The model {self.repository} could not be loaded ({type(error).__name__}); "
                    f"delete {folder.parents[1]} to download it again."
                ) from error

        return loaded_once(self.repository, fetch_and_open, progress, build)

    def _file(self, name: str, progress: Progress) -> Path:
        """Return the path of one of the model's files, downloading it if it is not cached."""
        cached = try_to_load_from_cache(self.repository, name, revision=self.revision)
        if isinstance(cached, str):
            return Path(cached)
        activity = f"Downloading {self.repository} ({Path(name).name}), once only"
        progress(activity, 0, 0)
        require_hub(self.repository)
        try:
            bar = _reporting_bar(activity, progress)
            return Path(hf_hub_download(self.repository, name, revision=self.revision, tqdm_class=bar))
        except Exception as error:  # the hub's, its HTTP library's and the disk's errors share no parent
            raise cannot_fetch(self.repository, error) from error


def require_hub(name: str) -> None:
    """Raise at once if the hub cannot be reached, where a download would retry for half a minute a file."""
    try:
        get_hf_file_metadata(hf_hub_url(name, "config.json"))
    except HfHubHTTPError:
        pass  # even an error status shows that the hub is reachable
    except HFValidationError as error:
        raise cannot_fetch(name, error) from error
    except Exception as error:
        raise cannot_fetch(name, error, hub_answers=False) from error


def cannot_fetch(name: str, error: Exception, *, hub_answers: bool = True) -> RankfilterError:
    """Return the error for a failed download, with its cause and what to do about it."""
    if constants.HF_HUB_OFFLINE:
        cause = "HF_HUB_OFFLINE is set; unset it for one run, or copy the model from another computer"
    elif not hub_answers:
        cause = "huggingface.co does not answer; check your connection, which only a model's first use needs"
    elif isinstance(error, OSError) and error.errno in _DISK_ERRORS:
        cause = (
            f"{constants.HF_HUB_CACHE} cannot be written ({error.strerror}); "
            "mend that, or name another folder in HF_HOME"
        )
    elif not _hub_has(name):
        cause = "huggingface.co does not offer it; check its name, and whether it needs a token"
    else:
        cause = (
            f"its files did not arrive ({type(error).__name__}); they come from hosts under hf.co, "
            "so a firewall or a proxy must allow those beside huggingface.co"
        )
    return Unavailable(f"The model {name} could not be fetched: {cause}.")


def _hub_has(name: str) -> bool:
    try:
        get_hf_file_metadata(hf_hub_url(name, "config.json"))
    except Exception:  # a malformed name and an unknown one raise different errors
        return False
    return True


def _reporting_bar(activity: str, progress: Progress) -> Any:
    """Return a tqdm class that prints nothing, and reports a download to `progress`."""

    class Bar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *args: Any, **options: Any) -> None:
            options.update(file=io.StringIO(), disable=False)
            super().__init__(*args, **options)

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            progress(activity, int(self.n), int(self.total or 0))

    return Bar
