"""Ten times the questions on the same five addresses, and ten times the reviewers on one candidate.

Commands are timed in this process, so that Python's start does not flatter the ratios.
"""

import json
import tempfile
import time
from pathlib import Path

from click.testing import CliRunner

from benchmarks.common import verdict
from rankfilter.cli import main


def rows(questions: int) -> list[dict[str, object]]:
    return [
        {
            "question": f"How is honey made, in hive {number}?",
            "title": f"Note {page}",
            "snippet": f"Bees turn nectar into honey by drying it in comb number {page}.",
            "url": f"https://hive.example/{page}",
            "label": "keep" if page % 2 else "drop",
            "judge_score": 4 + page,
        }
        for number in range(questions)
        for page in range(5)
    ]


def timings(count: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:

        def timed(*arguments: object, records: list[dict[str, object]] | None = None) -> float:
            file.write_text("".join(json.dumps(record) + "\n" for record in records or ()))
            started = time.perf_counter()
            done = CliRunner().invoke(main, [*map(str, arguments), "--workspace", folder])
            assert done.exit_code == 0, done.output
            return time.perf_counter() - started

        file = Path(folder, "rows.jsonl")
        found = {
            "import": timed("import", file, "--independent", records=rows(count)),
            "fixture": timed("fixture", Path(folder, "fixture")),
            "calibrate": timed("calibrate"),
            "batch": timed("batch", file, records=rows(count)),
            "prune": timed("prune", "--older-than", 0),
        }
        many = [rows(1)[0] | {"reviewer": f"reviewer {number}"} for number in range(count)]
        return found | {"import of reviewers": timed("import", file, records=many)}


if __name__ == "__main__":
    timings(50)  # loads the models
    small, large = timings(100), timings(1_000)
    for name, seconds in small.items():
        ratio = large[name] / seconds
        print(
            f"{name}: {seconds:.2f} and {large[name]:.2f} s, {ratio:.1f} times",
            verdict(ratio <= 12, "at most 12"),
        )
