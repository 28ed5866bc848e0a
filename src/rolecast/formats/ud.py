"""CoNLL-U as Universal Dependencies defines it: ten columns, a `sent_id` and a `text`, and the roles in MISC."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rolecast.core.sentence import Sentence
from rolecast.formats import conllu, ud_guidelines

_THEMATIC = "Thematic"


def documents(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Each sentence's lines. A sentence keeps its `sent_id` if that is valid and new, and is otherwise numbered."""
    used_ids: set[str] = set()
    document = None
    for number, sentence in enumerate(sentences, 1):
        sent_id = re.sub(r"[\s/]", "_", sentence.metadata.get("sent_id", "")) or str(number)
        while sent_id in used_ids:
            sent_id += f"-{number}"
        used_ids.add(sent_id)
        comments = sentence.comments
        if not comments and sentence.document != document:
            comments = ["newdoc id = " + re.sub(r"\s", "_", sentence.document)]
        document = sentence.document
        yield _dumps(replace(sentence, comments=comments), sent_id)


def _dumps(sentence: Sentence, sent_id: str) -> str:
    tokens = [replace(token) for token in sentence.tokens]
    other_rows = {index: list(rows) for index, rows in sentence.other_rows.items()}
    pieces = conllu.surface(sentence)
    for piece in pieces[:-1]:
        if piece.stop - piece.first == 1:
            tokens[piece.first].misc = _with_spacing(tokens[piece.first].misc, piece.space_after)
            continue
        rows = [row.split("\t") for row in other_rows[piece.first]]
        for row in rows:
            row[9] = (_with_spacing(row[9], piece.space_after) or "_") if "-" in row[0] else row[9]
        other_rows[piece.first] = ["\t".join(row) for row in rows]
        for token in tokens[piece.first : piece.stop]:
            token.misc = _with_spacing(token.misc, True)
    for index, attributes in _roles(sentence).items():
        kept = [part for part in tokens[index].misc.split("|") if part and not part.startswith(f"{_THEMATIC}=")]
        tokens[index].misc = "|".join(kept + [f"{name}={','.join(values)}" for name, values in attributes.items()])
    ud_guidelines.conform(tokens)

    given_text = sentence.metadata.get("text", "")
    text = conllu.surface_text(pieces)
    known = {"sent_id": sent_id, "text": given_text if given_text.split() == text.split() else text}
    comments = []
    for comment in sentence.comments:
        key = comment.partition("=")[0].strip()
        if key in known:
            comments.append(f"{key} = {known.pop(key)}")
        elif key != "text" and not key.startswith("sent_id"):
            comments.append(comment)
    comments += [f"{key} = {value}" for key, value in known.items()]
    ten_columns = {index: ["\t".join(row.split("\t")[:10]) for row in rows] for index, rows in other_rows.items()}
    return unicodedata.normalize("NFC", conllu.dumps(Sentence("", tokens, comments=comments, other_rows=ten_columns)))


def _with_spacing(misc: str, space_after: bool) -> str:
    parts = [part for part in misc.split("|") if part not in ("", "_")]
    if (conllu.NO_SPACE in parts) != space_after:
        return "|".join(parts)
    return "|".join([part for part in parts if part != conllu.NO_SPACE] if space_after else [*parts, conllu.NO_SPACE])


def _plain(name: str) -> str:
    """Without the characters that separate MISC's attributes and values."""
    return re.sub(r"[|,\s]", "+", name)


def _roles(sentence: Sentence) -> dict[int, dict[str, list[str]]]:
    """The MISC attributes of each word that has some. A role names its predicate by id, as in `Roles=2:ARG0`."""
    attributes: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for predicate in sentence.predicates or []:
        attributes[predicate.index][conllu.SENSE].append(_plain(predicate.sense))
        for index, label in predicate.labels.items():
            attributes[index][conllu.ROLES].append(f"{predicate.index + 1}:{_plain(label)}")
    for event in sentence.events:
        for participant in event.participants:
            attributes[participant.index][_THEMATIC].append(f"{event.index + 1}:{participant.thematic}")
    return attributes
