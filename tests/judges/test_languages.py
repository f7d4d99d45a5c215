"""Floors for other languages, on texts that were written for these tests."""

import json

import pytest

import rankfilter
from rankfilter.models.embedders import MINILM
from rankfilter.sources.collection.indexing import begin
from rankfilter.sources.files import records_source
from rankfilter.support.progress import silent
from tests.fake_site import TYRES, article
from tests.support import LLM_JUDGE, QUESTION, bee_hits, label

# The question, its answer, and a football report.
TEXTS = {
    "de": (
        "Wie stellen Bienen Honig her?",
        "Die Arbeiterinnen sammeln Nektar und trocknen ihn in den Waben, bis daraus Honig wird.",
        "Der Tabellenführer verlor am Samstag sein Heimspiel nach einem späten Elfmeter.",
    ),
    "fr": (
        "Comment les abeilles fabriquent-elles le miel ?",
        "Les ouvrières récoltent le nectar et le sèchent dans les rayons, où il devient du miel.",
        "Le premier du championnat a perdu samedi à domicile sur un penalty tardif.",
    ),
    "zh": (
        "蜜蜂是怎样酿蜜的？",
        "工蜂采集花蜜，带回蜂巢后不断扇风去除水分，最后变成蜂蜜。",
        "联赛领头羊周六在主场因为一个终场前的点球输掉了比赛。",
    ),
    "ja": (
        "ミツバチはどうやって蜂蜜を作るのですか？",
        "働き蜂は花の蜜を集め、巣の中で水分を飛ばして蜂蜜にします。",
        "首位のチームは土曜日、終盤のペナルティーキックでホームの試合に敗れました。",
    ),
    "ru": (
        "Как пчёлы делают мёд?",
        "Рабочие пчёлы собирают нектар и сушат его в сотах, пока он не станет мёдом.",
        "Лидер чемпионата в субботу проиграл дома из-за позднего пенальти.",
    ),
}
ANSWERS = [{"id": language, "snippet": texts[1]} for language, texts in TEXTS.items()]
REPORTS = [{"id": f"football-{language}", "snippet": texts[2]} for language, texts in TEXTS.items()]


@pytest.mark.parametrize("language", TEXTS)
def test_the_answer_is_kept_and_the_football_report_dropped(language):
    question, *texts = TEXTS[language]
    result = rankfilter.run(question, hits=[{"snippet": text} for text in texts])
    assert [(c.snippet, c.decision, c.language) for c in result.candidates] == [
        (texts[0], "keep", language),
        (texts[1], "drop", language),
    ]


def test_an_english_question_keeps_answers_in_any_language_and_an_llm_sees_them(llm, workspace):
    assert {s.id for s in rankfilter.run(QUESTION, hits=ANSWERS + REPORTS).sources} == set(TEXTS)
    workspace.store.policies.activate(LLM_JUDGE, "first")
    rankfilter.run(QUESTION, hits=ANSWERS + REPORTS)
    assert sum(len(request.candidates) for request in llm.requests) == len(ANSWERS)


def test_without_the_multilingual_model_its_texts_are_unjudged_and_english_needs_none(
    python, write, tmp_path
):
    (hub := tmp_path / "hub").mkdir()
    for folder in MINILM.fetch(silent).parents[2].glob("models--*MiniLM*"):
        (hub / folder.name).symlink_to(folder)

    def run(hits):
        file = write("hits.jsonl", hits)
        return json.loads(
            python("-m", "rankfilter", "run", QUESTION, "--from", file, "--all", HF_HUB_CACHE=str(hub)).stdout
        )

    assert run(bee_hits(1))["warnings"] == []
    context = run([*bee_hits(1), ANSWERS[0], REPORTS[0]])
    assert [c["decision"] for c in context["candidates"]] == ["keep", "unjudged", "unjudged"]
    assert "could not be fetched" in context["candidates"][1]["why"] and context["warnings"]


def test_a_collection_is_searched_across_languages(workspace):
    begin(workspace, "notes", records_source(ANSWERS[:1] + REPORTS).gather("").hits).finish(silent)
    assert [s.id for s in rankfilter.run(QUESTION, providers="notes", results=1).sources] == ["de"]


def test_a_page_in_another_language_gives_its_answer(site):
    answer, report = TEXTS["de"][1:]
    lines = [*(f"{report} Das war Spieltag {n}." for n in range(60)), answer, TYRES]
    [source] = rankfilter.run(QUESTION, hits=[site.hit("/de", article(*lines))], read=True).sources
    assert answer in source.extract


def test_labels_in_one_language_teach_another(workspace):
    wax = [f"Bees secrete wax, which chandlers cast into candles of size {n}." for n in range(15)]
    honey = [f"Bees dry nectar into honey, which keepers fill into jars of size {n}." for n in range(15)]
    german = [{"id": "wax", "snippet": "Aus dem Wachs der Bienen werden Kerzen gegossen."}, ANSWERS[0]]

    def scores():
        return {c.id: c.score for c in rankfilter.run(QUESTION, hits=german).candidates}

    before = scores()
    result = rankfilter.run(QUESTION, hits=[{"snippet": text} for text in wax + honey])
    for candidate in workspace.store.candidates.of_run(result.run):
        label(workspace, candidate, "keep" if "wax" in candidate.snippet else "drop")
    after = scores()
    assert after["wax"] > before["wax"] and after["de"] < before["de"]
