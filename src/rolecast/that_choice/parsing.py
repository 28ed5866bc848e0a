"""Clauses in sentences that the reader parses, in whole or in part. No parse may betray the writer's choice."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from rolecast.core.sentence import Sentence, Token
from rolecast.formats.ptb import Tree
from rolecast.reader.reader import DECODED_WORDS, ENCODED_WORDS, Reader, batched
from rolecast.that_choice import dependency, derivation, supertags
from rolecast.that_choice.clause import Clause, in_order, without
from rolecast.that_choice.relatives import finders

Analysis = tuple[Sentence, list[Clause]]
Finder = Callable[[Sentence], list[Clause]]

COMPLEMENTS: tuple[Finder, ...] = (dependency.find,)
RELATIVES: tuple[Finder, ...] = (finders.in_dependencies,)


def of_read(
    sentences: Iterable[Sentence], reader: Reader, wanted: Sequence[Finder] = COMPLEMENTS
) -> Iterator[Analysis]:
    """Sentences that the reader analysed from their words alone."""
    for batch in batched(sentences, DECODED_WORDS):  # few, since the reader may be holding a batch of its own
        yield from _analyses(batch, None, reader, wanted)


def of_given(sentences: Iterable[Sentence], reader: Reader, wanted: Sequence[Finder]) -> Iterator[Analysis]:
    """CoNLL-U, which the reader sees only where a column is missing."""
    for batch in batched(sentences, ENCODED_WORDS):
        given = {}
        for number, sentence in enumerate(batch):
            tokens = sentence.tokens
            if any(t.upos == "VERB" for t in tokens) and not any(t.xpos.startswith(("VB", "MD")) for t in tokens):
                for token in tokens:  # not the Penn Treebank's tags
                    token.xpos = ""
            if any(map(_is_incomplete, tokens)):
                given[number] = [replace(token) for token in tokens]
        reader.complete([batch[number] for number in given])
        yield from _analyses(batch, given, reader, wanted)


def _is_incomplete(token: Token) -> bool:
    lacks_lemma = token.upos == "VERB" and not token.lemma
    return token.head is None or lacks_lemma or not (token.upos and token.xpos and token.deprel)


def tag(derivations: Sequence[tuple[Sentence, Tree]], reader: Reader) -> None:
    """Tag the derivations that have no tags. The reader is not shown a complementizer, so no tag depends on one."""
    untagged = [(sentence, tree) for sentence, tree in derivations if not any(t.xpos for t in sentence.tokens)]
    shown = []
    for sentence, tree in untagged:
        for leaf in tree.nodes():
            if not leaf.children:
                sentence.tokens[leaf.first].xpos = derivation.tag_of_marker(leaf)
        shown.append([token for token in sentence.tokens if not token.xpos])
    copies = [Sentence("", [Token(token.form) for token in tokens], predicates=[]) for tokens in shown]
    reader.complete([copy for copy in copies if copy.tokens])
    for (sentence, tree), tokens, copy in zip(untagged, shown, copies, strict=True):
        for token, tagged in zip(tokens, copy.tokens, strict=True):
            token.xpos = tagged.xpos
        for leaf in tree.nodes():
            if not leaf.children:
                token = sentence.tokens[leaf.first]
                token.xpos = derivation.agreeing_tag(leaf.label, token.form, token.xpos)


def _analyses(
    batch: list[Sentence], given: dict[int, list[Token]] | None, reader: Reader, wanted: Sequence[Finder]
) -> Iterator[Analysis]:
    """Parse again without *that* and take the sites from there, since a parse that saw the answer may betray it.

    `given` has the tokens, as they came, of the sentences that the reader completed; None if it parsed them all.
    Where the second parse misses a clause, the first site stays: without *that* there would be no row to agree with.
    """
    found: list[list[Clause]] = [[] for _ in batch]
    again = []
    for find in wanted:
        for number, sentence in enumerate(batch):
            found[number] += (clauses := find(sentence))
            markers = {clause.marker for clause in clauses if clause.marker is not None and not clause.site.required}
            if markers and given is None:
                tokens = [Token(token.form) for index, token in enumerate(sentence.tokens) if index not in markers]
                again.append((find, clauses, Sentence("", tokens, predicates=[])))
            elif markers and given and number in given:
                again.append((find, clauses, without(given[number], markers)))
    reader.complete([sentence for _, _, sentence in again])
    for find, clauses, sentence in again:
        supertags.add([(sentence, others := find(sentence))])
        sites = {(other.site.verb, other.site.onset): other.site for other in others}
        for clause in clauses:
            site = sites.get((clause.site.verb, clause.site.onset))
            if site and len(site.words) == len(clause.site.words):
                clause.site = site
    supertags.add(zip(batch, found, strict=True))
    return zip(batch, map(in_order, found), strict=True)
