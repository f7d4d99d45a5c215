"""Changing a question's criteria and links. Both decide what everyone who asks it gets."""

from dataclasses import dataclass, field
from typing import Any

from rankfilter.decisions.choosing import choose_policy
from rankfilter.domain.columns import Column
from rankfilter.domain.policy import QUESTION_RULES, Policy, Rules
from rankfilter.domain.records import Question
from rankfilter.errors import RankfilterError
from rankfilter.pipeline.run import checked_criteria
from rankfilter.store import Store
from rankfilter.workspace.sign_in import Person


def check_criteria(question: Question | None, criteria: str, by: Person) -> None:
    """Refuse a member's change to the criteria of a question that exists."""
    if not by.is_admin and question and question.criteria != checked_criteria(criteria):
        raise RankfilterError("Only an admin can change a question's criteria; ask one of them.")


def link(store: Store, question_id: int, to_id: int, by: Person) -> None:
    """Make one question another wording of another, whose criteria and policy it then has."""
    with store.transaction():
        if store.questions.get(question_id).demo != store.questions.get(to_id).demo:
            raise RankfilterError("The demo's questions cannot be linked with real ones.")
        _check_same_terms(store, question_id, to_id, by)
        store.questions.link(question_id, to_id)


def unlink(store: Store, question_id: int, from_id: int, by: Person) -> None:
    """Make a wording a question of its own again, with the criteria and policy that it had."""
    with store.transaction():
        _check_same_terms(store, from_id, question_id, by)
        store.questions.unlink(question_id)


def _check_same_terms(store: Store, old_id: int, new_id: int, by: Person) -> None:
    """Refuse a member's move from one question to another that has other criteria or another policy."""
    if by.is_admin:
        return
    if store.questions.get(old_id).criteria != store.questions.get(new_id).criteria:
        raise RankfilterError("That would change a question's criteria, which only an admin can do.")
    if store.policies.of_question(old_id) != store.policies.of_question(new_id):
        raise RankfilterError("That would change a question's policy, which only an admin can do.")


@dataclass(frozen=True)
class Wanted:
    """A Wanted is what a question asks of its sources: criteria, fields and rules."""

    criteria: str = ""
    fields: tuple[Column, ...] = ()
    rules: Rules = field(default_factory=Rules)  # of which only the dates, sites and query count

    @property
    def rule_values(self) -> dict[str, Any]:
        return self.rules.model_dump(include=set(QUESTION_RULES))

    @classmethod
    def of(cls, question: Question, policy: Policy) -> "Wanted":
        rules = Rules.checked(policy.rules.model_dump(include=set(QUESTION_RULES)))
        return cls(question.criteria, question.fields, rules)


def wanted_by(store: Store, question: Question | None) -> Wanted:
    """Return what a question asks now. One that is not stored yet has only the shared policy's rules."""
    return Wanted.of(question or Question(0, ""), choose_policy(store, question.id if question else None))


def check_wanted(store: Store, question: Question | None, wanted: Wanted, by: Person) -> None:
    """Refuse a member's change to what an existing question asks."""
    if not by.is_admin and question and wanted != wanted_by(store, question):
        raise RankfilterError("Only an admin can change a question's criteria; ask one of them.")


def save_wanted(store: Store, question_id: int, wanted: Wanted, by: Person) -> None:
    """Give a question its criteria, fields and rules, for its later runs."""
    with store.transaction():
        store.questions.set_columns(question_id, wanted.criteria, wanted.fields)
        before, shared = store.policies.of_question(question_id), store.policies.active()[1].rules
        own = dict(before)
        for name, value in wanted.rule_values.items():
            own.pop(f"rules.{name}", None)
            if value != getattr(shared, name):
                own[f"rules.{name}"] = value
        if own != before:
            store.policies.set_for_question(question_id, own, by.name)
