"""The reader's commonest errors on complement clauses, put right. Trees that a user gives are never changed."""

from rolecast.clauses.site import FINITE
from rolecast.core.sentence import ROOT, Sentence, Token

# Words that take a clause far more often than they stand before a relative or result clause.
_BRIDGES = frozenset("think say believe suppose guess reckon claim suspect know hope assume imagine feel".split())
_TAKERS = _BRIDGES | frozenset(
    """acknowledge add admit agree allege announce argue assert assure complain concede conclude confirm convince decide
    declare deny discover emphasize ensure estimate explain indicate inform insist learn mean mention note notice
    observe predict promise propose prove realise realize recall remark remind reply report reveal show state stress
    suggest tell testify understand warn write afraid angry aware certain confident disappointed glad grateful happy
    pleased proud sad sorry sure surprised thankful upset worried""".split()
)
_DEGREES = ("so", "such", "enough")


def repair(sentence: Sentence) -> Sentence:
    """In place."""
    tokens = sentence.tokens
    if not any(token.form.lower() == "that" or token.lemma in _TAKERS for token in tokens):
        return sentence
    children = sentence.children()
    for index, token in enumerate(tokens):
        head = token.head
        if head is None or not ROOT < head < index:
            continue
        own, siblings = ([tokens[child] for child in children[n]] for n in (index, head))
        marks = [child.form.lower() for child in own if child.deprel == "mark"]
        subject = any(child.deprel.startswith(("nsubj", "csubj", "expl")) for child in own)
        takes = tokens[head].lemma in _TAKERS and not _has(siblings, "ccomp")
        if marks == ["that"] and token.deprel in ("advcl", "xcomp", "parataxis"):
            if takes or not any(before.form.lower() in _DEGREES for before in tokens[max(head - 2, 0) : index]):
                token.deprel = "ccomp"
        elif marks == ["that"] and token.deprel in ("acl", "acl:relcl"):
            _lift(tokens, children, token, head)
        elif token.deprel == "xcomp" and takes and not marks:
            if subject or token.xpos in FINITE:
                token.deprel = "ccomp"
            elif index == head + 1 and token.xpos in ("VBN", "JJ") and _extracts(tokens[head], siblings):
                token.deprel, token.upos, token.xpos = "ccomp", "VERB", "VBD"  # "Who do you think left?"
        elif token.deprel == "ccomp" and not subject and not marks:
            for child in children[head]:  # "He knows the doctor left"
                if head < child < index and tokens[child].deprel == "obj":
                    tokens[child].head, tokens[child].deprel = index, "nsubj"
    return sentence


def _has(tokens: list[Token], relation: str) -> bool:
    return any(token.deprel == relation for token in tokens)


def _extracts(verb: Token, dependents: list[Token]) -> bool:
    return verb.lemma in _BRIDGES and any(child.xpos == "WP" for child in dependents)


def _lift(tokens: list[Token], children: list[list[int]], clause: Token, noun: int) -> None:
    """In "I realized with sadness that he had left" the clause is the verb's, not the noun's."""
    while tokens[noun].deprel in ("nmod", "conj") and (above := tokens[noun].head) is not None and ROOT < above < noun:
        noun = above
    verb = tokens[noun].head
    if verb is None or not ROOT < verb < noun or tokens[verb].lemma not in _TAKERS:
        return
    others = [tokens[child] for child in children[verb] if child != noun]
    adjunct = tokens[noun].deprel.startswith(("obl", "iobj")) and not _has(others, "obj")
    if not _has(others, "ccomp") and (adjunct or clause.deprel == "acl:relcl"):
        clause.head, clause.deprel = verb, "ccomp"
