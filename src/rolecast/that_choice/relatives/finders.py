"""Relative clauses in dependency trees, Penn Treebank trees and CCGbank derivations."""

import re
from collections.abc import Iterator

from rolecast.core.sentence import ROOT, Sentence
from rolecast.formats.ptb import Tree
from rolecast.that_choice import constituency, dependency, derivation
from rolecast.that_choice.clause import Clause
from rolecast.that_choice.constituency import Lemmatizer
from rolecast.that_choice.relatives.site import FoundRelative, assemble
from rolecast.that_choice.site import FINITE, Span, head_of

RELATION = "acl:relcl"
_NOUN_MODIFIER = re.compile(r"(NP|N)(\[\w+\])?\\(NP|N)(\[\w+\])?")
_RELATIVIZER = re.compile(rf"\({_NOUN_MODIFIER.pattern}\)/(\(S\[dcl\]/NP\)|S\[dcl\])")


def in_dependencies(sentence: Sentence) -> list[Clause]:
    if not any(token.deprel == RELATION for token in sentence.tokens):
        return []
    return assemble(sentence, _in_dependencies(sentence))


def _in_dependencies(sentence: Sentence) -> Iterator[FoundRelative]:
    tokens, children = sentence.tokens, sentence.children()
    for head, token in enumerate(tokens):
        noun = token.head
        if token.deprel != RELATION or noun is None or not ROOT < noun < head:
            continue
        subjects = [c for c in children[head] if noun < c < head and tokens[c].deprel.startswith(dependency.SUBJECTS)]
        verbs = [c for c in children[head] if tokens[c].deprel.startswith(("aux", "cop"))]
        marks = [tokens[c].form.lower() for c in children[head] if tokens[c].deprel == "mark" and c < head]
        if subjects and any(tokens[verb].xpos in FINITE for verb in (head, *verbs)) and marks in ([], ["that"]):
            span, subject = (dependency.span(children, word) for word in (head, subjects[0]))
            yield FoundRelative(noun, tokens[noun].lemma or tokens[noun].form, span, subject, head)


def in_tree(sentence: Sentence, tree: Tree, lemmatize: Lemmatizer) -> list[Clause]:
    """An SBAR in a noun phrase, which opens with a WHNP or WHADVP."""
    found = []
    for node in tree.nodes():
        kinds = [child.kind for child in node.children]
        if node.kind == "SBAR" and node.parent and node.parent.kind == "NP" and "S" in kinds:
            clause = node.children[kinds.index("S")]
            subject = constituency.subject_of(clause)
            # Parsers write no empty WHNP, and then only a noun phrase of its own shows that the noun is modified.
            bare = kinds[0] == "S" and node.parent.children[0].kind == "NP"
            if (kinds[0] in ("WHNP", "WHADVP") or bare) and subject and constituency.is_finite(clause):
                found += _after(sentence, node, (subject.first, subject.stop), lemmatize)
    return assemble(sentence, found)


def in_derivation(sentence: Sentence, tree: Tree, lemmatize: Lemmatizer) -> list[Clause]:
    """A noun's modifier made from a sentence, by a relativizer or by a rule that changes its type."""
    found = []
    for node in tree.nodes():
        if _NOUN_MODIFIER.fullmatch(node.label) and node.children:
            *opener, clause = node.children
            opens = not opener or _RELATIVIZER.fullmatch(opener[0].label)
            if opens and clause.label in ("S[dcl]/NP", "S[dcl]") and (subject := derivation.subject_of(clause)):
                found += _after(sentence, node, subject, lemmatize)
    return assemble(sentence, found)


def _after(sentence: Sentence, clause: Tree, subject: Span, lemmatize: Lemmatizer) -> list[FoundRelative]:
    """The clause with the head of the phrase that it follows, if it follows one."""
    if clause.parent is None or clause.parent.first == clause.first:
        return []
    words = [(token.form, token.xpos) for token in sentence.tokens]
    noun = head_of(words, (clause.parent.first, clause.first))
    return [FoundRelative(noun, lemmatize(*words[noun]), (clause.first, clause.stop), subject)]
