import pytest

from rolecast.english import spelling, usual
from rolecast.realizer import orthography
from rolecast.realizer.grammar import Grammar

A = "unit European one-off user U-turn UFO UN NASA history year euro unanimous useful 7 110 1,100 ewe FIFA cat USB"
AN = "hour honest heir SMS FBI MRI X-ray unusual unimportant umbrella onerous 8 80th 11 18,000 1800s mRNA MP3 HIV SUV"


@pytest.mark.parametrize(("article", "words"), [("a", A), ("an", AN)])
def test_the_article_goes_by_sound(article, words):
    assert [word for word in words.split() if spelling.article(word) != article] == []


@pytest.mark.parametrize(
    ("tag", "pairs"),
    [
        ("VBD", "drop:dropped plan:planned blog:blogged vlog:vlogged visit:visited prefer:preferred try:tried"),
        ("VBD", "go:went cut:cut panic:panicked fix:fixed play:played rewrite:rewrote outswim:outswam"),
        ("VBN", "upset:upset eat:eaten be:been co-write:co-written"),
        ("VBD", "weave:wove bide:bided overshoot:overshot overwrite:overwrote proofread:proofread fee:feed"),
        ("VBN", "blend:blended ski:skied relay:relayed heave:heaved wake:woken light:lit redo:redone"),
        ("VBG", "sting:stinging resend:resending"),
        ("VBG", "die:dying see:seeing make:making begin:beginning be:being"),
        ("VBZ", "go:goes have:has do:does catch:catches fly:flies"),
        ("NNS", "child:children person:people sheep:sheep knife:knives city:cities box:boxes wug:wugs"),
        ("NNS", "potato:potatoes analysis:analyses woman:women scissors:scissors apples:apples bus:buses"),
    ],
)
def test_inflection(tag, pairs):
    expected = dict(pair.split(":") for pair in pairs.split())
    lexicon = Grammar.load().lexicon
    assert {lemma: lexicon.inflect(lemma, tag) for lemma in expected} == expected


def test_usual_forms_survive_being_corrected_in_training_and_again_on_loading():
    once = usual.corrected({"VBD": {"login": "logged-in", "mimic": "mimiced"}, "VBN": {}, "VBG": {}})
    assert (once["VBD"]["login"], once["VBD"]["mimic"], once["VBG"]["mimic"]) == ("logged in", "mimicked", "mimicking")
    assert usual.corrected(once) == once


def test_text_and_tokens():
    words = [("ca", "MD"), ("n't", "RB"), ("Bo", "NNP"), ("'s", "POS"), ("well-known", "JJ"), ("e-mail", "NN")]
    words += [("cost", "VB"), ("$", "$"), ("5", "CD"), ("(", "-LRB-"), ("2", "CD"), ("%", "SYM"), (")", "-RRB-")]
    assert orthography.text(words) == "can't Bo's well-known e-mail cost $5 (2%)"
    assert " ".join(orthography.tokens(words)) == "ca n't Bo 's well - known e-mail cost $ 5 ( 2 % )"
