"""Whole clauses after "that", which look like relatives but have no gap, or stand far from their verb."""

from rolecast.training.reader.generated.grammar import Grammar
from rolecast.training.reader.generated.lexicon import Noun
from rolecast.training.reader.generated.plans import Filler, Plan, Relative, Slot, Tense
from rolecast.training.reader.generated.verb_group import BE, inflected
from rolecast.training.reader.generated.words import MANNER, PATIENT, TIME, Phrase, Role, Word, adjective, closed, comma

_SETTINGS = (("reason", Role("ARGM-CAU")),) * 3 + (("way", MANNER), ("day", TIME), ("night", TIME), ("moment", TIME))


def _whole_clause(grammar: Grammar, with_that: bool = True) -> Phrase:
    chance, planner = grammar.chance, grammar.planner
    subject = planner.noun_of("person") if chance(0.6) else None
    if chance(0.3):
        plan = planner.intransitive(chance.pick(("intransitive", "intransitive", "object-optional")), subject)
    elif chance(0.15):
        plan = planner.transitive(planner.verb("airing"), subject)
    else:
        plan = planner.about(subject)
    plan.subject.shape = "pronoun" if chance(0.3) else "marked" if chance(0.85) or not with_that else "bare"
    clause = grammar.clauses.clause(plan)
    return grammar.marked(clause, "that") if with_that else clause


def _said_of(grammar: Grammar, subject: Phrase) -> Plan:
    planner, noun = grammar.planner, grammar.planner.noun_of("abstract")
    if grammar.chance(0.45):
        plan = planner.copular(noun)
    else:
        plan = planner.transitive(planner.verb("affecting"), noun, planner.noun_of("person"))
    if grammar.chance(0.25):
        plan.tense = Tense("present")
    plan.subject.phrase, plan.subject.shape = subject, "pronoun"  # so that no relative clause is added
    return plan


def _object_relative(grammar: Grammar, noun: Noun) -> Relative:
    """Its verb needs an object, so that it cannot be a whole clause."""
    planner, lemmas_of = grammar.planner, grammar.lexicon.lemmas_of
    while True:
        relative = grammar.relatives.object(noun)
        if grammar.chance(0.75):
            verb = planner.verb(grammar.chance.pick(("clause-taking", "airing")))
            plan = planner.transitive(verb, planner.noun_of("person"), noun)
            relative = Relative(plan, plan.slots[0])
        if grammar.chance(0.5):
            relative.plan.subject.shape = "pronoun"
        if not any(relative.plan.verb.lemma in lemmas_of[name] for name in ("object-optional", "intransitive")):
            return relative


def noun_complement(grammar: Grammar) -> Phrase:
    """The claim that the cook lied upset the guest; beside the claim that the cook denied."""
    chance, planner = grammar.chance, grammar.planner
    lemma, _, sense = chance.word("noun with a clause").partition(":")
    noun = Noun(lemma, "", "abstract")
    phrase = grammar.noun_phrases.common(noun, "definite", plural=False)
    if chance(0.55):
        clause = _whole_clause(grammar)
        if sense:
            phrase.head.sense, phrase.head.roles[clause.head] = sense, PATIENT
        phrase.words += clause.under(phrase.head, "acl")
    else:
        relative = _object_relative(grammar, noun)
        phrase.head.sense = sense or None
        phrase.words += grammar.clauses.relative(relative, phrase).under(phrase.head, "acl:relcl")
    if chance(0.7):
        return grammar.statement(_said_of(grammar, phrase))
    plan = planner.transitive(patient=noun)
    plan.slots[0].phrase = phrase
    return grammar.clauses.clause(plan)


def adverbial_relative(grammar: Grammar) -> Phrase:
    """The reason that the cook left upset the guest; beside the reason that the cook gave."""
    chance, planner = grammar.chance, grammar.planner
    lemma, role = chance.pick(_SETTINGS)
    noun = Noun(lemma, "", "abstract")
    phrase = grammar.noun_phrases.common(noun, "definite", plural=False)
    if lemma == "reason" and chance(0.35):
        clause = grammar.clauses.relative(_object_relative(grammar, noun), phrase)
    else:
        plan = planner.intransitive("object-optional") if chance(0.3) else planner.active(planner.noun_of("person"))
        plan.subject.shape = "pronoun" if chance(0.5) else "marked"
        plan.slots.append(gap := Slot(role, "obl", noun))
        clause = grammar.clauses.relative(Relative(plan, gap, "zero"), phrase)
        if chance(0.5):
            clause.words.insert(0, closed("that:relative").under(clause.head, "obl"))
    phrase.words += clause.under(phrase.head, "acl:relcl")
    return grammar.clauses.clause(_said_of(grammar, phrase))


def clause_after_be(grammar: Grammar) -> Phrase:
    """The trouble is the soup has burned."""
    chance = grammar.chance
    subject = grammar.noun_phrases.common(Noun(chance.word("noun before be"), "", "abstract"), "definite", plural=False)
    clause = _whole_clause(grammar, with_that=chance(0.35))
    copula = inflected(BE, "present" if chance(0.7) else "past", Filler(None)).under(clause.head, "cop")
    copula.upos, copula.sense, copula.roles = "AUX", BE.sense, {subject.head: PATIENT, clause.head: Role("ARG2")}
    pause = [comma(clause.head)] if clause.words[0].form != "that" and chance(0.25) else []
    return Phrase([*subject.under(clause.head, "nsubj:outer"), copula, *pause, *clause.words], clause.head)


def call_for_attention(grammar: Grammar) -> Phrase:
    """See you burned the soup; trust me I know: in speech these open a sentence, and take no complement."""
    chance, planner = grammar.chance, grammar.planner
    vouching = chance(0.3)
    plan = planner.transitive(planner.verb("vouching" if vouching else "alerting"))
    plan.tense, plan.subject.filler = Tense("imperative"), Filler(None, person=2)
    me = Word("me", "I", "PRON", "PRP", "Case=Acc|Number=Sing|Person=1|PronType=Prs")
    plan.slots = [Slot(PATIENT, "obj", phrase=Phrase.of(me))] if vouching else []
    said = planner.about(planner.noun_of("person", "person", "thing"))
    said.subject.shape = "pronoun"
    opening, rest = grammar.clauses.clause(plan), grammar.clauses.clause(said)
    pause = [comma(rest.head)] if chance(0.3) else []
    return Phrase([*opening.words, *pause, *rest.under(opening.head, "parataxis")], opening.head)


def clausal_subject(grammar: Grammar) -> Phrase:
    """That the cook lied upset the guest."""
    plan = _said_of(grammar, _whole_clause(grammar))
    plan.subject.relation = "csubj"
    return grammar.clauses.clause(plan)


def delayed_subject(grammar: Grammar) -> Phrase:
    """It upset the guest that the cook lied; it is odd for the inn that the cook lied; it is said the cook lied."""
    chance, planner, passive = grammar.chance, grammar.planner, grammar.chance(0.2)
    subject = _whole_clause(grammar, with_that=not passive or chance(0.5))
    plan = _said_of(grammar, subject)
    if passive:
        plan = planner.reporting(chance.pick(("bridge", "clause-taking")), subject).passivized(by=False)
    elif plan.complement:
        word = adjective(chance.word("judging adjective"))
        word.sense = ""
        plan.complement = Slot(Role("ARG2"), "", phrase=Phrase.of(word), subject_role=PATIENT)
        if chance(0.6):
            noun = planner.noun_of("person", "abstract", "place")
            plan.slots.append(Slot(Role("ARGM-GOL"), "obl", noun, chance.pick(("for", "to")), "noun"))
    plan.subject.relation, plan.subject.filler = "csubj:pass" if passive else "csubj", Filler.of(subject)
    clause = grammar.clauses.clause(plan)
    return Phrase([closed("it").under(clause.head, "expl"), *clause.words, *subject.words], clause.head)


def delayed_complement(grammar: Grammar) -> Phrase:
    """The cook noticed with horror that the soup had burned; wrote in her diary the guest had left."""
    chance, planner, adjuncts = grammar.chance, grammar.planner, grammar.adjuncts
    plan = planner.reporting(chance.pick(("bridge", "clause-taking")), _whole_clause(grammar, with_that=chance(0.6)))
    draw = chance.random()
    if draw < 0.35:
        between = adjuncts.manner(adverb=draw < 0.06)
    elif draw < 0.65:
        between = adjuncts.document()
    elif draw < 0.75:
        plan.verb = planner.verb("learning")
        between = Slot(Role("ARG2"), "obl", planner.noun_of("person"), "from")
    elif draw < 0.9:
        between = adjuncts.time(plan)
    else:
        between = adjuncts.place(plan)
    plan.slots.insert(0, between)
    plan.subject.shape = "pronoun" if chance(0.3) else "any"
    return grammar.statement(plan)


def listed_complements(grammar: Grammar) -> Phrase:
    """The cook said that the soup had burned, that the maid had left, and that nobody cared."""
    first, *others = (_whole_clause(grammar) for _ in range(grammar.chance.pick((2, 2, 3))))
    for other in others:
        if len(others) > 1 or grammar.chance(0.4):
            first.words.append(comma(other.head))
        if other is others[-1]:
            first.words.append(closed("and").under(other.head, "cc"))
        first.words += other.under(first.head, "conj")
    return grammar.clauses.clause(grammar.planner.reporting("clause-taking", first))
