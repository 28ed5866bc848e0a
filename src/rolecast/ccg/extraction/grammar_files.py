"""An extracted grammar as OpenCCG's XML."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from lxml import etree

from rolecast.categorial.bank import notation
from rolecast.categorial.bank.heads import OWN
from rolecast.categorial.bank.notation import atoms, split
from rolecast.ccg.extraction import entries
from rolecast.ccg.extraction.entries import NONE, Entry
from rolecast.ccg.extraction.semantics import RELATION_ORDER
from rolecast.ccg.lexicon import NO_SEMANTICS
from rolecast.ccg.template import DEFAULT
from rolecast.formats.xml import Element

NOBODY = "none"  # the index of an atom that stands for nothing
_MODIFIABLE = "modifiable"  # the type of every clause but one with "that", which no adjunct may precede


class Word(NamedTuple):
    form: str
    stem: str
    tag: str


def _xml(tag: str, /, *children: Element, **attributes: str) -> Element:
    element = etree.Element(tag, attributes)
    element.extend(children)
    return element


def grammar() -> Element:
    parts = [_xml(tag, file=f"{name}.xml") for tag, name in (("lexicon", "lexicon"), ("morphology", "morph"))]
    reading = _xml(
        "LF-from-XML", _xml("transform", file="convert-to-hlds.xsl"), _xml("transform", file="add-chunks.xsl")
    )
    writing = _xml("LF-to-XML", _xml("transform", file="convert-to-graph.xsl"))
    return _xml(
        "grammar",
        *parts,
        _xml("rules", file="rules.xml"),
        _xml("types", file="types.xml"),
        reading,
        writing,
        name="extracted",
    )


def types(names: Iterable[Entry]) -> Element:
    features = {feature for entry in names for _, feature in atoms(entry.category)} - {"", "em", "bem"}
    subtypes = [_xml("type", name=feature, parents=_MODIFIABLE) for feature in sorted(features)]
    return _xml("types", _xml("type", name=_MODIFIABLE), *subtypes, name="extracted")


def morph(words: Iterable[Word]) -> Element:
    return _xml("morph", *(_xml("entry", word=form, stem=stem, pos=tag) for form, stem, tag in words), name="extracted")


def lexicon(names: Mapping[Entry, str], words: Mapping[Entry, Iterable[Word]]) -> Element:
    """A closed family for each entry and part of speech."""
    licensing = _xml("licensing-features", _xml("feat", attr="form", location="target-only"))
    root = _xml("ccg-lexicon", licensing, _xml("relation-sorting", order=" ".join(RELATION_ORDER)), name="extracted")
    for entry, members in words.items():
        stems: dict[str, set[str]] = defaultdict(set)
        for word in members:
            stems[word.tag].add(word.stem)
        for tag in sorted(stems):
            family = _xml("family", name=f"{names[entry]}:{tag}", pos=tag, closed="true")
            if not entry.has_predicate:
                family.set("indexRel", entry.predications[0][1] if entry.predications else NO_SEMANTICS)
            for variant in _variants(entry):
                family.append(
                    _xml("entry", _with_meaning(_Writer(variant).whole(variant.category), entry), name=names[entry])
                )
            family.extend(_xml("member", stem=stem) for stem in sorted(stems[tag]))
            root.append(family)
    return root


def _variants(entry: Entry) -> Iterator[Entry]:
    """A verb that takes a clause takes it with "that" too. The ranker chooses."""
    yield entry
    if clause := entries.complement_clause(entry):
        yield entry._replace(category=entries.with_feature(entry.category, clause.place, "em"))


def rules(names: Mapping[Entry, str]) -> Element:
    root = _xml("rules", name="extracted")
    for direction in ("forward", "backward"):
        root.append(_xml("application", dir=direction))
        root.extend(_xml("composition", dir=direction, harmonic=harmonic) for harmonic in ("true", "false"))
    for entry, name in names.items():
        if entry.is_rule:
            writer, (result, _, argument) = _Writer(entry), split(entry.category)
            made = _with_meaning(writer.whole(result), entry)
            root.append(_xml("typechanging", _xml("arg", writer.whole(argument)), _xml("result", made), name=name))
    return root


def _with_meaning(category: Element, entry: Entry) -> Element:
    parts: dict[int, list[Element]] = defaultdict(list)
    if entry.has_predicate:
        features = (_xml("diamond", _xml("prop", name=value), mode=name) for name, value in entry.features)
        parts[OWN] += [_xml("prop", name=DEFAULT), *features]
    for head, relation, value in entry.predications:
        parts[head].append(_xml("diamond", _xml("nomvar", name=f"X{value}"), mode=relation))
    if parts:
        category.append(_xml("lf", *(_xml("satop", *said, nomvar=f"X{head}") for head, said in parts.items())))
    return category


class _Writer:
    """Writes an entry's atoms from left to right."""

    def __init__(self, entry: Entry) -> None:
        self.entry, self.written = entry, 0
        self.repeated = entry.copies * entry.width

    def whole(self, category: str) -> Element:
        target = self._atom(*atoms(category)[0])
        parts = []
        for slash, argument in notation.arguments(category):
            parts += [self._slash(slash, self.written, argument), self.whole(argument)]
        return _xml("complexcat", target, *parts) if parts else target

    def _atom(self, name: str, feature: str) -> Element:
        place, self.written = self.written, self.written + 1
        entry, structure = self.entry, _xml("fs")
        index, nominal = entry.slots[place], entry.slots[place + len(entry.slots) // 2]
        if not feature and name == "NP" and index == NONE and place >= self.repeated:
            feature = NOBODY  # or an expletive could be an imperative's subject
        if feature:
            structure.append(_xml("feat", attr="form", val=feature))
        elif place < self.repeated:
            is_adjunct = name == "S" and entry.copies == 2 and not place % entry.width
            variable = f"F{place % entry.width}" + f":{_MODIFIABLE}" * is_adjunct
            structure.append(_xml("feat", _xml("featvar", name=variable), attr="form"))
        structure.append(
            _xml(
                "feat",
                _xml("lf", _xml("nom", name=NOBODY) if index == NONE else _xml("nomvar", name=f"X{index}")),
                attr="index",
            )
        )
        if nominal != NONE:
            structure.append(_xml("feat", _xml("lf", _xml("nomvar", name=f"X{nominal}")), attr="self"))
        return _xml("atomcat", structure, type=name.lower())

    def _slash(self, direction: str, place: int, argument: str) -> Element:
        """Modes keep the chart small: a modifier only applies, unless it was seen to compose."""
        entry = self.entry
        if place < self.repeated and place % entry.width:
            return _xml("slash", dir=direction, varmodality=f"M{place % entry.width}")
        if (place < self.repeated and not entry.composes) or (argument == "N" and not entry.is_rule):
            return _xml("slash", dir=direction, mode="*")
        is_empty = not (entry.has_predicate or entry.is_rule) and direction == notation.FORWARD
        return _xml("slash", dir=direction, mode="^") if is_empty else _xml("slash", dir=direction)
