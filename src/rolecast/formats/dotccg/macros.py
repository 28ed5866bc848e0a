"""Macros: `def name(parameters) text`, the `.` that joins two words, and the three that are built in."""

import math
import re
import time
from typing import NamedTuple

from rolecast.core.errors import InputError
from rolecast.formats.dotccg.tokens import END, MARK, MAX_CHARACTERS, NOT_TEXT, QUOTED, WORD, Token

MAX_DEPTH = 100  # of calls within calls
MAX_TOKENS = 10_000_000  # that all calls together may produce
MAX_PATTERN_SECONDS = 5.0  # for all regular expressions together
_MAX_REPEATS = 100_000  # the product of a pattern's {n}, since `regex` writes each repeat out
_CALL_COST = 10  # in tokens, so that endless calls that produce next to nothing end as soon
_BUILT_IN = {"regsub": 3, "ifmatch": 4, "ifmatch-nocase": 4}  # with their numbers of arguments
_CLOSERS = {"(": ")", "[": "]", "{": "}"}

Stack = list[Token]  # tokens still to be read, the next one last


class Macro(NamedTuple):
    parameters: list[str]
    body: list[Token]


class Macros:
    """A file's tokens, with each call replaced as it is reached."""

    def __init__(self, tokens: list[Token], source: str) -> None:
        self._source, self._pending = source, tokens[::-1]
        self._end = Token(END, "", tokens[-1].line if tokens else 1)
        self._macros: dict[str, Macro] = {name: Macro([""] * count, []) for name, count in _BUILT_IN.items()}
        self._produced, self._pattern_seconds = 0, 0.0
        self._unread = len(tokens)  # how many of the pending tokens are the file's own
        self.call: Token | None = None  # the call in the file that the latest token came from

    def next(self) -> Token:
        if len(self._pending) <= self._unread:
            self.call = None
        return self._next(self._pending, 0)

    def define(self) -> None:
        """Read a definition, after its `def`. The text is in braces, or else the rest of the line."""
        name, opener = self._raw(), self._raw()
        if name.kind != WORD or not opener.means("("):
            raise self._error("a macro begins with def, its name and its parameters, as in def noun(stem)", name)
        if name.text in self._macros:
            raise self._error(f"the macro {name.text} is already defined", name)
        *listed, last = self._raw_through_closer(opener)
        if any(token.kind != WORD and not token.means(",") for token in listed):
            raise self._error(f"the parameters of {name.text} must be plain words", name)
        if self._pending and self._pending[-1].means("{"):
            body = self._raw_through_closer(self._raw())[:-1]
        else:
            body, line = [], last.line
            while self._pending and self._pending[-1].line == line:
                body.append(self._raw())
                if body[-1].means("\\") and self._pending and self._pending[-1].line > line:  # the line goes on
                    body, line = body[:-1], self._pending[-1].line
        self._macros[name.text] = Macro([token.text for token in listed if token.kind == WORD], body)

    def _raw(self) -> Token:
        return self._pending.pop() if self._pending else self._end

    def _raw_through_closer(self, opener: Token) -> list[Token]:
        tokens, openers = [], [opener]
        while openers:
            tokens.append(token := self._raw())
            self._track(token, openers)
        return tokens

    def _track(self, token: Token, openers: list[Token]) -> None:
        """Keep the list of open brackets up to date."""
        if token.kind == END:
            raise self._error(f"this {openers[-1].text} is never closed", openers[-1])
        if token.kind == MARK and token.text in _CLOSERS:
            openers.append(token)
        elif token.kind == MARK and token.text in ")]}" and _CLOSERS[(opener := openers.pop()).text] != token.text:
            raise self._error(f"{token.text} doesn't match the {opener.text} of line {opener.line}", token)

    def _next(self, stack: Stack, depth: int) -> Token:
        while stack:
            token = stack.pop()
            if not (token.text in self._macros and token.kind == WORD and stack and stack[-1].means("(")):
                return token
            if self.call is None:
                self.call = token
            if depth >= MAX_DEPTH:
                cause = f"macros call each other past the limit of {MAX_DEPTH} levels; does {token.text} call itself?"
                raise self._error(cause, self.call)
            text = self._replacement(token, self._arguments(token, stack, depth + 1), depth + 1)
            if stack is self._pending:
                self._unread = min(self._unread, len(stack))
            stack += reversed(text)  # to be read again, as joined words may name another macro
        return self._end

    def _arguments(self, name: Token, stack: Stack, depth: int) -> list[list[Token]]:
        """Braces round the start of an argument protect its commas, and are no part of it."""
        openers, protecting = [stack.pop()], False
        arguments: list[list[Token]] = [[]]
        while True:
            self._track(token := self._next(stack, depth), openers)
            if not openers:
                break
            if token.kind != MARK:
                arguments[-1].append(token)
            elif token.text == "," and len(openers) == 1:
                arguments.append([])
            elif token.text == "{" and len(openers) == 2 and not arguments[-1]:
                protecting = True
            elif protecting and len(openers) == 1:
                protecting = False
            else:
                arguments[-1].append(token)
        wanted = len(self._macros[name.text].parameters)
        if len(arguments) == wanted + 1 and not arguments[-1]:
            arguments.pop()
        if len(arguments) != wanted:
            raise self._error(f"the macro {name.text} takes {wanted} arguments, and is given {len(arguments)}", name)
        return arguments

    def _replacement(self, name: Token, arguments: list[list[Token]], depth: int) -> list[Token]:
        if name.text in _BUILT_IN:
            parts = [self._built_in(name, [self._joined(argument) for argument in arguments])]
        else:
            macro = self._macros[name.text]
            values = dict(zip(macro.parameters, arguments, strict=True))
            parts = [
                values[token.text] if token.kind == WORD and token.text in values else [token] for token in macro.body
            ]
        self._produced += _CALL_COST + max(len(parts), sum(map(len, parts)))
        if self._produced > MAX_TOKENS:
            cause = f"macros expand past the limit of {MAX_TOKENS:,} words and marks; do they call each other for ever?"
            raise self._error(cause, self.call or name)
        stack, expanded = [token for part in parts for token in part][::-1], []
        while (token := self._next(stack, depth)).kind != END:
            expanded.append(token)
        return self._joined(expanded)

    def _joined(self, tokens: list[Token]) -> list[Token]:
        """`walk . ed` becomes `walked`."""
        joined: list[Token] = []
        for token in tokens:
            if (
                len(joined) > 1
                and joined[-1].text == "."
                and joined[-1].kind == MARK
                and token.is_word
                and joined[-2].is_word
            ):
                left = joined[-2]
                del joined[-2:]
                token = self._word(WORD if left.kind == token.kind == WORD else QUOTED, left.text + token.text, left)
            joined.append(token)
        return joined

    def _word(self, kind: str, text: str, place: Token) -> Token:
        if len(text) > MAX_CHARACTERS:
            raise self._error(f"macros make a word past the limit of {MAX_CHARACTERS} characters", self.call or place)
        return Token(kind, text, place.line)

    def _built_in(self, name: Token, arguments: list[list[Token]]) -> list[Token]:
        """`regsub(pattern, replacement, text)`, or `ifmatch(pattern, text, if so, if not)`."""
        import regex  # unlike `re`, it can give up on a pattern that would take for ever

        textual = arguments if name.text == "regsub" else arguments[:2]
        pattern, *texts = (self._word(QUOTED, "".join(t.text for t in tokens), name).text for tokens in textual)
        began, seconds = time.process_time(), max(MAX_PATTERN_SECONDS - self._pattern_seconds, 1e-9)
        try:
            if math.prod(int(count) or 1 for count in re.findall(r"\{\s*(\d+)", pattern)) > _MAX_REPEATS:
                raise TimeoutError
            if name.text == "regsub":
                if NOT_TEXT.search(result := regex.sub(pattern, texts[0], texts[1], timeout=seconds)):
                    raise ValueError("it makes a control character")
                return [self._word(QUOTED, result, name)]
            flags = regex.IGNORECASE if name.text == "ifmatch-nocase" else 0
            return arguments[2] if regex.match(pattern, texts[0], flags, timeout=seconds) else arguments[3]
        except (TimeoutError, MemoryError):
            cause = f"regular expressions take longer than the limit of {MAX_PATTERN_SECONDS:g} seconds, at {pattern}"
            raise self._error(cause, name) from None
        except InputError:
            raise
        except (regex.error, IndexError, KeyError, ValueError, OverflowError, RuntimeError) as error:
            raise self._error(f"{name.text} has a faulty pattern or replacement: {error}", name) from None
        finally:
            self._pattern_seconds += time.process_time() - began

    def _error(self, cause: str, token: Token) -> InputError:
        return InputError(cause, self._source, token.line)
