"""From events of the label log to the documents that teach."""

from collections.abc import Sequence

from rankfilter.domain.label_state import Standings
from rankfilter.domain.records import Label
from rankfilter.store.lessons import Given


def settled(log: Sequence[Given]) -> list[Given]:
    """Return the latest agreeing event for each document that stands as a keep or a drop.

    `log` holds the events of one question. An undo is left out together with the event that it undid, since
    it may restore a blind label, which must never teach.
    """
    undone = {each.event.undoes for each in log}
    by_id = {each.event.id: each for each in log if not each.event.undoes and each.event.uid not in undone}
    documents = list({each.event.identity.keys: each.candidate for each in by_id.values()}.values())
    standings = Standings.blank(documents).after([each.event for each in by_id.values()])
    ids = set()
    for index, events in standings.events.items():
        label = Label(standings.labels.item(index)).name.lower()
        if label in ("keep", "drop"):
            ids.add(max(event.id for event in events if event.label == label and not event.overruled))
    return [by_id[id_] for id_ in sorted(ids)]
