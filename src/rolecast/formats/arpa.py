"""ARPA back-off language models, as SRILM and KenLM read and write them."""

import re
from collections.abc import Iterable, Mapping
from typing import IO

from rolecast.core.errors import InputError

Tables = list[dict[tuple[str, ...], tuple[float, float]]]  # per order: n-gram to log probability and back-off weight

MAX_NGRAMS = 20_000_000
_COUNT = re.compile(r"ngram[ \t]+(\d{1,2})[ \t]*=[ \t]*(\d{1,15})", re.ASCII)
_FIELDS = re.compile(r"[^ \t]+")  # other white space may be part of a word
_ZERO = -99.0
_MARKERS = ("<unk>", "<s>", "</s>")


def load(lines: Iterable[str], source: str = "<arpa>") -> Tables:
    rows = ((number, text) for number, line in enumerate(lines, 1) if (text := line.strip(" \t\r\n")))
    if not any(text == "\\data\\" for _, text in rows):
        raise InputError("not an ARPA model: it has no \\data\\ line", source)
    sizes: list[int] = []
    tables: Tables = []
    for number, text in rows:
        if not tables and (match := _COUNT.fullmatch(text)) and int(match[1]) == len(sizes) + 1:
            sizes.append(int(match[2]))
            if sum(sizes) > MAX_NGRAMS:
                raise InputError(f"the limit is {MAX_NGRAMS:,} n-grams; prune the model", source, number)
        elif tables and not text.startswith("\\"):
            _add(tables, _FIELDS.findall(text), source, number)
            if len(tables[-1]) > sizes[len(tables) - 1]:
                raise InputError(f"more {len(tables)}-grams than the header declares", source, number)
        elif tables and len(tables[-1]) < sizes[len(tables) - 1]:
            raise InputError(f"fewer {len(tables)}-grams than the header declares", source, number)
        else:
            due = (
                "ngram 1=COUNT"
                if not sizes
                else f"\\{len(tables) + 1}-grams:"
                if len(tables) < len(sizes)
                else "\\end\\"
            )
            if text != due or not sizes:
                raise InputError(f"expected {due}, found {text[:40]!r}", source, number)
            if len(tables) == len(sizes):
                return _with_usual_markers(tables)
            tables.append({})
    raise InputError("the model is cut short: it has no \\end\\ line", source)


def _with_usual_markers(tables: Tables) -> Tables:
    """Some toolkits write <UNK>, <S> and </S>. Beside its lower-case twin, such a marker is just a word."""
    missing = [marker for marker in _MARKERS if (marker,) not in tables[0]]
    return respelt(tables, {marker.upper(): marker for marker in missing if (marker.upper(),) in tables[0]})


def respelt(tables: Tables, spellings: Mapping[str, str]) -> Tables:
    """The same model, with these words replaced."""
    if not spellings:
        return tables
    return [{tuple(map(spellings.get, gram, gram)): values for gram, values in table.items()} for table in tables]


def _add(tables: Tables, fields: list[str], source: str, number: int) -> None:
    length = len(tables)
    gram = tuple(fields[1 : length + 1])
    try:
        score, backoff = (max(float(field), _ZERO) for field in [fields[0], *(fields[length + 1 :] or ["0"])])
    except ValueError:
        score = backoff = float("nan")
    if len(gram) != length or not (score <= 0 and backoff <= -_ZERO):
        cause = f"expected a log probability, {length} word(s) and perhaps a back-off weight"
        raise InputError(cause, source, number)
    if gram in tables[-1]:
        raise InputError(f"{' '.join(gram)!r} is listed twice", source, number)
    if length > 1 and (gram[:-1] not in tables[-2] or gram[-1:] not in tables[0]):
        raise InputError(f"{' '.join(gram)!r} has a context or word that is not listed", source, number)
    tables[-1][gram] = score, backoff


def dump(tables: Tables, stream: IO[str]) -> None:
    stream.write("\\data\\\n")
    stream.writelines(f"ngram {length}={len(table)}\n" for length, table in enumerate(tables, 1))
    for length, table in enumerate(tables, 1):
        stream.write(f"\n\\{length}-grams:\n")
        for gram, (score, backoff) in table.items():
            stream.write(f"{score:.7g}\t{' '.join(gram)}" + (f"\t{backoff:.7g}\n" if backoff else "\n"))
    stream.write("\n\\end\\\n")
