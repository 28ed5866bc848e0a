"""From a parsed sentence to its logical form: function words become features, and word order is forgotten."""

from rolecast.core.form import EDGES, FEATURES, LogicalForm, Node
from rolecast.core.sentence import Sentence
from rolecast.formats import penman
from rolecast.realizer.abstraction.builder import Origin, graph
from rolecast.realizer.graph import Vertex

__all__ = ["Origin", "abstract"]


def abstract(sentence: Sentence, source: str = "") -> tuple[LogicalForm, dict[str, Origin]]:
    """The form, and each variable's place in the sentence, which only training looks at."""
    top, origins = graph(sentence, source or None)
    vertices = [top]
    seen = {top}
    for vertex in vertices:
        vertex.edges.sort(key=lambda e: (EDGES.index(e[0]), e[1].word, _shape(e[1])) if e[0] in EDGES else (99, "", ""))
        for _, target in vertex.edges:
            if target not in seen:
                seen.add(target)
                vertices.append(target)
    names = dict(zip(vertices, penman.variables(vertex.word for vertex in vertices), strict=True))
    nodes = {names[vertex]: _node(vertex, names, sentence.line or None) for vertex in vertices}
    return LogicalForm(names[top], nodes, source), {names[vertex]: origins[vertex] for vertex in vertices}


def _shape(vertex: Vertex, depth: int = 3) -> str:
    """Sorts branches with the same word, so that not even their order recalls the sentence's."""
    below = sorted(role + target.word + _shape(target, depth - 1) for role, target in vertex.edges) if depth else []
    return f"{sorted(vertex.features.items())}{below}"


def _node(vertex: Vertex, names: dict[Vertex, str], line: int | None) -> Node:
    given = vertex.wording | vertex.features
    features = [("aspect" if name in FEATURES["aspect"] else name, value) for name, value in given.items()]
    features.sort(key=lambda feature: (list(FEATURES).index(feature[0]), feature[1]))
    word = vertex.word.replace(" ", "_")
    quoted = "_" in vertex.word or not penman.is_symbol(word)
    edges = tuple((role, names[target]) for role, target in vertex.edges)
    return Node(vertex.word if quoted else word, tuple(features), edges, quoted, line)
