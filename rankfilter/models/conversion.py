"""Making a model's int8 ONNX build, once, in a child process, so that ours never imports torch."""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from huggingface_hub import constants

from rankfilter.errors import RankfilterError
from rankfilter.models.loading import HubModel
from rankfilter.support.progress import Progress
from rankfilter.support.text import shorten

_POLL_SECONDS = 0.2


def place(model: HubModel) -> Path:
    """Return the path where a model's int8 build is kept."""
    return Path(constants.HF_ASSETS_CACHE, "rankfilter", model.revision, "int8-first-token.onnx")


def int8_build(
    model: HubModel, job: Literal["ranker", "embedder", "entailer"], weights: Path, progress: Progress
) -> Path:
    """Return the path of a model's int8 build, converting the model first if there is none.

    The file gets its name only when it is whole. Of two processes at once, one converts and one waits.
    """
    target, activity = place(model), f"Converting {model.repository}, once only"
    try:
        while not target.exists():
            progress(activity, 0, 0)
            target.parent.mkdir(parents=True, exist_ok=True)
            with suppress(Timeout), FileLock(target.with_suffix(".lock"), timeout=_POLL_SECONDS):
                if not target.exists():
                    _convert(job, weights, target, lambda: progress(activity, 0, 0))
    except OSError as error:
        raise RankfilterError(
            f"Cannot write {target} ({error.strerror}); check the space and rights there, "
            "or name another folder in HF_ASSETS_CACHE."
        ) from error
    return target


def _convert(job: str, weights: Path, target: Path, meanwhile: Callable[[], None]) -> None:
    """Run to_onnx.py in a child process, and move its result to `target`.

    `meanwhile` is called while it runs. If that raises, as on a cancel, the child is killed.
    """
    for leftover in target.parent.glob("draft-*"):  # left by a process that was killed
        shutil.rmtree(leftover, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix="draft-", dir=target.parent) as folder:
        draft, log = Path(folder, target.name), Path(folder, "log")
        command = [
            sys.executable,
            "-P",
            str(Path(__file__).with_name("to_onnx.py")),
            job,
            str(weights),
            str(draft),
        ]
        with (
            log.open("wb") as output,
            subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output) as child,
        ):
            try:
                while child.poll() is None:
                    meanwhile()
                    time.sleep(_POLL_SECONDS)
            finally:
                child.kill()
        if child.returncode:
            said = log.read_text(errors="replace").strip().rpartition("\n")[2]
            if child.returncode < 0 or re.search("memory|space", said, re.IGNORECASE):
                cure = "check the free memory and disk space"
            else:
                cure = "install the versions of torch, transformers and onnx that constraints.txt names"
            raise RankfilterError(
                f"A model could not be converted ({shorten(said, 200) or 'it was stopped'}); {cure}, "
                "and run again."
            )
        draft.replace(target)
