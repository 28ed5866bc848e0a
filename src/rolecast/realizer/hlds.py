"""Logical forms to and from HLDS, in which a quoted word keeps its quotation marks."""

from collections.abc import Callable, Iterable, Iterator

from rolecast.core.errors import InputError
from rolecast.core.form import LogicalForm, Node
from rolecast.formats import hlds, xml


def loads(
    data: str | bytes, source: str, on_error: Callable[[InputError], None] | None = None
) -> Iterator[LogicalForm]:
    """`on_error` is told of each bad form, if the XML itself is sound."""
    with xml.naming(source):
        for number, element in enumerate(hlds.elements(xml.loads(data, source), source), 1):
            try:
                yield _form(hlds.from_xml(element), f"{source}, form {number}", xml.line_of(element))
            except InputError as error:
                if on_error is None:
                    raise
                on_error(error)


def _form(form: hlds.Form, name: str, line: int | None) -> LogicalForm:
    mentions: dict[str, list[hlds.Node]] = {}
    for node in hlds.walk(form):
        if node.choices:
            raise InputError("a form with alternatives needs a CCG grammar; give --grammar", name, line)
        mentions.setdefault(node.id, []).append(node)
    nodes = {}
    for variable, parts in mentions.items():
        words = {part.pred for part in parts if part.pred}
        if len(words) != 1:
            cause = f"node {variable!r} has two predicates" if words else f"undefined variable {variable!r}: no pred"
            raise InputError(cause, name, line)
        word = words.pop()
        quoted = len(word) > 2 and word[0] == word[-1] == '"'
        features = tuple((key.lower(), value) for part in parts for key, value in part.features if value is not None)
        edges = tuple((role.lower(), to.id) for part in parts for role, to in part.relations)
        nodes[variable] = Node(word[1:-1] if quoted else word, features, edges, quoted, line)
    return LogicalForm(form[0].id, nodes, name)


def _graph(form: LogicalForm) -> hlds.Form:
    written: dict[str, hlds.Node] = {}
    roots = []
    for variable in (form.top, *form.nodes):
        if variable not in written:
            queue = [written.setdefault(variable, hlds.Node(variable))]
            roots.append(queue[0])
            for target in queue:
                node = form.nodes[target.id]
                target.pred, target.features = f'"{node.concept}"' if node.quoted else node.concept, list(node.features)
                for role, other in node.edges:
                    target.relations.append((role, below := hlds.Node(other)))
                    if written.setdefault(other, below) is below:
                        queue.append(below)
    return roots


def document(forms: Iterable[LogicalForm]) -> Iterator[str]:
    """An XML document, in pieces."""
    yield "<forms>\n"
    yield from (hlds.dumps(_graph(form)) for form in forms)
    yield "</forms>\n"
