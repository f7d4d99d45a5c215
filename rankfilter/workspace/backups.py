"""The whole workspace in one file, keys apart, and back."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from rankfilter.errors import RankfilterError
from rankfilter.workspace import DATABASE, Workspace


def back_up(folder: Path, target: Path) -> None:
    if not (folder / DATABASE).exists():
        raise RankfilterError(f"{folder} holds no database to back up; check --workspace.")
    with Workspace(folder) as workspace:
        workspace.check_outside(target)
        workspace.store.upkeep.back_up(target, _files(workspace))


def _files(workspace: Workspace) -> Iterator[tuple[str, Path]]:
    if workspace.settings_file.exists():
        yield workspace.settings_file.name, workspace.settings_file
    for name in workspace.collections.names():
        with closing(workspace.collections.open(name)) as collection, TemporaryDirectory() as scratch:
            collection.copy_to(copy := Path(scratch, "copy"))
            yield f"collections/{name}.db", copy
            if collection.vector_file.exists():  # second, so that it holds all that the copy says it does
                yield f"collections/{name}.faiss", collection.vector_file


def restore(source: Path, folder: Path) -> None:
    """Never over anything: a workspace may have labels that are newer than the backup."""
    in_use = RankfilterError(f"{folder} holds a workspace already; name a new folder with --workspace.")
    existed = (folder / DATABASE).exists()
    try:
        workspace = Workspace(folder)
    except RankfilterError:
        if existed:
            raise in_use from None
        raise
    with workspace:
        store = workspace.store
        has_more = workspace.settings_file.exists() or workspace.collections.names()
        if has_more or not store.upkeep.is_unused() or len(store.policies.all()) > 1:
            raise in_use
        store.upkeep.restore(source)
    with Workspace(folder) as restored:
        restored.store.upkeep.check()
