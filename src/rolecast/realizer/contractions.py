"""Short forms on request: *didn't*, *she's*, *we'll*."""

from rolecast.english.auxiliaries import CLIPPED, NEVER_CONTRACTED, SHORT_FORMS
from rolecast.lm.language import Word
from rolecast.realizer.graph import Vertex
from rolecast.realizer.layout import Layout

_HOSTS = ("PRP", "EX", "WP")  # a short form leans on a pronoun


def contract(words: list[Word], layout: Layout) -> None:
    """In place; `words` are the layout's, and keep their places."""
    for clause, place in layout.verbs.items():
        if clause.kind == "clause" and clause.asks("contracted") and not clause.quoted:
            _contract(words, place, clause, layout)


def _contract(words: list[Word], place: int, clause: Vertex, layout: Layout) -> None:
    (form, tag), negative = words[place], words[place + 1 : place + 2] == [("not", "RB")]
    if negative and form not in NEVER_CONTRACTED and form != "am":
        words[place : place + 2] = [(CLIPPED.get(form, form), tag), ("n't", "RB")]
        return
    subject = layout.subjects.get(clause)
    leans = subject == (place - 1, place) and (words[place - 1][1] in _HOSTS or words[place - 1][0] == "that")
    is_main = layout.heads.get(place) is clause
    # "I know where she is" and "She has a car" keep the full form.
    followed = any(
        layout.spans[part].start > place for part in clause.children("pred", "comp", "subj") if part in layout.spans
    )
    if (
        leans
        and form in SHORT_FORMS
        and "elided" not in clause.flags
        and (not is_main or (clause.word == "be" and followed))
    ):
        words[place] = (SHORT_FORMS[form], tag)
