"""`ccg derive`: CCGbank-style derivations of ordinary English."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, TypeVar

from rolecast.categorial import conversion
from rolecast.categorial.bank import auto
from rolecast.categorial.bank.constituent import Derived
from rolecast.ccg.drawing import Figure, text
from rolecast.core.machine import seldom_collecting
from rolecast.core.sentence import Sentence
from rolecast.formats import ptb
from rolecast.formats.files import StrPath
from rolecast.reader.api import OnError, Unit, analysed, over_files, units
from rolecast.reader.reader import Reader

COLUMNS = ("index", "word", "tag", "supertag", "glue")
_PENN_PREFIXES = {"NOUN": ("NN",), "VERB": ("VB",), "AUX": ("VB", "MD"), "ADJ": ("JJ",), "DET": ("DT", "WDT", "PDT")}

Written = TypeVar("Written")


@seldom_collecting()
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
        found = _derived(model, lines, units(source, encoding))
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


def derive_files(
    paths: Iterable[StrPath],
    written: Callable[[Derived], Written],
    model: StrPath | None,
    encoding: str,
    on_error: OnError = None,
    by_line: bool = False,
    column: str | None = None,
) -> Iterator[Written]:
    """What `written` makes of each derivation. That is done where it is made, since whole ones are slow to send."""
    return over_files(partial(_written, written, model, by_line), paths, encoding, on_error, column)


def _written(
    written: Callable[[Derived], Written], model: StrPath | None, by_line: bool, unread: Iterable[Unit]
) -> Iterator[Written]:
    return map(written, _derived(model, by_line, unread))


def _derived(model: StrPath | None, by_line: bool, unread: Iterable[Unit]) -> Iterator[Derived]:
    given: dict[int, str] = {}  # tokens such as -LRB-, by identity, while the reader sees what they stand for

    def unescaped(unit: Unit) -> Unit:
        for token in unit.tokens if isinstance(unit, Sentence) else ():
            if (form := ptb.unescaped(token.form)) != token.form:
                given[id(token)], token.form = token.form, form
        return unit

    for sentence in analysed(Reader.load(model), map(unescaped, map(_without_other_tags, unread)), by_line):
        found = conversion.derive(sentence)
        for token in sentence.tokens if given else ():
            token.form = given.pop(id(token), token.form)
        yield found


def _without_other_tags(unit: Unit) -> Unit:
    """Conversion needs the Penn Treebank's tags. If a treebank has others, the reader supplies them."""
    if isinstance(unit, Sentence):
        checked = [token for token in unit.tokens if token.xpos and token.upos in _PENN_PREFIXES]
        if checked and not any(token.xpos.startswith(_PENN_PREFIXES[token.upos]) for token in checked):
            for token in unit.tokens:
                token.xpos = ""
    return unit


def word_rows(derived: Derived) -> list[tuple[object, ...]]:
    """The cells of `COLUMNS`."""
    glue, pairs = derived.glue, zip(derived.sentence.tokens, derived.supertags, strict=True)
    return [(index, token.form, token.xpos, supertag, glue) for index, (token, supertag) in enumerate(pairs)]


def figure(derived: Derived) -> Figure:
    parts = [(part.start, part.stop, part.category, part.rule) for part in derived.root.walk()]
    return Figure([token.form for token in derived.sentence.tokens], parts[::-1])
