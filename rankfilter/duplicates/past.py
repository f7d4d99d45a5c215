"""What a question's earlier runs and labels say about the keys of new hits."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from rankfilter.domain import addresses
from rankfilter.domain.cleaning import cleaned, is_missing
from rankfilter.domain.keys import document_keys
from rankfilter.domain.records import Hit
from rankfilter.duplicates import sharing
from rankfilter.duplicates.works import Work
from rankfilter.store import Store
from rankfilter.support.text import fold

_OPENING = 60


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

    def former_keys(self, documents: Mapping[str, Sequence[Hit]]) -> dict[str, str]:
        """The document that each labelled key now stands for.

        A key made from a text changes when more of its record is read, or is read more cleanly.
        """
        lost = [
            (k, hit) for k, hit in self._store.labels.weakly_keyed(self._question_id) if k not in documents
        ]
        by_opening = defaultdict(list)
        for key, hits in documents.items() if lost else ():
            for hit in hits:
                for text in filter(None, (hit.title, hit.snippet)):
                    by_opening[fold(text[:_OPENING])].append((key, hit))
        found = {}
        for key, then in lost:
            if key.startswith("doi:"):
                now = {document_keys(then)[0]} & documents.keys()
            else:
                text = cleaned(then.snippet) * (not is_missing(then.snippet)) or cleaned(then.title)
                now = {k for k, hit in by_opening.get(fold(text[:_OPENING]), ()) if _says_it_all(hit, then)}
            if len(now) == 1:
                found[key] = now.pop()
        return found


def _says_it_all(now: Hit, then: Hit) -> bool:
    def pairs() -> Iterable[tuple[str, str]]:
        yield then.date[:4], now.date[:4]
        yield then.journal * (not addresses.link(then.journal)), now.journal
        yield from (
            (getattr(then, f), getattr(now, f)) for f in ("title", "snippet", "authors", "volume", "pages")
        )

    return all(is_missing(old) or fold(cleaned(old)) in ("", fold(new)) for old, new in pairs())
