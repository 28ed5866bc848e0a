from itertools import chain, repeat

import pytest

from rolecast import InputError
from rolecast.formats import lines


def test_long_lines_come_whole(tmp_path):
    (path := tmp_path / "a").write_bytes(("\ufeff" + "a" * 100_000 + "\r\nb").encode())
    assert list(lines.load(path)) == ["a" * 100_000 + "\r\n", "b"]


def test_an_endless_line_is_refused():
    with pytest.raises(InputError, match="f, line 2: the line is longer than the limit"):
        list(lines.whole_lines(chain(["a\n"], repeat("b" * 65_536)), "f"))


@pytest.mark.parametrize(("command", "name"), [("read", "a.conllu"), ("that", "a.mrg"), ("that", "a.auto")])
def test_each_format_has_the_limit(run, tmp_path, monkeypatch, command, name):
    monkeypatch.setattr(lines, "MAX_CHARACTERS", 100)
    (tmp_path / name).write_text("a" * 101)
    result = run(command, tmp_path / name)
    assert result.code == 2 and "line 1: the line is longer" in result.err
