import math
from types import SimpleNamespace

import numpy as np
import pytest

from rolecast.core.errors import InputError
from rolecast.core.roles import fold_role
from rolecast.core.sentence import Predicate, Sentence, Token
from rolecast.evaluation.events import classification, held_out, norms
from rolecast.evaluation.events.figure import Meter
from rolecast.evaluation.events.report import evaluate, summarise
from rolecast.events.model import EventModel


class Spelling(EventModel):
    """A model whose figures can be worked by hand: a word's fit is its length, and its role goes by its initial."""

    roles, multi_task = ("verb", "agent", "patient", "instrument", "other"), True

    def __init__(self, sign=1):
        self.sign, self.seen = sign, []

    def column(self, role):
        return self.roles.index(fold_role(role, self.roles))

    def entry(self, word, role, lemmas=False):
        return SimpleNamespace(known="z" not in word)

    def score(self, items, lemmas=False, zeroed=True):
        self.seen += items
        lengths = np.array([len(item.filler) for item in items], float)
        return SimpleNamespace(fit=self.sign * lengths, zeroed=self.sign * lengths, surprisal=lengths)

    def fit(self, items):
        return self.score(items).fit

    def role_probabilities(self, contexts, words, lemmas=False):
        return np.array([[role[0] == word[0] for role in self.roles] for word in words], float)

    def embed(self, events):
        return np.array([[len(event["agent"]), len(event["patient"]), len(event["verb"]) - 3] for event in events])


def write(folder, name, text):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.tsv").write_text(text.replace(" ", "\t").replace("|", "\n"))


RISING = "verb role filler rating|cut ARG1 a 1|cut ARG1 bb 2|cut ARGM-MNR ccc 3"
PAIRS = [("cut", 7), ("cut", 6), ("chop", 5), ("chop", 4), ("polish", 2), ("polish", 1)]


@pytest.fixture
def data(tmp_path):
    test = tmp_path / "norms" / "test"
    for name in norms.RATINGS["test"]:
        write(test, name, RISING)
    write(test, "pado2007", RISING + "|cut ARG2 zzzz 0")
    write(
        test, "bicknell2010", "agent verb congruent_patient incongruent_patient|a b long x|a b x long|a b x y|a b zz x"
    )
    rows = "".join(f"|ann cut nuts {verb} {rating}" for verb, rating in PAIRS)
    write(test, "gs2013_judgements", "subject verb object landmark_verb rating" + rows)
    return tmp_path


def indexed(table):
    return table.set_index(["measure", "data"]).sort_index()


def test_the_papers_tables(data):
    table = indexed(evaluate(data, Spelling(), resamples=50))
    pado = table.loc["thematic fit", "pado2007"]
    assert (pado["items"], pado["coverage"], pado["value"]) == (4, 75, pytest.approx(-20))
    assert table.loc["thematic fit", "average"]["value"] == pytest.approx((4 * -20 + 12 * 100) / 16)
    papers = table.loc["thematic fit, paper's way", "average"]
    assert (papers["items"], papers["value"], papers["paper"]) == (15, pytest.approx(100), 48.9)
    assert table.loc["pair accuracy", "bicknell2010"]["value"] == 2 / 4
    assert table.loc["pair accuracy, paper's way", "bicknell2010"]["value"] == pytest.approx(1 / 3)
    # Single judgements count: the three means would correlate perfectly.
    assert table.loc["event similarity", "gs2013_judgements"]["value"] == pytest.approx(100 * math.sqrt(16 / 17.5))
    swap = table.loc["role-swap cosine", "gs2013_judgements"]
    assert swap["value"] == pytest.approx((24 / 25 + 25 / 26 + 33 / 34) / 3)
    assert swap["low"] < swap["value"] < swap["high"]


def test_a_paraphrase_must_be_nearer_than_an_event_that_shares_words(data):
    rows = ["1 1 a cut bbb a cut bbb", "2 0 a cut b a cut b", "1 0 a cut bbb aaa cut b", "2 1 a cut b a cut bbbb"]
    rows += ["3 0 a cut b a cut bb", "3 1 a cut b aa cut bb"]
    write(
        data / "sentences",
        "hard_similarity",
        "|".join(["item similar agent1 verb1 patient1 agent2 verb2 patient2", *rows]),
    )
    table = indexed(evaluate(data, Spelling(), resamples=0))
    assert table.loc["paraphrase nearer", "hard_similarity"][["items", "value"]].tolist() == [3, pytest.approx(2 / 3)]


def test_dev_reads_no_test_file_and_uses_the_whole_context(tmp_path):
    dev, model = tmp_path / "norms" / "dev", Spelling()
    for name in norms.RATINGS["dev"]:
        write(dev, name, RISING)
    for role in ("instrument", "location"):
        write(dev, f"dtfit_{role}", f"agent verb patient {role} typicality rating|a cut p saw T 7|a cut p x AT 1")
    write(dev, "dtfit_agent_verb", "agent verb rating|a cut 2|bb cut 1")
    write(dev, "ks2014", "subject1 verb1 object1 subject2 verb2 object2 rating|a cut b c chop d 1")
    table = indexed(evaluate(tmp_path, model, split="dev", resamples=0))
    assert table.loc["thematic fit", "average"]["value"] == pytest.approx(400 / 6)
    assert table.loc["pair accuracy", "dtfit_location"]["value"] == 1
    assert ({"verb": "cut", "agent": "a", "patient": "p"}, "instrument", "saw") in model.seen


def test_models_are_compared_by_the_test_that_suits(data):
    one = indexed(evaluate(data, Spelling(), against=[Spelling(-1)], resamples=50))
    assert one.loc["thematic fit", "mcrae2005"][["against", "test"]].tolist() == [pytest.approx(-100), "bootstrap"]
    assert one.loc["thematic fit", "mcrae2005"]["p_difference"] < 0.05
    assert one.loc["pair accuracy", "bicknell2010"]["test"] == "McNemar"
    several = indexed(evaluate(data, Spelling(), Spelling(-1), against=[Spelling()] * 2, resamples=0))
    row = several.loc["thematic fit", "mcrae2005"]
    assert row[["value", "sd", "p_difference"]].tolist() == pytest.approx([0, 100 * math.sqrt(2), 0.5])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RISING + "|cut ARG9 x 1", "line 5: unknown role"),
        (RISING + "|cut ARG1 x NA", "line 5: the rating is missing"),
        (RISING + "|cut ARG1  1", "line 5: the filler is empty"),
        ("verb role filler rating", "no rows"),
    ],
)
def test_bad_norms_are_named(data, text, message):
    write(data / "norms" / "test", "mcrae2005", text)
    with pytest.raises(InputError, match=f"mcrae2005.tsv.*{message}"):
        evaluate(data, Spelling(), resamples=0)


def test_held_out_events():
    events = [{"verb": "vv", "agent": "aa", "time": "oooo"}, {"verb": "vvvv", "patient": "az"}]
    table = summarise([held_out.measure(Spelling(), events, Meter(10))]).set_index("measure")
    assert table.loc["perplexity", ["value", "coverage"]].tolist() == [2**3, 80]
    assert table.loc["role accuracy", "value"] == 80  # time folds into other
    assert table.loc["role F1, agent", ["items", "value"]].tolist() == [1, pytest.approx(200 / 3)]
    assert table.loc["role F1, patient", "value"] == 0


def test_roles_that_the_model_lacks_count_against_recall():
    tokens = [Token("went", xpos="VBD"), *map(Token, ["ann", "pie", "ink", "often", "also", "rest"])]
    labels = {1: "ARG0", 2: "ARG1", 3: "ARG1", 4: "ARGM-ADV", 5: "ARGM-DIS", 6: "C-ARG1"}
    found = classification.arguments([Sentence("", tokens, [Predicate(0, "go.01", labels), Predicate(1, "n", labels)])])
    values = {figure.measure: figure.value for figure in classification.measure(Spelling(), "x", found, Meter(0))}
    assert values == {
        "head role F1": pytest.approx(400 / 9),
        "head role precision": 50,
        "head role recall": 40,
        "head role F1, always ARG1": 40,
    }
