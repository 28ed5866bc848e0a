"""Categories and their logical forms as a grammar's XML gives them, before a word fills them in."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rolecast.categorial.category import BACKWARD, EITHER, FORWARD, MODES, Arg, Dollar, SetArg, Shape, Slash
from rolecast.ccg.schema import choice, count, only_child
from rolecast.formats.xml import Element, ElementError, required, unsupported

DEFAULT = "[*DEFAULT*]"
MAX_ATOMS = 40
MAX_SET = 6
MAX_DOLLARS = 20  # in one stack of arguments


class Symbol(NamedTuple):
    kind: str  # "val" or "prop" for a constant; else "featvar", "var", "nomvar" or "nom"
    name: str
    sort: str = ""


@dataclass
class Structure:
    """An <fs>."""

    type: str = ""
    id: int = 0  # 0 is the same as none: a macro can name it, but it coindexes nothing and passes nothing on
    inherits: int = 0
    features: dict[str, Symbol] = field(default_factory=dict)


Predication = tuple[Symbol, str | None, Symbol]  # @nominal(<relation>value), or @nominal(predicate)


def _symbol(kind: str, name: str) -> Symbol:
    return Symbol(kind, name) if kind == "prop" else Symbol(kind, *name.split(":", 1))


def _term(element: Element) -> Symbol:
    return _symbol(element.tag, required(element, "name"))


def read_structure(fs: Element, type: str = "") -> Structure:
    structure = Structure(type, count(fs, "id", 0), count(fs, "inheritsFrom", 0))
    if fs.get("attr"):
        structure.features[required(fs, "attr")] = Symbol("val", required(fs, "val"))
    for feat in fs:
        if len(feat):
            value = only_child(feat)
            symbol = _term(only_child(value) if value.tag == "lf" else value)
        else:
            symbol = Symbol("val", required(feat, "val"))
        structure.features[required(feat, "attr")] = symbol
    return structure


def flatten(parts: Element | list[Element], nominal: Symbol | None = None) -> list[Predication]:
    """The elementary predications of an <lf>."""
    found: list[Predication] = []
    for part in parts:
        if part.tag == "satop":
            kind = "nom" if part.get("nom") else "nomvar"
            found += flatten(part, _symbol(kind, required(part, kind)))
        elif part.tag == "op":
            if part.get("name") != "conj":
                raise ElementError(f"the operator {part.get('name')!r} is not supported in a grammar", part)
            found += flatten(part, nominal)
        elif nominal and part.tag == "prop":
            found.append((nominal, None, _term(part)))
        elif nominal and part.tag == "diamond":
            if not len(part) or part[0].tag not in ("prop", "var", "nom", "nomvar"):
                raise ElementError("<diamond> must begin with <prop>, <var>, <nom> or <nomvar>", part)
            value = _term(part[0])
            found.append((nominal, required(part, "mode"), value))
            found += flatten(list(part)[1:], value if value.kind.startswith("nom") else None)
        else:
            raise unsupported(part)
    return found


class Template:
    """Reads categories into one numbering of feature structures, dollars and mode variables."""

    def __init__(self) -> None:
        self.shape = Shape("", 0)
        self.structures: list[Structure] = []
        self.predications: list[Predication] = []
        self._numbers: dict[tuple[str, str], int] = {}

    def atom(self, structure: Structure) -> Shape:
        self.structures.append(structure)
        return Shape(structure.type, len(self.structures) - 1)

    def read(self, element: Element, meaningful: bool = False) -> Shape:
        parts = [part for part in element if part.tag != "lf"]
        for lf in element.iterchildren("lf") if meaningful else ():
            self.predications += flatten(lf)
        if element.tag == "atomcat":
            if len(parts) > 1 or len(self.structures) >= MAX_ATOMS:
                cause = "<atomcat> has more than one <fs>" if parts[1:] else f"more atoms than the limit of {MAX_ATOMS}"
                raise ElementError(cause, element)
            type = required(element, "type")
            return self.atom(read_structure(parts[0], type) if parts else Structure(type))
        if not parts or parts[0].tag not in ("atomcat", "complexcat"):
            raise ElementError("<complexcat> must begin with its result category", element)
        result = self.read(parts[0])
        return result._replace(stack=(*result.stack, *self._arguments(parts[1:])))

    def _number(self, kind: str, name: str) -> int:
        return self._numbers.setdefault((kind, name), len(self._numbers))

    def _slash(self, element: Element) -> Slash:
        variable = element.get("varmodality")
        mode = self._number("mode", variable) if variable else choice(element, "mode", MODES, ".")
        direction = choice(element, "dir", (FORWARD, BACKWARD, EITHER), EITHER)
        return Slash(direction, mode, choice(element, "ability", ("active", "inert"), ""))

    def _arguments(self, parts: list[Element]) -> list[Arg | Dollar | SetArg]:
        stack: list[Arg | Dollar | SetArg] = []
        slash = None
        for part in parts:
            if part.tag == "slash" and slash is None:
                slash = self._slash(part)
                continue
            if part.tag == "dollar":
                stack.append(Dollar(slash or Slash(), self._number("dollar", part.get("name", ""))))
            elif part.tag == "setarg" and slash is None:
                inner = [arg for arg in self._arguments(list(part)) if isinstance(arg, Arg)]
                if len(inner) > MAX_SET:
                    raise ElementError(f"<setarg> has more arguments than the limit of {MAX_SET}", part)
                stack += [SetArg(tuple(inner))] if len(inner) > 1 else inner
            elif part.tag in ("atomcat", "complexcat") and slash:
                stack.append(Arg(slash, self.read(part)))
            else:
                raise ElementError(f"<{part.tag}> is out of place: each argument is one slash and a category", part)
            slash = None
        if slash:
            raise ElementError("a slash has no category after it", parts[-1])
        if sum(isinstance(arg, Dollar) for arg in stack) > MAX_DOLLARS:
            raise ElementError(f"one category has more dollars than the limit of {MAX_DOLLARS}", parts[0])
        return stack


def read_entry(entry: Element) -> Template:
    template = Template()
    template.shape = template.read(only_child(entry), True)
    return template


def _with_argument(result: Shape, argument: Shape) -> Shape:
    return result._replace(stack=(*result.stack, Arg(Slash(), argument)))


def read_type_changing(rule: Element) -> Template:
    """As a functor from the rule's argument to its result."""
    template = Template()
    argument, result = rule.find("arg"), rule.find("result")
    if argument is None or result is None:
        raise ElementError("<typechanging> needs <arg> and <result>", rule)
    template.shape = _with_argument(template.read(only_child(result), True), template.read(only_child(argument)))
    return template


def read_type_raising(rule: Element, forward: bool, dollar: bool, distributive: list[str]) -> Template:
    """X => T$/(T$\\X), with both slashes of one mode."""
    template = Template()

    def side(tag: str, default: str) -> Shape:
        holder = rule.find(tag)
        shape = template.atom(Structure(default)) if holder is None else template.read(only_child(holder))
        for name in distributive:
            template.structures[shape.node].features.setdefault(name, Symbol("featvar", f" {name}"))
        return shape

    argument, result = side("arg", "np"), side("result", "s")
    fresh = len(template._numbers)
    result = result._replace(stack=result.stack + (Dollar(Slash(), fresh),) * dollar)
    outer, inner = (Slash(way, fresh, "active") for way in ((FORWARD, BACKWARD) if forward else (BACKWARD, FORWARD)))
    seeker = result._replace(stack=(*result.stack, Arg(inner, argument)))
    template.shape = _with_argument(result._replace(stack=(*result.stack, Arg(outer, seeker))), argument)
    return template
