"""Asking for one checked answer, once more if the first is unusable, and never twice for the same."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from rankfilter.errors import RankfilterError
from rankfilter.llm import prompt
from rankfilter.llm.chat import Ask, Chat
from rankfilter.support.text import digest

Answer = TypeVar("Answer")

UNUSABLE = "The model gave no usable {}, even when asked again; retry, or choose another model."


def stricter(ask: Ask) -> Ask:
    return replace(
        ask, system=f"{ask.system}\n\n{prompt('stricter')}", reply_tokens=ask.reply_tokens * 3 // 2
    )


def ask_checked(chat: Chat, ask: Ask, read: Callable[[str], Answer | None]) -> tuple[Answer, str]:
    """With the model that served it."""
    key = digest(chat.identity, ask.system, ask.user)
    if (known := chat.caches.recall(key)) and (answer := read(known[0])) is not None:
        return answer, known[1]
    for attempt in (ask, stricter(ask)):
        reply = chat.ask(attempt)
        if (answer := read(reply.text)) is not None:
            chat.caches.remember(key, [reply.text, reply.model])
            return answer, reply.model
    raise RankfilterError(UNUSABLE.format("answer"))
