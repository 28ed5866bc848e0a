"""DotCCG, the notation of OpenCCG's `.ccg` files, read into the XML that its other grammars are written in.

`tokens` cuts the text, `macros` expands it, and `cursor` walks through the result. `features`, `lexicon` and `rules`
each read their kind of statement. Every element carries its line in the `.ccg` file, for later messages.
"""

from dataclasses import dataclass

from rolecast.core.errors import InputError
from rolecast.formats.dotccg.cursor import Cursor, element
from rolecast.formats.dotccg.features import Features
from rolecast.formats.dotccg.lexicon import Lexicon
from rolecast.formats.dotccg.rules import Rules
from rolecast.formats.files import StrPath, name_of, read_bytes, suffix_of
from rolecast.formats.signatures import objection
from rolecast.formats.xml import Element

MAX_BYTES = 8_000_000
_STATEMENTS = ("feature", "word", "family", "rule", "testbed", "relation-sorting", "def")


@dataclass
class Grammar:
    """The root element of each file that the grammar would have as XML."""

    types: Element
    lexicon: Element
    morph: Element
    rules: Element
    testbed: Element


def is_dotccg(path: StrPath) -> bool:
    return suffix_of(path) == ".ccg"


def load(path: StrPath) -> Grammar:
    data = read_bytes(path, MAX_BYTES)
    if len(data) > MAX_BYTES:
        raise InputError(f"larger than the limit of {MAX_BYTES // 1_000_000} MB for a .ccg file", name_of(path))
    if cause := objection(data):
        raise InputError(cause, name_of(path))
    return loads(data.decode("utf-8-sig", "surrogateescape"), name_of(path))  # a comment may be in any encoding


def loads(text: str, source: str = "<ccg>") -> Grammar:
    cursor = Cursor(text, source)
    features = Features(cursor)
    lexicon, rules = Lexicon(cursor, features), Rules(cursor, features)
    testbed, relations = element("regression"), []
    while not cursor.at_end():
        if cursor.accept(";"):
            continue
        match cursor.expect(*_STATEMENTS).text:
            case "def":
                cursor.macros.define()
            case "feature":
                features.read_block()
            case "word":
                lexicon.read_word()
            case "family":
                lexicon.read_family()
            case "rule":
                rules.read_block()
            case "testbed":
                testbed.extend(_read_testbed(cursor))
            case "relation-sorting":
                cursor.expect(":")
                relations += [(cursor.accept("*") or cursor.word("a relation")).text for _ in cursor.until(";")]
    families = lexicon.families_xml()
    families.extend(features.lexicon_xml())
    families.append(element("relation-sorting", order=" ".join(relations)))
    return Grammar(features.types, families, lexicon.morph_xml(), rules.xml(), testbed)


def _read_testbed(cursor: Cursor) -> list[Element]:
    """`{ she sleeps: 1; ! a known failure: 0; }`"""
    items = []
    for _ in cursor.block():
        known = cursor.accept("!")
        words = [cursor.word("a sentence to test"), *cursor.words()]
        item = element("item", words[0], string=" ".join(word.text for word in words), known=str(bool(known)).lower())
        if cursor.expect(":", ";").text == ":":
            item.set("numOfParses", cursor.number("the number of parses").text)
            cursor.expect(";")
        items.append(item)
    return items
