"""What can be added to nearly any clause: instruments, manners, companions, places and times."""

from rolecast.english.times import AT_TIMES, DAYS, MONTHS
from rolecast.training.reader.generated import words
from rolecast.training.reader.generated.planner import Planner
from rolecast.training.reader.generated.plans import Plan, Slot
from rolecast.training.reader.generated.words import MANNER, PLACE, TIME, Phrase, Role, closed
from rolecast.training.reader.tables import word_lists

_NEAR = ("at", "at", "near", "behind", "outside", "inside", "beside")
_DAYS, _MONTHS = (sorted(map(str.title, names)) for names in (DAYS, MONTHS))
_HOURS = sorted(AT_TIMES - {"christmas", "easter"})


def _repeats(role: Role, other: Role) -> bool:
    """An instrument and a manner share a label, but a numbered label is given once."""
    return role.thematic == other.thematic != "other" or (role.label == other.label and "ARGM" not in role.label)


class Adjuncts:
    def __init__(self, planner: Planner) -> None:
        self.planner, self.chance, self.lexicon = planner, planner.chance, planner.lexicon
        self._surfaces = set(word_lists()["surface"])

    def instrument(self, plan: Plan) -> Slot:
        noun = self.planner.noun(plan.verb, "instrument")
        if noun.animate or noun.kind == "abstract":
            noun = self.planner.noun_of("implement")
        if self.chance(0.2):
            return Slot(Role("ARGM-MNR", "instrument"), "advcl", noun, "using", "noun")
        return Slot(Role(plan.verb.instrument, "instrument"), "obl", noun, "with", self.chance.pick(("noun", "any")))

    def substance(self, plan: Plan) -> Slot:
        """An instrument that looks like a manner, having no determiner: "with vinegar"."""
        phrase = Phrase.of(words.singular(self.chance.word("substance")))
        return Slot(Role(plan.verb.instrument, "instrument"), "obl", preposition="with", phrase=phrase)

    def document(self) -> Slot:
        """Where something is said: "in her report"."""
        lemma, _, sense = self.chance.word("document").partition(":")
        noun, determiner = words.singular(lemma), closed(self.chance.pick("a a the its his her their".split()))
        noun.sense = sense or None
        if determiner.upos == "PRON":
            noun.roles[determiner] = words.AGENT
        determiner.under(noun, "nmod:poss" if determiner.upos == "PRON" else "det")
        return Slot(PLACE, "obl", preposition="in", phrase=Phrase([determiner, noun], noun))

    def companion(self) -> Slot:
        return Slot(Role("ARGM-COM"), "obl", self.planner.noun_of("person"), "with")

    def manner(self, adverb: bool) -> Slot:
        if adverb:
            return Slot(MANNER, "advmod", phrase=Phrase.of(words.adverb(self.chance.word("manner adverb"))))
        phrase = Phrase.of(words.singular(self.chance.word("manner")))
        if self.chance(0.3):
            phrase.words.insert(0, words.adjective(self.chance.word("degree")).under(phrase.head, "amod"))
        return Slot(MANNER, "obl", preposition="with", phrase=phrase)

    def place(self, plan: Plan) -> Slot:
        if self.chance(0.07):
            return Slot(PLACE, "obl", preposition="in", phrase=Phrase.of(words.name(self.chance.word("town"))))
        noun = self.planner.noun(plan.verb, "location")
        if noun.animate or noun.kind == "abstract":
            noun = self.planner.noun_of("place")
        usual = "on" if noun.lemma in self._surfaces else "in"
        others = _NEAR if noun.kind == "place" else ("on", "on", "under", "near", "behind", "beside")
        form = usual if self.chance(0.62) else self.chance.pick(others)
        return Slot(PLACE, "obl", noun, form, "definite" if self.chance(0.75) else "determined")

    def path(self) -> Slot:
        form = self.chance.pick(("past", "past", "through", "across", "down", "along", "toward", "around", "into"))
        return Slot(Role("ARGM-DIR"), "obl", self.planner.noun_of("place"), form, "definite")

    def time(self, plan: Plan) -> Slot:
        chance, draw = self.chance, self.chance.random()
        past = plan.tense.form in ("past", "reduced")
        if draw < 0.2:
            form, noun = chance.pick(("during", "during", "after", "before")), words.singular(chance.word("occasion"))
            said = [words.preposition(form).under(noun, "case"), closed("the").under(noun, "det"), noun]
            if form != "during" and chance(0.2):  # "two weeks before the storm"
                lemma = chance.pick(("day", "week", "month", "year", "hour", "decade"))
                measure = words.Word(f"{lemma}s", lemma, "NOUN", "NNS", "Number=Plur").under(noun, "nmod:unmarked")
                said[:0] = closed(chance.pick(("two", "three", "ten"))).under(measure, "nummod"), measure
            return Slot(TIME, "obl", phrase=Phrase(said, noun))
        if draw < 0.35:
            form, head = ("on", chance.pick(_DAYS)) if chance(0.7) else ("in", chance.pick(_MONTHS))
            return Slot(TIME, "obl", preposition=form, phrase=Phrase.of(words.name(head)))
        if draw < 0.47:
            return Slot(TIME, "obl", preposition="at", phrase=Phrase.of(words.singular(chance.pick(_HOURS))))
        if draw < 0.65:
            day = chance.pick(("yesterday",) * 3 + ("today",) if past else ("today", "tomorrow", "tonight"))
            return Slot(TIME, "obl:unmarked", phrase=Phrase.of(words.singular(day)))
        if draw < 0.8:
            noun = words.singular(chance.word("period"))
            first = words.adjective("last" if past else "next").under(noun, "amod")
            return Slot(TIME, "obl:unmarked", phrase=Phrase([first, noun], noun))
        noun, determiner = words.singular(chance.word("day part")), chance.pick(("the", "the", "this", "that", "every"))
        phrase = Phrase([closed(determiner).under(noun, "det"), noun], noun)
        if determiner == "the":
            return Slot(TIME, "obl", preposition="in", phrase=phrase)
        return Slot(TIME, "obl:unmarked", phrase=phrase)

    def any(self, plan: Plan) -> Slot:
        """One that suits the verb."""
        draw, lemma = self.chance.random(), plan.verb.lemma
        acts_on = plan.slots[-1].relation in ("obj", "obl:agent") if plan.slots else plan.passive
        if plan.complement or (plan.slots and plan.slots[0].relation == "xcomp") or draw < 0.3:
            return self.time(plan)
        if draw < 0.45:
            return self.manner(adverb=draw < 0.41 or lemma in self.lexicon.lemmas_of["with-theme"])
        if draw > 0.7 and acts_on and plan.verb.source:
            return Slot(Role(plan.verb.source), "obl", self.planner.noun_of("place", "person", "thing"), "from")
        if draw < 0.62 and acts_on and lemma in self.lexicon.lemmas_of["instrumental"]:
            return self.instrument(plan)
        return self.time(plan) if lemma in self.lexicon.lemmas_of["placing"] else self.place(plan)

    def append(self, plan: Plan, slot: Slot | None = None) -> None:
        """Add one to the end of the clause, unless it has that role already or the new phrase would be ambiguous."""
        if plan.open_ended:
            return
        slot = slot or self.any(plan)
        if any(_repeats(slot.role, other.role) for other in (plan.subject, *plan.slots, *plan.fronted)):
            return
        last = plan.slots[-1] if plan.slots else None
        if last and last.shape == "any" and slot.role is PLACE and self.chance(0.8):
            last.shape = "definite"  # after "a bird", "in the tree" may well say which bird
        plan.slots.append(slot)

    def front(self, plan: Plan) -> None:
        """Open the clause with a time, a place or an adverb."""
        draw = self.chance.random()
        if draw < 0.45:
            slot = self.time(plan)
        elif draw < 0.65:
            slot = self.place(plan)
        elif draw < 0.8:
            slot = Slot(Role("ARGM-ADV"), "advmod", phrase=Phrase.of(words.adverb(self.chance.word("opening adverb"))))
        elif draw < 0.9:
            slot = Slot(TIME, "advmod", phrase=Phrase.of(closed("then")))
        else:
            slot = Slot(Role("ARGM-DIS"), "cc", phrase=Phrase.of(closed(self.chance.pick(("and", "but")))))
        if all(other.role != slot.role for other in plan.slots):
            # Without a comma, "in the garden dogs bark" would be hard to part.
            clear = plan.subject.shape in ("marked", "determined", "definite") or slot.relation == "advmod"
            slot.comma = slot.relation != "cc" and self.chance(0.5 if clear else 0.75)
            if not slot.comma and plan.subject.shape in ("any", "noun"):
                plan.subject.shape = "determined"
            slot.comma |= slot.relation != "cc" and plan.subject.shape.startswith("bare")
            plan.fronted.append(slot)
