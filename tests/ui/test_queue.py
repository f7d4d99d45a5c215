from playwright.sync_api import expect

import rankfilter
from rankfilter.decisions.snapshot import load
from rankfilter.domain.records import Label
from rankfilter.review import labelling
from rankfilter.review.dealing import is_shared
from rankfilter.store.labels import Edit
from tests.support import QUESTION, bee_hits, label, rows, run_hits
from tests.ui.driver import Cards, go

# Notes, for each key, the title that the last painted frame showed.
WITNESS = """title => {
    let painted; window.seen = [];
    const look = () => { painted = title.textContent; requestAnimationFrame(look); };
    look();
    addEventListener("keydown", ({ key }) => seen.push([painted, key === "k" ? "keep" : "drop"]), true);
}"""


def stored(workspace):
    return rows(workspace, "SELECT title, label FROM labels ORDER BY id")


def press_quickly(page, count):
    for number in range(count):
        page.keyboard.press("kdd"[number % 3])
        page.wait_for_timeout(70)


def test_fifty_quick_presses_label_the_fifty_cards_that_were_shown_across_a_restart(page, app, workspace):
    run_hits(workspace, bee_hits(120))
    cards = Cards(page).open(app)
    cards.title.evaluate(WITNESS)
    press_quickly(page, 50)
    cards.expect_saved()
    assert stored(workspace) == list(map(tuple, page.evaluate("seen"))) and len(dict(stored(workspace))) == 50

    press_quickly(page, 10)
    app.kill()
    press_quickly(page, 10)
    expect(cards.status).to_contain_text("not saved yet")
    seen = list(map(tuple, page.evaluate("seen")))
    app.start()
    page.reload()
    cards.expect_saved()
    assert stored(workspace) == seen and len(dict(seen)) == 70
    assert cards.title.inner_text() not in dict(seen)


def test_a_held_key_gives_one_label_and_the_other_keys_work(page, app, workspace):
    run_hits(workspace, bee_hits(3))
    cards = Cards(page).open(app)
    expect(cards.card.locator(".text mark")).to_have_text(["Bees", "honey"])
    first = cards.title.inner_text()
    for _ in range(8):
        page.keyboard.down("k")
        page.wait_for_timeout(40)
    page.keyboard.up("k")
    cards.expect_saved()
    assert stored(workspace) == [(first, "keep")]

    cards.press("z")
    expect(cards.title).to_have_text(first)
    cards.press("n")
    page.keyboard.type("kind of dull\n")
    cards.press("2")
    second = cards.press("u")
    page.get_by_role("button", name="Keep K").click()
    expect(page.get_by_text("Nothing is left for you")).to_be_visible()
    expect(page.get_by_text("Every candidate has been reviewed")).to_be_visible()
    assert rows(workspace, "SELECT label, drop_reason, note FROM labels LIMIT 4") == [
        ("keep", "", ""),
        (None, "", ""),
        (None, "", "kind of dull"),
        ("drop", "outdated", "kind of dull"),
    ]
    page.get_by_test_id("stButtonGroup").get_by_text("Unsure").click()
    expect(cards.title).to_have_text(second)


def test_two_reviewers_share_only_the_overlap_and_a_ruling_settles_their_conflict(page, app, workspace):
    workspace.save_settings(workspace.settings().changed(team={"overlap": 0.3}))
    candidates = run_hits(workspace, bee_hits(16)).findings.candidates
    shared = {candidate.title for candidate in candidates if is_shared(candidate, 0.3)}
    decks = {
        "k": Cards(page).open(app, "?reviewer=one"),
        "d": Cards(page.context.new_page()).open(app, "?reviewer=other"),
    }
    shown = {"k": set(), "d": set()}
    while any(cards.card.is_visible() for cards in decks.values()):
        for key, cards in decks.items():
            cards.page.bring_to_front()
            if cards.card.is_visible():
                assert "labelled" not in cards.card.inner_text()
                shown[key].add(cards.press(key))
                cards.expect_saved()
    assert shown["k"] & shown["d"] == shared and 2 <= len(shared) < 10 and len(shown["k"] | shown["d"]) == 16

    page.bring_to_front()
    go(page, "Labels")
    page.get_by_text("Agreement").click()
    expect(page.locator(".rf-agreement td:not(:first-child)")).to_have_text(
        ["one and other", str(len(shared)), "0", "0.00"]
    )
    page.get_by_role("button", name="Drop").first.click()
    expect(page.get_by_role("heading", name=f"{len(shared) - 1} conflict")).to_be_visible()
    standings = load(workspace.store, 1).standings
    [index] = [index for index, events in standings.events.items() if events[-1].is_ruling]
    assert standings.labels[index] == Label.DROP
    assert sorted((event.reviewer, event.label) for event in standings.events[index]) == [
        ("one", "drop"),
        ("one", "keep"),
        ("other", "drop"),
    ]
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", name=f"{len(shared)} conflict")).to_be_visible()


def test_many_are_labelled_after_the_count_is_confirmed_and_one_undo_takes_them_back(review, workspace):
    page, candidates = review.page, load(workspace.store, 1).findings.candidates
    label(workspace, candidates[9], "unsure", workspace.settings().reviewer_name)
    review.rows.first.get_by_role("checkbox").check()
    page.get_by_role("button", name="Select all 60").click()
    page.locator("[data-many=drop]").click()
    expect(page.get_by_text("This changes 1 of your earlier labels")).to_be_visible()
    page.get_by_role("button", name="Label 60 candidates drop").click()
    review.expect_tally(0, 60)
    page.get_by_role("button", name="Undo").click()
    review.expect_tally(24, 36)
    review.expect_label("Honey note 009", "unsure")


def test_a_block_and_an_added_source_are_stored_and_undone_in_turn(review, app, workspace):
    page = review.page
    review.row("Honey note 008").get_by_label("Note").fill("keep this note")
    review.row("Honey note 009").get_by_role("button", name="Block").click()
    expect(page.get_by_text("Blocking drops 8 that are now kept")).to_be_visible()
    page.get_by_role("button", name="Block it").click()
    review.expect_tally(16, 44)
    assert workspace.store.policies.of_question(1) == {"rules.blocked_domains": ["hive0.example"]}
    page.get_by_role("button", name="Add a source").click()
    page.get_by_role("textbox", name="Title").fill("How bees make honey")
    page.get_by_role("button", name="Add and score").click()
    expect(page.get_by_role("dialog")).to_contain_text("it scored 5, and 6 is needed")
    expect(page.get_by_text("1–50 of 61")).to_be_visible()
    page.get_by_role("button", name="Remove this source").click()
    review.expect_tally(16, 44)

    review.open(app)
    for action, tally in (("remove", (16, 45)), ("add", (16, 44)), ("block hive0.example", (24, 36))):
        page.get_by_role("button", name=f"Undo: {action}").click()
        review.expect_tally(*tally)
    expect(review.row("Honey note 008").get_by_label("Note")).to_have_value("keep this note")
    assert workspace.store.policies.of_question(1) == {}


def test_a_cards_note_and_undo_outlive_a_reload(page, app, workspace):
    run_hits(workspace, bee_hits(3))
    cards = Cards(page).open(app)
    first = cards.press("k")
    cards.expect_saved()
    second = cards.press("n")
    page.keyboard.type("half typed")
    page.reload()
    expect(cards.title).to_have_text(second)
    expect(cards.card.get_by_label("Note")).to_have_value("half typed")
    for action in (f"note on “{second}”", f"keep “{first}”"):
        page.get_by_role("button", name=f"Undo: {action}").click()
    expect(cards.title).to_have_text(first)
    cards.press("y")
    expect(cards.title).to_have_text(second)
    cards.expect_saved()
    assert stored(workspace)[-1] == (first, "keep")


def test_a_colleagues_label_is_hidden_until_yours_and_then_both_are_shown_to_rule_on(review, app, workspace):
    page, title = review.page, "Honey note 009"
    workspace.save_settings(workspace.settings().changed(team={"overlap": 0.5}))
    label(workspace, load(workspace.store, 1).findings.candidates[9], "drop", "colleague")
    review.open(app)
    expect(review.row(title)).to_contain_text("hidden until you give yours")
    expect(review.row(title)).not_to_contain_text("colleague")
    review.label(title, "keep")
    expect(review.row(title)).to_contain_text("colleague: drop")
    cards = Cards(page).open(app, "?queue=Conflicts&blind=True")
    expect(cards.card).to_contain_text("colleague: drop")
    labelling.apply_edit(workspace.store, Edit("theirs", 10, "label", "drop", origin="ruling"), "colleague")
    cards.press("k")
    expect(page.get_by_role("alert")).to_contain_text("colleague has just ruled drop")
    page.goto(f"{app.url}/settings?reviewer=ann")
    expect(page.get_by_role("button", name="Save reviewers")).to_be_visible()


def test_screening_skips_what_the_rules_exclude_and_overrides_no_filter_that_only_ranks(
    page, app, workspace, cli
):
    criterion = "It is about honey."
    rankfilter.run(QUESTION, hits=bee_hits(3), policy="literature", criteria=criterion, must="NOT 002")
    cards = Cards(page).open(app)
    first = cards.press("k")
    expect(cards.title).not_to_have_text(first)
    cards.press("1")
    expect(page.get_by_text("2 of 2 reviewed")).to_be_visible()
    expect(page.get_by_text("The queue leaves out 1 that your rules dropped")).to_be_visible()
    expect(page.get_by_text("Nothing is left for you in this queue")).to_be_visible()

    flow = cli("prisma", "--format", "csv").stdout
    assert f"Records excluded,not met: {criterion},1" in flow and "failing the rule on words,1" in flow
    assert not load(workspace.store, 1).under().overridden.any()
    page.goto(f"{app.url}/monitor")
    expect(page.get_by_text("overridden, of 0 reviewed")).to_be_visible()
