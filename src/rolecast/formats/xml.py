"""Reading XML that someone else wrote: no entity is expanded and nothing is fetched."""

from collections.abc import Iterator
from contextlib import contextmanager

from lxml import etree

from rolecast.core.errors import InputError
from rolecast.formats.files import StrPath, name_of, read_bytes

Element = etree._Element
MAX_BYTES = 32_000_000


class ElementError(InputError):
    """A fault at an element. The enclosing `naming` block adds the file."""

    def __init__(self, cause: str, element: Element) -> None:
        self.cause, self.line = cause, line_of(element)
        super().__init__(cause, None, self.line)


def line_of(element: Element) -> int | None:
    return element.sourceline if isinstance(element.sourceline, int) else None


@contextmanager
def naming(source: StrPath) -> Iterator[None]:
    try:
        yield
    except ElementError as error:
        raise InputError(error.cause, name_of(source), error.line) from None


def loads(data: bytes | str, source: str | None = None) -> Element:
    """The root element, without comments. libxml2 refuses nesting deeper than 256."""
    if len(data) > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES // 1_000_000} MB for XML", source)
    if not data.strip():
        raise InputError("the file is empty", source)
    parser = etree.XMLParser(
        encoding="utf-8" if isinstance(data, str) else None,
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(data.encode(errors="replace") if isinstance(data, str) else data, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"malformed XML: {error.msg.partition(', line ')[0].strip()}", source, error.lineno) from None
    declarations = root.getroottree().docinfo.internalDTD
    entities = [*(declarations.entities() if declarations is not None else ()), *root.iter(etree.Entity)]  # type: ignore
    if entities:
        raise InputError(f"uses the entity {entities[0].name!r}; entities are not expanded, so write it out", source)
    return root


def load(path: StrPath) -> Element:
    return loads(read_bytes(path, MAX_BYTES), name_of(path))  # XML declares its own encoding


def required(element: Element, attribute: str) -> str:
    value = element.get(attribute)
    if not value:
        raise ElementError(f"<{element.tag}> needs the attribute {attribute}", element)
    return value


def unsupported(element: Element) -> ElementError:
    parent = element.getparent()
    return ElementError(
        f"<{element.tag}> is not supported" + ("" if parent is None else f" in <{parent.tag}>"), element
    )
