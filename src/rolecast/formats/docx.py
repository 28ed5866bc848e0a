"""The body text of a Word document, with its tracked changes accepted."""

import io
import lzma
import zipfile
import zlib

from lxml import etree

from rolecast.core.errors import InputError
from rolecast.formats import xml
from rolecast.formats.html import RAISED

_MARKS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted text, settings, formulas, and the second copy of a text box that Word keeps for older programs.
_LEFT_OUT = ("{*}del", "{*}moveFrom", "{*}pPr", "{*}oMath", "{*}Fallback")
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


def body(data: bytes, source: str) -> bytes | None:
    """The XML of a document's body; None for any other kind of ZIP file."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [name for name in ("word/document.xml", "word/document2.xml") if name in archive.namelist()]
            return archive.open(names[0]).read(xml.MAX_BYTES + 1) if names else None
    except _DAMAGE as error:
        raise InputError(f"a damaged .docx, .xlsx or ZIP file ({error}); save it again", source) from None


def paragraphs(document: bytes, source: str) -> list[str]:
    root = xml.loads(document, source)
    etree.strip_elements(root, *_LEFT_OUT)
    texts: dict[xml.Element | None, list[str]] = {paragraph: [] for paragraph in root.iter("{*}p")}
    for run in root.iter("{*}r"):
        pieces = texts.setdefault(next(run.iterancestors("{*}p"), None), [])  # a text box has paragraphs of its own
        raised = any("superscript" in setting.values() for setting in run.iterfind("{*}rPr/{*}vertAlign"))
        for part in run:
            name = etree.QName(part).localname
            text = (part.text or "") if name == "t" else _MARKS.get(name, "")
            pieces.append(text.translate(RAISED) if raised and text.isdigit() else text)
    return ["".join(pieces) for pieces in texts.values()]
