"""OpenCCG's sample grammars, against OpenCCG's own results."""

import json
import lzma

import pytest

from rolecast.ccg import testbed
from rolecast.ccg.forest import contains
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.realizer import realize
from rolecast.core.sharing import PerProcess
from rolecast.formats import hlds

pytestmark = pytest.mark.filterwarnings("ignore::rolecast.core.errors.RolecastWarning")


def load(shared, name):
    grammar = Grammar(shared / "grammars" / name)
    with lzma.open(grammar.folder / "reference.jsonl.xz", "rt") as lines:
        return grammar, testbed.load(grammar), [json.loads(line) for line in lines]


@pytest.mark.parametrize(
    "name", ["tiny", "worldcup", "flights", "comic", "mini-english", "mini-basque", "mini-turkish"]
)
def test_the_same_parse_counts_and_sentences_realized(shared, name):
    grammar, items, reference = load(shared, name)
    rows = list(testbed.run(PerProcess(lambda: grammar), items, 60))
    assert [row["parses"] for row in rows] == [row["n_parses"] for row in reference]
    assert all(row["complete"] and row["realized"] == bool(row["parses"]) for row in rows if row["expected"])


@pytest.mark.parametrize("name", ["worldcup", "flights", "comic"])
def test_the_built_in_transforms_give_the_same_forms(shared, name):
    def facts(form):
        return sorted((n.id, n.pred, n.chunk, sorted(n.features)) for n in hlds.walk(form) if n.pred)

    grammar, items, _ = load(shared, name)
    ours = [facts(item.form) for item in items if item.form]
    assert ours == [facts(form) for form in hlds.load(grammar.folder / "testbed-hlds.xml")]


@pytest.mark.parametrize("name", ["tiny", "worldcup", "mini-english", "mini-basque"])
def test_realization_sets(shared, sentences, name):
    grammar, items, reference = load(shared, name)
    pairs = [(item, set(row["realizations"])) for item, row in zip(items, reference, strict=True) if item.form]
    found = [(sentences(grammar, item.form), theirs) for item, theirs in pairs]
    assert all(ours >= theirs for ours, theirs in found)
    assert sum(ours != theirs for ours, theirs in found) == (name == "worldcup")


def test_the_forest_holds_only_sentences_of_its_form(shared):
    grammar, items, _ = load(shared, "flights")
    first, *others = [item for item in items if item.form]
    roots = realize(grammar, first.form).roots
    assert not any(contains(roots, item.string.split()) for item in others)
