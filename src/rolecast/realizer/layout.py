"""One order of a whole form, laid out: its words, where each node stands, and where *that* may go."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rolecast.lm.language import Word
from rolecast.realizer.chart import Item
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax.slots import Phrase
from rolecast.that_choice.site import Site, category


class Span(NamedTuple):
    start: int
    head: int
    stop: int


@dataclass
class Layout:
    """`words` has no optional *that*. `rules` counts the derivation's steps."""

    words: list[Word] = field(default_factory=list)
    heads: dict[int, Vertex] = field(default_factory=dict)  # the node that each content word says, by the word's place
    spans: dict[Vertex, Span] = field(default_factory=dict)
    subjects: dict[Vertex, tuple[int, int]] = field(default_factory=dict)  # as said, so perhaps *it* or *there*
    verbs: dict[Vertex, int] = field(default_factory=dict)  # the one that agrees
    rules: Counter[str] = field(default_factory=Counter)
    log_probability: float = 0.0

    @classmethod
    def of(cls, phrase: Phrase, item: Item) -> "Layout":
        layout = cls(log_probability=item.log_probability)
        layout._add(phrase, item)
        return layout

    def _add(self, phrase: Phrase, item: Item) -> None:
        vertex, start, head, labels = phrase.vertex, len(self.words), None, []
        for slot, mark, words, inner in item.steps:
            if mark:
                self.words.append(mark)
                labels.append(mark[0])
            first = len(self.words)
            if inner and slot.phrase:
                self._add(slot.phrase, inner)
                labels.append(label(slot.phrase.vertex))
            elif words:
                self.words += words
                labels.append(slot.name)
            if slot.name == "head":
                self.heads.update(dict.fromkeys(range(first, len(self.words)), vertex))
                head = first if vertex.kind == "clause" else len(self.words) - 1
            if slot.name in ("head", "aux"):
                self.verbs.setdefault(vertex, first)
            if slot.name == "dummy" or (slot.phrase and slot.phrase.vertex is vertex.subject()):
                self.subjects.setdefault(vertex, (first, len(self.words)))
        if vertex.kind == "coordination" and vertex.members()[0] in self.spans:
            head = self.spans[vertex.members()[0]].head
        self.spans[vertex] = Span(start, start if head is None else head, len(self.words))
        if len(labels) > 1:
            kind = vertex.kind if vertex.kind != "word" else vertex.tag
            self.rules.update(f"pair:{kind}:{a} {b}" for a, b in zip(["^", *labels], [*labels, "$"], strict=True))
            self.rules[f"rule:{kind}:{' '.join(labels)}"] += len(labels) < 8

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


def label(vertex: Vertex) -> str:
    """A dependent's category."""
    first = vertex.first()
    marked = vertex.features.keys() & {"prep", "conj"}
    kind = "PP" if "prep" in marked else "SBAR" if marked else "S" if "finite" in first.flags else first.tag
    return f"{'member' if vertex.role.startswith('op') else vertex.role}/{kind}"
