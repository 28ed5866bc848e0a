"""The cells of a table of events, typed as people type them, as nodes of a logical form."""

import re
from collections.abc import Mapping

from rolecast.core.form import Node
from rolecast.english import spelling
from rolecast.english.determiners import DETERMINERS, NUMBERS, PLURAL_MODIFIERS
from rolecast.english.prepositions import PREPOSITIONS
from rolecast.english.pronouns import INDEFINITE_PRONOUNS, PRONOUN_LEMMAS, PRONOUNS, WH_WORDS
from rolecast.english.times import DAYS, MONTHS
from rolecast.english.verb_classes import USUALLY_PAST
from rolecast.realizer.word_facts import Lexicon

_ARTICLES = {"the": "def", "a": "indef", "an": "indef"}
_LONG_PREPOSITIONS = re.compile(
    r"(?:(?:next|close|prior) to|(?:out|ahead|because|in front|on top) of|away from) ", re.I
)
_DETERMINED = DETERMINERS | NUMBERS | PLURAL_MODIFIERS | INDEFINITE_PRONOUNS
_DETERMINED |= WH_WORDS | {*PRONOUN_LEMMAS, "one", "all", "most", "much", "nobody", "none"}
_DETERMINED |= {forms[case] for forms in PRONOUNS.values() for case in (3, 4)}
_BARE_TIMES = set("yesterday today tomorrow tonight last next this that every each all one".split())
_BARE_PLACES = set("here there outside inside upstairs downstairs abroad outdoors indoors nearby".split())
_AT_TIMES = {"noon", "midnight", "midday", "night", "dawn", "dusk", "sunrise", "sunset", "breakfast", "lunch", "dinner"}
_AT_TIMES |= {"lunchtime", "bedtime", "christmas", "easter"}
_IN_TIMES = {"morning", "afternoon", "evening", "spring", "summer", "autumn", "fall", "winter", "century"}
_CLOCK = re.compile(r"\d\d?([:.]\d\d)? ?([ap]\.?m\.?)?|.*o'clock", re.I)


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
        own, cell = split_preposition(cell)
        features = {"prep": own or preposition} if own or preposition else {}
        if len(cell) > 2 and cell[0] in '"“' and cell[-1] in '"”':
            return self.add(cell[1:-1], features, quoted=True)
        left, joined, right = cell.partition(" and ")
        if joined and " and " not in right and (" " not in left or left.split()[0].lower() in _ARTICLES) and not own:
            return self.add(
                "and", features, ("op1", self.phrase(left, "", article)), ("op2", self.phrase(right, "", article))
            )
        words = cell.split()
        first = words[0].lower()
        if first in _ARTICLES and len(words) > 1:
            features["det"], words = _ARTICLES[first], words[1:]
        elif first in _DETERMINED and (not words[0].isupper() or first == "i"):
            words[0] = first
        elif article and not own and words[-1][0].islower() and not re.search(r"^\d+ |['’]s? ", cell):
            features["det"] = "def"
        cut = next(
            (i for i, word in enumerate(words[:-1]) if i and word in (*PREPOSITIONS, "who", "that", "which")),
            len(words),
        )
        if cut == len(words):
            return self.add(" ".join(words), features)
        tail = self.add(" ".join(words[cut + 1 :]), {"prep": words[cut]}, quoted=True)
        return self.add(" ".join(words[:cut]), features, ("mod", tail))

    def instrument(self, cell: str) -> str:
        return self.phrase(cell, "with")

    def manner(self, cell: str) -> str:
        tag = self.lexicon.tag(cell, in_clause=True)
        if split_preposition(cell)[0] or tag.startswith("NN"):
            return self.phrase(cell, "with", article=False)
        return self.add(spelling.adverb(cell) if tag == "JJ" and not cell.endswith("ly") else cell, {})

    def location(self, cell: str) -> str:
        if cell.lower() in _BARE_PLACES or cell.lower().endswith("where"):
            return self.add(cell.lower(), {})
        preposition, _, article = self.lexicon.places.get(cell.split()[-1], "in the").partition(" ")
        return self.phrase(cell, preposition, bool(article) or " " in cell)

    def time(self, cell: str) -> str:
        words = cell.lower().split()
        if split_preposition(cell)[0]:
            return self.phrase(cell)
        if (
            words[0] in _BARE_TIMES
            or words[-1] in ("ago", "when")
            or self.lexicon.tag(words[-1], in_clause=True) == "RB"
        ):
            if len(words) == 2 and words[0] in _BARE_TIMES - {"yesterday", "tomorrow"}:
                return self.add(cell.split()[1], {}, ("mod", self.add(words[0], {})))
            return self.add(" ".join(words[:1] + cell.split()[1:]), {})
        named = " ".join(word.title() if word.lower() in DAYS | MONTHS else word for word in cell.split())
        if words[0] in DAYS or "weekend" in words or (MONTHS & set(words) and re.search(r"\b\d\d?(\D|$)", cell)):
            return self.phrase(named, "on", article=words[0] not in DAYS)
        if words[-1] in _AT_TIMES or _CLOCK.fullmatch(cell):
            return self.phrase(cell, "at", article=False)
        return self.phrase(named, "in" if words[-1] in _IN_TIMES or not named[0].islower() else "during")

    def verb(self, cell: str) -> tuple[str, str]:
        """The lemma, and the tense if the verb was typed in the past."""
        verb, _, rest = (cell.lower() if cell.istitle() or cell.isupper() else cell).removeprefix("to ").partition(" ")
        lemma, tense = verb, ""
        if verb in ("is", "are", "am", "was", "were"):
            lemma, tense = "be", "past" if verb[0] == "w" else ""
        elif not cell.lower().startswith("to ") and (verb not in self.lexicon.verbs or verb in USUALLY_PAST):
            found = ((self.lexicon.lemma(verb, tag), tag) for tag in ("VBD", "VBZ", "VBN", "VBG"))
            lemma, tense = next(((word, "past" * (tag == "VBD")) for word, tag in found if word), (verb, ""))
        return f"{lemma} {rest}".strip(), tense


def split_preposition(cell: str) -> tuple[str, str]:
    """The preposition that a cell opens with, or "", and the rest."""
    long = _LONG_PREPOSITIONS.match(cell)
    first, _, rest = cell.partition(" ")
    if long:
        return long.group().strip().lower(), cell[long.end() :]
    return (first.lower(), rest) if rest and first.lower() in PREPOSITIONS else ("", cell)
