"""The predictors of Jaeger (2010) and others like them, as columns for a corpus study."""

import math
from typing import TypedDict

from rolecast.english.determiners import DEMONSTRATIVES
from rolecast.english.frames import NEGATIONS
from rolecast.english.function_words import BE
from rolecast.english.pronouns import NEVER_OBJECTS
from rolecast.lm.language import LanguageModels, symbols
from rolecast.that_choice.paper import onset_scores
from rolecast.that_choice.site import Site, Span
from rolecast.that_choice.verbs import Verbs

_OWN_FORM = {"i": "I", "we": "we", "you": "you", "it": "it", "there": "there"}


class ClausePredictors(TypedDict):
    """Those of the clause itself, which relative clauses have too."""

    onset_surprisal: float
    subject_form: str
    subject_length: int
    subject_frequency: float
    before_subject: int
    that_first: int
    sentence_length: int


class Predictors(TypedDict):
    verb_frequency: float
    complement_bias: float
    information: float
    onset_surprisal: float
    matrix_subject: str
    negated: int
    passive: int
    subject_form: str
    subject_length: int
    subject_frequency: float
    same_subject: int
    before_subject: int
    that_first: int
    ambiguous: int
    as_object: float
    sentence_length: int


def plain(site: Site, index: int) -> str:
    return symbols(site.words[index])[0]


def phrase_form(site: Site, span: Span | None) -> str:
    if span is None:
        return "none"
    head = site.head(span)
    word, tag = plain(site, head), site.words[head][1]
    if span[1] - span[0] > 1 or tag.startswith("NN"):
        return "name" if tag.startswith("NNP") else "noun"
    return _OWN_FORM.get(word) or ("demonstrative" if word in DEMONSTRATIVES else "pronoun")


def clause_predictors(site: Site, lms: LanguageModels) -> ClausePredictors:
    first, stop = site.subject or (site.onset, site.onset)
    head = site.head(site.subject) if site.subject else site.onset
    scores = onset_scores(site, False, lms)
    return {
        "onset_surprisal": -sum(score[0] for score in scores) / len(scores) / math.log10(2),
        "subject_form": phrase_form(site, site.subject),
        "subject_length": stop - first,
        "subject_frequency": 6 + lms.trigrams[0].frequencies.item(lms.ids(site.words[head])[0]),
        "before_subject": first - site.onset,
        "that_first": int(plain(site, site.onset) == "that"),
        "sentence_length": len(site.words),
    }


def predictors(site: Site, lms: LanguageModels, verbs: Verbs) -> Predictors:
    before = {plain(site, index) for index in range(max(site.verb - 2, 0), site.verb)}
    first, stop = site.subject or (site.onset, site.onset)
    head = site.head(site.subject) if site.subject else site.onset
    speaker = plain(site, site.head(site.matrix_subject)) if site.matrix_subject else None
    bias = verbs.complement_bias(site.lemma)
    # Only a subject that comes straight after a verb, in a form that an object could have, can be misread.
    ambiguous = (
        site.construction == "verb" and first == site.verb + 1 < stop and plain(site, first) not in NEVER_OBJECTS
    )
    return {
        **clause_predictors(site, lms),
        "verb_frequency": verbs.frequency(site.lemma),
        "complement_bias": bias,
        "information": -math.log2(bias),
        "matrix_subject": phrase_form(site, site.matrix_subject),
        "negated": int(bool(before & NEGATIONS)),
        "passive": int(site.words[site.verb][1] == "VBN" and bool(before & BE)),
        "same_subject": int(site.subject is not None and plain(site, head) == speaker),
        "ambiguous": int(ambiguous),
        "as_object": verbs.as_object(site.lemma, site.words[head]),
    }
