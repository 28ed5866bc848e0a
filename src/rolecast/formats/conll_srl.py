"""The role-labelling formats of CoNLL-2005 and CoNLL-2009, as PropBank labels on content words."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from rolecast.core.errors import InputError
from rolecast.core.sentence import ROOT, Predicate, Sentence, Token
from rolecast.formats import ptb
from rolecast.formats.conllu import MAX_WORDS
from rolecast.formats.files import StrPath, name_of, read_lines
from rolecast.formats.propbank import head_word

_BRACKETS = re.compile(r"((?:\([^()*]+)*)\*(\)*)")
_FUNCTION_WORDS = {"PMOD", "IM", "SUB"}  # what a preposition, "to" or a conjunction governs in CoNLL-2009

Rows = list[tuple[int, list[str]]]


def load(path: StrPath, encoding: str = "utf-8") -> Iterator[Sentence]:
    return loads(read_lines(path, encoding), name_of(path))


def loads(lines: Iterable[str], source: str = "<conll>") -> Iterator[Sentence]:
    """Stream sentences of either format. Only CoNLL-2005 has brackets."""
    numbered = ((number, line.split()) for number, line in enumerate(lines, 1))
    for filled, group in groupby(numbered, key=lambda row: bool(row[1])):
        if not filled:
            continue
        rows = list(group)
        if len(rows) > MAX_WORDS:
            raise InputError(f"a sentence may have {MAX_WORDS} words; is an empty line missing?", source, rows[0][0])
        for number, cells in rows:
            if len(cells) != len(rows[0][1]):
                raise InputError(f"{len(cells)} columns in a sentence of {len(rows[0][1])}", source, number)
        bracketed = any(cell.startswith("(") and "*" in cell for cell in rows[0][1][1:])
        yield (_conll2005 if bracketed else _conll2009)(rows, source)


def _label(label: str) -> str:
    """A0 is ARG0, and R-AM-LOC is R-ARGM-LOC."""
    return re.sub(r"^([RC]-)?A(?=[\dAM])", r"\1ARG", label)


def _conll2009(rows: Rows, source: str) -> Sentence:
    sentence = Sentence(" ".join(cells[1] for _, cells in rows if len(cells) > 1), [], line=rows[0][0])
    for number, cells in rows:
        if len(cells) < 14 or not re.fullmatch(r"\d{1,4}", cells[8], re.ASCII) or int(cells[8]) > len(rows):
            cause = "neither CoNLL-2009 (14 columns or more, the head ninth) nor CoNLL-2005 with its parse column"
            raise InputError(cause, source, number)
        start = sentence.tokens[-1].end + 1 if sentence.tokens else 0
        lemma, head, end = "" if cells[2] == "_" else cells[2], int(cells[8]) + ROOT, start + len(cells[1])
        sentence.tokens.append(Token(cells[1], lemma, xpos=cells[4], head=head, deprel=cells[10], start=start, end=end))
    sentence.predicates = [Predicate(index, cells[13]) for index, (_, cells) in enumerate(rows) if cells[13] != "_"]
    if len(rows[0][1]) != 14 + len(sentence.predicates):
        raise InputError(f"{len(sentence.predicates)} predicates need as many role columns", source, sentence.line)
    governed = {token.head: n for n, token in enumerate(sentence.tokens) if token.deprel in _FUNCTION_WORDS}
    for index, (_, cells) in enumerate(rows):
        word = governed.get(index, index)
        word = governed.get(word, word)  # "out of the box"
        for predicate, label in zip(sentence.predicates, cells[14:], strict=True):
            if label != "_":
                predicate.labels[word] = _label(label)
    return sentence


def _conll2005(rows: Rows, source: str) -> Sentence:
    """The task's scripts join columns in several orders, so each is known by its content."""
    first, (words, *columns) = rows[0][0], zip(*(cells for _, cells in rows), strict=True)
    plain = [n for n, column in enumerate(columns) if not all(map(_BRACKETS.fullmatch, column))]
    # Named entities, chunks and clauses are bracketed too, but the parse has the most brackets.
    parses = [column for n, column in enumerate(columns[: max(plain, default=0)]) if n not in plain]
    if len(plain) < 2 or not parses:
        raise InputError("CoNLL-2005 needs words, tags, a parse, target verbs and their arguments", source, first)
    parse = max(parses, key=lambda column: (column[0].startswith("(S1"), "".join(column).count("(")))
    tags, targets, arguments = columns[plain[0]], columns[plain[-1]], columns[plain[-1] + 1 :]

    def leaf(text: str) -> str:
        return text.replace("(", "-LRB-").replace(")", "-RRB-")

    lines = [cell.replace("*", f" ({leaf(t)} {leaf(w)})") for cell, t, w in zip(parse, tags, words, strict=True)]
    try:
        trees = list(ptb.load(lines))
    except InputError:
        trees = []
    if len(trees) != 1 or len(trees[0][0].tokens) != len(rows):
        raise InputError("the parse column is not one tree over the sentence", source, first)
    (sentence, tree), verbs = trees[0], [index for index, target in enumerate(targets) if target != "-"]
    if len(verbs) != len(arguments):
        raise InputError(f"{len(verbs)} target verbs need as many argument columns", source, first)
    sentence.line, sentence.predicates, nodes = first, [], tree.nodes()
    for verb, column in zip(verbs, arguments, strict=True):
        token = sentence.tokens[verb]  # every target is a verb, whatever the automatic tagger made of it
        token.lemma, token.xpos = targets[verb], token.xpos if token.xpos.startswith("VB") else "VB"
        predicate = Predicate(verb, f"{targets[verb]}.XX")
        for label, start, stop in _spans(column, source, first):
            if label not in ("V", "C-V"):  # an automatic parse may have no node for the span; take its largest part
                widest = max((n for n in nodes if start <= n.first and n.stop <= stop), key=lambda n: n.stop - n.first)
                predicate.labels[head_word(widest)] = _label(label)
        sentence.predicates.append(predicate)
    return sentence


def _spans(column: Iterable[str], source: str, first: int) -> Iterator[tuple[str, int, int]]:
    opened: list[tuple[str, int]] = []
    for index, cell in enumerate(column):
        opened += [(label, index) for label in cell.partition("*")[0].split("(")[1:]]
        for _ in range(cell.count(")")):
            if not opened:
                raise InputError("an argument closes that never opened", source, first + index)
            yield (*opened.pop(), index + 1)
    if opened:
        raise InputError(f"the argument {opened[-1][0]} never closes", source, first + opened[-1][1])
