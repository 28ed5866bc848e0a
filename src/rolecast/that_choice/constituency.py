"""Complement clauses in Penn Treebank trees: an SBAR with *that* or the null complementizer, in a VP or ADJP."""

import re
from collections.abc import Callable, Iterator

from rolecast.core.sentence import Sentence
from rolecast.english.function_words import BE
from rolecast.formats.ptb import EMPTY, Tree
from rolecast.that_choice.clause import Clause, Found, assemble
from rolecast.that_choice.site import Span

Lemmatizer = Callable[[str, str], str]  # from a form and its tag
_ADJUNCTS = {"ADV", "PRP", "TMP", "MNR", "LOC", "CLF"}


def _functions(node: Tree) -> set[str]:
    return set(re.split("[-=]", node.label)[1:])


def find(sentence: Sentence, tree: Tree, lemmatize: Lemmatizer) -> list[Clause]:
    return assemble(sentence, _candidates(tree, lemmatize))


def _candidates(tree: Tree, lemmatize: Lemmatizer) -> Iterator[Found]:
    for node in tree.nodes():
        if node.kind != "SBAR" or _functions(node) & _ADJUNCTS or node.parent is None:
            continue
        parts = [child for child in node.children if child.first < child.stop or child.label == EMPTY]
        parts = [part for part in parts if part.label not in ("``", ",")] or [node]
        marker = parts[0].first if parts[0].word.lower() == "that" else None
        if marker is None and parts[0].word != "0" and parts[0].kind != "S":
            continue
        clause = next((part for part in parts if part.kind in ("S", "SINV")), None)
        matrix = _matrix(node)
        if clause is None or matrix is None or not is_finite(clause):
            continue
        word, phrase = matrix
        lemma = "be" if word.word.lower() in BE else lemmatize(word.word, word.label)
        subject, above = subject_of(clause), _matrix_subject(phrase)
        if lemma == "be" and _belongs_to_noun(node, word, phrase, above):
            continue
        yield Found(word.first, lemma, marker, (node.first, node.stop), _span(subject), _span(above))


def _belongs_to_noun(clause: Tree, copula: Tree, phrase: Tree, subject: Tree | None) -> bool:
    """As in "There was word that", but not in "It is a pity that"."""
    between = [child for child in phrase.children if copula.stop <= child.first < child.stop <= clause.first]
    expletive = subject is not None and any(leaf.word.startswith("*EXP*") for leaf in subject.nodes())
    return not expletive and any(child.kind == "NP" and not _functions(child) & _ADJUNCTS for child in between)


def _matrix(node: Tree) -> tuple[Tree, Tree] | None:
    """The word that takes the clause, and its phrase."""
    phrase = node.parent
    while phrase and phrase.kind == "SBAR" and not _functions(phrase) & _ADJUNCTS:  # coordinated clauses
        phrase = phrase.parent
    if phrase is None or phrase.kind not in ("VP", "ADJP", "S"):  # an S, for "made [it clear that]"
        return None
    before = [child for child in phrase.children if child.stop <= node.first]
    for child in before:  # in "It is clear that" the clause hangs on the verb, but the adjective takes it
        if child.kind == "ADJP":
            before = child.children
    heads = [child for child in before if child.label.startswith(("VB", "JJ")) and child.word]
    result = any(n.word.lower() in ("so", "such") for child in before for n in child.nodes()) and node.label == "SBAR"
    if not heads or (result and heads[-1].label.startswith("JJ") and node.children[0].word.lower() == "that"):
        return None
    return heads[-1], phrase


def is_finite(clause: Tree) -> bool:
    verbs = [node for node in clause.nodes() if node.label.startswith(("VB", "MD", "TO")) and _spine(node, clause)]
    return bool(verbs) and min(verbs, key=lambda verb: verb.first).label != "TO"


def _spine(node: Tree, clause: Tree) -> bool:
    above = node.parent
    while above and above is not clause and (above.kind == "VP" or above.label == "S"):
        above = above.parent
    return above is clause


def subject_of(clause: Tree) -> Tree | None:
    for child in clause.children:
        if "SBJ" in _functions(child):
            return child
    inner = [child for child in clause.children if child.label == "S"]
    nouns = [child for child in clause.children if child.label == "NP"]  # parsers write no function tags
    return nouns[-1] if nouns else subject_of(inner[0]) if inner else None


def _matrix_subject(phrase: Tree) -> Tree | None:
    while phrase.kind in ("VP", "ADJP") and phrase.parent:
        phrase = phrase.parent
    return subject_of(phrase) if phrase.kind in ("S", "SQ", "SINV") else None


def _span(node: Tree | None) -> Span | None:
    return (node.first, node.stop) if node else None
