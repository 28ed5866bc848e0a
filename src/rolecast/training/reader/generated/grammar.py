"""The grammar's parts put together, and the variation that every construction shares."""

from rolecast.training.reader.generated.adjuncts import Adjuncts
from rolecast.training.reader.generated.chance import Chance
from rolecast.training.reader.generated.clauses import Clauses
from rolecast.training.reader.generated.lexicon import Lexicon, Noun
from rolecast.training.reader.generated.noun_phrases import NounPhrases
from rolecast.training.reader.generated.planner import Planner
from rolecast.training.reader.generated.plans import Plan, Relative, Slot
from rolecast.training.reader.generated.relatives import Relatives
from rolecast.training.reader.generated.verb_group import ADVERB_ROLES
from rolecast.training.reader.generated.words import TIME, Phrase, Role, closed

_SUBORDINATORS = (
    *((word, TIME) for word in ("while", "while", "while", "when", "when", "as", "after", "after", "before", "once")),
    *((word, Role("ARGM-ADV")) for word in ("although", "though", "if")),
    *((word, Role("ARGM-CAU")) for word in ("because", "because", "since")),
)


class Grammar:
    def __init__(self, lexicon: Lexicon, chance: Chance) -> None:
        self.lexicon, self.chance = lexicon, chance
        self.planner = Planner(lexicon, chance)
        self.noun_phrases = NounPhrases(self.planner)
        self.adjuncts = Adjuncts(self.planner)
        self.relatives = Relatives(self.adjuncts)
        self.clauses = Clauses(self.noun_phrases)
        classes = ("object-control", "subject-control", "raising", "linking", "clause-taking", "bridge", "naming")
        self._controlling = {lemma for name in classes for lemma in lexicon.lemmas_of[name]}

    def begin_sentence(self) -> None:
        """Half of all sentences are absurd; and some are as spare as an experiment's, others as full as prose."""
        self.planner.absurd = self.chance(0.5)
        self.noun_phrases.richness = self.chance.pick((0.1, 0.5, 1.0, 1.0, 1.5))

    def marked(self, clause: Phrase, subordinator: str) -> Phrase:
        """The clause with a word such as "that" or "while" before it."""
        word = closed(f"{subordinator}:subordinator")
        clause.words.insert(0, word.under(clause.head, "advmod" if word.upos == "ADV" else "mark"))
        if word.upos == "ADV":
            copulas = (each for each in clause.words if each.head is clause.head and each.deprel == "cop")
            next(copulas, clause.head).roles[word] = TIME
        return clause

    def adverbial(self, plan: Plan, comma: bool = False) -> Slot:
        """A subordinate clause, such as "while the dog slept"."""
        subordinator, role = self.chance.pick(_SUBORDINATORS)
        if plan.tense.form not in ("past", "present"):
            plan.tense.form = "past"
        if plan.subject.shape == "any":
            plan.subject.shape = "marked"
        return Slot(role, "advcl", phrase=self.marked(self.clauses.clause(plan), subordinator), comma=comma)

    def extend(self, plan: Plan) -> Plan:
        """Now and then, add an adverb, phrases at the end, or a relative clause."""
        chance, last = self.chance, plan.innermost()
        if chance(0.27):
            self.adjuncts.append(last)
            if chance(0.2):
                self.adjuncts.append(last)
        if chance(0.04) and self._takes_relative(plan.subject):
            plan.subject.relative = self.relatives.on(plan.subject.noun)
        # In "the dog that barked loudly bit the man", the adverb could belong to either verb.
        if chance(0.1) and not plan.tense.negated and not plan.subject.relative:
            plan.tense.adverb = "sentence adverb" if plan.complement else chance.pick(tuple(ADVERB_ROLES))
        if chance(0.05) and last.slots and not last.open_ended and self._takes_relative(last.slots[-1]):
            self.modify_last(last, self.relatives.on(last.slots[-1].noun))
        return plan

    def _takes_relative(self, slot: Slot) -> bool:
        return slot.shape in ("any", "marked", "determined") and not (slot.phrase or slot.filler or slot.relative)

    def _takes_purpose(self, plan: Plan) -> bool:
        """Not after "urge" or "try", whose complement it would seem to be."""
        return not (plan.open_ended or plan.passive or plan.complement or plan.verb.lemma in self._controlling)

    def modify_last(self, plan: Plan, relative: Relative) -> None:
        """Put a relative clause on the last participant, in a form that cannot be taken for the verb's complement."""
        if plan.verb.lemma in self.lexicon.taking_more and relative.style in ("zero", "reduced"):
            if relative.style == "reduced":
                relative.plan.tense.form = "past"
            relative.style = "pronoun"
        plan.slots[-1].relative = relative

    def statement(self, plan: Plan) -> Phrase:
        """A main clause, extended, and now and then with a phrase or another clause before or after it."""
        self.extend(plan)
        last, draw = plan.innermost(), self.chance.random()
        if draw < 0.04 and not last.open_ended:
            last.slots.append(self.adverbial(self.planner.about()))
        elif draw > 0.95 and self._takes_purpose(plan):
            self.planner.add_purpose(plan)
        elif plan.fronted:
            pass
        elif draw < 0.08:
            plan.fronted.append(self.adverbial(self.planner.about(), comma=True))
        elif draw < 0.2:
            self.adjuncts.front(plan)
        clause = self.clauses.clause(plan)
        return clause if plan.fronted else self.perhaps_reported(clause)

    def about(self, subject: Noun | None = None) -> Plan:
        """Any clause with this subject; now and then, one that reports another."""
        if self.chance(0.95):
            return self.planner.about(subject)
        inner = self.marked(self.clauses.clause(self.planner.about()), "that")
        return self.planner.reporting(self.chance.pick(("bridge", "clause-taking")), inner, subject)

    def perhaps_reported(self, clause: Phrase) -> Phrase:
        """Now and then, under a verb such as "say"."""
        if self.chance(0.92):
            return clause
        if self.chance(0.35):
            return self.clauses.clause(self.planner.reporting("bridge", clause))
        verbs = self.chance.pick(("bridge", "clause-taking"))
        return self.clauses.clause(self.planner.reporting(verbs, self.marked(clause, "that")))
