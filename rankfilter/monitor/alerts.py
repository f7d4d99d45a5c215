"""What has changed in the latest runs, in plain words, with its likely cause."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

import numpy as np

from rankfilter.decisions import funnel
from rankfilter.decisions.certificate_status import standing_for
from rankfilter.decisions.explain import all_warnings
from rankfilter.decisions.snapshot import load
from rankfilter.domain.records import Run, SourceReport, Tally
from rankfilter.stats import drift
from rankfilter.store import Store
from rankfilter.store.traffic import Watched
from rankfilter.support.arrays import Floats, falls_short
from rankfilter.support.text import counted

NAMES = (
    "judge_failing",
    "nothing_delivered",
    "provider_failing",
    "provider_empty",
    "survival_fell",
    "scores_shifted",
    "model_changed",
    "new_domain",
)
RECENT, EARLIER = 10, 100  # how many runs are compared with how many before them
FEWEST = 5  # runs that a comparison needs on each side
_LAST_ASKS, _FAILURES = 5, 3  # something "keeps failing" at 3 of its last 5 tries
_USUALLY = 0.7  # the share of earlier answers with hits from which a provider's silence is unusual
_CALLERS = {"agent": "Agents", "api": "Python programs", "cli": "The command line", "batch": "Batches"}
_FAILURE_CAUSES = {
    "rate-limited": "It gets more searches than its plan allows.",
    "wrong key": "Its key has expired or was changed.",
    "out of credit": "Its account has no credit left.",
    "not set up": "It is chosen, but lacks its key or address.",
}

Tallied = Sequence[tuple[Run, Tally]]


@dataclass(frozen=True)
class Alert:
    """An Alert says what has changed, its likely cause, and which runs show it. Its name is one of NAMES."""

    name: str
    what: str
    cause: str
    runs: Sequence[Run]


def alerts(store: Store, watched: Sequence[Watched]) -> list[Alert]:
    """Return the alerts on these runs, which must be given latest first.

    The latest finished runs are compared with those before them.
    """
    tallied = [(each.run, each.tally) for each in watched if each.tally]
    cut = min(RECENT, max(len(tallied) // 2, 1))
    recent, earlier = tallied[:cut], tallied[cut : cut + EARLIER]
    return [
        *_judge_failing(store, tallied),
        *_nothing_delivered(store, watched),
        *_providers(watched),
        *_survival(recent, earlier),
        *_scores(store, tallied[:RECENT]),
        *_served_model(recent, earlier),
        *_new_domains(recent, earlier),
    ]


def _judge_failing(store: Store, tallied: Tallied) -> Iterator[Alert]:
    """Yield an alert for each judge in use that keeps failing.

    Only runs that really asked their judge count, those from the app too, so a cached score hides no failure.
    """
    asks: dict[str, list[tuple[Run, bool]]] = defaultdict(list)
    for run, tally in tallied[:EARLIER]:
        if tally.failed or tally.served:
            asks[run.policy.judge.model].append((run, tally.failed > sum(tally.served.values())))
    in_use = {run.policy.judge.model for run, _ in tallied[:RECENT]}
    for model in in_use & asks.keys():
        last = asks[model][:_LAST_ASKS]
        failed = [run for run, has_failed in last if has_failed]
        if len(failed) >= _FAILURES and any(has_failed for _, has_failed in last[:2]):
            causes = load(store, failed[0].id).findings.failed.values()
            yield Alert(
                "judge_failing",
                f"The judge, {model}, keeps failing: in {len(failed)} of the last {len(last)} runs "
                "that asked it.",
                next(iter(causes), "The latest of those runs has been judged since."),
                failed,
            )


def _nothing_delivered(store: Store, watched: Sequence[Watched]) -> Iterator[Alert]:
    """Yield an alert for each kind of caller that keeps getting no sources.

    The kinds are checked apart, since one that works would hide one that does not.
    """
    for origin, caller in _CALLERS.items():
        calls = (each for each in watched if each.run.origin == origin and each.run.status != "cancelled")
        last = list(islice(calls, _LAST_ASKS))
        empty = [each.run for each in last if _got_nothing(each)]
        if len(empty) >= _FAILURES and any(map(_got_nothing, last[:2])):
            yield Alert(
                "nothing_delivered",
                f"{caller} got nothing in {len(empty)} of the last {len(last)} calls.",
                _why_nothing(store, empty[0]),
                empty,
            )


def _got_nothing(each: Watched) -> bool:
    """Return True if a call gave its caller no source.

    A caller that asked only for new sources has its answer if any was kept, even if none was new.
    """
    kept = each.tally.survivors["decide"] if each.tally else 0
    if each.delivered is None or each.run.cut.only_new:
        return not kept
    return not each.delivered


def _why_nothing(store: Store, run: Run) -> str:
    if run.status != "done":
        return run.error or "The process was stopped while it worked."
    outcome = load(store, run.id).under()
    fates = ", ".join(f"{count:,} {cause.fate}" for cause, count in outcome.decisions.counts.items())
    return " ".join([f"In the latest: {fates or 'the sources gave no hits'}.", *all_warnings(outcome)[:2]])


def _providers(watched: Sequence[Watched]) -> Iterator[Alert]:
    """Yield an alert for each provider that keeps failing, or that has stopped returning hits."""
    asks: dict[str, list[tuple[Run, SourceReport]]] = defaultdict(list)
    for each in watched:
        for report in each.reports:
            asks[report.name].append((each.run, report))
    for name in dict.fromkeys(report.name for each in watched[:EARLIER] for report in each.reports):
        answers = asks[name]
        last = answers[:_LAST_ASKS]
        failed = [(run, report) for run, report in last if report.failed]
        if len(failed) >= _FAILURES and any(report.failed for _, report in last[:2]):
            latest = failed[0][1]
            yield Alert(
                "provider_failing",
                f"{name} keeps failing: {len(failed)} of the last {len(last)} times that it was asked.",
                _FAILURE_CAUSES.get(latest.state, "The service is down, or cannot be reached.")
                + f" Its last message: {latest.message}.",
                [run for run, _ in failed],
            )
        silent = [run for run, _ in takewhile(lambda ask: ask[1].state == "empty", answers)]
        before = [report.count > 0 for _, report in answers[len(silent) :]]
        # A caller's own hits, or one hard question, say nothing of a provider.
        searched = {run.question.id for run in silent if run.results}
        if len(searched) >= _FAILURES and len(before) >= _FAILURES and np.mean(before) >= _USUALLY:
            yield Alert(
                "provider_empty",
                f"{name} returned no hits the last {len(silent)} times, though it used to.",
                "Its index was emptied or renamed, its reply has changed, or it turns us away in silence.",
                silent,
            )


def _survival(recent: Tallied, earlier: Tallied) -> Iterator[Alert]:
    """Yield an alert if the share of candidates that pass the embedding threshold fell sharply."""

    def shares(runs: Tallied) -> Floats:
        survivors = (tally.survivors for _, tally in runs)
        return np.array([after["embed"] / after["rules"] for after in survivors if after["rules"]])

    now, before = shares(recent), shares(earlier)
    if min(len(now), len(before)) >= FEWEST and drift.fell_sharply(before, now):
        yield Alert(
            "survival_fell",
            f"Survival after embedding fell sharply: {np.median(now):.0%} in a typical recent run, "
            f"against {np.median(before):.0%} before.",
            _what_changed(recent, earlier),
            [run for run, _ in recent],
        )


def _what_changed(recent: Tallied, earlier: Tallied) -> str:
    """Return a sentence on the likeliest reason why fewer candidates pass the embedding threshold."""
    now, before = (Counter(run.policy for run, _ in runs).most_common(1)[0][0] for runs in (recent, earlier))
    if now.embedder != before.embedder:
        return f"The embedder changed to {now.embedder}, whose scores need their own threshold."
    if now.min_embedding > before.min_embedding:
        return f"The embedding needed was raised from {before.min_embedding:g} to {now.min_embedding:g}."
    asked = Counter(name for run, _ in recent for name in run.sources)
    known = {name for run, _ in earlier for name in run.sources}
    if new := [name for name, count in asked.items() if name not in known and count > len(recent) / 2]:
        return f"These runs use a new source, {new[0]}."
    return "The results are further from the questions: new topics, another language, or a provider's junk."


def _scores(store: Store, recent: Tallied) -> Iterator[Alert]:
    """Yield an alert if the scores under the commonest policy have shifted from those of its certificate."""
    for number, _ in Counter(run.policy_number for run, _ in recent).most_common(1):
        yield from _scores_under(store, number, recent)


def _scores_under(store: Store, number: int, recent: Tallied) -> Iterator[Alert]:
    policy = store.policies.get(number)
    alike = [(run, tally) for run, tally in recent if run.policy == policy]
    if len(alike) < FEWEST:
        return
    certificates = [each.issued for each in standing_for(store, number)]
    if not certificates:
        return
    sample = certificates[0].body.get("typical") or certificates[0].body["sample"]
    embedding, final = (
        np.array([item[name] for item in sample], dtype=float) for name in ("embedding", "score")
    )
    judged = final[~falls_short(embedding, policy.min_embedding)]
    comparisons = (
        (
            "Embedding scores",
            funnel.embedding_histogram(embedding),
            [tally.embedding for _, tally in alike],
            "The questions or the sources are unlike those that were audited.",
        ),
        (
            "The judge's scores",
            funnel.score_histogram(judged),
            [tally.judge for _, tally in alike],
            "The model behind the judge has changed, or it takes the new questions differently.",
        ),
    )
    for scores, audited, seen, cause in comparisons:
        if direction := drift.shift(np.array(audited), np.sum(seen, axis=0)):
            risk = "more junk may get in" if direction > 0 else "more keeps may be lost"
            yield Alert(
                "scores_shifted",
                f"{scores} are {'higher' if direction > 0 else 'lower'} than in the pool of certificate "
                f"{certificates[0].number}, so {risk} than it estimates.",
                cause,
                [run for run, _ in alike],
            )
            return


def _served_model(recent: Tallied, earlier: Tallied) -> Iterator[Alert]:
    """Yield an alert for each model that has begun to answer in the place of a judge's usual one."""
    usual: dict[str, set[str]] = defaultdict(set)
    new = defaultdict(list)
    for run, tally in earlier:
        usual[run.policy.judge.model].update(tally.served)
    for run, tally in recent:
        if known := usual[run.policy.judge.model]:
            for served in sorted(tally.served.keys() - known):
                new[run.policy.judge.model, served].append(run)
    for (asked, served), runs in new.items():
        fell_back = any(name in served for run in runs for name in run.policy.judge.fallback_models)
        if fell_back:
            cause = f"{asked} failed, and a fallback took over."
        else:
            cause = (
                f"The endpoint now has another model behind the name {asked}, which may score differently."
            )
        yield Alert(
            "model_changed",
            f"The served model changed: {served} judged in {counted(len(runs), 'recent run')}, "
            f"where it used to be {' or '.join(sorted(usual[asked]))}.",
            cause,
            runs,
        )


def _new_domains(recent: Tallied, earlier: Tallied) -> Iterator[Alert]:
    """Yield an alert for each domain that has suddenly taken a large share of what is kept."""
    recent = [(run, tally) for run, tally in recent if tally.survivors["read"]]
    earlier = [(run, tally) for run, tally in earlier if tally.survivors["read"]]
    if min(len(recent), len(earlier)) < FEWEST:
        return

    def shares(runs: Tallied, domain: str) -> Floats:
        return np.array([tally.kept_domains.get(domain, 0) / tally.survivors["read"] for _, tally in runs])

    for domain in sorted({domain for _, tally in recent for domain in tally.kept_domains} - {"", "doi.org"}):
        runs = [run for run, tally in recent if domain in tally.kept_domains]
        # One question asked again and again has its own best site.
        questions = {run.question.id for run in runs}
        if len(questions) >= 3 and drift.took_over(shares(earlier, domain), shares(recent, domain)):
            yield Alert(
                "new_domain",
                f"{domain} is taking over: it has {shares(recent, domain).mean():.0%} "
                "of what a recent run keeps, and had next to nothing before.",
                "A site that is written to rank well, or a provider's new favourite. "
                "If it is junk, block it from its row in Review.",
                runs,
            )
