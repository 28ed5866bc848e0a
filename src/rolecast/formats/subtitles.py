"""Subtitles and captions, as turns of speech: WebVTT, SubRip (`.srt`) and SubViewer (`.sbv`).

A *cue* is a line of times and the text shown between them. Sentences run from one cue into the next.
"""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

from rolecast.core.errors import InputError
from rolecast.formats import transcript
from rolecast.formats.turns import Turn

ENDINGS = (".vtt", ".srt", ".sbv")
LONGEST_PAUSE = 3.0  # seconds between two cues of one sentence
LONG_TURN = 10_000  # characters; captions with no punctuation and no pause are cut at the next cue past this

_TIME = r"(?:\d{1,4}:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,3})?"
_TIMES = re.compile(rf"[\ufeff \t]*+\[?({_TIME})(?:[ \t]*+-->[ \t]*+|,)({_TIME})\]?(?:\s++\w++:\S++)*+(?:\s|$)")
_NOT_SPOKEN = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")  # WebVTT's other blocks
_TAG = r"</?[a-zA-Z\d][^<>]{0,200}>|\{\\[^{}]{0,200}\}"
_TAGGED_WORD = re.compile(rf"((?:{_TAG})*+)((?:{_TAG}|\S)*+)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?[ \t]+([^<>]{1,200})>")
_OTHER_SPEAKER = re.compile(r"\s*+(?:>>+|[-–—](?!-))")
_SOUND = re.compile(r"\([^()]{0,80}\)(?=\s*$)|^\s*\([^()]{0,80}\)|[♪♫]")
_FULL_STOP = re.compile(r"(?<!\.\.)(?<!\b[DM]r)(?<!\bMrs)(?<!\bMs)[.?!][\"'”’)]*$")
_DOTS = ("...", "…")


@dataclass
class _Line:
    """A line of a cue's text, with spaces in the place of its markup."""

    text: str
    offset: int
    number: int
    time: float  # when its cue begins
    pause: float | None  # since the cue before ended; None if it is not its cue's first line
    speaker: str | None = None  # "" where a dash shows only that the speaker changes


def is_subtitles(opening: str) -> bool:
    lines = [line for line in opening.splitlines() if line.strip()]
    return opening.startswith("WEBVTT") or any(map(_TIMES.match, lines[:3]))


def load(lines: Iterable[str], source: str = "<subtitles>") -> Iterator[Turn]:
    """A turn ends where the speaker changes, at a long pause, or with a cue that ends a sentence."""
    turn = None
    for line in _spoken(lines, source):
        if turn and _goes_on(turn, line):
            said, words = turn.text.rstrip(), line.text.lstrip()
            if words.startswith(_DOTS) or words[0].islower():  # dots that only show that the sentence goes on
                said, words = said.removesuffix("...").removesuffix("…"), words.lstrip(".…")
            turn.text = said.ljust(line.offset + len(line.text) - len(words) - turn.start) + words
        else:
            if turn:
                yield transcript.cleaned(turn)
            same_cue = turn.columns["speaker"] if turn and line.pause is None and line.speaker is None else ""
            columns = {"speaker": line.speaker or same_cue, "time": f"{line.time:.3f}"}
            turn = Turn(line.text, line.offset, line.number, columns)
        transcript.check_length(turn, source)
    if turn:
        yield transcript.cleaned(turn)


def _goes_on(turn: Turn, line: _Line) -> bool:
    if line.speaker is not None and (not line.speaker or line.speaker != turn.columns["speaker"]):
        return False
    if line.pause is None:
        return True
    ended = _FULL_STOP.search(turn.text.rstrip()[-10:])
    return not ended and line.pause <= LONGEST_PAUSE and line.offset - turn.start < LONG_TURN


def _seconds(time: str) -> float:
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(time.replace(",", ".").split(":"))))


def _spoken(lines: Iterable[str], source: str) -> Iterator[_Line]:
    offset, after_blank, skipping, is_webvtt, has_text = 0, True, False, False, False
    start: float | None = None
    end, pause, last_words = 0.0, None, [""]
    for number, (line, following) in enumerate(pairwise(chain(lines, [""])), 1):
        is_webvtt |= number == 1 and line.lstrip("\ufeff").startswith("WEBVTT")
        before_times = bool(_TIMES.match(following))
        names_cue = (
            before_times and after_blank if is_webvtt else line.strip().isdigit() and (before_times or after_blank)
        )
        if times := _TIMES.match(line):
            start, skipping = _seconds(times[1]), False
            pause, end, names_cue = start - end, _seconds(times[2]), False
            line = line[times.end() :].rjust(len(line))  # speech recognizers put the text on the same line
        elif is_webvtt and after_blank and _NOT_SPOKEN.match(line):
            skipping = True
        elif "-->" in line and not skipping and re.match(r"\s*\d", line):
            raise InputError("these are not a cue's times, such as 00:01:02.000 --> 00:01:04.500", source, number)
        if start is not None and not skipping and not names_cue:
            text, speaker = _without_markup(line)
            # Automatic captions scroll: each cue begins with the last line of the one before.
            scrolled = pause is not None and pause < 0.05 and text.split() == last_words
            if text.strip() and not scrolled:
                yield _Line(text, offset, number, start, pause, speaker)
                pause, last_words = None, text.split()
        has_text |= bool(line.strip("\ufeff \t\r\n"))
        after_blank, offset = not line.strip("\r\n"), offset + len(line)
    if start is None and has_text and not is_webvtt:
        raise InputError("no line has a subtitle's times; if this is prose, end its name in .txt", source)


def _without_markup(line: str) -> tuple[str, str | None]:
    """The line at the same length, and its speaker if it shows one."""

    def plain(word: re.Match[str]) -> str:
        return (" " * len(word[1]) + html.unescape(re.sub(_TAG, "", word[2]))).ljust(len(word[0]))

    line = line.replace("\xa0", " ")
    text, voice = _SOUND.sub(lambda found: " " * len(found[0]), _TAGGED_WORD.sub(plain, line)), _VOICE.search(line)
    speaker = html.unescape(voice[1]).strip() if voice else None
    if dash := _OTHER_SPEAKER.match(text):
        text, speaker = text[dash.end() :].rjust(len(text)), speaker or ""
    if not voice and (label := transcript.label_of(text)) and not label[0][0].islower():
        text, speaker = text[label[1] :].rjust(len(text)), label[0]
    return text, speaker
