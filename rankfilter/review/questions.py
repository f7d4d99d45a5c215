"""Changing a question's criteria and links. Both decide what everyone who asks it gets."""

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
    if by.is_admin:
        return
    if store.questions.get(old_id).criteria != store.questions.get(new_id).criteria:
        raise RankfilterError("That would change a question's criteria, which only an admin can do.")
    if store.policies.of_question(old_id) != store.policies.of_question(new_id):
        raise RankfilterError("That would change a question's policy, which only an admin can do.")
