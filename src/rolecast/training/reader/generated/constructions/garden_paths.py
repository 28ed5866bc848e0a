"""Sentences whose beginning misleads, each beside the sentence that it seems to begin."""

from rolecast.training.reader.generated.grammar import Grammar
from rolecast.training.reader.generated.lexicon import Noun
from rolecast.training.reader.generated.plans import Plan, Slot, Tense
from rolecast.training.reader.generated.words import Phrase, closed, comma, numbered


def _second_clause(grammar: Grammar, subject: Noun | None = None) -> Plan:
    """Its verb cannot be taken for a participle that modifies its subject."""
    plan = grammar.about(subject)
    while plan.verb.lemma in grammar.lexicon.lemmas_of["double-object"]:
        plan = grammar.about(subject)
    plan.subject.shape = "determined" if grammar.chance(0.85) else "marked"
    if grammar.chance(0.15):
        plan.subject.relative = grammar.relatives.subject(plan.subject.noun)
    return plan


def _after(grammar: Grammar, first: Plan, main: Plan) -> Phrase:
    first.tense = Tense("past", progressive=grammar.chance(0.2))
    if main.tense.form == "present":
        main.tense.form = "past"
    main.fronted.append(grammar.adverbial(first, comma=grammar.chance(0.22)))
    return grammar.statement(main)


def object_or_subject(grammar: Grammar) -> Phrase:
    """While the cook stirred the soup boiled: the noun is the next clause's subject (NP/Z)."""
    first = grammar.planner.intransitive(grammar.chance.pick(("object-optional",) * 6 + ("intransitive", "changing")))
    main = _second_clause(grammar, grammar.planner.noun(first.verb, "patient"))
    if grammar.chance(0.15):
        main.subject.shape = "pair"
    return _after(grammar, first, main)


def subordinate_object(grammar: Grammar) -> Phrase:
    """While the cook stirred the soup the kettle boiled."""
    verb = grammar.planner.verb("object-optional")
    plain = verb.lemma in grammar.lexicon.lemmas_of["transitive"] and verb.lemma not in grammar.lexicon.taking_more
    first = grammar.planner.transitive(verb if plain and grammar.chance(0.8) else None)
    first.slots[0].shape = "determined"
    return _after(grammar, first, _second_clause(grammar))


def object_or_clause(grammar: Grammar) -> Phrase:
    """The cook knew the recipe pleased the guest: the noun is the subject of a complement (NP/S)."""
    chance, planner = grammar.chance, grammar.planner
    inner = _second_clause(grammar, planner.noun_of("person", "person", "thing", "abstract"))
    if chance(0.12):
        inner.subject.shape = "demonstrative"
    explicit = chance(0.3)
    if explicit and chance(0.25):
        inner.subject.shape = "bare"  # "knew that dogs bark", beside "knew that dog barked"
    clause = grammar.clauses.clause(grammar.extend(inner))
    return grammar.statement(planner.reporting("clause-taking", grammar.marked(clause, "that") if explicit else clause))


def clause_verb_object(grammar: Grammar) -> Phrase:
    """The cook knew that recipe."""
    verb = grammar.planner.verb("clause-taking")
    plan = grammar.planner.transitive(verb if verb.lemma in grammar.lexicon.lemmas_of["transitive"] else None)
    if grammar.chance(0.3) and plan.slots[0].noun.plural:
        plan.slots[0].shape = "demonstrative"
    return grammar.statement(plan)


def complement_or_relative(grammar: Grammar) -> Phrase:
    """The cook told the guest that the maid had left; told the guest that the maid had served to leave."""
    planner = grammar.planner
    if grammar.chance(0.45):
        plan = planner.object_control()
        hearer = plan.slots[0]
        hearer.relative = grammar.chance.pick((grammar.relatives.subject, grammar.relatives.object))(hearer.noun)
        if hearer.relative.gap is not hearer.relative.plan.subject and grammar.chance(0.5):
            hearer.relative.plan.subject.shape = "pronoun"
        return grammar.statement(plan)
    plan, inner = planner.addressing("telling"), planner.about()
    plan.slots[0].shape, inner.subject.shape = "marked", "marked"
    clause = grammar.clauses.clause(grammar.extend(inner))
    if grammar.chance(0.8):
        grammar.marked(clause, "that")
    plan.slots.append(Slot(numbered(plan.verb.pattern[2]), "ccomp", phrase=clause))
    return grammar.statement(plan)


def coordinated_clauses(grammar: Grammar) -> Phrase:
    """The cook thanked the maid and the guest paid the bill: "and" joins clauses, not nouns."""
    plan = grammar.planner.transitive()
    while plan.verb.lemma in grammar.lexicon.taking_more:
        plan = grammar.planner.transitive()
    plan.slots[0].shape = "determined"
    second = _second_clause(grammar, grammar.planner.noun_of(plan.slots[0].noun.kind, "person"))
    plan.tense.form = second.tense.form = "present" if grammar.chance(0.15) else "past"
    first, rest = grammar.clauses.clause(plan), grammar.clauses.clause(grammar.extend(second))
    if grammar.chance(0.25):
        first.words.append(comma(rest.head))
    conjunction = closed("and" if grammar.chance(0.88) else "but").under(rest.head, "cc")
    first.words += [conjunction, *rest.under(first.head, "conj")]
    return first
