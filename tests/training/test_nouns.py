from rolecast.core.sentence import ROOT, Event, Participant, Sentence, Token
from rolecast.corpus import store
from rolecast.designer.nouns import Lexicon, Noun
from rolecast.formats.wordnet import Sense
from rolecast.training.designer import classes, counts, phrases, recipe


def sense(root, rank=1, usage="", definition=""):
    return Sense(rank, 0, frozenset([root]), frozenset([usage]), definition)


def sentence(agent, patient):
    rows = [("the", "DET", "DT", 1, "det"), (agent, "NOUN", "NN", 2, "nsubj"), ("cut", "VERB", "VBD", ROOT, "root")]
    rows += [("the", "DET", "DT", 4, "det"), (patient, "NOUN", "NN", 2, "obj")]
    parts = [Participant("ARG0", "agent", agent, 1, "", (0, 2)), Participant("ARG1", "patient", patient, 4, "", (3, 5))]
    tokens = [Token(word, word, upos, xpos, "", head, deprel) for word, upos, xpos, head, deprel in rows]
    return Sentence("", tokens, [], [Event("cut", 2, "cut.01", parts)])


def test_the_recipe_on_a_tiny_corpus(tmp_path):
    store.write_manifest(tmp_path, {})
    sentences = [sentence("chef", "bread"), sentence("zorb", "razor")] * 10
    store.write_shard(store.shard_path(tmp_path, 0), [store.to_batch(sentences)])
    senses = {
        "chef": [sense("person.1")],
        "zorb": [sense("person.1", usage="ethnic_slur.1")],
        "bread": [sense("food.1")],
        "razor": [sense("implement.1", definition="a blade used for shaving or cutting")],
        "unseen": [sense("food.1")],
    }
    recipe.derive(senses, counts.count(tmp_path)).save(tmp_path / "model", {})
    lexicon = Lexicon.load(tmp_path / "model")
    assert {word: (noun.kind, noun.frequency, noun.usable) for word, noun in lexicon.nouns.items()} == {
        "chef": ("person", 8, True),
        "zorb": ("person", 8, False),
        "bread": ("food", 8, True),
        "razor": ("tool", 8, True),
    }
    cut = lexicon.verbs["cut"]
    assert (cut.objects, cut.classes) == (1, {"food": 0.5, "tool": 0.5})
    assert (cut.seen["agent"], list(cut.seen["instrument"])) == ({"chef": 10}, ["razor"])


def test_the_corpus_overrules_wordnets_first_sense():
    senses = {f"{kind}{n}": [sense(f"{kind}.1")] for kind in ("person", "animal") for n in range(6)}
    contexts = {(word, f"{word[:6]} context {n}"): 4 for word in senses for n in range(9)}
    senses["tiger"] = [sense("person.1"), sense("animal.1", 2)]
    contexts |= {("tiger", f"animal context {n}"): 4 for n in range(9)}
    assert classes.shares(senses, contexts)["tiger"]["animal"] > 0.7


def test_ties_from_plain_text(tmp_path):
    text = (
        "The chef cut the fresh bread with a knife. Use a saw to cut wood.\n"
        "She gave the bread to the child in the kitchen. The chef gave the child a knife.\n"
        "He saw the wood. The Chef cut it.\n"
    )
    (tmp_path / "text.txt").write_text(text * 3 + "The child slept.\nThe kitchen and the wood.\n" * 40)
    kinds = {"bread": "food", "chef": "person", "child": "person", "kitchen": "place"}
    kinds |= {"knife": "tool", "saw": "tool", "wood": "substance"}
    found = phrases.count([tmp_path / "text.txt"], sorted(kinds), ["cut", "give", "sleep"], ["fresh"])
    assert {slot: n for slot, n in found.fillers.items() if slot[0] == "cut"} == {
        ("cut", "agent", "chef"): 3,
        ("cut", "patient", "bread"): 3,
        ("cut", "instrument", "knife"): 3,
        ("cut", "instrument", "saw"): 3,
    }
    assert found.fillers["give", "recipient", "child"] == 6
    nouns = {word: Noun(kind, 4, "in", word != "wood", 1) for word, kind in kinds.items()}
    phrases.with_ties(Lexicon(nouns, {}), found).save(tmp_path / "model", {})
    lexicon = Lexicon.load(tmp_path / "model")
    assert set(lexicon.ties["cut"]["instrument"]) == {"knife", "saw"}
    assert "chef" in lexicon.partners["bread"] and "kitchen" not in lexicon.partners["bread"]
