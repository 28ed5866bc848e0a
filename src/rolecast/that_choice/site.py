"""The place where *that* may stand. A chooser sees only a Site, and a Site never holds the answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from rolecast.lm.language import Word

Span = tuple[int, int]  # end excluded

FINITE = frozenset({"VBD", "VBP", "VBZ", "MD"})
QUOTES = frozenset({'"', "“", "”", "„", "«", "»", "``", "''", "'", "‘", "’", "`"})
_PUNCTUATION = frozenset({",", ".", ":", "``", "''", "-LRB-", "-RRB-", "HYPH", "NFP", "LRB", "RRB", ";"})
_BREAKS = frozenset({":", ";", "-", "--", "—", "–", "...", "…"})
RELATIVE = "relative"  # a construction, beside verb, adjective and be
CLAUSE = "s[*]"  # in a category, stands for s[em] with *that* and s[dcl] without


def is_punctuation(word: Word) -> bool:
    return word[1] in _PUNCTUATION


@dataclass(frozen=True, slots=True)
class Site:
    """A complement clause, `words[onset:stop]`, in a sentence whose optional complementizers are all left out."""

    words: tuple[Word, ...]
    verb: int  # the matrix verb or adjective
    lemma: str
    onset: int
    stop: int
    subject: Span | None = None
    matrix_subject: Span | None = None
    category: str = ""  # the verb's, in CCG, if it is known

    @property
    def gap(self) -> tuple[Word, ...]:
        """The words between the verb and its clause."""
        return self.words[self.verb + 1 : self.onset]

    @property
    def construction(self) -> str:
        return "be" if self.lemma == "be" else "adjective" if self.words[self.verb][1].startswith("JJ") else "verb"

    @property
    def impossible(self) -> bool:
        """*That* can't precede an extracted subject: "Who do you think left?"."""
        return self.subject is None and self.words[self.onset][1] in FINITE

    @property
    def required(self) -> bool:
        """Without *that* the words would be a direct quotation, or a conjunct inside the clause before."""
        edge = self.onset
        while edge > self.verb + 1 and is_punctuation(self.words[edge - 1]):
            edge -= 1
        if self.words[edge - 1][1] == "CC":
            return True
        marks = {form for form, _ in self.words[edge : self.onset]}
        if any(form in QUOTES and tag != "''" for form, tag in self.words[edge : self.onset]):
            partial = any(form in QUOTES and tag != "POS" for form, tag in self.words[self.onset : self.stop])
            return not partial or bool(marks & {",", ":"})
        if self.lemma == "be":  # "The trouble is, he left"
            return False
        # Commas in pairs only set off an aside: "said, however, he would", "said, if asked, he would".
        aside = self.words[self.verb + 1 : self.subject[0] if self.subject else self.onset]
        return bool(marks & _BREAKS) or ("," in marks and sum(form == "," for form, _ in aside) == 1)

    @property
    def optional(self) -> bool:
        return not (self.impossible or self.required)

    def head(self, span: Span) -> int:
        return head_of(self.words, span)


def head_of(words: Sequence[Word], span: Span) -> int:
    """A noun phrase's head, by tags alone so that every source of trees gives the same word."""
    head = span[0]
    for index in range(*span):
        tag = words[index][1]
        if tag.startswith(("NN", "PRP", "CD", "EX")) and tag != "PRP$":
            head = index
        elif tag.startswith(("IN", "W", ",", "-LRB-", "TO", "VBD", "VBP", "VBZ", "MD")) and index > span[0]:
            break
    return head
