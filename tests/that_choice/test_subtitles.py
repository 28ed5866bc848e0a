import pytest
from hypothesis import given
from hypothesis import strategies as st

from rolecast.core.errors import InputError
from rolecast.formats import subtitles
from rolecast.that_choice.api import that
from rolecast.that_choice.edits import fix_that

WEBVTT = """\ufeffWEBVTT - an interview
Kind: captions

NOTE I think this is a comment
and we know that it goes on

STYLE
::cue { color: lime }

opening
00:01.000 --> 00:03.000 align:start
<v Ann Lee>Um, I <i>think</i> that

00:03.000 --> 00:05.000
<v Ann Lee>Tom &amp; Mia don&#39;t
like it.</v>

00:05.000 --> 00:06.000
<v.loud Bo>They hope

00:06.000 --> 00:07.000
<v Ann Lee>we left
"""
SUBRIP = """1
00:00:01,000 --> 00:00:03,000
{\\an8}<font color="#fff">She told me...</font>

2
00:00:03,100 --> 00:00:05,000
...the shop was shut.

3
01:00:05,500 --> 01:00:07,000
- (sighs) They hope
- We left.

4
01:00:08,000 --> 01:00:09,000
DR.\xa0LEE: I know that it hurts.
"""
SCROLLING = """WEBVTT

00:00:00.000 --> 00:00:02.000 align:start position:0%
\x20
so<00:00:00.400><c> i</c><00:00:00.600><c> think</c>

00:00:02.000 --> 00:00:02.010 align:start position:0%
so i think
\x20

00:00:02.010 --> 00:00:04.000 align:start position:0%
so i think
we<00:00:02.400><c> should</c><00:00:02.600><c> go</c>
"""


@pytest.mark.parametrize("name", ["talk.vtt", "talk.txt"])
def test_webvtt(tmp_path, name):
    (tmp_path / name).write_text(WEBVTT, "utf-8")
    rows = that(tmp_path / name)
    found = rows[["speaker", "time", "line", "sentence", "has_that", "fillers"]].to_numpy().tolist()
    assert found == [["Ann Lee", "1.000", 12, "I think that Tom & Mia don't like it.", 1, 1]]
    assert WEBVTT[rows["start"][0] :].startswith("that\n")
    assert WEBVTT[: rows["end"][0]].endswith("like it")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", " \n", "\n\n"])
def test_subrip(tmp_path, newline):
    (tmp_path / "film.srt").write_bytes(SUBRIP.replace("\n", newline).encode())
    assert that(tmp_path / "film.srt")[["speaker", "time", "sentence"]].to_numpy().tolist() == [
        ["", "1.000", "She told me the shop was shut."],
        ["DR. LEE", "3608.000", "I know that it hurts."],
    ]


def test_scrolling_captions_are_read_once():
    assert that(SCROLLING)[["sentence", "repairs"]].to_numpy().tolist() == [["so i think we should go", 0]]


def test_text_on_the_line_of_its_times():
    rows = that("[00:00.000 --> 00:02.000]  I think that\n[00:02.000 --> 00:04.000]  it works.\n")
    assert rows["sentence"].tolist() == ["I think that it works."]


def test_a_long_pause_ends_a_clause():
    text = "0:00:01.000,0:00:02.000\nthey hope\n\n0:00:0{0}.000,0:00:09.000\nwe left\n"
    assert [len(that(text.format(second))) for second in (2, 8)] == [1, 0]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.srt", SUBRIP.replace("03,100", "o3,100"), "line 6: these are not a cue's times"),
        ("a.srt", "I think it is prose.\n", "no line has a subtitle's times"),
        ("a.ass", "[Script Info]\nTitle: I think it is\n", "SubStation Alpha"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        that(tmp_path / name)


def test_subtitles_are_not_edited():
    with pytest.raises(InputError, match="subtitles"):
        fix_that(SUBRIP)


@given(st.lists(st.lists(st.sampled_from(["owls", "hunt", "<i>mice</i>", "today."]), min_size=1, max_size=4)))
def test_each_word_keeps_its_place_in_the_file(cues):
    text = "".join(f"{n}\n00:{n},000 --> 00:{n},900\n{' '.join(words)}\n\n" for n, words in enumerate(cues[:50]))
    for turn in subtitles.load(text.splitlines(keepends=True)):
        assert all(kept in (" ", text[turn.start + n]) for n, kept in enumerate(turn.text))
