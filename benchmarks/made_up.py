"""Large made-up runs. Random vectors and scores are put in the caches, so the real pipeline asks no model."""

import random
from datetime import date

import numpy as np

from benchmarks.common import Records, text, words_of_demo
from rankfilter.domain.addresses import domain
from rankfilter.domain.identity import Identity
from rankfilter.domain.policy import PRESETS
from rankfilter.domain.records import Candidate, Judgment, Question
from rankfilter.judges import registry
from rankfilter.judges.task import task_for
from rankfilter.models.embedders import build_name
from rankfilter.pipeline.run import begin, run_pipeline
from rankfilter.sources.files import records_source
from rankfilter.store.labels import Edit
from rankfilter.support.text import digest
from rankfilter.workspace import Workspace

QUESTION = "A made-up question"
POLICY = PRESETS["web"].changed(max_judged=0)
WORDS = words_of_demo()


def scored_hits(workspace: Workspace, count: int, question: str = QUESTION) -> Records:
    chance, caches = random.Random(question), workspace.store.caches
    hits = [
        {
            "title": " ".join(chance.sample(WORDS, 8)),
            "snippet": " ".join(chance.sample(WORDS, 35)),
            "url": f"https://site{chance.randrange(5000)}.example/{number}",
        }
        for number in range(count)
    ]
    texts, rng = [question, *map(text, hits)], np.random.default_rng(0)
    vectors = rng.standard_normal((len(texts), 384), dtype=np.float32) + rng.random(
        (len(texts), 1), np.float32
    )
    vectors[0] = 1
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    caches.save_vectors(
        {digest(build_name(POLICY.embedder), t): v for t, v in zip(texts, vectors, strict=True)}
    )
    judge = registry.create(task_for(workspace, POLICY.judge, Question(0, question), date.today()))
    candidates = (
        Candidate(Identity(()), hit["title"], hit["snippet"], hit["url"], domain(hit["url"]), "", 1)
        for hit in hits
    )
    caches.save_judgments(
        {
            judge.cache_key(registry.passage(judge.task, c)): Judgment(
                chance.randint(0, 10), "Made up.", "dice"
            )
            for c in candidates
        }
    )
    return hits


def run(workspace: Workspace, hits: Records, question: str = QUESTION) -> int:
    sources = [records_source(hits)]
    run_pipeline(job := begin(workspace, question, sources, POLICY, "api"), sources)
    return job.run_id


def label(workspace: Workspace, run_id: int, every: int) -> None:
    store = workspace.store
    with store.transaction():
        for number, candidate in enumerate(store.candidates.of_run(run_id)[::every]):
            edit = Edit(f"made-up-{candidate.id}", candidate.id, "label", "drop" if number % 3 else "keep")
            store.labels.record(edit, "colleague")
