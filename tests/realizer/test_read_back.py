from dataclasses import replace

import pandas as pd

from rolecast.formats import penman
from rolecast.realizer import read_back
from rolecast.realizer.api import say
from rolecast.realizer.candidates import candidates
from rolecast.realizer.chart import Settings
from rolecast.realizer.realizer import Realizer

FORM = """(s / say :tense past :subj (h / he)
   :comp (c / chase :tense past :polarity - :subj (d / dog :det def) :obj (k / cat :det def)
      :mod (g / garden :prep "in" :det def)))"""


def offered():
    realizer = Realizer()
    found = candidates(penman.loads(FORM)[0], realizer.grammar, realizer.chooser, "always", Settings(margin=20))
    return realizer, realizer.ranked(found)


def test_the_reader_notices_swapped_roles_and_a_lost_negation():
    right = offered()[1][0].candidate
    heads = right.layout.heads
    dog, cat = (next(place for place, vertex in heads.items() if vertex.word == word) for word in ("dog", "cat"))
    swapped = replace(right, layout=replace(right.layout, heads=heads | {dog: heads[cat], cat: heads[dog]}))
    affirmed = replace(right, words=[("really", "RB") if word[0] == "not" else word for word in right.words])
    assert [reading.core for reading in read_back.read([right, swapped, affirmed], None)] == [0, 2, 1]


def test_a_candidate_that_reads_back_overtakes_one_that_does_not(monkeypatch):
    realizer, (first, second, *_) = offered()
    second.ranker_score = first.ranker_score - 1
    monkeypatch.setattr(read_back, "read", lambda ones, _: [read_back.Reading(one is first.candidate) for one in ones])
    best, other = realizer.checked([first, second])
    assert (best, best.faithful, other.faithful) == (second, True, False)


def test_when_none_does_the_sentence_is_flagged(monkeypatch):
    assert say(FORM)[0].faithful
    monkeypatch.setattr(read_back, "read", lambda ones, _: [read_back.Reading(core=1)] * len(ones))
    assert not say(FORM)[0].faithful


def test_simple_events_are_not_read_back(monkeypatch):
    monkeypatch.delattr(read_back, "read")
    assert say("(b / bark :subj (d / dog :det def))")[0].faithful
    assert say(pd.DataFrame([{"agent": "chef", "verb": "cut", "patient": "onion", "location": "kitchen"}]))["faithful"][
        0
    ]
