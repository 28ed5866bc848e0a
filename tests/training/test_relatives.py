from rolecast.formats.wordnet import Sense
from rolecast.training.events.relatives import relatives

HYPERNYMS = {
    "hammer": "thing tool",
    "horse": "thing animal",
    "hawk": "thing animal bird",
    "owl": "thing animal bird",
    "kestrel": "thing animal bird falcon",
    "adze": "thing tool",
}
SENSES = {word: [Sense(1, 0, frozenset(names.split()), frozenset(), "")] for word, names in HYPERNYMS.items()}
NOUNS = ["hammer", "zorb", "horse", "hawk", "owl"]


def test_the_nearest_in_the_hierarchy_come_first_and_of_equals_the_commoner():
    found = relatives(SENSES, ["kestrel", "adze", "blick"], NOUNS, 3)
    assert [NOUNS[place] for place in found["kestrel"]] == ["hawk", "owl", "horse"]
    assert (NOUNS[found["adze"][0]], set(found)) == ("hammer", {"kestrel", "adze"})


def test_only_the_first_sense_counts():
    senses = SENSES | {"crane": [*SENSES["hammer"], *SENSES["hawk"]]}
    assert relatives(senses, ["crane"], NOUNS, 1) == {"crane": [0]}


def test_too_few_known_nouns_give_no_stand_ins():
    assert relatives(SENSES, ["kestrel"], NOUNS, 5) == {}
