"""What the realizer knows about single words: their class, irregular forms, pronoun and usual preposition."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rolecast.core.errors import InputError
from rolecast.english import plurals, spelling, usual
from rolecast.english.affixes import SUFFIX_TAGS
from rolecast.english.determiners import PLURAL_WORDS
from rolecast.english.noun_classes import noun_classes
from rolecast.english.pronouns import FEMALE, MALE

INFLECTIONS = {
    "plural": "NNS",
    "present": "VBZ",
    "past": "VBD",
    "participle": "VBN",
    "gerund": "VBG",
    "comparative": "JJR",
    "superlative": "JJS",
}
_CHOICES = {"article": ("a", "an"), "pronoun": ("he", "she", "it", "they")}
ENTRY_FIELDS = (*INFLECTIONS, *_CHOICES)
_NUMERAL = re.compile(r"[-+.]?\d[\d,.:/-]*")
_BY_SEX = dict.fromkeys(MALE, "he") | dict.fromkeys(FEMALE, "she")
_DOER = re.compile(r"(?:[eo]r|ist|ian|ant|(?<!m)ent|man|ee|ess|ot)$")  # tells a pilot from a team
_VERB_PREFIX = re.compile(r"(re|un|over|under|out|mis|pre|co)(.{3,})")


@dataclass(frozen=True)
class Lexicon:
    tags: Mapping[str, str]  # an uninflected word's tag inside a noun phrase, then in a clause if that differs
    verbs: frozenset[str]
    forms: Mapping[str, Mapping[str, str]]  # by tag, then lemma: whatever `spelling.regular` gets wrong
    pronouns: Mapping[str, str]  # he, she, it; or they, for a person of either sex
    places: Mapping[str, str]  # how a noun is made a location, if not by "in the"
    articles: Mapping[str, str] = field(default_factory=dict)
    chosen: frozenset[str] = frozenset()  # the words that have an entry of the user's

    def with_entries(self, entries: Mapping[str, Mapping[str, str]]) -> "Lexicon":
        """A copy with a user's entries, such as {"wug": {"plural": "wuggen"}}."""
        forms = {tag: dict(self.forms.get(tag, {})) for tag in INFLECTIONS.values()}
        chosen = {"pronoun": dict(self.pronouns), "article": dict(self.articles)}
        verbs = set(self.verbs)
        for lemma, entry in entries.items():
            for name, value in entry.items():
                check_entry(name, value)
                (chosen[name] if name in chosen else forms[INFLECTIONS[name]])[lemma] = value
            if "past" in entry:
                verbs.add(lemma)
                forms["VBN"][lemma] = entry.get("participle", self.forms["VBN"].get(lemma, entry["past"]))
        return replace(
            self,
            verbs=frozenset(verbs),
            forms=forms,
            pronouns=chosen["pronoun"],
            articles=chosen["article"],
            chosen=frozenset(entries),
        )

    def tag(self, word: str, in_clause: bool = False) -> str:
        """The likeliest tag of a word that is not used as a verb."""
        if known := self.tags.get(word):
            return known.split()[-1 if in_clause else 0]
        if _NUMERAL.fullmatch(word):
            return "CD"
        if not any(map(str.isalnum, word)):
            return "SYM"
        if word[0].isupper():
            return "NNP"
        if " " in word:
            return self.tag(word.rpartition(" ")[2], in_clause)
        return next((tag for suffix, tag in SUFFIX_TAGS if word.endswith(suffix)), "JJ" if "-" in word else "NN")

    def inflect(self, lemma: str, tag: str) -> str:
        if tag in ("VB", "VBP"):
            return lemma
        irregular = self.forms.get(tag, {})
        if lemma in irregular:
            return irregular[lemma]
        if tag == "NNS":
            return self._plural(lemma)
        stem, joint, last = lemma.rpartition(" " if " " in lemma else "-")
        if stem and last:
            return stem + joint + self.inflect(last, tag)
        prefixed = _VERB_PREFIX.fullmatch(lemma) if tag[0] == "V" and lemma not in self.verbs else None
        if prefixed and prefixed[2] in self.verbs:
            return prefixed[1] + self.inflect(prefixed[2], tag)
        return spelling.regular(lemma, tag)

    def _plural(self, noun: str) -> str:
        before, head, after = plurals.around_head(noun)
        if (before or after) and head:
            return before + self.inflect(head, "NNS") + after
        if (self.is_plural(noun) and not usual.ABSTRACT.fullmatch(noun)) or (
            noun not in self.tags and re.search("[^siu]s$", noun)
        ):
            return noun
        if (
            noun.istitle() and noun.lower() in self.tags and self.pronouns.get(noun, "it") == "it"
        ):  # a common noun with a capital
            return self.inflect(noun.lower(), "NNS").capitalize()
        return (noun.islower() and plurals.of_compound(noun)) or spelling.regular(noun, "NNS")

    def grade(self, lemma: str, tag: str) -> str | None:
        """The comparative (JJR) or superlative (JJS), or None for a word that takes *more* and *most*."""
        short = len(re.findall("[aeiouy]+", lemma.removesuffix("e"))) == 1 and not lemma.endswith("ed")
        return self.forms[tag].get(lemma) or (spelling.regular(lemma, tag) if short else None)

    @cached_property
    def _lemmas(self) -> dict[tuple[str, str], str]:
        return {(form, tag): lemma for tag, forms in self.forms.items() for lemma, form in forms.items()}

    def lemma(self, form: str, tag: str) -> str | None:
        """The known noun or verb that has this form, if it is another word."""
        known = self.tags if tag == "NNS" else self.verbs
        stems = [form[:-cut] + end for cut in (1, 2, 3, 4) for end in ("e", "", "y")]
        for stem in [self._lemmas.get((form, tag)), *stems]:
            if (
                stem
                and stem != form
                and stem in known
                and form == self.forms[tag].get(stem, spelling.regular(stem, tag))
            ):
                return stem
        return None

    def is_plural(self, word: str) -> bool:
        """Whether a noun is plural as it stands, like *scissors* or a typed *apples*."""
        word = plurals.around_head(word)[1]
        if word in self.tags or word in PLURAL_WORDS:
            return self.tags.get(word) == "NNS" or word in PLURAL_WORDS
        return word[:1].islower() and bool(self.lemma(word, "NNS") or re.search(r"[^aiosu']s$", word))

    def is_plural_name(self, name: str, has_article: bool) -> bool:
        """*The Beatles* and *Italians* are plural; *James*, *Bill Gates* and *the United States* are not."""
        before, head, _ = plurals.around_head(name)
        if re.fullmatch("[A-Z]{2,}s", head) or (has_article and head in plurals.PEOPLES):  # "MPs", "the French"
            return True
        if not head.istitle() or head in self.pronouns or head.lower() in plurals.SINGULAR_NAMES:
            return head in self.pronouns and has_article and self.lemma(head.lower(), "NNS") is not None
        lower = head.lower()
        if has_article:
            return self.is_plural(lower) or (lower not in self.tags and bool(re.search("[^isu']s$", lower)))
        return not before and (lower in PLURAL_WORDS or bool(self.lemma(lower, "NNS")) or lower.endswith("ans"))

    def pronoun(self, words: Sequence[str]) -> str | None:
        """For a noun or the parts of a name: he, she, it, or they for a person of either sex; None if unknown."""
        parts = [part for word in words for part in word.split()]
        named = parts[0][0].isupper()
        found = [self.pronouns.get(part) or _BY_SEX.get(part.lower()) for part in (parts if named else parts[-1:])]
        whole = self.pronouns.get(" ".join(parts))
        known = whole or ("it" if found[-1] == "it" else next(filter(None, found), None))
        classes = noun_classes().get(parts[-1], []) if not named and parts[-1] not in self.chosen else []
        if "animal" in classes and "person" not in classes and known == "they":  # stories have "the cat who"
            return "it"
        return known or ("they" if classes == ["person"] and _DOER.search(parts[-1]) else None)

    def article(self, word: str) -> str:
        return self.articles.get(word) or spelling.article(word)


def check_entry(name: str, value: object, source: object = None, line: int | None = None) -> None:
    if name not in ENTRY_FIELDS:
        raise InputError(f"unknown lexicon field {name!r}; use {', '.join(ENTRY_FIELDS)}", source, line)
    if not isinstance(value, str) or not value.strip() or value not in _CHOICES.get(name, (value,)):
        raise InputError(f"{name} must be {' or '.join(_CHOICES.get(name, ['a word']))}, not {value!r}", source, line)
