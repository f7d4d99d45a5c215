"""Further search queries: written by the policy's LLM, or made of the kept sources' words."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from rankfilter.decisions import causes
from rankfilter.decisions.snapshot import Outcome
from rankfilter.domain.identity import question_key
from rankfilter.domain.records import Run
from rankfilter.errors import RankfilterError
from rankfilter.judges.substance import terms
from rankfilter.llm import answers, prompt
from rankfilter.llm.chat import Ask, ask_checked
from rankfilter.pipeline.job import Job, open_chat
from rankfilter.sources.base import HitSource
from rankfilter.support.arrays import Mask
from rankfilter.support.progress import Progress
from rankfilter.support.queries import keywords
from rankfilter.support.text import one_line, shorten
from rankfilter.support.threads import as_finished
from rankfilter.workspace import Workspace

MAX_QUERIES = 10
NEEDS_AN_LLM = "That needs an LLM as the judge; choose one in Settings."
CANNOT_SEARCH = "Files cannot be searched; choose a provider or a collection."

_MAX_CHARS = 300
_SCHEMA = answers.record(queries=answers.list_of(answers.TEXT))
_SHOWN, _SHOWN_CHARS = 10, 400  # the sources that an LLM sees
_BEST_KEPT, _MOST_COMPARED = 10, 200
_ADDED_WORDS, _QUESTION_WORDS = 3, 8
# An address, an operator such as site:, or a "bang". Each would let a page's text choose where a search goes.
_STEERING = re.compile(r"\S*(?:\w:\S|www\.|\w\.[a-z]{2,}/)\S*|(?<!\S)[!:\\]\S+", re.IGNORECASE)


def further_queries(job: Job, run: Run, sources: Sequence[HitSource], wanted: int) -> list[str]:
    """Have the LLM write further queries for a run's first search, and store and return them.

    If that fails, the run gets a warning and no further queries, and the search goes ahead without them.
    """
    runs = job.workspace.store.runs
    try:
        if not run.policy.judge.is_llm:
            raise RankfilterError(NEEDS_AN_LLM)
        if not any(source.takes_queries for source in sources):
            raise RankfilterError(CANNOT_SEARCH)
        queries = _written(job.workspace, run, run.searches.given, {}, wanted, job.progress)
        if not queries:
            raise RankfilterError("The model wrote none that was not asked already.")
    except RankfilterError as error:
        runs.warn(run.id, [f"No further queries were written. {error}"])
        return []
    runs.record_queries(run.id, queries)
    return queries


def written_after(workspace: Workspace, outcome: Outcome, wanted: int, progress: Progress) -> list[str]:
    """Have the LLM write queries for what the sources found so far leave open, as the labels now stand."""
    findings = outcome.findings

    def described(among: Mask) -> list[dict[str, str]]:
        shown = []
        for index in _labelled_first(outcome, among)[:_SHOWN]:
            candidate, page = findings.candidates[index], findings.page(index)
            said = page.extract if page.found_quotes else candidate.snippet
            entry = {"title": shorten(candidate.title, 200), "says": shorten(said, _SHOWN_CHARS)}
            if note := outcome.standings.notes(index):
                entry["reviewer_note"] = shorten(note, 200)
            shown.append(entry)
        return shown

    asked = _asked(outcome)
    so_far = {
        "asked": asked,
        "kept": described(outcome.uncut.keep),
        "rejected": described(outcome.uncut.by(causes.LABELLED_DROP)),
    }
    return _written(workspace, outcome.run, asked, so_far, wanted, progress)


def from_words(outcome: Outcome, wanted: int) -> list[str]:
    """Return queries of the question's key words, each with a few words that set the kept sources apart.

    If reviewers kept any sources, only those count as kept. No model is called. On real passages such queries
    found no more than reading further results did, so they serve only to let the demo show its rounds
    offline.
    """
    question, candidates = outcome.run.question.text, outcome.findings.candidates
    kept = _labelled_first(outcome, outcome.uncut.by(causes.LABELLED_KEEP))[:_MOST_COMPARED]
    kept = kept or _labelled_first(outcome, outcome.uncut.keep)[:_BEST_KEPT]
    others = _labelled_first(outcome, outcome.uncut.drop)[:_MOST_COMPARED]
    in_kept, in_others = (
        Counter(word for index in some for word in keywords(candidates[index].text[:2_000]))
        for some in (kept, others)
    )

    def weight(word: str) -> float:
        odds_kept = (in_kept[word] + 0.5) / (len(kept) - in_kept[word] + 0.5)
        odds_others = (in_others[word] + 0.5) / (len(others) - in_others[word] + 0.5)
        return in_kept[word] * math.log(odds_kept / odds_others)

    used = set(terms(" ".join([question, *_asked(outcome)])))
    words = []
    for word in sorted(in_kept, key=weight, reverse=True):
        stems = set(terms(word))
        is_shared = in_kept[word] >= min(2, len(kept))
        if word.isalpha() and len(word) > 3 and is_shared and weight(word) > 0 and stems - used:
            words.append(word)
            used |= stems
    subject = keywords(question)[:_QUESTION_WORDS]
    starts = range(0, min(len(words), wanted * _ADDED_WORDS), _ADDED_WORDS)
    return [" ".join([*subject, *words[start : start + _ADDED_WORDS]]) for start in starts]


def _asked(outcome: Outcome) -> list[str]:
    return list(dict.fromkeys(query for run in outcome.runs for query in run.other_queries))


def _labelled_first(outcome: Outcome, among: Mask) -> list[int]:
    """Return the indexes in `among`, best first, with those that a label decided before the rest."""
    best, labelled = outcome.findings.best_first, outcome.uncut.at("labels")
    return [*best[(among & labelled)[best]].tolist(), *best[(among & ~labelled)[best]].tolist()]


def _written(
    workspace: Workspace,
    run: Run,
    asked: Iterable[str],
    so_far: Mapping[str, object],
    wanted: int,
    progress: Progress,
) -> list[str]:
    """Ask the LLM for queries, and return those that were not asked already.

    Addresses and operators are removed, so the reply can choose the words to search for and nothing else.
    """
    question = run.question

    def read(reply: str) -> list[str] | None:
        said = answers.field(reply, "queries")
        if said is None:
            said = next(answers.json_values(reply), None)
        if not isinstance(said, list):
            return None
        texts = [text for text in said if isinstance(text, str) and len(text) <= _MAX_CHARS]
        return texts if texts or not said else None

    data = {"question": question.text, "criteria": question.criteria, **so_far, "most_queries": wanted}
    instructions = f"{prompt('expand')}\n\n{prompt('further')}" if so_far else prompt("expand")
    ask = Ask(instructions, data, _SCHEMA, 100 + 40 * wanted)
    with open_chat(workspace, run.id, "expand", run.policy.judge) as chat:
        [(_, (texts, _))] = as_finished(
            [lambda: ask_checked(chat, ask, read)], 1, lambda: progress("Writing further queries", 0, 0)
        )
    known = {"", question_key(question.text), *map(question_key, asked)}
    queries = {question_key(query): query for text in texts if (query := one_line(_STEERING.sub(" ", text)))}
    return [query for key, query in queries.items() if key not in known][:wanted]
