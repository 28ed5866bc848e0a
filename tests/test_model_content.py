import shutil
import subprocess
import sys
from typing import NamedTuple

import pytest

from rolecast import models
from rolecast.core.errors import ModelError
from rolecast.designer.nouns import Lexicon
from rolecast.events.model import EventModel
from rolecast.reader.reader import Reader
from rolecast.realizer.grammar import Grammar
from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.relatives.chooser import RelativeChooser


class Entry(NamedTuple):
    share: float
    seen: dict[str, list[str]]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (Entry("1", {}), "valid number"),
        (Entry(float("nan"), {}), "finite number"),
        (Entry(1, {"b": "c"}), "valid list"),
        (Entry(1, {"b": [2]}), "valid string"),
        (Entry(1, {"b": ["\ud800"]}), "valid string"),
    ],
)
def test_a_fault_is_found_at_any_depth(entry, message, tmp_path):
    part = models.Part(tmp_path, "", {}, 1)
    part.check({"a": Entry(1, {"b": ["c"]})}, dict[str, Entry], "entries")
    with pytest.raises(ModelError, match=f"damaged .entries 'b'/.*{message}"):
        part.check({"a": Entry(1, {}), "b": entry}, dict[str, Entry], "entries")


@pytest.mark.filterwarnings("ignore:.*trained against")
@pytest.mark.parametrize(
    ("name", "kind"),
    {
        "nouns": Lexicon,
        "events": EventModel,
        "reader": Reader,
        "realizer": Grammar,
        "that": Chooser,
        "relative": RelativeChooser,
    }.items(),
)
def test_a_shipped_model_passes_the_checks_of_a_users(name, kind, tmp_path):
    shutil.copytree(models.SHIPPED / name, tmp_path / name)
    assert isinstance(kind.load(tmp_path), kind)


def test_shipped_models_load_without_pydantic():
    program = "import sys, rolecast; list(rolecast.read('Owls hunt mice.')); sys.exit('pydantic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_the_signature_changes_with_any_rule_or_table(tmp_path, monkeypatch):
    shutil.copytree(models.SHIPPED / "nouns", tmp_path / "models" / "nouns")
    monkeypatch.setattr(models, "SHIPPED", tmp_path / "models")
    monkeypatch.setattr(models, "rules_digest", models.rules_digest.__wrapped__)
    (tmp_path / "english").mkdir()

    def signature_with(name, content):
        (tmp_path / "english" / name).write_bytes(content)
        return models.signature(["nouns"], None)

    edits = [("rule.py", b"1"), ("rule.py", b"2"), ("words.tsv", b"owl\n"), ("words.tsv", b"fox\n")]
    signatures = [signature_with(*edit) for edit in edits]
    assert len(set(signatures)) == 4
    assert signature_with("words.tsv", b"fox\r\n") == signatures[-1]
    assert all(signature.endswith(f"|nouns:{models.digest('nouns')}") for signature in signatures)


def test_no_table_escapes_the_signature():
    files = (path for path in models.SHIPPED.parent.rglob("[!.]*.*") if path.parent.parent != models.SHIPPED)
    no_rules = {".pyc", ".typed", ".md", ".html", ".css", ".js"}
    assert {path.suffix for path in files} - no_rules == set(models.RULE_SUFFIXES)
