import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.core.errors import InputError
from rolecast.formats import chat, latex, markdown, transcript


def described(turn):
    return " ".join(turn.text.split()), "".join(one.kind[0] for one in turn.disfluencies)


@pytest.mark.parametrize(
    ("said", "fluent", "kinds"),
    [
        ("i think uh that that it's it's good you know", "i think that it's good", "frrf"),
        ("I think, uh, that the, the sch- schools are worse.", "I think that the schools are worse.", "frr"),
        ("I mean, I think I think we, um, we won, you know.", "I think we won .", "frrff"),
        ("i mean i guess it it's fine [laughter]", "i guess it's fine", "fr"),
        ("{D Well, } I think [ he, + [ we, + we ] ] won, {F uh, } today. /", "I think we won today.", "frrf"),
        ("I think [we won] (.) today", "I think we won today", ""),
        ("I think that that is right.", None, ""),
        ("I know that that's right.", None, ""),
        ("I told you you had had it.", None, ""),
        ("As you know, I mean it. Do you know? You know he left.", None, ""),
        ("We won. We won 5 mm in the ER, pre- and post-war.", None, ""),
    ],
)
def test_fillers_and_repairs_are_skipped_and_grammar_is_not(said, fluent, kinds):
    [turn] = transcript.load([f"A: {said}"])
    assert described(turn) == (fluent or said, kinds)


@pytest.mark.parametrize(
    ("label", "speaker"),
    [
        ("S1:\t", "S1"), ("Dr. Ann Lee: ", "Dr. Ann Lee"), ("[00:01:02] Speaker 2: ", "Speaker 2"),
        ("A.12 utt3: ", "A"), ("Jo (aside): ", "Jo"),
        ("0.00 9.21\tLENORE:\t", "LENORE"), ("12  ann (01:02): ", "ann"), ("**Émile:** ", "Émile"),
    ],
)  # fmt: skip
def test_labels(label, speaker):
    text = f"An interview\r\n\r\n{label}we won\r\n  at 10:30\r\n{label}yes\r\n{label}no\r\n"
    assert transcript.is_transcript(text)
    title, first, *others = transcript.load(text.splitlines(keepends=True))
    assert (first.columns, described(first)[0], first.line, len(others)) == (
        {"speaker": speaker},
        "we won at 10:30",
        3,
        2,
    )
    assert (title.columns, described(title)[0]) == ({"speaker": ""}, "An interview")
    assert text[first.start + first.text.index("we") :].startswith("we won")


@pytest.mark.parametrize(
    "text",
    [
        "Note: I think it works.\nNote: So do I.",
        "Title: Owls\nAuthor: Jo\n\nOwls hunt.\nMice hide.\n",
        "She said this: no.\n" * 3,
    ],
)
def test_prose_with_colons_is_no_transcript(text):
    assert not transcript.is_transcript(text)


@pytest.mark.parametrize(
    ("said", "fluent", "kinds"),
    [
        ("I know &-um he is [/] is sleeping .", "I know he is sleeping .", "fr"),
        ("<I think> [//] I &+kn know he's gonna [: going to] fall +...", "I know he's going to fall .", "rr"),
        ("+< (be)cause (.) xxx 0he want:s ice+cream@f [* m] &=laughs ! \x151_2\x15", "because wants ice cream !", ""),
        ("<I think> [>] it\n\tfell [= the cup] . [+ imit]", "I think it fell .", ""),
    ],
)
def test_chat(said, fluent, kinds):
    text = f"\ufeff@Begin\n@ID:\teng|x|CHI|2;06.|female|||Target_Child|||\n*CHI:\t{said}\n%mor:\tv|a\n\tv|b\n"
    [turn] = chat.load((text + "*CHI:\t[- spa] no .\n@End\n").splitlines(keepends=True))
    assert described(turn) == (fluent, kinds)
    assert list(turn.columns.values()) == ["CHI", "2;06.", "female", "Target_Child"]
    assert text[turn.start :].startswith(f"\t{said}")


PIECES = [*"[]<>{}()+&,.*_`$%\\\"' \n", "uh", "we ", "[/]", "[: a]", "{F ", "you know", "\\emph", "\\begin{a}", "](a)"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_whatever_is_skipped_every_word_keeps_its_place(text):
    line = text.replace("\n", " ")
    for turn in (*transcript.load([f"A:{line}"]), *chat.load([f"*A:{line}"])):
        assert len(turn.text) == len(line)
    for loads in (markdown.loads, latex.loads):
        with contextlib.suppress(InputError):
            characters = loads(text).characters
            assert all(kept in (given, " ", "X") for kept, given in zip(characters, text, strict=True))
