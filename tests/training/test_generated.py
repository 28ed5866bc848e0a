"""The generator of labelled sentences for the reader."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from rolecast.core.roles import ROLES
from rolecast.core.sentence import ROOT
from rolecast.english.noun_classes import noun_classes
from rolecast.english.times import ADVERBIAL_NOUNS, AT_TIMES, NEAR_DAYS
from rolecast.formats import conllu, frames, treebanks
from rolecast.training.reader import tables
from rolecast.training.reader.generated import sentences
from rolecast.training.reader.generated.constructions import WEIGHTS
from rolecast.training.reader.generated.lexicon import is_held_out


@pytest.fixture(scope="module")
def folder(shared):
    return shared / "treebanks"


@pytest.fixture(scope="module")
def sample(folder):
    return list(sentences(6000, 1, folder))


def of_kind(sample, construction):
    found = [sentence for sentence in sample if sentence.metadata["construction"] == construction]
    assert found
    return found


def predicate_at(sentence, index):
    return next(predicate for predicate in sentence.predicates if predicate.index == index)


def test_a_seed_fixes_the_sentences(folder, sample):
    assert list(sentences(200, 1, folder)) == sample[:200]
    assert list(sentences(200, 2, folder)) != sample[:200]


def test_every_construction_is_made_and_no_sentence_twice(sample):
    assert len({sentence.metadata["construction"] for sentence in sample}) == len(WEIGHTS)
    assert len({sentence.text for sentence in sample}) > 0.999 * len(sample)


def test_each_sentence_is_one_tree_over_its_text(sample):
    for sentence in sample:
        assert [token.deprel for token in sentence.tokens if token.head == ROOT] == ["root"], sentence.text
        assert all(sentence.text[token.start : token.end] == token.form for token in sentence.tokens)
        (again,) = conllu.loads(conllu.dumps(replace(sentence, predicates=None)))  # which refuses a cycle
        assert [token.head for token in again.tokens] == [token.head for token in sentence.tokens]


def test_every_verb_and_copula_is_a_predicate_with_a_thematic_role_for_each_label(sample):
    for sentence in sample:
        verbs = [n for n, token in enumerate(sentence.tokens) if token.upos == "VERB" or token.deprel == "cop"]
        found = [p.index for p in sentence.predicates if sentence.tokens[p.index].upos not in ("ADJ", "NOUN")]
        assert found == [n for n in verbs if sentence.tokens[n].deprel != "amod"], sentence.text
        for predicate in sentence.predicates:
            assert predicate.labels.keys() == predicate.thematic.keys()
            for index, label in predicate.labels.items():
                allowed = {"ARG0": ["agent"], "ARG1": ["patient"]}.get(re.sub("^[RC]-", "", label), ROLES[1:])
                assert predicate.thematic[index] in allowed


def test_tags_relations_and_labels_are_the_treebanks(folder, sample):
    treebank = treebanks.load(folder, "ewt-train")
    words = [token for sentence in treebank for token in sentence.tokens]
    tags, relations = {(t.upos, t.xpos, t.feats) for t in words}, {t.deprel for t in words}
    closed = {(t.form.lower(), t.lemma, t.upos, t.xpos, t.feats) for t in words}
    for token in (token for sentence in sample for token in sentence.tokens):
        assert (token.upos, token.xpos, token.feats) in tags
        assert token.deprel in relations
        if token.upos in ("DET", "PRON", "PART", "SCONJ", "CCONJ", "NUM"):
            assert (token.form.lower(), token.lemma, token.upos, token.xpos, token.feats) in closed


def test_the_verb_table_agrees_with_the_frames(folder):
    rolesets = {roleset.sense: roleset.roles for roleset in frames.load(folder)}
    for _, pattern, entries in tables.verb_classes():
        for sense in (entry for entry in entries if "." in entry):
            assert {label for label in pattern if re.fullmatch(r"ARG\d", label)} <= rolesets[sense].keys(), sense


def test_a_first_object_receives_and_a_second_is_the_patient(sample):
    for sentence in of_kind(sample, "double-object"):
        for first, token in enumerate(sentence.tokens):
            objects = [n for n in sentence.children()[token.head] if sentence.tokens[n].deprel == "obj"]
            if token.deprel == "iobj" and objects and objects[0] > first:
                thematic = predicate_at(sentence, token.head).thematic
                assert (thematic[first], thematic[objects[0]]) == ("recipient", "patient"), sentence.text


def test_the_noun_before_a_reduced_dative_receives(sample):
    for sentence in of_kind(sample, "reduced-dative"):
        roles = [
            predicate_at(sentence, index).thematic[token.head]
            for index, token in enumerate(sentence.tokens)
            if token.deprel.startswith("acl") and token.feature("Voice") == "Pass"
        ]
        assert "recipient" in roles, sentence.text


def test_the_one_who_promises_does_it(sample):
    checked = 0
    for sentence in of_kind(sample, "subject-control"):
        for predicate in sentence.predicates:
            relations = {sentence.tokens[index].deprel: index for index in predicate.labels}
            if predicate.sense == "promise.01" and {"nsubj", "iobj", "xcomp"} <= relations.keys():
                promised = predicate_at(sentence, relations["xcomp"]).labels
                assert relations["nsubj"] in promised and relations["iobj"] not in promised
                checked += 1
    assert checked > 20


def test_about_half_the_givers_are_lifeless(sample):
    classes, living = noun_classes(), Counter()
    for sentence in of_kind(sample, "double-object"):
        for token in sentence.tokens:
            if token.deprel == "nsubj" and token.lemma in classes:
                living[bool({"person", "animal"} & set(classes[token.lemma]))] += 1
    assert 0.35 < living[False] / living.total() < 0.65


def test_held_out_words_are_kept_apart(folder, sample):
    listed = {part for words in tables.word_lists().values() for word in words for part in word.split(":")}
    listed |= {entry.partition(".")[0] for *_, entries in tables.verb_classes() for entry in entries}
    listed |= AT_TIMES | NEAR_DAYS | ADVERBIAL_NOUNS | {"one", "decade"}

    def open_words(some):
        return {t.lemma for sentence in some for t in sentence.tokens if t.upos in ("NOUN", "VERB")} - listed

    training, held_out = open_words(sample), open_words(sentences(2000, 1, folder, held_out=True))
    assert len(training) > 4000 and not any(map(is_held_out, training))
    assert len(held_out) > 400 and all(map(is_held_out, held_out))
