import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.reader import passages
from rolecast.reader.segment import MAX_WORDS, Segmenter


@pytest.fixture(scope="module")
def split():
    segmenter = Segmenter()
    return lambda text: [s for p in passages.passages(text.splitlines(True), "t") for s in segmenter.sentences(p)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Reed left.", "She took No. 5 with her."],
        ["“Why?” Ann asked.", "Nobody knew."],
        ['He said "stop."', "They did."],
        ["It rained. 😀", "We stayed in."],
        ["The cook sliced\nthe loaf.", "It fell."],
        ["1. Boil the water.", "(Wait a while.)", "Pour it!"],
    ],
)
def test_boundaries(split, sentences):
    assert [s.text for s in split(" ".join(sentences))] == sentences


def test_a_heading_is_apart_from_its_paragraph(split):
    assert [s.text for s in split("A Day Out\nThe girl lives in\nThe Hague.")] == [
        "A Day Out",
        "The girl lives in\nThe Hague.",
    ]


def test_tokens_follow_the_treebanks(split):
    (sentence,) = split("We’d re-elect the well-known id, wouldn't we?")
    assert " ".join(t.form for t in sentence.tokens) == "We ’d re-elect the well - known id , would n't we ?"


@given(st.text("aB .!?\"\n\r\t😀'-\u2028\ufeff1", max_size=80))
def test_offsets_lines_and_characters_are_kept(split, text):
    sentences = split(text)
    for sentence in sentences:
        assert text[sentence.start :].startswith(sentence.text)
        assert sentence.line == 1 + len(passages.LINE_END.findall(text[: sentence.start]))
        assert all(sentence.text[t.start : t.end] == t.form for t in sentence.tokens)
    assert "".join(t.form for s in sentences for t in s.tokens) == "".join(text.replace("\ufeff", "").split())


def test_empty_lines_part_documents(split):
    assert [s.document for s in split("\nOne.\nTwo.\n\n\nThree.")] == ["t:1", "t:1", "t:2"]


@pytest.mark.parametrize("unit", ["The river froze. ", "word ", "x"])
def test_six_million_characters_without_a_line_break_come_in_pieces(unit):
    text = unit * (6_000_000 // len(unit))
    pieces = list(passages.passages((text[n : n + 65536] for n in range(0, len(text), 65536)), "t"))
    assert "".join(piece.text for piece in pieces) == text
    assert all(len(piece.text) <= passages.SIZE and piece.text.endswith(unit) for piece in pieces)


def test_a_stretch_without_a_boundary_is_cut(split):
    assert [len(s.tokens) for s in split("word " * (MAX_WORDS + 5))] == [MAX_WORDS, 5]
