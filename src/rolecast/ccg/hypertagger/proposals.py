"""Lexical look-up for an extracted grammar: the entries that the hypertagger proposes, for any word."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rolecast.categorial.category import FORWARD, Arg, Category, Shape
from rolecast.ccg.chart import Edge
from rolecast.ccg.grammar import Grammar
from rolecast.ccg.hypertagger import graph, model
from rolecast.ccg.hypertagger.model import Hypertagger, Ranked
from rolecast.ccg.lexicon import NO_SEMANTICS, Word
from rolecast.ccg.lookup import Lookup
from rolecast.ccg.sign import Meaning, Sign, Term
from rolecast.english import inflections
from rolecast.formats.hlds import Form

SPELLING_MARGIN = 1.5  # a spelling is tried if its log probability is within this of the best
_EXPLETIVES = ("expl", "thr")
_FRAGMENT = Category(Shape("fragment", 0), {0: {}}, 0)


class Beam(NamedTuple):
    """An entry is tried if its log probability is within `margin` of the best, and it is among the `most` best."""

    margin: float
    most: int

    def of(self, ranked: Ranked) -> Ranked:
        return [pair for pair in ranked[: self.most] if pair[0] >= ranked[0][0] - self.margin]


@dataclass
class Proposal:
    """The hypertagger's answers for one node."""

    node: str
    entries: Ranked
    links: Ranked  # for a clause that modifies: the rules, or entries for "that", which make it do so
    words: list[tuple[float, Word]]


def propose(hypertagger: Hypertagger, grammar: Grammar, form: Form) -> list[Proposal]:
    found = []
    for node in graph.nodes(form):
        features = graph.context(node)
        entries = hypertagger.answer(model.entry_question(node), features)
        node.tag = entries[0][1] if entries else ""
        links = hypertagger.answer(model.LINK, [*features, node.tag]) if node.is_clausal_modifier else []
        spellings = Beam(SPELLING_MARGIN, 3).of(_spellings(hypertagger, grammar, node, features))
        words = [
            (score, Word.plain(spelling.rpartition(" ")[0], node.pred, spelling.split()[-1]))
            for score, spelling in spellings
        ]
        found.append(Proposal(node.id, entries, links, words))
    return found


def _spellings(hypertagger: Hypertagger, grammar: Grammar, node: graph.Node, features: list[str]) -> Ranked:
    """The forms that a node's word may have, each with its tag. One that the grammar lacks is made by inflection."""
    if learned := hypertagger.answer(model.spelling_question(node), features):
        return learned
    known = [w for w in grammar.lexicon.with_stem(node.pred) if inflections.FEATURES.get(w.pos, ()) == node.inflection]
    tags = [tag for tag, expressed in inflections.FEATURES.items() if expressed == node.inflection]
    if "NNS" in tags:
        tags = ["NNPS" if node.pred[0].isupper() else "NNS"]
    if not tags:
        guess = "CD" if node.pred[0].isdigit() else "NNP" if node.pred[0].isupper() else "JJ"
        return [(0.0, f"{known[0].form} {known[0].pos}" if known else f"{node.pred} {guess}")]
    ranked = hypertagger.answer(model.AGREEMENT, features) if tags[1:] else []
    if len(ranked) < len(tags):
        ranked = [(0.0, tag) for tag in tags]
    forms = {word.pos: word.form for word in reversed(known)}
    return [(score, f"{forms.get(tag) or inflections.inflected(node.pred, tag)} {tag}") for score, tag in ranked]


@dataclass
class ProposedLookup(Lookup):
    proposals: list[Proposal] = field(default_factory=list)
    beam: Beam = field(default=Beam(0.0, 1))

    def seeds(self) -> tuple[list[Edge], list[Edge]]:
        lexicon = self.grammar.lexicon
        words = [edge for sign in lexicon.by_relation(NO_SEMANTICS) for edge in self._instances(sign)]
        rules: list[Edge] = []
        named = {sign.form: sign for sign in self.grammar.unary}
        for proposal in self.proposals:
            words += [
                edge
                for score, name in self.beam.of(proposal.entries)
                for word_score, word in proposal.words
                for edge in self._at(proposal.node, lexicon.by_entry(name, word), score + word_score)
            ] or [self._bare_word(proposal)]
            for score, name in self.beam.of(proposal.links):
                if name in named:
                    rules += self._at(proposal.node, [named[name]], score)
                else:
                    words += self._at(proposal.node, lexicon.by_entry(name, Word.plain("that", "that", "WDT")), score)
        has_gap = any(_seeks_gap(edge.category) for edge in words + rules)
        for sign in self.grammar.unary:
            if not sign.meaning.eps and (has_gap or not _raises(sign.category)):
                rules += self._instances(sign)
        return self._license(words, rules), rules

    def _at(self, node: str, signs: list[Sign], score: float) -> Iterator[Edge]:
        """Each sign where it stands for this node, with the hypertagger's score."""
        for sign in signs:
            head_term = next((head for head, relation, _ in sign.meaning.eps if not relation), sign.meaning.eps[0][2])
            if isinstance(head_term, Term):
                yield from self._instances(replace(sign, node=node, score=score), {head_term: self.goal.nominals[node]})

    def _bare_word(self, proposal: Proposal) -> Edge:
        """A node that no entry fits still gets its word, as a fragment."""
        nominal, word = self.goal.nominals[proposal.node], proposal.words[0][1]
        edge = Edge(_FRAGMENT, (), 1 << self._eps["", nominal][0])
        edge.signs.append(Sign(_FRAGMENT, Meaning((), ()), word.form, word.pos, stem=word.stem, node=proposal.node))
        return edge

    def is_whole(self, edge: Edge) -> bool:
        """It may lack only a subject that stands for nothing, as an imperative does; but not "there" or "it"."""
        stack = edge.category.shape.stack
        wanted = [each.shape for each in stack if isinstance(each, Arg) and each.slash.direction != FORWARD]
        forms = [edge.category.nodes[shape.node].get("form") for shape in wanted]
        is_plain = not any(isinstance(form, int) and self.grammar.types.name(form) in _EXPLETIVES for form in forms)
        return super().is_whole(edge) and len(stack) == len(wanted) <= 1 and is_plain


def _arguments(shape: Shape) -> list[Arg]:
    return [each for each in shape.stack if isinstance(each, Arg)]


def _seeks_gap(category: Category) -> bool:
    """Whether it takes a clause that lacks something on its right. Only then is type raising of any use."""
    sought = [each.shape for each in _arguments(category.shape) if "self" not in category.nodes[each.shape.node]]
    return any(
        inner.slash.direction == FORWARD and inner.shape.type != "n" and "self" not in category.nodes[inner.shape.node]
        for shape in sought
        for inner in _arguments(shape)
    )


def _raises(rule: Category) -> bool:
    """Of the rules without a meaning, only type raising gives a functor."""
    return len(rule.shape.stack) > 1
