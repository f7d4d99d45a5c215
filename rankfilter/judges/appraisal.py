"""From a passage's relevance to its score and reason: who publishes it, and what its wording gives away."""

import re
from dataclasses import dataclass
from functools import cached_property

from rankfilter.judge import Passage
from rankfilter.judges.cues import FINDINGS, Cue, cues
from rankfilter.judges.substance import Substance, substance, terms
from rankfilter.support.text import shorten

KEPT = 6  # by the default policy
_KINDS = {
    "official": (2, "Official site"),
    "academic": (2, "Academic source"),
    "reference": (1, "Reference work"),
    "news": (1, "News site"),
    "forum": (-2, "Forum"),
    "social": (-2, "Social post"),
    "shop": (-2, "Shop"),
    "press release": (-2, "Press release"),
}
_GOVERNMENT = re.compile(r"(^|\.)(gov|gob|gouv|govt|go|gv|gc)(\.|$)")
_CHEAP_ENDING = re.compile(
    r"\.(xyz|top|vip|click|icu|buzz|fun|live|today|site|online|club|win|bet|casino|biz|info|cc|su|lol|cfd|sbs)$"
)
_STRONG, _MOST = 4, 6  # points off for a strong cue, and for all cues


@dataclass(frozen=True)
class Appraisal:
    question: str
    passage: Passage

    @cached_property
    def substance(self) -> Substance:
        if not self.passage.snippet:  # then the title is all that it says, and may be a short answer
            return substance(self.question, "", self.passage.text)
        return substance(self.question, self.passage.title, self.passage.snippet)

    @cached_property
    def cues(self) -> list[Cue]:
        return cues(self.question, self.passage.title, self.passage.snippet)

    @property
    def findings(self) -> str:
        return next((cue.phrase for cue in self.cues if cue.sign == FINDINGS), "")

    @property
    def has_known_publisher(self) -> bool:
        return _KINDS.get(self.passage.kind, (0, ""))[0] > 0

    def verdict(self, relevance: int, remark: str = "") -> tuple[int, str]:
        """Nothing lifts a passage that is off the question."""
        points, publisher = _KINDS.get(self.passage.kind, (0, ""))
        if self.passage.kind == "official" and _GOVERNMENT.search(self.passage.site):
            publisher = "Government site"
        score, said = relevance, [remark]
        if relevance >= KEPT:
            score += points + bool(self.findings)
            said += [publisher, self.findings and f"{FINDINGS}: '{self.findings}'"]
            if self.passage.kind in ("forum", "social"):  # they rank lower, and are not dropped for that
                score = max(score, KEPT)
        penalty, faults = self._faults
        score = max(score - penalty, KEPT * (penalty < 2 and score >= KEPT))  # a doubt alone drops nothing
        best = self.substance.best_sentence
        reason = " ".join(
            [*(f"{each}." for each in (*faults, *said) if each), best and f"“{shorten(best, 240)}”"]
        )
        return min(max(score, 0), 10), reason.strip() or "Judged by its title alone."

    @cached_property
    def _faults(self) -> tuple[int, list[str]]:
        """The first weak cue is free, since any text may have one."""
        found = [cue for cue in self.cues if cue.sign != FINDINGS]
        if self.has_known_publisher or self.passage.kind == "forum":  # they may quote, or talk of the trade
            found = [cue for cue in found if cue.strong]
            penalty = max(_STRONG * (len(found) - 1), bool(found))
        else:  # a text without an address is from the user's own files, where a chatty tone means little
            found = [cue for cue in found if cue.strong or self.passage.site] + self._cues_of_the_site()
            penalty = _STRONG * sum(cue.strong for cue in found) + max(
                sum(not cue.strong for cue in found) - 1, 0
            )
        said = [
            f"{sign}: "
            + ", ".join([f"'{cue.phrase}'" for cue in dict.fromkeys(found) if cue.sign == sign][:3])
            for sign in dict.fromkeys(cue.sign for cue in found if penalty)
        ]
        if self.substance.stuffed:
            penalty, said = penalty + _STRONG, ["Stuffed with the question's words", *said]
        return min(penalty, _MOST), said

    def _cues_of_the_site(self) -> list[Cue]:
        passage, found = self.passage, []
        if passage.kind != "unknown" or not passage.site:
            return []
        if ending := _CHEAP_ENDING.search(passage.site):
            found.append(Cue("An ending that spam favours", ending[0], False))
        if name := self._own_name():
            found += [Cue("Promotes itself", name, False)] * 2
        return found

    def _own_name(self) -> str:
        """A seller's text names the brand that its address has. So does an institute's, beside findings."""
        if self.findings:
            return ""
        names = re.findall(r"\b[A-Z][A-Za-z]{4,}", self.passage.snippet[:1_500])
        own = (name for name in names if self.passage.site.startswith(name.lower()))
        return next((name for name in own if set(terms(name)) - self.substance.asked), "")
