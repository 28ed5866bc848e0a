"""One order of a whole form, laid out: its words, where each node stands, and where *that* may go."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rolecast.lm.language import Word
from rolecast.realizer.chart import Item
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax.slots import Phrase
from rolecast.realizer.verb_category import category
from rolecast.that_choice.site import Site


class Span(NamedTuple):
    start: int
    head: int
    stop: int


@dataclass
class Layout:
    """`words` has no optional *that*. `rules` names the derivation's steps."""

    words: list[Word] = field(default_factory=list)
    heads: dict[int, Vertex] = field(default_factory=dict)  # the node that each content word says, by the word's place
    spans: dict[Vertex, Span] = field(default_factory=dict)
    subjects: dict[Vertex, tuple[int, int]] = field(default_factory=dict)  # as said, so perhaps *it* or *there*
    verbs: dict[Vertex, int] = field(default_factory=dict)  # the one that agrees
    rules: list[str] = field(default_factory=list)
    log_probability: float = 0.0

    @classmethod
    def of(cls, phrase: Phrase, item: Item) -> "Layout":
        layout = cls(log_probability=item.log_probability)
        layout._add(phrase, item)
        return layout

    def _add(self, phrase: Phrase, item: Item) -> None:
        vertex, said = phrase.vertex, self.words
        start, head, labels, subject = len(said), None, [], vertex.subject() if vertex.edges else None
        for slot, mark, words, inner in item.steps:
            if mark:
                said.append(mark)
                labels.append(mark[0])
            first, name = len(said), slot.name
            if inner and slot.phrase:
                self._add(slot.phrase, inner)
                labels.append(label(slot.phrase.vertex))
            elif words:
                said += words
                labels.append(name)
            if name == "head":
                for place in range(first, len(said)):
                    self.heads[place] = vertex
                head = first if vertex.kind == "clause" else len(said) - 1
            if name in ("head", "aux") and vertex.kind == "clause":
                self.verbs.setdefault(vertex, first)
            elif name == "dummy" or (subject and slot.dependent is subject):
                self.subjects.setdefault(vertex, (first, len(said)))
        if vertex.kind == "coordination" and vertex.members()[0] in self.spans:
            head = self.spans[vertex.members()[0]].head
        self.spans[vertex] = Span(start, start if head is None else head, len(self.words))
        if len(labels) > 1:
            kind = vertex.kind if vertex.kind != "word" else vertex.tag
            self.rules += _rules(kind, tuple(labels))

    def sites(self) -> Iterator[tuple[Vertex, Site]]:
        """Each complement clause, from left to right."""
        clauses = [vertex for vertex in self.spans if "site" in vertex.flags]
        words = tuple(self.words) if clauses else ()
        for clause in sorted(clauses, key=lambda vertex: self.spans[vertex].start):
            matrix = governor = clause.parent or clause
            predicate = matrix.child("pred")
            if matrix.word == "be" and predicate in self.spans and predicate and predicate.tag == "JJ":
                matrix = predicate
            elif matrix.role == "pred" and matrix.parent:
                governor = matrix.parent
            verb, (onset, _, stop) = self.spans[matrix].head, self.spans[clause]
            between = [
                t for role, t in matrix.edges if role in ("obj", "iobj", "pred") and t is not clause and t in self.spans
            ]
            arguments = tuple(
                "pp" if "prep" in t.features else "np" for t in between if verb < self.spans[t].head < onset
            )
            subject = self.subjects.get(governor) or self.subjects.get(governor.outermost().first())
            frame = category(words[verb][1], "voice" in matrix.features, "extraposed" in clause.flags, arguments)
            if verb < onset:
                yield (
                    clause,
                    Site(words, verb, matrix.word, onset, stop, self.subjects.get(clause.first()), subject, frame),
                )

    def relative_sites(self) -> Iterator[tuple[Vertex, Vertex, tuple[int, int]]]:
        """Each relative clause that may do without *that*, with its noun and the span of its subject."""
        for clause, (onset, _, _) in self.spans.items():
            if "relative site" in clause.flags and (noun := clause.outermost().parent):
                last = noun.members()[-1] if noun.kind == "coordination" else noun
                yield clause, last, self.subjects.get(clause, (onset, onset + 1))


@lru_cache(maxsize=4096)
def _rules(kind: str, labels: tuple[str, ...]) -> tuple[str, ...]:
    """Each pair of neighbours in a phrase; and the whole phrase, if it is short."""
    pairs = tuple(f"pair:{kind}:{a} {b}" for a, b in pairwise(["^", *labels, "$"]))
    return (*pairs, f"rule:{kind}:{' '.join(labels)}") if len(labels) < 8 else pairs


def label(vertex: Vertex) -> str:
    """A dependent's category."""
    first = vertex.first()
    features = vertex.features
    kind = (
        "PP" if "prep" in features else "SBAR" if "conj" in features else "S" if "finite" in first.flags else first.tag
    )
    return f"{'member' if vertex.role.startswith('op') else vertex.role}/{kind}"
