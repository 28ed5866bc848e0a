import json
from pathlib import Path

import pytest

from rolecast.ccg import api, search, testbed
from rolecast.ccg.forest import Unpacker
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.parser import parse
from rolecast.ccg.ranker import PRIOR, Language, Ranker
from rolecast.ccg.realizer import realize
from rolecast.core.errors import InputError, ModelError, RolecastWarning

ARPA = """\\data\\
ngram 1=6
ngram 2=1
ngram 3=1
ngram 4=1
\\1-grams:
-1 <s>
-1 </s>
-1 the -0.5
-1 fresh
-1 old
-1 soup
\\2-grams:
-1.5 the {0}
\\3-grams:
-1 the {0} {1}
\\4-grams:
-0.1 the {0} {1} soup
\\end\\
"""


@pytest.fixture
def arpa(tmp_path):
    def arpa(first="old", second="fresh"):
        (path := tmp_path / f"{first}.arpa").write_text(ARPA.format(first, second))
        return path

    return arpa


def say(grammar, sentence, **options):
    return next(api.say([parse(grammar, sentence)[0].form], grammar.folder, **options))


@pytest.mark.parametrize("order", [("old", "fresh"), ("fresh", "old")])
def test_a_users_language_model_decides(example, arpa, order):
    said = say(example, "the old fresh soup", lm=arpa(*order))
    assert said["tokens"] == ["the", *order, "soup"] and said["complete"]
    assert said["score"] == pytest.approx(-1 - 1.5 - 1 - 0.1 - 1)
    assert [each["score"] for each in said["alternatives"]] == pytest.approx([-5.5])


def test_a_language_model_may_have_another_encoding(example, arpa, run, tmp_path):
    plain, wide, forms = arpa(), tmp_path / "wide.arpa", example.folder / "forms.xml"
    wide.write_text(plain.read_text(), "utf-16")
    for command in (["say", forms, "-n", 3], ["train", "ranker", "-o", tmp_path / "model"]):
        command = [*command, "--grammar", example.folder, "--lm"]
        assert "--encoding" in run(*command, wide).err
        result = run(*command, wide, "--encoding", "utf-16")
        assert result.code == 0 and result == run(*command, plain)


def test_the_lead_of_the_best_sentence_is_explained(example, arpa):
    said = say(example, "the old fresh soup", lm=arpa(), explain=True)
    assert said["explanation"] == {"lm": pytest.approx(5.5 - 4.6)}


def test_english_models_choose_the_article_and_that(example):
    assert say(example, "Kim tasted a old pear .")["text"] == "Kim tasted an old pear ."
    assert say(example, "she thinks that they smiled .")["text"] == "she thinks they smiled ."
    long = "the critic announced the fresh old cooks served 12 guests the soup ."
    assert say(example, long)["tokens"][:4] == ["the", "critic", "announced", "that"]


def test_another_language_gets_no_english_model(make):
    assert Language.load(make("qaxu a\nzzyrk b"), None, None).stream is None


def test_a_phrases_score_is_that_of_its_features(example, arpa):
    """Sentence scores differ from phrase scores only at the ends, which these sentences share."""
    language = Language.load(example, arpa(), None)
    roots = realize(example, parse(example, "Kim said she served the cook the fresh old soup .")[0].form).roots
    plain = Ranker(example, language)
    names = sorted({name for each in plain.offer(search.candidates(plain, roots)) for name in plain.features(each)})
    ranker = Ranker(
        example,
        language,
        {name: i % 7 - 3.0 for i, name in enumerate(names) if "<s>" not in name and "</s>" not in name} | PRIOR,
    )
    phrases = Unpacker(ranker.word, ranker.join, 100).unpack(roots)
    whole = ranker.offer([phrase.derivation for phrase in phrases])
    gaps = [ranker.score(candidate) - phrase.score for phrase, candidate in zip(phrases, whole, strict=True)]
    assert len(gaps) == 8 and gaps == pytest.approx([gaps[0]] * 8)


@pytest.mark.parametrize("pattern", ["{} served {} to {} .", "{0} served {2} {1} ."])
def test_training_learns_a_testbeds_habit(example, arpa, tmp_path, pattern):
    fillers = [
        ("Kim", "pears", "Robin"),
        ("she", "the soup", "them"),
        ("they", "a pear", "Kim"),
        ("Robin", "soups", "her"),
    ]
    items = "".join(f'<item string="{pattern.format(*each)}"/>' for each in fillers)
    (bed := tmp_path / "bed.xml").write_text(f"<regression>{items}</regression>")
    figures = api.train_ranker(example.folder, tmp_path / "model", bed, arpa(), folds=4)
    assert (figures["items"], figures["trained"], figures["cross_validated"]) == (4, 4, 4)
    new = pattern.format("cooks", "onions", "the guest")
    assert say(example, new, lm=arpa(), model=tmp_path / "model")["text"] == new
    with pytest.warns(RolecastWarning, match="another language model"):
        say(example, new, lm=arpa("fresh", "old"), model=tmp_path / "model")
    (tmp_path / "model" / "ccg" / "weights.json").write_text(json.dumps({"lm": 2}))
    with pytest.raises(ModelError, match="damaged"):
        say(example, new, lm=arpa(), model=tmp_path / "model")


def test_a_ranker_of_the_first_format_opens(example, arpa):
    said = say(example, "the old fresh soup", lm=arpa(), model=Path(__file__).parents[1] / "stored/format-1/ccg-model")
    assert said["text"] == "the fresh old soup"


def test_a_bad_form_names_its_line(example, arpa, tmp_path):
    (path := tmp_path / "forms.xml").write_text('<xml>\n<lf><node id="z" pred="zebra"/></lf></xml>')
    with pytest.raises(InputError, match=r"forms.xml, line 2: .* 'zebra'"):
        list(api.say(path, example.folder, arpa()))


@pytest.mark.filterwarnings("ignore::rolecast.core.errors.RolecastWarning")
def test_sample_sentences_come_first_without_training(shared):
    first = 0
    for name in ("tiny", "worldcup", "flights", "comic"):
        ranker = Ranker.load(Grammar(shared / "grammars" / name))
        for item in (item for item in testbed.load(ranker.grammar) if item.form and item.expected):
            first += " ".join(search.best_sentences(ranker, item.form, 1, 60).sentences[0][1]) == item.string
    assert first >= 110


def test_an_object_is_not_fronted_without_cause(shared):
    ranker = Ranker.load(Grammar(shared / "grammars" / "worldcup"))
    (item,) = (item for item in testbed.load(ranker.grammar) if item.string.startswith("Brazil will meet and"))
    assert " ".join(search.best_sentences(ranker, item.form, 1, 60).sentences[0][1]) == item.string
