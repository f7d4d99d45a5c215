"""The form for a question's own drop reasons and words to highlight."""

from dataclasses import asdict, replace

import streamlit as st

from rankfilter.domain.screening import Screening
from rankfilter.ui.shell import session
from rankfilter.ui.widgets.forms import submit


def show(question_id: int) -> None:
    questions = session.workspace().store.questions
    now = session.as_first_shown(f"screening {question_id}", lambda: questions.screening(question_id))
    with (
        st.popover("Reasons and highlights", type="tertiary"),
        st.form(f"screening-{question_id}", border=False),
    ):
        reasons = st.text_area(
            "Drop reasons, one on each line",
            "\n".join(now.drop_reasons),
            help="They follow the criteria, on the keys 1 to 9. Only “unreliable” counts against a site.",
            height=150,
            width=380,
        )
        hint = "Separate them with commas. A star stands for any ending, as in child*."
        words_for = st.text_input("Words that speak for a source", ", ".join(now.words_for), help=hint)
        words_against = st.text_input("Words that speak against it", ", ".join(now.words_against), help=hint)

        def save() -> str:
            typed = asdict(Screening.typed(reasons, words_for, words_against))
            changed = {name: value for name, value in typed.items() if value != getattr(now, name)}
            questions.save_screening(question_id, replace(questions.screening(question_id), **changed))
            return "Saved for this question."

        submit("Save", save)
