import hashlib
import json

import numpy as np
import pytest

from rankfilter.domain.policy import DEFAULT_EMBEDDER
from rankfilter.models.embedders import MINILM, load_embedder
from rankfilter.models.rankers import MS_MARCO
from rankfilter.models.similarity import similarities
from rankfilter.support.progress import silent
from tests.support import NO_JUDGE, QUESTION, LoopbackServer, bee_hits, rows, run_hits

TEXTS = ["Bees dry nectar in the comb.", "Tax law", "The harbour is busy all year, with ferries. " * 9]


def test_a_vector_does_not_depend_on_its_neighbours():
    embedder = load_embedder(DEFAULT_EMBEDDER, silent)
    together = embedder.encode(TEXTS)
    assert np.array_equal(together, np.concatenate([embedder.encode([text]) for text in TEXTS]))
    assert np.linalg.norm(together, axis=1) == pytest.approx(1, abs=1e-5)


def test_a_text_is_read_up_to_256_tokens():
    def ending_matters(words):
        one, other = load_embedder(DEFAULT_EMBEDDER, silent).encode(
            ["word " * words + end for end in ("bee", "tax")]
        )
        return not np.array_equal(one, other)

    assert ending_matters(250)
    assert not ending_matters(256)


def test_vectors_are_cached(workspace):
    first = similarities(workspace.store, DEFAULT_EMBEDDER, QUESTION, TEXTS, silent)
    assert first[0] > 0.5 > max(first[1:])
    assert similarities(workspace.store, DEFAULT_EMBEDDER, QUESTION, TEXTS, silent) == first
    with workspace.store.caches._write() as db:
        db.execute("UPDATE vector_cache SET vector = zeroblob(length(vector))")
    assert similarities(workspace.store, DEFAULT_EMBEDDER, QUESTION, TEXTS, silent) == [0, 0, 0]


def test_another_embedder_goes_through_sentence_transformers_with_its_own_cache(workspace):
    run_hits(workspace, bee_hits(2))
    other = run_hits(workspace, bee_hits(2), NO_JUDGE.changed(embedder=str(MS_MARCO.fetch(silent))))
    assert not np.isnan(other.findings.scores.embedding).any()
    assert rows(workspace, "SELECT count(DISTINCT vector) FROM vector_cache") == [(6,)]


def test_the_default_embedder_imports_no_torch(python, write):
    script = (
        "import sys, rankfilter; "
        f"result = rankfilter.run({QUESTION!r}, hits={bee_hits(1)}, policy='p.toml'); "
        "print(len(result.sources), sorted({'torch', 'openai', 'streamlit'} & sys.modules.keys()))"
    )
    write("p.toml", NO_JUDGE.to_toml())
    assert python("-c", script).stdout == "1 []\n"


class FakeHub(LoopbackServer):
    def answer(self, request):
        if MINILM.revision not in request.path:
            return 404, {}, b""
        body = (MINILM.fetch(silent) / request.path.partition(f"{MINILM.revision}/")[2]).read_bytes()
        return 200, {"ETag": hashlib.sha256(body).hexdigest(), "X-Repo-Commit": MINILM.revision}, body


def test_the_first_run_downloads_with_progress_and_later_ones_work_offline(python, write, tmp_path):
    hits, policy = write("hits.jsonl", bee_hits(1)), write("p.toml", NO_JUDGE.to_toml())

    def run(workspace, **variables):
        command = (
            "-m",
            "rankfilter",
            "run",
            QUESTION,
            "--from",
            hits,
            "--policy",
            policy,
            "--workspace",
            workspace,
        )
        return python(*command, HF_HUB_CACHE=str(tmp_path / "models"), HF_HUB_OFFLINE="0", **variables)

    unreachable = run("first")
    assert (unreachable.returncode, unreachable.stdout) == (1, "")
    assert unreachable.stderr.splitlines()[-1].startswith(
        f"Error: The model {MINILM.repository} could not be fetched"
    )
    assert "Traceback" not in unreachable.stderr
    with FakeHub() as hub:
        assert "Downloading" in run("first", HF_ENDPOINT=hub.address).stderr
    assert json.loads(run("second").stdout)["count"] == 1
