"""Checking a form against the notation, as it becomes a graph."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from rolecast.core.form import EDGES, FEATURES, WORDINGS, LogicalForm, Node, is_edge
from rolecast.realizer.graph import Vertex, ordered

_DEFAULTS = {"voice": "active", "polarity": "+", "exclaim": "-", "quote": "-", "doubtful": "-"}
# These values leave a clause a plain statement, or a plain relative clause, and change only its wording.
_WORDING_VALUES = {("mood", "subjunctive"), ("mood", "tag"), ("restrictive", "+"), ("doubtful", "+"), ("quote", "word")}
_TO_TIDY = {*_DEFAULTS, "mood", "restrictive"}
_SYNONYMS = {"plural": "pl", "singular": "sg", "the": "def", "a": "indef", "an": "indef", "negative": "-", "neg": "-"}
_SYNONYMS |= {"number": "num", "agent": "subj", "patient": "obj"}
# AMR's own relations, and what to write for each.
_AMR = dict.fromkeys(
    ("location", "time", "manner", "instrument", "duration", "purpose", "cause"), ":mod with a :prep or :conj"
)
_AMR |= dict.fromkeys(
    ("source", "destination", "direction", "path", "medium", "beneficiary", "accompanier"), ":mod with a :prep"
)
_AMR |= dict.fromkeys(("quant", "unit", "frequency", "extent", "age", "ord", "value", "part", "example"), ":mod")
_AMR |= dict.fromkeys(("condition", "concession"), ":mod with a :conj") | dict.fromkeys(
    ("year", "month", "day"), "2024-03-05"
)
_AMR |= {"name": '(n / name :op1 "Ada") in the place of its node', "domain": "(b / be :subj … :pred …)"}
_AMR |= {"mode": ":mood", "wiki": "nothing", "polite": ":mod (p / please)"}
_AMR_CONCEPTS = {"amr-unknown": "who or what, with :mood question on the verb", "multi-sentence": "a form for each"}
_AMR_CONCEPTS |= {"date-entity": "2024-03-05"}
_KNOWN = {(name, value) for name, values in FEATURES.items() for value in values}
_NAMES = [*FEATURES, *EDGES, "op1"]
_REPEATABLE = ("comp", "pred", "mod", "rel", "appos", "parallel", "topic", "address")


def _suggestion(word: str, choices: Iterable[str], prefix: str = "") -> str:
    """The end of a message about an unknown word."""
    choices = list(choices)
    near = [choice for choice in choices if choice == _SYNONYMS.get(word.lower())]
    near += [choice for choice in choices if len(word) > 2 and choice.startswith(word.lower())]
    near += get_close_matches(word.lower()[:40], choices, 1, 0.5)
    listed = ", ".join(prefix + choice for choice in choices)
    return f"did you mean {prefix}{near[0]}? Known: {listed}" if near else f"known: {listed}"


def _refuse_amr(form: LogicalForm, node: Node, name: str) -> None:
    if name in _AMR:
        raise form.error(f"AMR's :{name} is not supported; write {_AMR[name]}", node, name)


def _values(form: LogicalForm, node: Node, name: str, text: str) -> list[str]:
    """A feature's value, checked; an aspect may have two."""
    if name not in FEATURES:
        _refuse_amr(form, node, name)
        raise form.error(f"unknown feature :{name[:40]}; {_suggestion(name, _NAMES, ':')}", node, name)
    values = [" ".join(text.split())]
    if name == "aspect":
        values = list(FEATURES[name]) if text == "both" else "".join(c if c.isalpha() else " " for c in text).split()
    if name == "place" and not re.fullmatch(r"[-+]?[1-9][0-9]{0,3}", text):
        cause = f":place must be a whole number, such as -1 before the head or 2 after it, not {text[:40]!r}"
        raise form.error(cause, node, name, text)
    for value in values or [text]:
        if not value or value not in (FEATURES[name] or [value]):
            hint = _suggestion(value, FEATURES[name]) if FEATURES[name] else "give a word"
            raise form.error(f"unknown value {value[:40]!r} of :{name}; {hint}", node, name, text)
    return values


def _check_edges(form: LogicalForm, node: Node, word: str) -> None:
    roles = [role for role, _ in node.edges]
    for role in dict.fromkeys(roles):
        if role in FEATURES:
            cause = f":{role} takes a value, not a node, as in :{role} {(*FEATURES[role], 'word')[0]}"
            raise form.error(cause, node, role)
        if not is_edge(role):
            _refuse_amr(form, node, role)
            raise form.error(f"unknown edge :{role[:40]}; {_suggestion(role, _NAMES, ':')}", node, role)
        if role not in _REPEATABLE and (times := roles.count(role)) > 1:
            cause = f"{word[:40]!r} has {times} :{role} edges; join them as (x / and :op1 … :op2 …)"
            raise form.error(cause, node, role)


def _vertex(form: LogicalForm, variable: str, node: Node) -> Vertex:
    word = " ".join((node.concept if node.quoted else node.concept.replace("_", " ")).split()) or node.concept.strip()
    if not word:
        raise form.error(f"the word of {variable!r} is empty", node)
    if word in _AMR_CONCEPTS and not node.quoted:
        raise form.error(f"AMR's {word} is not supported; write {_AMR_CONCEPTS[word]}", node)
    vertex = Vertex(word, quoted=node.quoted, variable=variable)
    for name, text in node.features:
        given = vertex.wording if name in WORDINGS else vertex.features
        for value in (text,) if (name, text) in _KNOWN else _values(form, node, name, text):
            if given.setdefault(value if name == "aspect" else name, value) != value:
                raise form.error(f":{name} is given twice, as {given[name]!r} and {value!r}", node, name, text)
    if node.edges:
        _check_edges(form, node, word)
    for name in _TO_TIDY.intersection(vertex.features):
        value = vertex.features[name]
        if (name, value) in _WORDING_VALUES:
            vertex.wording[name] = vertex.features.pop(name)
        elif _DEFAULTS.get(name) == value:
            del vertex.features[name]
    return vertex


def read(form: LogicalForm) -> list[Vertex]:
    """A fresh graph, with the top first."""
    vertices = {variable: _vertex(form, variable, node) for variable, node in form.nodes.items()}
    for variable, vertex in vertices.items():
        vertex.edges = [(role, vertices[target]) for role, target in form.nodes[variable].edges]
    return ordered(vertices[form.top], list(vertices.values()))
