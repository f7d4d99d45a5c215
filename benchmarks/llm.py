"""Judging 100 candidates, on a loopback endpoint that takes a second for any request."""

import os
import tempfile
import time
from statistics import median

from benchmarks.common import snippets_and_abstracts, text, verdict
from rankfilter.workspace import Workspace
from tests.fake_llm import FakeLlm
from tests.support import LLM_JUDGE, run_hits

EVERYTHING = LLM_JUDGE.changed(min_embedding=0, rules={"min_snippet_chars": 0})


def main(llm: FakeLlm, workspace: Workspace) -> None:
    name, records = snippets_and_abstracts()[0]
    texts = list(dict.fromkeys(map(text, records)))[::2]

    def judge(count: int, question: str) -> tuple[float, int]:
        before = len(llm.requests)
        snapshot = run_hits(
            workspace,
            [{"snippet": each} for each in texts[:120]],
            EVERYTHING.changed(max_judged=count),
            question,
        )
        assert len(snapshot.findings.judgments) == count
        return workspace.store.runs.stages(snapshot.run.id)["judge"].seconds, len(llm.requests) - before

    judge(1, "Warming up")
    pairs = [(judge(1, f"One {n}"), judge(100, f"Many {n}")) for n in range(5)]
    one, many = (median(pair[side][0] for pair in pairs) for side in (0, 1))
    print(
        f"snippets of {name}, median of 5: 1 candidate {one:.2f} s, "
        f"100 in {pairs[0][1][1]} requests {many:.2f} s:",
        f"{many / one:.2f} times",
        verdict(many / one <= 1.5, "at most 1.5"),
        verdict(many / one <= 1.1, "goal 1.1"),
    )
    print(f"the same run again: {judge(100, 'Many 0')[1]} requests")


if __name__ == "__main__":
    with FakeLlm() as server, tempfile.TemporaryDirectory() as folder:
        server.rule = lambda _: time.sleep(1)
        os.environ["OPENAI_BASE_URL"] = server.url
        main(server, Workspace(folder))
