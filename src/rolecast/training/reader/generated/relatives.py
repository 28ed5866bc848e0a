"""Plans for relative clauses of each kind. The gap's noun is the antecedent."""

from rolecast.training.reader.generated.adjuncts import Adjuncts
from rolecast.training.reader.generated.lexicon import Noun
from rolecast.training.reader.generated.plans import Plan, Relative, RelativeStyle, Slot, Tense

NO_PASSIVE_CONTROL = ("want", "need", "cause")  # not "was wanted to leave"


class Relatives:
    def __init__(self, adjuncts: Adjuncts) -> None:
        self.adjuncts, self.planner, self.chance = adjuncts, adjuncts.planner, adjuncts.chance
        self._clause_taking = adjuncts.lexicon.lemmas_of["clause-taking"]

    def _finished(self, plan: Plan, gap: Slot, style: RelativeStyle = "pronoun") -> Relative:
        if self.chance(0.17):
            self.adjuncts.append(plan.innermost())
        if self.chance(0.06) and not plan.complement:
            plan.tense.adverb = self.chance.pick(("manner adverb", "time adverb"))
        if gap is not plan.subject:
            plan.subject.shape = "marked"  # "the dog cats chase" begins like a compound
        return Relative(plan, gap, style)

    def subject(self, noun: Noun | None = None) -> Relative:
        plan = self.planner.about(noun) if self.chance(0.45) else self.planner.transitive(agent=noun)
        return self._finished(plan, plan.subject)

    def object_gap(self, noun: Noun | None = None) -> tuple[Plan, Slot]:
        """A clause, and an object that can be taken out of it."""
        planner, draw = self.planner, self.chance.random()
        if noun or draw < 0.76:
            plan = planner.transitive(patient=noun)
        elif draw < 0.8:
            plan = planner.transitive(planner.verb("phrasal"))
        elif draw < 0.86:
            plan = planner.prepositional_dative()
        elif draw < 0.91:
            plan = planner.double_object()
            return plan, plan.slots[1]
        elif draw < 0.94:
            plan = planner.object_control()
        else:
            plan = planner.subject_control()
            assert plan.infinitive is not None
            plan.infinitive.plan = inner = planner.transitive(agent=plan.subject.noun)
            inner.tense = Tense("to")
            return plan, inner.slots[0]
        return plan, plan.slots[0]

    def oblique_gap(self) -> tuple[Plan, Slot]:
        """A clause, and a phrase that can be taken away from its preposition."""
        planner, draw = self.planner, self.chance.random()
        if draw < 0.4:
            plan = planner.prepositional_dative()
        elif draw < 0.75:
            plan = planner.prepositional()
        elif draw < 0.8:
            plan = planner.placing()
        elif draw < 0.86:
            plan = planner.transitive().passivized(by=True)
        else:
            plan = planner.transitive(planner.verb("instrumental"))
            tool = self.adjuncts.instrument(plan)
            role = tool.role._replace(label=plan.verb.instrument)
            plan.slots.append(Slot(role, "obl", tool.noun, "with"))
        return plan, plan.slots[-1]

    def object(self, noun: Noun | None = None, style: RelativeStyle = "pronoun") -> Relative:
        return self._finished(*self.object_gap(noun), style)

    def oblique(self) -> Relative:
        if self.chance(0.2):
            plan = self.planner.active()
            place = self.adjuncts.place(plan)
            plan.slots.append(Slot(place.role, "obl", self.planner.noun_of("place"), "in"))
            return self._finished(plan, plan.slots[-1])
        plan, gap = self.oblique_gap()
        return self._finished(plan, gap, "zero" if gap.relation == "obl" and self.chance(0.25) else "pronoun")

    def whose(self) -> Relative:
        relative = self.subject() if self.chance(0.6) else self.object()
        relative.style, relative.antecedent = "whose", self.planner.noun_of("person", "person", "person", "thing")
        return relative

    def _reduced(self, plan: Plan) -> Relative:
        plan.tense = Tense("reduced")
        if self.chance(0.07):
            plan.tense.adverb = "manner adverb"
        return Relative(plan, plan.subject, "reduced")

    def reduced(self, noun: Noun | None = None) -> Relative:
        """As in "the cart pulled by the ox" and "the cart pulled past the barn"."""
        planner, draw = self.planner, self.chance.random()
        if noun is None and draw < 0.14:
            plan = self.moving(with_object=True).passivized(self.chance(0.1))
            return self._reduced(plan)
        if noun is None and draw < 0.24:
            plan = planner.prepositional_dative() if draw < 0.21 else planner.placing()
            return self._reduced(plan.passivized(self.chance(0.2)))
        if noun is None and draw < 0.36:  # "the guest warned about the dog", "the guest asked to leave"
            plan = planner.blaming(self.chance(0.2)) if draw < 0.31 else planner.object_control()
            if plan.verb.lemma not in NO_PASSIVE_CONTROL:
                return self._reduced(plan.passivized(by=False))
        verb = None if noun or draw < 0.8 else planner.verb("distinct participle" if draw < 0.96 else "phrasal")
        plan = planner.transitive(verb, patient=noun).passivized(self.chance(0.52))
        relative = self._reduced(plan)
        if self.chance(0.15 if plan.slots else 0.94) or (noun and not plan.slots):
            self.adjuncts.append(plan)
            if plan.slots[-1].relation != "advcl" and self.chance(0.4):
                plan.slots.reverse()
        return relative

    def moving(self, with_object: bool) -> Plan:
        """As in "raced (the horse) past the barn"."""
        planner = self.planner
        plan = planner.transitive(planner.verb("carrying" if with_object and self.chance(0.6) else "driving"))
        plan.slots = [*plan.slots[:with_object], self.adjuncts.path()]
        return plan

    def reduced_dative(self) -> Relative:
        """As in "the girl handed the cup"."""
        class_name = self.chance.pick(("double-object",) * 6 + ("giving", "benefactive"))
        plan = self.planner.double_object(class_name)
        while plan.verb.forms["VBN"] == plan.verb.forms["VBD"] and plan.verb.lemma in self._clause_taking:
            plan = self.planner.double_object(class_name)  # "the girl found the cup broke" has another reading
        relative = self._reduced(plan.passivized(self.chance(0.15)))
        if self.chance(0.2):
            self.adjuncts.append(relative.plan)
        return relative

    def progressive(self) -> Relative:
        """As in "the girl holding the cup"."""
        plan = self.planner.transitive()
        plan.tense = Tense("ing")
        return self._finished(plan, plan.subject, "ing")

    def on(self, noun: Noun) -> Relative:
        """One of the commoner kinds, for a given antecedent."""
        draw = self.chance.random()
        if draw < 0.45:
            return self.subject(noun)
        return self.reduced(noun) if draw > 0.85 else self.object(noun, "pronoun" if draw < 0.72 else "zero")
