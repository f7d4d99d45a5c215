"""A whole default run of 30 hits, with empty caches, against the bare cross-encoder: from cold, and warm."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

import rankfilter
from benchmarks import reranker
from benchmarks.common import Records, by_question, data_files, labelled_sets, measure, read, verdict
from tests.ui.driver import App, launch

REPEATS = 5


def inputs() -> dict[str, list[Records]]:
    """The hits of several questions."""
    found = {
        "web results": [read(path) for path in sorted(Path(__file__).parent.glob("noisy/unseen/*.jsonl"))]
    }
    for name, records in labelled_sets().items():
        if len(parts := [part[:30] for part in by_question(records).values() if len(part) >= 30]) > 1:
            found[name] = parts[:REPEATS]
    return {name: [[hit | {"date": None} for hit in part] for part in parts] for name, parts in found.items()}


def cold(folder: Path, hits: Records) -> None:
    question, file = hits[0]["question"], folder / "hits.jsonl"
    file.write_text("".join(json.dumps(hit) + "\n" for hit in hits))
    recipe = [Path(__file__).with_name("reranker.py"), question, file]
    ours = ["-m", "rankfilter", "run", question, "--from", file, "--workspace"]
    measure([*ours, folder / "first"])  # this may download and convert the models
    # Offline spares the baseline its check for a newer model.
    pairs = [(measure(recipe, HF_HUB_OFFLINE="1"), measure([*ours, folder / str(n)])) for n in range(REPEATS)]
    (their_time, their_memory), (time_, memory) = (
        map(median, zip(*side, strict=True)) for side in zip(*pairs, strict=True)
    )
    report("Cold", their_time, time_, 3)
    print(f"Memory: {memory:.0f} against {their_memory:.0f} MiB", verdict(memory <= their_memory / 2, "half"))


def warm(folder: Path, name: str, model: reranker.CrossEncoder, parts: list[Records]) -> None:
    times = []
    for turn in range(3):
        workspace = tempfile.mkdtemp(dir=folder)
        rankfilter.run("Warming up", hits=parts[0][:1], workspace=workspace)
        for hits in parts:
            started = time.perf_counter()
            reranker.logits(model, hits[0]["question"], hits)
            theirs = time.perf_counter() - started
            time.sleep(0.2)  # torch's threads spin on for a moment
            started = time.perf_counter()
            rankfilter.run(hits[0]["question"], hits=hits, workspace=workspace)
            if turn:  # the first only warms up
                times.append((theirs, time.perf_counter() - started))
    report(f"Warm, {name}", *map(median, zip(*times, strict=True)), 1.2)


def multilingual(folder: Path) -> None:
    """The same run in German, against itself in English, since the baseline reads no German."""
    paths = data_files("real/twelve-languages.jsonl")
    for language in ("en", "de") if paths else ():
        records = [record for record in read(paths[0]) if record["language"] == language]
        hits = list({record["snippet"]: {"snippet": record["snippet"][:300]} for record in records}.values())[
            :30
        ]
        file = folder / f"{language}.jsonl"
        file.write_text("".join(json.dumps(hit) + "\n" for hit in hits))
        command = ["-m", "rankfilter", "run", records[0]["question"], "--from", file, "--workspace"]
        runs = [measure([*command, folder / f"{language}{n}"]) for n in range(REPEATS + 1)][1:]
        seconds = []
        for n in range(REPEATS + 1):
            started = time.perf_counter()
            rankfilter.run(records[0]["question"], hits=hits, workspace=folder / f"warm-{language}{n}")
            seconds.append(time.perf_counter() - started)
        cold_seconds, memory = map(median, zip(*runs, strict=True))
        print(f"{language}: cold {cold_seconds:.2f} s, {memory:.0f} MiB; warm {median(seconds[1:]):.2f} s")


def report(what: str, theirs: float, ours: float, target: float) -> None:
    met = verdict(theirs >= target * ours, f"at least {target}")
    print(f"{what}: {ours:.2f} against {theirs:.2f} s, {theirs / ours:.1f} times as fast", met, flush=True)


def main(folder: Path) -> None:
    model, found = reranker.load(), inputs()
    cold(folder, found["web results"][0])
    for name, parts in found.items():
        warm(folder, name, model, parts)
    multilingual(folder)
    with ExitStack() as stack:
        app = stack.enter_context(App(RANKFILTER_WORKSPACE=str(folder / "first")))
        launch(stack.enter_context(sync_playwright())).new_page().goto(app.url)
        stack.callback(subprocess.Popen([sys.executable, "-c", "while True: pass"]).kill)
        warm(folder, "web results, with the page open and one core busy", model, found["web results"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
