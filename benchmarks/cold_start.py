"""Time and peak memory of a fresh process, for 30 snippets with the judge none and an empty workspace."""

import json
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.common import measure, snippets_and_abstracts, verdict

REPEATS = 5


def main(folder: Path) -> None:
    name, records = snippets_and_abstracts()[0]
    question, hits, policy = records[0]["question"], folder / "hits.jsonl", folder / "policy.toml"
    hits.write_text("".join(json.dumps(record) + "\n" for record in records[:30]))
    policy.write_text('[judge]\nmodel = "none"\n')
    recipe = [Path(__file__).with_name("baseline.py"), question, hits]
    ours = ["-m", "rankfilter", "run", question, "--from", hits, "--policy", policy, "--workspace"]

    measure(recipe), measure([*ours, folder / "first"])  # these may download the models
    # Offline spares the baseline its check for a newer model.
    pairs = [(measure(recipe, HF_HUB_OFFLINE="1"), measure([*ours, folder / str(n)])) for n in range(REPEATS)]
    print(f"30 snippets of {name}, median of {REPEATS}")
    for index, (unit, limit) in enumerate((("s", 0.25), ("MiB", 0.5))):
        theirs, mine = (median(pair[side][index] for pair in pairs) for side in (0, 1))
        ratio = mine / theirs
        print(
            f"baseline {theirs:.2f} {unit}, rankfilter {mine:.2f} {unit}: {ratio:.2f}",
            verdict(ratio <= limit, f"at most {limit}"),
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
