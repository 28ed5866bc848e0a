"""The category that a word's whole phrase has as an argument, and which dependents are arguments."""

from rolecast.categorial.bank import notation
from rolecast.categorial.conversion.words import (
    ADJECTIVE,
    ADVERB,
    COMPLEMENTS,
    FINITE,
    INTERJECTION,
    NOUN,
    PREPOSITION,
    SUBJECTS,
    SUBORDINATOR,
    VERB,
    Word,
)
from rolecast.english.frames import CASE_MARKERS, NEGATIONS, USUALLY_SELECTED
from rolecast.english.times import DATE_WORDS

_FORMS = {"TO": "to", "VB": "b", "VBG": "ng", "VBN": "pss"} | dict.fromkeys(FINITE, "dcl")
_BY_KIND = {ADJECTIVE: notation.ADJECTIVE, ADVERB: notation.ADJECTIVE, PREPOSITION: "PP", INTERJECTION: "S[intj]"}
_ALWAYS_ARGUMENTS = COMPLEMENTS | SUBJECTS | {"extraposed", "measure", "rest", "piped", "body"}
_INVERTING = frozenset({"be", "have", "do"})


def category_of(word: Word) -> str:
    if word.category:
        return word.category
    if word.kind == VERB:
        clause = f"S[{_clause_feature(word)}]"
        return clause if word.child_in(SUBJECTS) else clause + "\\NP"
    if word.kind == SUBORDINATOR:
        return _subordinate(word)
    return _BY_KIND.get(word.kind, "NP")


def _clause_feature(verb: Word) -> str:
    if has_inverted_subject(verb):
        return "inv" if verb.relation == "advcl" else "q" if _may_ask(verb) else "dcl"
    first = verb.head if verb.relation == "conj" and not verb.child_in(SUBJECTS) else verb
    if first.relation != "vp":
        return _FORMS.get(verb.tag, "dcl")
    # After an auxiliary the form is certain, whatever the tag.
    auxiliary = first.head
    if auxiliary.tag in ("MD", "TO") or auxiliary.lemma == "do":
        return "to" if verb.tag == "TO" else "b"
    if auxiliary.lemma == "have":
        return "to" if verb.tag == "TO" else "pt"
    return _FORMS[verb.tag] if verb.tag in ("VBG", "TO", "VB") else "pss"


def has_inverted_subject(verb: Word) -> bool:
    """Whether an auxiliary or copula comes before its subject."""
    subject = verb.child_in(SUBJECTS)
    if subject is None or subject.index < verb.index:
        return False
    return verb.tag == "MD" or verb.lemma in _INVERTING or verb.child("vp") is not None


def _may_ask(verb: Word) -> bool:
    """Not in "Here is the file", "Never have I seen it" or "nor does she"."""
    for child in verb.children:
        if child.index < verb.index and child.tag[:1] != "W":
            if child.relation in COMPLEMENTS or child.form in NEGATIONS or child.form in ("nor", "neither", "only"):
                return False
            if child.relation in ("advmod", "obl") and not verb.child("vp", "pred", "obj"):
                return False
    return True


def _subordinate(word: Word) -> str:
    clause = word.child("pobj")
    if clause is None:
        return "PP"
    if word.form == "that":
        return "S[bem]" if category_of(clause) == "S[b]" else "S[em]"
    if word.form in ("if", "though") and word.head.form == "as":
        return "S[poss]"
    if word.form in ("whether", "if") or word.tag == "WRB":
        return "S[qem]"
    return "S[for]" if word.form == "for" and clause.tag == "TO" else "PP"


def is_argument(word: Word) -> bool:
    """Of a word that is no noun. A prepositional phrase is one if it has a numbered role, but for a passive's agent."""
    head, relation = word.head, word.relation
    if relation in _ALWAYS_ARGUMENTS:
        return True
    if word.index < head.index:
        return relation in ("obl:unmarked", "nmod:unmarked") and head.kind in (ADJECTIVE, ADVERB, PREPOSITION)
    if relation == "advcl:relcl":  # a cleft: "It was Kim who left"
        subject = head.child("nsubj")
        return subject is not None and subject.category == "NP[expl]"
    if relation not in ("obl", "advcl", "nmod") or head.kind not in (VERB, ADJECTIVE, ADVERB):
        return False
    if word.kind == VERB:
        return word.tag == "TO" and (head.kind == ADJECTIVE or (word.is_argument is True and head.tag == "VBN"))
    if word.kind == NOUN:
        return False
    complement = word.child("pobj")
    if word.gap or complement is None:
        return bool(word.gap)
    if word.kind == SUBORDINATOR and complement.tag != "VBG":
        return head.kind == ADJECTIVE and word.form == "for"
    if word.form in ("by", "than") or (word.form in ("from", "to") and head.kind == VERB and _is_amount(complement)):
        return False
    if word.form == "as" and head.roles.get(complement.index) == "ARGM-PRD":  # "joined the firm as a clerk"
        return True
    if word.is_argument is not None:
        return word.is_argument
    if head.kind != VERB:
        return word.form in CASE_MARKERS and not (word.form == "as" and head.children[0].form == "as")
    return not head.roles and word.form in USUALLY_SELECTED and complement.lemma not in DATE_WORDS


def _is_amount(noun: Word) -> bool:
    """In "rose from 5 to $7" the Penn Treebank sees directions, and those are adjuncts."""
    return noun.tag == "$" or noun.form in ("%", "percent") or (noun.tag == "CD" and noun.form[0].isdigit())
