"""The Lock in step, which turns the labels into a fixture that a build can check."""

import io
import json
import zipfile

import streamlit as st

from rankfilter.decisions.choosing import shared_policy
from rankfilter.errors import RankfilterError
from rankfilter.fixtures import fixture
from rankfilter.support.text import counted
from rankfilter.ui.shell import markup, session
from rankfilter.ui.shell.markup import tag
from rankfilter.ui.widgets import judging, scope


def show() -> None:
    """Build a fixture from the chosen labels, and offer it as a zip file with the commands that check it."""
    workspace = session.workspace()
    store = workspace.store
    st.caption(
        "A small folder for version control: your labels, their scores, their questions' policy, and a test "
        "that fails when a change loses what you kept."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        everything = scope.choose("calibrate", evidence=True)
        judge = judging.policy_with_chosen_judge(everything, shared_policy(store, everything.runs)).judge
    try:
        pool, policy = fixture.material(store, everything, judge)
    except RankfilterError as error:
        markup.notice("info", str(error))
        return
    share = st.slider("Share of the questions held back as a test part", 0.0, 0.9, 0.0, 0.1, width=420)
    all_scored = judging.offer_to_score(pool, policy.judge, "fixture", unasked=True)
    if not (all_scored or policy.judge.is_imported):
        return
    files = fixture.build(workspace, pool, policy, share)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        for name, text in files.items():
            zipped.writestr(zipfile.ZipInfo(f"fixture/{name}"), text, zipfile.ZIP_DEFLATED)
    floors = (
        f"{part}: recall {each['min_recall']:g} and precision {each['min_precision']:g}"
        for part, each in json.loads(files[fixture.MANIFEST])["parts"].items()
    )
    markup.show(
        tag(
            "p",
            f"It holds {judging.name_of(policy.judge)} to these floors. {'; '.join(floors).capitalize()}.",
        )
    )
    label = f"Download a fixture of {counted(len(pool), 'candidate')}"
    st.download_button(
        label, archive, "fixture.zip", type="primary", on_click="ignore", icon=":material/download:"
    )
    st.code(
        "rankfilter check fixture            # in CI: no model, no key\n"
        "rankfilter check fixture --rescore  # asks the judge, after a change of model or rubric\n"
        "rankfilter check fixture --record   # accepts that change",
        language="sh",
        wrap_lines=True,
        width=900,
    )
