"""Finding judges through their entry point, and checking what they answer."""

from collections.abc import Sequence
from numbers import Real

from rankfilter.domain.kinds import kind_of, lists_digest
from rankfilter.domain.policy import PLUGIN, JudgeChoice
from rankfilter.domain.records import Candidate, JudgeKey, Judgment
from rankfilter.errors import RankfilterError
from rankfilter.judge import Judge, Passage
from rankfilter.judges.task import WorkspaceTask
from rankfilter.support.installed import entries, is_built_in
from rankfilter.support.text import digest, one_line, shorten

GROUP = "rankfilter.judges"
MAX_REASON_CHARS = 1_000


def plugins() -> list[str]:
    """Return the names of the installed plugin judges, as a policy writes them."""
    return [PLUGIN + name for name, entry in entries(GROUP).items() if not is_built_in(entry)]


def judge_key(choice: JudgeChoice) -> JudgeKey:
    """Return the key under which this judge's scores are stored. It changes whenever they would."""
    if choice.second:
        return JudgeKey(
            choice.model, digest(judge_key(choice.first), judge_key(choice.second), choice.instructions)
        )
    if not choice.entry_point:
        return JudgeKey(choice.model, "")
    try:
        version = str(entries(GROUP)[choice.entry_point].load().version)
    except Exception:  # asking this judge will fail too, and say why
        version = ""
    return JudgeKey(choice.model, digest(version, choice.instructions, lists_digest()))


def create(task: WorkspaceTask) -> Judge:
    """Load the task's judge from its entry point, and return an instance for the task."""
    choice = task.choice
    if choice.model.startswith(PLUGIN) and choice.model not in plugins():
        installed = plugins()
        others = f", or use {' or '.join(installed)}" if installed else ""
        raise RankfilterError(f"There is no judge {choice.model}; install its package{others}.")
    try:
        judge: Judge = entries(GROUP)[choice.entry_point].load()(task)
    except Exception as error:
        raise _failure(choice.model, error) from error
    return judge


def passage(task: WorkspaceTask, candidate: Candidate) -> Passage:
    """Return a candidate as a judge sees it."""
    # The stored kind is ignored: the current lists of sites decide it, as they would in a new run.
    kind = kind_of(candidate._replace(kind=None), task.choice.kinds)
    return Passage(
        title=candidate.title,
        snippet=candidate.snippet,
        url=candidate.url,
        site=candidate.domain,
        date=candidate.date,
        kind=kind,
    )


def ask(judge: Judge, passages: Sequence[Passage]) -> list[Judgment]:
    """Have the judge score the passages, and return its answers as checked judgments."""
    model = judge.task.model
    try:
        answers = list(judge.judge(passages))
    except Exception as error:
        raise _failure(model, error) from error
    if len(answers) != len(passages):  # there is no telling which answer belongs to which passage
        raise RankfilterError(f"The judge {model} must give one answer for each passage; correct it.")
    return [_checked(answer, f"{model} {judge.version}") for answer in answers]


def _failure(model: str, error: Exception) -> RankfilterError:
    """Return the error to show for an exception that a judge raised."""
    if isinstance(error, RankfilterError):
        return RankfilterError(str(error))
    return RankfilterError(f"The judge {model} raised {type(error).__name__}; correct its code.")


def _checked(answer: object, name: str) -> Judgment:
    """Turn a judge's answer into a Judgment. An invalid answer gives one with no score, which says why."""
    match answer:
        case Judgment():
            return answer
        case (Real() as score, str(reason)) if score in range(11) and not isinstance(score, bool):
            return Judgment(int(float(score)), shorten(one_line(reason), MAX_REASON_CHARS), name)
    return Judgment(None, f"The judge {name} must give a whole score from 0 to 10, and a reason; correct it.")
