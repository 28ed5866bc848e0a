"""The words and marks of a `.ccg` file."""

import re
from typing import NamedTuple

from rolecast.core.errors import InputError

MAX_CHARACTERS = 500  # of a word, also one that macros have built
WORD, QUOTED, MARK, END = "word", "quoted", "mark", "end"

_TOKEN = re.compile(
    r"""(?P<word>(?:[-+%\w]|[^\x00-\x7f\s])+|\[\*[^*\s]{1,99}\*\])|(?P<quoted>"[^"]*"|'[^']*')"""
    r"""|(?P<mark>=>|[][(){}<>/\\|^*.@=,;$:!~])|(?P<comment>#.*)|(?P<other>\S)"""
)
NOT_TEXT = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


class Token(NamedTuple):
    kind: str  # a QUOTED word is never a keyword, a macro or a parameter
    text: str
    line: int

    def means(self, *texts: str) -> bool:
        """Whether it is one of these marks or keywords."""
        return self.text in texts and self.kind != QUOTED

    @property
    def is_word(self) -> bool:
        return self.kind in (WORD, QUOTED)


def tokenize(text: str, source: str) -> list[Token]:
    tokens = []
    for line, content in enumerate(re.split("\r\n|\r|\n", text), 1):
        for match in _TOKEN.finditer(content):
            kind, found = str(match.lastgroup), match[0]
            if kind == "comment":
                break
            if NOT_TEXT.search(found):
                raise InputError(
                    "a control character, or not UTF-8; save the grammar as plain UTF-8 text", source, line
                )
            if kind == "other":
                cause = "opens a quotation that doesn't close on its line" if found in "'\"" else "is out of place"
                raise InputError(f"{found} {cause}; put a word that has this character in quotes", source, line)
            if len(found) > MAX_CHARACTERS:
                raise InputError(f"a word is longer than the limit of {MAX_CHARACTERS} characters", source, line)
            tokens.append(Token(kind, found[1:-1] if kind == QUOTED else found, line))
    return tokens
