"""What is known of many runs at once, without their candidates."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields

from rankfilter.domain.records import WHOLE_RUN, Run, SourceReport, Tally, Usage
from rankfilter.store.database import Queries

_OF_RUNS = "run_id IN (SELECT value FROM json_each(:runs))"
_USAGE = ", ".join(f"sum({field.name})" for field in fields(Usage))


@dataclass(frozen=True)
class Watched:
    """What the Monitor knows of one run."""

    run: Run
    tally: Tally | None  # None unless the run finished
    seconds: Mapping[str, float]  # by stage
    reports: Sequence[SourceReport]
    usage: Usage
    labelled: int  # keeps and drops that were given with the filter's decision in view
    overridden: int
    delivered: int | None  # the number of sources that a program got


class Traffic(Queries):
    def save(self, run_id: int, tallies: Mapping[str, Tally]) -> None:
        """Store a run's tallies by source. A run counts as it first finished, whatever is judged later."""
        with self._write() as db:
            db.conn.executemany(
                "INSERT OR IGNORE INTO tallies (run_id, source, body) VALUES (?, ?, ?)",
                ((run_id, source, json.dumps(asdict(tally))) for source, tally in tallies.items()),
            )

    def watch(self, runs: Sequence[Run], source: str = WHOLE_RUN) -> list[Watched]:
        """Return what is known of each run.

        Given a source, count only the runs that asked it, and of their candidates only those that it
        returned.
        """
        runs = [run for run in runs if source == WHOLE_RUN or source in run.sources]
        values = {"runs": json.dumps([run.id for run in runs]), "source": source, "whole": WHOLE_RUN}
        # A filter that only ranks keeps everything, so to drop one of its keeps overrides nothing.
        filtered = [run.id for run in runs if not run.cut.only_ranks_under(run.reviewed_policy)]
        values["filtered"] = json.dumps(filtered)
        seconds: dict[int, dict[str, float]] = defaultdict(dict)
        reports = defaultdict(list)
        with self._read() as db:
            sql = f"SELECT run_id, body FROM tallies WHERE {_OF_RUNS} AND source = :source"
            tallies = {id_: Tally(**json.loads(body)) for id_, body in db.execute(sql, values)}
            sql = f"SELECT run_id, name, seconds FROM stages WHERE {_OF_RUNS}"
            for id_, stage, taken in db.execute(sql, values):
                seconds[id_][stage] = taken
            sql = f"""SELECT run_id, name, state, count, message, seconds FROM source_reports
                      WHERE {_OF_RUNS} AND :source IN (name, :whole)"""
            for id_, *report in db.execute(sql, values):
                reports[id_].append(SourceReport(*report))
            sql = f"SELECT run_id, {_USAGE} FROM usage WHERE {_OF_RUNS} GROUP BY run_id"
            usage = {id_: Usage(*sums) for id_, *sums in db.execute(sql, values)}
            sql = f"""SELECT run_id, count(*), sum(label != decision) FROM (
                          SELECT max(id), run_id, label, decision FROM labels
                          WHERE {_OF_RUNS} AND changed = 'label' AND (:source = :whole OR EXISTS (
                              SELECT 1 FROM hits
                              WHERE hits.candidate_id = labels.candidate_id AND source = :source))
                          GROUP BY candidate_id, reviewer
                      ) WHERE label IN ('keep', 'drop') AND (
                          decision = 'drop'
                          OR decision = 'keep' AND run_id IN (SELECT value FROM json_each(:filtered))
                      ) GROUP BY run_id"""
            labels: dict[int, tuple[int, int]] = {
                id_: (given, against) for id_, given, against in db.execute(sql, values)
            }
            sql = f"SELECT run_id, json_array_length(candidate_ids) FROM deliveries WHERE {_OF_RUNS}"
            delivered = dict(db.execute(sql, values))
        return [
            Watched(
                run,
                tallies.get(run.id),
                seconds[run.id],
                reports[run.id],
                usage.get(run.id, Usage()),
                *labels.get(run.id, (0, 0)),
                delivered.get(run.id),
            )
            for run in runs
        ]
