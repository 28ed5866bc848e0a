"""A file that should hold prose: plain text, a web page, a Word document, or a table with a column of sentences."""

import io
from collections.abc import Iterator
from dataclasses import dataclass

from rolecast.core.errors import InputError
from rolecast.formats import conllu, draft, files, signatures, table_signs
from rolecast.formats.cells import is_missing
from rolecast.formats.files import StrPath, name_of, suffix_of

LONGEST_LINE = 1 << 16  # longer lines come in parts
MAX_MEGABYTES = 256  # of anything but plain text, which is streamed


@dataclass
class Table:
    """A table's bytes. They are kept, since standard input can be read only once."""

    data: bytes

    def cells(self, source: str, encoding: str, column: str | None) -> Iterator[tuple[int, str]]:
        """The line and the text of each filled cell in the column of sentences."""
        from rolecast.formats import tables  # pandas is slow to import

        frame = tables.loads(self.data, source, encoding, [column.lower()] if column else table_signs.TEXT_HEADERS)
        cells = frame[tables.sentence_column(frame, column)]
        for line, cell in zip(frame.index, cells, strict=True):
            if not is_missing(cell):
                yield int(line), " ".join(str(cell).split())


def load(path: StrPath, encoding: str = "utf-8", is_table: bool = False) -> Table | Iterator[str]:
    """A table; or else the lines of the text, with their ends. An empty line follows each paragraph of a document."""
    content = _content(path, encoding, is_table)
    first = next(content)
    return first if isinstance(first, Table) else _resumed(first, content)


def rendered(parts: Iterator[str], source: str, kind: str) -> Iterator[str]:
    """The lines of the text that "Markdown" or "LaTeX" shows, from the lines of its file."""
    from rolecast.formats import latex_text, markdown

    paragraphs = markdown.paragraphs if kind == "Markdown" else latex_text.paragraphs
    text = draft.whole(parts, source).replace("\r\n", "\n").replace("\r", "\n")
    return _paragraph_lines(paragraphs(text, source), source)


def _resumed(first: str, rest: Iterator[Table | str]) -> Iterator[str]:
    yield first
    yield from (line for line in rest if isinstance(line, str))


def _content(path: StrPath, encoding: str, is_table: bool) -> Iterator[Table | str]:
    source, ending = name_of(path), suffix_of(path)
    with files.opened(path) as stream, files.decoding(path, encoding):
        first_bytes = stream.peek(4096)[:4096]
        opening = first_bytes.decode(encoding, "ignore").lstrip("\ufeff \r\n")
        if first_bytes.startswith(signatures.ZIP):
            yield from _zipped(_whole(stream, source), source)
        elif objection := signatures.objection(first_bytes):
            raise InputError(objection, source)
        elif ending in (".html", ".htm", ".xhtml") or (
            ending not in (".md", ".markdown") and signatures.is_html(opening)
        ):
            from rolecast.formats import html

            page_encoding = "utf-16" if first_bytes[:2] in (b"\xff\xfe", b"\xfe\xff") else encoding
            yield from _paragraph_lines(html.paragraphs(_whole(stream, source), source, page_encoding), source)
        elif opening.startswith("<?xml"):
            raise InputError("XML, not prose; save its text as plain text (.txt)", source)
        elif is_table or (table_signs.is_table(path, opening) and not _opens_conllu(opening)):
            yield Table(_whole(stream, source))
        else:
            yield from files.lines_of(stream, path, encoding, LONGEST_LINE, keep_mark=True)


def _whole(stream: io.BufferedReader, source: str) -> bytes:
    data = files.bytes_of(stream, MAX_MEGABYTES * 2**20)
    if len(data) > MAX_MEGABYTES * 2**20:
        raise InputError(f"a table, a web page or a document may be {MAX_MEGABYTES} MB; split it", source)
    return data


def _zipped(data: bytes, source: str) -> Iterator[Table | str]:
    from rolecast.formats import docx

    if (body := docx.body(data, source)) is not None:
        yield from _paragraph_lines(docx.paragraphs(body, source), source)
    elif b"xl/workbook" in data:  # an archive lists its files' names uncompressed
        yield Table(data)
    else:
        raise InputError(str(signatures.objection(data)), source)


def _paragraph_lines(paragraphs: list[str], source: str) -> Iterator[str]:
    text = "".join(f"{stripped}\n\n" for paragraph in paragraphs if (stripped := paragraph.strip("\ufeff \r\n\xa0")))
    if not text:
        raise InputError("the document has no text", source)
    return io.StringIO(text, newline="")


def _opens_conllu(opening: str) -> bool:
    first_row = next((line for line in opening.splitlines() if line.strip() and not line.startswith("#")), "")
    has_header = "\t" in opening.partition("\n")[0] and opening.startswith("#")
    return bool(conllu.COLUMN_LIST.match(opening) or (conllu.FIRST_ROW.match(first_row) and not has_header))
