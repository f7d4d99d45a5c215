"""Adding records to a collection, and embedding them."""

from collections.abc import Sequence
from dataclasses import dataclass

from filelock import BaseFileLock

from rankfilter.domain.policy import DEFAULT_EMBEDDER
from rankfilter.domain.records import Hit
from rankfilter.errors import RankfilterError
from rankfilter.models.embedders import MULTILINGUAL, embedder_for, load_embedder
from rankfilter.sources.collection import vector_file
from rankfilter.sources.demo import DEMO
from rankfilter.sources.providers import registry
from rankfilter.store.collection import Collection
from rankfilter.support.progress import Cancelled, Progress, silent
from rankfilter.workspace import Workspace

_CHUNK = 128  # stored together; an interruption loses one chunk at most
# The share of an English collection that may seem foreign. Far fewer English texts are mistaken for foreign.
_MOST_FOREIGN = 0.02


@dataclass(frozen=True)
class Indexing:
    """Stored records that are still to be embedded. It holds the collection's lock until `finish` ends."""

    collection: Collection
    added: int
    _lock: BaseFileLock

    def finish(self, progress: Progress = silent) -> int:
        """Embed the waiting texts, write the index, and return the number of texts that were embedded."""
        try:
            embedded = self._embed(progress)
            collection = self.collection
            if collection.state().unindexed or not vector_file.is_sound(collection.vector_file):
                progress("Writing the index", 0, 0)
                vector_file.write(collection.vector_file, collection.vectors())
                collection.mark_indexed()
        except RankfilterError as error:
            self.collection.record_error(str(error))
            raise
        finally:
            self._lock.release()
        return embedded

    def _embed(self, progress: Progress) -> int:
        collection = self.collection
        total = collection.waiting_count()
        model = collection.state().embedder
        done = 0
        while texts := collection.waiting(_CHUNK):
            embedder = load_embedder(model, progress)
            progress("Embedding", done, total)
            vectors = dict(zip(texts, embedder.encode(list(texts.values())), strict=True))
            stop_requested = collection.save_vectors(vectors)
            if stop_requested:
                raise Cancelled
            done += len(texts)
        return done


def begin(workspace: Workspace, name: str, hits: Sequence[Hit], *, replace: bool = False) -> Indexing:
    """Store the records, which can then be found by their words, and return the work that is left.

    With no records, take up the collection's unfinished work. The collection stays locked until `finish`
    ends.
    """
    known = name in workspace.collections.names()
    if not known and name in (*registry.names(), DEMO.name):
        raise RankfilterError(f"{name} is already a provider's name; give the collection another.")
    if not hits and (replace or not known or not workspace.collections.open(name).state().documents):
        raise RankfilterError("There is nothing to index; give a file of records.")
    collection = workspace.collections.open(name)
    lock = collection.lock()
    try:
        collection.record_error("")
        texts = [f"{hit.title} {hit.snippet}" for hit in hits]
        embedder = embedder_for(workspace.store.policies.active()[1].embedder, "", texts, _MOST_FOREIGN)
        added = collection.add(hits, embedder, replace=replace)
        if collection.state().embedder == DEFAULT_EMBEDDER:
            texts = list(collection.texts(-1).values())
            if embedder_for(DEFAULT_EMBEDDER, "", texts, _MOST_FOREIGN) == MULTILINGUAL:
                collection.change_embedder(MULTILINGUAL)
    except BaseException:
        lock.release()
        raise
    return Indexing(collection, added, lock)
