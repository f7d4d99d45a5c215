"""A collection's FAISS file. It is derived from the database, and can always be written again."""

import sys
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rankfilter.errors import RankfilterError
from rankfilter.store.collection import Collection
from rankfilter.support.arrays import Vectors
from rankfilter.support.files import replacing

# On macOS, FAISS and PyTorch each bring an OpenMP that aborts a process which has loaded the other's.
# There the file stays empty, and a search reads the vectors from the database.
USES_FAISS = sys.platform != "darwin"


def write(path: Path, parts: Iterable[tuple[NDArray[np.int64], Vectors]]) -> None:
    """Write the vectors to a flat index.

    A flat index misses no neighbour, needs no training, and is quick enough at this size.
    """
    try:
        # Python opens the file, since FAISS cannot open a Windows path that is not ASCII.
        with replacing(path) as draft, draft.open("wb") as file:
            if USES_FAISS:
                import faiss

                index: Any = None
                for ids, vectors in parts:
                    index = index or faiss.index_factory(
                        vectors.shape[1], "IDMap,SQfp16", faiss.METRIC_INNER_PRODUCT
                    )
                    index.add_with_ids(vectors, ids)
                faiss.write_index(index, faiss.PyCallbackIOWriter(file.write))
    except (RuntimeError, OSError) as error:
        raise RankfilterError(f"Cannot write {path}; check the folder's space and rights.") from error


def nearest(collection: Collection, vector: Vectors, limit: int) -> list[int]:
    """Return the ids of the documents that are closest to a vector, closest first."""
    if not USES_FAISS:
        scored = [(ids, vectors @ vector) for ids, vectors in collection.vectors()]
        ids, scores = map(np.concatenate, zip(*scored, strict=True))
        return list(ids[np.argsort(-scores, kind="stable")[:limit]].tolist())
    ids = _index(collection.vector_file).search(vector[None], limit)[1][0]
    return [id_ for id_ in ids.tolist() if id_ >= 0]


def is_sound(path: Path) -> bool:
    """Return True if the index can be opened or, where FAISS is not used, if its file exists."""
    try:
        return bool(_index(path) if USES_FAISS else path.stat())
    except (RuntimeError, OSError):
        return False


def _index(path: Path) -> Any:
    status = path.stat()
    return _opened(path, status.st_ino, status.st_mtime_ns)


@lru_cache(maxsize=4)
def _opened(path: Path, *_version: int) -> Any:
    """Read an index. `_version` is only part of the cache's key, so that a rewritten file is read again."""
    import faiss

    with path.open("rb") as file:
        return faiss.read_index(faiss.PyCallbackIOReader(file.read))
