"""Filling in what a workspace of format 1 or 2 lacks, so that it reads as it did without any old code."""

import json
from dataclasses import replace
from typing import Any

from sqlite_utils import Database

from rankfilter.domain import addresses, earlier_formats, names
from rankfilter.domain.citations import doi_within
from rankfilter.domain.cleaning import cleaned, is_missing
from rankfilter.domain.identity import DEMO_MARK, Identity
from rankfilter.domain.keys import document_keys, fingerprint
from rankfilter.domain.kinds import built_in_kind
from rankfilter.domain.policy import PLUGIN, Policy
from rankfilter.domain.records import Candidate, Hit
from rankfilter.domain.regroupings import Regrouping
from rankfilter.store.candidates import MEMBER_COLUMNS
from rankfilter.store.database import now
from rankfilter.store.policies import parse_policy, policy_number
from rankfilter.store.regroupings import add_regroupings
from rankfilter.support.text import short_digest

UPGRADE = "the upgrade"  # the author of what is changed here

_MINILM = "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9/256"
_OLD = earlier_formats.DEFAULTS


def fill_in(db: Database) -> None:
    """Complete every stored record, and then give the workspace today's defaults."""
    _complete_policies(db)
    _complete_runs(db)
    _complete_candidates(db)
    _complete_certificates(db)
    _add_aliases(db)
    _set_the_demo_apart(db)
    _activate_todays_defaults(db)


def _complete_policies(db: Database) -> None:
    """Fill in each policy's table `learning`, and work out its identity again.

    A policy of format 1 has no such table, and learned nothing.
    """
    db.execute(
        "UPDATE policies SET identity = NULL, body = json_insert(body, '$.learning', json(?))",
        [json.dumps(_OLD["learning"])],
    )
    # Two that differ only in their judge's version are now equal, and one stands for both.
    rows = db.execute(
        """SELECT id, body FROM policies
           ORDER BY id != ?, id NOT IN (SELECT policy_id FROM certificates), id DESC""",
        [_active_number(db)],
    )
    for id_, body in rows.fetchall():
        db.execute(
            "UPDATE OR IGNORE policies SET identity = ? WHERE id = ?", [parse_policy(body).identity, id_]
        )


def _body(db: Database, number: int) -> dict[str, Any]:
    return dict(json.loads(db.execute("SELECT body FROM policies WHERE id = ?", [number]).fetchone()[0]))


def _policy(db: Database, number: int) -> Policy:
    return parse_policy(db.execute("SELECT body FROM policies WHERE id = ?", [number]).fetchone()[0])


def _active_number(db: Database, at: str = "9") -> int:
    """Return the number of the policy that was active then. The default sorts after every stored time."""
    sql = "SELECT policy_id FROM activations WHERE at <= ? ORDER BY id DESC LIMIT 1"
    row = db.execute(sql, [at]).fetchone()
    return row[0] if row else 1


def _fingerprint(db: Database, number: int) -> dict[str, str]:
    """Return the fingerprint of the builds that an old policy scored with.

    The judge's part is the digest that its scores are stored under, so they are still found.
    """
    policy = _policy(db, number)
    version = _body(db, number)["judge"].get("version", 1)
    return {
        "embedder": _MINILM if policy.embedder == _OLD["embedder"] else policy.embedder,
        "judge": earlier_formats.judge_digest(policy.judge, version),
        "learner": "1" if policy.learns else "",
    }


def _complete_runs(db: Database) -> None:
    for [number] in db.execute("SELECT DISTINCT policy_id FROM runs").fetchall():
        policy = _policy(db, number)
        db.execute(
            "UPDATE runs SET fingerprint = ?, scholarly = ? WHERE policy_id = ?",
            [json.dumps(_fingerprint(db, number)), policy.min_score == policy.min_embedding == 0, number],
        )
    for run in list(db.query("SELECT id, policy_id, started_at, amendments FROM runs")):
        policy = _policy(db, run["policy_id"])
        active = _policy(db, _active_number(db, run["started_at"]))
        reviewed = _amended(policy, json.loads(run["amendments"]))
        db.execute(
            "UPDATE runs SET reviewed_policy = ?, named_policy = ? WHERE id = ?",
            [
                None if reviewed == policy else reviewed.model_dump_json(),
                policy is not active and _without_options(policy) != _without_options(active),
                run["id"],
            ],
        )
    db.execute("UPDATE workspace SET upgraded_at = ? WHERE EXISTS (SELECT 1 FROM runs)", [now()])
    db.execute(
        "UPDATE actions SET body = json_set(body, '$.in_question', json('false')) WHERE kind = 'block'"
    )


def _amended(policy: Policy, amendments: dict[str, Any]) -> Policy:
    if rules := amendments.get("rules"):
        policy = policy.changed(rules=rules)
    if thresholds := amendments.get("thresholds"):
        policy = policy.changed(min_embedding=thresholds[0], min_score=thresholds[1])
    if blocked := amendments.get("blocked"):
        policy = policy.blocking(*blocked)
    return policy


def _without_options(policy: Policy) -> Policy:
    """Return the policy without its page budget and examples, for comparing it with the active one.

    A run that followed the active policy may still have read pages, or frozen its examples.
    """
    return policy.changed(reading={"max_pages": 0}, judge={"examples": 0, "example": []})


def _complete_candidates(db: Database) -> None:
    """Fill in each candidate's length and kind. The old rule on length counted the snippet alone."""

    def kind(url: str, domain: str, scholarly: int) -> str:
        return built_in_kind(Candidate(Identity(()), "", "", url, domain, "", 1, scholarly=bool(scholarly)))

    db.conn.create_function("built_in_kind", 3, kind)
    db.execute("UPDATE candidates SET length = length(snippet), kind = built_in_kind(url, domain, scholarly)")


def _complete_certificates(db: Database) -> None:
    sql = """SELECT certificates.id, body, pool_id, audits.policy_id
             FROM certificates JOIN audits ON audits.id = audit_id"""
    for id_, text, pool_id, number in db.execute(sql).fetchall():
        body = json.loads(text)
        builds = _fingerprint(db, number)
        if "promise" not in body:
            body = _as_in_format_2(db, body, pool_id, builds["judge"])
        body["fingerprint"] = builds
        db.execute("UPDATE certificates SET body = ? WHERE id = ?", [json.dumps(body), id_])


def _as_in_format_2(db: Database, body: dict[str, Any], pool_id: int, judge_digest: str) -> dict[str, Any]:
    """Return the body of a certificate of format 1, with what format 2 adds.

    It states less, but the rest follows from its sample, which is the start of its pool.
    """
    sample = body["sample"]
    sql = "SELECT candidate_id FROM pool_items WHERE pool_id = ? ORDER BY position LIMIT ?"
    ids = [row[0] for row in db.execute(sql, [pool_id, len(sample)])]
    served = db.execute(
        """SELECT DISTINCT served_by, endpoint FROM json_each(?)
           CROSS JOIN candidates AS own ON own.id = value
           CROSS JOIN candidates AS other ON other.keys = own.keys
           CROSS JOIN judgments ON candidate_id = other.id AND judge = ? AND rubric = ?
           WHERE score NOTNULL AND (other.id = own.id OR NOT EXISTS (
               SELECT 1 FROM judgments AS its WHERE its.candidate_id = own.id AND its.score NOTNULL
               AND (its.judge, its.rubric) = (judgments.judge, judgments.rubric)))
           ORDER BY served_by, endpoint""",
        [json.dumps(ids), body["judge"], judge_digest],
    )

    def falls_short(score: float | None, threshold: float) -> bool:
        return bool(threshold) and score is not None and score < threshold

    dropped = sum(
        falls_short(item["embedding"], body["min_embedding"]) or falls_short(item["score"], body["min_score"])
        for item in sample
    )
    return {
        "promise": "pool",
        "top_n": 0,
        "dropped": round(dropped / len(sample), 4),
        "precision_of_everything": _share(body["labels"]["keeps"], len(sample), body["method"] == "census"),
        "served_by": [{"model": model, "endpoint": endpoint} for model, endpoint in served],
        **body,
        "sample": [{"candidate": id_, **item} for id_, item in zip(ids, sample, strict=True)],
    }


def _share(part: int, whole: int, exact: bool) -> dict[str, float]:
    from scipy.stats import binomtest  # slow to import, and few workspaces get here

    value = part / whole
    low, high = (value, value) if exact else binomtest(part, whole).proportion_ci()
    return {"value": round(value, 4), "low": round(float(low), 4), "high": round(float(high), 4)}


def _add_aliases(db: Database) -> None:
    """Give labels, splits and joins the keys that their records have today, beside those that they had."""
    [trigger] = db.execute("SELECT sql FROM sqlite_schema WHERE name = 'labels_never_change'").fetchone()
    db.execute("DROP TRIGGER labels_never_change")
    db.execute("CREATE INDEX labels_to_alias ON labels (candidate_id)")
    renamed = {}
    for row in db.execute(f"SELECT candidate_id, {MEMBER_COLUMNS} FROM hits").fetchall():
        candidate_id, document, stored = row[0], row[1], Hit(*row[3:])
        today = _as_read_today(stored)
        renamed[fingerprint(stored)] = fingerprint(today)
        if document.startswith("hit:"):
            _add_alias(db, candidate_id, fingerprint(today), document)
        elif not document.startswith("text:") or not stored.link:  # else it is one passage of a page
            renamed[document] = document_keys(today)[0]
            _add_alias(db, candidate_id, renamed[document], document)
    db.execute("DROP INDEX labels_to_alias")
    db.execute(trigger)
    sql = "SELECT kind, key, other, reviewer, action FROM regroupings ORDER BY id"
    log = [Regrouping(*row) for row in db.execute(sql)]
    copies = [replace(r, key=renamed.get(r.key, r.key), other=renamed.get(r.other, r.other)) for r in log]
    add_regroupings(db, [copy for copy, first in zip(copies, log, strict=True) if copy != first])


def _add_alias(db: Database, candidate_id: int, key: str, document: str) -> None:
    if key == document:
        return
    for table, column in (("candidates", "id"), ("labels", "candidate_id")):
        db.execute(
            f"""UPDATE {table} SET aliases = json_insert(aliases, '$[#]', :key) WHERE {column} = :id
                AND NOT instr(keys || aliases, json_quote(:key))""",
            {"key": key, "id": candidate_id},
        )
    db.execute(
        """INSERT OR IGNORE INTO label_names (question_id, name, reviewer, label_id)
           SELECT question_id, ?, reviewer, id FROM labels WHERE candidate_id = ?""",
        [key, candidate_id],
    )


def _as_read_today(hit: Hit) -> Hit:
    texts: dict[str, Any] = {
        name: "" if is_missing(getattr(hit, name)) else cleaned(getattr(hit, name))
        for name in ("title", "snippet", "authors", "journal", "volume", "pages")
    }
    if addresses.link(texts["journal"]):  # an address in a column that was taken for the journal's
        texts["journal"] = ""
    texts["authors"] = names.as_text(names.names_in(texts["authors"]))
    return replace(hit, doi=doi_within(hit.doi), **texts)


def _set_the_demo_apart(db: Database) -> None:
    """Mark as the demo's each question that was only ever asked of the demo."""
    roots = db.execute(
        """SELECT question_id FROM runs GROUP BY question_id HAVING min(sources = '["demo"]')"""
    )
    for [root] in roots.fetchall():
        for id_, key in db.execute(
            "SELECT id, key FROM questions WHERE ? IN (id, linked_to)", [root]
        ).fetchall():
            db.execute("UPDATE questions SET demo = 1, key = ? WHERE id = ?", [key + DEMO_MARK, id_])
            db.execute(
                "UPDATE sightings SET question = ? WHERE question = ?",
                [short_digest(key + DEMO_MARK), short_digest(key)],
            )


def _activate_todays_defaults(db: Database) -> None:
    """Activate a policy in which the values that are still the old defaults become today's.

    Any other value was chosen by somebody, and stays.
    """
    if not db.execute("SELECT 1 FROM policies").fetchone():
        return
    number = active_number = _active_number(db)
    if demo_questions := _questions_of_demo_certificate(db, number):
        number = _before_the_demo(db)
        for question in demo_questions:
            if not db.execute("SELECT demo FROM questions WHERE id = ?", [question]).fetchone()[0]:
                continue  # it was asked of real sources too
            db.execute(
                "INSERT INTO question_policies (question_id, changes, author, at) VALUES (?, ?, ?, ?)",
                [question, json.dumps(_policy(db, active_number).flat(), default=dict), UPGRADE, now()],
            )
    policy = _policy(db, number)
    today = Policy()
    old_defaults = {f"rules.{name}": value for name, value in _OLD["rules"].items()}
    if not (policy.judge.is_llm or policy.judge.model.startswith(PLUGIN)):
        old_defaults["max_judged"] = _OLD["max_judged"]
    is_certified = db.execute("SELECT 1 FROM certificates WHERE policy_id = ?", [number]).fetchone()
    if "version" not in _body(db, number)["judge"] and not is_certified:  # format 1 could not learn
        old_defaults["learning.lesson"] = "none"
    policy = policy.with_values(
        {key: today.flat()[key] for key, value in old_defaults.items() if policy.flat()[key] == value}
    )
    if policy != _policy(db, active_number):
        sql = "INSERT INTO activations (policy_id, author, at) VALUES (?, ?, ?)"
        if not db.execute("SELECT 1 FROM activations").fetchone():
            db.execute(sql, [1, "", now()])
        db.execute(sql, [policy_number(db, policy), UPGRADE, now()])


def _questions_of_demo_certificate(db: Database, number: int) -> list[int]:
    """Return the questions of a policy's certificates, if they are all the demo's."""
    rows = db.execute(
        """SELECT DISTINCT question_id, sources FROM certificates
           JOIN audits ON audits.id = audit_id JOIN pool_items USING (pool_id)
           JOIN candidates ON candidates.id = candidate_id JOIN runs ON runs.id = run_id
           WHERE certificates.policy_id = ?""",
        [number],
    ).fetchall()
    if any(sources != '["demo"]' for _, sources in rows):
        return []
    return [question for question, _ in rows]


def _before_the_demo(db: Database) -> int:
    """Return the number of the last active policy that was not certified on the demo alone."""
    for [number] in db.execute("SELECT policy_id FROM activations ORDER BY id DESC").fetchall():
        if not _questions_of_demo_certificate(db, number):
            return int(number)
    return 1
