"""The doors for programs: endurance under few descriptors, and what HTTP costs. Every call has new texts."""

import asyncio
import json
import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from statistics import median, quantiles

import requests
from mcp import Client, StdioServerParameters

import rankfilter
from benchmarks.common import read, verdict
from tests.server.serving import Service

CALLS, WARM_UP, AT_ONCE, DESCRIPTORS, SMALL = 5_000, 500, 8, 256, 3
STALLED = 300
TOPICS = [read(path) for path in sorted(Path(__file__).parent.glob("noisy/*/*.jsonl"))]
HITS = [hit for topic in TOPICS for hit in topic]
_serial, _own = count(), threading.local()

Door = Callable[[dict], object]


def request(size: int) -> dict:
    number = next(_serial)
    topic = TOPICS[number % len(TOPICS)]
    hits = [
        {"title": hit["title"], "snippet": f"{hit['snippet']} ({number})", "url": hit["url"]}
        for hit in (topic + HITS)[:size]
    ]
    return {"question": f"{topic[0]['question']} ({number})", "hits": hits}


def over_http(service: Service) -> Door:
    def call(body: dict) -> None:
        _own.session = getattr(_own, "session", None) or requests.Session()
        _own.session.post(f"{service.url}/v1/filter", json=body).raise_for_status()

    return call


def held_by(pid: int) -> tuple[int, float]:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return len(list(Path(f"/proc/{pid}/fd").iterdir())), pages * resource.getpagesize() / 2**20


def endure(name: str, door: Door, pid: int) -> None:
    """Any error ends the benchmark. It measures between bursts, when no call is under way."""
    held = []
    with ThreadPoolExecutor(AT_ONCE) as pool:
        for _ in range(CALLS // WARM_UP):
            list(pool.map(lambda _: door(request(SMALL)), range(WARM_UP)))
            held.append(held_by(pid))
    descriptors, memory = zip(*held, strict=True)
    flat = descriptors[-1] <= descriptors[0] + AT_ONCE and memory[-1] <= 1.1 * memory[0]
    print(
        f"{name}, {CALLS:,} calls with no error; after each {WARM_UP}, descriptors {descriptors}",
        f"and MiB {[round(each) for each in memory]}",
        verdict(flat, "flat"),
        flush=True,
    )


async def endure_mcp(folder: str) -> None:
    arguments = ["-m", "rankfilter", "mcp", "--workspace", folder]
    quiet = ["-c", 'exec "$@" 2>/dev/null', "-", sys.executable, *arguments]
    async with Client(StdioServerParameters(command="sh", args=quiet, env=dict(os.environ))) as client:
        loop = asyncio.get_running_loop()

        def call(body: dict) -> None:
            result = asyncio.run_coroutine_threadsafe(client.call_tool("filter", body), loop).result()
            assert not result.is_error, result

        child = subprocess.check_output(["pgrep", "-P", str(os.getpid()), "-f", "rankfilter mcp"])
        await asyncio.to_thread(endure, "MCP", call, int(child))


def endure_http(folder: Path) -> None:
    """Other processes open 300 connections that stall, and do so again every five seconds."""
    with Service("--workspace", folder) as service:
        command = [sys.executable, "-m", "tests.server.stalling", str(service.port), str(STALLED // 2)]
        stalling = [subprocess.Popen(command) for _ in range(2)]  # neither could hold them all
        try:
            endure(f"HTTP, beside {STALLED} stalled connections", over_http(service), service.process.pid)
            started = time.perf_counter()
            service.process.terminate()
            service.process.wait()
            seconds = time.perf_counter() - started
            print(f"SIGTERM ended it in {seconds:.1f} s", verdict(seconds <= 30, "within 30 s"))
        finally:
            for process in stalling:
                process.kill()


def timed(door: Door) -> float:
    body, started = request(30), time.perf_counter()
    door(body)
    return time.perf_counter() - started


def throughput(name: str, door: Door, clients: int) -> float:
    started = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        seconds = list(pool.map(lambda _: timed(door), range(4 * len(TOPICS))))
    rate = len(seconds) / (time.perf_counter() - started)
    slow = quantiles(seconds, n=20)[-1]
    print(f"{name}, {clients} at once: {rate:.1f} calls a second, 95% within {slow:.2f} s")
    return rate


def speed(python: Door, http: Door) -> None:
    from benchmarks import reranker

    times = []
    for _ in range(4):
        times += zip(*([timed(door) for _ in TOPICS] for door in (python, http)), strict=True)
    ratio = median(theirs / ours for ours, theirs in times[len(TOPICS) :])
    print(
        f"A warm call of 30 hits, through HTTP against Python: {ratio:.2f}",
        verdict(ratio <= 1.15, "at most 1.15"),
    )
    one, many = (throughput("HTTP", http, clients) for clients in (1, AT_ONCE))
    print(verdict(many >= one, "at least the throughput of one"), flush=True)
    model, turn = reranker.load(), threading.Lock()

    def baseline(body: dict) -> None:
        with turn:  # its tokenizer refuses two threads at once
            reranker.logits(model, body["question"], body["hits"])

    for clients in (1, AT_ONCE):
        throughput("The bare cross-encoder", baseline, clients)


def main(folder: Path) -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (DESCRIPTORS, DESCRIPTORS))  # children inherit it

    def python(body: dict) -> None:
        json.dumps(rankfilter.run(**body, workspace=folder / "python").context())

    endure("Python", python, os.getpid())
    asyncio.run(endure_mcp(str(folder / "mcp")))
    with Service("--workspace", folder / "http") as service:
        speed(python, over_http(service))
    endure_http(folder / "stalled")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
