"""The formats that a file's first bytes show to be something other than plain text."""

import re

ZIP = b"PK\x03\x04"
_SAVE_AS_TEXT = "save it as plain text (.txt)"
_FORMATS = {
    rb"\s{0,8}%PDF-\d": "a PDF file; extract its text first, as with `pdftotext FILE.pdf`, and check the result",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file (.doc or .xls); save it as .txt, .docx or .xlsx",
    rb"\{\\rtf": f"an RTF document; {_SAVE_AS_TEXT}",
    ZIP + rb".{26}mimetypeapplication/epub": f"an EPUB book; {_SAVE_AS_TEXT}",
    ZIP + rb".{26}mimetypeapplication/vnd\.oasis": f"an OpenDocument file (.odt or .ods); {_SAVE_AS_TEXT}",
    ZIP: f"a Word document (.docx), another Office file or a ZIP archive; {_SAVE_AS_TEXT}, or unpack it",
    rb"\x1f\x8b": "compressed with gzip; unpack it, or give it a name that ends in .gz",
    rb"\xfd7zXZ": "compressed with xz; unpack it, or give it a name that ends in .xz",
    rb"BZh\d1AY&SY": "compressed with bzip2; unpack it, or give it a name that ends in .bz2",
    rb"\x28\xb5\x2f\xfd": "compressed with Zstandard; unpack it",
    rb"PAR1\x15": "a Parquet file; save it as CSV or, if it is a shard of a corpus, name the corpus's folder",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture, not text",
}
_HTML = re.compile(
    r"(?is)(\ufeff|\xef\xbb\xbf)?\s*+(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*+"
    r"<(!doctype html|html|head|body|meta|div|p|h1|article|table)[\s>]"
)


def is_html(opening: str) -> bool:
    return _HTML.match(opening) is not None


def objection(opening: bytes) -> str | None:
    """What a file that begins like this is, and what to do about it; None if it may be plain text."""
    return next((advice for start, advice in _FORMATS.items() if re.match(start, opening, re.DOTALL)), None)
