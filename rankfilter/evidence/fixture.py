"""Writing labelled candidates as a small folder, fit for version control, that a test can replay."""

import json
import math
from collections import Counter
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

import numpy as np

from rankfilter.calibration.metrics import Confusion
from rankfilter.decoding import decode, read_bytes
from rankfilter.errors import RankfilterError
from rankfilter.identity import question_key
from rankfilter.pipeline.decide import decide
from rankfilter.pipeline.pool import Pool
from rankfilter.policy import Policy
from rankfilter.store import Store
from rankfilter.text import counted, digest
from rankfilter.workspace import Workspace

FORMAT = 1
MANIFEST, POLICY = "manifest.json", "policy.toml"
PARTS = ("labelled", "tuning", "test")


def material(store: Store, pool: Pool) -> tuple[Pool, Policy]:
    """The candidates with a settled label, and the active policy.

    If they were imported with scores, and its own judge has scored none, the file's judge stands in.
    """
    policy = store.policies.active()[1]
    pool = pool.where(pool.labelled(store.labels.since).settled & ~pool.examples_of(store, [policy.judge]))
    if not len(pool):
        raise RankfilterError(
            "A fixture needs keep and drop labels; label some candidates, or import a labelled file."
        )
    judges = {item.run.policy.judge for item in pool.items}
    if (
        len(judges) == 1
        and (judge := judges.pop()).is_imported
        and len(pool.unjudged(store, policy.judge)) == len(pool)
    ):
        policy = policy.model_copy(update={"judge": judge})
    return pool, policy.changed(max_judged=0, reading={"max_pages": 0})


def build(workspace: Workspace, pool: Pool, policy: Policy, test_share: float = 0) -> dict[str, str]:
    """Its files by name. The same labels and scores always give the same bytes."""
    store = workspace.store
    judgments = pool.judgments(store, policy.judge)
    if failed := [judgment.reason for judgment in judgments if judgment and judgment.score is None]:
        raise RankfilterError(
            f"The judge failed on {counted(len(failed), 'labelled candidate')}. {failed[0]}"
        )
    labelled, scores, passing = (
        pool.labelled(store.labels.since),
        pool.scores(workspace, policy),
        pool.passing_rules(policy),
    )
    decisions, wanted = decide(scores, policy), labelled.keep
    names = {id_: store.questions.get(id_).text for id_ in set(pool.questions.tolist())}
    part_of = _parts(names, test_share)
    parts = np.array([part_of[id_] for id_ in pool.questions.tolist()])
    rows = [
        {
            "question": names[item.run.question.id],
            "id": digest(question_key(names[item.run.question.id]), item.candidate.identity.keys[0])[:12],
            **{name: getattr(item.candidate, name) for name in ("title", "snippet", "url", "date")},
            "label": "keep" if wanted[index] else "drop",
            "embedding_score": float(scores.embedding[index]),
            "judge_score": judgment and judgment.score,
            "reason": judgment and judgment.reason,
            "decision": decisions.word(index),
            "passed_rules": bool(passing[index]),
            "as_of": item.run.started_at.date().isoformat(),
            "criteria": item.run.question.criteria,
        }
        for index, (item, judgment) in enumerate(zip(pool.items, judgments, strict=True))
    ]
    order = sorted(range(len(rows)), key=lambda index: (str(rows[index]["question"]), str(rows[index]["id"])))
    events = [
        event for found in labelled.events.values() for event in found if event.label and not event.overruled
    ]
    manifest = {
        "format": FORMAT,
        "scored_by": scored_by(policy),
        "policy_digest": policy.identity,
        "parts": {
            part: _summary(
                pool.where(parts == part),
                wanted[parts == part],
                Confusion.of(wanted[passing & (parts == part)], decisions.keep[passing & (parts == part)]),
            )
            for part in PARTS
            if part in parts
        },
        "sampling": {
            "labels_by_origin": dict(sorted(Counter(event.origin for event in events).items())),
            "note": (
                "Only audit labels are a random sample. "
                "Recall on any others describes these candidates alone."
            ),
        },
        "labelled_by": dict(sorted(Counter(event.reviewer for event in events).items())),
    }
    return {
        **{
            f"{part}.jsonl": "".join(
                json.dumps({k: v for k, v in rows[index].items() if v not in ("", None)}, ensure_ascii=False)
                + "\n"
                for index in order
                if parts[index] == part
            )
            for part in PARTS
            if part in parts
        },
        POLICY: policy.to_toml(),
        MANIFEST: json.dumps(manifest, ensure_ascii=False, indent=2) + "\n",
        "test_fixture.py": (files("rankfilter.evidence") / "test_fixture.txt").read_text(encoding="utf-8"),
    }


def check_folder(folder: Path) -> None:
    if folder.is_file() or (
        folder.is_dir() and any(folder.iterdir()) and not (folder / "test_fixture.py").exists()
    ):
        raise RankfilterError(f"{folder} holds other things; name a new folder, or an earlier fixture.")


def write(folder: Path, contents: Mapping[str, str]) -> None:
    check_folder(folder)
    if (folder / POLICY).exists() and (folder / MANIFEST).exists():
        if _was_edited(folder) and Policy.from_file(folder / POLICY).to_toml() != contents[POLICY]:
            raise RankfilterError(
                f"{folder / POLICY} was edited; make it the active policy with 'rankfilter policy set', or "
                "delete it."
            )
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in contents.items():
            (folder / name).write_bytes(text.encode())
        for stale in {f"{part}.jsonl" for part in PARTS} - contents.keys():
            (folder / stale).unlink(missing_ok=True)
    except OSError as error:
        raise RankfilterError(f"Cannot write {folder} ({error.strerror}); choose another place.") from error


def _was_edited(folder: Path) -> bool:
    """The first release's manifest has a digest of the policy's text."""
    text = decode(read_bytes(folder / POLICY), POLICY).replace("\r\n", "\n")
    names = (Policy.from_file(folder / POLICY).identity, digest(text))
    return not any(name.encode() in read_bytes(folder / MANIFEST) for name in names)


def scored_by(policy: Policy) -> dict[str, str]:
    return {"embedder": policy.embedder, "judge": policy.judge.model, "rubric": policy.judge.instructions}


def _parts(questions: Mapping[int, str], test_share: float) -> dict[int, str]:
    if not test_share:
        return dict.fromkeys(questions, "labelled")
    if len(questions) < 2:
        raise RankfilterError("A split needs labels on at least two questions; leave it out.")
    shuffled = sorted(questions, key=lambda id_: digest(question_key(questions[id_])))
    tested = min(max(round(test_share * len(shuffled)), 1), len(shuffled) - 1)
    return {id_: "test" if place < tested else "tuning" for place, id_ in enumerate(shuffled)}


def _summary(pool: Pool, wanted: np.ndarray, found: Confusion) -> dict[str, float]:
    """The floors are what it reaches now, rounded down."""
    return {
        "questions": len(set(pool.questions.tolist())),
        "candidates": len(pool),
        "keeps": int(wanted.sum()),
        "drops": int((~wanted).sum()),
        "min_recall": math.floor(np.nan_to_num(found.recall) * 100) / 100,
        "min_precision": math.floor(np.nan_to_num(found.precision) * 100) / 100,
    }
