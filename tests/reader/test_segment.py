import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rolecast
from rolecast.core.sentence import UNPRINTED
from rolecast.reader import passages, segment
from rolecast.reader.segment import MAX_WORDS
from rolecast.reader.tokens import tokenize


@pytest.fixture(scope="module")
def split():
    return lambda text: [s for p in passages.passages(text.splitlines(True), "t") for s in segment.sentences(p)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Reed left.", "She took No. 5 with her."],
        ["“Why?” Ann asked.", "Nobody knew."],
        ['He said "stop."', "They did."],
        ["It rained. 😀", "We stayed in."],
        ["The cook sliced\nthe loaf.", "It fell."],
        ["Diaz et al. [2014] counted the gulls.", "See Fig. (2) and Smith et al. (1999) for more."],
        ["Liver is rich in vitamin A.", "Cooks avoid it.", "John F. Smith does not."],
        ["The shop shuts at 5 p.m.", "They close early.", "So do I.", "Then I rest."],
        ["He lives in Apt. 12C now."],
        ["The mill closed.[3][14]", "Workers left.²", "Few returned. [citation needed]", "None stayed."],
        ["1. Boil the water.", "(Wait a while.)", "Pour it!"],
    ],
)
def test_boundaries(split, sentences):
    assert [s.text for s in split(" ".join(sentences))] == sentences


@pytest.mark.parametrize(
    "lines",
    [
        ["The nurse helped John", "Sarah wrote a letter"],
        ["The man came in", "Dogs bark.", "Paul knew", "Anna fell."],
        ["the dog barked", "the old cat ran away", "nobody saw it"],
        ["the dog barked.", "the cat ran."],
        ["iv. The buyer pays.", "v. The seller signs.", "vi. Both leave."],
        ["We need", "- Two eggs", "- Some flour"],
    ],
)
def test_a_list_has_a_sentence_on_each_line(split, lines):
    assert [s.text for s in split("\n".join(lines))] == lines


@given(st.integers(20, 90))
def test_wrapping_changes_no_boundary(split, width):
    sentences = [
        "When the ferry left Dover, Anna Reed was still asleep in a cabin below the deck.",
        "Her brother had gone to look for coffee, and came back with a map of France.",
        "They reached Calais a little after noon.",
    ]
    assert [" ".join(s.text.split()) for s in split(textwrap.fill(" ".join(sentences), width))] == sentences


def test_a_missing_space_does_not_hide_a_boundary(split):
    assert [s.text for s in split("It snowed.We left!Ann sat in 2001.Her cat ran to example.com.")] == [
        "It snowed.",
        "We left!",
        "Ann sat in 2001.",
        "Her cat ran to example.com.",
    ]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("The plum\xadber \u200eﬁxed\u200e it", "The plumber fixed it"),
        ("a well-\nknown gar-\ndener with a wheel-\r\nbarrow", "a well-known gardener with a wheelbarrow"),
        ("twenty-\nfive ten-\nminute walks", "twenty-five ten-minute walks"),
        ("where-\nas six-\nteen went in-\nto a web-\nsite", "whereas sixteen went into a website"),
        ("WE DON'T, didn´t and can′t", "WE DO N'T , did n´t and ca n′t"),
        ("C++ and/or C# in #tags, AT&T's $1,200.50", "C++ and/or C# in #tags , AT&T 's $ 1,200.50"),
        ("I cannot go at 10:30pm (see www.a.org/b).", "I can not go at 10:30 pm ( see www.a.org/b ) ."),
    ],
)
def test_typeset_and_technical_words(split, text, tokens):
    assert " ".join(t.form for s in split(text) for t in s.tokens) == tokens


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
        spelt = [sentence.text[t.start : t.end] for t in sentence.tokens]
        assert all(t.form == word or UNPRINTED.search(word) for t, word in zip(sentence.tokens, spelt, strict=True))
    kept = "".join(s.text[t.start : t.end] for s in sentences for t in s.tokens)
    assert "".join(kept.replace("\ufeff", "").split()) == "".join(text.replace("\ufeff", "").split())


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


@pytest.mark.parametrize("name", ["talk.cha", "talk.txt"])
def test_only_the_utterances_of_a_chat_transcript_are_read(tmp_path, name):
    chat = "@Begin\n*MOT:\tthe dog [/] dog &-um sleeps .\n%mor:\tdet|the n|dog\n*CHI:\tit barks .\n@End\n"
    (tmp_path / name).write_text(chat)
    read = [(sentence.line, [token.form for token in sentence.tokens]) for sentence in rolecast.read(tmp_path / name)]
    assert read == [(2, ["the", "dog", "sleeps", "."]), (4, ["it", "barks", "."])]


def test_a_text_that_is_cut_into_tokens_keeps_them():
    text = "They 're sure that Ann 's dog did n't bark , and we 'll win ."
    assert tokenize(text).forms == text.split()
    assert tokenize("Press the 'd' key").forms == ["Press", "the", "'", "d", "'", "key"]
