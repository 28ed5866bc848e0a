"""The cells of a table of events, typed as people type them, as nodes of a logical form."""

import re
from collections.abc import Mapping

from rolecast.core.form import Node
from rolecast.english import spelling
from rolecast.english.determiners import ARTICLES, DETERMINERS, NUMBERS, PLURAL_MODIFIERS
from rolecast.english.prepositions import BARE_PLACES, LONG_PREPOSITIONS, PREPOSITIONS
from rolecast.english.pronouns import INDEFINITE_PRONOUNS, PRONOUN_LEMMAS, PRONOUNS, RELATIVE_PRONOUNS, WH_WORDS
from rolecast.english.times import AT_TIMES, BARE_TIMES, DAYS, IN_TIMES, MONTHS
from rolecast.realizer.locales import ISO_DATE
from rolecast.realizer.word_facts import Lexicon

_LONG_PREPOSITION = re.compile(f"(?:{'|'.join(sorted(LONG_PREPOSITIONS))}) ", re.I)
_DETERMINED = DETERMINERS | NUMBERS | PLURAL_MODIFIERS | INDEFINITE_PRONOUNS
_DETERMINED |= WH_WORDS | {*PRONOUN_LEMMAS, "one", "all", "half", "most", "much", "nobody", "none"}
_DETERMINED |= {forms[case] for forms in PRONOUNS.values() for case in (3, 4)}
_AFTER_A_NOUN = PREPOSITIONS | RELATIVE_PRONOUNS
_COUNTED_OR_OWNED = re.compile(r"^[-+$£€]?\d[\d,./]*[ %]|^[$£€]\d|['’]s? ")
_CLOCK = re.compile(r"\d\d?([:.]\d\d)? ?([ap]\.?m\.?)?|.*o'clock", re.I)
_LIST = re.compile(r",? and |, ")


class Builder:
    """Gathers the nodes of one row. The methods named for a role give the variable of the cell's phrase."""

    def __init__(self, lexicon: Lexicon, line: int | None) -> None:
        self.lexicon, self.line = lexicon, line
        self.nodes: dict[str, Node] = {}

    def add(self, word: str, features: Mapping[str, str], *edges: tuple[str, str], quoted: bool = False) -> str:
        variable = f"x{len(self.nodes)}"
        self.nodes[variable] = Node(word, tuple(features.items()), edges, quoted or "_" in word, self.line)
        return variable

    def phrase(self, cell: str, preposition: str = "", article: bool = True) -> str:
        """A noun phrase. A preposition or determiner in the cell takes the place of the default."""
        if cell.isalpha() and cell.islower() and cell not in _DETERMINED:  # one bare noun, as most cells are
            return self.add(cell, ({"prep": preposition} if preposition else {}) | ({"det": "def"} if article else {}))
        typed_preposition, cell = split_preposition(cell)
        features = {"prep": typed_preposition or preposition} if typed_preposition or preposition else {}
        if len(cell) > 2 and cell[0] in '"“' and cell[-1] in '"”':
            return self.add(cell[1:-1], features, quoted=True)
        if " and " in cell and not typed_preposition and (members := self._members(cell)):
            serial = {"serial": "+" if ", and " in cell else "-"} if len(members) > 2 else {}
            article &= members[0].split()[0].lower() not in _DETERMINED or " " not in members[0]  # "my cat and dog"
            edges = [(f"op{n}", self.phrase(member, "", article)) for n, member in enumerate(members, 1)]
            return self.add("and", features | serial, *edges)
        words = cell.split()
        first = words[0].lower()
        if first in ARTICLES and len(words) > 1:
            features["det"], words = ARTICLES[first], words[1:]
        elif first.partition("-")[0] in _DETERMINED and self._is_determiner(words):
            words[0] = first
        elif article and not typed_preposition and words[-1][0].islower() and not _COUNTED_OR_OWNED.search(cell):
            features["det"] = "def"
        cut = next((i for i in range(1, len(words) - 1) if words[i] in _AFTER_A_NOUN), len(words))
        if cut == len(words):
            return self.add(" ".join(words), features)
        tail = self.add(" ".join(words[cut + 1 :]), {"prep": words[cut]}, quoted=True)
        return self.add(" ".join(words[:cut]), features, ("mod", tail))

    def _is_determiner(self, words: list[str]) -> bool:
        """*Twenty-one* is one, but not *US* or *one-way*."""
        first = words[0].lower()
        if "-" in first:
            return first.partition("-")[0] in NUMBERS and first.rpartition("-")[2] in NUMBERS | {"one"}
        return not words[0].isupper() or first == "i"

    def _members(self, cell: str) -> list[str]:
        """The phrases of a list; none for "black and white cat" or "owner of the cat and dog"."""
        members = _LIST.split(cell)
        if not all(members) or cell.count(" and ") > 1 or ", " in cell.rpartition(" and ")[2]:
            return []
        *earlier, last = (member.split() for member in members)
        if any(self.lexicon.tag(words[-1]) == "JJ" for words in earlier) and len(last) > 1:
            return []
        opens_phrase = last[0].lower() in _DETERMINED or last[0] in ARTICLES or last[0][0].isupper()
        plain = all(_AFTER_A_NOUN.isdisjoint(words[1:]) for words in earlier)
        return members if plain or opens_phrase else []

    def instrument(self, cell: str) -> str:
        return self.phrase(cell, "with")

    def manner(self, cell: str) -> str:
        tag = self.lexicon.tag(cell, in_clause=True)
        if split_preposition(cell)[0] or tag.startswith("NN"):
            return self.phrase(cell, "with", article=False)
        return self.add(spelling.adverb(cell) if tag == "JJ" and not cell.endswith("ly") else cell, {})

    def location(self, cell: str) -> str:
        if cell.lower() in BARE_PLACES or cell.lower().endswith("where"):
            return self.add(cell.lower(), {})
        preposition, _, article = self.lexicon.places.get(cell.split()[-1], "in the").partition(" ")
        return self.phrase(cell, preposition, bool(article) or " " in cell)

    def time(self, cell: str) -> str:
        words = cell.lower().split()
        if split_preposition(cell)[0] or ISO_DATE.fullmatch(cell):
            return self.phrase(cell, "on", article=False)
        if (
            words[0] in BARE_TIMES
            or words[-1] in ("ago", "when")
            or self.lexicon.tag(words[-1], in_clause=True) == "RB"
        ):
            if len(words) == 2 and words[0] in BARE_TIMES - {"yesterday", "tomorrow"}:
                return self.add(cell.split()[1], {}, ("mod", self.add(words[0], {})))
            return self.add(" ".join(words[:1] + cell.split()[1:]), {})
        named = " ".join(word.title() if word.lower() in DAYS | MONTHS else word for word in cell.split())
        if words[0] in DAYS or "weekend" in words or (MONTHS & set(words) and re.search(r"\b\d\d?(\D|$)", cell)):
            return self.phrase(named, "on", article=words[0] not in DAYS)
        if words[-1] in AT_TIMES or _CLOCK.fullmatch(cell):
            return self.phrase(cell, "at", article=False)
        return self.phrase(named, "in" if words[-1] in IN_TIMES or not named[0].islower() else "during")

    def in_usual_case(self, cell: str) -> str:
        """For a row whose cells all have capitals: *CHEF* and *Chef* are *chef*, but not *Bill*."""
        words = []
        for word in cell.split():
            lower = word.lower()
            if word.title() in self.lexicon.pronouns and lower not in ARTICLES:
                word = word.title()
            elif word != "I" and (lower in self.lexicon.tags or lower in ARTICLES or self.lexicon.lemma(lower, "NNS")):
                word = lower
            words.append(word)
        return " ".join(words)


def split_preposition(cell: str) -> tuple[str, str]:
    """The preposition that a cell opens with, or "", and the rest."""
    if " " not in cell:
        return "", cell
    long = _LONG_PREPOSITION.match(cell)
    first, _, rest = cell.partition(" ")
    if long:
        return long.group().strip().lower(), cell[long.end() :]
    return (first.lower(), rest) if rest and first.lower() in PREPOSITIONS else ("", cell)
