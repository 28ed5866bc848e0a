"""CoNLL-U and CoNLL-U Plus, with roles in the columns of Universal Propositions or in MISC.

The `conllu` package is not used: it names no line in its errors, and does not keep a varying number of columns.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

from rolecast.core.errors import InputError
from rolecast.core.sentence import ROOT, Predicate, Sentence, Token

MAX_WORDS = 2000
MAX_LINES = 10 * MAX_WORDS  # of one sentence, with its comments
FIRST_ROW = re.compile(r"\ufeff?(1|1-\d+|0\.1)(\t[^\t]*){6}")
COLUMN_LIST = re.compile(r"#\s*global\.columns\s*=(.*)")  # opens a file of CoNLL-U Plus
COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
NO_SPACE, SENSE, ROLES = "SpaceAfter=No", "Roleset", "Roles"  # in MISC
_OLDER_NAMES = {"UPOSTAG": "UPOS", "XPOSTAG": "XPOS"}
_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})\t", re.ASCII)
_OTHER_ID = re.compile(r"\d{1,9}[-.]\d{1,9}", re.ASCII)
_NUMBER = re.compile(r"\d{1,9}", re.ASCII)

Block = list[tuple[int, str]]


class Piece(NamedTuple):
    """Words `first` to `stop` (excluded) as they were written: one word, or a range such as "don't"."""

    form: str
    first: int
    stop: int
    space_after: bool


def load(
    lines: Iterable[str], source: str = "<conllu>", on_error: Callable[[InputError], None] | None = None
) -> Iterator[Sentence]:
    """Stream sentences. A malformed one raises, or is handed to `on_error` and skipped."""
    document, columns = source, None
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
        for number, line in block:
            if line.startswith("# newdoc"):
                document = line.partition("=")[2].strip() or f"{source}:{block[0][0]}"
            elif line.startswith("#") and (listed := COLUMN_LIST.match(line)):
                columns = _columns(listed[1], source, number)
        try:
            sentence = _sentence(_in_ten_columns(block, columns, source) if columns else block, source)
        except InputError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            sentence.document = document
            yield sentence


def loads(text: str) -> list[Sentence]:
    return list(load(text.split("\n")))


def _columns(listed: str, source: str, number: int) -> list[str]:
    names = [_OLDER_NAMES.get(name, name) for name in listed.upper().split()]
    if "FORM" not in names or len(set(names)) < len(names):
        raise InputError("global.columns must have FORM among its columns, and name none twice", source, number)
    return names


def _in_ten_columns(block: Block, columns: list[str], source: str) -> Block:
    """A sentence of CoNLL-U Plus as CoNLL-U. The cells of its own further columns go into MISC."""
    converted, words = [], 0
    for number, line in block:
        cells = [cell.strip(" ") for cell in line.rstrip("\t").split("\t")]
        if line.startswith("#") and (columns[0] != "FORM" or len(cells) != len(columns) or " " in line):
            converted += [] if COLUMN_LIST.match(line) else [(number, line)]
            continue
        if len(cells) != len(columns):
            cause = f"global.columns names {len(columns)} columns, found {len(cells)} separated by tabs"
            raise InputError(cause, source, number)
        words += 1
        row = {"ID": str(words)} | dict(zip(columns, cells, strict=True))
        misc = [row["MISC"]] if row.get("MISC", "_") != "_" else []
        misc += [f"{name}={cell}" for name, cell in row.items() if name not in COLUMNS and cell not in ("_", "*", "")]
        row["MISC"] = "|".join(misc)
        converted.append((number, "\t".join(row.get(name) or "_" for name in COLUMNS)))
    return converted or block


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
        sentence.predicates = _predicates(rows, source, numbers) or _predicates_in_misc(sentence, source, numbers)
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
    for piece in _pieces(sentence):
        words = sentence.tokens[piece.first : piece.stop]
        gap = "" if "".join(word.form for word in words) == piece.form else " "  # "do" and "n't", but "de" and "le"
        for word in words:
            sentence.text += "" if word is words[0] else gap
            word.start, word.end = len(sentence.text), len(sentence.text) + len(word.form)
            sentence.text += word.form
        sentence.text += " " * piece.space_after
    sentence.text = sentence.text[: sentence.tokens[-1].end]


def _pieces(sentence: Sentence) -> Iterator[Piece]:
    """The written pieces, spaced as MISC says."""
    first = 0
    while first < len(sentence.tokens):
        form, stop, misc = sentence.tokens[first].form, first + 1, sentence.tokens[first].misc
        for row in sentence.other_rows.get(first, ()):
            if (span := _RANGE.match(row)) and int(span[1]) == first + 1 < int(span[2]) <= len(sentence.tokens):
                cells, stop = row.split("\t"), int(span[2])
                form, misc = cells[1], cells[9] + sentence.tokens[stop - 1].misc
        yield Piece(form, first, stop, NO_SPACE not in misc)
        first = stop


def surface(sentence: Sentence) -> list[Piece]:
    """The written pieces, spaced as in the sentence's text if the words have their places in it."""
    tokens = sentence.tokens
    return [
        piece._replace(space_after=end < tokens[piece.stop].start)
        if piece.stop < len(tokens) and (end := tokens[piece.stop - 1].end)
        else piece
        for piece in _pieces(sentence)
    ]


def surface_text(pieces: Iterable[Piece]) -> str:
    """Unlike the source's text, it has each word as mended: without soft hyphens, ligatures or breaks."""
    return "".join(piece.form + " " * piece.space_after for piece in pieces).strip()


def _predicates_in_misc(sentence: Sentence, source: str, numbers: list[int]) -> list[Predicate] | None:
    """Take out of MISC the senses and roles that `formats.ud` puts there."""
    if not any(f"{SENSE}=" in token.misc for token in sentence.tokens):
        return None
    predicates: dict[str, Predicate] = {}
    roles: list[tuple[int, str]] = []
    for index, token in enumerate(sentence.tokens):
        kept = []
        for attribute in token.misc.split("|"):
            name, _, value = attribute.partition("=")
            if name == SENSE:
                predicates[str(index + 1)] = Predicate(index, value)
            elif name == ROLES:
                roles += [(index, role) for role in value.split(",")]
            else:
                kept.append(attribute)
        token.misc = "|".join(kept)
    for index, role in roles:
        predicate_id, _, label = role.partition(":")
        if predicate_id not in predicates or not label.strip():
            cause = f"a role is the id of a word that has a {SENSE}, a colon and a label; found {role[:40]!r}"
            raise InputError(cause, source, numbers[index])
        predicates[predicate_id].labels[index] = label
    return list(predicates.values()) or None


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
        lines.append(f"# text = {surface_text(surface(sentence))}")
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
