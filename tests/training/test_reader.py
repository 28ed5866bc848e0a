import random
from dataclasses import astuple

import numpy as np
import pytest

from rolecast.formats import conllu
from rolecast.reader.graphs import BiLSTM

torch = pytest.importorskip("torch", reason="needs the train extra")

from rolecast.training.reader import export, labelling, lemmas_and_senses, thematic, variation  # noqa: E402
from rolecast.training.reader.data import HEAD, OPENS, Labels, joined, treebank_examples  # noqa: E402
from rolecast.training.reader.objective import Objective  # noqa: E402
from rolecast.training.reader.student import Student  # noqa: E402
from rolecast.training.reader.train import train  # noqa: E402


def sentence_of(*rows):
    (sentence,) = conllu.loads("\n".join(rows).replace(" ", "\t") + "\n\n")
    return sentence


OWLS = sentence_of(
    "1 Owls owl NOUN NNS _ 2 nsubj _ _ _ ARG0",
    "2 hunt hunt VERB VBP _ 0 root _ _ hunt.01 V",
    "3 . . PUNCT . _ 2 punct _ _ _ _",
)
LABELS = Labels.of([OWLS] * 12)
PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "owl", "##s", "hunt", "."]


def test_joined_sentences_keep_their_trees_and_roles():
    both = joined(variation.without_stop(LABELS.example(OWLS)), LABELS.example(OWLS))
    assert both.forms == ["Owls", "hunt", "Owls", "hunt", "."]
    assert both.words[:, [HEAD, OPENS]].T.tolist() == [[1, 1, 3, 3, 3], [0, 0, 1, 0, 0]]
    assert both.predicates[:, 0].tolist() == [1, 3]
    assert np.argwhere(both.arguments[..., 0] == LABELS.roles.index("ARG0")).tolist() == [[0, 0], [1, 2]]


def test_varied_sentences_are_still_labelled_word_for_word():
    varied = list(variation.varied([LABELS.example(OWLS)] * 2000, random.Random(0)))
    assert {"OWLS HUNT .", "Owls hunt", "Owls hunt Owls hunt ."} <= {" ".join(example.forms) for example in varied}
    assert all(len(e.forms) == len(e.words) == e.arguments.shape[1] > e.words[:, HEAD].max() for e in varied)


def owls_that(*rows):
    return sentence_of(
        "1 Owls owl NOUN NNS _ 2 nsubj _ _ _ ARG0 _", "2 know know VERB VBP _ 0 root _ _ know.01 V _", *rows
    )


def test_a_sentence_with_an_optional_that_gets_a_twin_without_it():
    marked = owls_that(
        "3 that that SCONJ IN _ 5 mark _ _ _ _ _",
        "4 mice mouse NOUN NNS _ 5 nsubj _ _ _ _ ARG0",
        "5 hide hide VERB VBP _ 2 ccomp _ _ hide.01 ARG1 V",
    )
    bare = owls_that(
        "3 mice mouse NOUN NNS _ 4 nsubj _ _ _ _ ARG0", "4 hide hide VERB VBP _ 2 ccomp _ _ hide.01 ARG1 V"
    )
    subject = owls_that(
        "3 that that PRON DT _ 4 nsubj _ _ _ _ ARG0", "4 hurts hurt VERB VBZ _ 2 ccomp _ _ hurt.01 ARG1 V"
    )
    labels = Labels.of([marked, subject] * 12)
    given, twin = variation.with_and_without_that(map(labels.example, (bare, marked, subject)), labels)
    for found, sentence in ((given, marked), (twin, bare)):
        np.testing.assert_equal(astuple(found), astuple(labels.example(sentence)))


@pytest.mark.parametrize(
    ("preposition", "noun", "role"),
    [("to", "floor", "other"), ("to", "station", "other"), ("to", "girl", "recipient"), ("into", "box", "location")],
)
def test_only_someone_receives_what_is_thrown(preposition, noun, role):
    sentence = sentence_of(
        "1 Throw throw VERB VB _ 0 root _ _ throw.01 V",
        "2 it it PRON PRP _ 1 obj _ _ _ ARG1",
        f"3 {preposition} {preposition} ADP IN _ 4 case _ _ _ _",
        f"4 {noun} {noun} NOUN NN _ 1 obl _ _ _ ARG2",
    )
    thematic.add_thematic_roles(sentence, {"throw.01": {"ARG2": "goal"}})
    assert sentence.predicates[0].thematic[3] == role


@pytest.mark.parametrize(("noun", "role"), [("ladle", "instrument"), ("care", "manner")])
def test_training_text_gets_thematic_roles_by_the_nouns_class(noun, role):
    sentence = sentence_of(
        "1 Stir stir VERB VB _ 0 root _ _ stir.01 V",
        "2 with with ADP IN _ 3 case _ _ _ _",
        f"3 {noun} {noun} NOUN NN _ 1 obl _ _ _ ARGM-MNR",
    )
    thematic.add_thematic_roles(sentence, {})
    assert sentence.predicates[0].thematic[2] == role


def test_each_shard_of_the_sample_draws_on_every_text(tmp_path, monkeypatch):
    monkeypatch.setattr(labelling, "SHARD_CHARACTERS", 40)
    for name in "ab":
        (tmp_path / name).write_text("".join(f"{name} {n:07}\n\n" for n in range(50)))
    shards = labelling.sample([tmp_path / "a", tmp_path / "b"], 3, seed=0)
    assert [[line[0] for line in shard] for shard in shards] == [list("aabb")] * 3
    assert len({line for shard in shards for line in shard}) == 12


def test_a_trained_network_reads_its_sentence_and_the_export_matches(tmp_path):
    torch.manual_seed(0)
    network, example = Student(LABELS, PIECES, torch.randn(len(PIECES), 16), ["Owls", "hunt"]), LABELS.example(OWLS)
    train(
        network,
        lambda _, rng: list(treebank_examples([OWLS] * 8, LABELS, rng)),
        [example],
        tmp_path / "a.pt",
        12,
        0,
        {},
    )
    with torch.no_grad():
        (sentence,) = labelling.reader_of(network, lemmas_and_senses.Lexicon({}, {})).read("Owls hunt.")
    assert [(event.verb, p.role, p.head) for event in sentence.events for p in event.participants] == [
        ("hunt", "ARG0", "owl")
    ]

    export.export(network, export.measure_ranges(network, lambda: Objective(network)([example] * 8)), tmp_path)
    ((vectors, _),) = BiLSTM(tmp_path, network.features).encode([example.forms])
    assert np.corrcoef(vectors.ravel(), network.encode([example.forms]).detach().ravel())[0, 1] > 0.99
