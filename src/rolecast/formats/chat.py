"""CHAT, the transcripts of CHILDES and TalkBank: headers after @, utterances after *, and other tiers after %."""

import re
from collections.abc import Iterable, Iterator

from rolecast.core.errors import InputError
from rolecast.formats.transcript import MAX_NESTING, MAX_TURN
from rolecast.formats.turns import FILLER, REPAIR, Editor, Turn

_OPENING = re.compile(r"@(?:UTF8|Begin|Languages|Participants|PID|Font|Window)\b|\*[A-Z0-9]{1,7}:\t")
_SPEAKER = re.compile(r"\*([^\s:]{1,20}):")
_PIECE = re.compile(r"\x15[^\x15]*+\x15|\[[^\[\]]*+\]|\+[^\s\[\x15]*+|[<>,]|[^\s<>,\[\x15]++")
_RETRACING = ("[/]", "[//]", "[///]", "[/-]", "[/?]")
_REPLACEMENT = re.compile(r"\[::? +(.*)\]", re.DOTALL)
_OTHER_LANGUAGE = re.compile(r"\s*\[- (?!eng?\])")
_NO_WORD = re.compile(r"(?:xxx?|yyy?|www)(?:@.*)?|0.*|\([\d:.]*\)|[\x15&].*|#.*", re.DOTALL)
_WITHIN_WORD = re.compile(r"[@$].*|[():^ˈˌ↑↓⌈⌉⌊⌋°∆∇≈≋⇗↗→↘⇘∙]")  # form markers; sounds left out, drawn out or stressed
_ID_COLUMNS = {"speaker_age": 3, "speaker_sex": 4, "speaker_role": 7}  # fields of an @ID header


def is_chat(opening: str) -> bool:
    return bool(_OPENING.match(opening))


def load(lines: Iterable[str], source: str = "<chat>") -> Iterator[Turn]:
    """Each English utterance, with its speaker and what the @ID headers say of them."""
    speakers: dict[str, dict[str, str]] = {}
    for tier in _tiers(lines, source):
        if tier.text.startswith("@ID:") and len(fields := tier.text[4:].strip().split("|")) > 7:
            speakers[fields[2]] = {name: fields[place] for name, place in _ID_COLUMNS.items()}
        elif label := _SPEAKER.match(tier.text):
            if not _OTHER_LANGUAGE.match(tier.text, label.end()):
                columns = {"speaker": label[1], **speakers.get(label[1], {})}
                yield _cleaned(Turn(tier.text[label.end() :], tier.start + label.end(), tier.line, columns))
        elif tier.text.strip() and not tier.text.startswith(("@", "%")):
            raise InputError("a line of CHAT begins with @, %, a speaker such as *MOT:, or a tab", source, tier.line)


def _tiers(lines: Iterable[str], source: str) -> Iterator[Turn]:
    """Each line with the indented ones that continue it."""
    tier, offset = Turn(""), 0
    for number, line in enumerate(lines, 1):
        if line[:1].isspace():
            tier.text += line
        else:
            yield tier
            tier = Turn(line.removeprefix("\ufeff"), offset + line.startswith("\ufeff"), number)
        if len(tier.text) > MAX_TURN:
            raise InputError(f"the tier is longer than the limit of {MAX_TURN:,} characters", source, tier.line)
        offset += len(line)
    yield tier


def _cleaned(turn: Turn) -> Turn:
    """A code in square brackets applies to the word before it, or to the words in <angle brackets>."""
    editor, scope = Editor(turn), 0
    opened: list[int] = []
    for found in _PIECE.finditer(turn.text):
        piece, (start, end) = found[0], found.span()
        editor.overwrite(start, end)
        if piece == "<":
            opened = [*opened[1 - MAX_NESTING :], start]
        elif piece == ">":
            scope = opened.pop() if opened else scope
        elif piece in _RETRACING:
            editor.skip(REPAIR, scope, end)
            scope = end
        elif replacement := _REPLACEMENT.fullmatch(piece):  # "gonna [: going to]"
            editor.overwrite(scope, end, replacement[1])
        elif piece.startswith("+"):  # an end such as +... or +/?, or a link to the utterance before
            editor.overwrite(start, end, piece[-1] if piece[-1] in ".?!" else "")
        elif piece.startswith("&") and not piece.startswith(("&=", "&*", "&{", "&}")):  # &-um, &+fr
            editor.overwrite(start, end, piece)
            editor.skip(REPAIR if piece.startswith("&+") else FILLER, scope := start, end)
        elif piece in (",", "„", "‡"):
            editor.overwrite(start, end, ",")
        elif not piece.startswith("["):
            scope = start
            if not _NO_WORD.fullmatch(piece):
                editor.overwrite(start, end, re.sub("[_+]", " ", _WITHIN_WORD.sub("", piece)))
    return editor.finished()
