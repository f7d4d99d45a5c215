"""Runs the benchmarks, each in a process of its own, so that none warms or crowds another."""

import argparse
import platform
import re
import subprocess
import sys
from pathlib import Path

from joblib import cpu_count

NAMES = (
    *("default_run", "embedding", "review", "duplicates", "collection", "llm", "pages", "quality"),
    *("noise", "teaching", "audit", "queues", "scale", "export", "stress", "limits"),
    *("production", "growth", "criteria", "second_opinion", "further"),
)


def processor() -> str:
    info = Path("/proc/cpuinfo")
    text = info.read_text() if info.exists() else ""
    name = found[1] if (found := re.search(r"model name\s*: (.*)", text)) else platform.processor()
    features = [feature for feature in ("avx2", "avx512_vnni", "avx_vnni") if feature in text]
    return ", ".join([name, f"{cpu_count()} cores", *features])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--data", type=Path, help="a folder of data; see docs/measurements.md")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of: {', '.join(NAMES)}")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"there is no benchmark {unknown.pop()}")
    if options.data and not any(options.data.glob("*/*.jsonl")):
        parser.error(f"{options.data} holds no folder of .jsonl files, such as judged")
    print(processor(), flush=True)
    for name in options.names or NAMES:
        print(f"\n## {name}", flush=True)
        folder = [str(options.data)] if options.data else []
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *folder], check=True)


main()
