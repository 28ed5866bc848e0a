"""Checking a form against the notation, as it becomes a graph."""

from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches

from rolecast.core.form import EDGES, FEATURES, LogicalForm, Node, is_edge
from rolecast.realizer.graph import Vertex, ordered

_DEFAULTS = {"voice": "active", "polarity": "+", "restrictive": "+", "exclaim": "-", "quote": "-"}
_SYNONYMS = {"plural": "pl", "singular": "sg", "the": "def", "a": "indef", "an": "indef", "negative": "-", "neg": "-"}
_SYNONYMS |= {"number": "num", "arg0": "subj", "arg1": "obj", "arg2": "iobj", "agent": "subj", "patient": "obj"}
_REPEATABLE = ("comp", "pred", "mod", "rel", "appos", "parallel", "topic", "address")


def _suggestion(word: str, choices: Iterable[str], prefix: str = "") -> str:
    """The end of a message about an unknown word."""
    choices = list(choices)
    near = [choice for choice in choices if choice == _SYNONYMS.get(word.lower())]
    near += [choice for choice in choices if len(word) > 2 and choice.startswith(word.lower())]
    near += get_close_matches(word.lower()[:40], choices, 1, 0.5)
    listed = ", ".join(prefix + choice for choice in choices)
    return f"did you mean {prefix}{near[0]}? Known: {listed}" if near else f"known: {listed}"


def _vertex(form: LogicalForm, variable: str, node: Node) -> Vertex:
    word = " ".join((node.concept if node.quoted else node.concept.replace("_", " ")).split()) or node.concept.strip()
    if not word:
        raise form.error(f"the word of {variable!r} is empty", node)
    names = [*FEATURES, *EDGES, "op1"]
    features: dict[str, str] = {}
    for name, text in node.features:
        if name not in FEATURES:
            raise form.error(f"unknown feature :{name[:40]}; {_suggestion(name, names, ':')}", node)
        values = [" ".join(text.split())]
        if name == "aspect":
            values = (
                list(FEATURES[name]) if text == "both" else "".join(c if c.isalpha() else " " for c in text).split()
            )
        for value in values or [text]:
            if not value or value not in (FEATURES[name] or [value]):
                hint = _suggestion(value, FEATURES[name]) if FEATURES[name] else "give a word"
                raise form.error(f"unknown value {value[:40]!r} of :{name}; {hint}", node)
            if features.setdefault(value if name == "aspect" else name, value) != value:
                raise form.error(f":{name} is given twice, as {features[name]!r} and {value!r}", node)
    for role, times in Counter(role for role, _ in node.edges).items():
        if role in FEATURES:
            raise form.error(f":{role} takes a value, not a node, as in :{role} {(*FEATURES[role], 'word')[0]}", node)
        if not is_edge(role):
            raise form.error(f"unknown edge :{role[:40]}; {_suggestion(role, names, ':')}", node)
        if times > 1 and role not in _REPEATABLE:
            raise form.error(f"{word[:40]!r} has {times} :{role} edges; join them as (x / and :op1 … :op2 …)", node)
    features = {name: value for name, value in features.items() if _DEFAULTS.get(name) != value}
    return Vertex(word, features, quoted=node.quoted, variable=variable)


def read(form: LogicalForm) -> list[Vertex]:
    """A fresh graph, with the top first."""
    vertices = {variable: _vertex(form, variable, node) for variable, node in form.nodes.items()}
    for variable, vertex in vertices.items():
        vertex.edges = [(role, vertices[target]) for role, target in form.nodes[variable].edges]
    return ordered(vertices[form.top], list(vertices.values()))
