"""From what a finder sees in a tree to clauses with their sites. All finders share these rules."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rolecast.core.sentence import ROOT, Sentence, Token
from rolecast.formats.draft import Draft
from rolecast.lm.language import Word
from rolecast.that_choice.site import Site, Span, is_punctuation


@dataclass(slots=True)
class Clause:
    """A complement or relative clause. Its indices count the sentence's own tokens, *that* among them."""

    verb: int  # or the adjective or noun that it depends on
    marker: int | None  # the complementizer or relativizer
    span: Span  # without the marker, or punctuation at either end
    site: Site
    head: int | None = None  # known in dependency trees
    relativizer: str = ""  # of a relative clause: that, which, who, whom or none
    columns: Mapping[str, object] = field(default_factory=dict)  # its speaker, or the cells of its row in a table
    disfluencies: Mapping[str, int] = field(default_factory=dict)  # counted in speech
    draft: Draft | None = field(default=None, repr=False)  # the marked-up text that it stands in

    @property
    def has_that(self) -> bool:
        return self.marker is not None and self.relativizer in ("", "that")

    @property
    def optional(self) -> bool:
        """Whether the writer chose between *that* and no word."""
        return self.site.optional and (self.marker is None or self.has_that)

    @property
    def construction(self) -> str:
        return self.site.construction


@dataclass(slots=True)
class Found:
    """A finite declarative clause after a verb or adjective, in the sentence's own indices."""

    verb: int
    lemma: str
    marker: int | None
    span: Span
    subject: Span | None
    matrix_subject: Span | None
    category: str = ""
    head: int | None = None


def in_order(clauses: Iterable[Clause]) -> list[Clause]:
    return sorted(clauses, key=lambda clause: clause.span[0])


def assemble(sentence: Sentence, candidates: Iterable[Found]) -> list[Clause]:
    """The clauses in order, less direct quotations."""
    words = [(token.form, token.xpos) for token in sentence.tokens]
    found: dict[int, Found] = {}
    for one in candidates:
        first, stop = trim(words, (one.span[0] if one.marker is None else one.marker + 1, one.span[1]))
        if one.verb < first < stop:
            one.span = first, stop
            found.setdefault(first, one)
    ordered = [found[first] for first in sorted(found)]
    alone = [_site(words, one, {one.marker}) for one in ordered]
    required = [site.required for site in alone]
    # Every optional *that* goes, so that one clause's choice can't move another's positions or history.
    optional = {one.marker for one, needed in zip(ordered, required, strict=True) if not needed}
    sites = alone if len(ordered) == 1 else [_site(words, one, optional | {one.marker}) for one in ordered]
    return [
        Clause(one.verb, one.marker, one.span, site, one.head)
        for one, site, needed in zip(ordered, sites, required, strict=True)
        if one.marker is not None or not needed
    ]


def without(tokens: Sequence[Token], markers: Container[int]) -> Sentence:
    """A copy of a sentence less some words, and with no roles."""
    kept = [index for index in range(len(tokens)) if index not in markers]
    heads: dict[int | None, int] = {ROOT: ROOT, **{old: new for new, old in enumerate(kept)}}
    copies = [
        Token(t.form, t.lemma, t.upos, t.xpos, t.feats, heads.get(t.head), t.deprel)
        for t in map(tokens.__getitem__, kept)
    ]
    return Sentence("", copies, predicates=[])


def trim(words: list[Word], span: Span) -> Span:
    first, stop = span
    while first < stop and is_punctuation(words[first]):
        first += 1
    while first < stop and is_punctuation(words[stop - 1]):
        stop -= 1
    return first, stop


def _site(words: list[Word], found: Found, markers: set[int | None]) -> Site:
    removed = sorted(marker for marker in markers if marker is not None)

    def moved(index: int) -> int:
        return index - bisect_left(removed, index)

    def phrase(span: Span | None, within: Span) -> Span | None:
        if span is None:
            return None
        first, stop = map(moved, trim(words, (max(span[0], within[0]), min(span[1], within[1]))))
        return (first, stop) if first < stop else None

    return Site(
        tuple(word for index, word in enumerate(words) if index not in markers),
        moved(found.verb),
        found.lemma.lower(),
        moved(found.span[0]),
        moved(found.span[1]),
        phrase(found.subject, found.span),
        phrase(found.matrix_subject, (0, found.span[0])),
        found.category,
    )
