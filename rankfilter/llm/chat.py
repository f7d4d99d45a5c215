"""Getting one answer: stepping down what the endpoint refuses, retrying, falling back, and counting."""

import json
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, nullcontext
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import TYPE_CHECKING, TypeVar

from rankfilter.domain.records import Usage
from rankfilter.errors import RankfilterError
from rankfilter.llm import failures, prompt, tokens
from rankfilter.llm.dialect import Dialect
from rankfilter.llm.endpoints import Endpoint
from rankfilter.llm.failures import (
    BadParameter,
    EndpointClosed,
    ModelFailed,
    Overflow,
    Passing,
    RateLimited,
    RequestRefused,
    TimedOut,
)
from rankfilter.llm.pace import pace_of
from rankfilter.store.caches import Caches
from rankfilter.support.network import Again, retry
from rankfilter.support.text import digest

if TYPE_CHECKING:
    from rankfilter.llm.wire import Completion, Wire

PAUSES = (0.5, 2.0, 8.0)  # seconds before each retry, where the endpoint names none
_LONGEST_PAUSE = 120
# A server that cuts a prompt leaves half its window or more; no tokenizer gets this many characters a token.
_SMALLEST_CUT_PROMPT, _MOST_CHARS_A_TOKEN = 1_000, 7


Answer = TypeVar("Answer")

UNUSABLE = "The model gave no usable {}, even when asked again; retry, or choose another model."


@dataclass(frozen=True)
class Ask:
    """An Ask is one request to a model: instructions, data, and the schema and token limit of the reply."""

    system: str  # the same for many requests, and first, so that gateways can cache it
    data: Mapping[str, object]  # sent as JSON, in which no text can end its own entry and pose as another
    schema: Mapping[str, object]
    reply_tokens: int

    @property
    def user(self) -> str:
        """Return the user message, which is the data as JSON."""
        return json.dumps(self.data, ensure_ascii=False)


@dataclass(frozen=True)
class Reply:
    text: str
    model: str  # the one that served it
    blank: bool = False  # a proper reply without a word, as some servers give when the prompt is too long


class Chat:
    """A Chat sends the requests of one stage of a run, from any number of threads.

    It tries its models in order. Once the endpoint has failed, it sends nothing more.
    """

    def __init__(
        self, endpoint: Endpoint, models: Sequence[str], caches: Caches, count: Callable[[Usage], None]
    ) -> None:
        self.endpoint = endpoint
        self.identity = (endpoint.identity, *models)
        self.caches = caches
        self._models = models
        self._count = count
        self._pace = pace_of(endpoint.base_url, endpoint.concurrency)
        self._stopped = ""
        self._asking = 0
        self._failed: dict[str, str] = {}
        self._has_answered: set[str] = set()
        self._stepping_down = threading.Lock()
        self._wire: Wire | None = None
        self._connecting = threading.Lock()

    def close(self) -> None:
        """Refuse further requests, and close the connections once those under way have finished."""
        self._stop("The run was stopped before this was asked.")
        self._count_asking(0)

    def ask(self, ask: Ask, *, divisible: bool = False) -> Reply:
        """Return the reply of the first model that answers.

        If the request is `divisible`, a refusal is raised at once, so that the caller can split it: perhaps
        only a part of it needs a fallback model.
        """
        self._count_asking(1)
        try:
            return self._ask_any(ask, divisible)
        finally:
            self._count_asking(-1)

    def _stop(self, cause: str) -> None:
        """Make every waiting and later request fail, with the first cause that was given."""
        self._stopped = self._stopped or cause
        self._pace.wake()

    def _count_asking(self, change: int) -> None:
        """Change the count of requests under way, and close the connections if stopped and none is left.

        Closing waits for the last request, since a reply that is on its way is paid for, and will be cached.
        """
        with self._connecting:
            self._asking += change
            if self._stopped and not self._asking and self._wire:
                self._wire.close()

    def _ask_any(self, ask: Ask, divisible: bool) -> Reply:
        """Try each model that has not failed, in order, and return the first reply."""
        refusal = None
        for model in self._models:
            try:
                if model not in self._failed:
                    return self._ask_model(model, ask)
            except ModelFailed as error:
                self._failed.setdefault(model, str(error))
            except RequestRefused as error:
                if divisible or isinstance(error, Overflow):
                    raise
                refusal = refusal or error
            except EndpointClosed as error:
                self._stop(str(error))
                raise
        raise refusal or RankfilterError(self._failed[self._models[0]])

    def dialect(self, model: str) -> Dialect:
        """Return the dialect that this model is known to accept, or else the default one."""
        return Dialect(**self.caches.recall(self._dialect_key(model)) or {})

    def remember(self, model: str, dialect: Dialect) -> None:
        """Store the dialect that this model accepts, for later requests and runs."""
        self.caches.remember_setup(self._dialect_key(model), asdict(dialect))

    def _dialect_key(self, model: str) -> str:
        """Return the cache key of a model's dialect. It changes each month, since servers gain features."""
        return digest("dialect 2", self.endpoint.identity, model, date.today().strftime("%Y-%m"))

    def _ask_model(self, model: str, ask: Ask) -> Reply:
        """Return one model's reply, adapting the dialect after a refusal or a reply cut short."""
        known = dialect = self.dialect(model)
        outcome = self._request(model, ask, dialect)
        if isinstance(outcome, Dialect):
            outcome, dialect = self._step_down(model, ask, outcome)
        while outcome.cut_short and (roomier := dialect.roomier()):
            if self._most_tokens(ask, roomier) == self._most_tokens(ask, dialect):
                break
            outcome, dialect = self._step_down(model, ask, roomier)
        self._has_answered.add(model)
        if dialect != known:
            self.remember(model, dialect)
        if outcome.refusal:
            raise RequestRefused(f"{model} refused to answer ({outcome.refusal}); try another model.")
        prompt_tokens = outcome.tokens[0] if outcome.tokens else 0
        fewest_possible = len(ask.system + ask.user) / _MOST_CHARS_A_TOKEN
        if _SMALLEST_CUT_PROMPT <= prompt_tokens < fewest_possible:  # the server silently cut the prompt
            raise failures.overflow(model)
        blank = bool(outcome.model) and not outcome.text.strip()
        return Reply(outcome.text, outcome.model or model, blank=blank)

    def _step_down(self, model: str, ask: Ask, dialect: Dialect) -> tuple["Completion", Dialect]:
        """Try ever plainer requests, and return the completion with the dialect that got it.

        Until the model has answered once, the threads take turns at this.
        """
        with nullcontext() if model in self._has_answered else self._stepping_down:
            try:
                while isinstance(outcome := self._request(model, ask, dialect), Dialect):
                    dialect = outcome
            except BadParameter:
                if model not in self._has_answered:
                    self._check_that_it_answers(model, ask, dialect)
                raise
            self._has_answered.add(model)
            return outcome, dialect

    def _check_that_it_answers(self, model: str, ask: Ask, dialect: Dialect) -> None:
        """Send the request with its data emptied, and mark the model as failed if that is refused too.

        Every other request would then be refused as well.
        """
        nothing = {name: [] if isinstance(value, list) else "" for name, value in ask.data.items()}
        try:
            self._request(model, replace(ask, data=nothing), dialect)
        except BadParameter as error:
            self._failed[model] = failures.refuses_everything(self.endpoint, model, error)
            raise ModelFailed(self._failed[model]) from None
        self._has_answered.add(model)

    def _most_tokens(self, ask: Ask, dialect: Dialect) -> int:
        """Return the token limit for a reply.

        The room for thinking stays within the context, or some endpoints would refuse the request.
        """
        free = self.endpoint.context_tokens - tokens.at_most(ask.system + ask.user) - ask.reply_tokens
        return ask.reply_tokens + max(0, min(dialect.thinking_tokens, free))

    def _request(self, model: str, ask: Ask, dialect: Dialect) -> "Completion | Dialect":
        """Send a request, retrying transient failures.

        Return the completion, or the dialect to try instead.
        """

        def attempt() -> "Completion | Dialect":
            turn.enter_context(self._pace.turn(lambda: self._stopped))
            if model in self._failed:
                raise ModelFailed(self._failed[model])
            return self._exchange(model, ask, dialect)

        def wait(seconds: float, error: Exception) -> None:
            self._pace.back_off(seconds, crowded=isinstance(error, RateLimited | TimedOut))
            turn.close()  # only after backing off, or the next request would not wait

        with ExitStack() as turn:
            return retry(attempt, PAUSES, wait)

    def _exchange(self, model: str, ask: Ask, dialect: Dialect) -> "Completion | Dialect":
        """Send a request once, and count its usage. Return the completion, or the dialect to try instead.

        Raise `Again` if the same request may succeed later.
        """
        from rankfilter.llm.wire import Completion, Wire, read_completion

        with self._connecting:
            wire = self._wire = self._wire or Wire(self.endpoint)
        temperature = self.endpoint.temperature_for(model)
        parameters = dialect.parameters(ask.schema, self._most_tokens(ask, dialect), temperature)
        if self.endpoint.reasoning_effort:
            parameters["reasoning_effort"] = self.endpoint.reasoning_effort
        try:
            response = wire.complete(model, ask.system, ask.user, parameters)
        except Passing as lost:
            self._count(Usage(requests=1, unreported=1))  # it may have been served, and charged
            raise Again(lost, most=1 if isinstance(lost, TimedOut) else None) from None
        if response.status == 200:
            completion = read_completion(response.body) or Completion()
            self._count(replace(self._usage(model, completion), fallbacks=int(model != self._models[0])))
            return completion
        self._count(Usage(requests=1))
        error = failures.classify(self.endpoint, model, response.status, response.body, response.retry_after)
        pause, said = response.retry_after, response.body.lower()
        if isinstance(error, BadParameter) and (other := dialect.blamed(said) or dialect.plainer()):
            return other
        if response.status in (500, 501) and "response_format" in said and (other := dialect.blamed(said)):
            return other
        if not isinstance(error, Passing):
            raise error
        if pause and pause > _LONGEST_PAUSE:
            raise ModelFailed(
                f"The endpoint {self.endpoint.base_url} asks to wait {pause:.0f} s; try again after that."
            )
        raise Again(error, pause)

    def _usage(self, model: str, completion: "Completion") -> Usage:
        if completion.tokens is None:
            return Usage(requests=1, unreported=1)
        prompt, reply, cached = completion.tokens
        priced_as = completion.model if completion.model in self.endpoint.prices else model
        cost = self.endpoint.cost(priced_as, prompt, reply)
        return Usage(1, prompt, reply, cached, cost=cost or 0.0, unpriced=int(cost is None))


def stricter(ask: Ask) -> Ask:
    """Return the request with a reminder of the reply's form, and half as much room again for the reply."""
    return replace(
        ask, system=f"{ask.system}\n\n{prompt('stricter')}", reply_tokens=ask.reply_tokens * 3 // 2
    )


def ask_checked(chat: Chat, ask: Ask, read: Callable[[str], Answer | None]) -> tuple[Answer, str]:
    """Ask the LLM, and retry once if `read` rejects the reply. Return the answer and the model's name.

    `read` rejects a reply by returning None. A reply that it accepts is cached.
    """
    key = digest(chat.identity, ask.system, ask.user)
    if known := chat.caches.recall(key):
        text, model = known
        if (answer := read(text)) is not None:
            return answer, model
    for attempt in (ask, stricter(ask)):
        reply = chat.ask(attempt)
        if (answer := read(reply.text)) is not None:
            chat.caches.remember(key, [reply.text, reply.model])
            return answer, reply.model
    raise RankfilterError(UNUSABLE.format("answer"))
