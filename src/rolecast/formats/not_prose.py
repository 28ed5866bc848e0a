"""Text files that would give nonsense if they were read as prose, known by their first lines."""

import re

_SAVE_AS_TEXT = "save its text as plain text (.txt)"
_NO_HEADER = "a table without a header; add a first row that names its columns, one of them `sentence`"
_OPENINGS = {
    r"\[Script Info\]": "SubStation Alpha subtitles can't be read; save them as .srt or .vtt",
    r'File type = "ooTextFile': f"a Praat file, such as a TextGrid; {_SAVE_AS_TEXT}",
    r"<[A-Za-z][\w:.-]*(?:\s[^<>]*)?>\s*<[A-Za-z]": f"XML, not prose; {_SAVE_AS_TEXT}",
    r'\[\s*"(?:[^"\\\n]|\\.)*+"\s*(?:,\s*"|\]\s*$)': "a JSON list; save its sentences as plain text, one on each line",
    r"(?:#.*+\s++)*+\(\w+ / \S+\s+:": "logical forms, not prose; `say` makes sentences of them",
    r"\|.*\|\s*\n\|[-:| ]+\|\s*\n": "a table drawn with bars; save it as CSV",
}
_TAGGED_WORD = re.compile(r"\S+[/_|](?:[A-Za-z][\w$+*-]{0,9}|[.,:$#'`()]{1,2})")  # dog/NN, dog_NOUN, dog/nn-tl
_TAG = re.compile(r"[A-Z][A-Z$\d]{1,5}|[.,:]")
_LIST_MARK = re.compile(r"\(\w{1,4}\)|\w{1,4}[.)]|\W")
_SHORT_CELL = re.compile(r'"?[\w.-]{1,20}"?[,;](?=["\'(]?[^\W\d]|\d{1,2}[,;])|.*\D[,;]"?[\w.-]{1,20}"?$')
_MOST = 0.8


def objection(opening: str) -> str | None:
    """What a file that begins like this is, and what to do about it; None if it may be prose."""
    if advice := next((advice for start, advice in _OPENINGS.items() if re.match(start, opening)), None):
        return advice
    lines = [line for line in map(str.strip, opening.splitlines()) if line and not line.startswith(("#", "<"))]
    words = [word[-40:] for line in lines for word in line.split()][:500]
    if len(words) > 3 and sum(bool(_TAGGED_WORD.fullmatch(word)) for word in words) > _MOST * len(words):
        return "words with their tags, as in dog/NN; remove the tags, or save it as CoNLL-U"
    if _has_a_column_of_tags(lines):
        return "a word and its tags on each line, but not as CoNLL-U has them; save it as CoNLL-U or plain text"
    return _NO_HEADER if _has_cells(lines) else None


def _has_a_column_of_tags(lines: list[str]) -> bool:
    rows = [line.split()[:6] for line in lines]
    if len(rows) < 4 or len(set(map(len, rows))) > 1:
        return False
    _, *columns = zip(*rows, strict=True)
    tags = ([cell for cell in column if _TAG.fullmatch(cell)] for column in columns)
    return any(len(found) > _MOST * len(rows) and any(tag[:2] in ("NN", "NO") for tag in found) for found in tags)


def _has_cells(lines: list[str]) -> bool:
    """Whether each line has as many tabs; or has a short first or last cell, with no space after its comma."""
    if len(lines) < 2:
        return False
    tabs = {line.count("\t") for line in lines}
    is_list = tabs == {1} and all(_LIST_MARK.fullmatch(line.partition("\t")[0]) for line in lines)
    return (len(tabs) == 1 and tabs != {0} and not is_list) or all(_SHORT_CELL.match(line) for line in lines)
