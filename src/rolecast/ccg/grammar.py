"""A grammar folder: `grammar.xml` and the files that it names."""

import graphlib
import os
from pathlib import Path

from rolecast.ccg import schema, transforms
from rolecast.ccg.hierarchy import Types
from rolecast.ccg.lexicon import Lexicon, attributes, excludable, read_families
from rolecast.ccg.licensing import read_licensing
from rolecast.ccg.rules import Combinator, Rules
from rolecast.ccg.schema import choice, flag
from rolecast.ccg.sign import Sign, Signs
from rolecast.ccg.template import read_type_changing, read_type_raising
from rolecast.formats.files import StrPath
from rolecast.formats.hlds import Form
from rolecast.formats.xml import Element, ElementError, naming, required

_KINDS = {"application": "", "composition": "B", "substitution": "S"}
_RELATION_ORDER = "BoundVar PairedWith Restr Body Scope * GenRel Coord Append"
_DEFAULT_TOKENIZER = "opennlp.ccg.lexicon.DefaultTokenizer"


class Grammar:
    def __init__(self, path: StrPath) -> None:
        """`path` is the folder, or its grammar file."""
        main = Path(path) if os.path.isfile(path) else Path(path) / "grammar.xml"
        self.folder = main.parent
        root = schema.load(main, "grammar")
        with naming(main):
            _refuse_unsupported(root)
            files = {tag: self._file(root, tag) for tag in ("lexicon", "morphology", "rules")}
            types = None if root.find("types") is None else self._file(root, "types")
            self.reading = [transforms.load_transform(e, self.folder) for e in root.iterfind("LF-from-XML/transform")]
            self.writing = [transforms.load_transform(e, self.folder) for e in root.iterfind("LF-to-XML/transform")]
        self.files = [main, *files.values(), *([types] if types else [])]
        self.replaced_classes = set(_words(root, "tokenizer", "replacement-sem-classes"))
        self.types = _read_types(types) if types else Types({})

        lexicon = schema.load(files["lexicon"], "ccg-lexicon")
        with naming(files["lexicon"]):
            families = read_families(lexicon)
            self.licensing = read_licensing(lexicon, self.types)
        self.relation_order = _words(lexicon, "relation-sorting", "order") or _RELATION_ORDER.split()
        distributive = _words(lexicon, "distributive-features", "attrs")

        rules = schema.load(files["rules"], "rules")
        with naming(files["rules"]):
            self.rules = Rules([_combinator(rule) for rule in rules if rule.tag in _KINDS], distributive)
            signs = Signs(self.types, self.rules, *attributes(families))
            self.unary = [_unary(rule, signs, distributive) for rule in rules if rule.tag not in _KINDS]

        with naming(files["morphology"]):
            self.lexicon = Lexicon(families, schema.load(files["morphology"], "morph"), excludable(lexicon), signs)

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


def _read_types(path: Path) -> Types:
    root = schema.load(path, "types")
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
            raise ElementError(f"these types are their own ancestors: {', '.join(error.args[1][1:])}", root) from None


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
