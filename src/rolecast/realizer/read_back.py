"""Reading a sentence again, to see whether it says who did what to whom as its form does."""

from collections.abc import Sequence
from typing import NamedTuple

from rolecast.core.errors import InputError
from rolecast.core.sentence import Sentence, Token
from rolecast.formats.files import StrPath
from rolecast.realizer import orthography
from rolecast.realizer.abstraction import builder
from rolecast.realizer.candidates import Realized
from rolecast.realizer.graph import Vertex
from rolecast.realizer.syntax.relative import RELATIVE_THAT
from rolecast.that_choice.paper import THAT

MAX_SIMPLE = 5  # nodes; a single clause this small has no room for a misreading
MAX_WORDS = 150  # a longer sentence is beyond the reader, and counts as not confirmed
_CORE = ("subj", "obj")
_THATS = (THAT, RELATIVE_THAT)

Link = tuple[Vertex, str, Vertex]  # a head, a core role or "" for any other, and a dependent


class Reading(NamedTuple):
    """How many of the form's links the reader did not find: subjects, objects and negations; and all others."""

    core: int = 0
    others: int = 0


def is_called_for(candidate: Realized) -> bool:
    vertices = candidate.layout.spans
    return len(vertices) > MAX_SIMPLE or sum(vertex.kind == "clause" for vertex in vertices) > 1


def read(candidates: Sequence[Realized], model: StrPath | None) -> list[Reading]:
    from rolecast.reader.reader import Reader  # slow to import, and simple events do without it

    if len(candidates[0].words) > MAX_WORDS:
        return [Reading(1, 0)] * len(candidates)
    tokenized = [_sentence(candidate) for candidate in candidates]
    Reader.load(model, threads=1).without_events().complete([sentence for sentence, _ in tokenized])
    return [_compare(candidate, *pair) for candidate, pair in zip(candidates, tokenized, strict=True)]


def _sentence(candidate: Realized) -> tuple[Sentence, dict[int, Vertex]]:
    """The candidate's tokens, and the node that each content word says."""
    layout, text = candidate.layout, orthography.text(candidate.words)
    # The layout's words are the candidate's, but for optional "that" and where commas and stops went.
    places = [place for place, (_, tag) in enumerate(layout.words) if tag not in (",", ".")]
    tokens: list[Token] = []
    said: dict[int, Vertex] = {}
    for word in candidate.words:
        added = word[1] in (",", ".") or not places or (word in _THATS and layout.words[places[0]] != word)
        vertex = None if added else layout.heads.get(places.pop(0))
        for form in orthography.tokens([word]):
            position = tokens[-1].end if tokens else 0
            start = max(text.find(form, position), position)
            said |= {len(tokens): vertex} if vertex else {}
            tokens.append(Token(form, start=start, end=start + len(form)))
    return Sentence(text, tokens, predicates=[]), said


def _meant(candidate: Realized) -> set[Link]:
    """The links between the nodes that are said. A coordination is known by its first member."""
    links, said = set(), set(candidate.layout.heads.values())
    for vertex in candidate.layout.spans:
        head, role = vertex.moved_from or (vertex.parent, vertex.role)
        if head is None or "cleft-be" in head.flags or "cleft" in vertex.flags:
            continue
        prepositional_verb = role == "obj" and " " in head.word  # "look at"
        core = role in _CORE and head.first().kind == "clause" and not prepositional_verb
        links.add((head.first(), role if core else "", vertex.first()))
    return {(head, role, to) for head, role, to in links if head is not to and head in said and to in said}


def _compare(candidate: Realized, sentence: Sentence, said: dict[int, Vertex]) -> Reading:
    meant = _meant(candidate)
    try:
        _, origins = builder.graph(sentence, None)
    except InputError:  # nested past the limit
        return Reading(len(meant), 0)

    def node(vertex: Vertex) -> Vertex | None:
        return said.get(origins[vertex.first()].start)

    found = {(node(head), role, node(to)) for head in origins for role, to in head.edges}
    found |= {(head, "", to) for head, _, to in found}
    missing = [role for _, role, _ in meant - found]
    clauses = {vertex for vertex in said.values() if vertex.kind == "clause"}
    negated = {node(vertex) for vertex in origins if "polarity" in vertex.features}
    denied = {vertex for vertex in clauses if "polarity" in vertex.features and "shared-polarity" not in vertex.flags}
    shared = {vertex for vertex in clauses if vertex.flags & {"shared-polarity", "cleft-be", "cleft", "let's"}}
    return Reading(sum(map(bool, missing)) + len((denied ^ (negated & clauses)) - shared), missing.count(""))
