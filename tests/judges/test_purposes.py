"""Floors for each purpose, on texts that were written for these tests. They show mechanisms, not rates."""

import json
from datetime import date, timedelta

import pytest

import rankfilter
from rankfilter.domain.purposes import purpose_of
from tests.support import LLM_JUDGE

QUESTION = "Does coffee raise blood pressure?"
HITS = [
    {
        "id": "blog",
        "title": "Coffee and your blood pressure",
        "snippet": "Yes, coffee raises blood pressure for about three hours after a cup.",
        "url": "https://morning-cup.example/pressure",
    },
    {
        "id": "study",
        "title": "Habitual caffeine intake and incident hypertension",
        "snippet": "In a cohort of 4,210 adults, systolic readings rose by 2 mmHg with heavy caffeine use.",
        "url": "https://pubmed.ncbi.nlm.nih.gov/1",
    },
    {
        "id": "seller",
        "title": "Gentle decaf beans",
        "snippet": "Coffee that is kind to your blood pressure. Order now, with 20% off your first bag.",
        "url": "https://beans.example/decaf",
    },
    {"id": "elsewhere", "title": "Winter tyres", "snippet": "Soft rubber grips better on ice."},
]


def kept(question, hits, **options):
    return [source.id for source in rankfilter.run(question, hits=hits, **options).sources]


@pytest.mark.parametrize(
    ("question", "purpose"),
    [
        (QUESTION, "evidence"),
        ("What is the evidence on homework in primary school?", "evidence"),
        ("effects of shift work on memory", "evidence"),
        ("How does a zip work?", "answers"),
        ("Can I work abroad on a student visa?", "answers"),
        ("TypeError: list indices must be integers", "answers"),
        ("东京有多少人口", "answers"),
    ],
)
def test_the_question_tells_its_purpose(question, purpose):
    assert purpose_of(question) == purpose


def test_for_evidence_the_study_leads_and_for_answers_what_answers():
    assert kept(QUESTION, HITS) == kept(QUESTION, HITS, purpose="evidence") == ["study", "blog"]
    assert kept(QUESTION, HITS, purpose="answers")[0] == "blog"
    assert rankfilter.run(QUESTION, hits=HITS).purpose == "evidence", "a call's purpose was for that call"


def test_the_purpose_is_an_option_of_the_command_and_a_wrong_one_is_refused(cli, write):
    done = cli("run", QUESTION, "--from", write("hits.jsonl", HITS), "--purpose", "answers")
    assert json.loads(done.stdout)["purpose"] == "answers"
    with pytest.raises(rankfilter.RankfilterError, match="purpose"):
        rankfilter.run(QUESTION, hits=HITS, purpose="fun")


def test_a_question_about_buying_never_counts_selling_against_a_page():
    result = rankfilter.run("Where can I buy decaf coffee beans?", hits=HITS)
    assert (result.sources[0].id, result.sources[0].flags) == ("seller", ())


def test_a_question_about_the_latest_favours_the_newest_of_what_answers():
    def report(days, text):
        published = str(date.today() - timedelta(days))
        return {"id": days, "snippet": text, "url": f"https://paper.example/{days}", "date": published}

    hits = [
        report(400, "The Harbour Bridge closure will last all winter, the council says in its report."),
        report(1, "One lane of the Harbour Bridge reopened this morning after repairs."),
        report(0, "Soft rubber grips better on ice."),
    ]
    assert kept("What is the latest on the Harbour Bridge closure?", hits) == ["1", "400"]
    assert kept("How long will the Harbour Bridge closure last?", hits) == ["400", "1"]


def test_an_llm_is_told_the_purpose(llm, workspace):
    workspace.store.policies.activate(LLM_JUDGE, "first")
    for purpose in ("answers", "evidence"):
        rankfilter.run(QUESTION, hits=HITS[:1], purpose=purpose)
    assert [request.message["purpose"] for request in llm.requests] == ["answers", "evidence"]


RETRACTED = {
    "medline.nbib": "PMID- 7\nTI  - {title}\nAB  - {text}\nPT  - Retracted Publication\n",
    "copy.ris": "TY  - JOUR\nTI  - {title}\nAB  - {text} More.\nDO  - 10.1000/a\nER  - \n"
    "TY  - JOUR\nTI  - RETRACTED: {title}\nDO  - 10.1000/a\nER  - \n",
    "openalex.csv": 'title,abstract,is_retracted\n{title},"{text}",True\n',
    "science.txt": "FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nTI {title}\nAB {text}\n"
    "DT Article; Retracted Publication\nER\n\nEF\n",
}


@pytest.mark.parametrize("name", RETRACTED)
def test_a_retracted_paper_is_flagged_and_ranks_last(name, write, cli):
    file = write(name, RETRACTED[name].format(title="Coffee and hypertension", text=HITS[0]["snippet"]))
    result = rankfilter.run(QUESTION, hits=HITS[1:2], files=file)
    assert [source.flags for source in result.sources] == [(), ("retracted",)]
    assert "retracted" in cli("brief", "--format", "md").stdout.lower()
