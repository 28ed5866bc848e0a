"""From words to text: *a* or *an*, the order of quotation marks and stops, capitals, spaces and tokens."""

import re
from collections.abc import Sequence

from rolecast.english.auxiliaries import SHORT_FORMS
from rolecast.english.spelling import HYPHENATED_PREFIXES
from rolecast.english.symbols import CURRENCIES, SIGNS_AFTER
from rolecast.lm.language import Word
from rolecast.realizer.syntax.slots import Verbatim
from rolecast.realizer.word_facts import Lexicon

_OPENING = ("``", "-LRB-")
_CLOSING = (",", ".", "''", "-RRB-", "POS", "HYPH")
_NO_SPACE_AFTER = (*_OPENING, "HYPH")
_CLITICS = (("n't", "RB"), ("'s", "PRP"), (":", ":"), (";", ":"), ("/", "CC"))
_SHORT_FORMS = frozenset(SHORT_FORMS.values())
_SIGNS_BEFORE = CURRENCIES | {"#"}
_PIECES = re.compile(r"""([("“\[$]*)(.*?)((?<=\w)(?:['’]s|n['’]t)|)([)"”\],;:!?%]*)""")
_EMOTICON = re.compile(r"[:;=]-?[()DP]+")
_HYPHENATED = re.compile(r"(?:\d[\d,.]*|[^\W_]+)(?:-[^\W_]+)+")
_RANGE = re.compile(r"(\d\d?|\d{4})([-–])(\d\d?|\d{4})")


def capital(word: Word) -> Word:
    form, tag = word
    keeps = isinstance(form, Verbatim) or form[1:] != form[1:].lower() or "@" in form or form.startswith("www.")
    return word if keeps else (form[0].upper() + form[1:], tag)


def polish(words: Sequence[Word], lexicon: Lexicon) -> list[Word]:
    """Commas and full stops go inside a closing quotation mark, and give way to a mark already there."""
    polished: list[Word] = []
    for index, word in enumerate(words):
        form, tag = word
        if word == ("a", "DT") and not isinstance(form, Verbatim):
            following = next((other for other, kind in words[index + 1 : index + 4] if kind not in _OPENING), "")
            word = (lexicon.article(following.partition(" ")[0]), tag)
        if tag not in (",", "."):
            polished.append(word)
            continue
        place = len(polished)
        while word in ((",", ","), (".", ".")) and place and polished[place - 1][1] == "''":
            place -= 1
        last = polished[place - 1] if place else ("", "")
        ended = last[1] == "." or (isinstance(last[0], Verbatim) and last[0].endswith((".", "!", "?")))
        ended |= bool(_EMOTICON.fullmatch(last[0]))
        if not (ended and (word == (".", ".") or (word == (",", ",") and last[1] == "."))):
            polished.insert(place, word)
    first = next((index for index, (_, tag) in enumerate(polished) if tag not in _OPENING), None)
    if first is not None:
        polished[first] = capital(polished[first])
    return polished


def text(words: Sequence[Word]) -> str:
    pieces: list[str] = []
    before: Word = ("", "``")
    for word in words:
        form, tag = word
        if form[0].isalpha() and word != ("n't", "RB"):
            glued = tag in _CLOSING or (form == "not" and (before[0].lower(), before[1]) == ("can", "MD"))
        elif word == (".", ".") and before[0].endswith(".") and before[0][:-1][-1:].isalpha():
            continue  # an abbreviation's stop ends the sentence too
        else:
            glued = tag in _CLOSING or word in _CLITICS or (form in _SHORT_FORMS and tag[0] in "VM")
            glued |= (form in SIGNS_AFTER and before[1] == "CD") or (before[0] in _SIGNS_BEFORE and tag == "CD")
        pieces.append(form if glued or before[1] in _NO_SPACE_AFTER or before == ("/", "CC") else f" {form}")
        before = word
    return "".join(pieces)


def tokens(words: Sequence[Word]) -> list[str]:
    """Split as in the treebanks: at spaces and most hyphens, and before clitics."""
    found: list[str] = []
    for form, tag in words:
        if form.isalpha() or len(form) == 1 or form in _SHORT_FORMS:
            found.append(str(form))
            continue
        for chunk in form.split():
            match = (
                _PIECES.fullmatch(chunk) if tag != "RB" and len(chunk) < 100 and any(map(str.isalnum, chunk)) else None
            )
            opening, core, clitic, closing = match.groups() if match else ("", chunk, "", "")
            found += [*opening, *_split_hyphens(core), *filter(None, [clitic]), *closing]
    return found


def _split_hyphens(word: str) -> list[str]:
    if limits := _RANGE.fullmatch(word):
        return list(limits.groups())
    if not _HYPHENATED.fullmatch(word) or not any(map(str.isalpha, word)):
        return [word]
    pieces: list[str] = []
    for part in word.split("-"):
        if pieces and pieces[-1].lower() in HYPHENATED_PREFIXES:
            pieces[-1] += f"-{part}"
        else:
            pieces += ["-", part] if pieces else [part]
    return pieces
