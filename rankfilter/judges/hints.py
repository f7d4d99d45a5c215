"""Checking criteria with no key, by an entailment model.

The model cannot tell what a text denies from what it leaves unsaid, so its verdict is never "not met".
"""

import math
from collections.abc import Sequence

from rankfilter.domain.columns import MET, UNCLEAR, Cell, Column
from rankfilter.domain.policy import DEFAULT_EMBEDDER
from rankfilter.domain.records import Candidate
from rankfilter.models.closeness import sentences
from rankfilter.models.entailment import DEBERTA, entailer
from rankfilter.models.similarity import similarities
from rankfilter.store import Store
from rankfilter.support.progress import Progress
from rankfilter.support.text import digest

_VERSION = 1  # raise it when the cells change, since they are cached
_READ_CHARS = 700  # reading more of a text does not rank the candidates any better


def hints(
    store: Store, criteria: Sequence[Column], candidates: Sequence[Candidate], progress: Progress
) -> list[dict[str, Cell]]:
    """Return each candidate's cells, by criterion key.

    Each cell is cached separately, so changing one criterion does not recompute the others.
    """
    found: list[dict[str, Cell]] = [{} for _ in candidates]
    for criterion in criteria:
        keys = [digest(DEBERTA.revision, _VERSION, criterion.name, c.title, c.snippet) for c in candidates]
        known = store.caches.cells(keys)
        if lacking := {key: c for key, c in zip(keys, candidates, strict=True) if key not in known}:
            checked = _check(store, criterion.name, list(lacking.values()), progress)
            new = dict(zip(lacking, checked, strict=True))
            store.caches.save_cells(new)
            known |= new
        for cells, key in zip(found, keys, strict=True):
            cells[criterion.key] = known[key]
    return found


def _check(store: Store, criterion: str, candidates: Sequence[Candidate], progress: Progress) -> list[Cell]:
    """Return a cell for each candidate: "met" with a quote if the model finds that likely, else "unclear"."""
    texts = [f"{c.title.rstrip('.')}. {c.snippet}".lstrip(". ")[:_READ_CHARS] for c in candidates]
    log_chances = entailer(progress).log_chances(criterion, texts)
    cells = []
    for candidate, log_chance in zip(candidates, log_chances, strict=True):
        quote = _quote(store, criterion, candidate, progress) if log_chance > math.log(0.5) else ""
        cells.append(Cell(MET if quote else UNCLEAR, quote, "model", round(log_chance, 3)))
    return cells


def _quote(store: Store, criterion: str, candidate: Candidate, progress: Progress) -> str:
    """Return the sentence that is nearest to the criterion, among those that the model read."""
    read = sentences(candidate.title[:_READ_CHARS])
    room = _READ_CHARS - len(candidate.title)
    for sentence in sentences(candidate.snippet[: 2 * _READ_CHARS]):
        if room > 0:
            read.append(sentence)
        room -= len(sentence)
    if not read:
        return ""
    nearness = similarities(store, DEFAULT_EMBEDDER, criterion, read, progress)
    return max(zip(nearness, read, strict=True))[1]
