"""A collection's FAISS file. It is derived from the database, and can always be written again."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rankfilter.errors import RankfilterError
from rankfilter.support.arrays import Vectors
from rankfilter.support.files import replacing


def write(path: Path, parts: Iterable[tuple[NDArray[np.int64], Vectors]]) -> None:
    """A flat index: it misses no neighbour, needs no training, and is quick enough at this size."""
    import faiss

    index: Any = None
    for ids, vectors in parts:
        if index is None:
            index = faiss.index_factory(vectors.shape[1], "IDMap,SQfp16", faiss.METRIC_INNER_PRODUCT)
        index.add_with_ids(vectors, ids)
    try:
        with replacing(path) as draft:
            faiss.write_index(index, str(draft))
    except (RuntimeError, OSError) as error:
        raise RankfilterError(f"Cannot write {path}; check the folder's space and rights.") from error


def nearest(path: Path, vector: Vectors, limit: int) -> list[int]:
    status = path.stat()
    ids = _opened(path, status.st_ino, status.st_mtime_ns).search(vector[None], limit)[1][0]
    return [id_ for id_ in ids.tolist() if id_ >= 0]


def is_sound(path: Path) -> bool:
    try:
        status = path.stat()
        _opened(path, status.st_ino, status.st_mtime_ns)
    except (RuntimeError, OSError):
        return False
    return True


@lru_cache(maxsize=4)
def _opened(path: Path, *_version: int) -> Any:
    import faiss

    return faiss.read_index(str(path))
