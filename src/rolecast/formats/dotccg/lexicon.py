"""`word` and `family` statements. Each may name the other, in any order, so they are joined at the end."""

from collections import defaultdict
from dataclasses import dataclass

from rolecast.formats.dotccg.categories import read_category_and_meaning
from rolecast.formats.dotccg.cursor import Cursor, element
from rolecast.formats.dotccg.features import Features
from rolecast.formats.dotccg.tokens import Token
from rolecast.formats.xml import Element


@dataclass
class Word:
    stem: Token
    families: list[Token]  # or parts of speech
    predicate: str | None
    attributes: dict[str, str]
    forms: list[tuple[Token, list[Token]]]  # each with its features


@dataclass
class Family:
    name: Token
    attributes: dict[str, str]
    entries: list[Element]
    members: list[tuple[Token, str | None]]  # stems, each with any predicate of its own


class Lexicon:
    def __init__(self, cursor: Cursor, features: Features) -> None:
        self._cursor, self._features = cursor, features
        self._words: list[Word] = []
        self._families: list[Family] = []

    def read_word(self) -> None:
        """`stem:Families(attributes): features;` or `stem:Families(attributes) { form: features; ... }`"""
        cursor = self._cursor
        stem = cursor.word("the word's stem")
        families = cursor.words() if cursor.accept(":") else []
        attributes = cursor.attributes("class")
        if cursor.peek().means("{"):
            forms = [self._read_form(stem if cursor.accept("*") else cursor.word("a form")) for _ in cursor.block()]
        else:
            forms = [self._read_form(stem)]
        self._words.append(Word(stem, families, attributes.pop("pred", None), attributes, forms))

    def _read_form(self, form: Token) -> tuple[Token, list[Token]]:
        if self._cursor.expect(":", ";").text == ";":
            return form, []
        features = self._cursor.words()
        self._cursor.expect(";")
        return form, features

    def read_family(self) -> None:
        """`Name(part of speech, attributes) { entry Name(attributes): category: meaning; member: stems; }`"""
        cursor = self._cursor
        name = cursor.word("the family's name")
        family = Family(
            name, {"name": name.text, "pos": name.text, "closed": "true"} | cursor.attributes("pos"), [], []
        )
        unnamed = 0
        for _ in cursor.block():
            if (keyword := cursor.expect("entry", "member", "}")).text == "member":
                cursor.expect(":")
                family.members += [self._read_member() for _ in cursor.until(";")]
                continue
            attributes = ({"name": cursor.take().text} if cursor.peek().is_word else {}) | cursor.attributes()
            unnamed += "name" not in attributes
            cursor.expect(":")
            category = read_category_and_meaning(cursor, self._features)
            relation = category.find("lf/satop/diamond")
            if relation is not None and category.find("lf/satop/prop") is None and "indexRel" not in family.attributes:
                attributes.setdefault("indexRel", relation.get("mode", ""))  # or the realizer could never find it
            family.entries.append(element("entry", keyword, [category], **{"name": f"Entry-{unnamed}"} | attributes))
        self._families.append(family)

    def _read_member(self) -> tuple[Token, str | None]:
        return self._cursor.word("a stem or `;`"), self._cursor.attributes("pred").get("pred")

    def families_xml(self) -> Element:
        predicates = {word.stem.text: word.predicate for word in self._words if word.predicate}
        claimed: dict[str, dict[str, Word]] = defaultdict(dict)  # the words that name each family, by stem
        for word in sorted(self._words, key=lambda word: bool(word.predicate)):
            for name in word.families:
                claimed[name.text][word.stem.text] = word
        root = element("ccg-lexicon")
        for family in self._families:
            listed = {stem.text for stem, _ in family.members}
            claims = [
                (word.stem, word.predicate) for stem, word in claimed[family.name.text].items() if stem not in listed
            ]
            members = [
                element("member", stem, stem=stem.text, pred=predicate or predicates.get(stem.text, stem.text))
                for stem, predicate in family.members + claims
            ]
            root.append(element("family", family.name, family.entries + members, **family.attributes))
        return root

    def morph_xml(self) -> Element:
        """An entry for each form in each of its parts of speech."""
        tags: dict[str, list[str]] = defaultdict(list)  # the parts of speech that a name after a stem stands for
        tags_as_member: dict[str, list[str]] = defaultdict(list)
        for family in self._families:
            tags[family.name.text].append(family.attributes["pos"])
            for stem, _ in family.members:
                tags_as_member[stem.text].append(family.attributes["pos"])
        tags = {family.attributes["pos"]: [family.attributes["pos"]] for family in self._families} | tags
        families_of_stem: dict[str, dict[str, None]] = defaultdict(dict)
        for word in self._words:
            for name in word.families:
                if name.text not in tags:
                    cause = f"the word {word.stem.text} names {name.text}, which is no family or part of speech"
                    raise self._cursor.error(cause + "; is a `;` missing?" * name.means("word", "family"), name)
                families_of_stem[word.stem.text][name.text] = None

        root = element("morph", None, self._features.macros_xml())
        for word in self._words:
            names = [name.text for name in word.families] or families_of_stem[word.stem.text]
            word_tags = dict.fromkeys([tag for name in names for tag in tags[name]] + tags_as_member[word.stem.text])
            for form, features in word.forms:
                shared = {"word": form.text, "stem": word.stem.text, "macros": self._macros(form, features)}
                root.extend(element("entry", form, **shared | {"pos": tag} | word.attributes) for tag in word_tags)
        return root

    def _macros(self, form: Token, features: list[Token]) -> str:
        for feature in features:
            if (value := self._features.values.get(feature.text)) is None:
                raise self._cursor.error(
                    f"the word {form.text} has {feature.text}, which is no feature's value", feature
                )
            if not value.ties:
                cause = f"{feature.text} has no effect on a word, as its feature lacks an id such as {value.feature}<2>"
                self._cursor.warn(cause, feature)
        return " ".join(f"@{feature.text}" for feature in features)
