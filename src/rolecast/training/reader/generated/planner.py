"""Plans for single clauses: a verb of some class, and participants that are typical of it or absurd."""

from rolecast.training.reader.generated.chance import Chance
from rolecast.training.reader.generated.lexicon import Lexicon, Noun, Verb
from rolecast.training.reader.generated.plans import Infinitive, Plan, Slot, Tense
from rolecast.training.reader.generated.verb_group import BE, MODALS
from rolecast.training.reader.generated.words import (
    AGENT,
    MANNER,
    PATIENT,
    TIME,
    Phrase,
    Role,
    adjective,
    adverb,
    numbered,
)
from rolecast.training.reader.tables import word_lists

_ANY = ("person", "person", "animal", "thing", "thing", "implement", "place", "abstract")
_INANIMATE = ("thing", "thing", "implement")
# By thematic role, the kinds of noun to draw from.
_USUAL_KINDS = {"patient": _INANIMATE, "instrument": ("implement",), "location": ("place",)}
_ABSURD_KINDS = {
    "agent": _INANIMATE * 4 + _ANY,
    "patient": ("person",) * 5 + _ANY,
    "recipient": (*_INANIMATE * 3, "animal", "place"),
    "instrument": _INANIMATE,
    "location": ("place", "place", *_INANIMATE),
}
_OPPOSITE = {"agent": "patient", "patient": "agent"}
_BEFORE_GERUNDS = (("after", TIME), ("before", TIME), ("while", TIME), ("without", MANNER), ("by", MANNER))


class Planner:
    def __init__(self, lexicon: Lexicon, chance: Chance) -> None:
        self.lexicon, self.chance = lexicon, chance
        self.absurd = False  # set anew for each sentence

    def verb(self, class_name: str) -> Verb:
        return self.chance.pick(self.lexicon.verbs_of[class_name])

    def noun_of(self, *kinds: str) -> Noun:
        return self.chance.pick(self.lexicon.nouns_of[self.chance.pick(kinds)])

    def noun(self, verb: Verb, role: str) -> Noun:
        """A filler for a thematic role. An absurd one is drawn at random, or is typical of the opposite role."""
        if self.absurd and self.chance(0.85):
            opposite = self.lexicon.fillers.get((verb.lemma, _OPPOSITE.get(role, "")))
            return self.chance.pick(opposite) if opposite and self.chance(0.3) else self.noun_of(*_ABSURD_KINDS[role])
        typical = self.lexicon.fillers.get((verb.lemma, role))
        if typical and not verb.particle and self.chance(0.9):
            return self.chance.pick(typical)
        return self.noun_of(*_USUAL_KINDS.get(role, ("person",)))

    def verb_for(self, noun: Noun, role: str) -> Verb:
        """A transitive verb that has this noun as its agent or patient."""
        verbs = self.lexicon.verbs_for
        typical = (self.chance(0.7) and verbs.get((role, noun.lemma))) or verbs.get((role, f"any {noun.kind}"))
        return self.chance.pick(typical) if typical and not self.absurd else self.verb("transitive")

    def tense(self) -> Tense:
        chance = self.chance
        if chance(0.58):
            return Tense("past")
        form = chance.pick(MODALS) if chance(0.22) else chance.pick(("past", "present"))
        perfect = chance(0.27)
        return Tense(form, perfect, chance(0.05 if perfect else 0.2), chance(0.14))

    def _subject(self, verb: Verb, noun: Noun | None, role: Role = AGENT) -> Slot:
        return Slot(role, "nsubj", noun or self.noun(verb, "agent"))

    def transitive(self, verb: Verb | None = None, agent: Noun | None = None, patient: Noun | None = None) -> Plan:
        if verb is None and patient:
            verb = self.verb_for(patient, "patient")
        elif verb is None:
            verb = self.verb_for(agent, "agent") if agent else self.verb("transitive")
        patient = patient or self.noun(verb, "patient")
        return Plan(verb, self.tense(), self._subject(verb, agent), [Slot(PATIENT, "obj", patient)])

    def intransitive(self, class_name: str = "intransitive", subject: Noun | None = None) -> Plan:
        verb = self.verb(class_name)
        if class_name == "changing":
            subject = subject or self.noun(verb, "patient")
        return Plan(verb, self.tense(), self._subject(verb, subject, numbered(verb.pattern[0])))

    def prepositional(self, subject: Noun | None = None) -> Plan:
        """Such as "rely on"."""
        verb = self.verb("prepositional")
        preposition, label = verb.pattern
        spoken_to = preposition in ("to", "with") and not self.absurd
        noun = self.noun_of("person") if spoken_to else self.noun_of(*_ANY)
        role = numbered(label, "recipient" if preposition == "to" else "other")
        return Plan(verb, self.tense(), self._subject(verb, subject), [Slot(role, "obl", noun, preposition)])

    def _predicative(self, label: str) -> Slot:
        form, sense, subject_label = self.chance.pick(self.lexicon.predicatives)
        phrase = Phrase.of(adjective(form))
        phrase.head.sense = sense
        if self.chance(0.2):
            degree = adverb(self.chance.word("degree adverb")).under(phrase.head, "advmod")
            phrase.words.insert(0, degree)
            phrase.head.roles[degree] = Role("ARGM-EXT")
        return Slot(numbered(label), "xcomp", phrase=phrase, subject_role=numbered(subject_label) if sense else None)

    def linking(self, subject: Noun | None = None) -> Plan:
        """Such as "remain calm"."""
        verb, tense = self.verb("linking"), self.tense()
        tense.progressive = False
        slot = self._subject(verb, subject, numbered(verb.pattern[0]))
        return Plan(verb, tense, slot, [self._predicative(verb.pattern[1])])

    def copular(self, subject: Noun) -> Plan:
        complement = Slot(Role("ARG2"), "", self.noun_of(*_ANY) if self.absurd else self.noun_of(subject.kind))
        if self.chance(0.6):
            complement = self._predicative("ARG2")
        elif self.chance(0.4):
            complement = Slot(Role("ARG2", "location"), "", self.noun_of("place"), self.chance.pick(("in", "near")))
        complement.shape = "determined"
        tense = self.tense()
        tense.progressive = False
        return Plan(BE, tense, Slot(PATIENT, "nsubj", subject), complement=complement)

    def _transfer(self, verb: Verb, subject: Noun | None) -> tuple[Plan, Slot, Slot]:
        recipient = Slot(Role(verb.pattern[0], "recipient"), "iobj", self.noun(verb, "recipient"))
        theme = Slot(PATIENT, "obj", self.noun(verb, "patient"))
        return Plan(verb, self.tense(), self._subject(verb, subject)), recipient, theme

    def double_object(self, class_name: str = "", subject: Noun | None = None) -> Plan:
        """The second object has a determiner: without one, the two might be a compound."""
        usual = ("double-object",) * 12 + ("giving",) * 6 + ("benefactive",) * 5 + ("refusing",)
        plan, recipient, theme = self._transfer(self.verb(class_name or self.chance.pick(usual)), subject)
        recipient.shape, theme.shape = "marked", "determined"
        plan.slots = [recipient, theme]
        return plan

    def prepositional_dative(self, class_name: str = "", subject: Noun | None = None) -> Plan:
        class_name = class_name or self.chance.pick(("double-object",) * 4 + ("giving", "to-dative", "benefactive"))
        plan, recipient, theme = self._transfer(self.verb(class_name), subject)
        recipient.relation, recipient.preposition = "obl", "for" if class_name == "benefactive" else "to"
        while recipient.noun.kind == "place" or recipient.noun.lemma in word_lists()["landing"]:  # a destination
            recipient.noun = self.noun_of("thing" if self.absurd else "person")
        plan.slots = [theme, recipient]
        return plan

    def placing(self) -> Plan:
        """Such as "put the cup on the shelf"."""
        plan = self.transitive(self.verb("placing"))
        where = self.chance.pick(("in", "on", "under", "behind", "inside", "beside"))
        plan.slots.append(Slot(Role("ARG2", "location"), "obl", self.noun_of(*_INANIMATE), where, "determined"))
        return plan

    def _infinitive(self, controller: Slot, label: str) -> Infinitive:
        inner = self.active(controller.noun) if self.chance(0.93) else self.passive(controller.noun)
        inner.tense = Tense("to", negated=self.chance(0.04))
        return Infinitive(inner, numbered(label), controller)

    def subject_control(self, class_name: str = "subject-control", subject: Noun | None = None) -> Plan:
        """Such as "try to leave"; or, with other classes, "seem to leave" and "enjoy leaving"."""
        verb = self.verb(class_name)
        slot = self._subject(verb, subject, numbered(verb.pattern[0]))
        infinitive = self._infinitive(slot, verb.pattern[1])
        if class_name == "gerund-taking":
            infinitive.plan.tense = Tense("ing")
        return Plan(verb, self.tense(), slot, infinitive=infinitive)

    def blaming(self, gerund: bool) -> Plan:
        """Such as "accuse the boy of the theft"; with `gerund`, "accuse the boy of stealing the cake"."""
        verb = self.verb("blaming")
        preposition, label, matter = verb.pattern
        noun = self.noun(verb, "recipient") if self.absurd else self.noun_of("person")
        blamed = Slot(numbered(label, "recipient" if preposition == "about" else "other"), "obj", noun, shape="marked")
        plan = Plan(verb, self.tense(), self._subject(verb, None), [blamed])
        if gerund:
            plan.infinitive = self._gerund(blamed, matter, preposition)
        else:
            plan.slots.append(Slot(numbered(matter), "obl", self.noun_of("abstract", "thing"), preposition))
        return plan

    def before_gerund(self) -> Plan:
        """Such as "apologize for leaving"."""
        verb = self.verb("before-gerund")
        (preposition, label), subject = verb.pattern, self._subject(verb, None)
        return Plan(verb, self.tense(), subject, infinitive=self._gerund(subject, label, preposition))

    def _gerund(self, controller: Slot, label: str, preposition: str) -> Infinitive:
        inner = self.active(controller.noun)
        inner.tense = Tense("progressive")
        return Infinitive(inner, numbered(label), controller, "advcl", preposition)

    def add_purpose(self, plan: Plan) -> None:
        """End a clause with "to leave" or "after leaving", said of its subject."""
        plan.infinitive = infinitive = self._infinitive(plan.subject, "ARGM-PRP")
        infinitive.relation = "advcl"
        if self.chance(0.5):
            infinitive.subordinator, infinitive.role = self.chance.pick(_BEFORE_GERUNDS)
            infinitive.plan.tense = Tense("progressive")

    def addressing(self, class_name: str) -> Plan:
        """The beginning of "tell the boy to leave" or "tell the boy that it rained"."""
        verb = self.verb(class_name)
        relation, label, _ = verb.pattern
        noun = self.noun(verb, "recipient") if self.absurd else self.noun_of("person")
        hearer = Slot(numbered(label, "recipient"), relation, noun)
        return Plan(verb, self.tense(), self._subject(verb, None), [hearer])

    def object_control(self, class_name: str = "object-control") -> Plan:
        """Such as "persuade the boy to leave". With the class "promising", it is the subject who leaves."""
        plan = self.addressing(class_name)
        controller = plan.subject if class_name == "promising" else plan.slots[0]
        plan.infinitive = self._infinitive(controller, plan.verb.pattern[2])
        return plan

    def reporting(self, class_name: str, clause: Phrase, subject: Noun | None = None) -> Plan:
        """A verb such as "think" with a finished clause."""
        verb, tense = self.verb(class_name), self.tense()
        tense.progressive = False
        return Plan(verb, tense, self._subject(verb, subject), [Slot(PATIENT, "ccomp", phrase=clause)])

    def passive(self, subject: Noun | None = None) -> Plan:
        return self.transitive(patient=subject).passivized(self.chance(0.65))

    def active(self, subject: Noun | None = None) -> Plan:
        """Most often a plain transitive."""
        draw = self.chance.random()
        if draw < 0.68 or (subject and not subject.animate and not self.absurd):
            return self.transitive(agent=subject)
        if draw < 0.84:
            return self.intransitive(subject=subject)
        if draw < 0.89:
            return self.prepositional(subject)
        if draw < 0.94:
            return self.transitive(self.verb("phrasal"), subject)
        return self.double_object(subject=subject) if draw < 0.97 else self.prepositional_dative(subject=subject)

    def about(self, subject: Noun | None = None) -> Plan:
        """Any clause with this subject."""
        draw = self.chance.random()
        unlikely_agent = subject is not None and not subject.animate and not self.absurd
        if draw < (0.35 if unlikely_agent else 0.08):
            return self.passive(subject)
        if draw < (0.6 if unlikely_agent else 0.18):
            return self.linking(subject) if self.chance(0.3) else self.copular(subject or self.noun_of(*_ANY))
        if draw > 0.985:
            return self.subject_control("gerund-taking", subject)
        if draw > 0.93:
            return self.subject_control("raising" if unlikely_agent else "subject-control", subject)
        if draw > 0.85:
            return self.intransitive(subject=subject)
        return self.active(subject)
