"""`ccg derive`: CCGbank-style derivations of ordinary English."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

from rolecast.categorial import conversion
from rolecast.categorial.bank import auto
from rolecast.categorial.bank.constituent import Derived
from rolecast.ccg.drawing import Figure, text
from rolecast.core.sentence import Sentence
from rolecast.formats import ptb
from rolecast.formats.files import StrPath
from rolecast.reader.api import OnError, analysed, units
from rolecast.reader.passages import Passage
from rolecast.reader.reader import Reader

COLUMNS = ("sentence", "index", "word", "tag", "supertag", "glue")
_PENN_PREFIXES = {"NOUN": ("NN",), "VERB": ("VB",), "AUX": ("VB", "MD"), "ADJ": ("JJ",), "DET": ("DT", "WDT", "PDT")}


def derive(
    source: str | os.PathLike[str], *, model: StrPath | None = None, encoding: str = "utf-8", lines: bool = False
) -> list[dict[str, Any]]:
    """Give each sentence a derivation in Combinatory Categorial Grammar, by CCGbank's conventions.

    Args:
        source: the text itself, or a `pathlib.Path` to a file of text or CoNLL-U, whose tokens and trees are kept.
        model: a folder of your own models. The built-in ones are used for any that it lacks.
        encoding: the file's encoding.
        lines: take each line as exactly one sentence.

    Returns:
        For each sentence its `text`, `tokens`, their `supertags`, the whole sentence's `category`, the number of `glue`
        steps that join what no rule does, the derivation as in an `auto` file, and its `drawing`.

    Example:
        >>> (sentence,) = derive("Kim said that she left.")
        >>> print(*sentence["supertags"])
        N (S[dcl]\\NP)/S[em] S[em]/S[dcl] NP S[dcl]\\NP .
    """
    if isinstance(source, str):
        found: Iterable[Derived] = map(conversion.derive, Reader.load(model).read(source, lines))
    else:
        found = derive_file(source, model, encoding, by_line=lines)
    return [
        {
            "text": each.sentence.text,
            "tokens": [token.form for token in each.sentence.tokens],
            "supertags": each.supertags,
            "category": each.root.category,
            "glue": each.glue,
            "auto": auto.dumps(each, number),
            "drawing": text(figure(each)),
        }
        for number, each in enumerate(found, 1)
    ]


def derive_file(
    path: StrPath,
    model: StrPath | None,
    encoding: str,
    on_error: OnError = None,
    by_line: bool = False,
    column: str | None = None,
) -> Iterator[Derived]:
    written: dict[int, str] = {}  # given tokens such as -LRB-, by identity, while the reader sees what they stand for

    def unescaped(unit: Passage | Sentence) -> Passage | Sentence:
        for token in unit.tokens if isinstance(unit, Sentence) else ():
            if (form := ptb.unescaped(token.form)) != token.form:
                written[id(token)], token.form = token.form, form
        return unit

    def derived(sentence: Sentence) -> Derived:
        found = conversion.derive(sentence)
        for token in sentence.tokens if written else ():
            token.form = written.pop(id(token), token.form)
        return found

    unread = map(unescaped, map(_without_other_tags, units(path, encoding, on_error, column=column)))
    return map(derived, analysed(Reader.load(model), unread, by_line))


def _without_other_tags(unit: Passage | Sentence) -> Passage | Sentence:
    """Conversion needs the Penn Treebank's tags. If a treebank has others, the reader supplies them."""
    if isinstance(unit, Sentence):
        checked = [token for token in unit.tokens if token.xpos and token.upos in _PENN_PREFIXES]
        if checked and not any(token.xpos.startswith(_PENN_PREFIXES[token.upos]) for token in checked):
            for token in unit.tokens:
                token.xpos = ""
    return unit


def word_rows(found: Iterable[Derived]) -> Iterator[dict[str, Any]]:
    for number, derived in enumerate(found):
        glue = derived.glue
        for index, (token, supertag) in enumerate(zip(derived.sentence.tokens, derived.supertags, strict=True)):
            yield dict(zip(COLUMNS, (number, index, token.form, token.xpos, supertag, glue), strict=True))


def figure(derived: Derived) -> Figure:
    parts = [(part.start, part.stop, part.category, part.rule) for part in derived.root.walk()]
    return Figure([token.form for token in derived.sentence.tokens], parts[::-1])
