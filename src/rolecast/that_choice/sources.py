"""Sentences and their clauses from every kind of source: text, CoNLL-U, trees, derivations and corpora."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import cast

from rolecast.core.errors import InputError
from rolecast.core.sentence import ROOT, Sentence, Token
from rolecast.formats import ccgbank, ptb
from rolecast.formats.files import StrPath, name_of, read_lines, suffix_of
from rolecast.formats.lines import whole_lines
from rolecast.reader import api
from rolecast.reader.passages import Passage, passages
from rolecast.reader.reader import ENCODED_WORDS, Reader, batched
from rolecast.that_choice import constituency, dependency, derivation
from rolecast.that_choice.clause import Clause
from rolecast.that_choice.repair import repair

Analysis = tuple[Sentence, list[Clause]]

_ENDINGS = {".mrg": "trees", ".ptb": "trees", ".auto": "derivations", ".conllu": "CoNLL-U", ".conll": "CoNLL-U"}
_OPENINGS = {
    "derivations": re.compile(r"(ID=.*+\s++)?\(<[TL] "),
    "trees": re.compile(r"\(\s*+(ROOT|TOP|S[A-Z]*|FRAG)?\s*+\([A-Z][-A-Z0-9=$]*\s"),
    "CoNLL-U": re.compile(r"(#.*+\s++)*+(1|1-\d+)(\t[^\t\n]*){6}"),
}


def kind_of(path: StrPath, opening: str) -> str:
    """By the file's ending, or else by how it begins."""
    opening = opening.lstrip("\ufeff \t\r\n")
    return _ENDINGS.get(suffix_of(path)) or next((k for k, start in _OPENINGS.items() if start.match(opening)), "text")


def load(
    path: StrPath, model: StrPath | None = None, encoding: str = "utf-8", on_error: api.OnError = None
) -> Iterator[Analysis]:
    """Every sentence of a file, of a corpus, or of the files in a folder, with its clauses."""
    if path != "-" and Path(path).is_dir():
        yield from _folder(Path(path), model, encoding, on_error)
        return
    rest = read_lines(path, encoding, api.LONGEST_LINE, keep_mark=True)
    opening = list(islice(rest, 50))
    kind, lines, reader = kind_of(path, "".join(opening)), chain(opening, rest), Reader.load(model)
    if kind in ("trees", "derivations"):
        parse, find = (ptb.load, constituency.find) if kind == "trees" else (ccgbank.load, derivation.find)
        for sentence, tree in parse(whole_lines(lines, name_of(path)), name_of(path)):
            yield sentence, find(sentence, tree, lambda form, tag: reader.lexicon.lemma(form, tag, _upos(tag)))
    else:
        yield from _units(api.units_of(lines, name_of(path), on_error), reader)


def loads(text: str, model: StrPath | None = None, source: str = "text") -> Iterator[Analysis]:
    """The same for raw text."""
    return _units(passages(io.StringIO(text, newline=""), source), Reader.load(model))


def _upos(tag: str) -> str:
    return "ADJ" if tag.startswith("JJ") else "VERB"


def _folder(folder: Path, model: StrPath | None, encoding: str, on_error: api.OnError) -> Iterator[Analysis]:
    from rolecast.corpus import store  # Arrow is slow to import

    if (folder / store.MANIFEST).exists():
        yield from of_read(store.sentences(folder), Reader.load(model))
        return
    files = sorted(file for file in folder.rglob("*") if suffix_of(file) in (*_ENDINGS, ".txt") and file.is_file())
    if not files:
        raise InputError(f"not a corpus, and has no files that end in .txt, {', '.join(_ENDINGS)}", folder)
    for file in files:
        yield from load(file, model, encoding, on_error)


def _units(units: Iterator[Passage] | Iterator[Sentence], reader: Reader) -> Iterator[Analysis]:
    first = next(units, None)
    if isinstance(first, Passage):
        yield from of_read(reader.read_passages(chain([first], cast(Iterator[Passage], units))), reader)
    elif isinstance(first, Sentence):
        yield from _complete(chain([first], cast(Iterator[Sentence], units)), reader)


def of_read(sentences: Iterable[Sentence], reader: Reader) -> Iterator[Analysis]:
    """Sentences that the reader analysed from their words alone. Their trees are repaired in place."""
    for batch in batched(sentences, ENCODED_WORDS):
        analyses = [(sentence, dependency.find(repair(sentence))) for sentence in batch]
        _blind(
            [(clauses, [Token(t.form) for t in sentence.tokens]) for sentence, clauses in analyses if clauses], reader
        )
        yield from analyses


def _complete(sentences: Iterable[Sentence], reader: Reader) -> Iterator[Analysis]:
    """CoNLL-U, which the reader sees only where a column is missing."""
    for batch in batched(sentences, ENCODED_WORDS):
        given = {}
        for number, sentence in enumerate(batch):
            tokens = sentence.tokens
            if any(t.upos == "VERB" for t in tokens) and not any(t.xpos.startswith(("VB", "MD")) for t in tokens):
                for token in tokens:  # not the Penn Treebank's tags
                    token.xpos = ""
            if any(t.head is None or not (t.xpos and t.deprel and (t.lemma or t.upos != "VERB")) for t in tokens):
                given[number] = [replace(token) for token in tokens]
        _fill([batch[number] for number in given], reader)
        analyses = [(sentence, dependency.find(sentence)) for sentence in batch]
        _blind([(analyses[number][1], tokens) for number, tokens in given.items()], reader)
        yield from analyses


def _fill(sentences: list[Sentence], reader: Reader) -> None:
    unparsed = [sentence for sentence in sentences if not any(token.deprel for token in sentence.tokens)]
    reader.complete(sentences)
    for sentence in unparsed:
        repair(sentence)


def _blind(sentences: list[tuple[list[Clause], list[Token]]], reader: Reader) -> None:
    """Parse again without *that* and take the sites from there, since a parse that saw the answer may betray it.

    Where the second parse misses a clause, the first site stays: without *that* there would be no row to agree with.
    """
    bare = [(clauses, _without(given, clauses)) for clauses, given in sentences]
    again = [(clauses, sentence) for clauses, sentence in bare if sentence]
    _fill([sentence for _, sentence in again], reader)
    for clauses, sentence in again:
        sites = {(other.site.verb, other.site.onset): other.site for other in dependency.find(sentence)}
        for clause in clauses:
            site = sites.get((clause.site.verb, clause.site.onset))
            if site and len(site.words) == len(clause.site.words):
                clause.site = site


def _without(tokens: list[Token], clauses: list[Clause]) -> Sentence | None:
    """The tokens less their optional complementizers, if they have any."""
    markers = {clause.marker for clause in clauses if clause.has_that and not clause.site.required}
    if not markers:
        return None
    kept = [index for index in range(len(tokens)) if index not in markers]
    heads: dict[int | None, int] = {ROOT: ROOT, **{old: new for new, old in enumerate(kept)}}
    return Sentence("", [replace(tokens[index], head=heads.get(tokens[index].head)) for index in kept], predicates=[])
