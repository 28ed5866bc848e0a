"""The folder of treebanks that training and evaluation expect: `ewt-SPLIT`, `ewt-roles-SPLIT` and `gum-SPLIT`."""

from collections.abc import Iterable
from pathlib import Path

from rolecast.core.errors import InputError
from rolecast.core.sentence import Predicate, Sentence
from rolecast.formats import conllu
from rolecast.formats.files import read_lines


def load(folder: Path, name: str) -> list[Sentence]:
    """One treebank file, such as "ewt-dev", plain or compressed."""
    paths = sorted(folder.glob(f"{name}.conllu*"))
    if not paths:
        raise InputError(f"no {name}.conllu here, plain or compressed; see docs/training.md", folder)
    return list(conllu.load(read_lines(paths[0]), str(paths[0])))


def real_predicates(sentence: Sentence) -> list[Predicate]:
    """A sentence's predicates, less its auxiliaries."""
    return [p for p in sentence.predicates or [] if not sentence.tokens[p.index].deprel.startswith("aux")]


def ewt_with_roles(folder: Path, split: str) -> list[Sentence]:
    """The current EWT trees, with Universal Propositions' roles wherever the two have the same words."""
    labelled = {s.metadata["sent_id"]: s for s in load(folder, f"ewt-roles-{split}") if "propbank" not in s.metadata}
    sentences = load(folder, f"ewt-{split}")
    for sentence in sentences:
        other = labelled.get(sentence.metadata["sent_id"])
        if other and [t.form for t in other.tokens] == [t.form for t in sentence.tokens]:
            sentence.predicates = real_predicates(other)
    return sentences


def running_text(sentences: Iterable[Sentence]) -> tuple[str, list[int]]:
    """The sentences run on in the treebank's paragraphs, and the offset at which each begins."""
    parts, starts, length, document = [], [], 0, None
    for sentence in sentences:
        opens = sentence.document != document or any(c.startswith(("newpar", "newdoc")) for c in sentence.comments)
        parts.append(("\n\n" if opens else " ") + sentence.text)
        length, document = length + len(parts[-1]), sentence.document
        starts.append(length - len(sentence.text))
    return "".join(parts), starts
