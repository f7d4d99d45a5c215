import pytest

import rankfilter
from rankfilter.support.queries import expression, keywords


@pytest.mark.parametrize(
    ("question", "sent"),
    [
        ("Does vitamin A prevent a cold?", "vitamin a prevent cold"),
        ("does vitamin a help", "vitamin a help"),
        ("What does the WHO say of IT jobs?", "who say it jobs"),
        ("Is C++ safer than C# on .NET?", "c++ safer c# .net"),
        ("A history of Will Smith's films", "history will smith films"),
        ("Why is honey NOT safe for babies?", "honey not safe babies"),
        ('Is the "bill of rights" a law?', '"bill of rights" law'),
        ('("royal jelly" OR wax) AND bee* NOT wasp', '("royal jelly" OR wax) AND bee NOT wasp'),
        ("bees AND (wax NOT wasp", "bees wax"),
    ],
)
def test_a_query_keeps_its_subject_and_its_syntax(question, sent):
    assert expression(question) == sent


def test_a_search_without_syntax_does_not_look_for_what_is_excluded():
    assert keywords('"royal jelly" AND bees NOT (wasps OR ants) AND wax') == ["royal", "jelly", "bees", "wax"]


def test_what_was_sent_is_stored_and_shown(services, workspace, caplog):
    caplog.set_level("INFO", "rankfilter")
    rankfilter.run("Does vitamin A help?", providers="openalex")
    assert workspace.store.runs.source_reports(1)[0].sent == "vitamin a help"
    assert "openalex was asked for: vitamin a help" in caplog.text
