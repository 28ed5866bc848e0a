from rolecast.core.sentence import ROOT, Event, Participant, Sentence, Token
from rolecast.corpus import store
from rolecast.design.lexicon import Lexicon
from rolecast.formats.wordnet import Sense
from rolecast.training.nouns import classes, counts, recipe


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
    recipe.derive(senses, counts.count(tmp_path)).save(tmp_path / "model", 100)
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
