"""An act reaches as far as the user meant: this call, this question, or all of them."""

import json

import pytest

import rankfilter
from rankfilter import RankfilterError
from rankfilter.audits import applying
from rankfilter.decisions.context import build_result
from rankfilter.decisions.snapshot import load
from rankfilter.domain.policy import Policy
from rankfilter.exchange.importing import import_file
from rankfilter.exchange.labelled import Columns, read_labelled
from rankfilter.judges.llm import LlmJudge
from rankfilter.review import blocking, history, policies, questions
from rankfilter.sources.demo import demo_questions
from rankfilter.sources.files import read_path
from rankfilter.support.progress import silent
from rankfilter.workspace.sign_in import Person
from tests.support import LLM_JUDGE, QUESTION, bee_hits, label, labelled_rows, rows

ADMIN, MEMBER = Person("first", True), Person("second", False)
OTHER = "What is honey made of?"
HITS = bee_hits(6, [9, 8, 7, 6, 5, 4].__getitem__)
PAPERS = [hit | {"doi": f"10.1234/{hit['id']}"} for hit in HITS]


@pytest.fixture(autouse=True)
def store(workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    return workspace.store


def kept(question=QUESTION, hits=HITS, **options):
    return rankfilter.run(question, hits=hits, **options).count


def shown(store, run_id):
    return build_result(store, load(store, run_id).under())


def save(store, run_id, for_all=False, by=ADMIN, **changes):
    run = store.runs.get(run_id)
    policies.save(store, run, run.reviewed_policy.changed(**changes), by, for_all=for_all)


def audit_everything(workspace, cli, is_keep):
    """Starts an audit, labels it blind, and gives the certificate."""
    cli("calibrate")
    store = workspace.store
    for _, candidate, _ in store.candidates.by_ids(store.audits.order(store.audits.all()[0].pool_id)):
        label(workspace, candidate, "keep" if is_keep(candidate) else "drop", origin="audit")
    return json.loads(cli("calibrate", "--apply").stdout)


def test_a_strictness_applies_at_once_and_later_to_its_question_alone(store):
    assert kept() == 4
    save(store, 1, min_score=8)
    assert (shown(store, 1).count, kept(), kept(no_store=True), kept(OTHER)) == (2, 2, 2, 4)
    policies.go_back(store, store.runs.get(1), ADMIN)
    assert (shown(store, 1).count, kept()) == (4, 4)


def test_a_question_goes_on_following_the_shared_policy_in_all_else(store):
    kept()
    save(store, 1, min_score=8, rules={"blocked_domains": ["hive2.example"]})
    policies.activate(store, LLM_JUDGE.blocking("hive0.example"), ADMIN)
    assert [source.id for source in rankfilter.run(QUESTION, hits=HITS).sources] == ["h1"]


def test_what_was_saved_for_one_question_can_then_be_used_for_all(store):
    kept()
    save(store, 1, min_score=8)
    save(store, 1, for_all=True)
    assert (kept(OTHER), store.policies.of_question(1)) == (2, {})


def test_papers_are_only_ranked_and_keep_the_users_rules(store):
    assert kept(hits=PAPERS) == 6
    policies.activate(store, LLM_JUDGE.changed(rules={"blocked_kinds": ["academic"]}), ADMIN)
    assert kept(hits=PAPERS) == 0


@pytest.mark.parametrize(("min_score", "count"), [(8, 2), (6, 4)])
@pytest.mark.parametrize("for_all", [False, True])
def test_a_strictness_on_papers_holds_in_their_next_run_and_changes_nothing_else(
    store, for_all, min_score, count
):
    kept(hits=PAPERS)
    save(store, 1, for_all, min_score=min_score)
    assert kept(hits=PAPERS) == count
    assert store.policies.active()[1] == (LLM_JUDGE.changed(min_score=min_score) if for_all else LLM_JUDGE)


def test_a_scholarly_provider_and_a_scholarly_collection_are_only_ranked(store, services, cli, write):
    cli("index", "papers", write("papers.jsonl", PAPERS))
    for provider, min_score in (("openalex", 0), ("papers", 0), ("wikipedia", 6)):
        assert store.runs.get(rankfilter.run(QUESTION, providers=provider).run).policy.min_score == min_score


def test_a_named_policy_is_for_that_call(store, write):
    kept()
    save(store, 1, min_score=8)
    assert (kept(policy=write("p.toml", LLM_JUDGE.changed(min_score=5).to_toml())), kept()) == (5, 2)


@pytest.mark.parametrize(("for_all", "elsewhere"), [(False, 4), (True, 2)])
def test_a_block_reaches_as_far_as_was_chosen_and_undo_lifts_it(workspace, store, for_all, elsewhere):
    kept()
    outcome = load(store, 1).under()
    blocking.block(
        workspace,
        outcome,
        "hive0.example",
        blocking.effect(workspace.store, outcome, "hive0.example"),
        ADMIN,
        for_all=for_all,
    )
    assert (shown(store, 1).count, kept(), kept(OTHER)) == (2, 2, elsewhere)
    [action] = store.actions.stack("run 1", "first", "done", 9)
    history.take(store, "undo", action.uid, 0, ADMIN)
    assert (shown(store, 1).count, kept(), kept(OTHER)) == (4, 4, 4)


def test_a_member_changes_no_policy(store):
    kept()
    with pytest.raises(RankfilterError, match="admin"):
        save(store, 1, by=MEMBER, min_score=8)
    with pytest.raises(RankfilterError, match="admin"):
        policies.go_back(store, store.runs.get(1), MEMBER)


def test_a_pool_certificate_filters_its_results_at_once_and_no_other_question(workspace, store, cli):
    kept()
    assert audit_everything(workspace, cli, lambda c: c.title[-1] in "01234")["certified"]
    assert (shown(store, 1).count, shown(store, 1).calibration) == (5, "certified")
    assert rankfilter.run(QUESTION, hits=HITS).calibration == "certified"
    assert (kept(OTHER), store.policies.active()[1]) == (4, LLM_JUDGE)


def test_applying_a_certificate_judges_what_the_budget_had_left(workspace, store, cli):
    assert kept(hits=bee_hits(130)) == 100
    audit_everything(workspace, cli, lambda _: True)
    assert shown(store, 1).calibration == "certified" and shown(store, 1).count > 115


def test_after_an_update_of_the_judge_certifying_again_takes_no_new_label(workspace, store, cli, monkeypatch):
    kept()
    audit_everything(workspace, cli, lambda c: c.title[-1] in "012")
    before, labels = shown(store, 1), store.labels.last_id()
    monkeypatch.setattr(LlmJudge, "version", "next")
    result = rankfilter.run(QUESTION, hits=HITS)
    assert result.calibration == "estimated" and "another version of the judge" in result.warnings[0]
    assert shown(store, 1).context(candidates=True) == before.context(candidates=True)

    assert json.loads(cli("calibrate", "--apply").stdout)["certificate"] == 2
    assert "already" in cli("calibrate", "--apply").stderr, "applying it again makes no further run"
    assert rankfilter.run(QUESTION, hits=HITS).calibration == "certified"
    assert store.labels.last_id() == labels
    assert applying.is_applied(store, store.audits.certificates(1)[0], [store.runs.get(1)])


def test_the_demo_leaves_no_trace_on_real_questions(workspace, store, cli):
    policies.activate(store, Policy(), ADMIN)
    question = demo_questions()[0]
    demo = rankfilter.run(question, providers="demo", criteria="Trials only")
    label(workspace, store.candidates.of_run(demo.run)[0], "drop")
    audit_everything(workspace, cli, lambda c: len(c.title) % 2)

    real = store.runs.get(rankfilter.run(question, hits=HITS).run)
    assert (real.policy, real.question.criteria, real.lesson) == (Policy(), "", None)
    assert not load(store, real.id).novelty.is_repeat
    assert "needs at most 6 more labels" in json.loads(cli("calibrate").stdout)["missing"]
    with pytest.raises(RankfilterError, match="demo"):
        questions.link(store, real.question.id, 1, ADMIN)


def test_a_calls_criteria_are_for_that_call_unless_the_question_has_none(store, llm):
    for criteria in ("Trials only", "Reviews only", "", None):
        kept(criteria=criteria)
        assert store.questions.find(QUESTION).criteria == "Trials only"
    assert [run.question.criteria for run in store.runs.all()][::-1] == [
        "Trials only",
        "Reviews only",
        "",
        "Trials only",
    ]
    assert [request.message["criteria"]["c1"] for request in llm.requests] == ["Trials only", "Reviews only"]


def test_a_member_cannot_change_criteria_by_editing_linking_or_unlinking(store):
    kept(criteria="Trials only")
    kept(OTHER, criteria="Anything")
    questions.check_criteria(None, "Trials only", MEMBER)
    with pytest.raises(RankfilterError, match="admin"):
        questions.check_criteria(store.questions.get(1), "Anything", MEMBER)
    with pytest.raises(RankfilterError, match="admin"):
        questions.link(store, 1, 2, MEMBER)
    questions.link(store, 2, 1, ADMIN)
    with pytest.raises(RankfilterError, match="admin"):
        questions.unlink(store, 2, 1, MEMBER)


def test_only_an_admin_imports_labels_for_others(workspace, write):
    def import_as(person, **more):
        path = write("a.jsonl", [row | more for row in labelled_rows(2)])
        import_file(workspace, read_labelled(read_path(path), Columns()), silent, by=person)
        return {name for (name,) in rows(workspace, "SELECT reviewer FROM labels")}

    with pytest.raises(RankfilterError, match="Only an admin can import"):
        import_as(MEMBER, reviewer="first")
    assert import_as(MEMBER) == {"second"}
    assert import_as(ADMIN, reviewer="third") == {"second", "third"}
