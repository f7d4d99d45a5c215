"""Searching a collection by words and by meaning, and fusing the two lists by rank."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing

from rankfilter.domain.records import Hit
from rankfilter.errors import RankfilterError
from rankfilter.models.embedders import MULTILINGUAL, embedder_for, load_embedder
from rankfilter.models.similarity import similarities
from rankfilter.provider import ProviderError
from rankfilter.sources.base import Gathered
from rankfilter.sources.collection import vector_file
from rankfilter.sources.hits import read_like_papers
from rankfilter.store import Store
from rankfilter.store.collection import Collection
from rankfilter.support import queries, threads
from rankfilter.support.progress import silent
from rankfilter.support.text import counted
from rankfilter.workspace import Workspace

_DEPTH = 100  # the fewest documents that each of the two searches is asked for
_RANK_OFFSET = 60  # the usual constant of reciprocal rank fusion
_MOST_EMBEDDED = 5_000  # documents, for the first question in another language; that takes about a minute
_MAX_WORDS = 32  # each word costs a pass over the documents that hold it


def search(workspace: Workspace, name: str, wanted: int, question: str) -> Gathered:
    """Return a collection's best hits for a question. A failure is raised as a `ProviderError`."""
    try:
        with closing(workspace.collections.open(name)) as collection:
            return _search(workspace.store, collection, wanted, question)
    except RankfilterError as error:
        raise ProviderError("failed", str(error)) from error


def _search(store: Store, collection: Collection, wanted: int, question: str) -> Gathered:
    state = collection.state()
    depth = max(wanted, _DEPTH)
    unindexed = state.unindexed if vector_file.is_sound(collection.vector_file) else state.documents
    is_foreign = embedder_for(state.embedder, question, []) != state.embedder

    def closest() -> list[int]:
        if is_foreign and state.documents <= _MOST_EMBEDDED:
            return _nearest_across_languages(store, collection, queries.wanted(question), depth)
        if unindexed < state.documents:
            return nearest(collection, state.embedder, queries.wanted(question), depth)
        return []

    by_meaning = threads.start(closest)
    words = queries.keywords(question)[:_MAX_WORDS]
    ids = fuse(collection.best_by_words(words, depth), by_meaning.result())
    documents = collection.documents(ids[:wanted])
    found = (documents[id_] for id_ in ids if id_ in documents)
    hits = tuple(Hit(collection.name, rank, query=question, **fields) for rank, fields in enumerate(found, 1))
    gap = (
        f"{counted(unindexed, 'document')} of {state.documents:,} could be found only by their words; "
        f"finish indexing with: rankfilter index {collection.name}"
    )
    if is_foreign and state.documents > _MOST_EMBEDDED:
        gap = (
            "it is indexed for English questions; ask in English, or index it again with --replace under a "
            f'policy with embedder = "{MULTILINGUAL}"'
        )
    elif not unindexed:
        gap = ""
    return Gathered(hits, partial=gap, sent=" ".join(words), scholarly=read_like_papers(hits))


def nearest(collection: Collection, embedder: str, question: str, limit: int) -> list[int]:
    """Return the ids of the documents that are closest in meaning to a question, closest first."""
    [vector] = load_embedder(embedder, silent).encode([question])
    return vector_file.nearest(collection, vector, limit)


def _nearest_across_languages(store: Store, collection: Collection, question: str, limit: int) -> list[int]:
    """Return the ids of the documents that are closest to a question in another language.

    The index is English, so the documents are embedded once more, into the workspace's cache.
    """
    texts = collection.texts(_MOST_EMBEDDED)
    cosines = similarities(store, MULTILINGUAL, question, list(texts.values()), silent)
    return [id_ for _, id_ in sorted(zip(cosines, texts, strict=True), reverse=True)[:limit]]


def fuse(*rankings: Sequence[int]) -> list[int]:
    """Merge rankings of ids into one, best first, by reciprocal rank fusion."""
    scores: Counter[int] = Counter()
    for ranking in rankings:
        scores.update({id_: 1 / (_RANK_OFFSET + rank) for rank, id_ in enumerate(ranking, start=1)})
    return [id_ for id_, _ in scores.most_common()]
