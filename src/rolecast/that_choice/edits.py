"""For writers: where a text departs from a confident prediction, why, and the text with those places changed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rolecast.core.errors import InputError
from rolecast.formats.files import StrPath, name_of, open_text
from rolecast.that_choice import sources, table
from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.predictors import predictors
from rolecast.that_choice.site import Site
from rolecast.that_choice.table import Scored

CONFIDENCE = 0.9
SUGGESTION = ("source", "line", "start", "change", "p_that", "before", "after", "reasons")
_OPENERS = "\"'“‘«([{*_`$£€#@"  # stay attached to the word that they open
_CONTEXT = 4  # tokens shown on each side
_SPACE = re.compile(r"[^\S\r\n]*")


@dataclass(frozen=True)
class Edit:
    """Replace characters `start` to `end` of a sentence's text."""

    start: int
    end: int
    text: str


def edit(one: Scored, confidence: float = CONFIDENCE) -> Edit | None:
    if not 0.5 <= confidence <= 1:
        raise InputError(f"the confidence must be from 0.5 to 1, not {confidence}")
    text, tokens, clause = one.sentence.text, one.sentence.tokens, one.clause
    if not clause.optional or (1 - one.p_that if clause.has_that else one.p_that) <= confidence:
        return None
    if clause.marker is None:
        start = len(text[: one.start].rstrip(_OPENERS))
        if not text[start - 1 : start].isspace():  # as in "said—he": no place for a word
            return None
        return Edit(start, start, "THAT " if text.isupper() else "that ")
    start, end = tokens[clause.marker].start, tokens[clause.marker].end
    after = _SPACE.match(text, end)
    if after and after.end() > end and text[after.end()] not in "\r\n":
        return Edit(start, after.end(), "")
    # At the end of a line, the space before it goes; alone on a line, the line goes.
    if (kept := len(text[:start].rstrip(" \t"))) and text[kept - 1] not in "\r\n":
        return Edit(kept, end, "")
    return Edit(start, len(text) - len(text[end:].lstrip()), "")


def _words(site: Site, first: int, stop: int) -> str:
    forms = [form for form, _ in site.words[first:stop]]
    return f"“{' '.join(forms if len(forms) <= 5 else [*forms[:4], '…'])}”"


def reasons(site: Site, for_that: bool, chooser: Chooser) -> list[str]:
    """The strongest, at most three."""
    found = predictors(site, chooser.lms, chooser.verbs)
    verb, matrix = _words(site, site.verb, site.verb + 1), _words(site, max(site.verb - 2, 0), site.verb + 1)
    subject = _words(site, *(site.subject or (site.onset, site.onset + 1)))
    opening = _words(site, site.onset, min(site.onset + 2, site.stop))
    side, gap = "with" if for_that else "without", len(site.gap)
    wording = {
        "verb": f"{verb} is usual {side} “that”",
        "matrix": f"{matrix} is usual {side} “that”",
        "onset": f"the clause begins {opening}",
        "density": f"{opening} is {'hard' if for_that else 'easy'} to predict here",
        "length": f"the clause has {site.stop - site.onset} tokens",
        "position": f"{verb} is token {site.verb + 1} of the sentence",
        "style": "the style of the sentence",
    }
    # These three are reasons only in the direction that a reader can follow.
    if bool(gap) == for_that:
        wording["gap"] = f"the clause {'is separated from' if gap else 'comes straight after'} {verb}"
    if (found["subject_form"] in ("noun", "name")) == for_that:
        wording["subject"] = f"the clause's subject is {'the noun phrase' if for_that else 'just'} {subject}"
    if found["ambiguous"] == for_that:
        wording["misread"] = f"{subject} {'could' if for_that else 'would not'} be misread as the object of {verb}"
    shares = {name: share if for_that else -share for name, share in chooser.reasons(site).items() if name in wording}
    strongest = sorted(shares, key=shares.__getitem__, reverse=True)[:3]
    return [wording[name] for name in strongest if shares[name] > shares[strongest[0]] / 4]


def suggestions(
    clauses: Iterable[tuple[str, Scored]], chooser: Chooser, confidence: float
) -> Iterator[dict[str, object]]:
    for source, one in clauses:
        if change := edit(one, confidence):
            yield _suggestion(one, change, source, chooser)


def _suggestion(one: Scored, change: Edit, source: str, chooser: Chooser) -> dict[str, object]:
    text, tokens, clause = one.sentence.text, one.sentence.tokens, one.clause
    first = tokens[max(clause.verb - _CONTEXT, 0)].start
    end = tokens[min(clause.span[0] + _CONTEXT, len(tokens) - 1)].end
    return {
        "source": source,
        "line": one.line,
        "start": one.sentence.start + one.start,
        "change": "remove" if clause.has_that else "add",
        "p_that": round(one.p_that, 5),
        "before": " ".join(text[first:end].split()),
        "after": " ".join((text[first : change.start] + change.text + text[change.end : end]).split()),
        "reasons": "; ".join(reasons(clause.site, not clause.has_that, chooser)),
    }


def apply(text: str, clauses: Iterable[Scored], confidence: float = CONFIDENCE) -> str:
    parts, done = [], 0
    for one in clauses:
        if (change := edit(one, confidence)) and one.sentence.start + change.start >= done:
            parts += [text[done : one.sentence.start + change.start], change.text]
            done = one.sentence.start + change.end
    return "".join([*parts, text[done:]])


def fix_that(text: str, *, model: StrPath | None = None, confidence: float = CONFIDENCE) -> str:
    """The text with *that* added or removed where the chooser is confident. Every other character stays."""
    return apply(text, table.scored(sources.loads(text, model), Chooser.load(model)), confidence)


def fix_file(path: StrPath, model: StrPath | None, encoding: str, confidence: float) -> bytes:
    with open_text(path, encoding) as stream:
        raw: bytes = stream.buffer.read()  # type: ignore[attr-defined]
        text = raw.decode(encoding)
    if "\0" in text:
        raise InputError("a binary file, not text (for UTF-16 text, give --encoding utf-16)", name_of(path))
    if not text.lstrip("\ufeff").strip():
        raise InputError("the file is empty", name_of(path))
    if (kind := sources.kind_of(path, text[:100_000])) != "text":
        raise InputError(f"--fix changes raw text, not {kind}; use --suggest", name_of(path))
    if text.encode(encoding) != raw:
        cause = (
            f"writing it as {encoding} would change other bytes; name the exact encoding, such as utf-8 or utf-16-be"
        )
        raise InputError(cause, name_of(path))
    return fix_that(text, model=model, confidence=confidence).encode(encoding)
