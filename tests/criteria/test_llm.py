"""Criteria and fields, checked by an LLM."""

import csv
import io
import json

import docx
import pytest

import rankfilter
from rankfilter.audits import audit, certify
from rankfilter.decisions import audit_state, criteria
from rankfilter.decisions.pool import Pool
from rankfilter.decisions.snapshot import load
from rankfilter.domain.promises import Terms
from rankfilter.errors import RankfilterError
from rankfilter.review import history, pruning
from rankfilter.review.correcting import correct_cell
from rankfilter.support.progress import silent
from rankfilter.tools import Tools
from rankfilter.workspace.sign_in import Person
from tests.criteria.support import CRITERIA, FIELDS, POLLEN, WAX, hives, verdicts
from tests.fake_llm import usual_answer
from tests.fake_site import BEES, article
from tests.support import LLM_JUDGE, QUESTION, label


@pytest.fixture(autouse=True)
def judged(workspace, llm):
    workspace.store.policies.activate(LLM_JUDGE, "first")


def run(hits=None, **options):
    return rankfilter.run(QUESTION, hits=hits or hives(), **{"criteria": CRITERIA} | options)


def kept(result):
    return sorted(source.id for source in result.sources)


def test_each_line_gets_a_verdict_with_its_quote_and_what_is_not_met_drops(cli, write):
    options = ("--criteria", CRITERIA, "--field", "weight=of the harvest", "--all")
    context = json.loads(cli("run", QUESTION, "--from", write("h.jsonl", hives()), *options).stdout)
    assert context["criteria"] == [{"text": WAX, "checked_by": "llm"}, {"text": POLLEN, "checked_by": "llm"}]
    found = {each["id"]: each for each in context["candidates"]}
    assert [each["id"] for each in context["sources"]] in (["h0", "h3"], ["h3", "h0"])
    assert found["h3"]["criteria"] == [
        {"verdict": "met", "quote": "It has wax in store."},
        {"verdict": "unclear", "quote": None},
    ]
    assert found["h1"]["why"] == f"“{WAX}” is not met: “It lacks wax this year.”"
    assert found["h0"]["fields"] == {"weight": {"value": "12 kg", "quote": "Its weight is 12 kg."}}
    assert found["h3"]["fields"] == {"weight": None}
    by_tool = Tools().filter(QUESTION, hives(), criteria=CRITERIA, fields=FIELDS)
    assert [each["criteria"] for each in by_tool["sources"]] == [
        each["criteria"] for each in context["sources"]
    ]


def test_five_criteria_cost_no_more_requests_than_none(llm, workspace):
    workspace.save_settings(workspace.settings().changed(llm={"context_tokens": 32_000}))
    rankfilter.run(f"{QUESTION} Plainly", hits=hives(45))
    without = len(llm.requests)
    run(hives(45), criteria="\n".join(f"The hive has {word}" for word in "abcde"))
    assert len(llm.requests) - without == without == 3


def test_editing_one_criterion_checks_only_that_one_and_keeps_the_scores(llm):
    first = run()
    llm.requests.clear()
    assert verdicts(run()) == verdicts(first) and not llm.requests
    llm.rule = lambda request: json.dumps(usual_answer(request.message)).replace('"score": 7', '"score": 1')
    edited = run(criteria=f"{WAX}\nThe hive has a queen")
    assert [list(request.message["criteria"].values()) for request in llm.requests] == [
        ["The hive has a queen"]
    ]
    assert verdicts(edited)["h1"] == ["not met", "unclear"] and kept(edited) == ["h0", "h3"]


@pytest.mark.parametrize(
    ("said", "verdict", "requests"),
    [
        ({"verdict": "not met", "quote": "The hive was never given wax."}, "unclear", 1),
        ({"verdict": "not met", "quote": ""}, "unclear", 1),
        ({"verdict": "met", "quote": "wax"}, "unclear", 1),
        ({"verdict": "Not_Met", "quote": "it has  WAX in store"}, "not met", 1),
        ({"verdict": "perhaps", "quote": "It has wax in store."}, None, 2),
        ("not met", None, 2),
    ],
)
def test_only_a_true_quote_makes_a_verdict_and_a_bad_cell_costs_no_score(llm, said, verdict, requests):
    entry = {"id": 0, "reason": "Fine.", "score": 8, "criteria": {"c1": said}}
    llm.rule = lambda _: json.dumps({"judgments": [entry]})
    result = run(hives(1), criteria=WAX)
    assert (verdicts(result), len(llm.requests)) == ({"h0": [verdict]}, requests)
    assert result.count == (verdict != "not met")
    assert any("not checked" in warning for warning in result.warnings) == (verdict is None)


def test_a_value_whose_number_is_not_in_its_quote_is_no_value(llm):
    llm.rule = lambda request: json.dumps(usual_answer(request.message)).replace('"12 kg"', '"21 kg"')
    assert run(hives(1), fields=FIELDS).sources[0].fields == {"weight": None}


def test_a_page_that_is_read_fills_a_field(site):
    hit = site.hit("/a", article(BEES, "The harvest was taken in August. Its weight is 30 kg."))
    assert run([hit], fields=FIELDS).sources[0].fields == {"weight": None}
    assert run([hit], fields=FIELDS, read=True).sources[0].fields["weight"].value == "30 kg"


@pytest.mark.parametrize("fields", [{"": "x"}, {"a": "", "A": ""}, {"a": 1}, ["a"], {"a" * 61: ""}])
def test_bad_fields_are_refused(fields):
    with pytest.raises(RankfilterError, match="field"):
        run(fields=fields)


def test_a_correction_decides_lasts_and_can_be_undone_and_redone(workspace):
    store, person = workspace.store, Person("first", True)
    run()
    ids = [candidate.id for candidate in store.candidates.of_run(1)]
    for _ in range(2):  # as a browser may send it
        correct_cell(store, "a", ids[1], f"criterion: {WAX}", "met", "first")
    correct_cell(store, "b", ids[3], f"criterion: {POLLEN}", "not met", "first")
    later = run()
    assert kept(later) == ["h0", "h1"]
    whys = {each.id: each.why for each in later.candidates}
    assert "a reviewer overruled" in whys["h1"] and whys["h3"].startswith(
        f"“{POLLEN}” is not met, says first"
    )
    assert load(store, 1).under().unaided.keep.tolist() == [True, False, False, True]

    for step, turn, wanted in (("undo", 0, []), ("redo", 0, ["h1"]), ("undo", 1, [])):
        assert history.take(store, step, "a", turn, person)
        assert kept(run()) == ["h0", *wanted]
    pruning.prune(store, 0)
    assert kept(run()) == ["h0"]
    with pytest.raises(RankfilterError, match="met, not met or unclear"):
        correct_cell(store, "c", ids[0], f"criterion: {WAX}", "yes", "first")


def test_each_criterion_shows_what_it_alone_removes_and_how_often_it_was_overruled(workspace):
    store = workspace.store
    run(hives(12))
    candidates = store.candidates.of_run(1)

    def figures():
        return [(each.removes_alone, each.overruled) for each in criteria.counts(load(store, 1).under())]

    assert figures() == [(3, 0), (0, 0)]
    label(workspace, candidates[1], "keep")
    correct_cell(store, "a", candidates[2].id, f"criterion: {WAX}", "unclear", "first")
    label(workspace, candidates[0], "drop", drop_reason=f"not met: {POLLEN}")
    assert figures() == [(2, 2), (1, 1)]


def test_they_reach_the_export_the_brief_and_prisma(workspace, cli, tmp_path):
    run(hives(8), fields=FIELDS)
    candidates = workspace.store.candidates.of_run(1)
    correct_cell(workspace.store, "a", candidates[3].id, "field: weight", "=9 | kg", "first")
    correct_cell(workspace.store, "b", candidates[7].id, f"criterion: {POLLEN}", "not met", "first")
    label(workspace, candidates[4], "drop", drop_reason=f"not met: {POLLEN}")

    rows = {row["id"]: row for row in csv.DictReader(io.StringIO(cli("export", "--format", "csv").stdout))}
    assert rows["h1"][f"criterion: {WAX}"] == "not met"
    assert rows["h1"][f"criterion: {WAX} (quote)"] == "It lacks wax this year."
    assert (rows["h0"]["field: weight"], rows["h3"]["field: weight"]) == ("12 kg", "'=9 | kg")
    for format_ in ("csv", "ris", "xlsx", "jsonl"):
        cli("export", "--format", format_, "--output", file := tmp_path / f"all.{format_}")
        assert cli("import", file, "--workspace", tmp_path / format_).exit_code == 0

    brief = cli("brief", "--format", "md").stdout
    assert "| Source | C1 | C2 | weight |" in brief and "| met | met | 12 kg |" in brief
    assert "| met | unclear | \\=9 \\| kg (reviewer) |" in brief and "Its weight is 12 kg." in brief
    assert "<td>12 kg</td>" in cli("brief", "--format", "html").stdout
    cli("brief", "--format", "docx", "--output", tmp_path / "b.docx")
    [table] = docx.Document(tmp_path / "b.docx").tables
    assert [cell.text for cell in table.rows[0].cells] == ["Source", "C1", "C2", "weight"]

    flow = cli("prisma", "--format", "csv").stdout
    assert f"automation tools,not met: {WAX},4" in flow and f"Records excluded,not met: {POLLEN},2" in flow


@pytest.mark.parametrize("reviewers_agree", [True, False])
def test_a_certificate_lets_criteria_drop_only_as_far_as_the_audit_allows(workspace, reviewers_agree):
    store, hits = workspace.store, hives(60)
    run(hits)
    terms = Terms("pool", 0.9, 0.95, 61)
    pool = Pool.of_runs(store, store.runs.all())
    started = audit.start(workspace, audit.plan(store, pool, LLM_JUDGE, terms), "first", silent)
    wanted = {hit["title"] for hit in hits if not (reviewers_agree and "lacks" in hit["snippet"])}
    for item in pool.items:
        label(
            workspace,
            item.candidate,
            "keep" if item.candidate.title in wanted else "drop",
            "other",
            origin="audit",
        )
    state = audit_state.progress(store, started, audit_state.frozen_pool(store, started))
    policy = store.policies.get(certify.certify(workspace, state, silent).policy_number)
    assert policy.drop_unmet == reviewers_agree
    unaided = load(store, 1).under(policy).unaided.keep
    passed = {item.candidate.title for item, keep in zip(pool.items, unaided, strict=True) if keep}
    assert passed <= wanted and len(passed) >= 0.9 * len(wanted)


def test_a_fixture_records_what_criteria_drop_and_notices_when_they_stop(workspace, cli, write, tmp_path):
    run()
    for number, candidate in enumerate(workspace.store.candidates.of_run(1)):
        label(workspace, candidate, "keep" if number in (0, 3) else "drop")
    cli("fixture", tmp_path / "f")
    for options in ((), ("--rescore",)):
        assert "passed, with 0 decisions changed" in cli("check", tmp_path / "f", *options).stdout
    lax = write("p.toml", LLM_JUDGE.changed(drop_unmet=False).to_toml())
    assert "FAILED, with 2 decisions changed" in cli("check", tmp_path / "f", "--policy", lax).stdout
