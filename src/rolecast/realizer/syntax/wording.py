"""The wordings that reshape a graph before it becomes a tree: clefts, ellipsis, the dative and stranding."""

from rolecast.english.verb_classes import FOR_DATIVE
from rolecast.realizer.graph import Vertex

_OF_THE_WHOLE_CLEFT = ("mood", "conj", "quote", "exclaim", "aside")
_ELIDED = ("obj", "iobj", "pred", "comp")


def rearrange(vertex: Vertex, vertices: list[Vertex]) -> None:
    """`vertices` has the top first, and is changed to match."""
    if vertex.wording.get("dative") == "double":
        _unmark_recipient(vertex)
    if vertex.wording.get("ellipsis") == "predicate":
        vertex.flags.add("elided")
    if vertex.asks("clefted"):
        _cleave(vertex, vertices)


def _unmark_recipient(verb: Vertex) -> None:
    prepositions = ("to", "for") if verb.word in FOR_DATIVE else ("to",)
    for number, (role, target) in enumerate(verb.edges):
        free = role == "iobj" or (role == "mod" and not verb.child("iobj"))
        if free and verb.child("obj") and target.features.get("prep") in prepositions:
            del target.features["prep"]
            verb.edges[number], target.turn = ("iobj", target), 0
            verb.flags.discard("to-dative")
            return


def _cleave(focus: Vertex, vertices: list[Vertex]) -> None:
    """break(John, window) becomes be(it, John), with the clause as a relative on John."""
    holders = ((v, role) for v in vertices for role, to in v.edges if to is focus and role in (*_ELIDED, "subj", "mod"))
    clause, role = next(((v, role) for v, role in holders if v.children("subj", "obj") and v is not focus), (None, ""))
    if clause is None or "cleft" in clause.flags:
        return
    be, it = Vertex("be", flags={"cleft-be"}), Vertex("it")
    be.features = {name: clause.features.pop(name) for name in _OF_THE_WHOLE_CLEFT if name in clause.features}
    be.features["tense"] = "past" if clause.features.get("tense") == "past" else "present"
    if "polarity" in focus.features:
        be.features["polarity"] = focus.features.pop("polarity")
    be.wording = {name: clause.wording[name] for name in ("contracted", "mood") if name in clause.wording}
    clause.wording.pop("mood", None)
    for vertex in vertices:
        vertex.edges = [(name, be if target is clause else target) for name, target in vertex.edges]
    if role == "mod" or "prep" in focus.features:
        clause.edges.remove((role, focus))
    be.edges, focus.turn = [("subj", it), ("pred", focus)], 0
    focus.edges.append(("rel", clause))
    clause.flags.add("cleft")
    clause.wording["restrictive"] = "+"
    vertices[vertices.index(clause)] = be
    vertices += [it, clause]


def is_elided(dependent: Vertex, clause: Vertex) -> bool:
    """Whether ellipsis leaves a dependent unsaid, as the object in "Mary ate it, and John did too"."""
    return "elided" in clause.flags and dependent.role in _ELIDED and dependent is not clause.subject()
