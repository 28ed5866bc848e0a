"""Whole clauses after "that", which look like relatives but have no gap."""

from rolecast.training.reader.generated.grammar import Grammar
from rolecast.training.reader.generated.lexicon import Noun
from rolecast.training.reader.generated.plans import Plan
from rolecast.training.reader.generated.words import PATIENT, Phrase


def _whole_clause(grammar: Grammar) -> Phrase:
    chance, planner = grammar.chance, grammar.planner
    subject = planner.noun_of("person") if chance(0.6) else None
    if chance(0.3):
        plan = planner.intransitive(chance.pick(("intransitive", "intransitive", "object-optional")), subject)
    else:
        plan = planner.about(subject)
    plan.subject.shape = "pronoun" if chance(0.3) else "marked" if chance(0.85) else "bare"
    return grammar.marked(grammar.clauses.clause(plan), "that")


def _said_of(grammar: Grammar, subject: Phrase) -> Plan:
    planner, noun = grammar.planner, grammar.planner.noun_of("abstract")
    if grammar.chance(0.45):
        plan = planner.copular(noun)
    else:
        plan = planner.transitive(planner.verb("affecting"), noun, planner.noun_of("person"))
    plan.subject.phrase, plan.subject.shape = subject, "pronoun"  # so that no relative clause is added
    return plan


def noun_complement(grammar: Grammar) -> Phrase:
    """The claim that the cook lied upset the guest; beside the claim that the cook denied."""
    chance, planner = grammar.chance, grammar.planner
    lemma, _, sense = chance.word("noun with a clause").partition(":")
    noun = Noun(lemma, "", "abstract")
    phrase = grammar.noun_phrases.common(noun, "definite", plural=False)
    if chance(0.75):
        clause = _whole_clause(grammar)
        if sense:
            phrase.head.sense, phrase.head.roles[clause.head] = sense, PATIENT
        phrase.words += clause.under(phrase.head, "acl")
    else:
        relative = grammar.relatives.object(noun)
        while relative.plan.verb.lemma in grammar.lexicon.lemmas_of["object-optional"]:
            relative = grammar.relatives.object(noun)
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
