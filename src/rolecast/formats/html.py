"""The text that a browser shows of a web page."""

import re
from contextlib import suppress

from lxml import etree

from rolecast.core.errors import InputError

_UNSEEN = frozenset("title script style template noscript svg math select iframe rt rp".split())
_BLOCKS = frozenset(
    "address article aside blockquote body button caption center dd details div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table td th tr ul".split()
)
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")  # so that a footnote's number is no part of the word before it
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\r\n\f]+")


class _Paragraphs:
    """Collects text as lxml's parser meets it."""

    def __init__(self) -> None:
        self.paragraphs: list[list[str]] = [[]]
        self.depths = {"unseen": 0, "pre": 0, "sup": 0}  # how many such elements are open
        self.open: list[str] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        is_hidden = "hidden" in attributes or _NOT_DISPLAYED.search(attributes.get("style", ""))
        self.open.append(kind := "unseen" if tag in _UNSEEN or is_hidden else tag)
        self.depths[kind] = self.depths.get(kind, 0) + 1
        if tag in _BLOCKS:
            self.paragraphs.append([])
        elif tag == "br":
            self.paragraphs[-1].append("\n")

    def end(self, tag: str) -> None:
        if self.open:
            self.depths[self.open.pop()] -= 1
        if tag in _BLOCKS:
            self.paragraphs.append([])

    def data(self, text: str) -> None:
        if not self.depths["unseen"]:
            text = text if self.depths["pre"] else _SPACES.sub(" ", text)
            self.paragraphs[-1].append(text.translate(RAISED) if self.depths["sup"] and text.isdigit() else text)

    def close(self) -> list[str]:
        return [re.sub(" {2,}", " ", "".join(parts)) for parts in self.paragraphs]


def paragraphs(data: bytes, source: str, encoding: str = "utf-8") -> list[str]:
    """A page that is not in `encoding` is read in the encoding that it declares."""
    known_encoding = None
    with suppress(UnicodeError):
        data, known_encoding = data.decode(encoding).encode(), "utf-8"
    parser = etree.HTMLParser(target=_Paragraphs(), encoding=known_encoding, huge_tree=True)  # type: ignore[arg-type]
    try:
        found: list[str] = etree.fromstring(data, parser)  # type: ignore[assignment]
    except (etree.LxmlError, UnicodeError) as error:
        raise InputError(f"this HTML can't be read ({error}); save the page as plain text", source) from None
    if stopped := parser.error_log.filter_from_fatals():
        raise InputError(f"this HTML can't be read ({stopped[0].message.strip()}); save the page as plain text", source)
    return found
