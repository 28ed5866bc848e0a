"""Whole clauses after "that", which look like relatives but have no gap, or stand far from their verb."""

from rolecast.training.reader.generated.grammar import Grammar
from rolecast.training.reader.generated.lexicon import Noun
from rolecast.training.reader.generated.plans import Filler, Plan, Relative, Slot
from rolecast.training.reader.generated.words import PATIENT, Phrase, Role, adjective, closed, comma


def _whole_clause(grammar: Grammar, with_that: bool = True) -> Phrase:
    chance, planner = grammar.chance, grammar.planner
    subject = planner.noun_of("person") if chance(0.6) else None
    if chance(0.3):
        plan = planner.intransitive(chance.pick(("intransitive", "intransitive", "object-optional")), subject)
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
    plan.subject.phrase, plan.subject.shape = subject, "pronoun"  # so that no relative clause is added
    return plan


def _object_relative(grammar: Grammar, noun: Noun) -> Relative:
    """Its verb needs an object, so that it cannot be a whole clause."""
    planner, lemmas_of = grammar.planner, grammar.lexicon.lemmas_of
    while True:
        relative = grammar.relatives.object(noun)
        if grammar.chance(0.5):
            plan = planner.transitive(planner.verb("clause-taking"), planner.noun_of("person"), noun)
            relative = Relative(plan, plan.slots[0])
        if grammar.chance(0.4):
            relative.plan.subject.shape = "pronoun"
        if not any(relative.plan.verb.lemma in lemmas_of[name] for name in ("object-optional", "intransitive")):
            return relative


def noun_complement(grammar: Grammar) -> Phrase:
    """The claim that the cook lied upset the guest; beside the claim that the cook denied."""
    chance, planner = grammar.chance, grammar.planner
    lemma, _, sense = chance.word("noun with a clause").partition(":")
    noun = Noun(lemma, "", "abstract")
    phrase = grammar.noun_phrases.common(noun, "definite", plural=False)
    if chance(0.65):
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
