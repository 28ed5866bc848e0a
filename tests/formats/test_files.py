import gzip
import os
import stat

import pytest

from rolecast.core.errors import InputError
from rolecast.formats.files import read_bytes, read_text, replacing


def test_reading_stops_soon_after_the_limit(tmp_path):
    (path := tmp_path / "a.gz").write_bytes(gzip.compress(bytes(5 << 20), 1))
    assert 1 << 20 < len(read_bytes(path, 1 << 20)) < 3 << 20
    assert read_bytes(path, 5 << 20) == bytes(5 << 20)


@pytest.mark.parametrize("encoding", ["nosuch", "hex"])
def test_only_a_text_encoding_is_taken(tmp_path, encoding):
    (path := tmp_path / "a.txt").write_text("ab")
    with pytest.raises(InputError, match="unknown encoding"):
        read_text(path, encoding)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
def test_a_private_file_stays_private_when_it_is_replaced(tmp_path):
    (path := tmp_path / "a.txt").touch(0o600)
    with replacing(path) as scratch:
        scratch.write_text("new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o600)


@pytest.mark.skipif(os.name == "nt", reason="a whole path may have only 260 characters")
def test_the_longest_name_can_be_written(tmp_path):
    with replacing(path := tmp_path / ("a" * 251 + ".csv")) as scratch:
        scratch.write_text("new")
    assert list(tmp_path.iterdir()) == [path]


def test_an_error_names_the_output_and_not_its_scratch_file(tmp_path):
    (folder := tmp_path / "gone").mkdir()
    with pytest.raises(FileNotFoundError) as caught, replacing(folder / "a.txt") as scratch:
        folder.rmdir()
        scratch.write_text("new")
    assert caught.value.filename == str(folder / "a.txt")
