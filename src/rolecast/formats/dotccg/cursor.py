"""Walking through a `.ccg` file a token at a time, and the small phrases that every statement shares."""

import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from lxml import etree

from rolecast.core.errors import InputError, RolecastWarning
from rolecast.formats.dotccg.macros import Macros
from rolecast.formats.dotccg.tokens import END, WORD, Token, tokenize
from rolecast.formats.xml import Element

MAX_NESTING = 50
_LAST_LINE = 65_534  # libxml2 keeps no higher number


def element(tag: str, place: Token | None = None, children: Iterable[Element] = (), /, **attributes: str) -> Element:
    made = etree.Element(tag, attributes)
    made.extend(children)
    if place and place.line <= _LAST_LINE:
        made.sourceline = place.line  # type: ignore[assignment]
    return made


class Cursor:
    def __init__(self, text: str, source: str) -> None:
        self.source, self.macros = source, Macros(tokenize(text, source), source)
        self._next: Token | None = None  # fetched only when asked for, since what follows `def` must not be expanded
        self._last: Token | None = None
        self._depth = 0

    def peek(self) -> Token:
        if self._next is None:
            self._next = self.macros.next()
        return self._next

    def take(self) -> Token:
        self._last, self._next = self.peek(), None
        return self._last

    def at_end(self) -> bool:
        return self.peek().kind == END

    def accept(self, *texts: str) -> Token | None:
        """Take the next token if it is one of these marks or keywords."""
        return self.take() if self.peek().means(*texts) else None

    def expect(self, *texts: str) -> Token:
        if not self.peek().means(*texts):
            *others, last = (f"`{text}`" for text in texts)
            raise self.unexpected(f"{', '.join(others)} or {last}" if others else last)
        return self.take()

    def word(self, meaning: str) -> Token:
        if not self.peek().is_word or not self.peek().text.strip():
            raise self.unexpected(meaning)
        return self.take()

    def typed_word(self, meaning: str) -> Token:
        """A word, perhaps with a sort: `X:person`."""
        word = self.word(meaning)
        return word._replace(text=f"{word.text}:{self.word('a type').text}") if self.accept(":") else word

    def number(self, meaning: str) -> Token:
        if not is_number(self.peek()):
            raise self.unexpected(meaning)
        return self.take()

    def words(self) -> list[Token]:
        """As many words as follow, with or without commas."""
        found = []
        while self.peek().is_word or self.peek().means(","):
            found += [] if self.accept(",") else [self.word("a word")]
        return found

    def until(self, closer: str, separator: str = ",") -> Iterator[None]:
        """One turn for each item of a list, in which separators are optional. Takes the closer too."""
        opener = self._last
        while not self.accept(closer):
            if self.at_end() and opener:
                raise self.error(f"the file ends without a `{closer}` for this `{opener.text}`", opener)
            if not self.accept(separator):
                yield

    def block(self) -> Iterator[None]:
        """One turn for each statement between braces."""
        self.expect("{")
        return self.until("}", ";")

    def attributes(self, default: str | None = None) -> dict[str, str]:
        """An optional list such as `(person, pred=eat)`. A lone value is that of the attribute `default`."""
        found = {}
        for _ in self.until(")") if self.accept("(") else ():
            word = self.word("an attribute")
            if default and not self.peek().means("="):
                found[default] = word.text
                continue
            self.expect("=")
            if not re.fullmatch(r"[A-Za-z][-\w]*", word.text, re.ASCII):
                raise self.error(f"{word.text!r} is not the name of an attribute", word)
            found[word.text] = self.word(f"a value for {word.text}").text
        return found

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise self.error(f"brackets are nested past the limit of {MAX_NESTING} levels", self.peek())
        yield
        self._depth -= 1

    def unexpected(self, wanted: str) -> InputError:
        token, last, call = self.peek(), self._last, self.macros.call
        cause = f"expected {wanted}, found " + ("the end of the file" if token.kind == END else f"`{token.text}`")
        if call:
            return self.error(f"{cause}, in the call of {call.text} on line {call.line}", token)
        if token.kind == WORD and self.macros.next().means("("):
            cause += f"; if {token.text} is a macro, define it above its use"
        elif last and last.line < token.line and "`;`" in wanted:
            return self.error(f"expected {wanted} after `{last.text}`, found `{token.text}` on line {token.line}", last)
        return self.error(cause, token)

    def error(self, cause: str, token: Token) -> InputError:
        return InputError(cause, self.source, token.line)

    def warn(self, cause: str, token: Token) -> None:
        warnings.warn(str(self.error(cause, token)), RolecastWarning, stacklevel=2)


def is_number(token: Token) -> bool:
    return token.kind == WORD and token.text.isascii() and token.text.isdigit()
