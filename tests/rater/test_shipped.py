"""What the shipped rater must get right."""

import pandas as pd
import pytest

import rolecast


@pytest.mark.parametrize(
    ("good", "bad", "oddest"),
    [
        ("The mother gave the candle to the daughter.", "The mother gave the candle the daughter.", None),
        ("The cop arrested the thief.", "The thief arrested the cop.", None),
        ("The vegetarian ordered a salad.", "The vegetarian ordered a steak.", "steak"),
        ("It was freezing outside. She put on a coat.", "It was freezing outside. She put on a bikini.", "bikini"),
        ("The bread was cut by the chef.", "The chef was cut by the bread.", None),
        ("The boy lifted the toy truck.", "The boy lifted the truck.", "truck"),
        ("I take tea with milk and sugar.", "I take tea with milk and gravel.", "gravel"),
        ("The farmer milked the goat.", "asdf qwer zxcv", None),
    ],
)
def test_a_plausible_sentence_and_its_implausible_twin(good, bad, oddest):
    plausible, implausible = rolecast.rate([good, bad]).itertuples()
    assert plausible.plausibility > 5.5 and pd.isna(plausible.oddest)
    assert implausible.plausibility < 3 and implausible.oddest in ([oddest] if oddest else bad.strip(".").split())


def test_a_man_is_unlikely_to_bite_a_dog():
    usual, reversed_ = rolecast.rate(["The dog bit the man.", "The man bit the dog."])["plausibility"]
    assert usual > 6 and reversed_ < 4


@pytest.mark.parametrize(
    "reworded",
    [
        "The man mended the fence yesterday.",
        "The man mended the fence quickly.",
        "The fence was mended by the man.",
        "The woman mended the fence.",
    ],
)
def test_a_harmless_change_hardly_counts(reworded):
    plain, changed = rolecast.rate(["The man mended the fence.", reworded])["plausibility"]
    assert changed == pytest.approx(plain, abs=0.3)


def test_a_rating_does_not_depend_on_the_other_rows():
    texts = ["The man bit the dog.", "The dog bit the man.", "After lunch, the tired old man bit into a green apple."]
    assert rolecast.rate(texts)["plausibility"].tolist() == [rolecast.rate([text])["plausibility"][0] for text in texts]


def test_the_published_sets_are_measured(run, tmp_path):
    events = pd.DataFrame({"agent": ["girl", "spoon"] * 2, "verb": "eat", "patient": ["pie", "pie", "egg", "egg"]})
    events = events.assign(rating=[5, 1, 5, 2], plausible=[1, 0] * 2)
    texts = "The " + events["agent"] + " ate the " + events["patient"]
    (tmp_path / "sentences").mkdir()
    for name in ("rich", "chow", "eventsrev", "pap", "pep3k"):
        table = events if name == "pep3k" else events.assign(sentence=texts, event=texts)
        table.to_csv(tmp_path / "sentences" / f"{name}.tsv", sep="\t", index=False)
    assert run("eval", "rater", "--data", tmp_path, "-o", tmp_path.parent / "figures.csv").code == 0
    figures = pd.read_csv(tmp_path.parent / "figures.csv").set_index(["measure", "data"])["value"]
    assert figures["AUC", "pep3k"] == 1 and figures["Pearson's r × 100", "chow"] > 90
    assert 0 < figures["mean change: passive", "pep3k"] < 2


@pytest.mark.parametrize(
    "text", ["El perro mordió al hombre.", "Die Katze ist in dem Haus.", "Le chef coupe le pain avec un couteau."]
)
@pytest.mark.parametrize(("function", "score"), [(rolecast.rate, "plausibility"), (rolecast.fit, "surprisal")])
def test_another_language_is_left_unscored(text, function, score):
    with pytest.warns(UserWarning, match="no English"):
        scores = function(pd.DataFrame({"sentence": [text, "A dog bit a man."]}))[score]
    assert scores.isna().tolist() == [True, False]


def test_names_loans_and_made_up_words_are_english():
    texts = ["Giuseppe daxed a wug.", "Jan met Piet.", "Siobhan ate crème brûlée.", "okapi nibble mistletoe"]
    assert rolecast.rate(texts)["plausibility"].notna().all()
