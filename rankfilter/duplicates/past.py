"""What a question's earlier runs say about the keys of new hits."""

from collections.abc import Mapping, Sequence

from rankfilter.domain.records import Hit
from rankfilter.duplicates import sharing
from rankfilter.duplicates.works import Work
from rankfilter.store import Store


class Past:
    def __init__(self, store: Store, question_id: int) -> None:
        self._store, self._question_id = store.lasting, question_id

    def taken(self, documents: Mapping[str, Sequence[Hit]]) -> set[str]:
        """The keys under which the question has had another work."""
        keys = [key for key, hits in documents.items() if any(map(sharing.can_be_told_apart, hits))]
        return {
            key
            for key, earlier in self._store.candidates.under_keys(self._question_id, keys)
            if earlier.title != documents[key][0].title
            and sharing.plainly_differ(Work(key, documents[key]), Work(key, [earlier]))
        }
