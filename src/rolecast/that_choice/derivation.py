"""Complement clauses in CCGbank derivations: an argument S[em], S[bem] or S[dcl] of a verb or adjective."""

import re
from collections.abc import Iterator

from rolecast.core.sentence import Sentence
from rolecast.formats.ptb import Tree
from rolecast.that_choice.clause import Clause, Found, assemble
from rolecast.that_choice.constituency import Lemmatizer
from rolecast.that_choice.site import Span
from rolecast.that_choice.supertags import COMPLEMENT, written

_SENTENTIAL = re.compile(r"\(*S\[(em|bem|dcl)\]")
_PREDICATE = re.compile(r"\(*S\[(dcl|b)\]\\NP")
_SUBJECT = re.compile(r"NP(\[\w+\])?|S/\(S\\NP\)")
_VERBAL = re.compile(r"\(*S\[(\w+)\]\\NP(?:\[\w+\])?(?:\)/|$)")  # a verb or adjective, and no modifier of one
_TAGS = {"dcl": ("VBD", "VBP", "VBZ", "MD"), "b": ("VB",), "ng": ("VBG",), "pt": ("VBN",), "pss": ("VBN",)}
_TAGS["adj"] = ("JJ", "JJR", "JJS", "VBN")


def find(sentence: Sentence, tree: Tree, lemmatize: Lemmatizer) -> list[Clause]:
    return assemble(sentence, _candidates(sentence, tree, lemmatize))


def tag_of_marker(leaf: Tree) -> str:
    """The Penn tag of a complementizer or relativizer that can be left out; "" for any other word."""
    if leaf.word.lower() == "that" and leaf.label.startswith(("S[em]/", "S[bem]/")):
        return "IN"
    return "WDT" if leaf.word.lower() == "that" and leaf.label.endswith("/(S[dcl]/NP)") else ""


def agreeing_tag(category: str, form: str, tag: str) -> str:
    """A tagger's guess, unless the word's category shows another kind of word or form of verb."""
    kind = _VERBAL.match(category)
    tags = _TAGS.get(kind[1], ()) if kind else ()
    if not tags or tag in tags or (kind and kind[1] == "adj" and not _SENTENTIAL.search(category)):
        return tag
    return tags[0] if tags[0] != "VBD" or form.endswith("ed") else "VBZ" if form.endswith("s") else "VBP"


def _wants(node: Tree) -> bool:
    """Whether the next argument is a clause."""
    return any(match.end() == len(node.label) for match in COMPLEMENT.finditer(node.label))


def _candidates(sentence: Sentence, tree: Tree, lemmatize: Lemmatizer) -> Iterator[Found]:
    for node in tree.nodes():
        if len(node.children) < 2 or not _wants(node.children[0]):
            continue
        word, argument = node.children
        if not _SENTENTIAL.match(argument.label) or argument.label.endswith("[conj]"):
            continue
        while word.children:
            takers = [child for child in word.children if COMPLEMENT.search(child.label)] or word.children
            word = takers[-1] if _wants(takers[-1]) else takers[0]
        token = sentence.tokens[word.first]
        if not token.xpos.startswith(("VB", "JJ")) or not _SENTENTIAL.search(word.label.partition("/")[2]):
            continue
        for clause in _conjuncts(argument):
            marker = clause.first if _SENTENTIAL.findall(clause.label)[:1] in (["em"], ["bem"]) else None
            if marker is not None and sentence.tokens[marker].form.lower() != "that":  # "whether", "if"
                continue
            lemma, span = lemmatize(token.form, token.xpos), (clause.first, clause.stop)
            yield Found(word.first, lemma, marker, span, subject_of(clause), _matrix_subject(word), written(word.label))


def _conjuncts(node: Tree) -> list[Tree]:
    """Clauses that each have their own complementizer."""
    label = node.label.removesuffix("[conj]")
    same = [child for child in node.children if child.label.removesuffix("[conj]") == label]
    return [part for child in same for part in _conjuncts(child)] if same and "em]" in label else [node]


def subject_of(node: Tree) -> Span | None:
    while node.children:
        left, right = node.children[0], node.children[-1]
        if _SUBJECT.fullmatch(left.label) and _PREDICATE.match(right.label):
            return left.first, left.stop
        if _PREDICATE.match(node.label):
            break
        plain = [child for child in node.children if re.match(r"S\[\w+\](/NP)?$", child.label)]
        node = plain[0] if plain else right
    return None


def _matrix_subject(node: Tree) -> Span | None:
    while node.parent and node.label.lstrip("(").startswith("S[") and not node.label.startswith("S[to]"):
        left = node.parent.children[0]
        if left is not node and _SUBJECT.fullmatch(left.label):
            return left.first, left.stop
        node = node.parent
    return None
