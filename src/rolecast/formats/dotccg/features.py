"""`feature { CASE<2>: nom acc; }`: the hierarchy of types, and what a value means when a word lists it."""

from typing import NamedTuple

from rolecast.formats.dotccg.cursor import Cursor, element, is_number
from rolecast.formats.dotccg.tokens import Token
from rolecast.formats.xml import Element


class Tie(NamedTuple):
    """Where a word's feature goes: into the atomic categories with an id, or under a nominal by a relation."""

    target: Token
    relation: str


class Value(NamedTuple):
    feature: str
    text: str  # what a word gets; its name, unless it was declared as `name:text`
    ties: list[Tie]


class Features:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self.values: dict[str, Value] = {}
        self.types = element("types")
        self._distributive: list[str] = []
        self._licensing: list[Element] = []

    def read_block(self) -> None:
        cursor = self._cursor
        for _ in cursor.block():
            is_distributive, feature = cursor.accept("!"), cursor.word("the name of a feature")
            self._distributive += [feature.text] if is_distributive else []
            ties = [self._read_tie(feature.text) for _ in cursor.until(">")] if cursor.accept("<") else []
            licensing = cursor.attributes()
            self.types.append(element("type", feature, name=feature.text))
            if cursor.expect(":", ";").text == ":":
                self._read_values(";", feature.text, ties, None)
            if licensing:  # after those of its values, which go first
                self._licensing.append(element("feat", feature, **{"attr": feature.text} | licensing))

    def _read_tie(self, feature: str) -> Tie:
        target = self._cursor.word("the id of a category, or a nominal")
        if is_number(target):
            return Tie(target, "")
        # Without a relation of its own, as in TENSE<E>, the relation is named after the feature.
        return Tie(target, self._cursor.word("a relation").text if self._cursor.accept(":") else feature)

    def _read_values(self, closer: str, feature: str, ties: list[Tie], parent: str | None) -> None:
        """Values such as `name`, `name:text`, `name[parents]`, `name(licensing)` and `name {subtypes}`."""
        cursor = self._cursor
        for _ in cursor.until(closer):
            name = cursor.word(f"a value of {feature} or `{closer}`")
            text = cursor.word("a value").text if cursor.accept(":") else name.text
            parents = [cursor.word("a parent type").text for _ in cursor.until("]")] if cursor.accept("[") else []
            parents = [*parents, parent] if parent else parents or ["top" if feature == name.text else feature]
            self.types.append(element("type", name, name=name.text, parents=" ".join(parents)))
            if licensing := cursor.attributes():
                self._licensing.append(element("feat", name, **{"attr": feature, "val": text} | licensing))
            earlier = self.values.setdefault(name.text, Value(feature, text, ties))
            if earlier.feature != feature:
                cursor.warn(f"{name.text} is already a value of {earlier.feature}, which it means on its own", name)
            if cursor.accept("{"):
                with cursor.nested():
                    self._read_values("}", feature, ties, name.text)

    def lexicon_xml(self) -> list[Element]:
        distributive = element("distributive-features", attrs=" ".join(self._distributive))
        return [distributive, element("licensing-features", None, self._licensing)]

    def macros_xml(self) -> list[Element]:
        """OpenCCG's XML calls the features that a word lists its macros."""
        return [
            element("macro", None, [_tie_xml(tie, value) for tie in value.ties], name=f"@{name}")
            for name, value in self.values.items()
        ]


def _tie_xml(tie: Tie, value: Value) -> Element:
    place = tie.target
    if not tie.relation:
        return element("fs", place, id=place.text, attr=value.feature, val=value.text)
    diamond = element("diamond", place, [element("prop", place, name=value.text)], mode=tie.relation)
    return element("lf", place, [element("satop", place, [diamond], nomvar=place.text)])
