"""What one page says on the question, by an LLM or, without one, by its best passages."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from rankfilter.domain import quotes
from rankfilter.domain.records import Question, Quote, Reading
from rankfilter.errors import RankfilterError
from rankfilter.judges.substance import best_sentence
from rankfilter.llm import answers, cells, prompt, tokens
from rankfilter.llm.answers import TEXT, list_of, record
from rankfilter.llm.chat import Ask, Chat, ask_checked
from rankfilter.llm.failures import Overflow
from rankfilter.reading.fetch import PageError
from rankfilter.reading.links import as_markdown, with_links
from rankfilter.support import passages
from rankfilter.support.passages import Similarities, Span
from rankfilter.support.text import one_line, shorten, tidy

MAX_CHARS = 20_000
_MIN_CHARS = 700
_BEST_PASSAGES = 3
_MAX_QUOTES, _MAX_LINKS = 8, 10
_EXTRACT_TOKENS = 600
_OTHER_TOKENS = 1_300  # the instructions, and the longest reply
_USEFUL = record(reason=TEXT, useful={"type": "string", "enum": ["yes", "no"]})


@dataclass(frozen=True)
class Reader:
    """This reads pages for one question, with an LLM if it has a `chat`."""

    question: Question
    page_at: Callable[[str], Reading]  # gives a page's text, or raises a PageError
    similarities: Similarities
    chat: Chat | None

    def read(self, url: str, query: str) -> tuple[Reading, str]:
        """Return what the page says and, if no LLM has judged it, its best passages for a judge to score."""
        try:
            page = self.page_at(url)
        except PageError as error:
            return Reading(problem=str(error)), ""
        ranked = cache(lambda: passages.best_first(page.text, self.similarities))
        try:
            if self.chat is None:
                return self._best_passages(page, sorted(ranked()[:_BEST_PASSAGES]))
            return _with_its_links(self._ask(self.chat, page, query or self.question.text, ranked)), ""
        except RankfilterError as error:
            # Without an LLM, it is the model for the page's language that could not be had.
            problem = str(error) if self.chat is None else f"the LLM failed: {error}"
            return replace(page, problem=problem.rstrip(".")), ""

    def _best_passages(self, page: Reading, spans: list[Span]) -> tuple[Reading, str]:
        """Return a reading made of these passages, and their plain text.

        The passages are the extract, and each one's best sentence is a quote.
        """
        texts = [page.text[start:end] for start, end in spans]
        found = []
        for (start, _), text in zip(spans, texts, strict=True):
            sentence = best_sentence(self.question.text, text)
            if not sentence or sentence not in text:
                sentence = text
            found.append(Quote(sentence, start + text.index(sentence)))
        extract = passages.GAP.join(with_links(page.text, page.links, *span) for span in spans)
        return replace(page, extract=extract, quotes=tuple(found)), "\n".join(texts)

    def _ask(self, chat: Chat, reading: Reading, query: str, ranked: Callable[[], list[Span]]) -> Reading:
        """Ask the LLM whether the page is useful and, if it is, for an extract, quotes and fields.

        A long page is shown as its best passages. If the model's context overflows, half as much is shown.
        """
        text, question = reading.text, self.question
        wanted = cells.request(question.fields)
        cell_tokens = cells.ROOM_EACH * len(question.fields)
        room = (
            chat.endpoint.context_tokens
            - _OTHER_TOKENS
            - cell_tokens
            - tokens.at_most(f"{question.text} {query} {wanted}")
        )
        limit = max(min(MAX_CHARS, len(text), room * len(text) // tokens.at_most(text)), _MIN_CHARS)
        while True:
            shown = text if len(text) <= limit else passages.excerpt(text, ranked(), limit)
            try:
                data = {"question": question.text, "text": shown}
                (useful, reason), model = ask_checked(
                    chat, Ask(prompt("useful"), data, _USEFUL, 150), _verdict
                )
                reading = replace(
                    reading,
                    useful=useful,
                    reason=answers.without_invented_urls(reason, text),
                    served_by=model,
                )
                if not useful:
                    return reading
                ask = Ask(
                    "\n\n".join(map(prompt, ("extract", *wanted))),
                    {"question": question.text, "query": query, **wanted, "text": shown},
                    record(quotes=list_of(TEXT), extract=TEXT, **cells.schema(question.fields)),
                    _EXTRACT_TOKENS + cell_tokens,
                )
                (extract, said, fields), model = ask_checked(chat, ask, _notes)
                extract = answers.without_invented_urls(extract, text)
                return replace(
                    reading,
                    extract=extract,
                    quotes=quotes.check(text, said),
                    served_by=model,
                    cells=cells.read({"fields": fields}, question.fields, text),
                )
            except Overflow:
                if (limit := limit // 2) < _MIN_CHARS:
                    raise


def _with_its_links(reading: Reading) -> Reading:
    """Add the links in the quoted sentences to an LLM's extract. They come from the page alone."""
    spans = [(each.start, each.start + len(each.text)) for each in reading.quotes if each.start is not None]
    quoted = [
        link for link in reading.links if any(start < link.end and link.start < end for start, end in spans)
    ]
    if not quoted:
        return reading
    listed = ", ".join(as_markdown(reading.text, link) for link in quoted[:_MAX_LINKS])
    return replace(reading, extract=f"{reading.extract}\nLinks: {listed}")


def _verdict(reply: str) -> tuple[bool, str] | None:
    """Return whether the reply calls the page useful, and its reason, or None if it gives no verdict."""
    said, reason = answers.field(reply, "useful"), answers.field(reply, "reason")
    # Only the bare word counts: "No model is loaded" is not a verdict.
    word = re.fullmatch(
        r"\W*(yes|true|no|false)\W*", str(answers.after_thinking(reply) if said is None else said).lower()
    )
    if word is None:
        return None
    is_useful = word[1] in ("yes", "true")
    return is_useful, shorten(one_line(reason), 500) if isinstance(reason, str) else ""


def _notes(reply: str) -> tuple[str, list[str], object] | None:
    """Return the reply's extract, quotes and fields, or None if it lacks an extract or a list of quotes."""
    extract, said = answers.field(reply, "extract"), answers.field(reply, "quotes")
    if isinstance(extract, str) and extract.strip() and isinstance(said, list):
        texts = [quote for quote in said if isinstance(quote, str)]
        return shorten(tidy(extract), 4_000), texts[:_MAX_QUOTES], answers.field(reply, "fields")
    return None
