"""The transforms between a form as users write it and as the grammar has it. OpenCCG's standard ones are built in."""

import copy
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.formats import hlds, xml
from rolecast.formats.hlds import Form, Node, walk
from rolecast.formats.xml import Element, ElementError
from rolecast.formats.xslt import Stylesheet

_STRUCTURAL = ("elem", "tup")
_DERIVED = ("info", "owner", "kon")


def _information(form: Form) -> Iterator[tuple[Node, dict[str, str | None]]]:
    """Each word's node, with the `info`, `owner` and `kon` that it has by default."""
    pending: list[tuple[Node, str | None, str | None]] = [(node, "rh", "s") for node in form]
    while pending:
        node, info, owner = pending.pop()
        features = dict(node.features)
        owner = "h" if features.get("mood") == "int" else {"th": "h", "rh": "s"}.get(features.get("info") or "", owner)
        if node.pred and node.pred not in _STRUCTURAL:
            yield node, {"info": info, "owner": owner, "kon": "-"}
        pending += [(child, features.get("info") or info, features.get("owner") or owner) for child in node.children()]


def derive_features(form: Form) -> None:
    for node in walk(form):  # with a choice of predicates, each takes the features that are written once for all
        if words := [option for option in node.options() if option.pred]:
            for option in words:
                option.features += [
                    (k, v) for k, v in node.features if k in _DERIVED and k not in dict(option.features)
                ]
            node.features = [(name, value) for name, value in node.features if name not in _DERIVED]
    for node, defaults in _information(form):
        given = {name for part in (node, *node.options()) for name, _ in part.features}
        node.features += [(name, value) for name, value in defaults.items() if name not in given]


def drop_features(form: Form) -> None:
    for name in _DERIVED:  # in turn, as the default owner depends on whether `info` is written
        for node, defaults in _information(form):
            node.features = [(k, v) for k, v in node.features if k != name or v not in (None, defaults[k])]


def treeify_lists(form: Form) -> None:
    for node in list(walk(form)):
        if items := [target for name, target in node.relations if name == "List"]:
            end = f"{items[-1].id}_el_EqL"
            link = "EqL", Node(end, sort="struct")
            for item in reversed(items):
                link = "Next", Node(f"{item.id}_el", "elem", relations=[("Item", item), link], sort="struct")
            node.relations = [pair for pair in node.relations if pair[0] != "List"]
            node.relations += [("First", link[1]), ("Last", Node(end, sort="struct"))]


def simplify_lists(form: Form) -> None:
    for node in walk(form):
        items, link = [], dict(node.relations).get("First")
        while link and link.pred == "elem" and "Item" in (parts := dict(link.relations)):
            items.append(("List", parts["Item"]))
            link = parts.get("Next")
        if items and link is None and "Last" in dict(node.relations):
            place = [name for name, _ in node.relations].index("First")
            node.relations[place : place + 1] = items
            node.relations = [pair for pair in node.relations if pair[0] != "Last"]


def add_chunks(form: Form) -> None:
    """Each node with a relation, but for sentences, scopes and tuples, whose parts interleave with their context."""
    pending = [("", node) for node in form]
    while pending:
        relation, node = pending.pop()
        options = node.options()
        parts = [node, *options]
        starts_tuples = relation == "First" and any(target.pred == "tup" for _, target in node.relations)
        exempt = relation in ("Body", "option") or node.pred == "tup" or starts_tuples
        if not exempt and not any(name == "mood" for part in parts for name, _ in part.features):
            node.chunk |= any(part.relations for part in parts)
        pending += [*node.relations, *(("", other) for other in node.beside), *(("option", each) for each in options)]


def _unchanged(form: Form) -> None:
    """Both notations are read alike, and parses are laid out with shared nodes already raised."""


_STANDARD: dict[str, Callable[[Form], None]] = {
    "derive-features.xsl": derive_features,
    "drop-features.xsl": drop_features,
    "treeify-lists.xsl": treeify_lists,
    "simplify-lists.xsl": simplify_lists,
    "add-chunks.xsl": add_chunks,
    "raise-nodes.xsl": _unchanged,
    "convert-to-hlds.xsl": _unchanged,
    "convert-to-graph.xsl": _unchanged,
}
_NOTATION_AFTER = {"convert-to-hlds.xsl": False, "convert-to-graph.xsl": True}


@dataclass
class Transform:
    path: Path
    stylesheet: Stylesheet | None  # None if built in


def load_transform(element: Element, folder: Path) -> Transform:
    """A standard name means the built-in transform, unless the grammar has its own file of that name."""
    path = folder / xml.required(element, "file")
    standard = path.name in _STANDARD
    if standard and not (os.path.isfile(path) and folder.resolve() in path.resolve().parents):
        return Transform(path, None)
    if not os.path.isfile(path):
        raise ElementError(f"the transform {path} is neither a file nor one of {', '.join(_STANDARD)}", element)
    root = xml.load(path)
    try:
        return Transform(path, Stylesheet(root))
    except etree.XSLTError as error:
        return _failed(path, error)


def _failed(path: Path, error: Exception) -> Transform:
    if path.name not in _STANDARD:
        raise InputError(f"the transform can't run: {error}", path) from None
    warnings.warn(f"{path} can't run ({error}); using the built-in one of that name", RolecastWarning, stacklevel=2)
    return Transform(path, None)


def _run(transform: Transform, lf: Element) -> Element | None:
    """The stylesheet's result, given the form in a document as OpenCCG has it; None if the built-in must stand in."""
    if transform.stylesheet is None:
        return None
    document = etree.Element("xml")
    document.append(copy.deepcopy(lf))
    try:
        result = transform.stylesheet(document)
    except etree.XSLTError as error:
        transform.stylesheet = _failed(transform.path, error).stylesheet
        return None
    if not result:
        raise InputError("the transform gave no XML", transform.path)
    return hlds.elements(xml.loads(result, str(transform.path)), str(transform.path))[0]


def apply(transforms: Sequence[Transform], form: Form | Element, graph: bool) -> tuple[Form, bool]:
    """The transformed form, and whether it is now in graph notation. The form given is not changed."""
    state = hlds.copy(form) if isinstance(form, list) else form
    for transform in transforms:
        if transform.stylesheet is not None:
            result = _run(transform, hlds.to_xml(state, graph) if isinstance(state, list) else state)
            if result is not None:
                state, graph = result, result.find(".//satop") is None
                continue
        state = state if isinstance(state, list) else hlds.from_xml(state)
        _STANDARD[transform.path.name](state)
        hlds.check_size(state)
        graph = _NOTATION_AFTER.get(transform.path.name, graph)
    return state if isinstance(state, list) else hlds.from_xml(state), graph
