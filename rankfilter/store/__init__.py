"""The store, which holds all of the project's SQL."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from copy import copy
from pathlib import Path

from rankfilter.store.actions import Actions
from rankfilter.store.added_sources import AddedSources
from rankfilter.store.audits import Audits
from rankfilter.store.caches import Caches
from rankfilter.store.candidates import Candidates
from rankfilter.store.corrections import CorrectionLog
from rankfilter.store.database import Connections
from rankfilter.store.deliveries import Deliveries, Sightings
from rankfilter.store.final_checks import FinalChecks
from rankfilter.store.label_search import LabelSearch
from rankfilter.store.labels import Labels
from rankfilter.store.lessons import Lessons
from rankfilter.store.migrations import migrations
from rankfilter.store.policies import Policies
from rankfilter.store.pruning import Pruning
from rankfilter.store.questions import Questions
from rankfilter.store.regroupings import RegroupingLog
from rankfilter.store.runs import Runs
from rankfilter.store.team import Claims, People
from rankfilter.store.traffic import Traffic
from rankfilter.store.tuning import Tuning
from rankfilter.store.unrecorded import InMemory, UnrecordedCaches, UnrecordedLessons, UnrecordedRuns
from rankfilter.store.upkeep import Upkeep


class Store:
    """One workspace's database. Any number of threads and processes may use it at once."""

    def __init__(self, path: Path) -> None:
        connections = Connections(path, migrations)
        with connections.read() as db:
            self.uid: str = db.execute("SELECT uid FROM workspace").fetchone()[0]
        self.policies = Policies(connections)
        self.runs = Runs(connections)
        self.candidates = Candidates(connections)
        self.regroupings = RegroupingLog(connections)
        self.labels = Labels(connections, self.regroupings)
        self.corrections = CorrectionLog(connections, self.regroupings)
        self.actions = Actions(connections)
        self.added_sources = AddedSources(connections)
        self.people = People(connections)
        self.lessons = Lessons(connections)
        self.caches = Caches(connections)
        self.label_search = LabelSearch(connections)
        self.questions = Questions(connections)
        self.audits = Audits(connections)
        self.tuning = Tuning(connections)
        self.sightings = Sightings(connections)
        self.final_checks = FinalChecks(connections)
        self.claims = Claims(connections)
        self.traffic = Traffic(connections)
        self.pruning = Pruning(connections)
        self.upkeep = Upkeep(connections)
        self.deliveries = Deliveries(connections)
        self._on_disk: Store | None = None
        self.close = connections.close
        self._connections = connections
        self.transaction: Callable[[], AbstractContextManager[object]] = connections.write

    @property
    def on_disk(self) -> "Store":
        """The store that has the earlier runs: this one, or the one that an unrecorded copy was made from."""
        return self._on_disk or self

    def unrecorded(self) -> "Store":
        """Return a copy for one run, which obeys this store's policies and labels but writes to memory."""
        twin = copy(self)
        memory = InMemory()
        twin.runs = UnrecordedRuns(memory, self.questions, self.policies)
        twin.candidates = Candidates(memory)
        twin.traffic = Traffic(memory)
        twin.deliveries = Deliveries(memory)
        twin.caches = UnrecordedCaches(self._connections)
        twin.lessons = UnrecordedLessons(self._connections)
        twin._on_disk = self
        twin.close = memory.close
        twin.transaction = memory.write
        return twin
