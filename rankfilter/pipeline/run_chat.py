"""A run's LLM, with every request counted against the run."""

from contextlib import closing
from functools import partial

from rankfilter.domain.policy import JudgeChoice
from rankfilter.llm.chat import Chat
from rankfilter.llm.endpoints import endpoint_of
from rankfilter.workspace import Workspace


def open_chat(workspace: Workspace, run_id: int, stage: str, judge: JudgeChoice) -> closing[Chat]:
    store = workspace.store
    return closing(
        Chat(
            endpoint_of(workspace), judge.models, store.caches, partial(store.runs.count_usage, run_id, stage)
        )
    )
