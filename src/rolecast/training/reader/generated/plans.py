"""What a clause is to say, before any word is placed."""

from dataclasses import dataclass, field, replace
from typing import Literal

from rolecast.training.reader.generated.lexicon import Noun, Verb
from rolecast.training.reader.generated.words import Phrase, Role, Word

# What a noun phrase may look like, so that its edges are clear where it meets another.
Shape = Literal[
    "any",
    "marked",  # a pronoun, a name, or a noun with a determiner
    "determined",  # a noun with a determiner
    "definite",  # a noun with "the" or the like
    "noun",  # a noun with or without a determiner
    "bare",  # a plural or a mass noun without a determiner
    "compound",  # "the school bus"
    "bare compound",  # "school buses"
    "demonstrative",  # "that bus"
    "pronoun",
    "name",
    "pair",  # "the bus and the car"
    "headline",  # "Bus"
]
RelativeStyle = Literal["pronoun", "zero", "whose", "reduced", "ing"]
NOTHING = Noun("", "", "abstract")


@dataclass(slots=True)
class Filler:
    """What fills a slot from elsewhere in the sentence: an antecedent, a question word, a controller."""

    named: Word | None  # it gets the slot's label
    pronoun: Word | None = None  # it gets the label with R-
    moved: Phrase | None = None  # it becomes the verb's dependent
    plural: bool = False
    person: int = 3

    @classmethod
    def of(cls, phrase: Phrase) -> "Filler":
        return cls(phrase.head, None, phrase, phrase.plural, phrase.person)

    def understood(self) -> "Filler":
        """For a second verb, which shares the participant but is not its head."""
        return Filler(self.named, self.pronoun, None, self.plural, self.person)


@dataclass(slots=True, eq=False)
class Slot:
    """A participant. It is said as `phrase` if there is one, not at all if it has a `filler`, and else as `noun`."""

    role: Role
    relation: str
    noun: Noun = NOTHING
    preposition: str = ""
    shape: Shape = "any"
    plural: bool | None = None  # None leaves it to chance
    relative: "Relative | None" = None
    phrase: Phrase | None = None
    filler: Filler | None = None
    subject_role: Role | None = None  # for an adjective that is itself a predicate, with the clause's subject
    comma: bool = False  # between it and the rest of the clause


@dataclass(slots=True)
class Tense:
    form: str  # past, present, a modal, had better, imperative; untensed: to, base, perfect, ing, progressive, reduced
    perfect: bool = False
    progressive: bool = False
    negated: bool = False
    adverb: str = ""  # the list from which an adverb is drawn to stand before the verb


@dataclass(slots=True, eq=False)
class Plan:
    verb: Verb
    tense: Tense
    subject: Slot
    slots: list[Slot] = field(default_factory=list)  # after the verb, in order
    fronted: list[Slot] = field(default_factory=list)
    passive: bool = False
    complement: Slot | None = None  # of a copula
    infinitive: "Infinitive | None" = None
    partners: list[Verb] = field(default_factory=list)  # coordinated verbs that share all participants
    sequel: "Plan | None" = None  # a coordinated verb phrase that shares the subject

    @property
    def open_ended(self) -> bool:
        """Whether it ends in a clause of its own, to which anything added would seem to belong."""
        last = self.slots[-1] if self.slots else self.complement
        embeds = last is not None and (last.relative or last.relation in ("ccomp", "advcl"))
        return bool(self.infinitive or self.sequel or embeds or (last and last.preposition == "using"))

    def innermost(self) -> "Plan":
        """The clause in which this one ends, as far as it is still a plan."""
        inner = self.sequel or (self.infinitive.plan if self.infinitive else None)
        return inner.innermost() if inner else self

    def passivized(self, by: bool) -> "Plan":
        """With the first object as its subject."""
        promoted, *rest = self.slots
        promoted.relation = "nsubj:pass"
        if by:
            rest.append(replace(self.subject, relation="obl:agent", preposition="by"))
        return replace(self, subject=promoted, slots=rest, passive=True)


@dataclass(slots=True)
class Infinitive:
    """A clause with no subject of its own: "to leave" or "leaving"."""

    plan: Plan
    role: Role
    controller: Slot  # the participant that is its understood subject
    relation: str = "xcomp"
    subordinator: str = ""  # as in "after leaving"


@dataclass(slots=True)
class Relative:
    plan: Plan
    gap: Slot
    style: RelativeStyle = "pronoun"
    antecedent: Noun | None = None  # if it is not the gap's noun, as with "whose"
