"""From a plan to a clause's words, with their tree and roles."""

from rolecast.training.reader.generated.noun_phrases import NounPhrases
from rolecast.training.reader.generated.plans import Filler, Plan, Relative, Slot
from rolecast.training.reader.generated.verb_group import USE, inflected, verb_group
from rolecast.training.reader.generated.words import AGENT, PATIENT, Phrase, Role, Word, closed, comma, preposition


def _label(verb: Word, role: Role, filler: Filler) -> None:
    if filler.named:
        verb.roles[filler.named] = role
    if filler.pronoun:
        verb.roles[filler.pronoun] = role.marked("R-")


def _bind(head: Word, verb: Word, slot: Slot, filler: Filler) -> None:
    """`head` is the verb itself, or a copula's complement."""
    _label(verb, slot.role, filler)
    if filler.moved:
        filler.moved.under(head, slot.relation)


class Clauses:
    def __init__(self, noun_phrases: NounPhrases) -> None:
        self.noun_phrases, self.chance = noun_phrases, noun_phrases.chance

    def participant(self, slot: Slot) -> Phrase:
        """Without its preposition."""
        phrase = slot.phrase or self.noun_phrases.say(slot)
        if slot.relative:
            set_off = slot.relative.style != "zero" and self.chance(0.07)
            clause = self.relative(slot.relative, phrase, allow_that=not set_off)
            clause.under(phrase.head, "acl" if slot.relative.style in ("reduced", "ing") else "acl:relcl")
            phrase.words += [comma(clause.head), *clause.words, comma(phrase.head)] if set_off else clause.words
        return phrase

    def clause(self, plan: Plan, inverted: bool = False) -> Phrase:
        """`inverted` puts the first auxiliary before the subject."""
        subject_words: list[Word] = []
        if (subject := plan.subject.filler) is None:
            phrase = self.participant(plan.subject)
            subject, subject_words = Filler.of(phrase), phrase.words
        head, verb, rest = self._verb_phrase(plan, subject, inverted)
        front = []
        for slot in plan.fronted:
            front += self._dependent(slot, head, verb, subject)
            if slot.comma and slot.filler:
                front.append(comma(slot.filler.named or head))
        moved = (2 if len(rest) > 1 and rest[1].form == "n't" else 1) if inverted else 0
        return Phrase(front + rest[:moved] + subject_words + rest[moved:], head)

    def _verb_phrase(self, plan: Plan, subject: Filler, inverted: bool = False) -> tuple[Word, Word, list[Word]]:
        """The head, the verb (which differ only with a copula), and the words."""
        complement = None
        if plan.complement:
            plan.complement.plural = subject.plural and not plan.complement.preposition
            complement = self._with_preposition(plan.complement)
        words, verb, form = verb_group(plan, subject, complement.head if complement else None, inverted, self.chance)
        head = complement.head if complement else verb
        _bind(head, verb, plan.subject, subject)
        if complement and plan.complement:
            verb.roles[head] = plan.complement.role
            words += complement.words
        partners = [inflected(partner, form, subject) for partner in plan.partners]
        words += self._conjoined(partners, verb)
        after = [self._dependent(slot, head, verb, None if plan.passive else subject) for slot in plan.slots]
        for slot in (plan.complement, *plan.slots):
            if slot and slot.phrase and slot.subject_role:
                _label(slot.phrase.head, slot.subject_role, subject)
        if plan.verb.particle:
            self._place_particle(plan, verb, after)
        words += (word for dependent in after for word in dependent)
        for word, partner in zip(partners, plan.partners, strict=True):
            word.sense, word.roles = partner.sense, dict(verb.roles)
        if infinitive := plan.infinitive:
            controller = subject if infinitive.controller is plan.subject else infinitive.controller.filler
            assert controller is not None
            inner, _, inner_words = self._verb_phrase(infinitive.plan, controller.understood())
            verb.roles[inner.under(head, infinitive.relation)] = infinitive.role
            if infinitive.subordinator:
                words.append(closed(f"{infinitive.subordinator}:subordinator").under(inner, "mark"))
            words += inner_words
        if plan.sequel:
            second, _, second_words = self._verb_phrase(plan.sequel, subject.understood())
            conjunction = closed(self.chance.pick(("and", "and", "and", "but")))
            words += [conjunction.under(second.under(head, "conj"), "cc"), *second_words]
        return head, verb, words

    def _conjoined(self, verbs: list[Word], first: Word) -> list[Word]:
        words = []
        for verb in verbs:
            words.append(closed("and").under(verb, "cc") if verb is verbs[-1] else comma(verb))
            words.append(verb.under(first, "conj"))
        return words

    def _with_preposition(self, slot: Slot) -> Phrase:
        phrase = self.participant(slot)
        if slot.preposition:
            phrase.words.insert(0, preposition(slot.preposition).under(phrase.head, "case"))
        return phrase

    def _dependent(self, slot: Slot, head: Word, verb: Word, agent: Filler | None) -> list[Word]:
        """Say a slot, and keep what filled it in `slot.filler`. A gap leaves only its preposition."""
        if filler := slot.filler:
            _bind(head, verb, slot, filler)
            if not slot.preposition:
                return []
            stranded = preposition(slot.preposition)
            verb.roles[stranded] = slot.role.marked("C-")
            return [stranded.under(filler.moved.head, "case") if filler.moved else stranded.under(head, slot.relation)]
        if slot.preposition == "using":
            using, tool = inflected(USE, "progressive", Filler(None)), self.participant(slot)
            using.sense, using.roles[tool.head], verb.roles[using] = USE.sense, PATIENT, slot.role
            if agent:
                _label(using, AGENT, agent)
            return [using.under(head, "advcl"), *tool.under(using, "obj")]
        phrase = self._with_preposition(slot)
        slot.filler = Filler.of(phrase)
        _bind(head, verb, slot, slot.filler)
        return phrase.words

    def _place_particle(self, plan: Plan, verb: Word, after: list[list[Word]]) -> None:
        """Before or after the object; always after a pronoun."""
        particle = Word(plan.verb.particle, plan.verb.particle, "ADP", "RP").under(verb, "compound:prt")
        direct = after[0] if after and plan.slots[0].relation == "obj" else []
        # After a relative clause that ends in its verb, the particle would seem to be that verb's.
        may_split = bool(direct) and (len(direct) < 4 or direct[-1].upos in ("NOUN", "PROPN"))
        split = bool(direct) and (direct[-1].xpos == "PRP" or (may_split and self.chance(0.4)))
        after.insert(split, [particle])
        if split:
            verb.roles[particle] = Role("C-V")

    def relative(self, relative: Relative, antecedent: Phrase, allow_that: bool = True) -> Phrase:
        """The clause, not yet attached to its antecedent."""
        gap, front = relative.gap, []
        gap.filler = filler = Filler(antecedent.head, plural=antecedent.plural, person=antecedent.person)
        if relative.style == "whose":
            owned = self.noun_phrases.nominal(gap.noun, bool(gap.noun.plural) and self.chance(0.2))
            owned.words.insert(0, closed("whose:relative").under(owned.head, "nmod:poss"))
            gap.filler, front = Filler.of(owned), owned.words
        elif relative.style == "pronoun":
            filler.moved = self._relative_pronoun(gap, allow_that)
            filler.pronoun, front = filler.moved.head, filler.moved.words
        clause = self.clause(relative.plan)
        return Phrase(front + clause.words, clause.head)

    def _relative_pronoun(self, gap: Slot, allow_that: bool) -> Phrase:
        """With the gap's preposition, if that is to come first."""
        if gap.role.label == "ARGM-LOC" and self.chance(0.6):
            gap.relation, gap.preposition = "advmod", ""
            return Phrase.of(closed("where:relative"))
        personal = gap.noun.kind == "person" or self.chance(0.4 if gap.noun.animate else 0.04)
        if gap.preposition and (gap.role.label == "ARGM-LOC" or self.chance(0.45)):
            pronoun = closed("whom:relative" if personal else "which:relative")
            first, gap.preposition = preposition(gap.preposition).under(pronoun, "case"), ""
            return Phrase([first, pronoun], pronoun)
        form = "whom" if not gap.relation.startswith("nsubj") and self.chance(0.25) else "who"
        if allow_that and self.chance(0.42 if personal else 0.68):
            form = "that"
        elif not personal:
            form = "which"
        return Phrase.of(closed(f"{form}:relative"))
