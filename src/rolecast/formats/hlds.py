"""Hybrid Logic Dependency Semantics in OpenCCG's two XML notations: `node`/`rel` graphs and `satop`/`diamond` terms."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from lxml import etree

from rolecast.core.errors import InputError
from rolecast.formats import xml
from rolecast.formats.files import StrPath, name_of
from rolecast.formats.xml import Element, ElementError, required, unsupported

MAX_DEPTH = 120
MAX_NODES = 5000
MAX_ELEMENTS = 10 * MAX_NODES


@dataclass
class Node:
    """A nominal and what is said of it here. With nothing but a name, it refers to a node described elsewhere."""

    id: str
    pred: str | None = None
    features: list[tuple[str, str | None]] = field(default_factory=list)  # None is a value left open
    relations: list[tuple[str, "Node"]] = field(default_factory=list)
    sort: str | None = None
    beside: list["Node"] = field(default_factory=list)  # written inside this node, with no relation to it
    choices: list["Choice"] = field(default_factory=list)
    chunk: bool = False
    shared: bool = False  # a reference to a node that is said only if this reference is

    @property
    def is_reference(self) -> bool:
        return not (self.pred or self.features or self.relations or self.beside or self.choices)

    def options(self) -> list["Node"]:
        return [option for choice in self.choices for option in choice.options]

    def children(self) -> list["Node"]:
        return [*(node for _, node in self.relations), *self.beside, *self.options()]


@dataclass
class Choice:
    """Exactly one of the options, or at most one if optional. Each option has the id of the node that it adds to."""

    options: list[Node]
    optional: bool = False


Form = list[Node]  # the root first; a choice between whole forms hangs on a node whose id is empty


def walk(form: Iterable[Node]) -> Iterator[Node]:
    """Every node, parents first."""
    stack = list(form)[::-1]
    while stack:
        yield (node := stack.pop())
        stack += node.children()[::-1]


def check_size(form: Form) -> None:
    level, count = form, 0
    for _ in range(MAX_DEPTH):
        count += len(level)
        if count > MAX_NODES:
            raise InputError(f"the form has more nodes and references than the limit of {MAX_NODES}")
        if not (level := [child for node in level for child in node.children()]):
            return
    raise InputError(f"the form is nested deeper than the limit of {MAX_DEPTH}")


def copy(form: Form) -> Form:
    def copied(node: Node) -> Node:
        return replace(
            node,
            features=list(node.features),
            relations=[(name, copied(target)) for name, target in node.relations],
            beside=list(map(copied, node.beside)),
            choices=[Choice(list(map(copied, choice.options)), choice.optional) for choice in node.choices],
        )

    check_size(form)
    return list(map(copied, form))


def _named(name: str, element: Element) -> Node:
    nominal, _, sort = name.partition(":")
    if not nominal:
        raise ElementError(f"the nominal {name!r} has no name", element)
    return Node(nominal, sort=sort or None, shared=element.get("shared") == "true")


def _set_pred(node: Node, pred: str, element: Element) -> None:
    if node.pred or not node.id:
        raise ElementError(f"the predicate {pred!r} needs a node of its own", element)
    node.pred = pred


def _read_attributes(node: Node, element: Element) -> None:
    for name, value in element.items():
        if name == "pred":
            _set_pred(node, required(element, "pred"), element)
        elif name not in ("id", "idref", "shared", "chunk"):
            node.features.append((str(name), str(value)))


def _read_node(element: Element) -> Node:
    if element.tag == "node":
        node = _named(element.get("idref") or required(element, "id"), element)
        node.chunk = element.get("chunk") == "true"
        _read_attributes(node, element)
    else:
        node = _named(element.get("nomvar") or required(element, "nom"), element)
    return _read_parts(node, element)


def _read_choice(element: Element, owner: Node, relation: str | None = None) -> Choice:
    def option(parts: list[Element]) -> Node:
        node = Node(owner.id, sort=owner.sort)
        return _read_parts(node, parts) if relation is None else _read_values(node, relation, parts)

    if not len(element):
        raise ElementError(f"<{element.tag}> is empty", element)
    if _operator(element) == "opt":
        return Choice([option(list(element))], optional=True)
    return Choice([option([part]) for part in element])


def _operator(element: Element) -> str | None:
    if element.tag != "op":
        return {"one-of": "xor", "opt": "opt"}.get(element.tag)
    if element.get("name") not in ("xor", "opt", "conj"):
        raise ElementError(f"the operator {element.get('name')!r} is not supported; use xor, opt or conj", element)
    return element.get("name")


def _read_values(node: Node, name: str, parts: list[Element]) -> Node:
    """What a <rel> or <diamond> leads to."""
    first = parts[0]
    if first.tag in ("nom", "nomvar"):
        node.relations.append((name, _read_parts(_named(required(first, "name"), first), parts[1:])))
    elif len(first) and (first.tag == "chunk" or _operator(first) == "conj"):
        _read_values(node, name, [*first, *parts[1:]])
        for _, target in node.relations[-1:]:
            target.chunk |= first.tag == "chunk"
    else:
        for part in parts:
            if part.tag in ("prop", "var"):
                node.features.append((name, required(part, "name") if part.tag == "prop" else None))
            elif part.tag in ("node", "satop"):
                node.relations.append((name, _read_node(part)))
            elif _operator(part):
                node.choices.append(_read_choice(part, node, name))
            else:
                raise unsupported(part)
    return node


def _read_parts(node: Node, parts: Iterable[Element]) -> Node:
    for part in parts:
        if part.tag in ("node", "satop"):
            node.beside.append(_read_node(part))
        elif part.tag == "chunk" or _operator(part) == "conj":
            node.chunk |= part.tag == "chunk"
            _read_parts(node, part)
        elif _operator(part):
            node.choices.append(_read_choice(part, node))
        elif not node.id:
            raise unsupported(part)
        elif part.tag == "prop":
            _set_pred(node, required(part, "name"), part)
        elif part.tag == "atts":
            _read_attributes(node, part)
            _read_parts(node, part)
        elif part.tag in ("rel", "diamond"):
            name = required(part, "name" if part.tag == "rel" else "mode")
            if not len(part):
                raise ElementError(f"the relation {name} leads to nothing", part)
            _read_values(node, name, list(part))
        else:
            raise unsupported(part)
    return node


def from_xml(lf: Element) -> Form:
    """The form in an <lf> element, in either notation or a mixture."""
    if next(islice(lf.iter(), MAX_ELEMENTS, None), None) is not None:
        raise ElementError(f"the form has more elements than the limit of {MAX_ELEMENTS}", lf)
    top = _read_parts(Node(""), lf if lf.tag == "lf" else [lf])
    if top.is_reference:
        raise ElementError("the logical form is empty", lf)
    form = [top] if top.choices else top.beside
    try:
        check_size(form)
    except InputError as error:
        raise ElementError(str(error), lf) from None
    return form


def _name(node: Node) -> str:
    return f"{node.id}:{node.sort}" if node.sort else node.id


def _write_graph(parent: Element, node: Node, option: bool = False) -> None:
    element = parent
    if node.id:
        element = etree.SubElement(parent, "atts" if option else "node")
        names = {} if option else {"idref" if node.is_reference else "id": _name(node)}
        flags = {name: "true" for name, on in (("shared", node.shared), ("chunk", node.chunk)) if on}
        for name, value in (names | {"pred": node.pred} | flags).items():
            if value:
                element.set(name, value)
    for name, value in node.features:
        try:
            if value is None or name in element.attrib or name in ("id", "idref", "pred", "shared", "chunk"):
                raise ValueError(name)
            element.set(name, value)
        except ValueError:  # no attribute can say it
            _write_feature(element, name, value)
    for name, target in node.relations:
        same_list = name == "List" and len(element) and element[-1].get("name") == name
        _write_graph(element[-1] if same_list else etree.SubElement(element, "rel", name=name), target)
    for choice in node.choices:
        holder = etree.SubElement(element, "opt" if choice.optional else "one-of")
        for each in choice.options:
            grouped = not each.id and len(each.beside) + len(each.choices) > 1
            _write_graph(etree.SubElement(holder, "op", name="conj") if grouped else holder, each, option=True)
    for other in node.beside:
        _write_graph(element, other)


def _write_feature(parent: Element, name: str, value: str | None) -> None:
    diamond = etree.SubElement(parent, "diamond", mode=name)
    etree.SubElement(diamond, "var" if value is None else "prop", name=name.upper() if value is None else value)


def _write_satop(parent: Element, node: Node) -> None:
    satop = etree.SubElement(parent, "satop", nom=_name(node)) if node.id else parent
    _write_terms(etree.SubElement(satop, "chunk") if node.chunk else satop, node)


def _write_terms(parent: Element, node: Node) -> None:
    if node.pred:
        etree.SubElement(parent, "prop", name=node.pred)
    for name, value in node.features:
        _write_feature(parent, name, value)
    for name, target in node.relations:
        diamond = etree.SubElement(parent, "diamond", mode=name)
        holder = etree.SubElement(diamond, "chunk") if target.chunk else diamond
        etree.SubElement(holder, "nom", {"name": _name(target)} | ({"shared": "true"} if target.shared else {}))
        _write_terms(holder, target)
    for choice in node.choices:
        operator = etree.SubElement(parent, "op", name="opt" if choice.optional else "xor")
        for option in choice.options:
            _write_terms(etree.SubElement(operator, "op", name="conj"), option)
    for other in node.beside:
        _write_satop(parent, other)


def to_xml(form: Form, graph: bool = True) -> Element:
    """An <lf> element of nodes and rels, or else of satops and diamonds."""
    check_size(form)
    lf = etree.Element("lf")
    try:
        for node in form:
            (_write_graph if graph else _write_satop)(lf, node)
    except ValueError as error:
        raise InputError(f"the form can't be written as XML: {error}") from None
    return lf


def elements(root: Element, source: str | None = None) -> list[Element]:
    """The element of each form in a document: every <lf>, or a bare <node> or <satop>."""
    found = [root] if root.tag in ("node", "satop") else list(root.iter("lf"))
    if not found:
        raise InputError("no logical form: expected an <lf> element", source)
    return found


def load(path: StrPath) -> list[Form]:
    with xml.naming(path):
        return [from_xml(lf) for lf in elements(xml.load(path), name_of(path))]


def loads(text: str | bytes, source: str = "the text") -> list[Form]:
    with xml.naming(source):
        return [from_xml(lf) for lf in elements(xml.loads(text, source), source)]


def dumps(form: Form, graph: bool = True) -> str:
    return etree.tostring(to_xml(form, graph), encoding="unicode", pretty_print=True)
