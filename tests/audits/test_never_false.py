"""A seeded walk through a real workspace. A second, plain account of the evidence checks each promise."""

import json
import random
from collections import Counter
from contextlib import suppress

import pytest

import rankfilter
from rankfilter.audits import audit, certify
from rankfilter.decisions import audit_state, evidence
from rankfilter.decisions.decide import decide
from rankfilter.decisions.pool import Pool
from rankfilter.domain.promises import Terms
from rankfilter.exchange.importing import import_file
from rankfilter.exchange.labelled import Columns, read_labelled
from rankfilter.review import pruning
from rankfilter.review.correcting import correct_cell
from rankfilter.sources.files import read_file
from rankfilter.support.progress import silent
from tests.support import LLM_JUDGE, QUESTION, bee_hits, label, rows

QUESTIONS, NOTES, STEPS = 12, 5, 22
TERMS = [Terms(promise, 0.6, 0.75, 3) for promise in ("pool", "future", "enough")]


class Walk:
    """A document is its question's number and its title; a text adds the snippet and the criteria."""

    def __init__(self, workspace, seed):
        self.workspace, self.store, self.chance = workspace, workspace.store, random.Random(seed)
        with self.store.transaction() as db:
            db.execute("UPDATE workspace SET uid = ?", [str(seed)])
        self.store.uid = str(seed)
        self.store.policies.activate(LLM_JUDGE.changed(learning={"lesson": "latest"}), "first")
        self.edition, self.seen = Counter(), Counter()
        self.blind = {}  # text: its label and edit
        self.labelled, self.used = set(), set()  # documents; the latter taught the lesson, or compared judges
        self.samples = {}  # a judge and rules: the documents that were labelled for them
        self.certificates = []
        for number in range(QUESTIONS):
            self.ask(number, "It has wax" if number % 2 else None)

    @property
    def policy(self):
        return self.store.policies.active()[1]

    def ask(self, number, criteria=None):
        hits = [
            hit
            | {"snippet": hit["snippet"] + " Yes." * self.edition[number] + " It lacks wax today." * (n == 1)}
            for n, hit in enumerate(bee_hits(NOTES, lambda note: (3 * note + number) % 10))
        ]
        return rankfilter.run(f"{QUESTION} Part {number}", hits=hits, criteria=criteria)

    def text(self, item):
        run, candidate = item.run, item.candidate
        return int(run.question.text.split()[-1]), candidate.title, candidate.snippet, run.question.criteria

    def pool(self):
        return Pool.of_runs(self.store, self.store.runs.all())

    def some_question(self):
        drawn = [text[0] for each in self.certificates[-1:] for text in each["evidence"]]
        return self.chance.choice(drawn or range(QUESTIONS))

    def certify(self):
        terms, setup = self.chance.choice(TERMS), (self.policy.judge, self.policy.rules)
        if self.policy.learning.lesson == "latest":
            self.used |= self.labelled
        tainted = self.used.union(
            *(
                sample
                for other, sample in self.samples.items()
                if setup not in self.samples
                # A sample shows nothing that its rules dropped, so it cannot have chosen looser ones.
                and (other[0] != setup[0] or other[1].min_snippet_chars < setup[1].min_snippet_chars)
            )
        )
        with suppress(audit.Missing):
            started = audit.start(
                self.workspace, audit.plan(self.store, self.pool(), self.policy, terms), "first", silent
            )
            pool = audit_state.frozen_pool(self.store, started)
            while (state := audit_state.progress(self.store, started, pool)).due:
                item = pool.items[state.due[0]]
                value = self.chance.choice(["keep", "keep", "drop", "unsure"])
                self.blind[self.text(item)] = (
                    value,
                    item,
                    label(self.workspace, item.candidate, value, "auditor", origin="audit"),
                )
            issued = certify.certify(self.workspace, state, silent)
            sample = [self.text(pool.items[index]) for index in state.counted]
            assert tainted.isdisjoint(text[:2] for text in sample)
            if terms.by_question:
                assert {len(places) for places in pool.run_places.values()} == {NOTES}, "whole lists"
                assert {text[0] for text in tainted}.isdisjoint(text[0] for text in sample)
            if terms.promise == "pool":  # the cuts are all that it may lose, to scores and criteria together
                policy = self.store.policies.get(issued.policy_number)
                lost = ~decide(pool.at(state.draws).scores(self.workspace, policy), policy).keep
                assert lost.sum() < state.cuts
            self.samples.setdefault(setup, set()).update(text[:2] for text in sample if not state.census)
            self.certificates.append(
                {
                    "policy": issued.policy_number,
                    "promise": terms.promise,
                    "evidence": {text: self.blind[text][0] for text in sample},
                    "pool": set(map(self.text, pool.items)),
                }
            )
            self.store.policies.activate(self.store.policies.get(issued.policy_number), "first")

    def undo(self):
        if texts := [
            text for each in self.certificates[-1:] for text in each["evidence"] if text in self.blind
        ]:
            _, item, edit = self.blind.pop(self.chance.choice(texts))
            label(self.workspace, item.candidate, "", "auditor", origin="audit", undoes=edit.uid)

    def teach(self):
        item = self.chance.choice(self.pool().items)
        label(self.workspace, item.candidate, self.chance.choice(["keep", "drop"]), "reviewer")
        self.labelled.add(self.text(item)[:2])

    def follow_the_labels(self):
        self.store.policies.activate(self.policy.changed(learning={"lesson": "latest"}), "first")

    def change_criteria(self):
        asked = self.store.questions.find(f"{QUESTION} Part {self.some_question()}")
        self.store.questions.edit(
            asked.id, asked.text, f"{asked.criteria}\nIt has {len(asked.criteria)} of wax".strip()
        )

    def correct(self):
        if items := [item for item in self.pool().items if item.run.question.criteria]:
            item, value = self.chance.choice(items), self.chance.choice(["met", "not met"])
            column = item.run.question.columns[0]
            correct_cell(
                self.store, str(self.chance.random()), item.candidate.id, column.key, value, "reviewer"
            )

    def change_text(self):
        self.edition[self.some_question()] += 1

    def change_rules(self):
        self.store.policies.activate(
            self.policy.changed(rules={"min_snippet_chars": self.chance.choice([30, 41, 42])}), "first"
        )

    def change_judge(self):
        pool, _ = evidence.for_comparing(self.store, self.pool(), [])
        evidence.give_up(self.store, pool)
        self.used.update(self.text(item)[:2] for item in pool.items)
        self.store.policies.activate(
            self.policy.changed(judge={"rubric": self.chance.choice("ABC")}), "first"
        )

    def import_references(self):
        number = self.some_question()
        rows = [
            hit | {"question": f"{QUESTION} Part {number}", "label": n % 2}
            for n, hit in enumerate(bee_hits(NOTES + 2)[NOTES:])
        ]
        file = read_file("references.jsonl", "\n".join(map(json.dumps, rows)).encode())
        import_file(self.workspace, read_labelled(file, Columns()), silent, reviewer="librarian")
        self.labelled |= {(number, row["title"]) for row in rows}

    def link(self):
        numbers = (self.some_question(), self.some_question())
        self.store.questions.link(*(self.store.questions.find(f"{QUESTION} Part {n}").id for n in numbers))

    def prune(self):
        pruning.prune(self.store, 0)
        for number in range(QUESTIONS):
            self.ask(number)

    def check(self, number):
        result = self.ask(number)
        self.seen[result.promise or result.calibration] += 1
        assert (result.calibration == "certified") == bool(result.promise)
        if result.promise:
            own = Pool.of_runs(self.store, [self.store.runs.get(result.run)]).items
            undecided = {c.title for c in result.candidates if not c.why.startswith("labelled")}
            texts = {self.text(item) for item in own if item.candidate.title in undecided}
            assert any(self.holds(each, result, texts) for each in self.certificates)

    def holds(self, certificate, result, texts):
        evidence = certificate["evidence"]
        is_sure = certificate["promise"] == "enough"
        numbers = {text[0] for text in evidence}
        families = {self.store.questions.find(f"{QUESTION} Part {number}").id for number in numbers}
        return (
            (certificate["policy"], certificate["promise"]) == (result.policy, result.promise)
            and all(
                text in self.blind
                and (
                    self.blind[text][0] == value
                    or (not is_sure and "drop" not in (value, self.blind[text][0]))
                )
                for text, value in evidence.items()
            )
            and (texts <= certificate["pool"] if result.promise == "pool" else len(families) == len(numbers))
        )


@pytest.mark.parametrize("seed", range(3))
def test_certified_never_appears_without_untainted_evidence_for_that_policy_and_input(workspace, llm, seed):
    walk = Walk(workspace, seed)
    changes = [
        *(walk.undo, walk.teach, walk.follow_the_labels, walk.change_criteria, walk.change_text),
        *(walk.change_rules, walk.change_judge, walk.link, walk.prune, walk.correct, walk.import_references),
    ]
    for step in range(STEPS):
        if step % len(changes) == 0:
            walk.chance.shuffle(changes)
        for action in [walk.certify] * (step % 2 == 0) + [changes[step % len(changes)]]:
            action()
            walk.check(walk.some_question())
            walk.check(QUESTIONS + step)
    assert len(walk.seen) >= 4, walk.seen
    assert rows(workspace, "SELECT count(*) FROM certificates")[0][0] >= 3
