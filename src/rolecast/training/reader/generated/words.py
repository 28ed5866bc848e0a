"""Words and phrases while a sentence is being built, and the closed classes as the treebank tags them."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Role(NamedTuple):
    label: str
    thematic: str = "other"

    def marked(self, prefix: str) -> "Role":
        """With PropBank's mark of a relative pronoun (R-) or of a phrase's second part (C-)."""
        return Role(prefix + self.label, self.thematic)


def numbered(label: str, thematic: str = "other") -> Role:
    """ARG0 is always the agent and ARG1 the patient."""
    return Role(label, {"ARG0": "agent", "ARG1": "patient"}.get(label.removeprefix("C-"), thematic))


AGENT, PATIENT = numbered("ARG0"), numbered("ARG1")
PLACE, TIME, MANNER = Role("ARGM-LOC", "location"), Role("ARGM-TMP", "time"), Role("ARGM-MNR", "manner")


@dataclass(slots=True, eq=False)
class Word:
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str = ""
    head: "Word | None" = None
    deprel: str = "root"
    joined: bool = False  # no space comes before it
    sense: str | None = None  # None unless it is a predicate
    roles: "dict[Word, Role]" = field(default_factory=dict)

    def under(self, head: "Word", deprel: str) -> "Word":
        self.head, self.deprel = head, deprel
        return self


@dataclass(slots=True)
class Phrase:
    words: list[Word]
    head: Word
    plural: bool = False
    person: int = 3

    @classmethod
    def of(cls, word: Word) -> "Phrase":
        return cls([word], word)

    def under(self, head: Word, deprel: str) -> list[Word]:
        self.head.under(head, deprel)
        return self.words


# lemma, both tags and features, by form; a word with several uses has the use after a colon
_CLOSED = {
    "the": ("the", "DET", "DT", "Definite=Def|PronType=Art"),
    "a": ("a", "DET", "DT", "Definite=Ind|PronType=Art"),
    "this": ("this", "DET", "DT", "Number=Sing|PronType=Dem"),
    "that": ("that", "DET", "DT", "Number=Sing|PronType=Dem"),
    "these": ("this", "DET", "DT", "Number=Plur|PronType=Dem"),
    "those": ("that", "DET", "DT", "Number=Plur|PronType=Dem"),
    "some": ("some", "DET", "DT", "PronType=Ind"),
    "another": ("another", "DET", "DT", "PronType=Ind"),
    "no": ("no", "DET", "DT", "PronType=Neg"),
    **{word: (word, "DET", "DT", "PronType=Tot") for word in ("every", "each", "all", "both")},
    **{word: (word, "ADJ", "JJ", "Degree=Pos") for word in ("several", "many")},
    **{word: (word, "NUM", "CD", "NumForm=Word|NumType=Card") for word in ("one", "two", "three", "four", "ten")},
    "my": ("my", "PRON", "PRP$", "Case=Gen|Number=Sing|Person=1|Poss=Yes|PronType=Prs"),
    "our": ("our", "PRON", "PRP$", "Case=Gen|Number=Plur|Person=1|Poss=Yes|PronType=Prs"),
    "your": ("your", "PRON", "PRP$", "Case=Gen|Person=2|Poss=Yes|PronType=Prs"),
    "his": ("his", "PRON", "PRP$", "Case=Gen|Gender=Masc|Number=Sing|Person=3|Poss=Yes|PronType=Prs"),
    "her": ("her", "PRON", "PRP$", "Case=Gen|Gender=Fem|Number=Sing|Person=3|Poss=Yes|PronType=Prs"),
    "its": ("its", "PRON", "PRP$", "Case=Gen|Gender=Neut|Number=Sing|Person=3|Poss=Yes|PronType=Prs"),
    "their": ("their", "PRON", "PRP$", "Case=Gen|Number=Plur|Person=3|Poss=Yes|PronType=Prs"),
    "it": ("it", "PRON", "PRP", "Case=Nom|Gender=Neut|Number=Sing|Person=3|PronType=Prs"),
    **{word: (word, "PRON", "NN", "Number=Sing|PronType=Ind") for word in ("someone", "somebody", "something")},
    **{word: (word, "PRON", "NN", "Number=Sing|PronType=Ind") for word in ("anyone", "anybody")},
    **{word: (word, "PRON", "NN", "Number=Sing|PronType=Tot") for word in ("everyone", "everybody", "everything")},
    **{word: (word, "PRON", "NN", "Number=Sing|PronType=Neg") for word in ("nobody", "nothing")},
    **{f"{word}:relative": (word, "PRON", "WP", "PronType=Rel") for word in ("who", "whom", "what")},
    **{f"{word}:relative": (word, "PRON", "WDT", "PronType=Rel") for word in ("that", "which")},
    "whose:relative": ("whose", "PRON", "WP$", "Poss=Yes|PronType=Rel"),
    "where:relative": ("where", "ADV", "WRB", "PronType=Rel"),
    **{word: (word, "PRON", "WP", "PronType=Int") for word in ("who", "whom", "what")},
    **{f"{word}:determiner": (word, "DET", "WDT", "PronType=Int") for word in ("which", "what")},
    **{word: (word, "ADV", "WRB", "PronType=Int") for word in ("where", "when", "why", "how")},
    "when:subordinator": ("when", "ADV", "WRB", "PronType=Int"),
    **{
        f"{word}:subordinator": (word, "SCONJ", "IN", "")
        for word in "that if whether while as after before because although though since until once".split()
    },
    **{f"{word}:subordinator": (word, "SCONJ", "IN", "") for word in "with without by of for from about on in".split()},
    **{word: (word, "CCONJ", "CC", "") for word in ("and", "but", "or")},
    "to": ("to", "PART", "TO", ""),
    "not": ("not", "PART", "RB", "Polarity=Neg"),
    "n't": ("not", "PART", "RB", "Polarity=Neg"),
    "never": ("never", "ADV", "RB", "PronType=Neg"),
    "then": ("then", "ADV", "RB", "PronType=Dem"),
    "please": ("please", "INTJ", "UH", ""),
    "'s": ("'s", "PART", "POS", ""),
    "'": ("'s", "PART", "POS", ""),
    ",": (",", "PUNCT", ",", ""),
    **{mark: (mark, "PUNCT", ".", "") for mark in ".?!"},
}
_JOINED = frozenset(("n't", "'s", "'", ",", ".", "?", "!"))


def closed(key: str) -> Word:
    """A function word or a mark, such as "the" or "that:relative"."""
    return Word(key.partition(":")[0], *_CLOSED[key], joined=key in _JOINED)


def comma(head: Word) -> Word:
    return closed(",").under(head, "punct")


def preposition(form: str) -> Word:
    return Word(form, form, "ADP", "IN")


def adjective(form: str) -> Word:
    return Word(form, form, "ADJ", "JJ", "Degree=Pos")


def adverb(form: str) -> Word:
    return Word(form, form, "ADV", "RB", {"soon": "Degree=Pos", "once": "NumForm=Word|NumType=Mult"}.get(form, ""))


def singular(form: str) -> Word:
    return Word(form, form, "NOUN", "NN", "Number=Sing")


def name(form: str) -> Word:
    return Word(form, form, "PROPN", "NNP", "Number=Sing")
