"""Input past each limit, given to a process with 1 GiB of memory and 15 seconds of processor time."""

import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import xlsxwriter

from benchmarks.common import verdict

OVER = 200_001


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (15, 15))


def cases(folder: Path) -> dict[str, list[object]]:
    with (folder / "large.csv").open("wb") as file:
        file.truncate(20 * 2**30)
    with xlsxwriter.Workbook(folder / "many.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["title", *["A title"] * OVER])
    with zipfile.ZipFile(folder / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("xl/workbook.xml", b" " * 300_000_000)
    many = 10 * OVER
    for name, content in {
        "many.csv": "title\n" + "A title\n" * many,
        "many.jsonl": '{"title": "A title"}\n' * many,
        "many.json": "[" + ",".join(['{"title": "A title"}'] * many) + "]",
        "many.ris": "TY  - JOUR\nTI  - A title\nER  - \n" * many,
        "many.txt": "https://example.org/\n" * many,
        "rubric.toml": f'[judge]\nrubric = "{"x" * 20_001}"',
        "examples.toml": "[judge]\nexamples = 21",
        "pages.toml": "[reading]\nmax_pages = 201",
    }.items():
        (folder / name).write_text(content)
    demo = ["--provider", "demo"]
    return {
        **{
            path.name: ["policy", "set", path] if path.suffix == ".toml" else ["preview", path]
            for path in sorted(folder.iterdir())
        },
        "a long question": ["run", "x" * 2_001, *demo],
        "long criteria": ["run", "x", "--criteria", "x" * 2_001, *demo],
        "1,001 results": ["run", "x", "--results", 1_001, *demo],
        "11 further queries": ["run", "x", "--expand", 11, *demo],
    }


with tempfile.TemporaryDirectory() as scratch:
    for what, arguments in cases(Path(scratch)).items():
        command = [
            sys.executable,
            "-m",
            "rankfilter",
            *map(str, arguments),
            "--workspace",
            f"{scratch}/workspace",
        ]
        started = time.perf_counter()
        done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap)
        clear = done.returncode == 1 and done.stderr.startswith("Error: ") and done.stderr.count("\n") == 1
        print(
            f"{what}: {time.perf_counter() - started:.1f} s",
            verdict(clear, "refused in one sentence"),
            done.stderr.strip()[-110:],
            flush=True,
        )
