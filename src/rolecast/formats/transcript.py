"""Transcripts in which each turn begins with its speaker's label, as in `A: well I think so`."""

import re
from collections.abc import Iterable, Iterator

from rolecast.core.errors import InputError
from rolecast.english.speech import HEADINGS
from rolecast.formats.turns import FILLER, REPAIR, Editor, Turn

MAX_TURN = 300_000  # characters
MAX_NESTING = 10  # repairs within repairs

_TIME = r"[\[(]?\d{1,5}(?:[:.,]\d{1,3}){1,3}[\])]?"
_NAME = r"[^\W\d_][\w'’.-]{0,24}(?: (?:[^\W\da-z_][\w'’.-]{0,24}|\d{1,3})){0,3}"  # A, S1, Dr. Ann Lee, speaker 2
_LABEL = re.compile(
    rf"[\ufeff \t]*+(?:\d{{1,5}}[.)]?[ \t]+)?(?:{_TIME}[ \t-]+){{0,2}}[*@]{{0,2}}"  # a line number, times
    rf"(?:(?P<numbered>[AB])\.\d+(?: utt\d+)?|(?P<name>{_NAME}))"  # the first is Switchboard's
    rf"(?: ?{_TIME}| \([^()\n]{{1,30}}\))?\*{{0,2}} ?:(?!//|\d)\*{{0,2}}"
)
_NOISE = re.compile(r"\[[^\[\]+]{0,80}\]|<{1,2}[^<>]{0,80}>{1,2}|\{[^{}\s]{0,40}\}|\(\([^()]{0,80}\)\)|\([\w.]{1,20}\)")
_SPOKEN = re.compile(r"\[((?:[\w'’,.?]+ ){1,20}[\w'’,.?]+)\d?\]")  # brackets round several words mark an overlap
# Switchboard's marks: {F uh, } {D you know, } {E I mean, } {C and } {A an aside } [ we, + we ] and / or -/ at an end.
_MARKED_FILLER = re.compile(r"(?:,\s*+)?\{[FDE] [^{}]*+\}")
_MARKED_REPAIR = re.compile(r"(\[[^\[\]+]*+\+)[^\[\]]*+\]")
_OTHER_MARKS = re.compile(r"\{[CA] |\}|#|(?<!\S)-?/(?!\S)")


def label_of(line: str) -> tuple[str, int] | None:
    """The speaker whose label begins a line, and where the label ends."""
    label = _LABEL.match(line)
    return (label["numbered"] or label["name"], label.end()) if label else None


def check_length(turn: Turn, source: str) -> None:
    if len(turn.text) > MAX_TURN:
        raise InputError(f"the turn is longer than the limit of {MAX_TURN:,} characters", source, turn.line)


def is_transcript(opening: str) -> bool:
    """Whether a file's first lines are turns: most have a label, or a few speakers' labels keep coming back."""
    lines = [line for line in opening.splitlines() if line.strip()]
    speakers = [label[0] for line in lines if (label := label_of(line))]
    speakers = [speaker for speaker in speakers if speaker.split()[0].lower() not in HEADINGS]
    if len(speakers) < 2:
        return len(speakers) == len(lines) == 1 and speakers[0].isupper() and len(speakers[0]) < 4
    recurring = sum(speakers.count(speaker) > 1 for speaker in speakers)
    return 2 * len(speakers) > len(lines) or (recurring >= 3 and 6 * recurring >= len(lines))


def load(lines: Iterable[str], source: str = "<transcript>") -> Iterator[Turn]:
    """A line without a label goes on with the turn before. Any above the first label has no speaker."""
    turn, offset = Turn("", columns={"speaker": ""}), 0
    for number, line in enumerate(lines, 1):
        if label := label_of(line):
            if turn.text:
                yield cleaned(turn)
            speaker, end = label
            turn = Turn(line[end:], offset + end, number, {"speaker": speaker})
        else:
            turn.text += line
        check_length(turn, source)
        offset += len(line)
    if turn.text:
        yield cleaned(turn)


def cleaned(turn: Turn) -> Turn:
    """The turn without its fillers, its repairs, and notes such as [laughter]."""
    editor = Editor(turn)
    for found in _MARKED_FILLER.finditer(editor.text):
        editor.overwrite(found.start(), words := found.start() + found[0].index("{") + 2)
        editor.skip(FILLER, words, found.end())
    for found in _SPOKEN.finditer(editor.text):
        if re.search(r"\b(?:I|you|he|she|it|we|they|that)\b", found[1]):
            editor.overwrite(*found.span(), " " + found[1])
    for found in _NOISE.finditer(editor.text):
        editor.overwrite(*found.span())
    for _ in range(MAX_NESTING if "+" in turn.text else 0):
        for found in _MARKED_REPAIR.finditer(editor.text):
            editor.skip(REPAIR, *found.span(1))
            editor.overwrite(found.end() - 1, found.end())
    for found in _OTHER_MARKS.finditer(editor.text):
        editor.overwrite(*found.span())
    return editor.finished()
