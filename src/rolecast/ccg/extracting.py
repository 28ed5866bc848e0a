"""`ccg extract`: a grammar, a hypertagger and a testbed from derivations."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from lxml import etree

from rolecast.categorial.bank import auto, notation
from rolecast.categorial.bank.constituent import Derived
from rolecast.ccg.extraction import grammar_files
from rolecast.ccg.extraction.collection import Collection
from rolecast.ccg.extraction.semantics import Analysis, analyse
from rolecast.ccg.hypertagger import model
from rolecast.ccg.template import MAX_ATOMS
from rolecast.ccg.tokens import MAX_TOKENS
from rolecast.core.errors import InputError
from rolecast.core.progress import counted
from rolecast.formats import hlds
from rolecast.formats.files import StrPath, replacing, suffix_of, writing

TESTBED_SIZE = 2000  # sentences in one file, which keeps it well within the limit on XML


def extract(
    derivations: StrPath | Iterable[StrPath], output: StrPath, *, encoding: str = "utf-8", seed: int = 0
) -> dict[str, int]:
    """Make a grammar in OpenCCG's XML from derivations, so that `ccg_say` can realize ordinary English.

    Args:
        derivations: `.auto` files, from `ccg derive` or from CCGbank, or folders of them.
        output: the folder to write. It must be new or empty, or hold a grammar that was extracted before.
        encoding: the files' encoding.
        seed: for the order in which the hypertagger sees its examples.

    Returns:
        How many `sentences` were used and `skipped`, and the grammar's `words`, `entries` and unary `rules`.

    Example:
        >>> import pathlib, rolecast, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = pathlib.Path(folder, "one.auto")
        ...     _ = path.write_text(rolecast.ccg_derive("The cook wants to slice an onion.")[0]["auto"])
        ...     _ = extract(path, f"{folder}/grammar")
        ...     next(rolecast.ccg_say(f"{folder}/grammar/testbed.xml", f"{folder}/grammar"))["text"]
        'the cook wants to slice an onion .'
    """
    folder = Path(output)
    _check_folder(folder)
    collection, items, skipped = Collection(), [], 0
    paths = [derivations] if isinstance(derivations, str | os.PathLike) else derivations
    for derived in counted(load(paths, encoding), "derivations read"):
        analysis = analyse(derived) if len(derived.sentence.tokens) <= MAX_TOKENS and not derived.glue else None
        if analysis and (item := _item(analysis)):
            collection.add(analysis)
            items.append(item)
        else:
            skipped += 1
    if not items:
        raise InputError(
            "no derivation to learn from: " + ("each has glue or is too large" if skipped else "none given")
        )

    roots = {
        "grammar.xml": grammar_files.grammar(),
        "types.xml": grammar_files.types(collection.names),
        "lexicon.xml": grammar_files.lexicon(collection.names, collection.members),
        "morph.xml": grammar_files.morph(word for word, _ in collection.words.most_common()),
        "rules.xml": grammar_files.rules(collection.names),
    }
    texts = {name: etree.tostring(root, encoding="unicode", pretty_print=True) for name, root in roots.items()}
    texts[model.FILE] = collection.hypertagger(seed).dumps()
    for number, start in enumerate(range(0, len(items), TESTBED_SIZE), 1):
        lines = ["<regression>\n", *items[start : start + TESTBED_SIZE], "</regression>\n"]
        texts["testbed.xml" if number == 1 else f"testbed-{number}.xml"] = "".join(lines)
    _write(texts, folder)
    rules = sum(entry.is_rule for entry in collection.names)
    counts = {"words": len(collection.words), "entries": len(collection.names) - rules, "rules": rules}
    return {"sentences": len(items), "skipped": skipped, **counts}


def load(paths: Iterable[StrPath], encoding: str) -> Iterator[Derived]:
    """The derivations of each file, and of each `.auto` file anywhere in each folder."""
    for path in paths:
        for file in auto_files(path) if os.path.isdir(path) else [path]:
            yield from auto.load(file, encoding)


def auto_files(folder: StrPath) -> list[StrPath]:
    files = sorted(file for file in Path(folder).rglob("*") if suffix_of(file) == ".auto")
    if not files:
        raise InputError("the folder has no .auto files", folder)
    return [*files]


def _item(analysis: Analysis) -> str | None:
    """A sentence as the testbed has it; or None if no grammar could hold it."""
    if not analysis.is_sound or any(len(notation.atoms(use.entry.category)) > MAX_ATOMS for use in analysis.uses):
        return None
    if any(use.entry.category in notation.PUNCTUATION for use in analysis.uses):
        return None
    try:
        item = etree.Element("item", string=" ".join(analysis.words))
        item.append(hlds.to_xml(analysis.form))
    except (InputError, ValueError):  # too deep, or with a character that XML can't hold
        return None
    return etree.tostring(item, encoding="unicode", pretty_print=True)


def _check_folder(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError("is a file; name a folder for the grammar", folder)
    if folder.is_dir() and any(folder.iterdir()) and not (folder / model.FILE).is_file():
        raise InputError("holds other files than an extracted grammar's; name a new or empty folder", folder)


def _write(texts: dict[str, str], folder: Path) -> None:
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        for old in folder.glob("testbed-*.xml"):
            if old.stem.removeprefix("testbed-").isdecimal():
                old.unlink()
    for name, text in texts.items():
        with replacing(folder / name) as scratch:
            scratch.write_text(text, "utf-8")
