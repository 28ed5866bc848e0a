"""The elements and attributes of each grammar file. Whatever is not listed here is reported by name."""

import warnings
from collections.abc import Collection

from rolecast.core.errors import RolecastWarning
from rolecast.formats import xml
from rolecast.formats.files import StrPath, name_of
from rolecast.formats.xml import Element, ElementError

_TERMS = "satop diamond prop var nom nomvar op"
_CATEGORIES = "atomcat complexcat"
# "parent/element" or "element": its attributes, and the elements that it may hold
_SCHEMA = {
    "grammar": ("name", "lexicon morphology rules types supertags tokenizer LF-from-XML LF-to-XML"),
    "lexicon": ("file openlex", ""),
    "morphology": ("file", ""),
    "grammar/rules": ("file combosfile dynamic-combos", ""),
    "grammar/types": ("file", ""),
    "supertags": ("feats", ""),
    "tokenizer": ("classname replacement-sem-classes", ""),
    "LF-from-XML": ("", "transform"),
    "LF-to-XML": ("", "transform"),
    "transform": ("file", ""),
    "types": ("name", "type"),
    "type": ("name parents", ""),
    "ccg-lexicon": ("name", "distributive-features licensing-features relation-sorting family"),
    "distributive-features": ("attrs", ""),
    "licensing-features": ("", "feat"),
    "licensing-features/feat": (
        "attr val also-licensed-by license-empty-cats license-marked-cats instantiate location",
        "",
    ),
    "relation-sorting": ("order", ""),
    "family": ("name pos closed indexRel coartRel", "entry member"),
    "family/entry": ("name stem indexRel active", _CATEGORIES),
    "member": ("stem pred", ""),
    "morph": ("name", "entry macro"),
    "morph/entry": ("word stem pos class macros excluded coart", ""),
    "macro": ("name", "fs lf"),
    "rules": ("name", "application composition substitution typeraising typechanging"),
    "application": ("dir", ""),
    "composition": ("dir harmonic", ""),
    "substitution": ("dir harmonic", ""),
    "typeraising": ("dir useDollar", "arg result"),
    "typechanging": ("name", "arg result"),
    "arg": ("", _CATEGORIES),
    "result": ("", _CATEGORIES),
    "atomcat": ("type", "fs lf"),
    "complexcat": ("", f"{_CATEGORIES} slash dollar setarg lf"),
    "setarg": ("", f"{_CATEGORIES} slash"),
    "slash": ("dir mode varmodality ability", ""),
    "dollar": ("name", ""),
    "fs": ("id inheritsFrom attr val", "feat"),
    "feat": ("attr val", "featvar lf"),
    "featvar": ("name", ""),
    "feat/lf": ("", "prop var nom nomvar"),
    "lf": ("", "satop op"),
    "satop": ("nom nomvar shared", _TERMS),
    "diamond": ("mode", _TERMS),
    "op": ("name", _TERMS),
    "prop": ("name", ""),
    "var": ("name", ""),
    "nom": ("name shared", ""),
    "nomvar": ("name shared", ""),
}
_ALLOWED = {key: (set(attributes.split()), set(children.split())) for key, (attributes, children) in _SCHEMA.items()}


def load(path: StrPath, tag: str) -> Element:
    return checked(xml.load(path), path, tag)


def checked(root: Element, path: StrPath, tag: str) -> Element:
    """A file's root. An unknown element is an error; what has no effect, such as an unknown attribute, a warning."""
    with xml.naming(path):
        if root.tag != tag:
            raise ElementError(f"expected <{tag}>, not <{root.tag}>", root)
        unknown: dict[str, Element] = {}
        _check(root, "", unknown)
    unused = {f"<{element.tag}> has no attribute {name}": element for name, element in unknown.items()}
    for lf in root.iter("lf"):
        holders = [element.tag for element in lf.iterancestors()]
        if holders[0] in ("atomcat", "complexcat") and holders[1] not in ("entry", "result"):
            unused.setdefault("this <lf> is not at the end of the whole category", lf)
    for holder in root.iter("entry", "typechanging"):
        for fs in holder.iterfind(".//fs[@inheritsFrom]"):
            if fs.get("inheritsFrom") not in ("0", *(other.get("id") for other in holder.iter("fs"))):
                unused.setdefault(f"inheritsFrom names the undefined id {fs.get('inheritsFrom')}", fs)
    for cause, element in unused.items():
        message = f"{name_of(path)}, line {element.sourceline}: {cause}, so it has no effect"
        warnings.warn(message, RolecastWarning, stacklevel=2)
    return root


def _check(element: Element, parent: str, unknown: dict[str, Element]) -> None:
    tag = element.tag
    attributes, children = _ALLOWED.get(f"{parent}/{tag}") or _ALLOWED[tag]
    for name in element.keys():  # noqa: SIM118 (iterating an element gives its children)
        if name not in attributes and not str(name).startswith("{"):
            unknown.setdefault(str(name), element)
    for child in element:
        if child.tag not in children:
            raise xml.unsupported(child)
        _check(child, tag, unknown)


def choice(element: Element, attribute: str, values: Collection[str], default: str | None = None) -> str:
    value = element.get(attribute, default)
    if value is None or (value != default and value not in values):
        raise ElementError(f"{attribute} of <{element.tag}> must be one of {' '.join(values)}, not {value!r}", element)
    return value


def flag(element: Element, attribute: str, default: bool | None = False) -> bool:
    fallback = None if default is None else str(default).lower()
    return choice(element, attribute, ("true", "false", "1", "0"), fallback) in ("true", "1")


def count(element: Element, attribute: str, default: int) -> int:
    value = element.get(attribute, str(default)).strip()
    if not (value.isdecimal() and len(value) < 10):
        raise ElementError(f"{attribute} must be a whole number, not {value[:20]!r}", element)
    return int(value)


def only_child(element: Element) -> Element:
    if len(element) != 1:
        raise ElementError(f"<{element.tag}> must hold exactly one element, not {len(element)}", element)
    return element[0]
