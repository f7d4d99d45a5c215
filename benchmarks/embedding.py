"""The embed stage against the baseline's `encode`, with both models loaded and the vector cache empty.

rankfilter's time is the whole stage's: it includes writing the vectors and the scores to SQLite.
"""

import tempfile
import time
from statistics import median

from benchmarks import baseline
from benchmarks.common import Records, snippets_and_abstracts, text, verdict
from rankfilter.domain.policy import Policy
from rankfilter.pipeline.run import begin, run_pipeline
from rankfilter.sources.files import records_source
from rankfilter.workspace import Workspace

NO_JUDGE = Policy().changed(judge={"model": "none"})


def side_by_side(model: baseline.SentenceTransformer, records: Records) -> tuple[float, float]:
    # Repeated texts would be grouped, and flatter rankfilter.
    question, texts = records[0]["question"], list(dict.fromkeys(map(text, records)))
    started = time.perf_counter()
    baseline.cosines(model, question, texts)
    theirs = time.perf_counter() - started
    time.sleep(0.3)  # torch's threads spin for a moment after their work
    with tempfile.TemporaryDirectory() as folder:
        workspace, sources = Workspace(folder), [records_source({"snippet": each} for each in texts)]
        run_pipeline(begin(workspace, question, sources, NO_JUDGE, "api"), sources)
        return theirs, workspace.store.runs.stages(1)["embed"].seconds


def main() -> None:
    model = baseline.load()
    short, long = (
        (name, list({text(r): r for r in records}.values())) for name, records in snippets_and_abstracts()
    )
    side_by_side(model, short[1][-30:])  # loads and warms both
    batches = [short[1][start : start + 30] for start in range(0, min(len(short[1]) - 29, 600), 30)]
    for what, trials, floor in (
        (f"30 snippets of {short[0]}", batches, 3),
        (f"{len(long[1][:2000]):,} abstracts of {long[0]}", [long[1][:2000]], 2),
    ):
        pairs = [side_by_side(model, records) for records in trials]
        theirs, mine = (median(times) for times in zip(*pairs, strict=True))
        ratio = median(a / b for a, b in pairs)
        print(
            f"{what}, median of {len(pairs)}: baseline {theirs:.3f} s, rankfilter {mine:.3f} s:",
            f"{ratio:.1f} times",
            verdict(ratio >= floor, f"at least {floor}"),
            verdict(ratio >= 4.5, "goal 4.5"),
            flush=True,
        )


if __name__ == "__main__":
    main()
