"""Further search queries, written by the policy's LLM."""

from collections.abc import Sequence

from rankfilter.domain.identity import question_key
from rankfilter.domain.records import Run
from rankfilter.errors import RankfilterError
from rankfilter.llm import answers, prompt
from rankfilter.llm.chat import Ask
from rankfilter.llm.checked import ask_checked
from rankfilter.pipeline.job import Job
from rankfilter.pipeline.run_chat import open_chat
from rankfilter.sources.base import HitSource
from rankfilter.support.text import one_line
from rankfilter.support.threads import as_finished

MAX_QUERIES = 10
_MAX_CHARS = 300
_SCHEMA = answers.record(queries=answers.list_of(answers.TEXT))


def further_queries(job: Job, run: Run, sources: Sequence[HitSource], wanted: int) -> list[str]:
    """A failure leaves the question itself to search with, and a warning."""
    runs, question = job.workspace.store.runs, run.question

    def read(reply: str) -> list[str] | None:
        said = answers.field(reply, "queries") or next(answers.json_values(reply), None)
        texts = [one_line(text) for text in said if isinstance(text, str)] if isinstance(said, list) else []
        queries = {question_key(text): text for text in texts if len(text) <= _MAX_CHARS}
        return [text for key, text in queries.items() if key not in ("", question_key(question.text))][
            :wanted
        ] or None

    try:
        if not run.policy.judge.is_llm:
            raise RankfilterError("That needs an LLM as the judge; choose one in Settings.")
        if not any(source.searches for source in sources):
            raise RankfilterError("Files cannot be searched; choose a provider or a collection.")
        data = {"question": question.text, "criteria": question.criteria, "most_queries": wanted}
        ask = Ask(prompt("expand"), data, _SCHEMA, 100 + 40 * wanted)
        with open_chat(job.workspace, run.id, "expand", run.policy.judge) as chat:
            [(_, (queries, _))] = as_finished(
                [lambda: ask_checked(chat, ask, read)],
                1,
                lambda: job.progress("Writing further queries", 0, 0),
            )
    except RankfilterError as error:
        runs.warn(run.id, [f"No further queries were written. {error}"])
        return []
    runs.record_queries(run.id, queries)
    return queries
