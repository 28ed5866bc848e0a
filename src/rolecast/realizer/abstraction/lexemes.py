"""A lexeme: one word of a parsed sentence, or several that count as one, with its dependents."""

from dataclasses import dataclass, field

from rolecast.core.sentence import Token

SUBJECTS = ("nsubj", "nsubj:pass", "csubj", "csubj:pass", "nsubj:outer", "csubj:outer")

Enclosure = tuple[str, str, int, int]  # a feature, its value, and the opening and closing marks' places


@dataclass(eq=False, slots=True)
class Lexeme:
    token: Token
    index: int
    start: int
    stop: int
    lemma: str
    tag: str
    relation: str
    children: list["Lexeme"] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)  # of a name
    enclosed: list[Enclosure] = field(default_factory=list)

    def find(self, *relations: str) -> list["Lexeme"]:
        return [child for child in self.children if child.relation in relations]

    def take(self, *relations: str) -> list["Lexeme"]:
        found = self.find(*relations)
        self.children = [child for child in self.children if child.relation not in relations]
        return found

    def descendants(self) -> list["Lexeme"]:
        found = [self]
        for lexeme in found:
            found += lexeme.children
        return found

    def take_enclosing(self) -> list[Enclosure]:
        """The pairs of marks that hold all its content words."""
        if not self.enclosed:
            return []
        places = [word.index for word in self.descendants() if word.relation not in ("case", "det", "cc", "mark")]
        found = [pair for pair in self.enclosed if all(pair[2] < place < pair[3] for place in places)]
        self.enclosed = [pair for pair in self.enclosed if pair not in found]
        return found

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith(("VB", "MD"))

    @property
    def is_clause(self) -> bool:
        return self.is_verb or bool(self.find("cop"))


def phrase_of(markers: list[Lexeme]) -> str:
    """Prepositions and conjunctions as one phrase: *out of*, *according to*."""
    parts = sorted((part for marker in markers for part in marker.descendants()), key=lambda part: part.index)
    return " ".join((part.token.form if part.is_verb or part.tag == "SYM" else part.lemma).lower() for part in parts)
