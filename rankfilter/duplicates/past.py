"""What a question's earlier runs say about the keys of new hits."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rapidfuzz.distance import LCSseq

from rankfilter.domain.records import Hit
from rankfilter.duplicates import sharing, titles
from rankfilter.duplicates.works import Work
from rankfilter.store import Store


class Past:
    """This compares new hits with those that a question's earlier runs stored."""

    def __init__(self, store: Store, question_id: int) -> None:
        self._store = store.on_disk
        self._question_id = question_id

    def taken(self, documents: Mapping[str, Sequence[Hit]]) -> set[str]:
        """Return the documents' keys under which the question has already had a different work."""
        keys = [key for key, hits in documents.items() if any(map(sharing.can_be_told_apart, hits))]
        return {
            key
            for key, earlier in self._store.candidates.under_keys(self._question_id, keys)
            if earlier.title != documents[key][0].title
            and sharing.plainly_differ(Work(key, documents[key]), Work(key, [earlier]))
        }

    def earlier_keys(self, documents: Mapping[str, Sequence[Hit]]) -> dict[str, str]:
        """Return a map from a record's key today to the key under which it was labelled, where they differ.

        Earlier releases lost signs and words when they cleaned a text, which gave it another key. No
        migration can tell what was lost.
        """
        lost = defaultdict(list)
        for member in self._store.candidates.labelled_before_upgrade(self._question_id):
            if member.document not in documents:
                lost[member.hit.id or _letters(member.hit.title)].append(member)
        if not lost:
            return {}
        found = defaultdict(set)
        for key, (hit, *_) in documents.items():
            for member in lost.get(hit.id or _letters(hit.title), ()):
                if _is_read_anew(member.hit, hit):
                    found[member.document].add(key)
        return {keys.pop(): earlier for earlier, keys in found.items() if len(keys) == 1}


def _is_read_anew(old: Hit, new: Hit) -> bool:
    """Return True if the new hit has all that the old one had, in the same order, and not much more."""
    if (old.volume and old.volume != new.volume) or (old.pages and old.pages != new.pages):
        return False
    if (old.date and old.date[:4] != new.date[:4]) or not (old.title or old.snippet):
        return False
    before, after = _letters(old.title + old.snippet), _letters(new.title + new.snippet)
    if not new.id:
        return before == after and _letters(old.authors[:3]) in _letters(new.authors)
    # A subtitle can double a title's length, but nothing that was lost doubles an abstract's.
    is_as_long = 2 * len(old.snippet) >= len(new.snippet) and 4 * len(old.title) >= len(new.title)
    return is_as_long and LCSseq.similarity(before, after) == len(before)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, "".join(titles.words(text))))
