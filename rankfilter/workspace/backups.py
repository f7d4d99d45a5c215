"""Backing up a whole workspace, apart from its keys, as one file, and restoring it."""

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
    """Yield the name and path of each file that a backup holds beside the database."""
    if workspace.settings_file.exists():
        yield workspace.settings_file.name, workspace.settings_file
    for name in workspace.collections.names():
        with closing(workspace.collections.open(name)) as collection, TemporaryDirectory() as scratch:
            collection.copy_to(copy := Path(scratch, "copy"))
            yield f"collections/{name}.db", copy
            # The vector file is packed second, so that it holds every document that the copy calls indexed.
            if collection.vector_file.exists():
                yield f"collections/{name}.faiss", collection.vector_file


def restore(source: Path, folder: Path) -> None:
    """Restore a backup into a folder whose workspace is new or unused.

    Nothing is ever overwritten, since a workspace may have labels that are newer than the backup.
    """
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
