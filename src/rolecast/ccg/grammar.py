"""A grammar: a `.ccg` file, or a folder with `grammar.xml` and the files that it names."""

import graphlib
import os
from pathlib import Path
from typing import NamedTuple

from rolecast.categorial.hierarchy import Types
from rolecast.categorial.rules import Combinator, Rules
from rolecast.ccg import schema, transforms
from rolecast.ccg.lexicon import Lexicon, attributes, excludable, read_families
from rolecast.ccg.licensing import read_licensing
from rolecast.ccg.schema import choice, flag
from rolecast.ccg.sign import Sign, Signs
from rolecast.ccg.template import read_type_changing, read_type_raising
from rolecast.core.errors import InputError
from rolecast.formats import dotccg
from rolecast.formats.files import StrPath
from rolecast.formats.hlds import Form
from rolecast.formats.xml import Element, ElementError, naming, required

_KINDS = {"application": "", "composition": "B", "substitution": "S"}
_RELATION_ORDER = "BoundVar PairedWith Restr Body Scope * GenRel Coord Append"
_DEFAULT_TOKENIZER = "opennlp.ccg.lexicon.DefaultTokenizer"


class _Part(NamedTuple):
    """The XML of a lexicon, its words, the rules or the types, and the file to name in messages."""

    root: Element
    path: Path

    @staticmethod
    def load(path: Path, tag: str) -> "_Part":
        return _Part(schema.load(path, tag), path)


class Grammar:
    def __init__(self, path: StrPath) -> None:
        """`path` is a `.ccg` file; or the folder of a grammar in XML, or its grammar file."""
        is_dotccg = dotccg.is_dotccg(path) and not os.path.isdir(path)
        main = Path(path) if is_dotccg or os.path.isfile(path) else Path(path) / "grammar.xml"
        self.folder, self.files = main.parent, [main]
        self.reading: list[transforms.Transform] = []
        self.writing: list[transforms.Transform] = []
        self.replaced_classes: set[str] = set()
        self.testbed: Element | None = None  # that of a `.ccg` file
        if is_dotccg:
            self._open_dotccg(main)
        else:
            self._open_xml(main)

    def _open_dotccg(self, path: Path) -> None:
        written = dotccg.load(path)
        if written.lexicon.find("family") is None:
            raise InputError("the grammar has no family", path)
        self.testbed = written.testbed
        roots = written.lexicon, written.morph, written.rules, written.types
        self._build(*(_Part(schema.checked(root, path, root.tag), path) for root in roots))

    def _open_xml(self, main: Path) -> None:
        root = schema.load(main, "grammar")
        with naming(main):
            _refuse_unsupported(root)
            lexicon, morph, rules = (self._file(root, tag) for tag in ("lexicon", "morphology", "rules"))
            types = None if root.find("types") is None else self._file(root, "types")
            self.reading = [transforms.load_transform(e, self.folder) for e in root.iterfind("LF-from-XML/transform")]
            self.writing = [transforms.load_transform(e, self.folder) for e in root.iterfind("LF-to-XML/transform")]
        self.files += [lexicon, morph, rules, *([types] if types else [])]
        self.files += [each.path for each in (*self.reading, *self.writing) if each.stylesheet]
        self.replaced_classes = set(_words(root, "tokenizer", "replacement-sem-classes"))
        parts = _Part.load(lexicon, "ccg-lexicon"), _Part.load(morph, "morph"), _Part.load(rules, "rules")
        self._build(*parts, _Part.load(types, "types") if types else None)

    def _build(self, lexicon: _Part, morph: _Part, rules: _Part, types: _Part | None) -> None:
        self.types = _read_types(*types) if types else Types({})
        with naming(lexicon.path):
            families = read_families(lexicon.root)
            self.licensing = read_licensing(lexicon.root, self.types)
        self.relation_order = _words(lexicon.root, "relation-sorting", "order") or _RELATION_ORDER.split()
        distributive = _words(lexicon.root, "distributive-features", "attrs")
        with naming(rules.path):
            self.rules = Rules([_combinator(rule) for rule in rules.root if rule.tag in _KINDS], distributive)
            signs = Signs(self.types, self.rules, *attributes(families))
            self.unary = [_unary(rule, signs, distributive) for rule in rules.root if rule.tag not in _KINDS]
        with naming(morph.path):
            self.lexicon = Lexicon(families, morph.root, excludable(lexicon.root), signs)

    def read_form(self, form: Form | Element) -> Form:
        """From a form as users write it to one that the realizer takes."""
        return transforms.apply(self.reading, form, graph=True)[0]

    def write_form(self, form: Form) -> tuple[Form, bool]:
        """From a parse's form to the one that users see, and whether that is in graph notation."""
        return transforms.apply(self.writing, form, graph=False)

    def _file(self, root: Element, tag: str) -> Path:
        found = root.findall(tag)
        if len(found) != 1:
            raise ElementError(f"<grammar> needs exactly one <{tag}>", root)
        return self.folder / required(found[0], "file")


def _words(root: Element, tag: str, attribute: str) -> list[str]:
    return [word for element in root.iterchildren(tag) for word in element.get(attribute, "").split()]


def _refuse_unsupported(root: Element) -> None:
    for element in root:
        if flag(element, "openlex"):
            raise ElementError("openlex is not supported: it needs a supertagger", element)
        if element.get("combosfile") and not flag(element, "dynamic-combos", True):
            raise ElementError("a fixed combosfile is not supported", element)
        if (name := element.get("classname", _DEFAULT_TOKENIZER)) != _DEFAULT_TOKENIZER:
            raise ElementError(f"the tokenizer class {name} is not supported: it is Java code", element)


def _read_types(root: Element, path: Path) -> Types:
    with naming(path):
        parents: dict[str, list[str]] = {"top": []}
        for element in root:
            parents.setdefault(required(element, "name"), []).extend(element.get("parents", "top").split())
        for element in root:
            if undefined := [name for name in element.get("parents", "").split() if name not in parents]:
                raise ElementError(f"the type {element.get('name')} has the undefined parent {undefined[0]}", element)
        try:
            return Types(parents | {"top": []})
        except graphlib.CycleError as error:
            cycle = error.args[1][1:]
            first = next(element for element in root if element.get("name") in cycle)
            raise ElementError(f"these types are their own ancestors: {', '.join(cycle)}", first) from None


def _forward(rule: Element) -> bool:
    return choice(rule, "dir", ("forward", "backward")) == "forward"


def _combinator(rule: Element) -> Combinator:
    kind = _KINDS[rule.tag]
    return Combinator(kind, _forward(rule), bool(kind) and not flag(rule, "harmonic", None))


def _unary(rule: Element, signs: Signs, distributive: list[str]) -> Sign:
    if rule.tag == "typechanging":
        name, template = required(rule, "name"), read_type_changing(rule)
    else:
        name = ">T" if _forward(rule) else "<T"
        template = read_type_raising(rule, _forward(rule), flag(rule, "useDollar"), distributive)
    built = signs.build(template)
    if built is None:
        raise ElementError(f"the rule {name} contradicts itself", rule)
    return Sign(*built, name)
