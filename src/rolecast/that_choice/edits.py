"""For writers: where their own prose departs from a confident prediction, and the text with those places changed."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rolecast.core.errors import InputError
from rolecast.english.speech import NEEDING_A_LISTENER, OCCASIONS_OF_SAYING
from rolecast.english.times import DATE_WORDS, NEAR_DAYS
from rolecast.formats import draft, kinds, markdown, table_signs
from rolecast.formats.draft import Draft
from rolecast.formats.files import StrPath, name_of, open_text, suffix_of
from rolecast.that_choice import sources, table
from rolecast.that_choice.chooser import Chooser
from rolecast.that_choice.reasons import reasons
from rolecast.that_choice.site import Site
from rolecast.that_choice.table import Scored

CONFIDENCE = 0.9
SUGGESTION = ("source", "line", "start", "change", "p_that", "before", "after", "reasons")
_OPENERS = "\"'“‘«([{*_`$£€#@"  # stay attached to the word that they open
_CONTEXT = 4  # tokens shown on each side
_SPACE, _SPACE_IN_LINE = re.compile(r"\s+"), re.compile(r"[^\S\r\n]*")
_OTHER_MARKUP = ".html .htm .xhtml .xml .rst .org .adoc .typ .rtf .ipynb .json .yml .yaml .bib .py .r .js .sh".split()
# The tags between a verb and its clause that can't be the clause's: an object, a particle, "to" and a listener.
_NOUN_PHRASE = r"(?:PRP |(?:(?:DT|PRP\$) )?(?:(?:JJ|CD|NNP?S?|POS) )*NNP?S? )"
_ARGUMENTS = re.compile(rf"(?:RP )?(?:TO )?{_NOUN_PHRASE}?(?:RP )?")
_OCCASION = re.compile(rf"IN {_NOUN_PHRASE}(?:TO {_NOUN_PHRASE})?")


@dataclass(frozen=True)
class Edit:
    """Replace characters `start` to `end` of a sentence's source."""

    start: int
    end: int
    text: str


def starts_clearly(site: Site) -> bool:
    """Whether there is only one place for *that*. In "said on Monday it would close", *that* would decide the sense."""
    if site.subject is None or any(tag != "``" for _, tag in site.words[site.onset : site.subject[0]]):
        return False
    gap = [(form.lower(), tag) for form, tag in site.gap if tag != "``"]
    if any(form in DATE_WORDS | NEAR_DAYS for form, _ in gap):
        return False
    if gap and gap[-1][1].startswith("NN") and site.words[site.onset][1] not in ("DT", "PRP", "PRP$", "EX"):
        return False  # "told the police officers were coming"
    if not gap and site.lemma in NEEDING_A_LISTENER and "s[pss]" not in site.category:
        return False  # the same, read with no listener
    tags = "".join("TO " if form == "to" else tag + " " for form, tag in gap)
    on_an_occasion = any(form in OCCASIONS_OF_SAYING for form, _ in gap) and _OCCASION.fullmatch(tags)
    return bool(_ARGUMENTS.fullmatch(tags) or on_an_occasion)


def edit(one: Scored, confidence: float = CONFIDENCE) -> Edit | None:
    sentence, clause = one.sentence, one.clause
    if not clause.optional or (1 - one.p_that if clause.has_that else one.p_that) <= confidence:
        return None
    if not starts_clearly(clause.site) or (clause.has_that and clause.marker != clause.span[0] - 1):
        return None
    # A sentence from a treebank or a transcript stands alone.
    prose, offset = (clause.draft, sentence.start) if clause.draft else (markdown.loads(sentence.text, plain=True), 0)
    if clause.marker is None:
        if prose.within_one_lock(offset + one.start, offset + sentence.tokens[clause.span[1] - 1].end):
            return None  # the whole clause is a link or an example
        change = _addition(prose, offset + one.start, "THAT " if sentence.text.isupper() else "that ")
    else:
        change = _removal(prose, offset + one.start, offset + sentence.tokens[clause.marker].end)
    shift = sentence.start - offset
    return change and Edit(change.start + shift, change.end + shift, change.text)


def _addition(prose: Draft, onset: int, word: str) -> Edit | None:
    """After the first space between two words, and so before any mark or markup that opens the second."""
    last = onset
    while last and (prose.characters[last - 1].isspace() or prose.characters[last - 1] in _OPENERS):
        last -= 1
    space = _SPACE.search(prose.source, last, onset)  # "said—he" has none
    if space is None or not prose.is_free(*space.span()):
        return None
    if _SPACE.search(prose.source, space.end(), onset) and prose.is_free(onset, onset):
        return None  # something else, such as a citation, stands between them
    return Edit(space.end(), space.end(), word)


def _removal(prose: Draft, start: int, end: int) -> Edit | None:
    text = prose.source
    if not (prose.is_free(start, end) and text[start - 1].isspace() and text[end : end + 1].isspace()):
        return None
    after = _SPACE_IN_LINE.match(text, end)
    if after and after.end() > end and text[after.end() : after.end() + 1] not in "\r\n":
        return Edit(start, after.end(), "")
    # At the end of a line, the space before it goes; alone on a line, the line goes.
    kept = start
    while kept and text[kept - 1] in " \t":
        kept -= 1
    if kept and text[kept - 1] not in "\r\n":
        return Edit(kept, end, "")
    return Edit(start, space.end(), "") if (space := _SPACE.match(text, end)) else None


def _edits(clauses: Iterable[tuple[str, Scored]], confidence: float) -> Iterator[tuple[str, Scored, Edit]]:
    if not 0.5 <= confidence <= 1:
        raise InputError(f"the confidence must be from 0.5 to 1, not {confidence}")
    return ((source, one, change) for source, one in clauses if (change := edit(one, confidence)))


def suggestions(clauses: Iterable[tuple[str, Scored]], confidence: float) -> Iterator[dict[str, object]]:
    return (_suggestion(*found) for found in _edits(clauses, confidence))


def _suggestion(source: str, one: Scored, change: Edit) -> dict[str, object]:
    text, tokens, clause = one.sentence.text, one.sentence.tokens, one.clause
    first = tokens[max(clause.verb - _CONTEXT, 0)].start
    last = tokens[min(clause.span[0] + _CONTEXT, len(tokens) - 1)].end
    start, end = change.start - one.sentence.start, change.end - one.sentence.start
    return {
        "source": source,
        "line": one.line,
        "start": one.sentence.start + one.start,
        "change": "remove" if clause.has_that else "add",
        "p_that": round(one.p_that, 5),
        "before": " ".join(text[first:last].split()),
        "after": " ".join((text[first:start] + change.text + text[end:last]).split()),
        "reasons": "; ".join(reasons(clause.site, not clause.has_that, one.chooser)),
    }


def apply(text: str, clauses: Iterable[Scored], confidence: float = CONFIDENCE) -> tuple[str, list[dict[str, object]]]:
    """The changed text, and the changes as `--suggest` lists them."""
    parts, made, done = [], [], 0
    for _, one, change in _edits((("", one) for one in clauses), confidence):
        if change.start >= done:
            parts += [text[done : change.start], change.text]
            made.append(_suggestion("", one, change))
            done = change.end
    return "".join([*parts, text[done:]]), made


def _fixed(text: str, name: str, model: StrPath | None, confidence: float) -> tuple[str, list[dict[str, object]]]:
    kind = kinds.kind_of(name, text)
    if suffix_of(name) in _OTHER_MARKUP:
        kind = f"a {suffix_of(name)} file"
    elif kind == "text" and table_signs.is_table(name, text[:100_000]):
        kind = "a table"
    if kind not in kinds.DRAFTS:
        raise InputError(f"--fix changes raw text, not {kind}; use --suggest. It also reads Markdown and LaTeX", name)
    search = sources.Search(model, for_editing=True, only_clauses=True)
    analyses = search.in_lines(io.StringIO(text, newline=""), name, kind)
    return apply(text, table.scored(analyses, Chooser.load(model)), confidence)


def fix_that(text: str, *, model: StrPath | None = None, confidence: float = CONFIDENCE) -> str:
    """Add or remove *that* where the chooser is confident. Code, comments, links and quotations are left alone.

    Args:
        text: Plain text, Markdown or LaTeX.
        model: A folder of your own models, such as a house style.
        confidence: The probability, from 0.5 to 1, that the other choice must pass.

    Returns:
        The text with the changes that `suggest_that` lists. Every other character stays.

    Example:
        >>> rolecast.fix_that('I guess that I was wrong. She wrote, "I guess that I was wrong."')
        'I guess I was wrong. She wrote, "I guess that I was wrong."'
    """
    return _fixed(text, "text", model, confidence)[0]


def fix_file(
    path: StrPath, model: StrPath | None, encoding: str, confidence: float
) -> tuple[bytes, list[dict[str, object]]]:
    """The changed file's bytes, and the changes."""
    with open_text(path, encoding) as stream:
        raw: bytes = stream.buffer.read(4 * draft.MAX_CHARACTERS + 4)  # type: ignore[attr-defined]
        if len(raw) > 4 * draft.MAX_CHARACTERS:
            raise draft.too_long(name_of(path))
        text = raw.decode(encoding)
    if "\0" in text:
        raise InputError("a binary file, not text (for UTF-16 text, give --encoding utf-16)", name_of(path))
    if not text.lstrip("\ufeff").strip():
        raise InputError("the file is empty", name_of(path))
    if text.encode(encoding) != raw:
        cause = (
            f"writing it as {encoding} would change other bytes; name the exact encoding, such as utf-8 or utf-16-be"
        )
        raise InputError(cause, name_of(path))
    fixed, made = _fixed(text, name_of(path), model, confidence)
    return fixed.encode(encoding), made
