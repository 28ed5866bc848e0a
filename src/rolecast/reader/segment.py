"""The sentence boundaries that punctuation and layout make plain. The network finds the other boundaries."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rolecast.core.sentence import Sentence, Token
from rolecast.english import writing
from rolecast.reader.passages import LINE_END, Passage
from rolecast.reader.tokens import EMOJI, SUPERSCRIPTS, Tokens, tokenize

MAX_WORDS = 1000  # a longer stretch without a boundary is cut
LONG_SENTENCE = 100  # past this many words, a line break before a capital is a boundary
MOST_LINES = 0.75  # if this share of a paragraph's lines begin with a capital, each line is a sentence

_CLOSERS = r"[\"')\]}’”»*_]"
_FOOTNOTE = rf" ?\[(?:\d[\d,–\- ]{{0,20}}|[a-z]|note \d+|citation needed)\]|[{SUPERSCRIPTS}†‡]"
_AFTER_STOP = re.compile(rf"(?:{_CLOSERS}|{_FOOTNOTE}|\s*{EMOJI})*")  # what still belongs to the sentence
_ENDS_IN_STOP = re.compile(rf"[.!?]{_CLOSERS}*\s*$")
_NUMBER = r"(?:\d{1,3}(?:\.\d{1,3})*|[a-z]|[ivx]{1,5}|[IVX]{1,5})"
_LIST_NUMBER = re.compile(rf"{_NUMBER}\.?")
_LIST_ITEM = re.compile(rf"(?:{_NUMBER}\.|\(?{_NUMBER}\))\s+[\"“]?[A-Z]|[•▪◦‣●]|[-*]\s+[A-Z]")


def sentences(passage: Passage, by_line: bool = False) -> list[Sentence]:
    """A passage's unanalysed sentences. With `by_line`, each line is one, whatever its punctuation."""
    text, tokens = passage.text, tokenize(passage.text)
    if not tokens.forms:
        return []
    lines = _line_starts(text, tokens)
    boundaries = lines if by_line else _boundaries(text, tokens, lines)
    spans = pairwise([0, *boundaries, len(tokens.forms)])
    limited = [start for first, stop in spans for start in range(first, stop, MAX_WORDS)]
    return _cut(passage, tokens, limited[1:])


def cut(whole: Sentence, boundaries: Sequence[int]) -> list[Sentence]:
    """Unanalysed sentences that begin at the first token and at each boundary."""
    tokens = Tokens(*map(list, zip(*((t.form, t.start, t.end) for t in whole.tokens), strict=True)))
    return _cut(Passage(whole.text, whole.document, whole.start, whole.line), tokens, boundaries)


def starts_line(sentence: Sentence, index: int) -> bool:
    return bool(LINE_END.search(sentence.text, sentence.tokens[index - 1].end, sentence.tokens[index].start))


def unanalysed(forms: list[str], starts: list[int], ends: list[int], origin: int = 0) -> list[Token]:
    """A sentence's tokens, with only their forms and places. `origin` is where the sentence begins."""
    return [
        Token(form, "", "", "", "", None, "", start - origin, end - origin, "", "SpaceAfter=No" if end == after else "")
        for form, start, end, after in zip(forms, starts, ends, [*starts[1:], None], strict=True)
    ]


def _cut(passage: Passage, tokens: Tokens, boundaries: Sequence[int]) -> list[Sentence]:
    found, line, counted = [], passage.line, 0
    for first, stop in pairwise([0, *boundaries, len(tokens.forms)]):
        start, end = tokens.starts[first], tokens.ends[stop - 1]
        line, counted = line + len(LINE_END.findall(passage.text, counted, start)), start
        words = unanalysed(tokens.forms[first:stop], tokens.starts[first:stop], tokens.ends[first:stop], start)
        found.append(Sentence(passage.text[start:end], words, None, [], passage.document, passage.start + start, line))
    return found


def _line_starts(text: str, tokens: Tokens) -> list[int]:
    """The tokens that begin a line, other than the first."""
    after = {bisect_left(tokens.starts, found.end()): found.start() for found in LINE_END.finditer(text)}
    return [n for n, at in after.items() if 0 < n < len(tokens.forms) and tokens.ends[n - 1] <= at]


def _boundaries(text: str, tokens: Tokens, lines: list[int]) -> Iterator[int]:
    forms, first = tokens.forms, 0
    after_stop = {  # the token that would begin a sentence, and the stop before it
        bisect_left(tokens.starts, tail.end()): n
        for n, form in enumerate(forms)
        if form[-1] in ".!?" and (tail := _AFTER_STOP.match(text, tokens.ends[n]))
    }
    after_break, is_list = set(lines), _is_list(text, tokens, lines)
    for index in sorted((after_stop.keys() | after_break) - {len(forms)}):
        if index == first + 2 and forms[first + 1] == "." and _LIST_NUMBER.fullmatch(forms[first]):
            continue
        if (index in after_stop and _stop_ends(tokens, first, after_stop[index], index)) or (
            index in after_break and _line_ends(text, tokens, first, index, is_list)
        ):
            yield (first := index)


def _stop_ends(tokens: Tokens, first: int, stop: int, index: int) -> bool:
    """Whether the mark at `stop` ends the sentence that began at `first`, so that another begins at `index`."""
    forms = tokens.forms
    mark, opening = forms[stop], forms[index]
    if opening[0].islower() or opening[0] in ",;:.!?" or stop <= first:
        return False
    if tokens.starts[index] == tokens.ends[index - 1]:  # "the hen.The hen", but not "Node.JS" or "ASP.Net"
        before = forms[stop - 1]
        plain = before.islower() or before.isdigit() or opening in writing.SENTENCE_OPENERS
        return mark in ".!?" and opening.istitle() and opening.isalpha() and plain
    if mark[0] not in ".!?":  # an abbreviation or an initial
        if len(mark) == 2 and forms[stop - 1].lower() in writing.LETTERED_NOUNS:
            return True
        return opening in writing.SENTENCE_OPENERS and mark[:-1] not in writing.LEADING_ABBREVIATIONS
    if mark.endswith(".."):
        return False
    quoted = mark != "." and index > stop + 1 and opening[0].isalpha()  # "Why?" Tom asked.
    return not (quoted and not writing.QUOTING_VERBS.isdisjoint(forms[index + 1 : index + 3]))


def _line_ends(text: str, tokens: Tokens, first: int, index: int, is_list: bool) -> bool:
    """Whether the line break before `index` ends the sentence that began at `first`."""
    form, before = tokens.forms[index], tokens.forms[index - 1]
    if (
        before in writing.NEVER_LAST
        or before == ","
        or (before[-1] == "." and before[:-1] in writing.LEADING_ABBREVIATIONS)
    ):
        return False
    runs_on = form[0].islower() and tokens.forms[first][0].isupper() and before[-1].isalnum()
    if (is_list and not runs_on) or _LIST_ITEM.match(text, tokens.starts[index]):
        return True
    if index - first >= LONG_SENTENCE:
        return form[0].isupper()
    # A heading ends here, but "in" before "The Hague" is a wrapped line.
    return form in writing.SENTENCE_OPENERS and before[-1].isalnum() and (before[0].isupper() or len(before) > 4)


def _is_list(text: str, tokens: Tokens, lines: list[int]) -> bool:
    """Whether a paragraph has a sentence on each line, and is not prose wrapped to a width."""
    if not lines:
        return False
    spans = list(pairwise([0, *lines, len(tokens.forms)]))
    texts = [text[tokens.starts[first] : tokens.ends[stop - 1]] for first, stop in spans]
    unstopped = [not _ENDS_IN_STOP.search(line[-8:]) for line in texts]
    if not any(unstopped):
        return True
    if len(lines) < 3 and not unstopped[-1]:
        return False
    if sum(not line[0].islower() for line in texts[1:]) >= MOST_LINES * len(lines):
        return True
    # Without capitals, the signs are that no line has a full stop, and that the lines are not filled to one width.
    width = max(map(len, texts))
    roomy = sum(len(line) + len(tokens.forms[n]) < width for line, n in zip(texts, lines, strict=False))
    lower_case = len(lines) > 1 and texts[0][0].islower()
    return lower_case and all(unstopped) and (3 * roomy >= len(lines) or width < 50)
