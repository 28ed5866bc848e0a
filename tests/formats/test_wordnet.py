import pytest

from rolecast.core.errors import InputError
from rolecast.formats import wordnet

DATA = """\
  1 A licence line
00000001 06 n 01 implement 0 000 | a thing for a job
00000002 06 n 02 zorber 0 Zorb 0 002 @ 00000001 n 0000 ;u 00000003 n 0000 | used for zorbing; "pass the zorber"
00000003 10 n 01 slang 0 000 | loose talk
"""
INDEX = """\
implement%1:06:00:: 00000001 1 3
slang%1:10:00:: 00000003 2 0
zorb%1:06:00:: 00000002 1 0
zorber%1:06:00:: 00000002 1 7
zorber%2:35:00:: 00000009 1 0
"""


def load(folder, data):
    (folder / "data.noun").write_text(data)
    (folder / "index.sense").write_text(INDEX)
    return wordnet.load(folder)


def test_senses_of_common_nouns(tmp_path):
    senses = load(tmp_path, DATA)
    assert senses["zorber"] == [wordnet.Sense(1, 7, {"zorber.1", "implement.1"}, {"slang.2"}, "used for zorbing")]
    assert "zorb" not in senses


def test_a_damaged_line_is_named(tmp_path):
    with pytest.raises(InputError, match=r"data\.noun, line 4"):
        load(tmp_path, DATA.replace("10 n 01", "10 n xx"))
