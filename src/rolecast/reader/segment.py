"""Tokens, and the sentence boundaries that punctuation makes plain. The network finds the other boundaries."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from spacy.attrs import ORTH
from spacy.lang.en import English
from spacy.tokenizer import Tokenizer
from spacy.util import compile_infix_regex, compile_prefix_regex, compile_suffix_regex
from spacy.vocab import Vocab

from rolecast.core.sentence import Sentence, Token
from rolecast.reader.passages import LINE_END, Passage

MAX_WORDS = 1000  # a longer stretch without a boundary is cut
_LONG = 100  # past this many words, a line break before a capital is a boundary
_REMEMBERED = 10_000  # distinct runs; so few that memory is level after the first pages
# Longer runs are cut, since the tokenizer's time grows with the square of their length.
_RUN = re.compile(r"[^\s\x00-\x1f\x7f\ufeff\u200b]{1,200}")
_STRAIGHT = str.maketrans("‘’ʼ“”„", "'''\"\"\"")
# The treebanks split at hyphens, but not after these.
_PREFIXED = re.compile(r"(?i)(e|re|co|de|un|ex|non|anti|pre|post|pro|semi|mid|multi|sub|inter|neo|counter)-[a-z]+$")
_NOT_CONTRACTIONS = {"id", "Id", "wed", "Wed", "Ill.", "Miss."}
_TITLES = "Capt Col Lt Sgt Maj Cpl Cmdr Fr Sr Hon Pres Supt Insp Mme Mlle Ft approx etc cf viz"
_BEFORE_NUMBER = {"no", "nos", "vol", "fig", "figs", "p", "pp", "ch", "op", "art", "sec", "ca", "est", "al", "ex"}
_SPEECH = {"said", "says", "asked", "asks", "cried", "replied", "exclaimed", "demanded", "inquired", "shouted"}
_OPENERS = {"The", "A", "An", "He", "She", "It", "They", "We", "You", "This", "There", "In", "When", "If"}
_CLOSERS = {*"\"')]}’”»*_"}
EMOJI = re.compile("[\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]+")


def _tokenizer() -> Tokenizer:
    rules = {k: v for k, v in English.Defaults.tokenizer_exceptions.items() if k not in _NOT_CONTRACTIONS}
    rules |= {f"{title}.": [{ORTH: f"{title}."}] for title in _TITLES.split()}
    return Tokenizer(
        Vocab(),
        rules,
        compile_prefix_regex([*(English.Defaults.prefixes or []), "-{2,}"]).search,
        compile_suffix_regex([*(English.Defaults.suffixes or []), "-{2,}"]).search,
        compile_infix_regex([*(English.Defaults.infixes or []), "—|-{2,}"]).finditer,
        _PREFIXED.match,
        English.Defaults.url_match,
    )


class Segmenter:
    def __init__(self) -> None:
        self._tokenizer = _tokenizer()
        self._special = set(self._tokenizer.rules)
        self._sizes: dict[str, tuple[int, ...]] = {}

    def _split(self, run: str) -> tuple[int, ...]:
        if len(self._sizes) >= _REMEMBERED:  # spaCy keeps every string it has seen
            self._tokenizer, self._sizes = _tokenizer(), {}
        word = run.rstrip(",")
        if word.isalpha() and word.isascii() and len(run) - len(word) < 2 and word not in self._special:
            self._sizes[run] = plain = (len(word), 1)[: 1 + len(run) - len(word)]  # most new runs; spaCy is slower
            return plain
        sizes = [
            len(token)
            for part in re.split(f"({EMOJI.pattern})", run.translate(_STRAIGHT))
            for token in ([part] if EMOJI.match(part) else self._tokenizer(part))
        ]
        self._sizes[run] = result = tuple(sizes)
        return result

    def tokens(self, text: str) -> list[Token]:
        tokens = []
        for found in _RUN.finditer(text):
            start, run = found.start(), found.group()
            for size in self._sizes.get(run) or self._split(run):
                tokens.append(Token(text[start : start + size], start=start, end=start + size))
                start += size
        return tokens

    def sentences(self, passage: Passage) -> list[Sentence]:
        whole = Sentence(
            passage.text, self.tokens(passage.text), None, [], passage.document, passage.start, passage.line
        )
        return cut(whole, list(_boundaries(whole))) if whole.tokens else []


def starts_line(sentence: Sentence, index: int) -> bool:
    return bool(LINE_END.search(sentence.text, sentence.tokens[index - 1].end, sentence.tokens[index].start))


def _boundaries(whole: Sentence) -> Iterator[int]:
    tokens, first, stop = whole.tokens, 0, None  # `stop` is the final mark that the text so far ends in
    for index, token in enumerate(tokens):
        form = token.form
        if stop is not None and (EMOJI.match(form) or (form in _CLOSERS and token.start == tokens[index - 1].end)):
            continue
        if (
            (stop is not None and token.start > tokens[index - 1].end and _ends(tokens, first, stop, index))
            or index - first >= MAX_WORDS
            or (index > first and _opens_line(tokens, first, index) and starts_line(whole, index))
        ):
            yield (first := index)
        stop = index if form == "." or not form.strip("!?") else None


def _opens_line(tokens: list[Token], first: int, index: int) -> bool:
    """Whether this word, if a line break precedes it, begins a sentence, as after a heading."""
    form, before = tokens[index].form, tokens[index - 1].form
    if index - first >= _LONG:
        return form[0].isupper()
    # "in" before "The Hague" is a wrapped line.
    return form in _OPENERS and before[-1].isalnum() and (before[0].isupper() or len(before) > 4)


def _ends(tokens: list[Token], first: int, stop: int, index: int) -> bool:
    opening, before = tokens[index].form[0], tokens[stop - 1].form.lower()
    if opening.islower() or opening in ",;:.!?" or stop == first:
        return False
    if tokens[stop].form == ".":
        numbering = stop - first == 1 and before.isdigit()
        return not (numbering or (opening.isdigit() and before in _BEFORE_NUMBER))
    # "Why?" Tom asked.
    quoted = index > stop + 1 and opening.isalpha()
    return not (quoted and any(token.form in _SPEECH for token in tokens[index + 1 : index + 3]))


def cut(whole: Sentence, boundaries: Sequence[int]) -> list[Sentence]:
    """Unanalysed sentences that begin at the first token and at each boundary."""
    sentences, line, counted = [], whole.line, 0
    for first, stop in pairwise([0, *boundaries, len(whole.tokens)]):
        own = whole.tokens[first:stop]
        start, end = own[0].start, own[-1].end
        line, counted = line + len(LINE_END.findall(whole.text, counted, start)), start
        tokens = [Token(token.form, start=token.start - start, end=token.end - start) for token in own]
        for token, after in pairwise(tokens):
            if token.end == after.start:
                token.misc = "SpaceAfter=No"
        sentences.append(Sentence(whole.text[start:end], tokens, None, [], whole.document, whole.start + start, line))
    return sentences
