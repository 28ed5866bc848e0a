"""A speaker's turn, whatever file it came from, and the fillers and repairs in it.

What is skipped is overwritten with spaces, so each word that remains keeps its place in the file.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from rolecast.english import speech

FILLER, REPAIR = "filler", "repair"
LONGEST_REPETITION = 5  # words

_WORD = re.compile(r"[^\W_]+(?:['’.&/:-][^\W_]+)*")
_PAUSE = re.compile(r"[\s,]*+(?:(?:--?|[–—…]|\.\.\.)[\s,]*+)?")  # what may stand between a word and its repetition
_COMMA_AFTER = re.compile(r"\s*+(?:,|\.\.\.|…)")
_BROKEN_OFF = re.compile(r"-(?=[\s,]|$)(?!,?\s+(?:and|or|to)\b)")  # "sch- schools", but not "pre- and post-war"
_END = re.compile(r"\s*+(?:[.?!]|$)")


class Disfluency(NamedTuple):
    kind: str  # FILLER or REPAIR
    start: int  # in the text of its turn or sentence
    words: str


@dataclass
class Turn:
    """`text` begins at offset `start` and on `line` of its source. `columns` describe it, as `speaker` does."""

    text: str
    start: int = 0
    line: int = 1
    columns: dict[str, str] = field(default_factory=dict)
    disfluencies: list[Disfluency] = field(default_factory=list)


class Editor:
    """A turn while its words are being overwritten."""

    def __init__(self, turn: Turn) -> None:
        self._turn, self._characters = turn, list(turn.text)

    @property
    def text(self) -> str:
        return "".join(self._characters)

    def overwrite(self, start: int, end: int, word: str = "") -> None:
        """Put a word that is no longer, or nothing, in the place of these characters."""
        self._characters[start:end] = word.ljust(end - start)

    def skip(self, kind: str, start: int, end: int) -> None:
        """Count and blank a disfluency."""
        if words := " ".join(_WORD.findall("".join(self._characters[start:end]))):
            self._turn.disfluencies.append(Disfluency(kind, start, words.lower()))
        self.overwrite(start, end)

    def skip_with_commas(self, kind: str, start: int, end: int, text: str) -> None:
        """The same for an aside, whose commas go with it. `text` is a recent copy of `self.text`."""
        self.skip(kind, start, end)
        if comma := _COMMA_AFTER.match(text, end):
            self.overwrite(*comma.span())
        if (comma or _END.match(text, end)) and text[(before := _last_before(text, start))] == ",":
            self.overwrite(before, before + 1)

    def finished(self) -> Turn:
        """The turn on one line, less the fillers, broken words and repetitions that were left unmarked."""
        self._skip_discourse_markers()
        text = self.text
        for word in _WORD.finditer(text):
            if _is_filler(text, word):
                self.skip_with_commas(FILLER, *word.span(), text)
            elif _BROKEN_OFF.match(text, word.end()):
                comma = _COMMA_AFTER.match(text, word.end() + 1)
                self.skip(REPAIR, word.start(), comma.end() if comma else word.end() + 1)
        self._skip_repetitions()
        self._turn.text = re.sub(r"\s", " ", self.text)
        self._turn.disfluencies.sort(key=lambda disfluency: disfluency.start)
        return self._turn

    def _skip_discourse_markers(self) -> None:
        text = self.text
        words = list(_WORD.finditer(text))
        forms = ["", *(word[0].lower().replace("’", "'") for word in words), ""]
        punctuated = any(mark in text for mark in ",.?!")
        for first, second, before, one, two, after in zip(
            words, words[1:], forms, forms[1:], forms[2:], forms[3:], strict=False
        ):
            if (one, two) not in speech.DISCOURSE_MARKERS or not text[first.end() : second.start()].isspace():
                continue
            set_off = not before or text[_last_before(text, first.start())] in ",.?!"
            if before in speech.BEFORE_LITERAL_MARKER and not set_off:
                continue
            last = bool(_END.match(text, second.end())) and bool(before) and (set_off or not punctuated)
            # "You know he left" may be meant literally; "I mean he left" hardly ever is.
            opens = one == "i" and after in speech.NEVER_AFTER_DEMONSTRATIVE - {"it", "that", "this", "the"}
            hesitant = before in speech.FILLERS and after in speech.FILLERS
            if _COMMA_AFTER.match(text, second.end()) or last or opens or hesitant:
                self.skip_with_commas(FILLER, first.start(), second.end(), text)

    def _skip_repetitions(self) -> None:
        text = self.text
        words = list(_WORD.finditer(text))
        forms, first = [word[0].lower().replace("’", "'") for word in words], 0
        while first < len(words) - 1:
            for size in range(1, min(LONGEST_REPETITION, (len(words) - first) // 2) + 1):
                again = first + size
                if forms[first] != forms[again] and size > 1:
                    continue
                between = text[words[again - 1].end() : words[again].start()]
                run_on = not re.search(r"[.?!;:]", text[words[first].start() : words[again - 1].end()])
                if _repeats(forms, first, size, between) and run_on and _PAUSE.fullmatch(between):
                    self.skip(REPAIR, words[first].start(), words[again].start())
                    first = again - 1
                    break
            first += 1


def _last_before(text: str, place: int) -> int:
    """The last character before a place that is no space; or else the place."""
    return next((before for before in range(place - 1, -1, -1) if not text[before].isspace()), place)


def _is_filler(text: str, word: re.Match[str]) -> bool:
    """Not "the ER", nor "5 mm"."""
    form = word[0]
    abbreviation = form.isupper() and not text[max(word.start() - 20, 0) : word.end() + 20].isupper()
    return form.lower() in speech.FILLERS and not abbreviation and not text[_last_before(text, word.start())].isdigit()


def _repeats(forms: list[str], first: int, size: int, between: str) -> bool:
    """Whether the `size` words from `first` are said again at once, and not because the grammar has them twice."""
    if size > 1:
        return forms[first : first + size] == forms[first + size : first + 2 * size]
    word, again = forms[first : first + 2]
    if word == "that":  # "I think that that is right", "I think that that's right"
        following = forms[first + 2].partition("'")[0] if first + 2 < len(forms) else ""
        return again == word and following in speech.NEVER_AFTER_DEMONSTRATIVE
    if word in ("you", "her", "it") and first and forms[first - 1] in speech.TELLING:
        return False
    if word in speech.DOUBLED_IN_GRAMMAR and between.isspace():
        return False
    return word in (again, again.partition("'")[0]) and not word[0].isdigit()  # "it it's"
