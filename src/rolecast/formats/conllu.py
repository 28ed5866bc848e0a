"""CoNLL-U, with the sense and role columns of Universal Propositions.

The `conllu` package is not used: it names no line in its errors, and does not keep a varying number of columns.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice

from rolecast.core.errors import InputError
from rolecast.core.sentence import ROOT, Predicate, Sentence, Token

MAX_WORDS = 2000
MAX_LINES = 10 * MAX_WORDS  # of one sentence, with its comments
_OTHER_ID = re.compile(r"\d{1,9}[-.]\d{1,9}", re.ASCII)
_NUMBER = re.compile(r"\d{1,9}", re.ASCII)

Block = list[tuple[int, str]]


def load(
    lines: Iterable[str], source: str = "<conllu>", on_error: Callable[[InputError], None] | None = None
) -> Iterator[Sentence]:
    """Stream sentences. A malformed one raises, or is handed to `on_error` and skipped."""
    document = source
    numbered = ((number, line.rstrip("\r\n ")) for number, line in enumerate(lines, 1))
    pending: Block = []
    for blank, group in groupby(numbered, key=lambda row: not row[1].strip()):
        if blank:
            continue
        known = len(pending)
        pending += islice(group, MAX_LINES + 1 - known)
        if len(pending) <= MAX_LINES and all(line.startswith("#") for _, line in pending[known:]):
            continue
        block, pending = pending, []
        for _, line in block:
            if line.startswith("# newdoc"):
                document = line.partition("=")[2].strip() or f"{source}:{block[0][0]}"
        try:
            sentence = _sentence(block, source)
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            sentence.document = document
            yield sentence


def loads(text: str) -> list[Sentence]:
    return list(load(text.split("\n")))


def _sentence(block: Block, source: str) -> Sentence:
    sentence = Sentence("", [], line=block[0][0])
    if len(block) > MAX_LINES:
        cause = f"a sentence is past the limit of {MAX_WORDS} words or {MAX_LINES} lines; is an empty line missing?"
        raise InputError(cause, source, sentence.line)
    rows: list[list[str]] = []
    numbers: list[int] = []
    for number, line in block:
        if line.startswith("#"):
            sentence.comments.append(line[1:].strip())
            continue
        row = line.split("\t")
        if " \t" in line or "\t " in line:  # stray spaces round a cell
            row = [cell.strip(" ") for cell in row]
        if len(row) < 10:
            raise InputError(f"CoNLL-U needs 10 tab-separated columns, found {len(row)}", source, number)
        if _OTHER_ID.fullmatch(row[0]):
            sentence.other_rows.setdefault(len(rows), []).append(line)
            continue
        if row[0] != str(len(rows) + 1):
            raise InputError(f"expected word id {len(rows) + 1}, found {row[0]!r}", source, number)
        if not row[1].strip():
            raise InputError("the word's form is empty", source, number)
        if row[6] not in ("_", "") and not _NUMBER.fullmatch(row[6]):
            raise InputError(f"the head must be a word's id, 0 or _, found {row[6]!r}", source, number)
        rows.append(row)
        numbers.append(number)
    if not 0 < len(rows) <= MAX_WORDS:
        raise InputError(f"a sentence must have 1 to {MAX_WORDS} words, found {len(rows)}", source, sentence.line)
    for row in rows:
        lemma, upos, xpos, feats, head, deprel, deps, misc = ("" if cell == "_" else cell for cell in row[2:10])
        index = int(head) - 1 if head else None
        sentence.tokens.append(Token(row[1], lemma, upos, xpos, feats, index, deprel, deps=deps, misc=misc))
    _check_tree(sentence.tokens, source, numbers)
    _place(sentence)
    if "propbank" not in sentence.metadata:  # Universal Propositions marks sentences it could not label
        sentence.predicates = _predicates(rows, source, numbers)
    return sentence


def _check_tree(tokens: list[Token], source: str, numbers: list[int]) -> None:
    roots = [index for index, token in enumerate(tokens) if token.head == ROOT]
    if len(roots) > 1:
        raise InputError("the sentence has a second root", source, numbers[roots[1]])
    visited: dict[int, int] = {}
    for first in range(len(tokens)):
        index: int | None = first
        while index is not None and index != ROOT and index not in visited:
            visited[index] = first
            head = tokens[index].head
            if head is not None and head >= len(tokens):
                raise InputError(f"head {head + 1} is past the last word, {len(tokens)}", source, numbers[index])
            index = head
        if index is not None and visited.get(index) == first:
            raise InputError("the heads form a cycle", source, numbers[index])


def _place(sentence: Sentence) -> None:
    """Give tokens their offsets in the `text` comment or, if they aren't all there, in a text made of them."""
    text, position = sentence.metadata.get("text", ""), 0
    for token in sentence.tokens:
        token.start = text.find(token.form, position)
        if token.start < 0 or text[position : token.start].strip():
            break
        position = token.end = token.start + len(token.form)
    else:
        sentence.text = text
        return
    for token in sentence.tokens:
        token.start = len(sentence.text)
        token.end = token.start + len(token.form)
        sentence.text += token.form if "SpaceAfter=No" in token.misc else token.form + " "
    sentence.text = sentence.text[: sentence.tokens[-1].end]


def _predicates(rows: list[list[str]], source: str, numbers: list[int]) -> list[Predicate] | None:
    predicates = [Predicate(i, row[10]) for i, row in enumerate(rows) if len(row) > 10 and row[10] not in ("_", "")]
    if not predicates:
        return None
    for index, row in enumerate(rows):
        labels = [label for label in row[11:] if label]
        if len(labels) < len(predicates) or set(labels[len(predicates) :]) - {"_"}:
            cause = f"{len(predicates)} predicates need as many role columns, found {len(labels)}"
            raise InputError(cause, source, numbers[index])
        for predicate, label in zip(predicates, labels, strict=False):
            if label not in ("_", "V"):
                predicate.labels[index] = label
    return predicates


def dumps(sentence: Sentence) -> str:
    """One sentence, ending in its empty line. Column 11 is the sense, and one column follows per predicate."""
    lines = [f"# {comment}" for comment in sentence.comments]
    if "text" not in sentence.metadata:
        lines.append(f"# text = {' '.join(sentence.text.split())}")
    senses = {predicate.index: predicate.sense for predicate in sentence.predicates or []}
    for index, token in enumerate(sentence.tokens):
        lines += sentence.other_rows.get(index, [])
        head = "" if token.head is None else str(token.head + 1)
        cells = [str(index + 1), token.form, token.lemma, token.upos, token.xpos, token.feats]
        cells += [head, token.deprel, token.deps, token.misc]
        if sentence.predicates is not None:
            cells.append(senses.get(index, ""))
            cells += ["V" if p.index == index else p.labels.get(index, "") for p in sentence.predicates]
        lines.append("\t".join(cell or "_" for cell in cells))
    lines += sentence.other_rows.get(len(sentence.tokens), [])
    return "\n".join(lines) + "\n\n"
