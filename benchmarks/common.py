"""The benchmarks' input, and how they report."""

import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rankfilter.support.installed import DATA
from rankfilter.workspace import Workspace

Records = list[dict[str, Any]]

_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def read(path: Path) -> Records:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def data_files(pattern: str) -> list[Path]:
    """In the folder on the command line, if one is given."""
    return sorted(path for folder in sys.argv[1:] for path in Path(folder).glob(pattern))


def labelled_sets() -> dict[str, Records]:
    return {path.stem: read(path) for path in data_files("judged/*.jsonl")}


def reviews() -> list[tuple[Path, str, str]]:
    """Return the file, question and criteria of each review in reviews.toml that the data has."""
    worded = tomllib.loads(Path(__file__).with_name("reviews.toml").read_text(encoding="utf-8"))
    return [
        (path, review["question"], "\n".join(review["criteria"]))
        for name, review in worded.items()
        for path in data_files(f"*/{name}.jsonl")
    ]


def text(record: dict[str, Any]) -> str:
    return f"{record.get('title', '')} {record.get('snippet', '')}".strip()


def by_question(records: Records) -> dict[str, Records]:
    groups = defaultdict(list)
    for record in records:
        groups[record["question"]].append(record)
    return groups


def snippets_and_abstracts() -> list[tuple[str, Records]]:
    """The labelled sets with the shortest and the longest texts; else texts from the demo."""
    if sets := labelled_sets():
        ordered = sorted(sets.items(), key=lambda item: statistics.median(len(text(r)) for r in item[1]))
        return [ordered[0], ordered[-1]]
    demo, pick = read(DATA / "demo.jsonl"), random.Random(0).sample
    joined = [
        {"question": demo[0]["question"], "snippet": " ".join(map(text, pick(demo, 7)))} for _ in range(2000)
    ]
    return [("the demo", demo), ("joined demo snippets", joined)]


def words_of_demo() -> list[str]:
    return sorted(
        {word for record in read(DATA / "demo.jsonl") for word in re.findall("[a-z]+", text(record))}
    )


def peak_mib() -> float:
    """Of this process alone: `getrusage` would start from its parent's peak."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def measure(command: list[object], **variables: str) -> tuple[float, float]:
    """A fresh Python's seconds and peak MiB. It has a small parent, since it inherits that one's peak."""
    launcher = [sys.executable, "-c", _LAUNCHER, sys.executable, *map(str, command)]
    seconds, peak = map(float, subprocess.check_output(launcher, env=os.environ | variables).split())
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def verdict(met: bool, target: str) -> str:
    return f"[{target}: {'met' if met else 'MISSED'}]"


@contextmanager
def scratch_workspace() -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory() as folder:
        yield Workspace(folder)
