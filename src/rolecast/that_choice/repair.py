"""The reader's commonest errors on complement clauses, put right. Trees that a user gives are never changed."""

from itertools import pairwise

from rolecast.core.sentence import ROOT, Sentence, Token
from rolecast.lm.language import DATES
from rolecast.that_choice.dependency import span
from rolecast.that_choice.site import FINITE, QUOTES

# Words that take a clause far more often than they stand before a relative or result clause.
_BRIDGE_WORDS = "think say believe suppose guess reckon claim suspect know hope assume imagine feel"
_OTHER_WORDS = """
    acknowledge add admit agree allege announce argue assert assure complain concede conclude confirm convince decide
    declare deny discover emphasize ensure estimate explain indicate inform insist learn mean mention note notice
    observe predict promise propose prove realise realize recall remark remind reply report reveal show state stress
    suggest tell testify understand warn write afraid angry aware certain confident disappointed glad grateful happy
    pleased proud sad sorry sure surprised thankful upset worried
"""
_BRIDGES = frozenset(_BRIDGE_WORDS.split())  # those that a question word can be drawn across
_TAKERS = _BRIDGES | frozenset(_OTHER_WORDS.split())
_DEGREES = ("so", "such")
_REPORT_WORDS = "say announce claim confirm report state add warn admit explain reveal write"
_OCCASION_WORDS = "yesterday today week month statement interview report letter"
_REPORTS, _OCCASIONS = frozenset(_REPORT_WORDS.split()), frozenset([*_OCCASION_WORDS.split(), *DATES])


def repair(sentence: Sentence) -> Sentence:
    """In place."""
    tokens = sentence.tokens
    if not any(token.form.lower() == "that" or token.lemma in _TAKERS for token in tokens):
        return sentence
    children = sentence.children()
    for token, following in pairwise(tokens):
        if token.form.lower() == "that" and token.xpos == "IN" and token.deprel in ("obj", "obl", "advmod", "case"):
            token.deprel = "mark" if following.xpos not in FINITE else token.deprel
    for index, token in enumerate(tokens):
        head = token.head
        if head is None or not ROOT < head < index:
            continue
        own, siblings = ([tokens[child] for child in children[n]] for n in (index, head))
        marks = [child.form.lower() for child in own if child.deprel == "mark"]
        subject = any(child.deprel.startswith(("nsubj", "csubj", "expl")) for child in own)
        takes = tokens[head].lemma in _TAKERS and not _has(siblings, "ccomp")
        if marks == ["that"] and token.deprel in ("advcl", "xcomp", "parataxis"):
            degree = any(before.form.lower() in _DEGREES for before in tokens[max(head - 2, 0) : head])
            if takes or (tokens[head + 1].form.lower() == "that" and not degree):
                token.deprel = "ccomp"
        elif marks == ["that"] and token.deprel in ("acl", "acl:relcl"):
            _lift(tokens, children, token, head)
        elif takes and index == head + 1 and token.xpos in ("VBD", "VBN", "JJ") and _asks(tokens[head], own + siblings):
            token.deprel, token.upos, token.xpos = "ccomp", "VERB", "VBD"  # "Who do you think left?"
        elif token.deprel == "xcomp" and takes and not marks and (subject or token.xpos in FINITE):
            token.deprel = "ccomp"
        elif token.deprel == "ccomp" and not subject and not marks:
            for child in children[head]:  # "He knows the doctor left"
                if head < child < index and tokens[child].deprel == "obj":
                    tokens[child].head, tokens[child].deprel = index, "nsubj"
        elif token.deprel == "ccomp" and not marks:
            _return_adjunct(tokens, children, index, head)
    return sentence


def _has(tokens: list[Token], relation: str) -> bool:
    return any(token.deprel == relation for token in tokens)


def _asks(verb: Token, near: list[Token]) -> bool:
    return verb.lemma in _BRIDGES and _has(near, "aux") and any(token.xpos == "WP" for token in near)


def _lift(tokens: list[Token], children: list[list[int]], clause: Token, noun: int) -> None:
    """In "I realized with sadness that he had left" the clause is the verb's, not the noun's."""
    while tokens[noun].deprel in ("nmod", "conj") and (above := tokens[noun].head) is not None and ROOT < above < noun:
        noun = above
    verb = tokens[noun].head
    if verb is None or not ROOT < verb < noun or tokens[verb].lemma not in _TAKERS:
        return
    others = [tokens[child] for child in children[verb] if child != noun]
    # A definite noun may well take the clause itself: "on the basis that".
    own = tokens[noun].xpos == "NN" and any(tokens[child].form == "the" for child in children[noun])
    adjunct = tokens[noun].deprel.startswith(("obl", "iobj")) and not _has(others, "obj") and not own
    if not _has(others, "ccomp") and (adjunct or clause.deprel == "acl:relcl"):
        clause.head, clause.deprel = verb, "ccomp"


def _return_adjunct(tokens: list[Token], children: list[list[int]], clause: int, verb: int) -> None:
    """In "said on Tuesday it would close" and "said with a sigh, “it will close”" the phrase is the verb's."""
    adjunct = next((child for child in children[clause] if child > verb), clause)
    if adjunct >= clause or not tokens[adjunct].deprel.startswith("obl"):
        return
    first, stop = span(children, adjunct)
    if first != verb + 1:
        return
    reported = tokens[verb].lemma in _REPORTS and tokens[verb].xpos == "VBD"
    quoted = any(token.form in QUOTES and token.xpos == "``" for token in tokens[stop - 1 : stop + 2])
    if quoted or (reported and tokens[adjunct].form.lower() in _OCCASIONS):
        tokens[adjunct].head = verb
